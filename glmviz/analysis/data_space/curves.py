"""A regression across the view: its curve, its bands and its sampled curves."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis.snapshot import Result
from glmviz.analysis.statistics import bands
from glmviz.fitting.data import Frame
from glmviz.fitting.fit import Fit
from glmviz.numerics.arrays import Array

SAMPLES = 5
SMOOTH, SHARP = 160, 800  # places along a curve


class Spread(NamedTuple):
    name: str
    low: Array
    high: Array


class Curves(NamedTuple):
    x: Array
    mean: Array
    of_mean: Spread | None  # how unsure the curve itself is
    of_points: Spread | None  # where a new point would fall
    samples: Array  # a row a curve


def places(fit: Fit, view: Frame) -> Array:
    """Even across the view, dense inside the frame, and at the points if they are few."""
    frame, model = fit.problem.frame, fit.model
    is_sharp = fit.features.size > 12 or model.width < 0.5 or fit.family.is_count
    count = SHARP if is_sharp or view.horizontal.half > 1.5 * frame.horizontal.half else SMOOTH
    parts = [np.linspace(view.left, view.right, count)]
    if view.horizontal.half > 2 * frame.horizontal.half:
        parts.append(np.linspace(frame.grown(1.5).left, frame.grown(1.5).right, count))
    if len(fit.data) <= 50:  # a wild curve must still be seen to pass through them
        parts.append(fit.data.X[:, 0])
    if len(parts) == 1:
        return parts[0]
    x = np.sort(np.concatenate(parts))
    return x[(x >= view.left) & (x <= view.right)]


def curves(result: Result, view: Frame, seed: int) -> Curves:
    fit, response = result.fit, result.fit.family.link.mean
    x = places(fit, view)
    design = fit.features.design(x[:, None])
    mean = fit.mean(design)
    of_mean, samples = None, np.empty((0, len(x)))
    if fit.covariance_factor is not None:
        to_data = fit.problem.scale.to_data
        z, sd = design @ fit.coefficients, np.sqrt(fit.score_variance(design))
        name = f"mean, {bands.ONE_SD:.0%}"
        of_mean = Spread(name, response(to_data(z - sd)), response(to_data(z + sd)))
        samples = response(to_data(fit.samples(SAMPLES, seed) @ design.T))
    return Curves(x, mean, of_mean, _of_points(result, design, mean), samples)


def _of_points(result: Result, design: Array, mean: Array) -> Spread | None:
    if (band := bands.prediction_interval(result.train, design, mean)) is None:
        return None
    return Spread(_prediction_label(result, band.level), band.low, band.high)


def _prediction_label(result: Result, level: float) -> str:
    """With the share that the band claims, and the share that it holds if the two disagree."""
    family = result.fit.family
    if (share := bands.contradicting_share(result.train)) is None:
        return f"prediction, {'at least ' if family.is_discrete else ''}{level:.0%}"
    about = "about " if len(result.fit.data) > bands.MAX_CHECKED else ""
    return f"prediction, holds {about}{share:.0%} of the points, not {level:.0%}"


def residual_sticks(result: Result, view: Frame, columns: int = 2000) -> tuple[Array, Array, Array]:
    """x, and the two ends of each stick. In a crowd, those too close to tell apart are merged."""
    x, y, fitted = result.fit.data.X[:, 0], result.fit.data.y, result.train.fitted
    if len(x) <= columns:
        return x, y, fitted
    seen = (x >= view.left) & (x <= view.right)
    column = np.rint((x[seen] - view.left) * ((columns - 1) / (view.right - view.left))).astype(int)
    low, high = np.full(columns, np.nan), np.full(columns, np.nan)
    np.fmin.at(low, column, np.minimum(y, fitted)[seen])
    np.fmax.at(high, column, np.maximum(y, fitted)[seen])
    return np.linspace(view.left, view.right, columns), low, high


def fit_line(fit: Fit, view: Frame) -> tuple[Array, Array]:
    """The mean curve alone."""
    x = places(fit, view)
    return x, fit.mean(fit.features.design(x[:, None]))
