"""A regression on two shown inputs, over the viewport: its mean, its contours and its doubt."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis import Result
from glmviz.analysis.contours import (
    NO_LINES,
    Grid,
    contour_levels,
    contour_step,
    joined,
    round_step,
)
from glmviz.analysis.data_space.regions import (
    COARSE,
    FINE,
    design_on,
    grid_over,
    is_linear,
    within_levels,
)
from glmviz.analysis.statistics.bands import has_mean_band, mean_interval
from glmviz.fitting import Fit, Rect
from glmviz.numerics.arrays import Array
from glmviz.scene import Slice

HATCH_SPACING = 2  # cells of the coarse grid


class ResponseSurface(NamedTuple):
    mean: Array  # by row and column, over the viewport
    contours: dict[float, Array]  # the lines at each level
    hatching: Array  # rows of (x, y, x_end, y_end), over where the mean is unsure


def _mean_on_grid(fit: Fit, viewport: Rect, slice_: Slice) -> tuple[Grid, Array]:
    model = fit.model
    is_smooth = model.basis == "polynomial" or (model.width >= 1 and fit.features.size <= 40)
    is_near = viewport.vertical.half < 2 * fit.problem.frame.rect(*slice_.shown).vertical.half
    is_coarse = is_linear(fit, slice_) or (is_smooth and is_near and not any(slice_.levels))
    shape = COARSE if is_coarse else FINE
    return grid_over(viewport, shape), fit.mean(design_on(fit.features, viewport, slice_, shape))


def _contours(fit: Fit, slice_: Slice, grid: Grid, mean: Array) -> dict[float, Array]:
    levels = contour_levels(fit.problem.frame.response, mean)
    lines = zip(levels, grid.each_contour(mean, levels), strict=True)
    return {level: within_levels(line, grid, slice_) for level, line in lines}


def contour_outline(fit: Fit, viewport: Rect, slice_: Slice) -> tuple[Array, Array]:
    """All of a fit's contours as one line, x and y."""
    x, y = joined([*_contours(fit, slice_, *_mean_on_grid(fit, viewport, slice_)).values()]).T
    return x, y


def doubt_limit(fit: Fit) -> float:
    """The half width past which the mean is hatched: a round part of the step between contours."""
    return round_step(contour_step(fit.problem.frame.response) / 2.5)


def _hatching(result: Result, viewport: Rect, slice_: Slice, level: float) -> Array:
    """Diagonal lines over where the band of the mean is wider than ± `doubt_limit`, or unknown."""
    fit = result.fit
    design, (columns, rows) = design_on(fit.features, viewport, slice_, COARSE), COARSE
    grid = grid_over(viewport, COARSE)
    row, column = np.indices((rows, columns)).reshape(2, -1)
    diagonal = column - row
    chosen = np.flatnonzero(diagonal % HATCH_SPACING == 0)
    chosen = chosen[diagonal[chosen].argsort(kind="stable")]
    if (band := mean_interval(result, design[chosen], level)) is None:
        return NO_LINES
    is_unsure = ~(np.abs(band.high - band.low) <= 2 * doubt_limit(fit))
    is_joined = is_unsure[:-1] & is_unsure[1:] & (np.diff(diagonal[chosen]) == 0)
    ends = chosen[np.flatnonzero(np.diff(is_joined, prepend=False, append=False))]
    return np.column_stack([grid.x.flat[ends], grid.y.flat[ends]]).reshape(-1, 4)


def response_surface(
    result: Result, viewport: Rect, slice_: Slice, contours: bool, level: float | None
) -> ResponseSurface:
    """With no `level`, there is no hatching."""
    fit = result.fit
    grid, mean = _mean_on_grid(fit, viewport, slice_)
    return ResponseSurface(
        mean.reshape(grid.shape),
        _contours(fit, slice_, grid, mean) if contours else {},
        _hatching(result, viewport, slice_, level) if level and has_mean_band(result) else NO_LINES,
    )
