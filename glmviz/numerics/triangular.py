"""Solving with an upper triangular matrix R."""

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.threads import one_blas_thread

SMALL = 48  # rows. Up to this NumPy's general solver is as quick, and SciPy is slow to import


def back_substitute(R: Array, b: Array, transposed: bool = False) -> Array:
    """R⁻¹b, or R⁻ᵀb."""
    if len(R) <= SMALL and transposed:
        # Read backwards, Rᵀ is upper triangular too, so that no rows are swapped.
        return np.linalg.solve(R.T[::-1, ::-1], b[::-1])[::-1]
    if len(R) <= SMALL:
        return np.linalg.solve(R, b)
    from scipy.linalg import solve_triangular

    with one_blas_thread(has_scipy=True):
        return solve_triangular(R, b, trans=int(transposed), check_finite=False)


def forward_substitute(R: Array, b: Array) -> Array:
    """R⁻ᵀb."""
    return back_substitute(R, b, transposed=True)


def cholesky_solve(R: Array, b: Array) -> Array:
    """H⁻¹b, where H = RᵀR."""
    return back_substitute(R, forward_substitute(R, b))


def triangular_inverse(R: Array) -> Array:
    return np.linalg.inv(R) if len(R) <= SMALL else back_substitute(R, np.eye(len(R)))
