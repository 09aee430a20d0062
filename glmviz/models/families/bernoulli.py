"""The Bernoulli family, whose GLM is logistic regression."""

import numpy as np

from glmviz.models.families.family import (
    AS_EXP,
    MATCH,
    DerivationLine,
    Example,
    Family,
    solved_for_mean,
)
from glmviz.models.links import LOGIT
from glmviz.numerics.arrays import Array
from glmviz.text import tr_noop, tr_noop_in

DERIVATION = (
    DerivationLine("p(y)", "h^y (1 - h)^{1 - y}", tr_noop("The chance that y = 1 is h.")),
    DerivationLine("", r"\exp(y \ln h + (1 - y) \ln(1 - h))", AS_EXP),
    DerivationLine(
        "", r"\exp(y \ln \frac{h}{1 - h} + \ln(1 - h))", tr_noop("Collect the terms in y.")
    ),
    DerivationLine(
        "",
        r"\color{b}{1} \cdot \exp(\color{eta}{\ln \frac{h}{1 - h}} \cdot \color{T}{y}"
        r" - \color{A}{(-\ln(1 - h))})",
        MATCH,
    ),
    solved_for_mean(
        r"\ln \frac{h}{1 - h}",
        r"1 / (1 + \exp(-\eta))",
        tr_noop("Solve for the mean: the sigmoid."),
    ),
)


class Bernoulli(Family):
    name, canonical_link, weighted_by = tr_noop("Bernoulli"), LOGIT, "trials"
    support, highest, is_discrete = tr_noop("y = 0 or 1"), 1.0, True
    example = Example(
        "outcomes",
        tr_noop_in("generator", "Yes or no"),
        lambda x: LOGIT.mean(4 * x),
        40,
        None,
        (0.0, 1.1),
    )
    base_latex, log_partition_latex, sd_text = "1", r"\ln(1 + \exp \eta)", "√(h − h²)"
    derivation = DERIVATION

    def log_partition(self, eta: Array) -> Array:
        # ln(1 + exp η), written so that exp cannot overflow.
        return np.maximum(eta, 0) + np.log1p(np.exp(-np.abs(eta)))

    def variance(self, h: Array) -> Array:
        return h * (1 - h)

    def starting_scores(self, y: Array) -> Array:
        return self.link.score(0.12 + 0.76 * y)

    def weighted_log_density(self, y: Array, z: Array, weights: Array, dispersion: float) -> Array:
        """The binomial's: the successes can fall among the trials in many ways."""
        from scipy.special import gammaln

        ways = gammaln(weights + 1) - gammaln(weights * y + 1) - gammaln(weights * (1 - y) + 1)
        return ways - weights * self.loss(z, y)

    def cdf(self, y: Array, h: Array, dispersion: float = 1.0) -> Array:
        return np.where(y < 1, 1 - h, 1.0)

    def quantile(self, share: float, h: Array, dispersion: float) -> Array:
        return (1 - h < share).astype(float)

    def draw(self, h: Array, noise: float, random: np.random.Generator) -> Array:
        return (random.random(len(h)) < h).astype(float)


BERNOULLI = Bernoulli(LOGIT)
