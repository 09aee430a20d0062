"""The Poisson family, for counts whose variance is their mean."""

import math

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
from glmviz.numerics.arrays import Array
from glmviz.numerics.distributions import log_gamma_cdf
from glmviz.text import tr_noop, tr_noop_in

DERIVATION = (
    DerivationLine("p(y)", r"h^y \exp(-h) / y!", tr_noop("The mean count is h.")),
    DerivationLine("", r"\exp(y \ln h - h - \ln(y!))", AS_EXP),
    DerivationLine("", r"\frac{1}{y!} \exp(y \ln h - h)", tr_noop("Take out the part without h.")),
    DerivationLine(
        "",
        r"\color{b}{\frac{1}{y!}} \exp(\color{eta}{\ln h} \cdot \color{T}{y} - \color{A}{h})",
        MATCH,
    ),
    solved_for_mean(r"\ln h", r"\exp \eta"),
)


class Poisson(Family):
    name, canonical_link, exponent_sign = tr_noop("Poisson"), LOG, 1
    support, is_discrete, weighted_by = "y ≥ 0", True, "exposure"
    example = Example(
        "counts",
        tr_noop_in("generator", "Counts"),
        lambda x: np.exp(1.3 + 1.3 * x),
        50,
        None,
        (0.0, 20.0),
    )
    base_latex, log_partition_latex, sd_text = "1 / y!", r"\exp \eta", "√h"
    typical_eta, eta_limits = 1.5, (-1e9, 25.0)
    derivation = DERIVATION

    def log_partition(self, eta: Array) -> Array:
        return np.exp(eta)

    def variance(self, h: Array) -> Array:
        return h

    def log_base(self, y: Array) -> Array:
        counts, which = np.unique(y, return_inverse=True)
        return -np.array([math.lgamma(count + 1) for count in counts.tolist()])[which]

    def cdf(self, y: Array, h: Array, dispersion: float = 1.0) -> Array:
        from scipy.special import gammaincc

        # A count is at most y exactly when a standard Gamma of shape y + 1 exceeds h.
        return gammaincc(y + 1, h)

    def predictive_cdf(self, y: Array, z: Array, sd: Array, dispersion: float) -> Array:
        return 1 - log_gamma_cdf(z, y + 1, sd)

    def draw(self, h: Array, noise: float, random: np.random.Generator) -> Array:
        return random.poisson(h).astype(float)


POISSON = Poisson(LOG)
