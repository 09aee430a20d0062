"""A polynomial basis that is well conditioned both at the points and under a penalty.

On timestamps, x⁵ is 10⁴⁶ and differs from a multiple of x⁴ only in the fifth digit. Newton's basis
is well conditioned at the points, but the matrix to its weights is not. So this combines the
powers, once and in hundreds of digits, into functions that are well conditioned in both ways.
Ordinary arithmetic can then fit those.
"""

from decimal import Decimal, localcontext
from functools import lru_cache

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.models.bases.basis import Features
from glmviz.models.bases.polynomial import NewtonBasis, in_raw_powers
from glmviz.numerics.arrays import Array

MAX_WEIGHTS = 120  # decimals are too slow for more


def exactly(doubles: Array) -> Array:
    """The same numbers, as decimals."""
    return np.asarray(np.frompyfunc(Decimal, 1, 1)(doubles))


def digits_for(newton_basis: NewtonBasis) -> int:
    """Each factor of x costs the digits by which x exceeds the gaps between the points, or 1."""
    roots, gaps = np.array(newton_basis.factors).T
    return 40 + int(np.log10(4 + 2 * np.abs(roots).max() / np.minimum(gaps, 1)).max(axis=1).sum())


def powers_in(newton_basis: NewtonBasis) -> Array:
    """Column j holds power j in Newton's basis, in decimals."""
    matrices = []
    for factors, number in zip(newton_basis.factors, newton_basis.terms.numeric, strict=True):
        centre, half = map(Decimal, newton_basis.units[number])
        roots, scales = exactly(np.reshape(factors, (-1, 2))).T
        rows = exactly(np.eye(len(factors) + 1))
        for k in range(len(factors)):  # x times a function is a sum of it and the next one
            rows[k + 1, 1:] = rows[k, :-1] * scales / half
            rows[k + 1, :-1] += rows[k, :-1] * (roots - centre) / half
        matrices.append(rows.T)
    return exactly(newton_basis.terms.change_of_basis(np.array(matrices)))


class PreconditionedBasis(Features):
    """Function k is `mixing[:, k]` in Newton's basis, and `weights[:, k]` in powers of x."""

    starts_with_constant = False

    def __init__(self, newton_basis: NewtonBasis, mixing: Array, weights: Array) -> None:
        self.newton_basis, self.mixing, self.weights = newton_basis, mixing, weights
        self.terms = newton_basis.terms
        self.size, self.key = newton_basis.size, (newton_basis, weights.tobytes())

    def design(self, X: Array) -> Array:
        return (self.mixing.T @ self.newton_basis.design(X).T).T

    def weights_matrix(self) -> Array:
        return self.weights

    def data_weights_matrix(self) -> Array:
        basis = self.newton_basis
        return in_raw_powers(basis.terms, basis.units, basis.degree) @ self.weights

    def log_volume(self) -> float:
        return float(np.linalg.slogdet(self.weights)[1])

    def along_weights(self, design: Array) -> Array:
        return design / np.hypot.reduce(self.weights, axis=0)  # they are orthogonal already


def preconditioned(features: Features, X: Array, free_intercept: bool) -> Features:
    """`features` themselves, unless they are Newton's and a penalty on them would lose digits."""
    if not isinstance(features, NewtonBasis) or features.size > MAX_WEIGHTS:
        return features
    weights = features.weights_matrix()
    weights = weights / np.abs(weights).max(axis=0)
    if np.isfinite(weights).all() and np.linalg.cond(weights) < 1e10:
        return features
    # With too few distinct x, the later functions are zero at every point.
    is_nonzero = tuple(bool(column.any()) for column in features.design(X).T)
    return _precondition(features, is_nonzero, free_intercept)


@lru_cache(maxsize=8)
def _precondition(
    newton_basis: NewtonBasis, is_nonzero: tuple[bool, ...], free_intercept: bool
) -> PreconditionedBasis:
    size, rows = newton_basis.size, np.flatnonzero(is_nonzero)
    with localcontext(prec=digits_for(newton_basis)):
        # Each column is a polynomial: above in Newton's basis, and below as weights.
        both = np.vstack([powers_in(newton_basis), exactly(np.eye(size))])
        if free_intercept:  # the constant then stays as it is, and cancels any power's at no cost
            both[size, 1:], both[0, 1:] = -both[0, 1:], Decimal(0)
        first = int(free_intercept)
        _orthogonalise(both[:, first:], rows[first:])
        both = (both / np.abs(both[:size]).max(axis=0)).astype(float)
    return PreconditionedBasis(newton_basis, both[:size], both[size:])


def _orthogonalise(both: Array, rows: Array) -> None:
    """Combine the columns to be independent along these `rows`, with orthogonal weights."""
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
