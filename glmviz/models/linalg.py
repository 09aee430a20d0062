"""Factorisations that keep the digits which the normal equations would lose."""

from typing import NamedTuple, cast

import numpy as np

from glmviz.models.data import Array
from glmviz.models.pause import checkpoint

BLOCK = 2048  # rows worked on at a time


def triangle(matrix: Array) -> Array:
    """R of the QR factorisation: square, with RᵀR = matrixᵀ matrix and no negative diagonal."""
    rows, columns = matrix.shape
    if rows > 16 * BLOCK:
        checkpoint()
        return triangle(np.vstack([triangle(half) for half in np.array_split(matrix, 2)]))
    if rows < columns:
        matrix = np.vstack([matrix, np.zeros((columns - rows, columns))])
    factor = cast(Array, np.linalg.qr(matrix, mode="r"))
    return factor * np.copysign(1.0, factor.diagonal())[:, None]


class Directions(NamedTuple):
    """Weight space, split by whether the points can see a change in that direction."""

    seen: Array  # M × rank, scaled so that Φ @ seen has orthonormal columns
    unseen: Array  # M × (M − rank): Φ @ unseen = 0
    left: Array  # R @ seen

    @classmethod
    def of(cls, factor: Array) -> "Directions":
        left, singular, right = np.linalg.svd(factor)
        rank = np.count_nonzero(singular > 1e-12 * singular[0])
        return cls(right[:rank].T / singular[:rank], right[rank:].T, left[:, :rank])

    def smallest(self, coefficients: Array, to_weights: Array) -> Array:
        """Of all the fits that agree at the points, the one of least norm, its intercept free."""
        penalised = to_weights[1:] @ self.unseen
        sizes = np.linalg.norm(penalised, axis=0) + 1e-300
        move = np.linalg.lstsq(penalised / sizes, to_weights[1:] @ coefficients.T, rcond=1e-13)[0]
        return coefficients - (self.unseen / sizes @ move).T
