"""The prediction interval, and a check of its coverage against the training points."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Assessment
from glmviz.analysis.statistics.successes import success_quantiles
from glmviz.fitting import posterior
from glmviz.numerics.arrays import Array

ONE_SD = math.erf(0.5**0.5)  # the share of a Gaussian within one sd of its mean
SKEWED_LEVEL = 0.8  # the share that a count's or a waiting time's band holds
TOLERANCE = 0.07  # a band this near its level is right, however many points there are
STANDARD_ERRORS = 2.5  # a share this near the expected one may differ by chance
MAX_CHECKED = 1000  # points; a sample of this many gives a share to about ±0.015


class Interval(NamedTuple):
    low: Array
    high: Array
    level: float  # the share that it claims to hold


def prediction_interval(
    train: Assessment, design: Array, mean: Array, weights: Array | float = 1.0
) -> Interval | None:
    """The interval at the rows of `design`, whose mean is `mean`. None if the noise is unknown.

    It is for new points with these `weights`: their precisions, trials or exposures.
    """
    fit, family = train.fit, train.fit.problem.family
    if (sd := fit.predictive_sd(design, weights)) is not None:
        return Interval(mean - sd, mean + sd, ONE_SD)
    shares = (1 - SKEWED_LEVEL) / 2, (1 + SKEWED_LEVEL) / 2
    if train.model.is_classifier and fit.data.weights is not None and len(fit.data):
        z, trials = design @ fit.coefficients, np.broadcast_to(weights, len(design))
        sd = np.sqrt(fit.score_variance(design)) if fit.has_covariance else np.zeros(len(z))
        low, high = success_quantiles(fit.family.link, z, sd, trials, shares)
        return Interval(low / trials, high / trials, SKEWED_LEVEL)
    if family is None or train.model.is_classifier or not len(fit.data) or not train.dispersion:
        return None
    if not family.is_least_squares:
        exposure = weights if family.is_count else 1.0
        if fit.has_covariance:
            low, high = map(posterior.predictive(fit, design, exposure).quantile, shares)
        else:
            low, high = (family.quantile(q, mean * exposure, train.dispersion) for q in shares)
        return Interval(low / exposure, high / exposure, SKEWED_LEVEL)
    half_width = math.sqrt(train.dispersion) / np.sqrt(weights)
    if fit.beta is None:
        if train.is_exact or train.hat is None:
            return None
        from scipy.special import stdtrit

        # The noise and the curve are both estimates. Student's t allows for the first, and the
        # leverage for the second; without them, 25 points' band holds 60% where it claims 68%.
        t = stdtrit(train.residual_degrees_of_freedom, (1 + ONE_SD) / 2)
        half_width = half_width * t * np.sqrt(1 + weights * train.hat.leverage(design))
    return Interval(mean - half_width, mean + half_width, ONE_SD)


class Coverage(NamedTuple):
    held: int
    checked: int  # all the fitted points, or a sample of them
    contradicts: bool  # it shows the band's level to be wrong


def coverage(train: Assessment) -> Coverage | None:
    """How many of the fitted points lie in the prediction band."""
    fit, data = train.fit, train.data
    if not len(data):
        return None
    if len(data) > MAX_CHECKED:
        data = data[np.linspace(0, len(data) - 1, MAX_CHECKED).astype(np.intp)]
    design = fit.features.design(data.X)
    weights = 1.0 if data.weights is None else data.weights
    if (band := prediction_interval(train, design, fit.mean(design), weights)) is None:
        return None
    held = int(np.count_nonzero((band.low <= data.y) & (data.y <= band.high)))
    share = held / len(data)
    is_lower_bound = fit.family.is_discrete  # whole counts overshoot a level
    if abs(share - band.level) <= TOLERANCE or (is_lower_bound and share > band.level):
        return Coverage(held, len(data), False)
    chance = STANDARD_ERRORS * math.sqrt(band.level * (1 - band.level) / len(data))
    return Coverage(held, len(data), abs(share - _expected_share(train, band.level)) > chance)


def _expected_share(train: Assessment, level: float) -> float:
    """The share of the fitted points that a right band holds: more than of new ones.

    At leverage h, a residual's variance is 1 − h times the noise's, and a new point's is 1 + h.
    """
    leverage = 1 - train.residual_degrees_of_freedom / len(train.data)
    if leverage == 1:
        return 1.0
    normal = NormalDist()
    widening = math.sqrt((1 + leverage) / (1 - leverage))
    return 2 * normal.cdf(widening * normal.inv_cdf((1 + level) / 2)) - 1
