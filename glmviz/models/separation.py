"""Does the likelihood have a maximum? Can the classes be separated? Decided exactly.

Each row of a matrix A is a margin that the weights would like to grow, such as ±φ for a point of
either class. The likelihood has no maximum exactly when some direction grows a margin and shrinks
none. By Stiemke's and Gordan's theorems, both questions are non-negative least squares.
"""

from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from glmviz.models.data import Array
from glmviz.models.nnls import nnls
from glmviz.pause import checkpoint

ZERO = 1e-6
TOUCHING = 1e-9  # classes nearer than this, in whitened units

# Some margin shrinks in every direction; or none need, though some cannot grow; or all can grow.
Verdict = Literal["overlapping", "touching", "separable"]


class Margins:
    """A, with unit rows, never built whole: row (i, k) is codes[k, i] ⊗ φᵢ.

    `design` should have orthonormal columns, so that no direction is favoured.
    """

    def __init__(self, design: Array, own: Array, rivals: Array, points: Array) -> None:
        """Row r is the score of class own[r] less that of class rivals[r], at point points[r]."""
        lengths = np.linalg.norm(design, axis=1, keepdims=True)
        self.design = design / np.where(lengths > 0, lengths, 1.0)
        self.own, self.rivals, self.points = own, rivals, points
        self.classes = int(max(own.max(), rivals.max())) + 1

    @classmethod
    def of_classes(cls, design: Array, y: Array, classes: int) -> "Margins":
        points, rivals = np.nonzero(y[:, None] != np.arange(classes))
        return cls(design, y[points].astype(np.intp), rivals, points)

    @classmethod
    def of_counts(cls, design: Array, y: Array) -> "Margins":
        """No score may rise, and a positive count's may not fall either."""
        points = np.concatenate([np.arange(len(y)), np.flatnonzero(y > 0)])
        own = (np.arange(len(points)) >= len(y)).astype(np.intp)
        return cls(design, own, 1 - own, points)

    @property
    def width(self) -> int:
        """How many columns A has."""
        return (self.classes - 1) * self.design.shape[1]

    @cached_property
    def pairs(self) -> dict[tuple[int, int], Array]:
        """The rows that compare each two classes."""
        codes = np.minimum(self.own, self.rivals) * self.classes + np.maximum(self.own, self.rivals)
        present = np.flatnonzero(np.bincount(codes)).tolist()
        return {divmod(code, self.classes): np.flatnonzero(codes == code) for code in present}

    def rows(self, which: Array) -> Array:
        one_hot = np.eye(self.classes)
        # Only differences of scores matter, so the first class's weights can stay at zero.
        signs = (one_hot[self.own[which]] - one_hot[self.rivals[which]])[:, 1:]
        rows = signs[:, :, None] * self.design[self.points[which], None, :]
        return rows.reshape(len(which), -1)

    def along(self, direction: Array) -> Array:
        """A @ direction."""
        scores = np.zeros((self.classes, len(self.design)))
        scores[1:] = direction.reshape(self.classes - 1, -1) @ self.design.T
        return scores[self.own, self.points] - scores[self.rivals, self.points]

    def weighed(self, c: Array) -> Array:
        """Aᵀc."""
        size = self.classes * len(self.design)
        signs = np.bincount(self.own * len(self.design) + self.points, c, size)
        signs -= np.bincount(self.rivals * len(self.design) + self.points, c, size)
        return (signs.reshape(self.classes, -1)[1:] @ self.design).ravel()


class Gap(NamedTuple):
    """The least residual of a non-negative least-squares problem."""

    size: float
    direction: Array  # if the size is not zero, no margin shrinks this way
    points: Array  # those that the answer rests on


def verdict(margins: Margins) -> Verdict:
    """The likelihood has a maximum if Aᵀ(1 + c) = 0 for some c ≥ 0."""
    if _gap(margins, margins.weighed(np.ones(len(margins.points))), in_hull=False).size < ZERO:
        return "overlapping"
    return "separable" if hull_gap(margins).size > TOUCHING else "touching"


def hull_gap(margins: Margins) -> Gap:
    """If 0 lies outside the convex hull of A's rows, every margin can be positive."""
    return _gap(margins, np.zeros(margins.width), in_hull=True)


def _gap(margins: Margins, offset: Array, in_hull: bool) -> Gap:
    """min ‖offset + Aᵀc‖ over c ≥ 0. `in_hull` adds the term (Σc − 1)².

    Few rows matter to the answer, so this solves for a working set, and then brings in the rows
    that the residual still points away from.
    """
    count, batch = len(margins.points), 200 + 2 * len(offset)
    working = np.arange(0, count, -(-count // batch))
    target = np.append(-offset, float(in_hull))
    distance, c = np.inf, np.zeros(len(working))
    while True:
        checkpoint()
        columns = np.vstack([margins.rows(working).T, np.full(len(working), float(in_hull))])
        c = nnls(columns, target, c)
        residual = columns @ c - target
        before, distance = distance, float(np.linalg.norm(residual))
        if len(working) == count or distance < TOUCHING or distance > before * (1 - 1e-12):
            return Gap(distance, residual[:-1], margins.points[working[c > 0]])
        slopes = margins.along(residual[:-1]) + residual[-1] * in_hull
        worst = np.argpartition(slopes, min(batch, count - 1))[:batch]
        kept, weights = working[c > 0], c[c > 0]
        working = np.union1d(kept, worst)
        c = np.zeros(len(working))
        c[np.searchsorted(working, kept)] = weights
