"""Newton's method with a line search, for a GLM's loss plus a quadratic penalty. PRML 4.3.3."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from glmviz.checkpoints import report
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


class RidgeObjective(NamedTuple):
    """J(θ) = loss + ½ θᵀ penalty_hessian θ."""

    likelihood: Likelihood
    penalty_hessian: Array

    def value(self, theta: Array, z: Array | None = None) -> float:
        """`z` are θ's scores, if they are known."""
        loss = self.likelihood.loss(self.likelihood.scores(theta) if z is None else z)
        return loss + float(theta @ self.penalty_hessian @ theta) / 2

    def along(self, theta: Array, step: Array, z: Array, shift: Array, length: float) -> float:
        """J at θ − length · step, where the step takes `shift` from the scores."""
        return self.value(theta - length * step, z - length * shift)


def minimise(
    J: RidgeObjective,
    theta: Array,
    steps: int = MAX_STEPS,
    enough: float | None = None,
    rough_hessian: Array | None = None,
    halvings: float = math.inf,
) -> Optimum:
    """The minimum of J, starting from `theta`.

    If there may be no minimum, give `enough`: the search then ends when J is below that, or stalls.
    Otherwise it goes on through a stall, as one far point's curvature can keep every step short.
    A `rough_hessian`, such as a sample's, spares the first step a costly one.
    It gives up once the line searches have halved its steps more than `halvings` times in all.
    """
    likelihood, penalty_hessian = J
    hessian_is_costly = len(likelihood.y) * len(theta) ** 2 > COSTLY_HESSIAN and len(theta) > 12
    z = likelihood.scores(theta)
    hessian, move, last_move, value, loss_stalled = penalty_hessian, np.inf, np.inf, None, False
    for number in range(steps):
        report(minimise, None, partial(np.copy, theta))
        h = likelihood.mean(z)
        gradient = likelihood.gradient(h) + penalty_hessian @ theta
        is_fresh = not (hessian_is_costly and move < min(SAFE_MOVE, last_move / 3))
        if not number and hessian_is_costly and rough_hessian is not None:
            is_fresh, solve = False, solver_for(hessian := rough_hessian)
        elif is_fresh or hessian is rough_hessian:
            is_fresh = True
            hessian = likelihood.hessian(h) + penalty_hessian
            solve = solver_for(hessian)
        step = newton_step(hessian, gradient, solve)
        shift = likelihood.scores(step)
        last_move, move = move, float(np.abs(shift).max(initial=0.0))
        # With an old Hessian, each step is about the same share of the last, and so is the error.
        if move < LAST_MOVE and (is_fresh or (number and move * move < LAST_MOVE**2 * last_move)):
            return Optimum(theta - step, True, True, hessian)
        if move < min(
            SAFE_MOVE if is_fresh else SAFE_MOVE / 5, last_move / 2
        ):  # converging: J need not be checked
            theta, z, value = theta - step, z - shift, None
            continue

        line = partial(J.along, theta, step, z, shift)
        before = line(0.0) if value is None else value
        gain, rounding = float(gradient @ step), 1e-13 * abs(before)
        if loss_stalled := abs(gain) <= rounding:  # J cannot judge this step, so the scores must
            if move < SAFE_MOVE:
                if is_fresh and last_move < SAFE_MOVE:
                    break  # steps this small would shrink quickly, if they were more than rounding
            elif enough is not None or (np.abs(shift) < 1e-6 * (1 + np.abs(z))).all():
                break
            length, value = line_search(line, before + rounding, gain=0.0)
        else:
            length, value = line_search(line, before, gain)
        if not length or gain < -rounding:  # no way down
            return Optimum(theta, abs(gain) < 1e-9 * (1 + abs(before)), False, hessian)
        theta, z = theta - length * step, z - length * shift
        if enough is not None and value < enough:
            break
        if (halvings := halvings + math.log2(length)) < 0:
            return Optimum(theta, False, False, hessian)
    return Optimum(theta, loss_stalled, False, hessian)
