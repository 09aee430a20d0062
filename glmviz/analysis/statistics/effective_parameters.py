"""How many weights the points determine: the hat matrix's trace, or under Bayes, γ."""

import numpy as np

from glmviz.analysis import Assessment
from glmviz.analysis.hat_matrix import penalty_curvature
from glmviz.fitting import glm_fit
from glmviz.numerics.qr import qr_r
from glmviz.numerics.subspaces import Subspaces


def effective_parameters(train: Assessment) -> float | None:
    fit, model = train.fit, train.model
    if not (train.is_training and len(fit.data) and model.has_likelihood) or fit.data.classes == 1:
        return None
    if model.has_posterior and not fit.has_covariance:
        return None
    if (U := fit.covariance_factor) is not None and not model.is_linear_regression:
        # γ = Σ λᵢ/(α + λᵢ), and the posterior's variances are 1/(α + λᵢ).
        factor = fit.features.weights_matrix() @ U.reshape(-1, fit.features.size, U.shape[1])
        return max(U.shape[1] - (fit.alpha or 0.0) * float(np.square(factor).sum()), 0.0)
    if model.family is None:
        return _of_softmax(train)
    return float(train.hat.effective_parameters) if train.hat else None


def _of_softmax(train: Assessment) -> float | None:
    """A shift of every class's weights changes nothing, so one class's do not count."""
    fit = train.fit
    if not np.isfinite(train.scores).all():
        return None
    if fit.model.is_unpenalised:
        return (fit.data.classes - 1.0) * Subspaces.of(qr_r(train.design)).row_space.shape[1]
    if fit.model.power <= 1:
        is_zero = fit.weights == 0
        return float(np.count_nonzero(~is_zero) - np.count_nonzero(~is_zero.any(axis=0)))
    likelihood = glm_fit.likelihood_of(fit.problem, train.design, centred=False)
    H = likelihood.hessian(likelihood.mean(train.scores))
    L = likelihood.each_row(fit.features.weights_matrix())
    total = H + L.T * penalty_curvature(fit) @ L
    damping = np.diag(1e-10 * total.diagonal() + 1e-200)  # for the free intercepts' shift
    return float(np.linalg.solve(total + damping, H).trace())
