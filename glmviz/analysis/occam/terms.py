"""One fit's log evidence, as fit less Occam penalty: in all, and along each eigenvector.

For a GLM these are of Laplace's approximation, whatever the canvas's posterior is.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from glmviz.fitting import Fit, laplace, precisions
from glmviz.fitting.qr_cache import reduce_points
from glmviz.numerics.arrays import Array


class Terms(NamedTuple):
    """Numbers for one α, or arrays along a sweep."""

    log_evidence: Any
    penalty: Any  # ln p(t | m) − ln p(t), which is never negative
    gamma: Any  # the effective number of parameters. PRML (3.91)
    weight_cost: Any  # 2αE_W(m) = α mᵀm, which equals γ at the best α. PRML (3.92)
    weights: Array  # m, with classes end to end

    @property
    def log_likelihood(self) -> Any:
        """ln p(t | m): how well the most probable weights fit."""
        return self.log_evidence + self.penalty


class Directions(NamedTuple):
    """The posterior along the eigenvectors of the loss's Hessian, βΦᵀΦ. PRML 3.5.3."""

    alpha: float
    lambdas: Array  # the eigenvalues, the largest first
    m: Array  # the mode. Of several eigenvectors, each points the way that makes it positive

    @property
    def gamma(self) -> float:
        return float((self.lambdas / (self.alpha + self.lambdas)).sum())

    @property
    def w_ml(self) -> Array:
        """The likelihood's peak; NaN along a direction in which it is flat."""
        return self.m * (1 + self.alpha / np.where(self.lambdas > 0, self.lambdas, np.nan))

    @property
    def well_determined(self) -> int:
        """How many have λᵢ > α, so that the points count for more than the prior."""
        return int(np.count_nonzero(self.lambdas > self.alpha))


def _weights_factor(fit: Fit) -> Array:
    """U, where UUᵀ is the covariance of the flat weights. It has a column a free weight."""
    U = fit.covariance_factor
    if state := fit.state(laplace.State):
        U = state.best.solution.covariance_factor_for(state.best.theta.covariance_factor)
    assert U is not None
    by_class = U.reshape(-1, fit.features.size, U.shape[1])
    return (fit.features.weights_matrix() @ by_class).reshape(U.shape)


def terms_of(fit: Fit) -> Terms:
    """Of a Bayesian fit; NaN, if its arithmetic failed."""
    alpha, m = fit.alpha, fit.at_mode.weights.ravel()
    if alpha is None or fit.covariance_factor is None:
        return Terms(math.nan, math.nan, math.nan, math.nan, m * math.nan)
    if state := fit.state(laplace.State):
        log_narrowing = state.best.log_narrowing
    else:
        log_det = np.log(fit.covariance_factor.diagonal()).sum() + fit.features.log_volume()
        log_narrowing = len(m) * math.log(alpha) / 2 + log_det
    U, weight_cost = _weights_factor(fit), alpha * float(m @ m)
    gamma = max(U.shape[1] - alpha * float(np.vdot(U, U)), 0.0)  # M − α tr S
    return Terms(fit.log_evidence, weight_cost / 2 - log_narrowing, gamma, weight_cost, m)


def directions(fit: Fit) -> Directions:
    alpha, beta, weights = fit.alpha, fit.beta, fit.at_mode.weights.ravel()
    assert alpha is not None
    if beta is not None:
        features = fit.problem.penalised_features()
        svd = precisions.decompose(features, reduce_points(fit.problem, features, fit).R)
        lambdas, m = beta * svd.sigma**2, svd.mean(alpha / beta)
    else:
        vectors, widths, _ = np.linalg.svd(_weights_factor(fit), full_matrices=False)
        lambdas = widths[::-1] ** -2.0 - alpha  # S⁻¹ has the eigenvalues α + λᵢ
        lambdas[lambdas < 1e-9 * alpha] = 0.0  # what is left is rounding
        m = weights @ vectors[:, ::-1]
    return Directions(alpha, lambdas, np.abs(m) if len(weights) > 1 else weights)
