"""Solving with a symmetric matrix that should be positive definite, and may be singular."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.numerics.arrays import Array
from glmviz.numerics.triangular import cholesky, cholesky_solve

Solver = Callable[[Array, Array], Array]  # from H and g, H⁻¹g
Linear = Callable[[Array], Array]  # a product with some matrix

LARGE = 100  # rows; past this, H is worth factorising once for several solves


def solve_damped(H: Array, g: Array) -> Array:
    """H⁻¹g, damped if rounding has left H singular or indefinite, so that gᵀH⁻¹g ≥ 0."""
    with suppress(np.linalg.LinAlgError):  # some direction may have no curvature
        step = np.linalg.solve(H, g)
        if step.dot(g) >= 0:
            return step
    return np.linalg.solve(H + np.diag(1e-13 * H.diagonal() + 1e-200), g)


def solver_for(H: Array) -> Solver:
    """`solve_damped` for this one H, which is factorised now if it is large."""
    if len(H) > LARGE:
        with suppress(np.linalg.LinAlgError):
            R = cholesky(H)
            return lambda _, g: cholesky_solve(R, g)
    return solve_damped


def damped_cholesky(H: Array) -> Array:
    """H's Cholesky factor, once its diagonal is raised, in place, by as little as will give one."""
    diagonal = H.diagonal().copy()
    for damping in (1e-15, 1e-14, 1e-13, 1e-11, 1e-9):
        np.fill_diagonal(H, diagonal * (1 + damping) + 1e-200)
        with suppress(np.linalg.LinAlgError):
            return cholesky(H)
    raise np.linalg.LinAlgError("the matrix is far from positive definite")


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


def conjugate_gradients(
    times: Linear, b: Array, enough: float, steps: int, preconditioner: Linear = np.asarray
) -> Array:
    """H⁻¹b, given the product with H. It is `enough` that the squared residual falls to that share.

    The `preconditioner` is a product with something near H⁻¹.
    """
    x, residual, direction = np.zeros_like(b), b, preconditioner(b)
    size = float(np.vdot(b, direction))
    enough *= size
    for _ in range(steps):
        if size <= enough:
            break
        checkpoint()
        product = times(direction)
        length = size / np.vdot(direction, product)
        x, residual = x + length * direction, residual - length * product
        descent = preconditioner(residual)
        last, size = size, float(np.vdot(residual, descent))
        direction = descent + size / last * direction
    return x
