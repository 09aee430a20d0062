"""Fits linear regression, by the formulae in `glmviz.models`.

They are given R of [Φ t] in place of the points. Since ‖Φw − t‖ = ‖R (w, −1)‖, its few rows are a
small data set with the same answer.
"""

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np

from glmviz.fitting import Fit, Frame, Model, Problem, Reason, lq_fit, precisions
from glmviz.fitting.qr_cache import by_cholesky, reduce_points
from glmviz.models import bayesian_regression, evidence
from glmviz.models.bases import Features
from glmviz.models.families.gaussian import GAUSSIAN
from glmviz.models.least_squares import least_squares
from glmviz.models.likelihood import ScalarLikelihood
from glmviz.models.ridge import ridge
from glmviz.numerics.arrays import Array
from glmviz.numerics.qr import BLOCK
from glmviz.numerics.subspaces import minimum_norm
from glmviz.numerics.triangular import back_substitute


def fit(problem: Problem, previous: Fit | None) -> Fit:
    model = problem.model
    if model.is_unpenalised:
        return _least_squares(problem, previous)
    if model.power == 2:
        result = _ridge_or_bayes(problem, previous)
        if result.coefficients @ result.coefficients < 1e12:
            return result  # small terms cannot cancel much
    elif exact := lq_fit.on_huge_powers(problem):
        return exact
    else:
        result = _lq(problem, previous)
    if _cancellation(result) > 1e13:  # under three digits are left
        return result.with_status("not_converged", Reason.ROUNDING)
    return result


def _least_squares(problem: Problem, previous: Fit | None) -> Fit:
    was_plain = previous is None or previous.features == problem.basis or len(problem.data) <= BLOCK
    if was_plain and (reduced := by_cholesky(problem, problem.basis, previous)):
        w = back_substitute(reduced.Phi[:-1], reduced.t[:-1])  # Φ has full rank
        return Fit(problem, problem.basis, w, solver_state=reduced)
    features = problem.basis.conditioned(problem.data.X)
    reduced = reduce_points(problem, features, previous)
    w, null_space = least_squares(reduced.Phi[:-1], reduced.t[:-1])
    if null_space.size:  # of the many best fits, take that of least weights, w₀ aside
        w = minimum_norm(w, null_space, features.weights_matrix()[1:])
    rank = features.size - null_space.shape[1]
    return Fit(problem, features, w, solver_state=reduced).with_rank(rank)


def _ridge(problem: Problem, features: Features, previous: Fit | None) -> Fit:
    reduced, penalty = reduce_points(problem, features, previous), problem.model.penalty
    L = penalty.penalised_rows(features.weights_matrix())
    w = ridge(reduced.Phi, reduced.t, penalty.lam, L)
    return Fit(problem, features, w, solver_state=reduced)


def _bayes(problem: Problem, features: Features, previous: Fit | None) -> Fit:
    reduced = reduce_points(problem, features, previous)
    alpha, beta, reasons = problem.model.alpha, problem.model.beta, list[Reason]()
    if alpha is None or beta is None:
        alpha, beta, reasons = precisions.choose(problem, features, reduced.R)
    L = features.weights_matrix()
    m, U, E = bayesian_regression.posterior(reduced.Phi, reduced.t, alpha, beta, L)
    log_evidence = evidence.log_evidence(alpha, beta, len(problem.data), E, U)
    if problem.data.weights is not None:  # a row's noise precision is β times its weight
        log_evidence += float(np.log(problem.data.weights).sum()) / 2
    return Fit(
        problem,
        features,
        m,
        reasons=tuple(reasons),
        solver_state=reduced,
        covariance_factor=U,
        alpha=alpha,
        beta=beta,
        log_evidence=log_evidence + features.log_volume(),
    )


def _ridge_or_bayes(problem: Problem, previous: Fit | None) -> Fit:
    """With Φ itself if it is well conditioned, and otherwise after a change of basis."""
    model, X = problem.model, problem.data.X
    basis, solve = problem.basis, _bayes if model.has_posterior else _ridge
    if basis.is_bounded_on(X):
        return solve(problem, basis, previous)
    if not model.has_posterior or (model.alpha and model.beta):
        with suppress(np.linalg.LinAlgError):  # preconditioning is slow, and may not be needed
            result = solve(problem, basis.conditioned(X), previous)
            if _cancellation(result) < 1e5:
                return result
    return solve(problem, problem.penalised_features(), previous)


def _lq(problem: Problem, previous: Fit | None) -> Fit:
    basis, penalty = problem.basis, problem.model.penalty
    reduced = reduce_points(problem, basis, previous)
    L = penalty.penalised_rows(basis.weights_matrix())
    likelihood = ScalarLikelihood(GAUSSIAN, reduced.Phi, reduced.t)
    start = partial(ridge, reduced.Phi, reduced.t, penalty.lam, L)
    return replace(lq_fit.fit(problem, likelihood, previous, start), solver_state=reduced)


def _cancellation(fit: Fit) -> float:
    """How large the terms are, beside ‖t‖, that add up to the residuals and the penalty."""
    lam = fit.alpha / fit.beta if fit.alpha and fit.beta else fit.model.lam
    R, sizes = np.abs(reduce_points(fit.problem, fit.features, fit).R), np.abs(fit.coefficients)
    penalised = math.sqrt(lam) * np.abs(fit.features.weights_matrix()) @ sizes
    return float(max(penalised.max(), (R[:, :-1] @ sizes).max()) / R[:, -1].max())


def of_every_degree(problem: Problem) -> tuple[Features, Array]:
    """Newton's basis on one input, and its least-squares coefficients at each degree, a row each.

    A lower degree uses the first few functions, so its R is a corner of the highest degree's.
    """
    features = problem.basis.conditioned(problem.data.X)
    reduced, size = reduce_points(problem, features), features.size
    rank = np.count_nonzero(reduced.Phi.any(axis=0))  # one for each distinct x
    rows = np.zeros((size, size))
    targets = np.triu(np.outer(reduced.t[:rank], np.ones(size)))
    rows[:, :rank] = np.linalg.solve(reduced.Phi[:rank, :rank], targets).T
    weights_matrix = features.weights_matrix() if rank < size else np.eye(size)
    for degree in range(rank, size):
        null_space = np.eye(size)[:, rank : degree + 1]
        rows[degree] = minimum_norm(rows[degree], null_space, weights_matrix[1 : degree + 1])
    return features, rows


def svd_strength(model: Model, frame: Frame, X: Array) -> float | None:
    """The λ at which `RidgePath` gives this model's weights; None if it cannot, or not soundly."""
    if not model.is_quadratic or model.is_unpenalised:
        return None
    lam = model.lam
    if model.has_posterior:
        lam = model.alpha / model.beta if model.alpha and model.beta else 0.0
    # An SVD's error in the small singular values is a share of the largest. λ must exceed it.
    return lam if lam > 1e-12 and model.basis_on(frame).is_bounded_on(X) else None
