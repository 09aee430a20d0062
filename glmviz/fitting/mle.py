"""A GLM's maximum likelihood, which need not exist, and what to show when it does not."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from glmviz.fitting import messages
from glmviz.fitting.fit import Fit, Problem
from glmviz.fitting.glm import find_optimum, likelihood_of, ridge, sharp_likelihood, warm_start
from glmviz.models import newton
from glmviz.models.bases import Features
from glmviz.models.families import POISSON
from glmviz.models.likelihood import Likelihood
from glmviz.models.penalties import Penalty
from glmviz.numerics import separability
from glmviz.numerics.arrays import Array
from glmviz.numerics.linalg import Directions, capped, minimum_norm, qr_r
from glmviz.numerics.margins import Margins

LIGHT_PENALTIES = (1e-3, 1e-5, 1e-7, 1e-9)  # λ where the likelihood has no maximum
LIGHT_SCORE_PENALTIES = (1e-3, 1e-6, 1e-9, 1e-12, 1e-15, 1e-18, 1e-21)  # λ, on the scores
ALL_RIGHT = 0.69  # just under ln 2, the least that one misclassified point costs


def maximum_likelihood(problem: Problem, previous: Fit | None) -> Fit:
    if previous is not None and _still_separates(previous, problem):
        return lightly_penalised(problem, messages.SEPARABLE, previous)
    was_plain = previous is None or previous.status == "ok"
    plain = _plain_maximum(problem, previous) if was_plain else None
    return plain or _careful_maximum(problem, previous)


def _still_separates(previous: Fit, problem: Problem) -> bool:
    """If the last fit gets every one of these points right, that proves them separable."""
    if previous.status != "no_maximum" or previous.data.classes != problem.data.classes:
        return False
    is_alike = (previous.model, previous.problem.frame) == (problem.model, problem.frame)
    return is_alike and problem.model.is_classifier and _is_all_right(previous, problem)


def _is_all_right(fit: Fit, problem: Problem) -> bool:
    return bool((fit.classes(fit.features.design(problem.data.X)) == problem.data.y).all())


def _plain_maximum(problem: Problem, previous: Fit | None) -> Fit | None:
    """The usual case: a few weights, which Newton's method brings to rest in a round bowl."""
    basis = problem.model.basis_on(problem.frame)
    if basis.size > 10:
        return None
    likelihood = sharp_likelihood(problem, basis)
    warm = warm_start(problem, basis, previous)
    start = None if warm is None else likelihood.flat(warm)
    optimum = _unpenalised(problem, likelihood, start, steps=15)
    if _is_true_minimum(optimum, roundness=1e-6):
        return Fit(problem, basis, likelihood.weights(optimum.theta))
    return None


def _whitened(problem: Problem) -> tuple[Features, Array, Directions, Array]:
    """Features, R of their Φ, its directions, and Φ along those, whose columns are orthonormal."""
    features = problem.model.basis_on(problem.frame).conditioned(problem.near)
    design = problem.design(features)
    factor = qr_r(capped(design))
    directions = Directions.of(factor)
    return features, factor, directions, (directions.row_space.T @ design.T).T


def _careful_maximum(problem: Problem, previous: Fit | None) -> Fit:
    """Work along the directions that the points can see, and ask whether there is a maximum."""
    model, data = problem.model, problem.data
    features, factor, directions, design = _whitened(problem)
    likelihood = likelihood_of(problem, design).sharpened()
    warm = warm_start(problem, features, previous if previous and previous.status == "ok" else None)
    start = None if warm is None else likelihood.flat(warm @ factor.T @ directions.left)
    optimum = _unpenalised(problem, likelihood, start, steps=30)

    # Newton's method usually proves the answer either way; the rest goes to `separation`.
    if not _is_true_minimum(optimum, roundness=1e-9):
        if model.is_classifier and likelihood.loss(likelihood.scores(optimum.theta)) < ALL_RIGHT:
            return lightly_penalised(problem, messages.SEPARABLE, previous)
        if reason := _why_no_maximum(problem, design):
            return lightly_penalised(problem, reason, previous)
        optimum = newton.minimise(likelihood, np.zeros_like(optimum.hessian), optimum.theta)
    coefficients = likelihood.weights(optimum.theta) @ directions.row_space.T
    if not optimum.converged:
        return Fit(problem, features, coefficients, "not_converged", messages.NOT_CONVERGED)
    if not directions.null_space.size:
        return Fit(problem, features, coefficients)
    coefficients = minimum_norm(coefficients, directions.null_space, features.to_weights())
    message = messages.underdetermined(features.size, len(data), directions.row_space.shape[1])
    return Fit(problem, features, coefficients, "underdetermined", message)


