"""Any GLM under the penalty (λ/2) Σ |wⱼ|^q. PRML 3.1.4.

Each step replaces the loss by a least-squares problem with the same slope and curvature, and
solves that together with the penalty.
"""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from glmviz.checkpoints import checkpoint, report
from glmviz.models.lasso import lasso
from glmviz.models.likelihood import Likelihood
from glmviz.models.newton import LAST_MOVE
from glmviz.models.penalties import Penalty
from glmviz.models.softmax import SoftmaxLikelihood
from glmviz.numerics.active_set import ActiveSet, CholeskyActiveSet, LargeActiveSet
from glmviz.numerics.arrays import Array
from glmviz.numerics.line_search import line_search
from glmviz.numerics.qr import qr_r
from glmviz.numerics.symmetric import damped_cholesky
from glmviz.numerics.triangular import cholesky_solve, forward_substitute

# From the means h, the weights and the last target: the new target, and the predicted fall in J.
Step = Callable[[Array, Array, Array], tuple[Array, float]]
Solve = Callable[[Array], Array]  # from the penalty's curvature, the Newton step
MAX_STEPS = 500
MAX_STALLED = 30  # steps of the lasso that are too small for J to judge
DAMPING = 1e-14  # added to a Hessian's diagonal, as a share of it, since it may be singular
MANY = 70  # weights; only softmax, or a model of many inputs, has more


def objective(likelihood: Likelihood, penalty: Penalty, strengths: Array, w: Array) -> float:
    """J = the loss + the penalty."""
    return likelihood.loss(likelihood.scores(w)) + penalty.value(w, strengths)


def minimise(
    likelihood: Likelihood,
    penalty: Penalty,
    w: Array,
    strengths: Array,
    step: Step,
    steps: int = MAX_STEPS,
    halvings: float = math.inf,
) -> tuple[Array, bool]:
    """The weights that minimise J, starting from `w`, and whether the search converged.

    It gives up once the line searches have halved its steps more than `halvings` times in all.
    """
    J_at = partial(objective, likelihood, penalty, strengths)
    # Of many weights few survive a lasso, so it is quicker to admit those than to drop the others.
    target = np.zeros_like(w) if np.count_nonzero(strengths) > 29 and w.all() else w
    J, stalled = J_at(w), 0
    for _ in range(steps):
        report(minimise, None, partial(np.copy, w))
        z = likelihood.scores(w)
        target, gain = step(likelihood.mean(z), w, target)
        shift = likelihood.scores(target) - z
        if likelihood.rows > 1:  # a shift that every class shares can leave J as it is
            shift -= shift.mean(axis=0 if penalty.q == 1 else None)
        move = (np.abs(shift) / (1 + np.abs(z))).max()
        if penalty.q == 1 and move < LAST_MOVE / 10 and gain < 1e-7 * abs(J):
            return target, True  # the lasso's step is exact but for the square of this move
        if gain <= 1e-13 * abs(J):
            # J can no longer tell the two apart, and the newer one is the sharper.
            if not J_at(target) <= J + 1e-12 * abs(J):
                break
            w, stalled = target, stalled + 1
            if move < LAST_MOVE or (penalty.q == 1 and stalled == MAX_STALLED):
                break
            continue
        length, J = line_search(partial(_between, J_at, w, target), J, gain)
        if not length:
            break
        w = (1 - length) * w + length * target
        if (halvings := halvings + math.log2(length)) < 0:
            return w, False
    return w, abs(gain) < 1e-7 * (1 + abs(J))


def _between(J_at: Callable[[Array], float], a: Array, b: Array, share: float) -> float:
    return J_at((1 - share) * a + share * b)


