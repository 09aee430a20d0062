"""The exponential family: p(y; η) = b(y) exp(η T(y) − A(η)), here with T(y) = y.

The mean is A′(η) and the variance is A″(η) times the dispersion. A model predicts the mean
h = mean(z) from its score z = θᵀφ(x).
"""

import math
from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from glmviz.numerics.arrays import Array


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


def moderated(z: Array, spread: Array) -> Array:
    """The score whose σ is the mean of σ over a Gaussian with this variance, to within 0.001.

    PRML (4.153) is z κ, which is out by up to 0.018. The correction is fitted to that error.
    """
    kappa2 = 1 / (1 + math.pi / 8 * spread)
    correction = kappa2 * kappa2 * (1 - kappa2)
    return z * np.sqrt(np.fmin(kappa2 - 0.189 * correction + 0.0385 * correction * (z * z), 1))


class Family(ABC):
    label: ClassVar[str]
    support: ClassVar[str]
    is_discrete: ClassVar[bool] = False

    @abstractmethod
    def log_partition(self, eta: Array) -> Array:
        """A(η)."""

    @abstractmethod
    def mean(self, z: Array) -> Array:
        """h, the response function."""

    @abstractmethod
    def variance(self, h: Array) -> Array:
        """A″(η), in terms of the mean."""

    @abstractmethod
    def rough_scores(self, y: Array) -> Array:
        """Scores whose means are near y, for Newton's method to start from."""

    @abstractmethod
    def quantile(self, share: float, h: Array, dispersion: float) -> Array:
        """The least y that has `share` of the distribution at or below it."""

    def natural(self, z: Array) -> Array:
        """η. Under the canonical link it is the score itself."""
        return z

    def supports(self, y: Array) -> Array:
        return np.ones(len(y), dtype=bool)

    def log_base(self, y: Array) -> Array:
        """ln b(y)."""
        return np.zeros_like(y, dtype=float)

    def loss(self, z: Array, y: Array) -> Array:
        """−ln p(y; η) at each point, less what does not depend on z."""
        eta = self.natural(z)
        return self.log_partition(eta) - eta * y

    def slope(self, h: Array, y: Array) -> Array:
        """The loss's derivative in z. This one line is why the GLMs share a learning rule."""
        return h - y

    def curvature(self, h: Array, y: Array) -> Array:
        """The loss's second derivative in z."""
        return self.variance(h)

    def least_loss(self, y: Array) -> Array:
        """The loss where h = y. Deviance is twice the loss above this."""
        return np.zeros(len(y))

    def expected_mean(self, z: Array, spread: Array) -> Array:
        """The mean of h when the score is Gaussian, with this variance."""
        return self.mean(z)

    def log_density(self, y: Array, z: Array, dispersion: float = 1.0) -> Array:
        """ln p(y | x)."""
        return self.log_base(y) - self.loss(z, y)


class Gaussian(Family):
    label = "Gaussian"
    support = "any y"

    def log_partition(self, eta: Array) -> Array:
        return eta**2 / 2

    def log_base(self, y: Array) -> Array:
        return -(y**2) / 2 - math.log(2 * math.pi) / 2

    def mean(self, z: Array) -> Array:
        return z

    def variance(self, h: Array) -> Array:
        return np.ones_like(h)

    def loss(self, z: Array, y: Array) -> Array:
        return (y - z) ** 2 / 2

    def rough_scores(self, y: Array) -> Array:
        return y

    def quantile(self, share: float, h: Array, dispersion: float) -> Array:
        from statistics import NormalDist

        return h + NormalDist().inv_cdf(share) * math.sqrt(dispersion)

    def log_density(self, y: Array, z: Array, dispersion: float = 1.0) -> Array:
        return -self.loss(z, y) / dispersion - math.log(2 * math.pi * dispersion) / 2


class Bernoulli(Family):
    label = "Bernoulli"
    support = "y = 0 or 1"
    is_discrete = True

    def log_partition(self, eta: Array) -> Array:
        # ln(1 + exp η), written so that exp cannot overflow.
        return np.maximum(eta, 0) + np.log1p(np.exp(-np.abs(eta)))

    def mean(self, z: Array) -> Array:
        return sigmoid(z)

    def variance(self, h: Array) -> Array:
        return h * (1 - h)

    def rough_scores(self, y: Array) -> Array:
        return 4.0 * y - 2.0

    def quantile(self, share: float, h: Array, dispersion: float) -> Array:
        return (1 - h < share).astype(float)

    def expected_mean(self, z: Array, spread: Array) -> Array:
        return sigmoid(moderated(z, spread))


class LogLinear(Family):
    """Families whose mean is positive: h = exp z."""

    sign: ClassVar[int]  # the loss is a multiple of exp(sign × z), plus a multiple of z

    def mean(self, z: Array) -> Array:
        return np.exp(z)

    def expected_mean(self, z: Array, spread: Array) -> Array:
        return self.mean(z + spread / 2)


class Poisson(LogLinear):
    label = "Poisson"
    support = "y ≥ 0"
    sign = 1
    is_discrete = True

    def log_partition(self, eta: Array) -> Array:
        return self.mean(eta)

    def log_base(self, y: Array) -> Array:
        counts, which = np.unique(y, return_inverse=True)
        return -np.array([math.lgamma(count + 1) for count in counts.tolist()])[which]

    def variance(self, h: Array) -> Array:
        return h

    def supports(self, y: Array) -> Array:
        return y >= 0

    def rough_scores(self, y: Array) -> Array:
        return np.log(y + 0.5 * min(float(y.mean()), 1.0) + 1e-300)

    def least_loss(self, y: Array) -> Array:
        return self.loss(np.log(np.maximum(y, 1e-300)), y)

    def quantile(self, share: float, h: Array, dispersion: float) -> Array:
        from scipy.special import ndtri, pdtr

        # The Cornish–Fisher guess is within one count; the distribution function settles it.
        normal = ndtri(share)
        count = np.maximum(np.round(h + normal * np.sqrt(h) + (normal**2 - 1) / 6), 0)
        count += pdtr(count, h) < share
        count -= pdtr(count - 1, h) >= share
        return count


class Gamma(LogLinear):
    """At shape 1 it is the exponential. Its log link is not canonical: η = −1/h."""

    label = "Gamma"
    support = "y > 0"
    sign = -1

    def natural(self, z: Array) -> Array:
        return -np.exp(-z)

    def log_partition(self, eta: Array) -> Array:
        return -np.log(-eta)

    def variance(self, h: Array) -> Array:
        return h**2

    def supports(self, y: Array) -> Array:
        return y > 0

    def loss(self, z: Array, y: Array) -> Array:
        return y * np.exp(-z) + z

    def slope(self, h: Array, y: Array) -> Array:
        return 1 - y / h

    def curvature(self, h: Array, y: Array) -> Array:
        return y / h

    def rough_scores(self, y: Array) -> Array:
        return np.log(y)

    def least_loss(self, y: Array) -> Array:
        return 1 + np.log(y)

    def quantile(self, share: float, h: Array, dispersion: float) -> Array:
        from scipy.special import gammaincinv

        return h * float(gammaincinv(1 / dispersion, share) * dispersion)

    def log_density(self, y: Array, z: Array, dispersion: float = 1.0) -> Array:
        shape = 1 / dispersion
        base = shape * math.log(shape) - math.lgamma(shape) + (shape - 1) * np.log(y)
        return base - shape * self.loss(z, y)


GAUSSIAN, BERNOULLI, POISSON, GAMMA = Gaussian(), Bernoulli(), Poisson(), Gamma()
