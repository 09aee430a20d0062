"""A Bayesian GLM's predictive distribution: the family's own, averaged over a Gaussian score."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from glmviz.models.families.family import Family
from glmviz.numerics.arrays import Array
from glmviz.numerics.distributions import MAX_LOG, count_quantile, invert


class Predictive(NamedTuple):
    """One distribution of a positive y for each entry of the arrays."""

    family: Family
    z: Array  # the score's posterior mean, in the data's units
    sd: Array  # and its standard deviation
    dispersion: float

    def cdf(self, y: Array, which: Array | slice = slice(None)) -> Array:
        """The probability of at most y."""
        return self.family.predictive_cdf(y, self.z[which], self.sd[which], self.dispersion)

    def density(self, y: Array) -> Array:
        """p(y | x): for counts, a probability."""
        if self.family.is_discrete:
            below = np.where(y >= 1, self.cdf(np.maximum(y - 1, 0)), 0.0)
            return np.maximum(self.cdf(y) - below, 0)
        step = 1e-3 * y * math.sqrt(min(self.dispersion, 1))
        return np.maximum(self.cdf(y + step / 2) - self.cdf(y - step / 2), 0) / step

    def quantile(self, share: float) -> Array:
        """The least y that has `share` of the distribution at or below it."""
        if self.family.is_discrete:
            mean = self.family.link.expected_mean(self.z, self.sd**2)
            excess = self.family.variance(mean) / mean - 1 + mean * np.expm1(self.sd**2)
            return count_quantile(self.cdf, share, mean, excess)
        # Search in ln y, which is nearly normal.
        normal, sd = NormalDist().inv_cdf(share), np.sqrt(self.sd**2 + self.dispersion)
        start = self.z + normal * sd - (normal**2 + 2) * self.dispersion / 6
        log = invert(lambda log, which: self.cdf(np.exp(log), which), share, start, sd)
        return np.where(log > -MAX_LOG, np.exp(log), 0.0)
