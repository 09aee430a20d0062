"""A classifier across the view: its probabilities, boundary, contours and sampled boundaries."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from glmviz.analysis.contours import NO_LINES, Grid, joined
from glmviz.analysis.data_space.curves import SAMPLES, fit_line
from glmviz.checkpoints import checkpoint
from glmviz.fitting.data import Frame
from glmviz.fitting.fit import Fit
from glmviz.models.bases import Features
from glmviz.models.softmax import softmax
from glmviz.numerics.arrays import Array

LEVELS = (0.75, 0.9)  # of the likeliest class's probability
FINE, COARSE = (128, 96), (64, 48)


class Regions(NamedTuple):
    grid: Grid
    probabilities: Array | None  # class, row, column; None for hard regions
    outlines: list[list[Array]]  # of each class's hard region
    boundary: Array
    contours: Array
    samples: list[Array]


@lru_cache(maxsize=4)
def _grid(view: Frame, shape: tuple[int, int]) -> Grid:
    return Grid(view, *shape)


@lru_cache(maxsize=6)
def _design(features: Features, view: Frame, shape: tuple[int, int]) -> Array:
    """Φ on the grid changes only with the view or the basis."""
    return features.design(_grid(view, shape).places)


def _shape_for(fit: Fit) -> tuple[int, int]:
    # Flat scores are exact on any grid, but many classes meet along short edges.
    if fit.data.classes <= 3:
        return COARSE if fit.features.size <= 3 else FINE
    return (
        FINE if fit.covariance_factor is None else COARSE
    )  # averaging over many classes' scores is slow


def boundary(fit: Fit, view: Frame, shape: tuple[int, int] | None = None) -> Array:
    """Where the predicted class changes, as lines."""
    if fit.data.classes < 2:
        return NO_LINES
    shape = shape or _shape_for(fit)
    return _boundary(
        fit, _grid(view, shape), fit.decision_function(_design(fit.features, view, shape))
    )


def boundary_of(fit: Fit, coefficients: Array, view: Frame) -> Array:
    """The boundary that other coefficients of the same features would draw."""
    other = replace(
        fit, coefficients=coefficients.reshape(fit.coefficients.shape), covariance_factor=None
    )
    return boundary(other, view, COARSE)


def _boundary(fit: Fit, grid: Grid, support: Array) -> Array:
    if len(support) == 2:
        return grid.lines(support[1] - support[0], 0.0)
    # Each pair of classes ties along a smooth line. Keep the part where no third class leads.
    winners = support.argmax(axis=0).reshape(grid.shape)
    touching = np.zeros((len(support), len(support)), dtype=bool)
    touching[winners[:, 1:], winners[:, :-1]] = touching[winners[1:], winners[:-1]] = True
    touching[winners[1:, 1:], winners[:-1, :-1]] = True
    touching[winners[1:, :-1], winners[:-1, 1:]] = True
    pairs = np.argwhere(np.triu(touching | touching.T, 1))
    ties = [grid.lines(support[k] - support[j], 0.0) for k, j in pairs]
    if not len(line := joined([*ties])):
        return line
    lengths = [len(tie) + 1 if len(tie) else 0 for tie in ties]
    tied = np.repeat(pairs, lengths, axis=0)[:-1].T
    along = fit.decision_function(fit.features.design(line))
    at = np.arange(len(line))
    level = along[tied, at].mean(axis=0)
    along[tied, at] = -np.inf
    return _where_positive(line, level - along.max(axis=0))


def _where_positive(line: Array, lead: Array) -> Array:
    """The line, cut exactly where `lead` crosses zero."""
    cuts = np.flatnonzero(lead[:-1] * lead[1:] < 0)
    shares = (lead[cuts] / (lead[cuts] - lead[cuts + 1]))[:, None]
    ends = line[cuts] + shares * (line[cuts + 1] - line[cuts])
    return np.insert(np.where(lead[:, None] >= 0, line, np.nan), cuts + 1, ends, axis=0)


def regions(fit: Fit, view: Frame, seed: int, contours: bool, samples: bool) -> Regions:
    shape, classes = _shape_for(fit), fit.data.classes
    grid = _grid(view, shape)
    if classes < 2:
        everywhere = grid.region(np.ones(grid.shape), 0.0)
        return Regions(grid, None, [everywhere] * classes, NO_LINES, NO_LINES, [])
    design = _design(fit.features, view, shape)
    support = fit.decision_function(design)
    line = _boundary(fit, grid, support)
    if not fit.model.has_likelihood:
        return Regions(grid, None, _hard_regions(grid, support), line, NO_LINES, [])

    p = softmax(support) if fit.problem.is_multiclass else fit.probabilities(design)
    rings = NO_LINES
    if contours:
        # Log odds are nearly flat where probabilities bend sharply, so they trace more smoothly.
        odds, levels = np.log(np.maximum(p, 1e-300)), np.log(LEVELS) - np.log1p(-np.array(LEVELS))
        if classes == 2:
            is_plain = fit.covariance_factor is None
            gap = support[1] - support[0] if is_plain else odds[1] - odds[0]
            rings = grid.lines(gap, *levels, *-levels)
        else:
            others = np.log(np.maximum((1 - np.eye(classes)) @ p, 1e-300))
            rings = joined([grid.lines(gap, *levels) for gap in odds - others])
    drawn = []
    if samples and fit.covariance_factor is not None:
        drawn = _sampled_boundaries(fit, fit.samples(SAMPLES, seed), view)
    return Regions(grid, p.reshape(classes, *grid.shape), [], line, rings, drawn)


def _sampled_boundaries(fit: Fit, samples: Array, view: Frame) -> list[Array]:
    if fit.model.basis == "polynomial" and fit.model.degree == 1:
        return _straight_boundaries(fit, samples, view)
    lines = []
    for coefficients in samples:
        checkpoint()
        lines.append(boundary_of(fit, coefficients, view))
    return lines


def _straight_boundaries(fit: Fit, samples: Array, view: Frame) -> list[Array]:
    """`boundary_of` each sample, where the scores are linear in x: far quicker than tracing."""
    corner = np.array([view.left, view.bottom])
    sides = np.array([view.right - view.left, view.top - view.bottom])
    # Each score is a plane (1, u, v) · plane over the view's unit square.
    planes = samples @ fit.features.design(corner + sides * np.eye(3, 2, -1)).T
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


def _hard_regions(grid: Grid, support: Array) -> list[list[Array]]:
    """Each is drawn over those before it, so that smooth ties alone make the edges."""
    if len(support) == 2:  # a score of exactly zero is the second class
        return [
            grid.region(np.ones(grid.shape), 0.0),
            grid.region(support[1] - support[0], -1e-300),
        ]
    best_so_far = np.maximum.accumulate(support)
    later = [grid.region(support[k] - best_so_far[k - 1], 0.0) for k in range(1, len(support))]
    return [grid.region(np.ones(grid.shape), 0.0), *later]


def outline(fit: Fit, view: Frame) -> tuple[Array, Array]:
    """Any fit as one line, x and y: a classifier's boundary, or a regression's curve."""
    if not fit.model.has_two_inputs:
        return fit_line(fit, view)
    line = boundary(fit, view)
    return line[:, 0], line[:, 1]
