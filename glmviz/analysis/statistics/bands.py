"""Central intervals for the mean and for a new point, at the rows of a design matrix.

| Fit                      | The mean                       | A new point                        |
| Least squares            | Student's t                    | Student's t, with the noise        |
| Other maximum likelihood | The score's normal interval    | The family's quantiles at the mean |
| Penalised                | None                           | The family's quantiles at the mean |
| Bayes                    | The posterior's quantiles      | The predictive quantiles           |

`level` is the share that an interval holds. Its ends are NaN where the points do not fix the mean.
"""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Assessment, Result
from glmviz.analysis.statistics.successes import success_quantiles
from glmviz.fitting import posterior
from glmviz.models.bayesian_regression import score_variance
from glmviz.numerics.arrays import Array

HUGE = 1e250  # the search for a quantile stops soon after this


class Interval(NamedTuple):
    low: Array
    high: Array


def normal_quantile(level: float) -> float:
    """How many sds on each side of its mean hold this share of a Gaussian."""
    return NormalDist().inv_cdf((1 + level) / 2)


def student_quantile(level: float, degrees_of_freedom: float) -> float:
    """The same for Student's t, which allows for an sd that is itself an estimate."""
    from scipy.special import stdtrit

    return float(stdtrit(degrees_of_freedom, (1 + level) / 2))


class Margins(NamedTuple):
    """What sets the intervals' half widths, on the scale of the score in the data's units."""

    factor: Array | None  # the mean's is ‖φᵀ factor‖
    noise: float  # a Gaussian point's adds this in quadrature, at a row weight of 1


def margins(result: Result, level: float) -> Margins | None:
    """None if there are no bands: the noise is unknown, or the weights only stand in for a fit."""
    fit, train = result.fit, result.train
    if fit.model.family is None or result.is_by_hand or fit.status in ("no_maximum", "diverged"):
        return None
    if not (fit.has_covariance or len(fit.data)) or train.dispersion is None:
        return None
    quantile, sd, factor = normal_quantile(level), math.sqrt(train.dispersion), None
    if fit.covariance_factor is not None:
        factor = quantile * fit.problem.scale.half * fit.covariance_factor
    elif fit.model.is_unpenalised:
        if train.hat is None:
            return None
        if fit.model.is_linear_regression:
            quantile = student_quantile(level, train.residual_degrees_of_freedom)
        factor = quantile * sd * train.hat.inverse_factor
    return Margins(factor, quantile * sd)


def has_mean_band(result: Result) -> bool:
    """A confidence band belongs to the optimum, and not to weights on their way there."""
    fit = result.fit
    is_maximum = fit.model.is_unpenalised and result.is_optimum and fit.has_optimum
    return fit.has_covariance or is_maximum


def mean_interval(result: Result, design: Array, level: float) -> Interval | None:
    """Where the mean lies: for two classes, the last one's probability. None if it has no band."""
    if not has_mean_band(result) or not (found := margins(result, level)) or found.factor is None:
        return None
    fit, half_width = result.fit, np.sqrt(score_variance(design, found.factor))
    z, response = fit.problem.scale.to_data(design @ fit.coefficients), fit.family.link.mean
    return _where_estimable(
        result.train, design, response(z - half_width), response(z + half_width)
    )


def prediction_interval(
    result: Result, design: Array, level: float, weights: Array | float = 1.0
) -> Interval | None:
    """Where a new point lies. None if the noise is unknown, or the point is only a 0 or a 1.

    It is for new points with these `weights`: their precisions, trials or exposures.
    """
    fit, train = result.fit, result.train
    if (found := margins(result, level)) is None:
        return None
    family, shares = fit.family, ((1 - level) / 2, (1 + level) / 2)
    if family.is_least_squares:
        of_curve = 0.0 if found.factor is None else score_variance(design, found.factor)
        mean, half_width = fit.mean(design), np.sqrt(of_curve + found.noise**2 / weights)
        return _where_estimable(train, design, mean - half_width, mean + half_width)
    if not len(fit.data) or (family.is_binary and fit.data.weights is None):
        return None
    amount = np.broadcast_to(weights if family.is_discrete else 1.0, len(design))
    if family.is_binary:
        sd = np.sqrt(fit.score_variance(design)) if fit.has_covariance else np.zeros(len(design))
        low, high = success_quantiles(family.link, design @ fit.coefficients, sd, amount, shares)
    elif fit.has_covariance:
        low, high = map(posterior.predictive(fit, design, amount).quantile, shares)
    else:
        mean = amount * fit.mean(design)
        low, high = (family.quantile(share, mean, train.dispersion or 1e-300) for share in shares)
    low, high = (np.where(end > HUGE, np.inf, end / amount) for end in (low, high))
    return _where_estimable(train, design, low, high)


def has_gaps(train: Assessment) -> bool:
    """Whether there are places where equally good fits disagree."""
    return train.model.is_unpenalised and train.hat is not None and train.hat.null_space.size > 0


def _where_estimable(train: Assessment, design: Array, low: Array, high: Array) -> Interval:
    if not (has_gaps(train) and train.hat):
        return Interval(low, high)
    is_estimable = train.hat.is_estimable(design)
    return Interval(np.where(is_estimable, low, np.nan), np.where(is_estimable, high, np.nan))
