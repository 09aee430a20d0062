"""The loss of a GLM as a function of its weights, with its gradient and Hessian."""

from abc import ABC, abstractmethod

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.models.families import BERNOULLI, POISSON, Family
from glmviz.numerics.arrays import Array
from glmviz.numerics.linalg import qr_r

CACHE = 50_000  # numbers that the processor keeps close at hand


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
    def hessian_root(self, h: Array, which: Array | slice = slice(None)) -> Array:
        """An invertible triangle C whose CᵀC is those weights' Hessian, very slightly damped."""

    @property
    def weight(self) -> float:
        """Roughly the curvature at the optimum, summed over the points."""
        return len(self.y)

    def sharpened(self) -> "Likelihood":
        """The same function of θ, in the form that keeps most digits. Its scores may differ."""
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
    """One score a point: the Gaussian, Bernoulli, Poisson and Gamma families."""

    rows = 1

    def __init__(self, family: Family, design: Array, y: Array) -> None:
        self.family, self.design, self.y = family, design, y

    def on(self, design: Array, points: slice = slice(None)) -> Likelihood:
        return ScalarLikelihood(self.family, design[points], self.y[points])

    @property
    def weight(self) -> float:
        return len(self.y) + (self.y.sum() if self.family is POISSON else 0.0)

    def sharpened(self) -> Likelihood:
        if self.family is not BERNOULLI:
            return self
        # 1 − σ(z) rounds to 0 long before σ(−z) does, so mirror each y = 1 into a y = 0.
        design = self.design * (1 - 2 * self.y)[:, None]
        return ScalarLikelihood(BERNOULLI, design, np.zeros(len(design)))

    def scores(self, theta: Array) -> Array:
        return self.design @ theta

    def mean(self, z: Array) -> Array:
        return self.family.mean(z)

    def loss(self, z: Array) -> float:
        return float(self.family.loss(z, self.y).sum())

    def worst_loss(self, reach: Array) -> float:
        ends = self.family.loss(reach, self.y), self.family.loss(-reach, self.y)
        return float(np.maximum(*ends).sum())

    def gradient(self, h: Array) -> Array:
        return self.family.slope(h, self.y) @ self.design

    def hessian(self, h: Array) -> Array:
        return weighted_gram(self.design, self.family.curvature(h, self.y))

    def hessian_root(self, h: Array, which: Array | slice = slice(None)) -> Array:
        root = qr_r(self.design[:, which] * np.sqrt(self.family.curvature(h, self.y))[:, None])
        damping = 1e-10 * np.linalg.norm(root, axis=0) + 1e-100
        return qr_r(np.vstack([root, np.diag(damping)]))


def weighted_gram(design: Array, weights: Array) -> Array:
    """Φᵀ diag(weights) Φ, for one row of weights or for each of several."""
    rows = max(CACHE * len(design) // (weights.size * design.shape[1] or 1), 128)
    if len(design) <= rows:
        return (design.T * weights[..., None, :]) @ design
    gram = weighted_gram(design[:0], weights[..., :0])
    for at in range(0, len(design), rows):
        checkpoint()
        gram += weighted_gram(design[at : at + rows], weights[..., at : at + rows])
    return gram
