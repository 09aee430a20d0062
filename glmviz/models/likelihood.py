"""The loss of a GLM as a function of its weights, with its gradient and Hessian."""

from abc import ABC, abstractmethod

import numpy as np

from glmviz.models import glm
from glmviz.models.families.family import Family
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import qr_r


class Likelihood(ABC):
    """Weights go in as one flat vector θ: `rows` rows of M, end to end."""

    design: Array
    y: Array
    rows: int

    @abstractmethod
    def on(self, design: Array, points: slice = slice(None)) -> "Likelihood":
        """The same likelihood on other functions, or on some of the points."""

    @abstractmethod
    def scores(self, theta: Array) -> Array:
        """z = θᵀφ at each point."""

    @abstractmethod
    def mean(self, z: Array) -> Array:
        """h at each point."""

    @abstractmethod
    def loss(self, z: Array) -> float:
        """The negative log-likelihood, less what does not depend on θ."""

    @abstractmethod
    def worst_loss(self, reach: Array) -> float:
        """The most that the loss can be while each point's |z| is within its reach."""

    @abstractmethod
    def gradient(self, h: Array) -> Array: ...

    @abstractmethod
    def hessian(self, h: Array) -> Array: ...

    @abstractmethod
    def hessian_factor(self, h: Array, which: Array | slice = slice(None)) -> Array:
        """The triangular R whose RᵀR is those weights' Hessian, very slightly damped."""

    @property
    def total_curvature(self) -> float:
        """Roughly the curvature at the optimum, summed over the points."""
        return len(self.y)

    def mirrored(self) -> "Likelihood":
        """The same function of θ with every y = 1 mirrored into a y = 0, if the link allows."""
        return self

    def weights(self, theta: Array) -> Array:
        """θ as a fit holds it: one vector, or a row a class."""
        return theta

    def flat(self, weights: Array) -> Array:
        return weights

    def each_row(self, matrix: Array) -> Array:
        """`matrix`, acting on each row of θ separately."""
        return matrix


class ScalarLikelihood(Likelihood):
    """One score a point: every GLM but softmax."""

    rows = 1

    def __init__(self, family: Family, design: Array, y: Array) -> None:
        self.family, self.design, self.y = family, design, y

    def on(self, design: Array, points: slice = slice(None)) -> Likelihood:
        return ScalarLikelihood(self.family, design[points], self.y[points])

    @property
    def total_curvature(self) -> float:
        return len(self.y) + (self.y.sum() if self.family.is_count else 0.0)

    def mirrored(self) -> Likelihood:
        if not self.family.link.is_symmetric:
            return self
        # 1 − σ(z) rounds to 0 long before σ(−z) does, so this keeps more digits.
        design = self.design * (1 - 2 * self.y)[:, None]
        return ScalarLikelihood(self.family, design, np.zeros(len(design)))

    def scores(self, theta: Array) -> Array:
        return self.design @ theta

    def mean(self, z: Array) -> Array:
        return self.family.link.mean(z)

    def loss(self, z: Array) -> float:
        return glm.loss(self.family, z, self.y)

    def worst_loss(self, reach: Array) -> float:
        ends = self.family.loss(reach, self.y), self.family.loss(-reach, self.y)
        return float(np.maximum(*ends).sum())

    def gradient(self, h: Array) -> Array:
        return glm.gradient(self.family, self.design, h, self.y)

    def hessian(self, h: Array) -> Array:
        return glm.hessian(self.family, self.design, h, self.y)

    def hessian_factor(self, h: Array, which: Array | slice = slice(None)) -> Array:
        R = qr_r(self.design[:, which] * np.sqrt(self.family.curvature(h, self.y))[:, None])
        damping = 1e-10 * np.linalg.norm(R, axis=0) + 1e-100
        return qr_r(np.vstack([R, np.diag(damping)]))
