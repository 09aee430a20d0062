"""Bayesian GLMs by Laplace's approximation: a Gaussian at the posterior's peak. PRML 4.4."""

import math
from dataclasses import replace

import numpy as np

from glmviz.models import evidence, glm, messages
from glmviz.models.bases import Features
from glmviz.models.data import Array
from glmviz.models.fit import Fit, Problem, Status
from glmviz.models.likelihood import Likelihood, SoftmaxLikelihood
from glmviz.models.penalty import Penalty

LOG_ALPHAS = np.linspace(math.log(1e6), math.log(1e-6), 13)  # scanned from the strongest prior


def posterior(problem: Problem, previous: Fit | None) -> Fit:
    features = glm.features_for(problem)
    likelihood = glm.likelihood_of(problem, features.design(problem.data.x))
    alpha = problem.model.alpha
    if alpha is None and len(problem.data):
        fit = _most_evident(problem, features, likelihood)
    else:
        warm = glm.warm_start(problem, features, previous)
        fit = _at(alpha or evidence.WITHOUT_POINTS[0], problem, features, likelihood, warm)
    if family := problem.model.family:
        assert fit.log_evidence is not None
        base = float(family.log_base(likelihood.y).sum())
        return replace(fit, log_evidence=fit.log_evidence + base)
    return fit


def _at(
    alpha: float, problem: Problem, features: Features, likelihood: Likelihood, warm: Array | None
) -> Fit:
    """The posterior under one prior. Its log evidence still lacks Σ ln b(y)."""
    solution = glm.solve_ridge(likelihood, features, Penalty(alpha, free_intercept=False), warm)
    likelihood, bowl, theta = solution.likelihood, solution.bowl, solution.optimum.theta
    z = likelihood.scores(theta)
    lower = np.linalg.cholesky(likelihood.hessian(likelihood.mean(z)) + bowl)
    root = np.linalg.inv(lower.T)
    prior_roots = math.sqrt(alpha) * features.to_weights().diagonal()
    if solution.axes is not None:
        root = likelihood.each_row(solution.axes) @ root
        prior_roots = prior_roots * solution.axes.diagonal()
    if isinstance(likelihood, SoftmaxLikelihood):
        root = (likelihood.mixing @ root.reshape(likelihood.rows, -1)).reshape(-1, len(theta))
    # PRML (4.137): the height of the peak, times its width over the prior's.
    log_evidence = (
        -likelihood.loss(z)
        - theta @ bowl @ theta / 2
        + likelihood.rows * np.log(prior_roots).sum()
        - np.log(lower.diagonal()).sum()
    )
    status: Status = "ok" if solution.optimum.converged else "not_converged"
    message = "" if solution.optimum.converged else messages.NOT_CONVERGED
    weights = solution.coefficients
    return Fit(problem, features, weights, status, message, root, alpha, None, float(log_evidence))


def _most_evident(problem: Problem, features: Features, likelihood: Likelihood) -> Fit:
    """Scan ln α, then close in on the best by parabolas through it and its neighbours."""
    fits: dict[float, Fit] = {}

    def height(log_alpha: float) -> float:
        if log_alpha not in fits:
            nearest = min(fits, key=lambda tried: abs(tried - log_alpha), default=None)
            warm = None if nearest is None else fits[nearest].coefficients
            fits[log_alpha] = _at(math.exp(log_alpha), problem, features, likelihood, warm)
        return fits[log_alpha].log_evidence or 0.0

    best = max(LOG_ALPHAS.tolist(), key=height)
    if best in (LOG_ALPHAS[0], LOG_ALPHAS[-1]):
        said = messages.ALPHA_HIGH if best > 0 else messages.ALPHA_LOW
        return replace(fits[best], message=fits[best].message or said)
    for spacing in (LOG_ALPHAS[0] - LOG_ALPHAS[1], 0.5, 0.05):
        left, middle, right = height(best - spacing), height(best), height(best + spacing)
        if (bend := 2 * middle - left - right) > 0:
            height(best + spacing * float(np.clip((right - left) / (2 * bend), -4, 4)))
        best = max(fits, key=height)
    return fits[best]
