"""The loss as a function of two weights, with the others fixed."""

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.fitting import Problem
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import qr_r

Pair = tuple[int, int]  # among the flat weights


class LossSlice:
    """A slice of the loss. For the perceptron, the loss is the number of misclassified points."""

    def __init__(
        self,
        problem: Problem,
        design: Array,
        y: Array,
        scores: Array,
        pair: Pair,
        weights: Array | None = None,
    ):
        """`scores` are those before any move. Their dtype sets the precision."""
        model, scores, size = problem.model, np.atleast_2d(scores), design.shape[1]
        # The scores are linear in (1, first move, second move): three rows, for each class.
        parts = np.zeros((len(scores), 3, len(y)), scores.dtype)
        parts[:, 0] = scores
        for row, weight in enumerate(pair, start=1):
            parts[weight // size, row] = design[:, weight % size]
        if model.is_linear_regression:  # the three rows of R stand for all the points
            parts[0, 0] -= y
            parts *= 1.0 if weights is None else np.sqrt(weights)
            parts, y, weights = qr_r(parts[0].T).T[None], np.zeros(3), None
        self.weights = weights if model.has_likelihood else None
        self.model, self.family, self.parts = model, problem.family, parts
        self.y = y if model.family is None else y.astype(parts.dtype)

    def after(self, moves: Array) -> Array:
        """The loss after each move: a row of (first weight's change, second weight's)."""
        moves = np.column_stack([np.ones(len(moves)), moves]).astype(self.parts.dtype)
        total = np.zeros(len(moves))
        stride = max(1, 60_000 // (len(moves) * len(self.parts)))
        for first in range(0, len(self.y), stride):
            checkpoint()
            some = slice(first, first + stride)
            y, weights = self.y[some], None if self.weights is None else self.weights[some]
            losses = self._losses(moves @ self.parts[:, :, some], y, weights)
            # A product is quicker than sum.
            total += losses @ (np.ones(len(y), losses.dtype) if weights is None else weights)
        return total

    def _losses(self, z: Array, y: Array, weights: Array | None) -> Array:
        """Each point's loss (a column) after each move (a row), from each class's scores."""
        if self.family is not None:
            return (self.family if weights is None else self.family.per_unit(weights)).loss(z[0], y)
        if not self.model.has_likelihood:
            wrong = (z[0] >= 0) != (y > 0) if len(z) == 1 else z.argmax(axis=0) != y
            return wrong.astype(z.dtype)
        z -= z.max(axis=0)
        return np.log(np.exp(z).sum(axis=0)) - z[y, :, np.arange(len(y))].T
