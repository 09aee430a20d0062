"""A GLM's maximum likelihood, which need not exist, and what to show when it does not."""

from bisect import bisect_left
from dataclasses import replace
from functools import partial

import numpy as np

from glmviz.checkpoints import relay
from glmviz.fitting import Fit, Problem, Reason
from glmviz.fitting.glm_fit import descend, find_optimum, ridge, solver_likelihood, warm_start
from glmviz.models import newton
from glmviz.models.bases import Features
from glmviz.models.likelihood import Likelihood
from glmviz.models.newton import RidgeObjective
from glmviz.models.penalties import Penalty
from glmviz.numerics import separability
from glmviz.numerics.arrays import Array
from glmviz.numerics.margins import Margins
from glmviz.numerics.qr import capped_rows, qr_r
from glmviz.numerics.subspaces import Subspaces, minimum_norm

LIGHT_PENALTIES = (1e-3, 1e-5, 1e-7, 1e-9)  # λ where the likelihood has no maximum
LIGHT_SCORE_PENALTIES = (1e-3, 1e-6, 1e-9, 1e-12, 1e-15, 1e-18, 1e-21)  # λ, on the scores
SEPARATED_LOSS = 0.69  # just under ln 2, the least that one misclassified point costs


def maximum_likelihood(problem: Problem, previous: Fit | None) -> Fit:
    if previous is not None and _still_separates(previous, problem):
        return lightly_penalised(problem, Reason.SEPARABLE, previous)
    was_plain = previous is None or previous.status == "ok"
    plain = _plain_maximum(problem, previous) if was_plain else None
    return plain or _whitened_maximum(problem, previous)


def _still_separates(previous: Fit, problem: Problem) -> bool:
    """If the last fit gets every one of these points right, that proves them separable."""
    if previous.status != "no_maximum" or previous.data.classes != problem.data.classes:
        return False
    is_alike = (previous.model, previous.problem.frame) == (problem.model, problem.frame)
    return is_alike and problem.model.is_classifier and _separates(previous, problem)


def _separates(fit: Fit, problem: Problem) -> bool:
    return bool((fit.classes(fit.features.design(problem.data.X)) == problem.data.y).all())


def _plain_maximum(problem: Problem, previous: Fit | None) -> Fit | None:
    """The usual case: a few weights for each input, on which Newton's method converges at once."""
    if (basis := problem.basis).size > 10 and not basis.is_wide:
        return None
    likelihood = solver_likelihood(problem, problem.design(basis))
    warm = warm_start(problem, basis, previous)
    start = None if warm is None else likelihood.flat(warm)
    optimum = _unpenalised(problem, likelihood, start, steps=15)
    if _is_true_minimum(optimum, min_eigenvalue_ratio=1e-6):
        return Fit(problem, basis, likelihood.weights(optimum.theta))
    return None


def _whitened(problem: Problem) -> tuple[Features, Array, Subspaces, Array]:
    """Features, R of their Φ, its subspaces, and Φ whitened to have orthonormal columns."""
    features = problem.basis.conditioned(problem.near_inputs)
    design = problem.design(features)
    factor = qr_r(capped_rows(design))
    subspaces = Subspaces.of(factor)
    return features, factor, subspaces, (subspaces.row_space.T @ design.T).T


def _unwhitened(
    problem: Problem, features: Features, subspaces: Subspaces, likelihood: Likelihood, theta: Array
) -> Fit:
    return Fit(problem, features, likelihood.weights(theta) @ subspaces.row_space.T)


def _whitened_maximum(problem: Problem, previous: Fit | None) -> Fit:
    """Work in the row space of Φ, and test whether there is a maximum."""
    features, factor, subspaces, design = _whitened(problem)
    likelihood = solver_likelihood(problem, design.copy("K"))
    warm = warm_start(problem, features, previous if previous and previous.status == "ok" else None)
    start = None if warm is None else likelihood.flat(warm @ factor.T @ subspaces.column_space)
    fit_of = partial(_unwhitened, problem, features, subspaces, likelihood)
    with relay(newton.minimise, Fit, fit_of):
        optimum = _unpenalised(problem, likelihood, start, steps=30)

    # Newton's method usually proves the answer either way; the rest goes to `separability`.
    if not _is_true_minimum(optimum, min_eigenvalue_ratio=1e-9):
        loss = likelihood.loss(likelihood.scores(optimum.theta))
        if loss < _separated_loss(problem):
            return lightly_penalised(problem, Reason.SEPARABLE, previous)
        if reason := _why_no_maximum(problem, design):
            return lightly_penalised(problem, reason, previous)
        J = RidgeObjective(likelihood, np.zeros_like(optimum.hessian))
        with relay(newton.minimise, Fit, fit_of):
            optimum = descend(J, optimum.theta)
    result = fit_of(optimum.theta)
    if not optimum.converged:
        return result.if_converged(False)
    if subspaces.null_space.size:
        L = features.weights_matrix()[1:]
        smallest = minimum_norm(result.coefficients, subspaces.null_space, L)
        result = replace(result, coefficients=smallest)
    return result.with_rank(subspaces.row_space.shape[1])


