"""The loss of a GLM as a function of its weights, with its gradient and Hessian."""

from abc import ABC, abstractmethod
from functools import cache

import numpy as np

from glmviz.models.data import Array
from glmviz.models.families import Family
from glmviz.models.linalg import BLOCK, triangle
from glmviz.models.pause import checkpoint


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
    def hessian_root(self, h: Array) -> Array:
        """An invertible triangle C whose CᵀC is the Hessian, very slightly damped."""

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

    def hessian_root(self, h: Array) -> Array:
        root = triangle(self.design * np.sqrt(self.family.curvature(h, self.y))[:, None])
        damping = 1e-10 * np.linalg.norm(root, axis=0) + 1e-100
        return triangle(np.vstack([root, np.diag(damping)]))


def weighted_gram(design: Array, weights: Array) -> Array:
    """Φᵀ diag(weights) Φ, in blocks that stay in the processor's cache."""
    if len(weights) <= 4 * BLOCK:
        return (design.T * weights) @ design
    blocks = [slice(at, at + 4 * BLOCK) for at in range(0, len(weights), 4 * BLOCK)]
    return np.sum([weighted_gram(design[rows], weights[rows]) for rows in blocks], axis=0)


def softmax(z: Array) -> Array:
    """Probabilities from scores, a row a class. Taking off the largest keeps exp in range."""
    p = np.exp(z - z.max(axis=0))
    p /= p.sum(axis=0)
    return p


def cross_entropy(z: Array, y: Array) -> float:
    """−Σ ln p(the point's class), from scores with a row a class."""
    z = z - z.max(axis=0)
    return float(np.log(np.exp(z).sum(axis=0)).sum() - z[y, np.arange(len(y))].sum())


@cache
def contrasts(classes: int) -> Array:
    """K − 1 orthonormal columns that each sum to zero.

    Adding one vector to every class's weights changes no probability. Mixing K − 1 free rows
    through these removes that freedom, and leaves Σ w² as it is.
    """
    return np.linalg.qr(np.eye(classes) - 1 / classes)[0][:, : classes - 1]


class SoftmaxLikelihood(Likelihood):
    """A score a class. The classes' weights are `mixing` times the rows of θ."""

    def __init__(self, mixing: Array, design: Array, y: Array) -> None:
        self.mixing, self.design, self.y = mixing, design, y
        self.rows = mixing.shape[1]
        self.one_hot = np.arange(len(mixing))[:, None] == y

    def on(self, design: Array, points: slice = slice(None)) -> Likelihood:
        return SoftmaxLikelihood(self.mixing, design[points], self.y[points])

    def weights(self, theta: Array) -> Array:
        return self.mixing @ theta.reshape(self.rows, -1)

    def flat(self, weights: Array) -> Array:
        return (self.mixing.T @ weights).ravel()

    def each_row(self, matrix: Array) -> Array:
        blocks = np.eye(self.rows)[:, None, :, None] * matrix[:, None, :]
        return blocks.reshape(self.rows * len(matrix), -1)

    def scores(self, theta: Array) -> Array:
        return self.weights(theta) @ self.design.T

    def mean(self, z: Array) -> Array:
        return softmax(z)

    def loss(self, z: Array) -> float:
        return cross_entropy(z, self.y)

    def worst_loss(self, reach: Array) -> float:
        return float((2 * reach + np.log(len(self.mixing))).sum())

    def gradient(self, h: Array) -> Array:
        return self.flat((h - self.one_hot) @ self.design)

    def hessian(self, h: Array) -> Array:
        """Σ (diag p − ppᵀ) ⊗ φφᵀ. PRML (4.110)."""
        classes, size = len(h), self.design.shape[1]
        hessian = np.zeros((classes * size, classes * size))
        h = np.where(h < 1e-100, 0.0, h)  # subnormal products are very slow
        for at in range(0, len(self.y), BLOCK):
            checkpoint()
            p_phi = h[:, None, at : at + BLOCK] * self.design[at : at + BLOCK].T
            p_phi = p_phi.reshape(classes * size, -1)
            hessian -= p_phi @ p_phi.T
        # Each block row sums to zero, which gives the diagonal without computing p − p².
        blocks = hessian.reshape(classes, size, classes, size)
        same = np.arange(classes)
        blocks[same, :, same] = 0.0
        blocks[same, :, same] = -blocks.sum(axis=2)
        half = (self.mixing.T @ blocks.reshape(classes, -1)).reshape(-1, classes, size)
        return (self.mixing.T @ half).reshape(self.rows * size, -1)

    def hessian_root(self, h: Array) -> Array:
        hessian = self.hessian(h)
        damping = 1e-11 * hessian.diagonal() + 1e-100
        return np.linalg.cholesky(hessian + np.diag(damping)).T
