"""Any GLM under the penalty (λ/2) Σ |wⱼ|^q. PRML 3.1.4.

Each step replaces the loss by a least-squares problem with the same slope and curvature, and
solves that together with the penalty.
"""

import numpy as np

from glmviz.models import messages
from glmviz.models.data import Array
from glmviz.models.fit import Status
from glmviz.models.lasso import lasso
from glmviz.models.likelihood import Likelihood
from glmviz.models.linalg import triangle
from glmviz.models.newton import line_search
from glmviz.models.pause import checkpoint
from glmviz.models.penalty import Penalty


def minimise(likelihood: Likelihood, penalty: Penalty, w: Array) -> tuple[Array, Status, str]:
    strengths = penalty.strengths(likelihood.design.shape[1], likelihood.rows)
    propose = _lasso_step if penalty.q <= 1 else _smooth_step

    def objective(w: Array) -> float:
        return likelihood.loss(likelihood.scores(w)) + penalty.value(w, strengths)

    height = objective(w)
    for _ in range(500):
        checkpoint()
        h = likelihood.mean(likelihood.scores(w))
        gradient, root = likelihood.gradient(h), likelihood.hessian_root(h)
        target, gain = propose(root, gradient, w, penalty, strengths)
        if gain <= 1e-13 * abs(height):
            # J can no longer tell the two apart, and the newer one is the sharper.
            w = target if objective(target) <= height + 1e-12 * abs(height) else w
            break
        length, height = line_search(
            lambda t, a=w, b=target: objective((1 - t) * a + t * b),  # type: ignore[misc]
            height,
            gain,
        )
        if not length:
            break
        w = (1 - length) * w + length * target
    if not abs(gain) < 1e-7 * (1 + abs(height)):
        return w, "not_converged", messages.NOT_CONVERGED
    return w, "ok", messages.LOCAL_OPTIMUM if penalty.q < 1 else ""


def _lasso_step(
    root: Array, gradient: Array, w: Array, penalty: Penalty, strengths: Array
) -> tuple[Array, float]:
    """For q < 1, |w|^q lies under its tangent, so a lasso priced by the tangents lowers it."""
    prices = strengths * penalty.q / 2 * np.maximum(np.abs(w), 1e-100) ** (penalty.q - 1)
    target = lasso(root, root @ w - gradient @ np.linalg.inv(root), prices, w)
    return target, float(gradient @ (w - target) + prices @ (np.abs(w) - np.abs(target)))


def _smooth_step(
    root: Array, gradient: Array, w: Array, penalty: Penalty, strengths: Array
) -> tuple[Array, float]:
    """A Newton step. For q < 2 the curvature is infinite at 0, which takes two precautions."""
    q, slope = penalty.q, penalty.gradient(w, strengths)
    size = np.maximum(np.abs(w), 1e-100)
    residual = gradient @ np.linalg.inv(root)

    def step_with(curvature: Array) -> Array:
        roots = np.sqrt(curvature)
        rows = np.column_stack([np.diag(roots), slope / np.where(roots > 0, roots, 1.0)])
        upper = triangle(np.vstack([rows, np.column_stack([root, residual])]))
        return np.linalg.solve(upper[:-1, :-1], upper[:-1, -1])

    if q > 2:
        step = step_with(penalty.curvature(size, strengths))
        return w - step, float((gradient + slope) @ step)
    # A tiny weight that should grow takes the curvature of where it is heading, or it would stick.
    balance = (np.abs(gradient) / (penalty.lam * q / 2)) ** (1 / (q - 1))
    heading = np.minimum(balance, np.abs(gradient + slope) / (root**2).sum(axis=0))
    curvature = penalty.curvature(np.maximum(size, heading), strengths)
    # One that would overshoot zero takes the bowl of reweighted least squares, which cannot.
    careful = strengths == 0
    while True:
        step = step_with(curvature)
        overshoots = ~careful & (step * w > w * w)
        if not overshoots.any():
            return w - step, float((gradient + slope) @ step)
        careful |= overshoots
        curvature = np.where(overshoots, curvature / (q - 1), curvature)
