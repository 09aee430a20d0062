"""The Gamma family, for waiting times. Its dispersion is 1/shape; at 1 it is the exponential.

Its log link is not canonical: η = −1/h.
"""

import math
from typing import NamedTuple

import numpy as np

from glmviz.models.families.family import (
    AS_EXP,
    MATCH,
    DerivationLine,
    Example,
    Family,
    solved_for_mean,
)
from glmviz.models.links import LOG
from glmviz.numerics.arrays import Array, total
from glmviz.numerics.distributions import log_gamma_cdf
from glmviz.text import tr, tr_noop, tr_noop_in

SHAPE_BOUNDS = (1e-3, 1e6)  # an exact fit would send it to infinity
HELD_SHAPE = 25.0  # while the points are too few to set it: their sd is then a fifth of their mean

DERIVATION = (
    DerivationLine(
        "p(y)", r"\frac{1}{h} \exp(-y / h)", tr_noop("The mean is h, and the shape is 1.")
    ),
    DerivationLine("", r"\exp(-y / h - \ln h)", AS_EXP),
    DerivationLine("", r"\exp((-1 / h) \, y - \ln h)", tr_noop("Find what multiplies y.")),
    DerivationLine(
        "",
        r"\color{b}{1} \cdot \exp(\color{eta}{(-1 / h)} \, \color{T}{y} - \color{A}{\ln h})",
        MATCH,
    ),
    solved_for_mean("-1 / h", r"-1 / \eta"),
)


class Gamma(Family):
    name, precision_name, exponent_sign = tr_noop("Gamma"), tr_noop("shape"), -1
    support, settings = "y > 0", ("exponential",)
    example = Example(
        "waiting-times",
        tr_noop_in("generator", "Waiting times"),
        lambda x: np.exp(0.5 + x),
        60,
        0.5,
        (0.0, 10.0),
    )
    base_latex, log_partition_latex, sd_text = "1", r"-\ln(-\eta)", "h"
    error_text, eta_text = "{y}/h − 1", "−1/h"
    typical_eta, eta_limits = -0.5, (-1e100, -1e-100)
    derivation = DERIVATION

    @property
    def description(self) -> str:
        return tr("The Gamma of shape 1.")

    def log_partition(self, eta: Array) -> Array:
        return -np.log(-eta)

    def mean(self, eta: Array) -> Array:
        return -1 / eta

    def natural_parameter(self, h: Array) -> Array:
        return -1 / h

    def variance(self, h: Array) -> Array:
        return h**2

    def sd(self, h: Array) -> Array:
        return h  # whose square can underflow

    def loss(self, z: Array, y: Array) -> Array:
        return y * np.exp(-z) + z

    def loss_derivative(self, h: Array, y: Array) -> Array:
        return 1 - y / h

    def curvature(self, h: Array, y: Array) -> Array:
        return y / h

    def information(self, h: Array) -> Array:
        return np.ones_like(h)

    def log_density(self, y: Array, z: Array, dispersion: float = 1.0) -> Array:
        shape = 1 / dispersion
        base = shape * math.log(shape) - math.lgamma(shape) + (shape - 1) * np.log(y)
        return base - shape * self.loss(z, y)

    def cdf(self, y: Array, h: Array, dispersion: float = 1.0) -> Array:
        from scipy.special import gammainc

        return gammainc(1 / dispersion, y / (h * dispersion))

    def predictive_cdf(self, y: Array, z: Array, sd: Array, dispersion: float) -> Array:
        # y is exp(z) × dispersion × a standard Gamma variable.
        return log_gamma_cdf(np.log(y / dispersion) - z, 1 / dispersion, sd)

    def quantile(self, share: float, h: Array, dispersion: float) -> Array:
        from scipy.special import gammaincinv

        return h * float(gammaincinv(1 / dispersion, share) * dispersion)

    def draw(self, h: Array, noise: float, random: np.random.Generator) -> Array:
        dispersion = max(noise, 1e-6) ** 2  # the noise is sd / mean
        return np.maximum(random.gamma(1 / dispersion, h * dispersion), 1e-9)


GAMMA = Gamma(LOG)


class ShapeLikelihood(NamedTuple):
    """The likelihood of the shape k, given the loss at unit dispersion."""

    points: float
    sum_of_logs: float  # Σ ln y

    @classmethod
    def of(cls, y: Array, weights: Array | None = None) -> "ShapeLikelihood":
        points = len(y) if weights is None else float(weights.sum())
        return cls(points, total(np.log(y), weights))

    def log_base(self, shape: float) -> float:
        """Σ ln b(y). The log-likelihood is this less the shape times the loss."""
        each = shape * math.log(shape) - math.lgamma(shape)
        return self.points * each + (shape - 1) * self.sum_of_logs

    def best(self, loss: float) -> float:
        """The k at which ln k − ψ(k) is half the mean deviance."""
        from scipy.special import digamma

        excess = max((loss - self.sum_of_logs) / self.points - 1, 0.1 / SHAPE_BOUNDS[1])
        shape = 0.5 / excess
        for _ in range(10):  # k (ln k − ψ(k)) lies between ½ and 1, and changes slowly
            shape *= (math.log(shape) - float(digamma(shape))) / excess
        return shape
