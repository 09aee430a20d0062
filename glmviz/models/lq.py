"""Any GLM under the penalty (λ/2) Σ |wⱼ|^q. PRML 3.1.4.

Each step replaces the loss by a least-squares problem with the same slope and curvature, and
solves that together with the penalty.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from glmviz.models import messages
from glmviz.models.data import Array
from glmviz.models.fit import Fit, Problem, Status
from glmviz.models.lasso import MANY, lasso
from glmviz.models.likelihood import Likelihood
from glmviz.models.linalg import back_substitute, forward_substitute, triangle
from glmviz.models.newton import LAST_MOVE, line_search
from glmviz.models.penalty import Penalty
from glmviz.pause import checkpoint

Outcome = tuple[Array, Status, str]  # the flat weights, and what to say of them


def solve(
    problem: Problem, likelihood: Likelihood, previous: Fit | None, ridge: Callable[[], Array]
) -> Outcome:
    """From the `ridge` weights; or from the previous fit, if that leads to the same optimum."""
    penalty, design = problem.model.penalty, likelihood.design
    if previous is not None and penalty.q >= 1 and _is_alike(problem, previous):
        is_curved = 1 < penalty.q < 2 and penalty.lam > 1e-6 * len(problem.data)
        is_unique = is_curved or _are_distinct(design)
        if is_unique or penalty.q == 1:
            w, status, said = minimise(likelihood, penalty, likelihood.flat(previous.coefficients))
            if status == "ok" and (is_unique or _are_distinct(_in_play(likelihood, penalty, w))):
                return w, status, said
    return minimise(likelihood, penalty, likelihood.flat(ridge()))


def _is_alike(problem: Problem, previous: Fit) -> bool:
    basis = problem.model.basis_on(problem.frame)
    return (
        previous.status == "ok"
        and (previous.model.kind, previous.features) == (problem.model.kind, basis)
        and previous.data.classes == problem.data.classes
        and basis.is_bounded_on(problem.data.x)
    )


def _are_distinct(columns: Array) -> bool:
    """Weights whose columns look alike can stand in for one another."""
    strengths = np.linalg.eigvalsh(columns.T @ columns)
    return not len(strengths) or strengths[0] > 1e-13 * strengths[-1]


def _in_play(likelihood: Likelihood, penalty: Penalty, w: Array) -> Array:
    """The columns of Φ that any of the lasso's optima could use: those that repay their price."""
    size = likelihood.design.shape[1]
    pulls = np.abs(likelihood.gradient(likelihood.mean(likelihood.scores(w))))
    repays = (w != 0) | (pulls >= 0.99 * penalty.strengths(size, likelihood.rows) / 2)
    return likelihood.design[:, repays.reshape(-1, size).any(axis=0)]


def minimise(likelihood: Likelihood, penalty: Penalty, w: Array) -> Outcome:
    strengths = penalty.strengths(likelihood.design.shape[1], likelihood.rows)
    propose = _lasso_step if penalty.q <= 1 else _smooth_step

    def objective(w: Array) -> float:
        return likelihood.loss(likelihood.scores(w)) + penalty.value(w, strengths)

    height = objective(w)
    for _ in range(500):
        checkpoint()
        z = likelihood.scores(w)
        h = likelihood.mean(z)
        gradient = likelihood.gradient(h)
        target, gain = propose(partial(likelihood.hessian_root, h), gradient, w, penalty, strengths)
        move = (np.abs(likelihood.scores(target) - z) / (1 + np.abs(z))).max()
        if penalty.q == 1 and move < LAST_MOVE / 10 and gain < 1e-7 * abs(height):
            return target, "ok", ""  # the lasso's step is exact but for the square of this move
        if gain <= 1e-13 * abs(height):
            # J can no longer tell the two apart, and the newer one is the sharper.
            if not objective(target) <= height + 1e-12 * abs(height):
                break
            w = target
            if move < LAST_MOVE:
                break
            continue
        length, height = line_search(partial(_between, objective, w, target), height, gain)
        if not length:
            break
        w = (1 - length) * w + length * target
    if not abs(gain) < 1e-7 * (1 + abs(height)):
        return w, "not_converged", messages.NOT_CONVERGED
    return w, "ok", messages.LOCAL_OPTIMUM if penalty.q < 1 else ""


def _between(objective: Callable[[Array], float], a: Array, b: Array, share: float) -> float:
    return objective((1 - share) * a + share * b)


def _lasso_step(
    root_of: Callable[..., Array], gradient: Array, w: Array, penalty: Penalty, strengths: Array
) -> tuple[Array, float]:
    """For q < 1, |w|^q lies under its tangent, so a lasso priced by the tangents lowers it."""
    prices = strengths * penalty.q / 2 * np.maximum(np.abs(w), 1e-100) ** (penalty.q - 1)
    # A zero weight that is not pulled hard can sit this step out, and be asked again at the next.
    moving = (w != 0) | (np.abs(gradient) >= 0.8 * prices) if len(w) > MANY else slice(None)
    root, target = root_of(moving), np.zeros_like(w)
    t = root @ w[moving] - forward_substitute(root, gradient[moving])
    # Of many weights few survive, so it is quicker to admit those than to drop the others.
    start = np.zeros_like(w) if len(w) > 30 and w.all() else w
    if len(root):
        target[moving] = lasso(root, t, prices[moving], start[moving])
    return target, float(gradient @ (w - target) + prices @ (np.abs(w) - np.abs(target)))


def _smooth_step(
    root_of: Callable[..., Array], gradient: Array, w: Array, penalty: Penalty, strengths: Array
) -> tuple[Array, float]:
    """A Newton step. The curvature at 0 is infinite or nothing, which takes two precautions."""
    q, slope = penalty.q, penalty.gradient(w, strengths)
    size = np.maximum(np.abs(w), 1e-100)
    root = root_of()
    hessian = root.T @ root if len(w) > MANY else None
    residual = forward_substitute(root, gradient)

    def step_with(curvature: Array) -> Array:
        checkpoint()
        if hessian is not None:  # softmax's root came from its Hessian, so QR would save no digits
            upper = np.linalg.cholesky(hessian + np.diag(curvature)).T
            return back_substitute(upper, forward_substitute(upper, gradient + slope))
        roots = np.sqrt(curvature)
        rows = np.column_stack([np.diag(roots), slope / np.where(roots > 0, roots, 1.0)])
        upper = triangle(np.vstack([rows, np.column_stack([root, residual])]))
        return np.linalg.solve(upper[:-1, :-1], upper[:-1, -1])

    # A tiny weight that should grow takes the curvature of where it is heading, or it would stick
    # (q < 2) or leap (q > 2).
    balance = (np.abs(gradient) / (penalty.lam * q / 2)) ** (1 / (q - 1))
    heading = np.minimum(balance, np.abs(gradient + slope) / (root**2).sum(axis=0))
    curvature = penalty.curvature(np.maximum(size, heading), strengths)
    # One that would overshoot zero is stiffened, at most to the bowl of reweighted least squares,
    # which lies above the penalty.
    stiffest = curvature / min(q - 1, 1.0)
    while True:
        step = step_with(curvature)
        overshoots = (curvature < stiffest) & (step * w > w * w)
        if not overshoots.any():
            return w - step, float((gradient + slope) @ step)
        stiffer = curvature * np.maximum(1.2 * np.abs(step) / size, 2.0)
        curvature = np.where(overshoots, np.minimum(stiffer, stiffest), curvature)
