"""A Bayesian GLM's exact posterior, by importance sampling from a wide Student's t."""

import numpy as np
from scipy import linalg, special, stats

from tests.models.cases import design_of


def log_likelihoods(fit, weights):
    """For each draw of the weights, from SciPy's distributions."""
    z, y = weights @ design_of(fit).T, fit.data.y
    if fit.model.kind == "softmax":
        return special.log_softmax(z, axis=1)[:, y, np.arange(len(y))].sum(axis=1)
    if fit.model.kind == "logistic":
        return special.log_expit(z * (2 * y - 1)).sum(axis=1)
    h = np.exp(z.clip(-300, 300))
    if (k := fit.problem.shape) and k < np.inf:
        return stats.nbinom.logpmf(y, k, k / (k + h)).sum(axis=1)
    if fit.model.kind != "gamma":
        return stats.poisson.logpmf(y, h).sum(axis=1)
    return stats.gamma.logpdf(y / unit_of(fit), fit.shape, scale=h / fit.shape).sum(axis=1)


def unit_of(fit):
    return stats.gmean(fit.data.y) if fit.model.kind == "gamma" and not fit.model.textbook else 1.0


def draws(fit):
    """Weights, and their shares of the posterior. The fit supplies only the proposal."""
    rng, size = np.random.default_rng(0), fit.features.size
    count, free = 30_000 if len(fit.data) < 1000 else 3000, np.eye(size)
    if fit.model.kind == "softmax":  # a shift that every class shares changes nothing
        free = np.kron(linalg.null_space(np.ones((1, fit.data.classes))), free)
    root = (
        free.T
        @ np.kron(np.eye(len(free) // size), fit.features.weights_matrix())
        @ fit.covariance_factor
    )
    proposal = stats.multivariate_t(fit.weights.ravel() @ free, 1.2 * root @ root.T, df=6, seed=rng)
    theta = proposal.rvs(count).reshape(count, -1)
    weights = (theta @ free.T).reshape(count, *fit.weights.shape)
    log_prior = -fit.alpha * (theta**2).sum(axis=1) / 2
    shares = special.softmax(log_likelihoods(fit, weights) + log_prior - proposal.logpdf(theta))
    assert 1 / (shares @ shares) > 500, "too few effective draws to judge by"
    return weights[shares > 1e-12], shares[shares > 1e-12]


def predictions(fit, x):
    """The posterior's average of the mean, or of the probabilities, at the rows of `x`."""
    weights, shares = draws(fit)
    z = weights @ fit.model.basis_on(fit.problem.frame).design(x).T
    if fit.model.kind == "softmax":
        return np.tensordot(shares, special.softmax(z, axis=1), 1)
    if fit.model.kind == "logistic":
        return np.array([shares @ special.expit(-z), shares @ special.expit(z)])
    return unit_of(fit) * shares @ np.exp(z)
