"""A classifier over the viewport: its probabilities, boundary, contours and sampled boundaries."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from glmviz.analysis.contours import NO_LINES, Grid, joined
from glmviz.analysis.data_space.curves import SAMPLES, places
from glmviz.checkpoints import checkpoint
from glmviz.fitting import Fit, Rect
from glmviz.models.bases import Features
from glmviz.models.softmax import softmax
from glmviz.numerics.arrays import Array
from glmviz.scene import Slice
from glmviz.scene.slice import nearest_level

LEVELS = (0.75, 0.9)  # of the likeliest class's probability
FINE, COARSE, CORNERS = (128, 96), (64, 48), (2, 2)


class Regions(NamedTuple):
    grid: Grid
    winners: Array  # the likeliest class, by row and column
    probabilities: Array | None = None  # class, row, column; None for hard regions
    outlines: Sequence[list[Array]] = ()  # of each class's hard region
    boundary: Array = NO_LINES
    contours: Sequence[Array] = ()  # at each of the levels
    samples: Sequence[Array] = ()


@lru_cache(maxsize=4)
def grid_over(viewport: Rect, shape: tuple[int, int]) -> Grid:
    return Grid(viewport, *shape)


@lru_cache(maxsize=6)
def design_on(features: Features, viewport: Rect, slice_: Slice, shape: tuple[int, int]) -> Array:
    """Φ on the grid, which changes only with the viewport, the slice or the basis."""
    return features.design(slice_.inputs(grid_over(viewport, shape).places))


def _shape_for(fit: Fit, slice_: Slice) -> tuple[int, int]:
    # Flat scores are exact on any grid, but many classes meet along short edges.
    if fit.data.classes <= 3:
        return COARSE if is_linear(fit, slice_) or fit.features.size == 1 else FINE
    return COARSE if fit.has_covariance else FINE  # averaging over many classes' scores is slow


def boundary(
    fit: Fit, viewport: Rect, slice_: Slice, shape: tuple[int, int] | None = None
) -> Array:
    """The decision boundary, as lines."""
    if fit.data.classes < 2:
        return NO_LINES
    shape = shape or _shape_for(fit, slice_)
    scores = fit.decision_function(design_on(fit.features, viewport, slice_, shape))
    return _boundary(fit, slice_, grid_over(viewport, shape), scores)


def boundary_of(fit: Fit, coefficients: Array, viewport: Rect, slice_: Slice) -> Array:
    """The boundary that other coefficients of the same features would draw."""
    shaped = coefficients.reshape(fit.coefficients.shape)
    return boundary(
        replace(fit, coefficients=shaped, covariance_factor=None), viewport, slice_, COARSE
    )


def _boundary(fit: Fit, slice_: Slice, grid: Grid, scores: Array) -> Array:
    if len(scores) == 2:
        return within_levels(grid.lines(scores[1] - scores[0], 0.0), grid, slice_)
    # Each pair of classes ties along a smooth line. Keep the part where no third class leads.
    winners = scores.argmax(axis=0).reshape(grid.shape)
    adjacent = np.zeros((len(scores), len(scores)), dtype=bool)
    adjacent[winners[:, 1:], winners[:, :-1]] = adjacent[winners[1:], winners[:-1]] = True
    adjacent[winners[1:, 1:], winners[:-1, :-1]] = True
    adjacent[winners[1:, :-1], winners[:-1, 1:]] = True
    pairs = np.argwhere(np.triu(adjacent | adjacent.T, 1))
    ties = [grid.lines(scores[k] - scores[j], 0.0) for k, j in pairs]
    if not len(line := joined(ties)):
        return line
    lengths = [len(tie) + 1 if len(tie) else 0 for tie in ties]
    tied = np.repeat(pairs, lengths, axis=0)[:-1].T
    along = fit.decision_function(fit.features.design(slice_.inputs(line)))
    at = np.arange(len(line))
    level = along[tied, at].mean(axis=0)
    along[tied, at] = -np.inf
    return within_levels(_where_positive(line, level - along.max(axis=0)), grid, slice_)


def within_levels(line: Array, grid: Grid, slice_: Slice) -> Array:
    """The line, without what it traces between two levels of a category, where nothing lies."""
    halves = grid.over.horizontal.half, grid.over.vertical.half
    for axis, levels in enumerate(slice_.levels):
        if levels:
            cell = 2 * halves[axis] / (grid.shape[1 - axis] - 1)
            away = np.abs(line[:, axis] - nearest_level(line[:, axis], levels))
            line = np.where(away[:, None] < 0.5 - cell, line, np.nan)
    return line


def _where_positive(line: Array, lead: Array) -> Array:
    """The parts of the line where `lead` is positive, cut exactly where it crosses zero."""
    cuts = np.flatnonzero(lead[:-1] * lead[1:] < 0)
    shares = (lead[cuts] / (lead[cuts] - lead[cuts + 1]))[:, None]
    ends = line[cuts] + shares * (line[cuts + 1] - line[cuts])
    return np.insert(np.where(lead[:, None] >= 0, line, np.nan), cuts + 1, ends, axis=0)


def regions(
    fit: Fit, viewport: Rect, slice_: Slice, seed: int, contours: bool, samples: bool
) -> Regions:
    shape, classes = _shape_for(fit, slice_), fit.data.classes
    grid = grid_over(viewport, shape)
    if classes < 2:
        everywhere = _hard_regions(grid, np.zeros((1, 0)))[:classes]
        return Regions(grid, np.zeros(grid.shape, int), outlines=everywhere)
    design = design_on(fit.features, viewport, slice_, shape)
    scores = fit.decision_function(design)
    traced, traced_scores = grid, scores
    if classes == 2 and is_linear(fit, slice_) and not fit.has_covariance:
        # Every contour is straight, so the viewport's corners are enough to trace it by.
        traced = grid_over(viewport, CORNERS)
        traced_scores = fit.decision_function(design_on(fit.features, viewport, slice_, CORNERS))
    line = _boundary(fit, slice_, traced, traced_scores)
    winners = (scores[1] >= scores[0] if classes == 2 else scores.argmax(0)).reshape(grid.shape)
    if not fit.model.has_likelihood:
        return Regions(grid, winners, outlines=_hard_regions(grid, scores), boundary=line)

    p = softmax(scores) if fit.problem.is_multiclass else fit.probabilities(design)
    contour_lines = []
    if contours:
        # Log odds are nearly flat where probabilities bend sharply, so they trace more smoothly.
        levels = np.log(LEVELS) - np.log1p(-np.array(LEVELS))
        if classes == 2:
            odds = np.log(np.maximum(p, 1e-300)) if fit.has_covariance else traced_scores
            sides = traced.each_contour(odds[1] - odds[0], [*levels, *-levels])
            contour_lines = [joined(sides[k :: len(levels)]) for k in range(len(levels))]
        else:
            odds = np.log(np.maximum(p, 1e-300))
            others = np.log(np.maximum((1 - np.eye(classes)) @ p, 1e-300))
            contour_lines = [
                joined([grid.lines(gap, level) for gap in odds - others]) for level in levels
            ]
    contour_lines = [within_levels(each, grid, slice_) for each in contour_lines]
    sampled = (
        _sampled_boundaries(fit, seed, viewport, slice_) if samples and fit.has_covariance else ()
    )
    return Regions(grid, winners, p.reshape(classes, *grid.shape), (), line, contour_lines, sampled)


def is_linear(fit: Fit, slice_: Slice) -> bool:
    """Whether its scores are linear in the canvas's coordinates."""
    return fit.model.basis == "polynomial" and fit.model.degree == 1 and not any(slice_.levels)


