"""p(y; η) as b(y) times exp(η T(y)), over their total exp A(η). All are kept as logarithms.

For a count in the hundreds, the first factor underflows and the second overflows.
"""

import math
from typing import NamedTuple

import numpy as np

from glmviz.analysis.probing.family import Distribution, Span, counts_within, y_span
from glmviz.numerics.arrays import Array


class Factors(NamedTuple):
    y: Array
    over: Span  # the range of y to show
    example: int  # the entry that is worked out in numbers
    log_base: Array  # ln b(y)
    exponent: Array  # η T(y)
    log_partition: float  # A(η)

    @property
    def log_product(self) -> Array:
        return self.log_base + self.exponent

    @property
    def log_density(self) -> Array:
        return self.log_product - self.log_partition


def factors(distribution: Distribution, etas: Span) -> Factors:
    family, over = distribution.family, y_span(distribution, etas)
    if family.is_discrete:
        y = counts_within(over)
        example = int(np.abs(y - max(distribution.mean, 1)).argmin())
    else:
        # A round value near the mean, other than 0, where η would have no effect.
        near = round(distribution.mean) or 1 if family.is_unbounded else f"{distribution.mean:.1g}"
        y = np.union1d(np.linspace(*over, 67), [float(near)])
        example = int(np.searchsorted(y, float(near)))
    log_base, exponent = family.log_base(y), distribution.eta * y
    return Factors(y, over, example, log_base, exponent, distribution.log_partition)


def categorical_factors(eta: float, own: int, other_shares: Array) -> Factors:
    """Class `own` has this η, and the other classes' exp ηⱼ are their shares, which add up to 1."""
    etas, y = np.log(np.fmax(other_shares, 1e-300)), np.arange(len(other_shares), dtype=float)
    etas[own] = eta
    return Factors(y, (-0.6, len(y) - 0.4), own, 0 * y, etas, float(np.logaddexp(0, eta)))


def decimal_parts(logarithm: float) -> tuple[float, int]:
    """m and n such that exp(logarithm) = m × 10ⁿ. Unless the number is huge or tiny, n is 0."""
    if abs(logarithm) < 9:
        return math.exp(logarithm), 0
    power = math.floor(logarithm / math.log(10) + 1e-4)
    return math.exp(logarithm - power * math.log(10)), power
