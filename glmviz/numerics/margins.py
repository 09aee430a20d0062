"""Signed margins, such as ±θᵀφ for a point of either class, for the test of separability."""

from functools import cached_property
from typing import Literal

import numpy as np

from glmviz.numerics.arrays import Array

# Every direction shrinks some margin; or one shrinks none, yet leaves some at 0; or one grows all.
Verdict = Literal["overlapping", "touching", "separable"]


class Margins:
    """The matrix A, a row a margin, never built whole. A row is (e_own − e_rival) ⊗ φ / ‖φ‖.

    `design` should have orthonormal columns, so that no direction is favoured.
    """

    def __init__(self, design: Array, own: Array, rivals: Array, points: Array) -> None:
        """Row r is the score of class own[r] less that of class rivals[r], at point points[r]."""
        lengths = np.linalg.norm(design, axis=1, keepdims=True)
        self.design = np.ascontiguousarray(design / np.where(lengths > 0, lengths, 1.0))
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

    def times(self, direction: Array) -> Array:
        """A @ direction."""
        scores = np.zeros((self.classes, len(self.design)))
        scores[1:] = direction.reshape(self.classes - 1, -1) @ self.design.T
        return scores[self.own, self.points] - scores[self.rivals, self.points]

    def transposed_times(self, c: Array) -> Array:
        """Aᵀc."""
        size = self.classes * len(self.design)
        signs = np.bincount(self.own * len(self.design) + self.points, c, size)
        signs -= np.bincount(self.rivals * len(self.design) + self.points, c, size)
        return (signs.reshape(self.classes, -1)[1:] @ self.design).ravel()


class PlainMargins(Margins):
    """Rows (e_own − e_rival) ⊗ φ as they are, for a direction with a row for every class."""

    def __init__(self, design: Array, own: Array, rivals: Array, points: Array) -> None:
        super().__init__(design, own, rivals, points)
        self.design = design

    @property
    def width(self) -> int:
        return self.classes * self.design.shape[1]

    def rows(self, which: Array) -> Array:
        one_hot = np.eye(self.classes)
        signs = one_hot[self.own[which]] - one_hot[self.rivals[which]]
        return (signs[:, :, None] * self.design[self.points[which], None, :]).reshape(
            len(which), -1
        )

    def times(self, direction: Array) -> Array:
        scores = direction.reshape(self.classes, -1) @ self.design.T
        return scores[self.own, self.points] - scores[self.rivals, self.points]
