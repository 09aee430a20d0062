"""Moves points from their coordinates: onto the slice, or apart where they tie on a category."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.fitting import Fit, Rect
from glmviz.numerics.arrays import Array
from glmviz.scene import Slice

BINS = 50  # along the frame: points in one bin of a level are ties
MAX_GAP, MAX_SPREAD = 0.06, 0.36  # between ties, and to either side, where levels are 1 apart
ROW_GAP = 0.18  # between ties in a class's row, which is narrower than a level


class Placement(NamedTuple):
    """All that decides where a point is drawn, besides the points and the fit."""

    slice: Slice
    frame: Rect
    colour_by: int | None = None  # each point keeps its level of this input, and so its own curve
    is_partial: bool = False

    def curve_at(self, fit: Fit, X: Array) -> Array:
        """The height of each point's curve at that point."""
        on_slice = self.slice.inputs(X[:, self.slice.shown[0]])
        if self.colour_by is not None:
            on_slice[:, self.colour_by] = X[:, self.colour_by]
        return fit.mean(fit.features.design(on_slice))

    def partial_residuals(self, fit: Fit, X: Array, y: Array) -> Array:
        """Heights that are as far from the curve as the points are from their own fitted values.

        Under a log link effects multiply, so each keeps its ratio to the fit instead.
        """
        fitted, curve = fit.mean(fit.features.design(X)), self.curve_at(fit, X)
        moved = y + (curve - fitted) if fit.family.link.is_identity else y * (curve / fitted)
        return np.where(np.isfinite(moved), moved, y)

    def spread(self, x: Array, y: Array) -> tuple[Array, Array]:
        """The positions, with ties side by side along a category's axis."""
        across, *up = self.slice.levels
        if across:
            return x + _offsets(x, self.frame.vertical.normalise(y)), y
        if any(up):
            return x, y + _offsets(y, self.frame.horizontal.normalise(x))
        return x, y

    def spread_in_rows(self, x: Array, y: Array) -> tuple[Array, Array]:
        """The positions, where y is a class's row: ties stand above and below each other."""
        if self.slice.levels[0]:
            return self.spread(x, y)
        return x, y + _offsets(y, self.frame.horizontal.normalise(x), ROW_GAP)


def _offsets(levels: Array, along: Array, gap: float = MAX_GAP) -> Array:
    """0 for the first point in each bin of each level, and then to either side in turn."""
    bins = np.clip(along * (BINS / 2) + 5 * BINS, 0, 10 * BINS - 1).astype(np.int16)
    cells = levels.astype(np.int16) * np.int16(10 * BINS) + bins
    order, counts = cells.argsort(kind="stable"), np.bincount(cells, minlength=1)
    ranks = np.empty(len(cells), np.intp)
    ranks[order] = np.arange(len(cells)) - (counts.cumsum() - counts)[cells[order]]
    # The gap changes only by halves, so that a drag seldom moves the other points.
    widest = 2 ** math.ceil(math.log2(max(counts.max() // 2, 1)))
    return (ranks + 1) // 2 * np.where(ranks % 2, 1, -1) * min(gap, MAX_SPREAD / widest)
