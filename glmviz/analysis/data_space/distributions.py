"""p(y | x) at one x, for every regression family."""

from functools import partial
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Result
from glmviz.fitting import posterior
from glmviz.models.posterior.predictive import Predictive
from glmviz.numerics.arrays import Array
from glmviz.scene import Slice

TAIL = 0.001  # left off each end
MAX_COUNTS = 80  # shown one by one
PLACES = 61


class Distribution(NamedTuple):
    x: float
    mean: float
    y: Array
    density: Array  # or the probability of each y, if they are discrete
    is_discrete: bool


def distributions(
    result: Result, slice_: Slice, places: tuple[float, ...], weight: float = 1.0
) -> list[Distribution]:
    """p(y | x) at each x of `places`. Under Bayes it is the predictive distribution.

    It is that of a point with this row `weight`; but with trials, that of a single one.
    """
    fit = result.fit
    if not places or fit.data.classes == 1:
        return []
    exposure, precision = (weight, 1.0) if fit.family.is_count else (1.0, weight)
    design = fit.features.design(slice_.inputs(np.array(places)))
    means, sd = (exposure * fit.mean(design)).tolist(), fit.predictive_sd(design, precision)
    dispersion = result.train.dispersion and result.train.dispersion / precision
    dispersions = [dispersion] * len(places) if sd is None else (sd**2).tolist()
    averaged: list[Predictive | None] = [None] * len(places)
    if fit.has_covariance and sd is None and not fit.model.is_classifier:
        averaged = [posterior.predictive(fit, phi[None], exposure) for phi in design]
    columns = zip(places, means, dispersions, averaged, strict=True)
    counts = filter(None, (_distribution(result, *column) for column in columns))
    return [each._replace(mean=each.mean / exposure, y=each.y / exposure) for each in counts]


def _distribution(
    result: Result, x: float, mean: float, dispersion: float | None, averaged: Predictive | None
) -> Distribution | None:
    """p(y | x) at one x, or None if it has no spread: the fit is exact, or has overflowed."""
    model, family = result.fit.model, result.fit.family
    if not dispersion or not np.isfinite(mean + dispersion):
        return None
    if model.is_classifier:
        return Distribution(x, mean, np.array([0.0, 1.0]), np.array([1 - mean, mean]), True)
    at_mean = partial(family.quantile, h=np.array([mean]), dispersion=dispersion)
    quantile = at_mean if averaged is None else averaged.quantile
    low, high = (float(quantile(share)[0]) for share in (TAIL, 1 - TAIL))
    is_discrete = family.is_discrete and high - low <= MAX_COUNTS and high < 1e9
    size = max(abs(high), result.fit.problem.frame.response.half if family.is_unbounded else 0.0)
    if is_discrete:
        y = np.arange(low, high + 1)
    elif not (1e-12 if family.is_unbounded else 1e-6) * size < high - low < np.inf:
        return None
    elif not (family.is_unbounded or family.is_discrete):
        # Below shape 1 the density is infinite at 0, so the picture starts just above.
        y = np.geomspace(max(low, high / 150) if dispersion > 1 else low, high, PLACES)
    else:
        y = np.linspace(low, high, PLACES)
    if averaged is not None:
        return Distribution(x, mean, y, averaged.density(y), is_discrete)
    score = family.link.score(np.array(max(mean, family.lowest + 1e-300)))
    return Distribution(x, mean, y, np.exp(family.log_density(y, score, dispersion)), is_discrete)
