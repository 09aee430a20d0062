"""A regression over the viewport: its curve, its bands and its sampled curves."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis import Result
from glmviz.analysis.statistics import bands
from glmviz.fitting import Fit, Rect
from glmviz.numerics.arrays import Array

SAMPLES = 5
COLUMNS = 2000  # of pixels, in a large canvas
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


def places(fit: Fit, viewport: Rect) -> Array:
    """The x to draw at: evenly spaced, denser inside the frame, and at the points if few."""
    frame, model = fit.problem.frame, fit.model
    is_sharp = fit.features.size > 12 or model.width < 0.5 or fit.family.is_count
    zoom_out = viewport.horizontal.half / frame.horizontal.half
    count = MANY_X if is_sharp or zoom_out > 1.5 else FEW_X
    parts = [np.linspace(viewport.left, viewport.right, count)]
    if zoom_out > 2:
        parts.append(np.linspace(frame.grown(1.5).left, frame.grown(1.5).right, count))
    if len(fit.data) <= 50:  # a wild curve must still be seen to pass through them
        parts.append(fit.data.X[:, 0])
    x = np.sort(np.concatenate(parts))
    return x[(x >= viewport.left) & (x <= viewport.right)]


def curves(result: Result, viewport: Rect, seed: int) -> Curves:
    fit, response = result.fit, result.fit.family.link.mean
    x = places(fit, viewport)
    design = fit.features.design(x[:, None])
    mean = fit.mean(design)
    mean_interval, samples = None, np.empty((0, len(x)))
    if fit.has_covariance:
        to_data = fit.problem.scale.to_data
        z, sd = design @ fit.coefficients, np.sqrt(fit.score_variance(design))
        name = f"mean, {bands.ONE_SD:.0%}"
        mean_interval = NamedInterval(name, response(to_data(z - sd)), response(to_data(z + sd)))
        samples = response(to_data(fit.samples(SAMPLES, seed) @ design.T))
    prediction = None
    if band := bands.prediction_interval(result.train, design, mean):
        prediction = NamedInterval(_prediction_label(result, band.level), band.low, band.high)
    return Curves(x, mean, mean_interval, prediction, samples)


def _prediction_label(result: Result, level: float) -> str:
    """The band's label: its nominal level, and its observed coverage if the two disagree."""
    if (share := bands.contradicting_share(result.train)) is None:
        is_discrete = result.fit.family.is_discrete
        return f"prediction, at least {level:.0%}" if is_discrete else f"prediction, {level:.0%}"
    if len(result.fit.data) > bands.MAX_CHECKED:
        return f"prediction, holds about {share:.0%} of the points, not {level:.0%}"
    return f"prediction, holds {share:.0%} of the points, not {level:.0%}"


def residual_segments(result: Result, viewport: Rect) -> tuple[Array, Array, Array]:
    """Each residual's x and two ends. Of many points, those in one pixel column are merged."""
    x, y, fitted = result.fit.data.X[:, 0], result.fit.data.y, result.train.fitted
    if len(x) <= COLUMNS:
        return x, y, fitted
    visible = (x >= viewport.left) & (x <= viewport.right)
    per_unit = (COLUMNS - 1) / (viewport.right - viewport.left)
    column = np.rint((x[visible] - viewport.left) * per_unit).astype(int)
    low, high = np.full(COLUMNS, np.nan), np.full(COLUMNS, np.nan)
    np.fmin.at(low, column, np.minimum(y, fitted)[visible])
    np.fmax.at(high, column, np.maximum(y, fitted)[visible])
    return np.linspace(viewport.left, viewport.right, COLUMNS), low, high
