"""Any GLM under the penalty (λ/2) Σ |wⱼ|^q. PRML 3.1.4.

Each step replaces the loss by a least-squares problem with the same slope and curvature, and
solves that together with the penalty.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.fitting import messages
from glmviz.fitting.fit import Fit, Problem, Status
from glmviz.models.lasso import lasso
from glmviz.models.likelihood import Likelihood
from glmviz.models.newton import LAST_MOVE
from glmviz.models.penalties import Penalty
from glmviz.numerics.active_set import ActiveSet, LargeActiveSet
from glmviz.numerics.arrays import Array
from glmviz.numerics.linalg import forward_substitute, qr_r, solve_by_root
from glmviz.numerics.line_search import line_search

Outcome = tuple[Array, Status, str]  # the flat weights, and what to say of them
# From the means h, the weights and the last step's aim: the new aim, and the fall in J it promises.
Step = Callable[[Array, Array, Array], tuple[Array, float]]

MANY = 70  # weights; only softmax has more


def solve(
    problem: Problem, likelihood: Likelihood, previous: Fit | None, ridge: Callable[[], Array]
) -> Outcome:
    """From the `ridge` weights; or from the previous fit, if that leads to the same optimum."""
    penalty, design = problem.model.penalty, likelihood.design
    strengths = penalty.strengths(design.shape[1], likelihood.rows)
    step = partial(_lasso_step if penalty.q <= 1 else _smooth_step, likelihood, penalty, strengths)

    def starting_at(weights: Array) -> Outcome:
        return minimise(likelihood, penalty, likelihood.flat(weights), strengths, step)

    if previous is not None and penalty.q >= 1 and _is_alike(problem, previous):
        is_curved = 1 < penalty.q < 2 and penalty.lam > 1e-6 * len(problem.data)
        is_unique = is_curved or _are_distinct(design)
        if is_unique or penalty.q == 1:
            # The old weights may overflow at the new points, where the cold start does not.
            with suppress(np.linalg.LinAlgError):
                w, status, said = starting_at(previous.coefficients)
                is_unique = is_unique or _are_distinct(_in_play(likelihood, strengths, w))
                if is_unique and status == "ok":
                    return w, status, said
    return starting_at(ridge())


def _is_alike(problem: Problem, previous: Fit) -> bool:
    basis = problem.model.basis_on(problem.frame)
    return (
        previous.status == "ok"
        and (previous.model.kind, previous.features) == (problem.model.kind, basis)
        and previous.data.classes == problem.data.classes
        and basis.is_bounded_on(problem.data.X)
    )


def _are_distinct(columns: Array) -> bool:
    """Weights whose columns look alike can stand in for one another."""
    strengths = np.linalg.eigvalsh(columns.T @ columns)
    return not len(strengths) or strengths[0] > 1e-13 * strengths[-1]


def _in_play(likelihood: Likelihood, strengths: Array, w: Array) -> Array:
    """The columns of Φ that any of the lasso's optima could use: those that repay their price."""
    size = likelihood.design.shape[1]
    negative_gradient = np.abs(likelihood.gradient(likelihood.mean(likelihood.scores(w))))
    repays = (w != 0) | (negative_gradient >= 0.99 * strengths / 2)
    return likelihood.design[:, repays.reshape(-1, size).any(axis=0)]


def minimise(
    likelihood: Likelihood, penalty: Penalty, w: Array, strengths: Array, step: Step
) -> Outcome:
    def objective(w: Array) -> float:
        return likelihood.loss(likelihood.scores(w)) + penalty.value(w, strengths)

    # Of many weights few survive a lasso, so it is quicker to admit those than to drop the others.
    target = np.zeros_like(w) if np.count_nonzero(strengths) > 29 and w.all() else w
    height = objective(w)
    for _ in range(500):
        checkpoint()
        z = likelihood.scores(w)
        target, gain = step(likelihood.mean(z), w, target)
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
    likelihood: Likelihood, penalty: Penalty, strengths: Array, h: Array, w: Array, last: Array
) -> tuple[Array, float]:
    gradient, l1_weights = likelihood.gradient(h), penalty.tangents(w, strengths)
    # A zero weight that is not pulled hard can sit this step out, and be asked again at the next.
    moving = (w != 0) | (np.abs(gradient) >= 0.8 * l1_weights) if len(w) > MANY else slice(None)
    root, target = likelihood.hessian_root(h, moving), np.zeros_like(w)
    if len(root):
        t = root @ w[moving] - forward_substitute(root, gradient[moving])
        used = np.flatnonzero(((last != 0) | (l1_weights == 0))[moving])
        active = (LargeActiveSet if len(root) > MANY else ActiveSet)(root, t, used)
        target[moving] = lasso(active, l1_weights[moving], last[moving])
    return target, float(gradient @ (w - target) + l1_weights @ (np.abs(w) - np.abs(target)))


def _smooth_step(
    likelihood: Likelihood, penalty: Penalty, strengths: Array, h: Array, w: Array, last: Array
) -> tuple[Array, float]:
    gradient, root = likelihood.gradient(h), likelihood.hessian_root(h)
    slope, residual = penalty.gradient(w, strengths), forward_substitute(root, gradient)
    hessian = root.T @ root

    def step_with(curvature: Array) -> Array:
        checkpoint()
        if len(w) > MANY:  # softmax's root came from its Hessian, so QR would save no digits
            upper = np.linalg.cholesky(hessian + np.diag(curvature)).T
            return solve_by_root(upper, gradient + slope)
        roots = np.sqrt(curvature)
        rows = np.column_stack([np.diag(roots), slope / np.where(roots > 0, roots, 1.0)])
        upper = qr_r(np.vstack([rows, np.column_stack([root, residual])]))
        return np.linalg.solve(upper[:-1, :-1], upper[:-1, -1])

    step = guarded_step(step_with, gradient, hessian.diagonal(), w, penalty, strengths)
    return w - step, float((gradient + slope) @ step)


def guarded_step(
    step_with: Callable[[Array], Array],
    gradient: Array,
    hessian_diagonal: Array,
    w: Array,
    penalty: Penalty,
    strengths: Array,
) -> Array:
    """A Newton step. The penalty's curvature at 0 is infinite or nothing, so it takes two guards.

    `gradient` and `bends` are the loss's first and second derivatives in each weight.
    """
    q, size = penalty.q, np.maximum(np.abs(w), 1e-100)
    # A tiny weight that should grow takes the curvature of where it is heading, or it would stick
    # (q < 2) or leap (q > 2).
    balance = (np.abs(gradient) / (penalty.lam * q / 2)) ** (1 / (q - 1))
    heading = np.minimum(
        balance, np.abs(gradient + penalty.gradient(w, strengths)) / hessian_diagonal
    )
    curvature = penalty.curvature(np.maximum(size, heading), strengths)
    # One that would overshoot zero is stiffened, at most to the bowl of reweighted least squares,
    # which lies above the penalty.
    stiffest = curvature / min(q - 1, 1.0)
    while True:
        step = step_with(curvature)
        overshoots = (curvature < stiffest) & (step * w > w * w)
        if not overshoots.any():
            return step
        stiffer = curvature * np.maximum(1.2 * np.abs(step) / size, 2.0)
        curvature = np.where(overshoots, np.minimum(stiffer, stiffest), curvature)
