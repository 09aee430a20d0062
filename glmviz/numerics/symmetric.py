"""Solving with a symmetric matrix that should be positive definite, and may be singular."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.numerics.triangular import cholesky_solve

Solver = Callable[[Array, Array], Array]  # from H and g, H⁻¹g

LARGE = 100  # rows; past this, H is worth factorising once for several solves


def solve_damped(H: Array, g: Array) -> Array:
    """H⁻¹g, damped if rounding has left H singular or indefinite, so that gᵀH⁻¹g ≥ 0."""
    try:
        step = np.linalg.solve(H, g)
        if step.dot(g) >= 0:
            return step
    except np.linalg.LinAlgError:
        pass  # some direction has no curvature
    return np.linalg.solve(H + np.diag(1e-13 * H.diagonal() + 1e-200), g)


def solver_for(H: Array) -> Solver:
    """`solve_downhill` for this one H, which is factorised now if it is large."""
    if len(H) > LARGE:
        with suppress(np.linalg.LinAlgError):
            R = np.linalg.cholesky(H).T
            return lambda _, g: cholesky_solve(R, g)
    return solve_damped


def solve_minimum_norm(H: Array, g: Array) -> Array:
    """H⁺g, which has no part in H's null space. It is infinite if H is."""
    # Balancing H first stops raw units, such as years, from passing for a singular matrix.
    scales = np.sqrt(H.diagonal()) + 1e-150
    balanced = H / scales / scales[:, None]
    if not np.isfinite(balanced).all():
        return np.full_like(g, np.inf)
    eigenvalues, V = np.linalg.eigh(balanced)
    is_zero = eigenvalues <= 1e-14 * eigenvalues[-1]
    step = V[:, ~is_zero] @ ((g / scales) @ V[:, ~is_zero] / eigenvalues[~is_zero]) / scales
    if is_zero.any():
        null_space = np.linalg.qr(V[:, is_zero] / scales[:, None])[0]
        step -= null_space @ (step @ null_space)
    return step
