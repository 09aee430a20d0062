"""Solving with an upper triangular matrix R, such as a Cholesky factor."""

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.threads import one_blas_thread

SMALL = 48  # rows. Up to this NumPy's general solver is as quick, and SciPy is slow to import


def cholesky(H: Array) -> Array:
    """The R with RᵀR = H, or a LinAlgError if H is not positive definite."""
    if len(H) <= 2 * SMALL:
        return np.linalg.cholesky(H).T
    from scipy.linalg.lapack import dpotrf

    with one_blas_thread(has_scipy=True):
        R, failure = dpotrf(H.T)
    if failure:
        raise np.linalg.LinAlgError("the matrix is not positive definite")
    return R


def back_substitute(R: Array, b: Array, transposed: bool = False) -> Array:
    """R⁻¹b, or R⁻ᵀb."""
    if len(R) <= SMALL and transposed:
        # Read backwards, Rᵀ is upper triangular too, so that no rows are swapped.
        return np.linalg.solve(R.T[::-1, ::-1], b[::-1])[::-1]
    if len(R) <= SMALL:
        return np.linalg.solve(R, b)
    from scipy.linalg import blas, solve_triangular

    if b.ndim == 1:  # as quick as its checks would be, and never on threads
        return blas.dtrsv(R, b, trans=transposed)
    with one_blas_thread(has_scipy=True):
        return solve_triangular(R, b, trans=int(transposed), check_finite=False)


def forward_substitute(R: Array, b: Array) -> Array:
    """R⁻ᵀb."""
    return back_substitute(R, b, transposed=True)


def cholesky_solve(R: Array, b: Array) -> Array:
    """H⁻¹b, where H = RᵀR."""
    return back_substitute(R, forward_substitute(R, b))


def triangular_inverse(R: Array) -> Array:
    if len(R) <= SMALL:
        return np.linalg.inv(R)
    from scipy.linalg.lapack import dtrtri

    with one_blas_thread(has_scipy=True):
        inverse, failure = dtrtri(R)
    if failure:
        raise np.linalg.LinAlgError("the matrix is singular")
    return inverse
