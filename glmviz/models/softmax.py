"""Softmax regression: p(y = k | x) = exp(θₖᵀφ) / Σⱼ exp(θⱼᵀφ). CS229 lecture 4, PRML 4.3.4.

The scores z = ΘΦᵀ, the probabilities p and the one-hot targets T each have a row a class,
where PRML has a column.
"""

from functools import cache

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics.arrays import Array, total
from glmviz.numerics.gram import weighted_gram
from glmviz.numerics.qr import BLOCK


def softmax(z: Array) -> Array:
    """pₖ = exp zₖ / Σⱼ exp zⱼ. PRML (4.104)."""
    p = np.exp(z - z.max(axis=0))  # taking off the largest keeps exp in range
    p /= p.sum(axis=0)
    return p


def cross_entropy(z: Array, y: Array, weights: Array | None = None) -> float:
    """J = −Σ ln p(the point's own class y). PRML (4.108)."""
    z = z - z.max(axis=0)  # J = Σ ln Σⱼ exp zⱼ − z_y, which this shift leaves as it is
    is_own = np.arange(len(z))[:, None] == y
    # exp of the point's own score is usually 1. Taking that off keeps the digits of a tiny loss.
    own = np.vdot(z, is_own if weights is None else is_own * weights)
    return total(np.log1p((np.exp(z) - is_own).sum(axis=0)), weights) - float(own)


def gradient(Phi: Array, p: Array, T: Array) -> Array:
    """∇ₖJ = Σ (pₖ − Tₖ) φ, a row a class. PRML (4.109)."""
    # This is (p − T) @ Φ. The own class's p − 1 is minus the others' sum, which keeps its digits.
    errors = p - p * T
    errors -= T * errors.sum(axis=0)
    return errors @ Phi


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


class SoftmaxLikelihood:
    """A score a class. The classes' weights are `mixing` times the rows of θ."""

    def __init__(
        self, classes: int, centred: bool, design: Array, y: Array, row_weights: Array | None = None
    ) -> None:
        self.classes, self.centred, self.design, self.y = classes, centred, design, y
        self.row_weights = row_weights
        self.mixing = _layout(classes, centred)[0]
        self.rows = self.mixing.shape[1]
        self.one_hot = (np.arange(classes, dtype=y.dtype)[:, None] == y).astype(float)

    def on(self, design: Array, points: slice = slice(None)) -> "SoftmaxLikelihood":
        y, weights = self.y[points], None if self.row_weights is None else self.row_weights[points]
        return SoftmaxLikelihood(self.classes, self.centred, design[points], y, weights)

    def _weighted(self, values: Array) -> Array:
        return values if self.row_weights is None else values * self.row_weights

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
        return cross_entropy(z, self.y, self.row_weights)

    def worst_loss(self, reach: Array) -> float:
        return total(2 * reach + np.log(len(self.mixing)), self.row_weights)

    def gradient(self, h: Array) -> Array:
        return self.flat(gradient(self.design, self._weighted(h), self.one_hot))

    def hessian(self, h: Array) -> Array:
        """Σ (diag p − ppᵀ) ⊗ φφᵀ, PRML (4.110), where diag p − ppᵀ = Σ pⱼpₖ (eⱼ − eₖ)(eⱼ − eₖ)ᵀ."""
        _, j, k, couplings = _layout(self.classes, self.centred)
        size = self.design.shape[1]
        h = np.maximum(h, 1e-100)  # subnormal products are very slow
        products = self._weighted(h.take(j, 0) * h.take(k, 0))
        grams = weighted_gram(self.design, products).reshape(len(j), size * size)
        blocks = (couplings.reshape(self.rows**2, len(j)) @ grams).reshape(
            self.rows, self.rows, size, size
        )
        return blocks.swapaxes(1, 2).reshape(self.rows * size, -1)

    def hessian_among(self, h: Array, which: Array) -> Array:
        """Of some uncentred weights: Σ pₖ(1 − pₖ) φφᵀ within a class, −Σ pⱼpₖ φφᵀ between."""
        assert not self.centred
        owners, columns = np.divmod(np.flatnonzero(which), self.design.shape[1])
        h = np.maximum(h, 1e-100)
        variances = h * ((1 - np.eye(self.classes)) @ h)  # the others' sum keeps 1 − p's digits
        variances = self._weighted(variances)
        h = h if self.row_weights is None else h * np.sqrt(self.row_weights)
        hessian = np.zeros((len(owners), len(owners)))
        edges = np.searchsorted(owners, np.arange(self.classes + 1)).tolist()
        for first in range(0, len(self.y), BLOCK):
            checkpoint()
            some = slice(first, first + BLOCK)
            phi = self.design[some].T[columns]
            weighted = phi * h[owners, some]
            block = -(weighted @ weighted.T)
            for k, own in enumerate(map(slice, edges, edges[1:])):
                block[own, own] = (phi[own] * variances[k, some]) @ phi[own].T
            hessian += block
        return hessian
