"""A distribution of an exponential family: its η, p(y; η), and A(η) with two derivatives."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Result
from glmviz.analysis.probing.log_odds import score_against_rest
from glmviz.analysis.probing.probe import Probe
from glmviz.fitting import Fit
from glmviz.fitting.registry import TWO_CLASS_FAMILY
from glmviz.models.bases.scale import Scale
from glmviz.models.families.family import Family
from glmviz.models.softmax import softmax
from glmviz.numerics.arrays import Array

Span = tuple[float, float]

MAX_COUNTS = 120  # shown one by one


class Distribution(NamedTuple):
    """A family at one η and unit dispersion, where the formula for p(y; η) holds as written."""

    family: Family
    eta: float
    score: float  # z, which is η under a canonical link
    log_partition: float
    mean: float  # A′(η)
    variance: float  # A″(η)


def family_of(fit: Fit) -> Family:
    """The fit's family. For many classes it is the two-class one: this class, or not?"""
    return fit.problem.family or TWO_CLASS_FAMILY


def is_drawable(family: Family, eta: float) -> bool:
    return family.eta_limits[0] <= eta <= family.eta_limits[1]


def distribution_at(family: Family, eta: float) -> Distribution:
    mean = family.mean(np.array(eta))
    z = eta if family.is_canonical else family.link.score(mean)
    # h(1 − h) is the same at ±η, and keeps its digits on the side where h is small.
    variance = family.variance(family.mean(np.array(-abs(eta))) if family.is_binary else mean)
    A = family.log_partition(np.array(eta))
    return Distribution(family, eta, float(z), float(A), float(mean), float(variance))


def units_of(fit: Fit) -> Scale:
    """The units to draw y in: frame units, where a variance of 1 would not suit its size."""
    vertical = fit.problem.frame.response
    is_modest = vertical.half >= 0.25 and abs(vertical.centre) + vertical.half <= 4
    return vertical if fit.model.is_linear_regression and not is_modest else Scale()


def sets_eta(fit: Fit) -> bool:
    """Whether the fit gives an η. It needs points or a prior, and scores that are log odds."""
    if fit.model.is_classifier and fit.data.classes != 2:
        return fit.data.classes > 2 and fit.model.has_likelihood
    return len(fit.data) > 0 or fit.has_covariance


def fitted_eta(fit: Fit, probe: Probe) -> tuple[float, int | None]:
    """η at the probe, and the class that y = 1 stands for."""
    model, classes = fit.model, fit.data.classes
    z = fit.coefficients @ probe.design(fit)[0]
    if z.ndim:
        own = 1 if classes == 2 else int(fit.classes(probe.design(fit))[0])
        return float(score_against_rest(fit, z, own)), own
    z = units_of(fit).normalise(fit.problem.scale.to_data(z))
    return float(family_of(fit).eta_of(z)), 1 if model.is_classifier else None


def other_class_shares(fit: Fit, probe: Probe | None, own: int) -> Array:
    """How the other classes share 1 − p, which the η of class `own` does not change."""
    z = np.zeros(fit.data.classes) if probe is None else fit.coefficients @ probe.design(fit)[0]
    return softmax(np.where(np.arange(len(z)) == own, -np.inf, z))


def fitted_dispersion(result: Result) -> float | None:
    """The fit's dispersion in the units of `fitted_eta`, if the family has one."""
    if not family_of(result.fit).has_dispersion or not result.train.dispersion:
        return None
    dispersion = result.train.dispersion / units_of(result.fit).half ** 2
    return dispersion if 1e-12 < dispersion < 1e12 else None  # less is an exact fit's rounding


def doubled(least: float, size: float, steps: int = 1) -> float:
    """`least`, grown until it reaches `size`. It doubles in so many `steps`."""
    return least * 2.0 ** (math.ceil(steps * math.log2(max(size / least, 1.0))) / steps)


def eta_span(family: Family, anchor: float, eta: float) -> Span:
    """The range of η to show. It depends on `eta` only to include it, so a drag keeps it still."""
    low, high = min(anchor, eta), max(anchor, eta)
    if family.has_negative_eta:
        limit = 3.0 * 10.0 ** math.ceil(math.log10(-anchor / 3))
        return -doubled(3.0 if 0.1 <= -anchor <= 3 else limit, -low), 0.0
    if family.is_count:
        return -doubled(2.0, -low), max(3.0, math.ceil(high))
    limit = doubled(4.0 if family.is_unbounded else 6.0, max(-low, high))
    return -limit, limit


def nearest_eta(family: Family, span: Span, eta: float) -> float:
    """`eta` clamped to `span`. A negative η stops short of 0, where the mean is infinite."""
    high = span[0] / 40 if family.has_negative_eta else span[1]
    return min(max(eta, span[0], family.eta_limits[0]), high, family.eta_limits[1])


def y_span(distribution: Distribution, etas: Span) -> Span:
    """The range of y to show. It changes little with η, so the distribution is seen to move."""
    family, mean, sd = distribution.family, distribution.mean, math.sqrt(distribution.variance)
    if family.is_binary:
        return -0.6, 1.6
    if family.is_unbounded:
        return (etas[0] - 3, etas[1] + 3) if etas[1] <= 16 else (mean - 7, mean + 7)
    if not family.is_discrete:
        return 0.0, doubled(10 * float(family.mean(np.array(etas[0] / 3))), 2 * mean)
    if mean + 3.5 * sd <= MAX_COUNTS:
        return -0.8, doubled(MAX_COUNTS / 8, mean + 3.5 * sd) + 0.8
    return max(mean - 5 * sd, 0.0), mean + 5 * sd


def counts_within(over: Span) -> Array:
    """The counts that lie within `over`, or evenly spaced ones if they are many."""
    first, last = max(math.ceil(over[0]), 0), math.floor(over[1])
    return np.arange(first, last + 1, math.ceil((last - first) / MAX_COUNTS), dtype=float)


def density(distribution: Distribution, over: Span, dispersion: float = 1.0) -> tuple[Array, Array]:
    """Values of y within `over`, and the density or the probability of each."""
    family, (low, high) = distribution.family, over
    if family.is_discrete:
        y = counts_within(over)
    else:
        mean, sd = distribution.mean, math.sqrt(distribution.variance * dispersion)
        low = max(low, mean - 4 * sd, family.lowest + high / 1000)
        y = np.linspace(low, min(high, mean + (4 if family.is_unbounded else 8) * sd), 81)
    return y, np.exp(family.log_density(y, np.array(distribution.score), dispersion))


def log_partition_curve(family: Family, etas: Span) -> tuple[Array, Array]:
    if family.has_negative_eta:
        eta = etas[0] * np.geomspace(1.05, 0.005, 60)
    else:
        eta = np.linspace(1.05 * etas[0], 1.05 * etas[1], 81)
    return eta, family.log_partition(eta)


def taylor(distribution: Distribution, eta: Array, order: int) -> Array:
    """A's Taylor polynomial about the distribution's η: its tangent (order 1) or parabola (2)."""
    step = eta - distribution.eta
    tangent = distribution.log_partition + distribution.mean * step
    return tangent + (order - 1) * distribution.variance * step**2 / 2
