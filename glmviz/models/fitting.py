"""Sends a model to its algorithm."""

import math
from dataclasses import replace

import numpy as np

from glmviz.models import glm, laplace, least_squares, messages, perceptron
from glmviz.models.data import Array
from glmviz.models.families import GAUSSIAN, POISSON
from glmviz.models.fit import Fit, Problem


def fit(problem: Problem, previous: Fit | None = None) -> Fit:
    """The best weights. A `previous` fit to similar points makes it quicker, never different."""
    try:
        with np.errstate(all="ignore"):  # exp overflows harmlessly in a rejected trial step
            found = _fit(problem, previous)
            if math.isfinite(found.coefficients.sum()):
                return _with_remark(found)
    except (np.linalg.LinAlgError, OverflowError):
        pass
    return replace(_nothing(problem), status="not_converged", message=messages.OVERFLOW)


def _fit(problem: Problem, previous: Fit | None) -> Fit:
    model, data = problem.model, problem.data
    if model.family is GAUSSIAN and (len(data) or model.has_posterior):
        return _linear(problem, previous)
    if model.has_posterior and (model.family is not None or data.classes > 1):
        return laplace.posterior(problem, previous)
    if not len(data):
        return _nothing(problem)
    if not model.has_likelihood:
        return perceptron.fit(problem)
    if problem.has_rows and data.classes == 1:
        return replace(_nothing(problem), status="ok" if model.has_posterior else "no_maximum")
    if (model.is_unpenalised or not model.textbook) and glm.is_one_sided(problem):
        reason = messages.ALL_ALIKE if model.has_classes else messages.ZERO_COUNTS
        return glm.lightly_penalised(problem, reason, previous)
    if model.is_unpenalised:
        return glm.maximum_likelihood(problem, previous)
    if model.penalty.q == 2:
        return glm.ridge(problem, model.penalty, previous)
    return glm.lq_penalised(problem, _lq_start(problem, previous))


def _linear(problem: Problem, previous: Fit | None) -> Fit:
    model = problem.model
    if model.is_unpenalised:
        steady = model.basis_on(problem.frame).steady(problem.data.x)
        summary = least_squares.summarise(problem, steady, previous)
        return least_squares.maximum_likelihood(problem, steady, summary)
    if model.penalty.q != 2:
        basis = model.basis_on(problem.frame)
        summary = least_squares.summarise(problem, basis, previous)
        return least_squares.lq_penalised(problem, basis, summary, _lq_start(problem, previous))
    features = glm.features_for(problem)
    solve = least_squares.posterior if model.has_posterior else least_squares.ridge
    return solve(problem, features, least_squares.summarise(problem, features, previous))


def _lq_start(problem: Problem, previous: Fit | None) -> Array | None:
    """The previous weights, where the start cannot decide which optimum is found."""
    model = problem.model
    # Under the lasso, softmax rows can shift together at no cost, as can look-alike weights.
    is_unique = model.penalty.q > 1 or (model.penalty.q == 1 and not problem.has_rows)
    basis = model.basis_on(problem.frame)
    if previous is None or previous.status != "ok" or previous.features != basis:
        return None
    if (
        not is_unique
        or len(problem.data) < 2 * basis.size
        or not basis.is_bounded_on(problem.data.x)
    ):
        return None
    return glm.warm_start(problem, basis, previous)


def _nothing(problem: Problem) -> Fit:
    basis = problem.model.basis_on(problem.frame)
    return Fit(problem, basis, problem.zeros(basis.size))


def _with_remark(found: Fit) -> Fit:
    """What is worth saying about the points themselves."""
    data = found.data
    if not len(data):
        said = messages.EMPTY if found.root is None else messages.PRIOR_ONLY
        return replace(found, status="empty", message=said, log_evidence=None)
    if data.classes == 1:
        return replace(found, message=messages.ONE_CLASS)
    if not found.message and found.model.family is POISSON and (data.y != np.rint(data.y)).any():
        return replace(found, message=messages.NOT_COUNTS)
    return found
