"""A regression over the viewport: its curve, its bands and its sampled curves."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis import Result
from glmviz.analysis.statistics import bands
from glmviz.analysis.statistics.coverage import coverage
from glmviz.fitting import Fit, Rect
from glmviz.numerics.arrays import Array
from glmviz.scene import Slice, band_level
from glmviz.text import tr

SAMPLES = 5
PIECE = 0.4  # half the width of a level's piece of a curve
FEW_X, MANY_X = 160, 800  # values of x at which a curve is drawn


class NamedInterval(NamedTuple):
    name: str
    low: Array
    high: Array


class Curves(NamedTuple):
    x: Array
    mean: Array
    mean_interval: NamedInterval | None  # the uncertainty of the curve itself
    prediction_interval: NamedInterval | None  # where a new point would fall
    samples: Array  # a row a curve
    coverage: str  # of the prediction interval, in words
    prediction_x: Array  # where that interval is given: `x`, unless it has steps


def places(fit: Fit, viewport: Rect, slice_: Slice, has_steps: bool = False) -> Array:
    """The x to draw at: evenly spaced, denser inside the frame, and at the points if few."""
    if levels := slice_.levels[0]:  # nothing lies between its levels: each has a flat piece
        return (np.arange(levels)[:, None] + [-PIECE, PIECE, np.nan]).ravel()[:-1]
    frame, model = fit.problem.frame.rect(number := slice_.shown[0]), fit.model
    is_sharp = fit.features.size > 12 or model.width < 0.5 or has_steps
    zoom_out = viewport.horizontal.half / frame.horizontal.half
    count = MANY_X if is_sharp or zoom_out > 1.5 else FEW_X
    parts = [np.linspace(viewport.left, viewport.right, count)]
    if zoom_out > 2:
        parts.append(np.linspace(frame.grown(1.5).left, frame.grown(1.5).right, count))
    if len(fit.data) <= 50:  # a wild curve must still be seen to pass through them
        parts.append(fit.data.X[:, number])
    x = np.sort(np.concatenate(parts))
    return x[(x >= viewport.left) & (x <= viewport.right)]


def curves(
    result: Result,
    viewport: Rect,
    slice_: Slice,
    seed: int,
    weight: float = 1.0,
    level: float | None = band_level.DEFAULT,
) -> Curves:
    """`weight` is that of a new point, as `Data.weights` has them. With no `level`, no bands."""
    fit, response = result.fit, result.fit.family.link.mean
    x = places(fit, viewport, slice_)
    design = fit.features.design(slice_.inputs(x))
    samples = np.empty((0, len(x)))
    if fit.has_covariance:
        samples = response(fit.problem.scale.to_data(fit.samples(SAMPLES, seed) @ design.T))
    found = Curves(x, fit.mean(design), None, None, samples, "", x)
    if level is None or _has_no_noise(result):
        return found
    share = band_level.percentage(level)
    if band := bands.mean_interval(result, design, level):
        found = found._replace(
            mean_interval=NamedInterval(tr("where the curve lies, {share}", share=share), *band)
        )
    has_steps = fit.family.is_count or (fit.family.is_binary and fit.data.weights is not None)
    if has_steps:  # counts are whole
        x = places(fit, viewport, slice_, has_steps)
        design = fit.features.design(slice_.inputs(x))
    if not (band := bands.prediction_interval(result, design, level, weight)):
        return found
    name, kept = tr("where a new point lies, {share}", share=share), np.arange(len(x))
    if has_steps:
        name = tr("where a new point lies, at\u00a0least\u00a0{share}", share=share)
        kept = _corners(band)
    named = NamedInterval(name, band.low[kept], band.high[kept])
    return found._replace(
        prediction_interval=named, coverage=_coverage(result, level), prediction_x=x[kept]
    )


def _corners(band: bands.Interval) -> Array:
    """The places on each side of a step, and the ends. Painting the others would change nothing."""
    is_step = (band.low[1:] != band.low[:-1]) | (band.high[1:] != band.high[:-1])
    return np.flatnonzero(np.append(True, is_step) | np.append(is_step, True))


def _has_no_noise(result: Result) -> bool:
    """Whether the residuals set the bands' width, and are only rounding."""
    model = result.fit.model
    is_given = model.has_posterior or model.holds_dispersion
    return result.fit.family.has_dispersion and not is_given and result.train.is_exact


def _coverage(result: Result, level: float) -> str:
    """What the prediction band holds of the fitted points, with "but" if that belies its level."""
    if (found := coverage(result, level)) is None:
        return ""
    held, checked, contradicts = found
    if checked < len(result.fit.data):
        share = f"{held / checked:.0%}"
        return (
            tr("but holds about {share}", share=share)
            if contradicts
            else tr("holds about {share}", share=share)
        )
    return (
        tr("but holds {held:,} of {checked:,}", held=held, checked=checked)
        if contradicts
        else tr("holds {held:,} of {checked:,}", held=held, checked=checked)
    )


def level_curves(fit: Fit, x: Array, slice_: Slice, category: int, levels: int) -> Array:
    """The mean at each level of a category that is off the axes, a row a level."""
    X = slice_.inputs(np.tile(x, levels))
    X[:, category] = np.arange(levels).repeat(len(x))
    return fit.mean(fit.features.design(X)).reshape(levels, -1)
