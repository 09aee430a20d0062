"""The three gradient rules, as the lectures write them, and a rate at which they are safe."""

import numpy as np

from glmviz.models.glm import newton_step
from glmviz.models.learning.objective import Objective
from glmviz.models.likelihood import ScalarLikelihood
from glmviz.numerics.arrays import Array
from glmviz.numerics.gram import weighted_gram
from glmviz.numerics.line_search import line_search
from glmviz.numerics.symmetric import solve_minimum_norm


def batch(J: Objective, theta: Array, rate: float, step: int) -> Array:
    return theta - rate * J.gradient(theta) / J.points


def stochastic(J: Objective, theta: Array, rate: float, step: int) -> Array:
    """For the Gaussian family this is the LMS rule."""
    return theta - rate * J.share_of_gradient(theta, step % J.points)


def newton(J: Objective, theta: Array, rate: float, step: int) -> Array:
    move, length = newton_move(J, theta)
    return theta - length * move if length else theta


def newton_move(J: Objective, theta: Array) -> tuple[Array, float]:
    """H⁻¹∇J, and the step length: 1, halved until J falls, or 0 if it never does."""
    move = newton_step(J.hessian(theta), J.gradient(theta), solve_minimum_norm)
    if not np.isfinite(move).all():
        return move, 1.0
    return move, line_search(lambda t: J.value(theta - t * move), J.value(theta), gain=0.0)[0]


STEP_OF = {"batch": batch, "stochastic": stochastic, "newton": newton}


def safe_rate(J: Objective, rule: str, start: Array, optimum: Array) -> float:
    """One over a bound on the curvature met between the start and the optimum."""
    likelihood = J.likelihood
    if not isinstance(likelihood, ScalarLikelihood):
        curvatures = np.full(J.points, 0.5)
        curvatures *= 1.0 if likelihood.row_weights is None else likelihood.row_weights
    elif likelihood.family.is_binary:  # greatest at h = ½
        curvatures = likelihood.row_family.information(np.full(J.points, 0.5))
    else:
        # Poisson's grows with the counts, and Gamma's with y/h.
        family, y = likelihood.row_family, likelihood.y
        means = [y, *[family.link.mean(likelihood.scores(theta)) for theta in (start, optimum)]]
        curvatures = np.max([family.curvature(h, y) for h in means], axis=0)
    penalty = J.penalty
    if penalty.q >= 2:
        size = np.array([max(1.0, np.abs(start).max(), 2 * np.abs(optimum).max())])
        of_penalty = float(penalty.curvature(size, np.array([penalty.lam]))[0])
    else:
        # It is unbounded at 0, round which weights oscillate. Keep what that adds to J small.
        spare = abs(J.value(start)) * (0.02 if penalty.q >= 1 else 1.0) + 1e-30
        oscillation = min(spare / (penalty.lam * len(start) or spare), 1.0) ** (1 / penalty.q)
        of_penalty = penalty.lam * max(20.0, max(oscillation, 1e-150) ** (penalty.q - 2) / 2)
    if rule == "stochastic":
        steepest = (curvatures * (likelihood.design**2).sum(axis=1)).max()
        bound = 4 * (J.beta * steepest + of_penalty / J.points)  # the 4 keeps its hovering close
    else:
        gram = weighted_gram(likelihood.design, curvatures)
        steepest = np.linalg.eigvalsh(gram)[-1] if np.isfinite(gram).all() else np.inf
        bound = (J.beta * steepest + of_penalty) / J.points
    return float(1 / bound) if 0 < bound < 1e300 else 1e-300