def _unpenalised(
    problem: Problem, likelihood: Likelihood, warm: Array | None, steps: int
) -> newton.Optimum:
    """A short search, since there may be no minimum to find."""
    size = likelihood.rows * likelihood.design.shape[1]
    enough = ALL_RIGHT if problem.model.is_classifier else -np.inf
    return find_optimum(likelihood, np.zeros((size, size)), warm, steps, enough, patient=False)


def _is_true_minimum(optimum: newton.Optimum, roundness: float) -> bool:
    """Whether it came to rest in a bowl, and not on a slope too slight to compute."""
    if not optimum.step_converged:
        return False
    curvatures = np.linalg.eigvalsh(optimum.hessian)
    return bool(curvatures[0] > roundness * curvatures[-1])


def _why_no_maximum(problem: Problem, design: Array) -> str:
    data = problem.data
    if problem.model.is_classifier:
        reasons = {"separable": messages.SEPARABLE, "touching": messages.PARTLY_SEPARABLE}
        return reasons.get(
            separability.verdict(Margins.of_classes(design, data.y, data.classes)), ""
        )
    if data.y.all():
        return ""  # Gamma, or Poisson with no zero count
    has_maximum = separability.verdict(Margins.of_counts(design, data.y)) == "overlapping"
    return "" if has_maximum else messages.ZERO_COUNTS


def lightly_penalised(problem: Problem, reason: str, previous: Fit | None) -> Fit:
    """A fit to show where there is no best one. If the classes can be separated, it does so."""
    # When every outcome is the same, it is the intercept that runs away.
    free_intercept = not problem.model.textbook and not is_one_sided(problem)
    before: list[Fit] = (
        previous.solver_state if previous and isinstance(previous.solver_state, list) else []
    )
    if before and abs(len(before[0].data) - len(problem.data)) > 1:
        before = before[:1]  # the weaker the penalty, the further a fit moves with its points
    fits: list[Fit] = []
    for number, lam in enumerate(LIGHT_PENALTIES):
        # The best start is the last fit at this same λ, and the next best is the one just made.
        start = before[number] if number < len(before) else fits[-1] if fits else previous
        fits.append(ridge(problem, Penalty(lam, 2.0, free_intercept), start))
        if reason != messages.SEPARABLE or _is_all_right(fits[-1], problem):
            return replace(fits[-1], status="no_maximum", message=reason, solver_state=fits)
    if separator := _separator(problem):
        return replace(separator, status="no_maximum", message=reason, solver_state=fits)
    return replace(
        fits[-1], status="no_maximum", message=messages.BARELY_SEPARABLE, solver_state=fits
    )


def _separator(problem: Problem) -> Fit | None:
    """A fit that gets every point right, where that takes weights too large for any ridge.

    Its penalty is on the scores at the points, so it does not matter how alike the bases look.
    """
    features, _, directions, design = _whitened(problem)
    likelihood = likelihood_of(problem, design).sharpened()
    theta = np.zeros(likelihood.rows * design.shape[1])
    with suppress(np.linalg.LinAlgError):
        for lam in LIGHT_SCORE_PENALTIES:
            theta = newton.minimise(likelihood, lam * np.eye(len(theta)), theta).theta
            found = Fit(problem, features, likelihood.weights(theta) @ directions.row_space.T)
            if _is_all_right(found, problem):
                return found
    return None


def is_one_sided(problem: Problem) -> bool:
    """Whether a class has no points, or every count is zero: then the intercept has no best."""
    y = problem.data.y
    if problem.model.is_classifier:
        return not all(np.count_nonzero(y == k) for k in range(max(problem.data.classes, 2)))
    return problem.model.family is POISSON and not y.any()
