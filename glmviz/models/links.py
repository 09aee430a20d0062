"""Links. A GLM's mean is h = g⁻¹(z), where g is the link and z = θᵀφ(x) is the score."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np

from glmviz.models.logistic_regression import moderated, sigmoid
from glmviz.numerics.arrays import Array
from glmviz.numerics.normal import normal_nodes


class Link(ABC):
    # h as plain text, as LaTeX with {} for the score, and as NumPy for an exported script.
    text: ClassVar[str]
    latex: ClassVar[str]
    source: ClassVar[str]
    imports: ClassVar[str] = ""  # what `source` needs besides NumPy
    is_identity: ClassVar[bool] = False
    is_symmetric: ClassVar[bool] = False  # h(−z) = 1 − h(z)

    @abstractmethod
    def mean(self, z: Array) -> Array:
        """h = g⁻¹(z): the response function."""

    @abstractmethod
    def score(self, h: Array) -> Array:
        """z = g(h)."""

    @abstractmethod
    def derivative(self, h: Array) -> Array:
        """dh/dz, in terms of h."""

    @property
    def definition(self) -> str:
        """h(z) as LaTeX that needs no explaining."""
        return self.latex.format("z")

    def expected_mean(self, z: Array, variance: Array) -> Array:
        """The mean of h when the score is N(z, variance)."""
        (nodes,), weights = normal_nodes(1, 40)
        return weights @ self.mean(z + np.outer(nodes, np.sqrt(variance)))

    @property
    def expected_source(self) -> str:
        """`expected_mean` as NumPy statements that set `h`."""
        return (
            "nodes, weights = np.polynomial.hermite_e.hermegauss(40)\n"
            "z = z + np.outer(nodes, np.sqrt(variance))\n"
            f"h = weights @ ({self.source}) / weights.sum()"
        )


class Identity(Link):
    text, latex, source = "z", "{}", "z"
    is_identity = True

    def mean(self, z: Array) -> Array:
        return z

    def score(self, h: Array) -> Array:
        return h

    def derivative(self, h: Array) -> Array:
        return np.ones_like(h)

    def expected_mean(self, z: Array, variance: Array) -> Array:
        return z


class Logit(Link):
    text, latex, source = "σ(z)", r"\sigma({})", "np.exp(-np.logaddexp(0, -z))"
    definition, is_symmetric = r"\frac{1}{1 + \exp(-z)}", True
    expected_source = f"z = moderated(z, variance)\nh = {source}"

    def mean(self, z: Array) -> Array:
        return sigmoid(z)

    def score(self, h: Array) -> Array:
        return np.log(h) - np.log1p(-h)

    def derivative(self, h: Array) -> Array:
        return h * (1 - h)

    def expected_mean(self, z: Array, variance: Array) -> Array:
        return sigmoid(moderated(z, variance))


class Log(Link):
    text, latex, source = "exp z", r"\exp({})", "np.exp(z)"
    expected_source = "h = np.exp(z + variance / 2)"

    def mean(self, z: Array) -> Array:
        return np.exp(z)

    def score(self, h: Array) -> Array:
        return np.log(h)

    def derivative(self, h: Array) -> Array:
        return h

    def expected_mean(self, z: Array, variance: Array) -> Array:
        return np.exp(z + variance / 2)


IDENTITY, LOGIT, LOG = Identity(), Logit(), Log()
