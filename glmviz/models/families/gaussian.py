"""The Gaussian family, whose GLM is linear regression. Its dispersion is the noise's variance."""

import math
from statistics import NormalDist

import numpy as np

from glmviz.models.families.family import MATCH, DerivationLine, Example, Family, solved_for_mean
from glmviz.models.links import IDENTITY
from glmviz.numerics.arrays import Array
from glmviz.text import tr, tr_noop, tr_noop_in

DERIVATION = (
    DerivationLine(
        "p(y)",
        r"\frac{1}{\sqrt{2\pi}} \exp(-(y - h)^2 / 2)",
        tr_noop("The mean is h, and the variance is 1."),
    ),
    DerivationLine(
        "", r"\frac{1}{\sqrt{2\pi}} \exp(-y^2 / 2 + h y - h^2 / 2)", tr_noop("Expand the square.")
    ),
    DerivationLine(
        "",
        r"\frac{1}{\sqrt{2\pi}} \exp(-y^2 / 2) \exp(h y - h^2 / 2)",
        tr_noop("Take out the part without h."),
    ),
    DerivationLine(
        "",
        r"\color{b}{\frac{1}{\sqrt{2\pi}} \exp(-y^2 / 2)}"
        r" \exp(\color{eta}{h} \, \color{T}{y} - \color{A}{h^2 / 2})",
        MATCH,
    ),
    solved_for_mean("h", r"\eta", tr_noop("The mean is η itself.")),
)


class Gaussian(Family):
    name, canonical_link, precision_name = tr_noop("Gaussian"), IDENTITY, "β"
    support, lowest, weighted_by = tr_noop("any y"), -math.inf, "sd"
    example = Example(
        "sine",
        tr_noop_in("generator", "Sine"),
        lambda x: np.sin(2 * np.pi * x),
        25,
        0.3,
        (-1.5, 1.5),
        (0.0, 1.0),
    )
    base_latex, log_partition_latex = r"\exp({-y^2/2}) / \sqrt{2\pi}", r"\eta^2 / 2"
    sd_text, derivation = "1", DERIVATION

    @property
    def description(self) -> str:
        return tr("The Gaussian of variance 1.")

    def log_partition(self, eta: Array) -> Array:
        return eta**2 / 2

    def variance(self, h: Array) -> Array:
        return np.ones_like(h)

    def log_base(self, y: Array) -> Array:
        return -(y**2) / 2 - math.log(2 * math.pi) / 2

    def loss(self, z: Array, y: Array) -> Array:
        return (y - self.link.mean(z)) ** 2 / 2

    def log_density(self, y: Array, z: Array, dispersion: float = 1.0) -> Array:
        return -self.loss(z, y) / dispersion - math.log(2 * math.pi * dispersion) / 2

    def weighted_log_density(self, y: Array, z: Array, weights: Array, dispersion: float) -> Array:
        """The noise's variance is the dispersion over the weight."""
        return (
            np.log(weights / (2 * math.pi * dispersion)) - weights * (y - z) ** 2 / dispersion
        ) / 2

    def cdf(self, y: Array, h: Array, dispersion: float = 1.0) -> Array:
        from scipy.special import ndtr

        return ndtr((y - h) / math.sqrt(dispersion))

    def quantile(self, share: float, h: Array, dispersion: float) -> Array:
        return h + NormalDist().inv_cdf(share) * math.sqrt(dispersion)

    def draw(self, h: Array, noise: float, random: np.random.Generator) -> Array:
        return h + noise * random.standard_normal(len(h))


GAUSSIAN = Gaussian(IDENTITY)
