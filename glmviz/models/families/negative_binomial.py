"""The negative binomial family, for counts whose variance h + h²/k exceeds their mean.

It is a Poisson whose rate is itself a Gamma of shape k, so as k grows it becomes the Poisson. At a
given k it is an exponential family, with η = ln(h / (h + k)): its log link is not canonical.
"""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from glmviz.models.families.family import MATCH, DerivationLine, Example, Family, solved_for_mean
from glmviz.models.families.poisson import POISSON
from glmviz.models.links import LOG
from glmviz.numerics.arrays import Array
from glmviz.text import number, tr, tr_noop, tr_noop_in

MIN_SHAPE = 1e-6
MAX_SHAPE_OVER_MEAN = 1e4  # past this, the variance is the Poisson's to one part in 10,000

_BASE = r"\frac{\Gamma(y + k)}{\Gamma(k) \, y!}"
DERIVATION = (
    DerivationLine(
        "p(y)",
        rf"{_BASE} (\frac{{h}}{{h + k}})^y (\frac{{k}}{{h + k}})^k",
        tr_noop("The mean is h, and the shape is held."),
    ),
    DerivationLine(
        "",
        _BASE + r" \exp(y \ln \frac{h}{h + k} + k \ln \frac{k}{h + k})",
        tr_noop("Write the powers with exp."),
    ),
    DerivationLine(
        "",
        _BASE + r" \exp(y \ln \frac{h}{h + k} - k \ln(1 + h / k))",
        tr_noop("Turn the last fraction over."),
    ),
    DerivationLine(
        "",
        rf"\color{{b}}{{{_BASE}}} \exp(\color{{eta}}{{\ln \frac{{h}}{{h + k}}}}"
        r" \cdot \color{T}{y} - \color{A}{k \ln(1 + h / k)})",
        MATCH,
    ),
    solved_for_mean(r"\ln \frac{h}{h + k}", r"k / (\exp(-\eta) - 1)"),
)


def _truth(x: Array) -> Array:
    return np.exp(1.5 + x)


@dataclass(frozen=True)
class NegativeBinomial(Family):
    k: Any = 1.0  # a float; or from `per_unit`, one for each row

    name, has_shape = tr_noop("Negative binomial"), True
    support, is_discrete, weighted_by = "y ≥ 0", True, "exposure"
    example = Example(
        "overdispersed-counts",
        tr_noop_in("generator", "Overdispersed counts"),
        _truth,
        80,
        0.6,
        (0.0, 40.0),
    )
    base_latex = _BASE
    log_partition_latex = r"-k \ln(1 - \exp \eta)"
    sd_text, error_text, eta_text = "√(h + h²/k)", "k({y} − h)/(k + h)", "ln(h/(h + k))"
    typical_eta, eta_limits = -0.25, (-700.0, -1e-12)
    derivation = DERIVATION

    @property
    def description(self) -> str:
        return tr("The negative binomial of shape k = {k}.", k=number(self.k))

    def log_partition(self, eta: Array) -> Array:
        return -self.k * np.log(-np.expm1(eta))

    def mean(self, eta: Array) -> Array:
        return self.k / np.expm1(-eta)

    def natural_parameter(self, h: Array) -> Array:
        return -np.log1p(self.k / h)

    def variance(self, h: Array) -> Array:
        return h + h * h / self.k

    def log_base(self, y: Array) -> Array:
        from scipy.special import betaln

        return -betaln(y + 1, self.k) - np.log(y + self.k)

    def loss(self, z: Array, y: Array) -> Array:
        """A(η) − ηy, written so that exp z cannot overflow."""
        z = z - np.log(self.k, dtype=np.result_type(z, 1.0))
        shared = np.log1p(np.exp(-np.abs(z)))  # ln(1 + exp ±z) is this + max(±z, 0)
        return (self.k + y) * shared + np.maximum(self.k * z, -y * z)

    def loss_derivative(self, h: Array, y: Array) -> Array:
        h = np.minimum(h, 1e300)
        return (h - y) / (self.k + h) * self.k

    def curvature(self, h: Array, y: Array) -> Array:
        h = np.minimum(h, 1e300)
        return (self.k + y) * (self.k / (self.k + h)) * (h / (self.k + h))

    def cdf(self, y: Array, h: Array, dispersion: float = 1.0) -> Array:
        from scipy.special import betainc

        return betainc(self.k, y + 1, self.k / (self.k + h))

    def draw(self, h: Array, noise: float, random: np.random.Generator) -> Array:
        """The noise is 1/√k: the rate's sd over its mean."""
        k = max(noise, 1e-3) ** -2
        return random.negative_binomial(k, k / (k + h)).astype(float)

    def noise_variance(self, h: Array, noise: float) -> Array:
        return h + (noise * h) ** 2

    def per_unit(self, weights: Array) -> Family:
        """Exposure e is an offset of ln e. That is e times the rate's loss at shape k / e."""
        return NegativeBinomial(self.link, self.k / weights)

    def with_shape(self, shape: float) -> Family:
        return POISSON if shape == math.inf else NegativeBinomial(self.link, shape)

    def best_shape(self, h: Array, y: Array) -> float:
        from scipy.optimize import brentq
        from scipy.special import digamma

        counts, repeats = np.unique(y, return_counts=True)

        @cache  # Brent's method asks again for the ends of its interval
        def slope(log_k: float) -> float:
            """Of the log-likelihood, in k."""
            k = math.exp(log_k)
            of_base = repeats @ (digamma(counts + k) - digamma(k))
            return float(of_base + ((h - y) / (h + k) - np.log1p(h / k)).sum())

        if not (y.any() and np.isfinite(h).all()):
            return math.inf
        # Walk uphill from k = 1 until the slope changes sign.
        log_k, step = 0.0, math.copysign(2.0, slope(0.0))
        while slope(log_k + step) * step > 0:
            log_k += step
            if log_k < math.log(MIN_SHAPE):
                return MIN_SHAPE
            if log_k > math.log(MAX_SHAPE_OVER_MEAN * (1 + y.mean())):
                return math.inf
        return math.exp(brentq(slope, log_k, log_k + step, xtol=1e-7))


NEGATIVE_BINOMIAL = NegativeBinomial(LOG)