def _sampled_boundaries(fit: Fit, seed: int, viewport: Rect, slice_: Slice) -> list[Array]:
    samples = fit.samples(SAMPLES, seed)
    if is_linear(fit, slice_):
        return _straight_boundaries(fit, samples, viewport, slice_)
    lines = []
    for coefficients in samples:
        checkpoint()
        lines.append(boundary_of(fit, coefficients, viewport, slice_))
    return lines


def _straight_boundaries(fit: Fit, samples: Array, viewport: Rect, slice_: Slice) -> list[Array]:
    """`boundary_of` each sample, where the scores are linear in x: far quicker than tracing."""
    corner = np.array([viewport.left, viewport.bottom])
    sides = np.array([viewport.right - viewport.left, viewport.top - viewport.bottom])
    # Each score is a plane (1, u, v) · plane over the viewport's unit square.
    planes = samples @ fit.features.design(slice_.inputs(corner + sides * np.eye(3, 2, -1))).T
    planes[..., 1:] -= planes[..., :1]
    if planes.ndim == 2:
        planes = np.stack([np.zeros_like(planes), planes], axis=1)
    first, second, others = _pairs(planes.shape[1])
    tie = planes[:, first] - planes[:, second]
    with np.errstate(all="ignore"):  # a tie that has no line gets NaN, which breaks a line anyway
        normal = tie[..., 1:]
        start = -tie[..., :1] * normal / (normal**2).sum(axis=-1, keepdims=True)
        along = normal[..., ::-1] * [1, -1]
        # Keep the part of start + t × along that is in the square, and where no third class leads.
        limits = np.empty((*tie.shape[:2], 4 + others.shape[1], 3))
        limits[:, :, :4] = (0, 1, 0), (0, 0, 1), (1, -1, 0), (1, 0, -1)
        limits[:, :, 4:] = planes[:, first, None] - planes[:, others]
        slopes = (limits[..., 1:] * along[:, :, None]).sum(axis=-1)
        t = -(limits[..., 0] + (limits[..., 1:] * start[:, :, None]).sum(axis=-1)) / (slopes + 0.0)
        low = np.where(slopes >= 0, t, -np.inf).max(axis=-1)
        high = np.where(slopes < 0, t, np.inf).min(axis=-1)
        ends = np.stack([low, high, np.full_like(low, np.nan)], axis=-1)
        lines = corner + sides * (start[:, :, None] + ends[..., None] * along[:, :, None])
    return [line[kept].reshape(-1, 2)[:-1] for line, kept in zip(lines, low < high, strict=True)]


