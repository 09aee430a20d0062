"""Very many steps of descent on a sum of squares, taken side by side.

There a step is linear in the row [θ 1], and so a block of steps is one matrix. Its powers give θ
at the start of every block, and all the blocks then take their steps together. n steps cost about
√n products of matrices.
"""

import math

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.models.learning.objective import Objective
from glmviz.numerics.arrays import Array


class LinearRecurrence:
    """`descent.batch` or `descent.stochastic`, where J is quadratic."""

    def __init__(self, J: Objective, rule: str, rate: float) -> None:
        likelihood, self.points, self.is_batch = J.likelihood, J.points, rule == "batch"
        # With a = [φ −t] for a point, [θ 1]·a is its error, and J = ½ [θ 1] Q [θ 1]ᵀ.
        self.A = np.column_stack([likelihood.design, -likelihood.y])
        row_weights = 1.0 if likelihood.row_weights is None else likelihood.row_weights[:, None]
        weighted, strengths = J.beta * row_weights * self.A, np.append(J.strengths, 0.0)
        self.Q = self.A.T @ weighted + np.diag(strengths)
        rates = np.append(np.full(len(J.strengths), rate), 0.0)  # the 1 never moves
        self.batch_move = self.Q * rates / J.points
        self.point_moves, self.decay = weighted * rates, strengths * rates / J.points

    def step(self, rows: Array, number: int) -> Array:
        """Each row [θ 1] after the step of this number, from 0."""
        if self.is_batch:
            return rows - rows @ self.batch_move
        n = number % self.points
        return rows - (np.outer(rows @ self.A[n], self.point_moves[n]) + rows * self.decay)

    def block_length(self, steps: int) -> int:
        """About √steps, in whole passes so that every block is alike."""
        a_pass = 1 if self.is_batch else self.points
        return math.ceil(math.sqrt(steps) / a_pass) * a_pass

    def is_quicker(self, steps: int) -> bool:
        """Whether there are enough blocks to pay for making a block's matrix."""
        return steps / self.block_length(steps) >= max(4, len(self.Q) / 8)

    def thetas_at(self, theta: Array, taken: int, wanted: Array, limit: float) -> Array:
        """θ after each of the rising steps `wanted`, given θ after `taken`.

        It stops short of the first step, wanted or not, at which J exceeds `limit`.
        """
        length = self.block_length(wanted[-1] - taken)
        blocks, offsets = np.divmod(wanted - taken - 1, length)
        matrix = np.eye(len(self.Q))
        for offset in range(length):
            checkpoint()
            matrix = self.step(matrix, taken + offset)
        starts = [np.append(theta, 1.0)]
        for _ in range(blocks[-1]):
            starts.append(starts[-1] @ matrix)

        rows, found = np.array(starts), np.empty((len(wanted), len(self.Q)))
        values = np.empty((len(rows), length))
        for offset in range(length):
            checkpoint()
            rows = self.step(rows, taken + offset)
            values[:, offset] = np.vecdot(rows @ self.Q, rows) / 2
            is_here = offsets == offset
            found[is_here] = rows[blocks[is_here]]
        good_steps = np.append(values.ravel() <= limit, False).argmin()
        return found[wanted - taken <= good_steps, :-1]
