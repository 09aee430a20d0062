"""Newton's method with a line search, for a GLM's loss plus a quadratic penalty. PRML 4.3.3."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from glmviz.models.data import Array
from glmviz.models.likelihood import Likelihood
from glmviz.models.pause import checkpoint

# In these families, moving the scores by d changes the curvature by a factor of at most exp(2d).
SAFE_MOVE = 0.5  # so a step that moves no score further than this is certain to lower J,
LAST_MOVE = 1e-4  # and after one this small, the error left is about its square.
DEAR_HESSIAN = 3e7  # multiplications; past this, an old Hessian is kept while it still helps


class Optimum(NamedTuple):
    theta: Array
    converged: bool
    is_still: bool  # the last step hardly moved the scores, as opposed to hardly lowering J
    hessian: Array  # of J, at or just before theta


def minimise(
    likelihood: Likelihood, bowl: Array, theta: Array, steps: int = 200, enough: float = -np.inf
) -> Optimum:
    """Minimise J = loss + ½ θᵀ bowl θ, from `theta`. Stop early if J falls below `enough`."""
    is_dear = len(likelihood.y) * len(theta) ** 2 > DEAR_HESSIAN and len(theta) > 12
    z = likelihood.scores(theta)
    hessian, move, last_move, height = bowl, np.inf, np.inf, None
    for _ in range(steps):
        checkpoint()
        h = likelihood.mean(z)
        gradient = likelihood.gradient(h) + bowl @ theta
        is_fresh = not (is_dear and move < min(SAFE_MOVE, last_move / 3))
        if is_fresh:
            hessian = likelihood.hessian(h) + bowl
        step = _solve(hessian, gradient)
        shift = likelihood.scores(step)
        last_move, move = move, float(np.abs(shift).max(initial=0.0))
        if move < (LAST_MOVE if is_fresh else LAST_MOVE**2):
            return Optimum(theta - step, True, True, hessian)
        if move < SAFE_MOVE and is_fresh:
            theta, z, height = theta - step, z - shift, None
            continue

        def height_at(
            t: float, a: Array = theta, b: Array = step, c: Array = z, d: Array = shift
        ) -> float:
            moved = a - t * b
            return likelihood.loss(c - t * d) + float(moved @ bowl @ moved) / 2

        before = height_at(0.0) if height is None else height
        gain = float(gradient @ step)
        if gain <= 1e-13 * abs(before):
            if move < SAFE_MOVE:  # too small a gain for J to show, but the step is sound
                theta, z, height = theta - step, z - shift, None
                continue
            return Optimum(theta, gain > -1e-9 * (1 + abs(before)), False, hessian)
        length, height = line_search(height_at, before, gain)
        if not length:
            return Optimum(theta, gain < 1e-9 * (1 + abs(before)), False, hessian)
        theta, z = theta - length * step, z - length * shift
        if height < enough:
            break
    return Optimum(theta, False, False, hessian)


def line_search(
    height_at: Callable[[float], float], before: float, gain: float
) -> tuple[float, float]:
    """Halve the step until J falls by a share of the `gain` promised: (length, J), or (0, J)."""
    length = 1.0
    for _ in range(100):
        height = height_at(length)
        if height < before - 1e-4 * length * gain:
            return length, height
        if height == before:
            break
        length /= 2
    return 0.0, before


def _solve(hessian: Array, gradient: Array) -> Array:
    try:
        return np.linalg.solve(hessian, gradient)
    except np.linalg.LinAlgError:
        # Every point is so sure of its class that the loss has no curvature left.
        return np.linalg.pinv(hessian, hermitian=True) @ gradient