def _unpenalised(
    problem: Problem, likelihood: Likelihood, warm: Array | None, steps: int
) -> newton.Optimum:
    """A short search, since there may be no minimum to find."""
    size = likelihood.rows * likelihood.design.shape[1]
    enough = _separated_loss(problem)
    return find_optimum(RidgeObjective(likelihood, np.zeros((size, size))), warm, steps, enough)


def _separated_loss(problem: Problem) -> float:
    """A loss so small that it proves every point to be classified rightly."""
    if not problem.model.is_classifier:
        return -np.inf
    return SEPARATED_LOSS * (1.0 if (weights := problem.data.weights) is None else weights.min())


def _is_true_minimum(optimum: newton.Optimum, min_eigenvalue_ratio: float) -> bool:
    """Whether it converged, to a point where the Hessian is positive definite."""
    if not optimum.step_converged:
        return False
    curvatures = np.linalg.eigvalsh(optimum.hessian)
    return bool(curvatures[0] > min_eigenvalue_ratio * curvatures[-1])


def _why_no_maximum(problem: Problem, design: Array) -> Reason | None:
    data = problem.data
    if problem.model.is_classifier:
        verdict = separability.verdict(Margins.of_classes(design, data.y, data.classes))
        return {"separable": Reason.SEPARABLE, "touching": Reason.PARTLY_SEPARABLE}.get(verdict)
    if data.y.all():
        return None  # only a zero count can pull the curve down for ever
    has_maximum = separability.verdict(Margins.of_counts(design, data.y)) == "overlapping"
    return None if has_maximum else Reason.ZERO_COUNTS


def lightly_penalised(problem: Problem, reason: Reason, previous: Fit | None) -> Fit:
    """A fit to show where there is no best one. If the classes can be separated, it does so."""
    # When every outcome is the same, it is the intercept that has no maximum.
    free_intercept = not problem.model.textbook and not is_one_sided(problem)
    before: list[Fit] = (previous and previous.state(list)) or []  # its fits, a λ each
    if before and abs(len(before[0].data) - len(problem.data)) > 1:
        before = before[:1]  # the weaker the penalty, the further a fit moves with its points
    fits: list[Fit] = []
    for number, lam in enumerate(LIGHT_PENALTIES):
        # The best start is the last fit at this same λ, and the next best is the one just made.
        start = before[number] if number < len(before) else fits[-1] if fits else previous
        fits.append(ridge(problem, Penalty(lam, 2.0, free_intercept), start))
        if reason is not Reason.SEPARABLE or _separates(fits[-1], problem):
            result = fits[-1]
            break
    else:
        separator = _separator(problem)
        result, reason = separator or fits[-1], reason if separator else Reason.BARELY_SEPARABLE
    return replace(result, status="no_maximum", reasons=(reason,), solver_state=fits)


def _separator(problem: Problem) -> Fit | None:
    """A fit that gets every point right, where that takes weights too large for any ridge.

    Its penalty is on the scores at the points, so it does not matter how alike the bases look.
    """
    features, _, subspaces, design = _whitened(problem)
    likelihood = solver_likelihood(problem, design)
    fit_of = partial(_unwhitened, problem, features, subspaces, likelihood)
    start, separator = np.zeros(likelihood.rows * design.shape[1]), None

    def separates(lam: float) -> bool:
        nonlocal start, separator
        try:
            with relay(newton.minimise, Fit, fit_of):
                theta = descend(RidgeObjective(likelihood, lam * np.eye(len(start))), start).theta
        except np.linalg.LinAlgError:
            return True  # so that a stronger penalty is tried next
        if is_right := _separates(fit_of(theta), problem):
            separator = fit_of(theta)
        else:
            start = theta
        return is_right

    bisect_left(LIGHT_SCORE_PENALTIES, True, key=separates)  # for the strongest that does
    return separator


def is_one_sided(problem: Problem) -> bool:
    """Whether a class has no points, or every count is zero: then the intercept has no best."""
    y = problem.data.y
    if problem.model.is_classifier:
        return not all(np.count_nonzero(y == k) for k in range(max(problem.data.classes, 2)))
    return not y.any()