def lasso_step(
    likelihood: Likelihood, penalty: Penalty, strengths: Array, h: Array, w: Array, last: Array
) -> tuple[Array, float]:
    gradient, l1_weights = likelihood.gradient(h), penalty.tangents(w, strengths)
    # A zero weight with a small gradient is left out of this step, and checked again at the next.
    moving = (w != 0) | (np.abs(gradient) >= 0.8 * l1_weights) | (len(w) <= MANY)
    target, used = np.zeros_like(w), np.flatnonzero(((last != 0) | (l1_weights == 0))[moving])
    if not moving.any():
        return target, 0.0
    if isinstance(likelihood, SoftmaxLikelihood):
        H = likelihood.hessian(h) if len(w) <= MANY else likelihood.hessian_among(h, moving)
        # Shorter steps along flat directions keep a local optimum near its start.
        np.fill_diagonal(H, _damped(H.diagonal(), 1e-11 if penalty.q < 1 else DAMPING))
        active: ActiveSet = CholeskyActiveSet(H, gradient[moving], w[moving], used)
    else:
        R = likelihood.hessian_factor(h, moving)
        t = R @ w[moving] - forward_substitute(R, gradient[moving])
        active = (LargeActiveSet if len(R) > MANY else ActiveSet)(R, t, used)
    target[moving] = lasso(active, l1_weights[moving], last[moving])
    return target, float(gradient @ (w - target) + l1_weights @ (np.abs(w) - np.abs(target)))


def _damped(diagonal: Array, damping: float = DAMPING) -> Array:
    return (1 + damping) * diagonal + 1e-100


def smooth_step(
    likelihood: Likelihood, penalty: Penalty, strengths: Array, h: Array, w: Array, last: Array
) -> tuple[Array, float]:
    gradient, slope = likelihood.gradient(h), penalty.gradient(w, strengths)
    if isinstance(likelihood, SoftmaxLikelihood) or len(w) > MANY:
        hessian = likelihood.hessian(h)
        diagonal = _damped(hessian.diagonal())

        def solve(curvature: Array) -> Array:
            checkpoint()
            np.fill_diagonal(hessian, diagonal + curvature)
            return cholesky_solve(damped_cholesky(hessian), gradient + slope)
    else:  # QR keeps more digits
        R = likelihood.hessian_factor(h)
        diagonal, residual = (R * R).sum(axis=0), forward_substitute(R, gradient)

        def solve(curvature: Array) -> Array:
            checkpoint()
            roots = np.sqrt(curvature)
            rows = np.column_stack([np.diag(roots), slope / np.where(roots > 0, roots, 1.0)])
            upper = qr_r(np.vstack([rows, np.column_stack([R, residual])]))
            return np.linalg.solve(upper[:-1, :-1], upper[:-1, -1])

    step = guarded_step(solve, gradient, diagonal, w, penalty, strengths)
    return w - step, float((gradient + slope) @ step)


def guarded_step(
    solve: Solve, gradient: Array, diagonal: Array, w: Array, penalty: Penalty, strengths: Array
) -> Array:
    """A Newton step. The penalty's curvature at 0 is infinite or nothing, so it takes two guards.

    `gradient` and `diagonal` are the loss's first and second derivatives in each weight.
    """
    q, size = penalty.q, np.maximum(np.abs(w), 1e-100)
    # A tiny weight that should grow takes the curvature of where it is heading, or it would stick
    # (q < 2) or leap (q > 2).
    balance = (np.abs(gradient) / (penalty.lam * q / 2)) ** (1 / (q - 1))
    slope = np.abs(gradient + penalty.gradient(w, strengths))
    heading = np.minimum(balance, slope / diagonal)
    curvature = penalty.curvature(np.maximum(size, heading), strengths)
    # One that would overshoot zero is stiffened, at most to the parabola of reweighted least
    # squares, which lies above the penalty.
    stiffest = curvature / min(q - 1, 1.0)
    while True:
        step = solve(curvature)
        overshoots = (curvature < stiffest) & (step * w > w * w)
        if not overshoots.any():
            return step
        stiffer = curvature * np.maximum(1.2 * np.abs(step) / size, 2.0)
        curvature = np.where(overshoots, np.minimum(stiffer, stiffest), curvature)
