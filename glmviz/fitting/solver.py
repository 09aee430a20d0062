"""Sends a model to its algorithm."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from glmviz.fitting import glm, high_leverage, laplace, linear, messages, mle, pocket, posterior
from glmviz.fitting.fit import Fit, Problem
from glmviz.fitting.qr_cache import qr_cache_for
from glmviz.models.families import GAUSSIAN, POISSON


def fit(problem: Problem, previous: Fit | None = None) -> Fit:
    """The best weights. A `previous` fit to similar points makes it quicker, never different."""
    with np.errstate(all="ignore"):  # exp overflows harmlessly in a rejected trial step
        return _with_remark(posterior.refined(at_mode(problem, previous), previous))


def at_mode(problem: Problem, previous: Fit | None = None) -> Fit:
    """The fit, with a GLM's posterior left as Laplace's: all that its evidence needs."""
    with np.errstate(all="ignore"):
        return high_leverage.refit(_attempt(problem, previous), _attempt)


def _attempt(problem: Problem, previous: Fit | None = None) -> Fit:
    with suppress(np.linalg.LinAlgError, ArithmeticError):
        found = _fit(problem, previous)
        if math.isfinite(found.coefficients.sum()):
            return found
    return replace(_nothing(problem), status="not_converged", message=messages.OVERFLOW)


def _fit(problem: Problem, previous: Fit | None) -> Fit:
    model, data = problem.model, problem.data
    if model.family is GAUSSIAN and (len(data) or model.has_posterior):
        return _linear(problem, previous)
    if model.has_posterior and (model.family is not None or data.classes > 1):
        return laplace.fit(problem, previous)
    if not len(data):
        return _nothing(problem)
    if not model.has_likelihood:
        return pocket.fit(problem, previous)
    is_intercept_free = model.is_unpenalised or not (model.textbook or model.has_posterior)
    if problem.is_multiclass and data.classes == 1:
        return replace(_nothing(problem), status="no_maximum" if is_intercept_free else "ok")
    if is_intercept_free and mle.is_one_sided(problem):
        reason = messages.ALL_ALIKE if model.is_classifier else messages.ZERO_COUNTS
        return mle.lightly_penalised(problem, reason, previous)
    if model.is_unpenalised:
        return mle.maximum_likelihood(problem, previous)
    if model.penalty.q == 2:
        return glm.ridge(problem, model.penalty, previous)
    return glm.lq_on_huge_powers(problem) or glm.lq_penalised(problem, previous)


def _linear(problem: Problem, previous: Fit | None) -> Fit:
    model = problem.model
    basis = model.basis_on(problem.frame)
    if model.is_unpenalised:
        conditioned = basis.conditioned(problem.data.X)
        summary = qr_cache_for(problem, conditioned, previous)
        return linear.maximum_likelihood(problem, conditioned, summary)
    if model.penalty.q == 2:
        found = linear.quadratic(problem, basis, previous)
        if found.coefficients @ found.coefficients < 1e12:
            return found  # small terms cannot cancel much
    elif exact := glm.lq_on_huge_powers(problem):
        return exact
    else:
        summary = qr_cache_for(problem, basis, previous)
        found = linear.lq_penalised(problem, basis, summary, previous)
    if linear.cancellation(found) > 1e13:  # under three digits are left
        return replace(found, status="not_converged", message=messages.ROUNDING)
    return found


def _nothing(problem: Problem) -> Fit:
    basis = problem.model.basis_on(problem.frame)
    return Fit(problem, basis, problem.zeros(basis.size))


def _with_remark(found: Fit) -> Fit:
    """What is worth saying about the points themselves."""
    data = found.data
    if not len(data):
        said = messages.EMPTY if found.covariance_factor is None else messages.PRIOR_ONLY
        return replace(found, status="empty", message=said, log_evidence=None)
    if data.classes == 1:
        return replace(found, message=messages.ONE_CLASS)
    if not found.message and found.model.family is POISSON and (data.y != np.rint(data.y)).any():
        return replace(found, message=messages.NOT_COUNTS)
    return found
