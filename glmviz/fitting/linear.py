"""Linear regression: least squares, ridge and the Bayesian posterior. PRML 3.1 and 3.3.

All three need only the triangle R of [Φ t], since ‖Φw − t‖ = ‖R (w, −1)‖. Solving with R keeps
twice the digits of solving with ΦᵀΦ.
"""

import math
from contextlib import suppress

import numpy as np

from glmviz.fitting import evidence, lq, messages
from glmviz.fitting.fit import Fit, Problem
from glmviz.fitting.qr_cache import QRCache, qr_cache_for
from glmviz.fitting.reparametrisation import features_for
from glmviz.models.bases import Basis, Features
from glmviz.models.families import GAUSSIAN
from glmviz.models.likelihood import ScalarLikelihood
from glmviz.numerics.arrays import Array
from glmviz.numerics.linalg import Directions, minimum_norm, qr_r


def maximum_likelihood(problem: Problem, features: Features, summary: QRCache) -> Fit:
    """w = Φ⁺t. PRML (3.15)."""
    directions = Directions.of(summary.factor[:-1, :-1])
    w = directions.row_space @ (directions.left.T @ summary.factor[:-1, -1])
    if not directions.null_space.size:
        return Fit(problem, features, w, solver_state=summary)
    w = minimum_norm(w, directions.null_space, features.to_weights())
    message = messages.underdetermined(
        features.size, len(problem.data), directions.row_space.shape[1]
    )
    return Fit(problem, features, w, "underdetermined", message, solver_state=summary)


def of_every_degree(problem: Problem) -> tuple[Features, Array]:
    """Products on one input, and for each degree up to the model's a row of their coefficients.

    A lower degree uses the first few products, so its triangle is a corner of the highest one's.
    """
    products = problem.model.basis_on(problem.frame).conditioned(problem.data.X)
    factor, size = qr_cache_for(problem, products).factor, products.size
    rank = np.count_nonzero(factor[:, :-1].any(axis=0))  # one for each distinct x
    rows = np.zeros((size, size))
    targets = np.triu(np.outer(factor[:rank, -1], np.ones(size)))
    rows[:, :rank] = np.linalg.solve(factor[:rank, :rank], targets).T
    to_weights = products.to_weights() if rank < size else np.eye(size)
    for degree in range(rank, size):
        null_space = np.eye(size)[:, rank : degree + 1]
        rows[degree] = minimum_norm(rows[degree], null_space, to_weights[: degree + 1])
    return products, rows


def _with_penalty_rows(factor: Array, rows: Array) -> Array:
    """The triangle for ‖Φw − t‖² + ‖rows @ w‖²: a penalty is more rows, whose targets are 0."""
    stacked = np.zeros((len(factor) + len(rows), len(factor)), order="F")
    stacked[: len(factor)] = factor
    stacked[len(factor) :, :-1] = rows
    return qr_r(stacked)


def quadratic(problem: Problem, basis: Basis, previous: Fit | None) -> Fit:
    """Ridge or the posterior."""
    model, X = problem.model, problem.data.X
    solve = posterior if model.has_posterior else ridge
    if basis.is_bounded_on(X):
        return solve(problem, basis, qr_cache_for(problem, basis, previous))
    if not model.has_posterior or (model.alpha and model.beta):
        # The best stand-in can be slow to make, so see first whether the quick one will do.
        with suppress(np.linalg.LinAlgError):
            conditioned = basis.conditioned(X)
            found = solve(problem, conditioned, qr_cache_for(problem, conditioned, previous))
            if cancellation(found) < 1e5:
                return found
    features = features_for(problem)
    return solve(problem, features, qr_cache_for(problem, features, previous))


def cancellation(fit: Fit) -> float:
    """How large the terms are, beside ‖t‖, that add up to the misses and the penalty."""
    lam = fit.alpha / fit.beta if fit.alpha and fit.beta else fit.model.lam
    factor, sizes = np.abs(fit.solver_state.factor), np.abs(fit.coefficients)
    penalised = math.sqrt(lam) * np.abs(fit.features.to_weights()) @ sizes
    return float(max(penalised.max(), (factor[:, :-1] @ sizes).max()) / factor[:, -1].max())


def ridge(problem: Problem, features: Features, summary: QRCache) -> Fit:
    """w = (λI + ΦᵀΦ)⁻¹Φᵀt. PRML (3.28)."""
    upper = _with_penalty_rows(summary.factor, problem.model.penalty.rows(features.to_weights()))
    return Fit(
        problem, features, np.linalg.solve(upper[:-1, :-1], upper[:-1, -1]), solver_state=summary
    )


def lq_penalised(
    problem: Problem, features: Features, summary: QRCache, previous: Fit | None
) -> Fit:
    """The lasso and the other powers, on R's few rows in place of the points."""
    factor = summary.factor
    likelihood = ScalarLikelihood(GAUSSIAN, factor[:, :-1], factor[:, -1])
    w, status, message = lq.solve(
        problem, likelihood, previous, lambda: ridge(problem, features, summary).coefficients
    )
    return Fit(problem, features, w, status, message, solver_state=summary)


def posterior(problem: Problem, features: Features, summary: QRCache) -> Fit:
    """S⁻¹ = αI + βΦᵀΦ and m = βSΦᵀt. PRML (3.53) and (3.54)."""
    points, size, to_weights = len(problem.data), features.size, features.to_weights()
    alpha, beta, message = problem.model.alpha, problem.model.beta, ""
    if alpha is None or beta is None:
        alpha, beta, message = evidence.best_precisions(problem, features, summary.factor)
    upper = _with_penalty_rows(math.sqrt(beta) * summary.factor, math.sqrt(alpha) * to_weights)
    # With R this triangle's corner, S⁻¹ = RᵀR. One solve gives both R⁻¹ and m.
    sides = np.eye(size, size + 1)
    sides[:, -1] = upper[:-1, -1]
    solved = np.linalg.solve(upper[:-1, :-1], sides)
    root, mean = solved[:, :-1], solved[:, -1]
    # PRML (3.86). The last pivot, squared, is 2E(m); the others multiply to the root of |S⁻¹|.
    *pivots, last = upper.diagonal().tolist()
    log_evidence = (
        size / 2 * math.log(alpha)
        + points / 2 * math.log(beta / (2 * math.pi))
        - last * last / 2
        - sum(map(math.log, pivots))
        + features.log_volume()
    )
    return Fit(problem, features, mean, "ok", message, root, alpha, beta, log_evidence, summary)
