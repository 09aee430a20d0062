"""One member of an exponential family: its η, p(y; η), and A(η) with its slope and curvature."""

import math
from typing import NamedTuple

import numpy as np

from glmviz.analysis.probing.probe import Probe
from glmviz.analysis.snapshot import Result
from glmviz.fitting.fit import Fit
from glmviz.fitting.registry import two_class_family
from glmviz.models.bases.scale import Scale
from glmviz.models.families.family import Family
from glmviz.models.softmax import softmax
from glmviz.numerics.arrays import Array

Span = tuple[float, float]

MAX_COUNTS = 120  # shown one by one


class Distribution(NamedTuple):
    """At unit dispersion, where the formula for p(y; η) holds as it is written."""

    family: Family
    eta: float
    score: float  # z, which is η under a canonical link
    log_partition: float
    mean: float  # A′(η)
    variance: float  # A″(η)


class Density(NamedTuple):
    y: Array
    density: Array  # or each y's probability, in a discrete family


def family_of(fit: Fit) -> Family:
    """With the others held, one class's η follows Bernoulli's A(η): is it this class, or not?"""
    return fit.problem.family or two_class_family()


def is_drawable(family: Family, eta: float) -> bool:
    return family.eta_limits[0] <= eta <= family.eta_limits[1]


def member(family: Family, eta: float) -> Distribution:
    mean = family.mean(np.array(eta))
    z = eta if family.is_canonical else family.link.score(mean)
    # h(1 − h) is the same at ±η, and keeps its digits on the side where h is small.
    variance = family.variance(family.mean(np.array(-abs(eta))) if family.is_binary else mean)
    height = family.log_partition(np.array(eta))
    return Distribution(family, eta, float(z), float(height), float(mean), float(variance))


def units_of(fit: Fit) -> Scale:
    """A bell of variance 1 is no picture of years or microns, so such y go into frame units."""
    vertical = fit.problem.frame.vertical
    is_modest = vertical.half >= 0.25 and abs(vertical.centre) + vertical.half <= 4
    return vertical if fit.model.is_least_squares and not is_modest else Scale()


def sets_eta(fit: Fit) -> bool:
    """It takes points or a prior; and a many-class perceptron's scores are no odds at all."""
    if fit.model.is_classifier and fit.data.classes != 2:
        return fit.data.classes > 2 and fit.model.has_likelihood
    return len(fit.data) > 0 or fit.covariance_factor is not None


def fitted_eta(fit: Fit, probe: Probe) -> tuple[float, int | None]:
    """η at the spot, and the class that y = 1 stands for."""
    model, classes = fit.model, fit.data.classes
    z = fit.coefficients @ probe.design(fit)[0]
    if z.ndim:
        own = 1 if classes == 2 else int(z.argmax())
        return float(z[own] - np.logaddexp.reduce(np.delete(z, own))), own  # its log odds
    z = units_of(fit).to_frame(fit.problem.scale.to_data(z))
    return float(family_of(fit).eta_of(z)), 1 if model.is_classifier else None


def shares_of_the_rest(fit: Fit, probe: Probe | None, own: int) -> Array:
    """How the other classes share 1 − p, which the η of class `own` does not change."""
    z = np.zeros(fit.data.classes) if probe is None else fit.coefficients @ probe.design(fit)[0]
    return softmax(np.where(np.arange(len(z)) == own, -np.inf, z))


def fitted_dispersion(result: Result) -> float | None:
    """If the family has one, in the units of `fitted_eta`."""
    if not family_of(result.fit).has_dispersion or not result.train.dispersion:
        return None
    dispersion = result.train.dispersion / units_of(result.fit).half ** 2
    return dispersion if 1e-12 < dispersion < 1e12 else None  # less is an exact fit's rounding


def _doubled(least: float, size: float) -> float:
    return least * 2.0 ** math.ceil(math.log2(max(size / least, 1.0)))


def eta_span(family: Family, anchor: float, eta: float) -> Span:
    """It suits `anchor` and holds `eta`, and so keeps still while η is dragged within it."""
    low, high = min(anchor, eta), max(anchor, eta)
    if family.has_negative_eta:
        reach = 3.0 * 10.0 ** math.ceil(math.log10(-anchor / 3))
        return -_doubled(3.0 if 0.1 <= -anchor <= 3 else reach, -low), 0.0
    if family.is_count:
        return -_doubled(2.0, -low), max(3.0, math.ceil(high))
    reach = _doubled(4.0 if family.is_unbounded else 6.0, max(-low, high))
    return -reach, reach


def nearest_eta(family: Family, span: Span, eta: float) -> float:
    """A negative η stops short of 0, where the mean would be infinite."""
    high = span[0] / 40 if family.has_negative_eta else span[1]
    return min(max(eta, span[0], family.eta_limits[0]), high, family.eta_limits[1])


def y_span(one: Distribution, etas: Span) -> Span:
    """It keeps still where it can, so that the distribution is seen to move."""
    family, mean, sd = one.family, one.mean, math.sqrt(one.variance)
    if family.is_binary:
        return -0.6, 1.6
    if family.is_unbounded:
        return (etas[0] - 3, etas[1] + 3) if etas[1] <= 16 else (mean - 7, mean + 7)
    if not family.is_discrete:
        return 0.0, _doubled(10 * float(family.mean(np.array(etas[0] / 3))), 2 * mean)
    if mean + 3.5 * sd <= MAX_COUNTS:
        return -0.8, _doubled(MAX_COUNTS / 8, mean + 3.5 * sd) + 0.8
    return max(mean - 5 * sd, 0.0), mean + 5 * sd


def distribution(one: Distribution, over: Span, dispersion: float = 1.0) -> Density:
    family, (low, high) = one.family, over
    if family.is_discrete:
        first, last = max(math.ceil(low), 0), math.floor(high)
        y = np.arange(first, last + 1, math.ceil((last - first) / MAX_COUNTS), dtype=float)
    else:
        sd = math.sqrt(one.variance * dispersion)
        low = max(low, one.mean - 4 * sd, family.lowest + high / 1000)
        y = np.linspace(low, min(high, one.mean + (4 if family.is_unbounded else 8) * sd), 81)
    return Density(y, np.exp(family.log_density(y, np.array(one.score), dispersion)))


def log_partition_curve(family: Family, etas: Span) -> tuple[Array, Array]:
    if family.has_negative_eta:
        eta = etas[0] * np.geomspace(1.05, 0.005, 60)
    else:
        eta = np.linspace(1.05 * etas[0], 1.05 * etas[1], 81)
    return eta, family.log_partition(eta)


def touching(one: Distribution, eta: Array, order: int) -> Array:
    """A's tangent at the member (order 1), or the parabola that also shares its curvature (2)."""
    step = eta - one.eta
    return one.log_partition + one.mean * step + (order - 1) * one.variance * step**2 / 2