@cache
def _pairs(classes: int) -> tuple[Array, Array, Array]:
    """Each pair's first class, its second, and a row of the other classes."""
    first, second = np.triu_indices(classes, 1)
    others = [np.delete(np.arange(classes), pair) for pair in zip(first, second, strict=True)]
    return first, second, np.array(others)


def _hard_regions(grid: Grid, scores: Array) -> list[list[Array]]:
    """Each class's region, to be drawn over those before it so that the edges are smooth."""
    everywhere = grid.region(np.ones(grid.shape), 0.0)
    least = -1e-300 if len(scores) == 2 else 0.0  # of two classes, a score of 0 is the second
    leads = scores[1:] - np.maximum.accumulate(scores)[:-1]
    return [everywhere, *(grid.region(lead, least) for lead in leads)]


def outline(fit: Fit, viewport: Rect, slice_: Slice) -> tuple[Array, Array]:
    """Any fit as one line, x and y: a classifier's boundary, or a regression's curve."""
    if not (fit.model.is_classifier if fit.model.has_two_inputs else fit.model.family):
        return NO_LINES[:, 0], NO_LINES[:, 1]
    if not fit.model.has_two_inputs:
        x = places(fit, viewport, slice_)
        return x, fit.mean(fit.features.design(slice_.inputs(x)))
    x, y = boundary(fit, viewport, slice_).T
    return x, y
