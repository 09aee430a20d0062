"""The exponential family: p(y; η) = b(y) exp(η T(y) − A(η)), here with T(y) = y.

The mean is h = A′(η), and the variance is A″(η) times the dispersion. A link gives h from the
score z = θᵀφ(x). Under the family's canonical link, η is z itself.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

import numpy as np

from glmviz.models.links import Link
from glmviz.numerics.arrays import Array
from glmviz.numerics.distributions import count_quantile
from glmviz.numerics.normal import normal_nodes
from glmviz.text import tr, tr_noop


class Example(NamedTuple):
    """Generated data that shows a family off."""

    name: str
    label: str  # in English
    truth: Callable[[Array], Array]  # h(x)
    size: int
    noise: float | None  # None if the mean fixes the variance
    y_range: tuple[float, float]
    x_range: tuple[float, float] = (-1.0, 1.0)


class DerivationLine(NamedTuple):
    r"""One step from a distribution's usual form to the exponential family's.

    The mean is h. \color{b}, \color{eta}, \color{T} and \color{A} mark those four terms.
    """

    left: str  # of the equals sign, as LaTeX; empty if it continues the line before
    right: str
    why: str  # a plain sentence, in English

    @property
    def reason(self) -> str:
        return tr(self.why)


def solved_for_mean(
    eta: str, mean: str, why: str = tr_noop("Solve for the mean.")
) -> DerivationLine:
    """The line that gives η in terms of the mean, and then the mean in terms of η."""
    right = rf"\color{{eta}}{{{eta}}} \quad \Rightarrow \quad h = {mean}"
    return DerivationLine(r"\color{eta}{\eta}", right, why)


AS_EXP = tr_noop("Write it as exp of its logarithm.")
MATCH = tr_noop("Match it to the general form.")


def counts_of(y: Array, weights: Array | None) -> Array:
    """The counts behind rates or shares. Those that were whole are whole again."""
    if weights is None:
        return y
    counts = y * weights
    return np.where(np.abs(counts - np.rint(counts)) < 1e-14 * counts, np.rint(counts), counts)


@dataclass(frozen=True)
class Family(ABC):
    """A family together with the link that a model uses for it."""

    link: Link

    name: ClassVar[str]  # in English
    canonical_link: ClassVar[Link | None] = None  # None if no model uses it
    support: ClassVar[str]  # in words, in English
    lowest: ClassVar[float] = 0.0  # the bounds of y
    highest: ClassVar[float] = math.inf
    is_discrete: ClassVar[bool] = False
    precision_name: ClassVar[str] = ""  # of 1 / dispersion, if the dispersion is not always 1
    settings: ClassVar[tuple[str, ...]] = ()  # the Model fields that only this family reads
    weighted_by: ClassVar[str] = ""  # what can weight its rows: "sd", "trials" or "exposure"
    exponent_sign: ClassVar[int] = 0  # s = ±1, if the loss is a exp(sz) + bz
    example: ClassVar[Example]

    # For the pictures and the formulae.
    base_latex: ClassVar[str]  # b(y)
    log_partition_latex: ClassVar[str]  # A(η)
    derivation: ClassVar[tuple[DerivationLine, ...]] = ()
    sd_text: ClassVar[str]  # √A″(η), in terms of h
    typical_eta: ClassVar[float] = 1.0
    eta_limits: ClassVar[tuple[float, float]] = (-1e9, 1e9)  # past these, a picture overflows

    # The distribution.

    @abstractmethod
    def log_partition(self, eta: Array) -> Array:
        """A(η)."""

    @abstractmethod
    def variance(self, h: Array) -> Array:
        """A″(η), in terms of the mean."""

    @abstractmethod
    def cdf(self, y: Array, h: Array, dispersion: float = 1.0) -> Array:
        """P(Y ≤ y). For counts it is smooth between the whole numbers."""

    @abstractmethod
    def draw(self, h: Array, noise: float, random: np.random.Generator) -> Array:
        """One y about each mean."""

    def mean(self, eta: Array) -> Array:
        """h = A′(η)."""
        assert self.canonical_link
        return self.canonical_link.mean(eta)

    def natural_parameter(self, h: Array) -> Array:
        """η, in terms of the mean."""
        assert self.canonical_link
        return self.canonical_link.score(h)

    def sd(self, h: Array) -> Array:
        """√A″(η)."""
        return np.sqrt(self.variance(h))

    def log_base(self, y: Array) -> Array:
        """ln b(y)."""
        return np.zeros_like(y, dtype=float)

    def log_density(self, y: Array, z: Array, dispersion: float = 1.0) -> Array:
        """ln p(y | x)."""
        return self.log_base(y) - self.loss(z, y)

    def supports(self, y: Array) -> Array:
        """True at each y that the family can give. Counts need not be whole."""
        return y >= self.lowest if self.is_discrete else y > self.lowest

    def quantile(self, share: float, h: Array, dispersion: float) -> Array:
        """The least y that has `share` of the distribution at or below it."""
        excess = self.variance(h) / h - 1
        return count_quantile(lambda y, which: self.cdf(y, h[which]), share, h, excess)

    def predictive_cdf(self, y: Array, z: Array, sd: Array, dispersion: float) -> Array:
        """`cdf`, averaged over a score that is N(z, sd²)."""
        # The nodes must be closer than the cdf's rise, which is about one sd of y wide.
        rise = self.sd(y + 1) / self.link.derivative(y + 1)
        count = int(np.fmin(3 + 12 * np.fmax.reduce(sd / rise, initial=0.0) ** 2, 100))
        (nodes,), weights = normal_nodes(1, count)
        return weights @ self.cdf(y, self.link.mean(z + np.outer(nodes, sd)), dispersion)

    def noise_variance(self, h: Array, noise: float) -> Array:
        """The variance of `draw`."""
        return self.variance(h) * (noise**2 if self.has_dispersion else 1.0)

    # One point's loss, as a function of its score.

    def eta_of(self, z: Array) -> Array:
        """η, in terms of the score."""
        return z if self.is_canonical else self.natural_parameter(self._inside(self.link.mean(z)))

    def loss(self, z: Array, y: Array) -> Array:
        """−ln p(y; η) at each point, less what does not depend on z."""
        eta = self.eta_of(z)
        return self.log_partition(eta) - eta * y

    def loss_derivative(self, h: Array, y: Array) -> Array:
        """The loss's derivative in z. It is h − y under every canonical link: CS229's one rule."""
        if self.is_canonical:
            return h - y
        h = self._inside(h)
        return (h - y) * (self.link.derivative(h) / self.variance(h))

    def curvature(self, h: Array, y: Array) -> Array:
        """The loss's second derivative in z: the variance, under a canonical link."""
        if self.is_canonical:
            return self.variance(h)
        dh = 1e-5 * self.link.derivative(h := self._inside(h))  # a central difference
        return np.maximum(
            (self.loss_derivative(h + dh, y) - self.loss_derivative(h - dh, y)) / 2e-5, 0
        )

    def information(self, h: Array) -> Array:
        """The Fisher information about z: the curvature's mean over y."""
        if self.is_canonical:
            return self.variance(h)
        h = self._inside(h)
        return self.link.derivative(h) * (self.link.derivative(h) / self.variance(h))

    def saturated_loss(self, y: Array) -> Array:
        """The loss where h = y. The deviance is twice the loss above this."""
        return self.loss(self.link.score(self._inside(y)), y)

    def starting_scores(self, y: Array) -> Array:
        """Scores whose means are near y, for Newton's method to start from."""
        return self.link.score(y + self.is_discrete * 0.5 * min(float(y.mean()), 1.0) + 1e-300)

    def _inside(self, h: Array) -> Array:
        """h, kept off the ends of the support, where η is infinite."""
        return np.clip(h, self.lowest + 1e-300, min(self.highest - 1e-16, 1e150))

    # Rows with weights, which `Weighted` puts together.

    def per_unit(self, weights: Array) -> "Family":
        """The family whose loss a row's weight multiplies."""
        return self

    def weighted_log_density(self, y: Array, z: Array, weights: Array, dispersion: float) -> Array:
        """ln p of what each row observed."""
        if self.is_count:  # the count itself, whose mean is the exposure times h
            return self.log_density(counts_of(y, weights), z + np.log(weights))
        return weights * self.log_density(y, z, dispersion)

    # A shape that moves the best weights, as a dispersion does not. Few families have one.

    has_shape: ClassVar[bool] = False

    def with_shape(self, shape: float) -> "Family":
        return self

    def best_shape(self, h: Array, y: Array) -> float:
        """The shape of greatest likelihood at these means. It may be infinite."""
        raise NotImplementedError

    # What other code asks of a family.

    @property
    def label(self) -> str:
        return tr(self.name)

    @cached_property
    def is_canonical(self) -> bool:
        return self.link is self.canonical_link

    @property
    def has_dispersion(self) -> bool:
        return bool(self.precision_name)

    @property
    def is_binary(self) -> bool:
        return self.highest == 1

    @cached_property
    def is_count(self) -> bool:
        return self.is_discrete and not self.is_binary

    @property
    def is_unbounded(self) -> bool:
        return self.lowest == -math.inf

    @property
    def has_negative_eta(self) -> bool:
        return self.eta_limits[1] < 0

    @cached_property
    def is_least_squares(self) -> bool:
        """Whether the loss is ½ (y − z)²."""
        return self.is_canonical and self.link.is_identity

    @property
    def error_text(self) -> str:
        """Minus `loss_derivative`, as text with {y} for the response."""
        return "{y} − h" if self.is_canonical else "({y} − h) h′/A″"

    @property
    def eta_text(self) -> str:
        """η in terms of h, if it is not the score; else nothing."""
        return ""

    @property
    def description(self) -> str:
        """A sentence that says which of its members the formulae are for."""
        return tr("{family}: η moves p(y).", family=self.label)
