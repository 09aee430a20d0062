"""Polynomials that suit both the points and a penalty on huge powers, such as those of years.

On timestamps, x⁵ is 10⁴⁶ and differs from a multiple of x⁴ only in the fifth digit. Newton's
products are easy for the points to tell apart, but their weights are as alike as the powers were.
So this blends the powers, once and in hundreds of digits, into functions that are distinct both at
the points and in their weights. Ordinary arithmetic can then fit those.
"""

from decimal import Decimal, localcontext
from functools import lru_cache

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.models.bases.basis import Features
from glmviz.models.bases.polynomial import NewtonBasis, exponents, in_raw_powers
from glmviz.numerics.arrays import Array
from glmviz.numerics.decimals import exactly


def needs_preconditioning(newton_basis: NewtonBasis) -> bool:
    """Whether the products' weights are so alike that a penalty on them would lose many digits."""
    weights = newton_basis.to_weights()
    weights = weights / np.abs(weights).max(axis=0)
    return not (np.isfinite(weights).all() and np.linalg.cond(weights) < 1e10)


def digits_for(newton_basis: NewtonBasis) -> int:
    """Each factor of x costs the digits by which x exceeds the gaps between the points, or 1."""
    roots, gaps = np.array(newton_basis.factors).T
    return 40 + int(np.log10(4 + 2 * np.abs(roots).max() / np.minimum(gaps, 1)).max(axis=1).sum())


def powers_in(newton_basis: NewtonBasis) -> Array:
    """Column j holds power j as a sum of the products, in decimals."""
    powers = np.array(exponents(*newton_basis.shape))
    matrix = exactly(np.ones((newton_basis.size, newton_basis.size)))
    for factors, unit, power in zip(
        newton_basis.factors, newton_basis.units, powers.T, strict=True
    ):
        centre, half = map(Decimal, unit)
        roots, scales = exactly(np.reshape(factors, (-1, 2))).T
        rows = exactly(np.eye(len(factors) + 1))
        for k in range(len(factors)):  # x times a product is that product and the next one
            rows[k + 1, 1:] = rows[k, :-1] * scales / half
            rows[k + 1, :-1] += rows[k, :-1] * (roots - centre) / half
        matrix *= rows[power][:, power].T
    return matrix


def nonzero_columns(newton_basis: NewtonBasis, X: Array) -> tuple[bool, ...]:
    """With too few distinct x, the later products are zero at every point."""
    return tuple(bool(column.any()) for column in newton_basis.design(X).T)


class PreconditionedBasis(Features):
    """Function k is the products mixed by `mixing[:, k]`. Its weights are `weights[:, k]`."""

    starts_with_constant = False

    def __init__(self, newton_basis: NewtonBasis, mixing: Array, weights: Array) -> None:
        self.newton_basis, self.mixing, self.weights = newton_basis, mixing, weights
        self.size, self.key = newton_basis.size, (newton_basis, weights.tobytes())

    def design(self, X: Array) -> Array:
        return (self.mixing.T @ self.newton_basis.design(X).T).T

    def to_weights(self) -> Array:
        return self.weights

    def to_data_units(self) -> Array:
        return in_raw_powers(self.newton_basis.units, self.newton_basis.shape.degree) @ self.weights

    def log_volume(self) -> float:
        return float(np.linalg.slogdet(self.weights)[1])

    def along_weights(self, design: Array) -> Array:
        return design / np.hypot.reduce(self.weights, axis=0)  # they are at right angles already


@lru_cache(maxsize=8)
def precondition(
    newton_basis: NewtonBasis, is_nonzero: tuple[bool, ...], free_intercept: bool
) -> PreconditionedBasis:
    size, rows = newton_basis.size, np.flatnonzero(is_nonzero)
    with localcontext(prec=digits_for(newton_basis)):
        # Each column is a polynomial: above as a sum of products, and below as weights.
        both = np.vstack([powers_in(newton_basis), exactly(np.eye(size))])
        if free_intercept:  # the constant then stays as it is, and cancels any power's at no cost
            both[size, 1:], both[0, 1:] = -both[0, 1:], Decimal(0)
        first = int(free_intercept)
        _make_distinct(both[:, first:], rows[first:])
        both = (both / np.abs(both[:size]).max(axis=0)).astype(float)
    return PreconditionedBasis(newton_basis, both[:size], both[size:])


def _make_distinct(both: Array, rows: Array) -> None:
    """Mix the columns until they differ along these `rows`, with weights at right angles."""
    size = both.shape[1]  # the last rows are these columns' own, penalised, weights
    for k in range(len(rows)):
        checkpoint()
        # Gaussian elimination, always on the largest entry left, so that each column is smaller.
        row, column = divmod(int(np.abs(both[rows, k:]).argmax()), size - k)
        both[:, [k, k + column]] = both[:, [k + column, k]]
        pivot = both[rows[row]]
        both[:, k + 1 :] -= np.outer(both[:, k], pivot[k + 1 :] / pivot[k])
        pivot[k + 1 :] = Decimal(0)
    for k in reversed(range(1, size)):
        checkpoint()
        # Gram–Schmidt on the weights, smallest column first, which hardly changes a larger one.
        w = both[-size:, k]
        both[:, :k] -= np.outer(both[:, k], w @ both[-size:, :k] / (w @ w))
