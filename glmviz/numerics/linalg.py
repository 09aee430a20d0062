"""Factorisations that keep the digits which the normal equations would lose."""

from functools import cache
from typing import NamedTuple

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics.arrays import Array

BLOCK = 2048  # rows worked on at a time
SLAB = 8000  # numbers; past this LAPACK calls on threads, which stall on a busy machine


def qr_r(matrix: Array) -> Array:
    """R of the QR factorisation: square, with RᵀR = matrixᵀ matrix and no negative diagonal."""
    rows, columns = matrix.shape
    height = SLAB // columns
    if height < rows <= 4 * BLOCK and height > 4 * columns:
        # The triangle of some rows can stand for them. So factorise every slab in one call.
        slabs, spare = divmod(rows, height)
        stack = matrix[spare:].T.reshape(columns, slabs, height).transpose(1, 2, 0)
        corners = np.linalg.qr(stack, mode="raw")[0][..., :columns].mT * _upper(columns)
        return qr_r(np.vstack([matrix[:spare], *corners]))
    if rows > 4 * BLOCK:
        checkpoint()
        return qr_r(np.vstack([qr_r(half) for half in np.array_split(matrix, 2)]))
    if rows < columns:
        matrix = np.vstack([matrix, np.zeros((columns - rows, columns))])
    # The raw form holds R in one corner. Masking it here is much quicker than mode="r".
    factor = np.linalg.qr(matrix, mode="raw")[0].T[:columns] * _upper(columns)
    return factor * np.copysign(1.0, factor.diagonal())[:, None]


@cache
def _upper(size: int) -> Array:
    return np.triu(np.ones((size, size)))


def back_substitute(upper: Array, b: Array) -> Array:
    """R⁻¹b, a half at a time. NumPy's `solve` ignores R's zeros, and on a large R is far slower."""
    if len(upper) <= 48:
        return np.linalg.solve(upper, b)
    half = len(upper) // 2
    last = back_substitute(upper[half:, half:], b[half:])
    first = back_substitute(upper[:half, :half], b[:half] - upper[:half, half:] @ last)
    return np.concatenate([first, last])


def forward_substitute(upper: Array, b: Array) -> Array:
    """R⁻ᵀb. Read backwards, Rᵀ is an upper triangle too."""
    return back_substitute(np.ascontiguousarray(upper.T[::-1, ::-1]), b[::-1])[::-1]


def solve_by_root(upper: Array, b: Array) -> Array:
    """H⁻¹b, where H = RᵀR."""
    return back_substitute(upper, forward_substitute(upper, b))


def inverse_of_triangle(upper: Array) -> Array:
    if len(upper) <= 48:
        return np.linalg.inv(upper)
    half, inverse = len(upper) // 2, np.zeros(upper.shape)
    inverse[:half, :half] = inverse_of_triangle(upper[:half, :half])
    last = inverse[half:, half:] = inverse_of_triangle(upper[half:, half:])
    inverse[:half, half:] = -back_substitute(upper[:half, :half], upper[:half, half:] @ last)
    return inverse


class Normal(NamedTuple):
    """A multivariate normal distribution, whose covariance is root @ root.T."""

    mean: Array
    root: Array


def covariance_root(precision: Array) -> Array:
    """The upper triangle U with UUᵀ = precision⁻¹."""
    lifted = precision.copy()
    lifted.flat[:: len(lifted) + 1] *= 1 + 1e-14  # so that rounding cannot make it indefinite
    return inverse_of_triangle(np.linalg.cholesky(lifted).T)


def capped(design: Array, most: float = 1e3) -> Array:
    """With each row that has an entry past `most` scaled down to that."""
    if max(design.max(initial=0.0), -design.min(initial=0.0)) <= most:
        return design
    return design / np.maximum(np.abs(design).max(axis=1, keepdims=True) / most, 1.0)


class Directions(NamedTuple):
    """Weight space, split by whether the points can see a change in that direction."""

    row_space: Array  # M × rank, scaled so that Φ @ seen has orthonormal columns
    null_space: Array  # M × (M − rank): Φ @ unseen = 0
    left: Array  # R @ seen

    @classmethod
    def of(cls, factor: Array) -> "Directions":
        left, singular, right = np.linalg.svd(factor)
        rank = np.count_nonzero(singular > 1e-12 * singular[0])
        return cls(right[:rank].T / singular[:rank], right[rank:].T, left[:, :rank])


def minimum_norm(coefficients: Array, null_space: Array, to_weights: Array) -> Array:
    """Of all the fits that agree at the points, the one of least norm, its intercept free."""
    penalised = to_weights[1:] @ null_space
    sizes = np.linalg.norm(penalised, axis=0) + 1e-300
    if not np.isfinite(sizes).all():  # LAPACK would print a complaint of its own
        raise OverflowError("the weights are too large to compare")
    move = np.linalg.lstsq(penalised / sizes, to_weights[1:] @ coefficients.T, rcond=1e-13)[0]
    return coefficients - (null_space / sizes @ move).T
