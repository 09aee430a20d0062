"""Bayesian GLMs by Laplace's approximation: a Gaussian at the posterior's peak. PRML 4.4."""

import math
from dataclasses import replace

import numpy as np

from glmviz.models import evidence, glm, messages
from glmviz.models.bases import Features
from glmviz.models.data import Array
from glmviz.models.fit import Fit, Problem, Status
from glmviz.models.likelihood import Likelihood
from glmviz.models.linalg import inverse_of_triangle
from glmviz.models.penalty import Penalty
from glmviz.models.softmax import SoftmaxLikelihood
from glmviz.models.stand_ins import features_for

BOUND = math.log(1e6)  # on |ln α|
STRIDES = 6  # of the scan, from 0 to either bound
STRIDE = BOUND / STRIDES


def posterior(problem: Problem, previous: Fit | None) -> Fit:
    features = features_for(problem)
    likelihood = glm.sharp_likelihood(problem, features)
    alpha = problem.model.alpha
    if alpha is None and len(problem.data):
        fit = _most_evident(problem, features, likelihood, previous)
    else:
        warm = glm.warm_start(problem, features, previous)
        fit = _at(alpha or evidence.WITHOUT_POINTS[0], problem, features, likelihood, warm)
    if (family := problem.model.family) and not problem.model.has_classes:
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
    hessian = likelihood.hessian(likelihood.mean(z)) + bowl
    hessian.flat[:: len(theta) + 1] *= 1 + 1e-14  # so that rounding cannot make it indefinite
    lower = np.linalg.cholesky(hessian)
    root = inverse_of_triangle(lower.T)
    log_prior_height = features.size * math.log(alpha) / 2 + features.log_volume()  # of each row
    if solution.axes is not None:
        root = likelihood.each_row(solution.axes) @ root
        log_prior_height += np.log(solution.axes.diagonal()).sum()
    if isinstance(likelihood, SoftmaxLikelihood):
        root = (likelihood.mixing @ root.reshape(likelihood.rows, -1)).reshape(-1, len(theta))
    # PRML (4.137): the height of the peak, times its width over the prior's.
    log_evidence = (
        -likelihood.loss(z)
        - theta @ bowl @ theta / 2
        + likelihood.rows * log_prior_height
        - np.log(lower.diagonal()).sum()
    )
    status: Status = "ok" if solution.optimum.converged else "not_converged"
    message = "" if solution.optimum.converged else messages.NOT_CONVERGED
    weights = solution.coefficients
    return Fit(problem, features, weights, status, message, root, alpha, None, float(log_evidence))


def _most_evident(
    problem: Problem, features: Features, likelihood: Likelihood, previous: Fit | None
) -> Fit:
    """Scan ln α outward from 0, as far as a higher peak could lie, and close in on the best."""
    fits: dict[float, Fit] = {}
    heights: dict[float, float] = {}
    before = previous.memo if previous and isinstance(previous.memo, dict) else {}

    def visit(log_alpha: float) -> Fit:
        known = before | fits
        nearest = min(known, key=lambda tried: abs(tried - log_alpha), default=None)
        warm = None if nearest is None else glm.warm_start(problem, features, known[nearest])
        fit = fits[log_alpha] = _at(math.exp(log_alpha), problem, features, likelihood, warm)
        heights[log_alpha] = fit.log_evidence or 0.0
        return fit

    for strides in range(0, -STRIDES - 1, -1):
        if _prior_share(visit(strides * STRIDE)) < 0.1:
            break  # the prior has no say left, so a weaker one only spreads itself thinner
    for strides in range(1, STRIDES + 1):
        fit = visit(strides * STRIDE)
        z = likelihood.scores(likelihood.flat(fit.coefficients))
        peak = -likelihood.loss(z) - math.exp(strides * STRIDE) * (fit.weights**2).sum() / 2
        if peak < max(heights.values()):
            break  # the evidence lies below the peak's height, which a stronger prior lowers
    for _ in range(12):
        if (place := _next_place(heights)) is None:
            break
        visit(place)
    best = max(heights, key=heights.__getitem__)
    bound = messages.ALPHA_HIGH if best > 0 else messages.ALPHA_LOW
    said = fits[best].message or (bound if abs(best) > BOUND - 1e-9 else "")
    return replace(fits[best], message=said, memo=fits)


def _prior_share(fit: Fit) -> float:
    """α E‖w‖². The log evidence's slope in ln α is half of M less this."""
    assert fit.root is not None and fit.alpha is not None
    roots = fit.features.to_weights() @ fit.root.reshape(-1, fit.features.size, fit.root.shape[1])
    return fit.alpha * float((fit.weights**2).sum() + (roots**2).sum())


def _next_place(heights: dict[float, float]) -> float | None:
    """The top of the parabola through the three best places, or None once that is the best."""
    best = max(heights, key=heights.__getitem__)
    left = max((place for place in heights if place < best), default=None)
    right = min((place for place in heights if place > best), default=None)
    if left is None or right is None:
        return None
    a, b = sorted(heights, key=lambda place: abs(place - best))[1:3]
    slope_a, slope_b = ((heights[place] - heights[best]) / (place - best) for place in (a, b))
    bend = (slope_a - slope_b) / (a - b)
    top = (best + a - slope_a / bend) / 2 if bend < 0 else math.inf
    if abs(top - best) < 1e-3 and abs(a - best) < 0.1:
        return None
    if not left < top < right or abs(top - best) < 1e-3:
        top = (2 * best + (left if best - left > right - best else right)) / 3
    return top
