"""The loss of a GLM as a function of its weights, with its gradient and Hessian."""

from abc import ABC, abstractmethod
from functools import cache

import numpy as np

from glmviz.models.data import Array
from glmviz.models.families import BERNOULLI, POISSON, Family
from glmviz.models.linalg import triangle
from glmviz.pause import checkpoint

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
    def hessian_root(self, h: Array) -> Array:
        """An invertible triangle C whose CᵀC is the Hessian, very slightly damped."""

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

    def hessian_root(self, h: Array) -> Array:
        root = triangle(self.design * np.sqrt(self.family.curvature(h, self.y))[:, None])
        damping = 1e-10 * np.linalg.norm(root, axis=0) + 1e-100
        return triangle(np.vstack([root, np.diag(damping)]))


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


def softmax(z: Array) -> Array:
    """Probabilities from scores, a row a class. Taking off the largest keeps exp in range."""
    p = np.exp(z - z.max(axis=0))
    p /= p.sum(axis=0)
    return p


def cross_entropy(z: Array, y: Array) -> float:
    """−Σ ln p(the point's class), from scores with a row a class."""
    z = z - z.max(axis=0)
    is_own = np.arange(len(z))[:, None] == y
    # exp of the point's own score is usually 1. Taking that off keeps the digits of a tiny loss.
    return float(np.log1p((np.exp(z) - is_own).sum(axis=0)).sum() - np.vdot(z, is_own))


@cache
def contrasts(classes: int) -> Array:
    """K − 1 orthonormal columns that each sum to zero.

    Adding one vector to every class's weights changes no probability. Mixing K − 1 free rows
    through these removes that freedom, and leaves Σ w² as it is.
    """
    return np.linalg.qr(np.eye(classes) - 1 / classes)[0][:, : classes - 1]


@cache
def _layout(classes: int, centred: bool) -> tuple[Array, Array, Array, Array]:
    """The mixing; j and k for every pair of classes; and (eⱼ − eₖ)(eⱼ − eₖ)ᵀ, as θ sees it."""
    mixing = contrasts(classes) if centred else np.eye(classes)
    j, k = np.triu_indices(classes, 1)
    differences = (mixing[j] - mixing[k]).T
    return mixing, j, k, differences[:, None] * differences


class SoftmaxLikelihood(Likelihood):
    """A score a class. The classes' weights are `mixing` times the rows of θ."""

    def __init__(self, classes: int, centred: bool, design: Array, y: Array) -> None:
        self.classes, self.centred, self.design, self.y = classes, centred, design, y
        self.mixing = _layout(classes, centred)[0]
        self.rows = self.mixing.shape[1]
        self.one_hot = (np.arange(classes, dtype=y.dtype)[:, None] == y).astype(float)

    def on(self, design: Array, points: slice = slice(None)) -> Likelihood:
        return SoftmaxLikelihood(self.classes, self.centred, design[points], self.y[points])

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
        # h − y, with the own class's p − 1 taken as minus the others, which keeps its digits.
        slopes = h - h * self.one_hot
        slopes -= self.one_hot * slopes.sum(axis=0)
        return self.flat(slopes @ self.design)

    def hessian(self, h: Array) -> Array:
        """Σ (diag p − ppᵀ) ⊗ φφᵀ, PRML (4.110), where diag p − ppᵀ = Σ pⱼpₖ (eⱼ − eₖ)(eⱼ − eₖ)ᵀ."""
        _, j, k, couplings = _layout(self.classes, self.centred)
        size = self.design.shape[1]
        h = np.maximum(h, 1e-100)  # subnormal products are very slow
        grams = weighted_gram(self.design, h.take(j, 0) * h.take(k, 0)).reshape(len(j), size * size)
        blocks = (couplings @ grams).reshape(self.rows, self.rows, size, size)
        return blocks.swapaxes(1, 2).reshape(self.rows * size, -1)

    def hessian_root(self, h: Array) -> Array:
        hessian = self.hessian(h)
        damping = 1e-11 * hessian.diagonal() + 1e-100
        return np.linalg.cholesky(hessian + np.diag(damping)).T
