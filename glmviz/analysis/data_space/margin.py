"""The perceptron's radius R and margin γ, and the places on the canvas where they are reached."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis.contours import NO_LINES, joined
from glmviz.analysis.data_space.regions import (
    COARSE,
    FINE,
    design_on,
    grid_over,
    is_linear,
    within_levels,
)
from glmviz.fitting import Fit, Rect, pocket
from glmviz.numerics.arrays import Array
from glmviz.numerics.margins import PlainMargins
from glmviz.numerics.separability import widest_margin
from glmviz.scene import Slice

MAX_WEIGHTS = 500  # with more, the search for the margin would hold the window up


class Margin(NamedTuple):
    """Measured among the features that the rule adds to θ: φ₀ = 1 counts, unless θ₀ is held."""

    R: float  # the greatest ‖φ‖
    longest: int  # the training point that has it
    best: Array | None = None  # the unit θ with the widest margin, if one was found
    gamma: float = 0.0  # its least lead of a point's own class over another
    nearest: int = 0  # a training point that has only that lead


def margin_of(optimum: Fit) -> Margin:
    data = optimum.data
    Phi, _ = pocket.arrays_of(optimum.problem)
    lengths = np.linalg.norm(Phi, axis=1)
    R, longest = float(lengths.max()), int(lengths.argmax())
    is_hopeless = optimum.status == "not_separable" or not 0 < R < np.inf
    if is_hopeless or optimum.coefficients.size > MAX_WEIGHTS:
        return Margin(R, longest)
    margins = PlainMargins.of_classes(Phi / R, data.y, data.classes)
    if (direction := widest_margin(margins)) is None:
        return Margin(R, longest)
    best, leads = direction.reshape(data.classes, -1), R * margins.times(direction)
    if not optimum.problem.is_multiclass:  # the two rows are −θ and θ, each over √2
        best, leads = (best[1] - best[0]) / np.sqrt(2), leads / np.sqrt(2)
    return Margin(R, longest, best, float(leads.min()), int(margins.points[leads.argmin()]))


class MarginLines(NamedTuple):
    margin: Margin
    rim: Array  # where ‖φ‖ = R
    edges: Array = NO_LINES  # where the best θ gives a class a lead of γ
    strip: tuple[Array, ...] = ()  # the outlines of where it gives none so much
    middle: Array = NO_LINES  # its boundary, between two classes


def margin_lines(optimum: Fit, viewport: Rect, slice_: Slice) -> MarginLines:
    shape = COARSE if is_linear(optimum, slice_) else FINE
    margin, grid = margin_of(optimum), grid_over(viewport, shape)
    Phi = design_on(optimum.problem.basis, viewport, slice_, shape)
    lengths = np.linalg.norm(Phi[:, int(optimum.model.through_origin) :], axis=1)
    lines = MarginLines(margin, within_levels(grid.lines(lengths, margin.R), grid, slice_))
    if margin.best is None:
        return lines
    z, middle = margin.best @ Phi.T, NO_LINES
    if z.ndim == 1:
        z, middle = np.array([0 * z, z]), within_levels(grid.lines(z, 0.0), grid, slice_)
    leads = [own - np.delete(z, k, axis=0).max(axis=0) for k, own in enumerate(z)]
    edges = within_levels(joined([grid.lines(lead, margin.gamma) for lead in leads]), grid, slice_)
    # Outlines fill by the even-odd rule, so each class's region is cut out of the whole.
    whole = grid.region(np.ones(grid.shape), 0.0)
    strip = (*whole, *(each for lead in leads for each in grid.region(lead, margin.gamma)))
    return MarginLines(margin, lines.rim, edges, strip, middle)
