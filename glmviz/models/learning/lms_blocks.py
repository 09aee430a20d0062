"""Very many steps of the LMS rule, taken side by side.

A step is linear in the row [θ 1], and so a block of whole passes is one matrix. Its powers give θ
at the start of every block, and all the blocks then take their steps together.
"""

import math
from collections import deque
from collections.abc import Iterator

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.models.learning.objective import Objective
from glmviz.numerics.arrays import Array


def lms_steps(
    J: Objective, rate: float, theta: Array, taken: int, wanted: Array, limit: float
) -> Iterator[tuple[int, Array]]:
    """(step, θ) for the rising steps `wanted` of `descent.stochastic`, given θ after `taken`.

    J must be quadratic. It stops short of the first step, wanted or not, at which J exceeds
    `limit`; and it gives nothing if single steps would be quicker.
    """
    length = math.ceil(math.sqrt(wanted[-1] - taken) / J.points) * J.points  # of a block
    blocks, offsets = np.divmod(wanted - taken - 1, length)
    if blocks[-1] < max(3, len(theta) / 8):
        return

    # With a = [φ −t] for a point, [θ 1]·a is its error, and J = ½ [θ 1] Q [θ 1]ᵀ.
    likelihood, strengths = J.likelihood, np.append(J.strengths, 0.0)
    A = np.column_stack([likelihood.design, -likelihood.y])
    row_weights = 1.0 if likelihood.row_weights is None else likelihood.row_weights[:, None]
    weighted = J.beta * row_weights * A
    Q = A.T @ weighted + np.diag(strengths)
    rates = np.append(np.full(len(theta), rate), 0.0)  # the 1 never moves
    moves, decay = rates * weighted, rates * strengths / J.points

    def through_a_block(rows: Array) -> Iterator[Array]:
        for n in np.arange(taken, taken + length) % J.points:
            checkpoint()
            yield (rows := rows - (np.outer(rows @ A[n], moves[n]) + rows * decay))

    (matrix,) = deque(through_a_block(np.eye(len(Q))), maxlen=1)
    starts = [np.append(theta, 1.0)]
    for _ in range(blocks[-1]):
        starts.append(starts[-1] @ matrix)

    found, values = np.empty((len(wanted), len(theta))), np.empty((len(starts), length))
    for offset, rows in enumerate(through_a_block(np.array(starts))):
        values[:, offset] = np.vecdot(rows @ Q, rows) / 2
        is_here = offsets == offset
        found[is_here] = rows[blocks[is_here], :-1]
    is_good = wanted - taken <= np.append(values.ravel() <= limit, False).argmin()
    yield from zip(wanted[is_good].tolist(), found[is_good], strict=True)
