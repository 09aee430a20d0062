"""The three gradient rules, as the lectures write them, and a rate at which they are safe."""

import numpy as np

from glmviz.fitting.learning.objective import Objective
from glmviz.models.families import BERNOULLI
from glmviz.models.likelihood import ScalarLikelihood, weighted_gram
from glmviz.numerics.arrays import Array
from glmviz.numerics.line_search import line_search


def batch(J: Objective, theta: Array, rate: float, step: int) -> Array:
    return theta - rate * J.gradient(theta) / J.points


def stochastic(J: Objective, theta: Array, rate: float, step: int) -> Array:
    """For the Gaussian family this is the LMS rule."""
    return theta - rate * J.share_of_gradient(theta, step % J.points)


def newton(J: Objective, theta: Array, rate: float, step: int) -> Array:
    """θ − length · H⁻¹∇J."""
    move, length = newton_step(J, theta)
    return theta - length * move if length else theta


def newton_step(J: Objective, theta: Array) -> tuple[Array, float]:
    """H⁻¹∇J, and the step length: 1, halved until J falls, or 0 if it never does."""
    hessian, gradient = J.hessian(theta), J.gradient(theta)
    # Balancing H first stops raw units, such as years, from passing for a singular matrix.
    scales = np.sqrt(hessian.diagonal()) + 1e-150
    balanced = hessian / scales / scales[:, None]
    if not np.isfinite(balanced).all():
        return np.full_like(theta, np.inf), 1.0
    curvatures, axes = np.linalg.eigh(balanced)
    flat = curvatures <= 1e-14 * curvatures[-1]
    move = axes[:, ~flat] @ ((gradient / scales) @ axes[:, ~flat] / curvatures[~flat]) / scales
    if flat.any():  # the pseudo-inverse does not move along directions that H cannot see
        null_space = np.linalg.qr(axes[:, flat] / scales[:, None])[0]
        move -= null_space @ (move @ null_space)
    length, _ = line_search(lambda t: J.value(theta - t * move), J.value(theta), gain=0.0)
    return move, length


STEP_OF = {"batch": batch, "stochastic": stochastic, "newton": newton}


def safe_rate(J: Objective, rule: str, start: Array, optimum: Array) -> float:
    """One over a bound on the curvature met between the start and the optimum."""
    likelihood = J.likelihood
    if not isinstance(likelihood, ScalarLikelihood):
        curvatures = np.full(J.points, 0.5)
    elif likelihood.family is BERNOULLI:
        curvatures = np.full(J.points, 0.25)
    else:
        # Poisson's grows with the counts, and Gamma's with y/h.
        family, y = likelihood.family, likelihood.y
        means = [y, *[family.mean(likelihood.scores(theta)) for theta in (start, optimum)]]
        curvatures = np.max([family.curvature(h, y) for h in means], axis=0)
    penalty = J.penalty
    if penalty.q >= 2:
        size = np.array([max(1.0, np.abs(start).max(), 2 * np.abs(optimum).max())])
        bend = float(penalty.curvature(size, np.array([penalty.lam]))[0])
    else:
        # It is unbounded at 0, round which weights chatter. Keep what that adds to J small.
        spare = abs(J.value(start)) * (0.02 if penalty.q >= 1 else 1.0) + 1e-30
        chatter = min(spare / (penalty.lam * len(start) or spare), 1.0) ** (1 / penalty.q)
        bend = penalty.lam * max(20.0, max(chatter, 1e-150) ** (penalty.q - 2) / 2)
    if rule == "stochastic":
        steepest = (curvatures * (likelihood.design**2).sum(axis=1)).max()
        bound = 4 * (J.beta * steepest + bend / J.points)  # the 4 keeps its hovering close
    else:
        gram = weighted_gram(likelihood.design, curvatures)
        steepest = np.linalg.eigvalsh(gram)[-1] if np.isfinite(gram).all() else np.inf
        bound = (J.beta * steepest + bend) / J.points
    return float(1 / bound) if 0 < bound < 1e300 else 1e-300
