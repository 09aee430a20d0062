"""Central intervals for the mean and for a new point, at the rows of a design matrix.

| Fit                      | The mean                       | A new point                        |
| Least squares            | Student's t                    | Student's t, with the noise        |
| Other maximum likelihood | The score's normal interval    | The family's quantiles at the mean |
| Penalised                | None                           | The family's quantiles at the mean |
| Bayes                    | The posterior's quantiles      | The predictive quantiles           |

`level` is the share that an interval holds. Its ends are NaN where the points do not fix the mean.
"""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Assessment, Result
from glmviz.analysis.statistics.successes import success_quantiles
from glmviz.fitting import posterior
from glmviz.numerics.arrays import Array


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


def mean_interval(result: Result, design: Array, level: float) -> Interval | None:
    """Where the mean lies: for two classes, the last one's probability. None if it has no band."""
    fit, train = result.fit, result.train
    if not _has_bands(result):
        return None
    if fit.has_covariance:
        sd = fit.problem.scale.half * np.sqrt(fit.score_variance(design))
        half_width = normal_quantile(level) * sd
    elif fit.model.is_unpenalised and result.is_optimum and fit.has_optimum:
        if train.hat is None or train.dispersion is None:
            return None
        half_width = _quantile(train, level) * np.sqrt(
            train.dispersion * train.hat.leverage(design)
        )
    else:
        return None
    z, response = fit.problem.scale.to_data(design @ fit.coefficients), fit.family.link.mean
    return _where_estimable(train, design, response(z - half_width), response(z + half_width))


def prediction_interval(
    result: Result, design: Array, level: float, weights: Array | float = 1.0
) -> Interval | None:
    """Where a new point lies. None if the noise is unknown, or the point is only a 0 or a 1.

    It is for new points with these `weights`: their precisions, trials or exposures.
    """
    fit, train = result.fit, result.train
    if not _has_bands(result) or train.dispersion is None:
        return None
    family, shares = fit.family, ((1 - level) / 2, (1 + level) / 2)
    if family.is_least_squares:
        if (sd := fit.predictive_sd(design, weights)) is None:
            variance = 1 / weights
            if fit.model.is_unpenalised and train.hat:  # the curve is an estimate too
                variance = variance + train.hat.leverage(design)
            sd = np.sqrt(train.dispersion * variance)
        mean, half_width = fit.mean(design), _quantile(train, level) * sd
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
    return _where_estimable(train, design, low / amount, high / amount)


def _has_bands(result: Result) -> bool:
    """Whether the weights are a fit of a single mean, and not a stand-in for one."""
    fit = result.fit
    if fit.model.family is None or result.is_by_hand or fit.status in ("no_maximum", "diverged"):
        return False
    return fit.has_covariance or len(fit.data) > 0


def _quantile(train: Assessment, level: float) -> float:
    if train.model.is_linear_regression and train.model.is_unpenalised:
        return student_quantile(level, train.residual_degrees_of_freedom)
    return normal_quantile(level)


def _where_estimable(train: Assessment, design: Array, low: Array, high: Array) -> Interval | None:
    """The interval, but NaN wherever equally good fits disagree."""
    if not train.model.is_unpenalised:
        return Interval(low, high)
    if train.hat is None:
        return None
    if not train.hat.null_space.size:
        return Interval(low, high)
    is_estimable = train.hat.is_estimable(design)
    return Interval(np.where(is_estimable, low, np.nan), np.where(is_estimable, high, np.nan))
