"""Newton's method with a line search, for a GLM's loss plus a quadratic penalty. PRML 4.3.3."""

from typing import NamedTuple

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.models.glm import newton_step
from glmviz.models.likelihood import Likelihood
from glmviz.numerics.arrays import Array
from glmviz.numerics.line_search import line_search
from glmviz.numerics.symmetric import solver_for

# In these families, moving the scores by d changes the curvature by a factor of at most exp(2d).
SAFE_MOVE = 0.5  # so a step that moves no score further than this is certain to lower J,
LAST_MOVE = 1e-4  # and after one this small, the error left is about its square.
MAX_STEPS = 400
COSTLY_HESSIAN = 3e7  # multiplications; past this, an old Hessian is kept while it still helps


class Optimum(NamedTuple):
    theta: Array
    converged: bool
    step_converged: bool  # the last step hardly moved the scores, as opposed to hardly lowering J
    hessian: Array  # of J, at or just before theta


class _Line(NamedTuple):
    """The line from θ to θ − step, along which the scores go from z to z − shift."""

    likelihood: Likelihood
    penalty_hessian: Array
    theta: Array
    step: Array
    z: Array
    shift: Array

    def objective_at(self, length: float) -> float:
        theta, z = self.theta - length * self.step, self.z - length * self.shift
        return objective(self.likelihood, self.penalty_hessian, theta, z)


def objective(
    likelihood: Likelihood, penalty_hessian: Array, theta: Array, z: Array | None = None
) -> float:
    """J, given θ's scores if they are known."""
    loss = likelihood.loss(likelihood.scores(theta) if z is None else z)
    return loss + float(theta @ penalty_hessian @ theta) / 2


def minimise(
    likelihood: Likelihood,
    penalty_hessian: Array,
    theta: Array,
    steps: int = MAX_STEPS,
    enough: float = -np.inf,
    minimum_exists: bool = True,
) -> Optimum:
    """Minimise J = loss + ½ θᵀ penalty_hessian θ, from `theta`, or until J is below `enough`.

    J can stall long before its minimum, while one far point's curvature keeps every step short.
    If a `minimum_exists`, the search carries on through that.
    """
    hessian_is_costly = len(likelihood.y) * len(theta) ** 2 > COSTLY_HESSIAN and len(theta) > 12
    z = likelihood.scores(theta)
    hessian, move, last_move, J, loss_stalled = penalty_hessian, np.inf, np.inf, None, False
    for _ in range(steps):
        checkpoint()
        h = likelihood.mean(z)
        gradient = likelihood.gradient(h) + penalty_hessian @ theta
        is_fresh = not (hessian_is_costly and move < min(SAFE_MOVE, last_move / 3))
        if is_fresh:
            hessian = likelihood.hessian(h) + penalty_hessian
            solve = solver_for(hessian)
        step = newton_step(hessian, gradient, solve)
        shift = likelihood.scores(step)
        last_move, move = move, float(np.abs(shift).max(initial=0.0))
        if move < (LAST_MOVE if is_fresh else LAST_MOVE**2):
            return Optimum(theta - step, True, True, hessian)
        if is_fresh and move < min(SAFE_MOVE, last_move / 2):  # closing in: no need to look at J
            theta, z, J = theta - step, z - shift, None
            continue

        line = _Line(likelihood, penalty_hessian, theta, step, z, shift)
        before = line.objective_at(0.0) if J is None else J
        gain, rounding = float(gradient @ step), 1e-13 * abs(before)
        if loss_stalled := abs(gain) <= rounding:  # J cannot judge this step, so the scores must
            if move < SAFE_MOVE:
                if is_fresh and last_move < SAFE_MOVE:
                    break  # steps this small would shrink quickly, if they were more than rounding
            elif not minimum_exists or (np.abs(shift) < 1e-6 * (1 + np.abs(z))).all():
                break
            length, J = line_search(line.objective_at, before + rounding, gain=0.0)
        else:
            length, J = line_search(line.objective_at, before, gain)
        if not length or gain < -rounding:  # no way down
            return Optimum(theta, abs(gain) < 1e-9 * (1 + abs(before)), False, hessian)
        theta, z = theta - length * step, z - length * shift
        if enough > J:
            break
    return Optimum(theta, loss_stalled, False, hessian)
