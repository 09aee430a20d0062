"""The lasso and the other powers q on huge powers of x, as in textbook mode on years.

In floating point, converting between the weights and the coefficients loses every digit. So
`lq.minimise` works on both, end to end, and each step makes them agree using `Decimal`.
"""

from decimal import Decimal, localcontext
from functools import partial

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.fitting import Fit
from glmviz.models import lq
from glmviz.models.bases.preconditioned import PreconditionedBasis, digits_for, exactly, powers_in
from glmviz.models.lasso import lasso
from glmviz.models.likelihood import ScalarLikelihood
from glmviz.models.penalties import Penalty
from glmviz.numerics.active_set import ActiveSet
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import qr_r
from glmviz.numerics.triangular import forward_substitute

MAX_WEIGHTS = 28  # decimals are too slow for more


def can_fit(likelihood: ScalarLikelihood) -> bool:
    """`likelihood` is on Newton's basis. Its nonzero columns must be independent."""
    design = likelihood.design
    if design.shape[1] > MAX_WEIGHTS:
        return False
    return bool(np.linalg.cond(qr_r(design[:, design.any(axis=0)])) < 1e10)


def fit(ridge: Fit, likelihood: ScalarLikelihood) -> Fit:
    """From the ridge fit, whose features are preconditioned."""
    assert isinstance(ridge.features, PreconditionedBasis)
    newton_basis, penalty = ridge.features.newton_basis, ridge.model.penalty
    # The loss sees only the coefficients, and the penalty only the weights.
    padded = likelihood.on(np.hstack([likelihood.design, np.zeros_like(likelihood.design)]))
    strengths = np.append(np.zeros(newton_basis.size), penalty.strengths(newton_basis.size))
    start = np.append(ridge.without_preconditioning().coefficients, ridge.weights)
    with localcontext(prec=2 * digits_for(newton_basis)):  # the normal equations need twice as many
        step = partial(_step, likelihood, powers_in(newton_basis), penalty)
        both, converged = lq.minimise(padded, penalty, start, strengths, step)
    coefficients, weights = np.split(both, 2)
    result = Fit(ridge.problem, newton_basis, coefficients, own_weights=weights)
    return result.if_converged(converged)


def _step(
    likelihood: ScalarLikelihood,
    powers: Array,
    penalty: Penalty,
    h: Array,
    both: Array,
    last: Array,
) -> tuple[Array, float]:
    (coefficients, w), is_nonzero = np.split(both, 2), np.asarray(likelihood.design.any(axis=0))
    gradient, R = likelihood.gradient(h), likelihood.hessian_factor(h, is_nonzero)
    t = R @ coefficients[is_nonzero] - forward_substitute(R, gradient[is_nonzero])
    exact = _ExactSet(exactly(R) @ powers[is_nonzero], exactly(t), 1e-30 * penalty.lam)
    strengths = penalty.strengths(len(w))
    if penalty.q <= 1:
        l1_weights, guess = penalty.tangents(w, strengths), np.split(last, 2)[1]
        exact.used = np.flatnonzero(guess)
        signs = np.sign(lasso(exact, l1_weights, guess))
        exact.used = np.flatnonzero(signs)
        exact.best((l1_weights * signs)[exact.used])
        gain = l1_weights @ (np.abs(w) - np.abs(exact.w.astype(float)))
    else:
        slope = penalty.gradient(w, strengths)

        def solve(curvature: Array) -> Array:
            return w - exact.best(slope - curvature * w, curvature)

        in_weights = (exactly(gradient) @ powers).astype(float)
        diagonal = exact.gram.diagonal().astype(float)
        gain = slope @ lq.guarded_step(solve, in_weights, diagonal, w, penalty, strengths)
    target = np.append(powers @ exact.w, exact.w).astype(float)
    return target, float(gain + gradient @ (coefficients - target[: len(w)]))


class _ExactSet(ActiveSet):
    """Solves the normal equations in decimals, and keeps the last answer unrounded."""

    def __init__(self, A: Array, b: Array, damping: float) -> None:
        super().__init__(A, b, np.arange(A.shape[1]))
        self.gram = A.T @ A + exactly(damping * np.eye(A.shape[1]))  # in case points are few
        self.moments = b @ A

    def best(self, slopes: Array, curvature: Array | float = 0.0) -> Array:
        used = self.used
        matrix = self.gram[used][:, used] + exactly(curvature * np.eye(len(used)))
        self.w = np.full(len(self.gram), Decimal(0))
        self.w[used] = _solve_positive_definite(matrix, self.moments[used] - exactly(slopes))
        return self.w[used].astype(float)

    def negative_gradient(self, w: Array) -> Array:
        return (self.moments - self.gram @ self.w).astype(float)


def _solve_positive_definite(matrix: Array, b: Array) -> Array:
    """Gaussian elimination, in place. A positive definite matrix needs no pivoting."""
    checkpoint()
    for k in range(len(b)):
        shares = matrix[k, k + 1 :] / matrix[k, k]
        b[k + 1 :] -= shares * b[k]
        for row, share in enumerate(shares, start=k + 1):
            matrix[row, row:] -= share * matrix[k, row:]
    for k in reversed(range(len(b))):
        b[k] = (b[k] - matrix[k, k + 1 :] @ b[k + 1 :]) / matrix[k, k]
    return b
