"""Sends a problem to its algorithm, in `_dispatch`.

The steps round that refine a GLM's fit, and leave linear regression's as it is.
"""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from glmviz.fitting import (
    Fit,
    Problem,
    Reason,
    glm_fit,
    high_leverage,
    laplace,
    linear_fit,
    lq_fit,
    mle,
    pocket,
    posterior,
    shape,
)


def fit(problem: Problem, previous: Fit | None = None) -> Fit:
    """The best weights. A `previous` fit to similar points makes it quicker, never different."""
    with np.errstate(all="ignore"):  # exp overflows harmlessly in a rejected trial step
        return _with_general_reasons(posterior.refined(_at_mode(problem, previous), previous))


def at_mode(problem: Problem, previous: Fit | None = None) -> Fit:
    """The fit, with a GLM's posterior left as Laplace's: all that its evidence needs."""
    with np.errstate(all="ignore"):
        return _at_mode(problem, previous)


def _at_mode(problem: Problem, previous: Fit | None) -> Fit:
    if problem.shape is None and (family := problem.model.family) and family.has_shape:
        return shape.fit(problem, previous, _at_mode)
    return high_leverage.refit(_fit_or_overflow(problem, previous), _fit_or_overflow)


def _fit_or_overflow(problem: Problem, previous: Fit | None = None) -> Fit:
    with suppress(np.linalg.LinAlgError, ArithmeticError):
        found = _dispatch(problem, previous)
        if math.isfinite(found.coefficients.sum()):
            return found
    return _zero_fit(problem).with_status("not_converged", Reason.OVERFLOW)


def _dispatch(problem: Problem, previous: Fit | None) -> Fit:
    model, data = problem.model, problem.data
    if model.is_linear_regression and (len(data) or model.has_posterior):
        return linear_fit.fit(problem, previous)
    if model.has_posterior and (model.family is not None or data.classes > 1):
        return laplace.fit(problem, previous)
    if not len(data):
        return _zero_fit(problem)
    if not model.has_likelihood:
        return pocket.fit(problem, previous)
    is_intercept_free = model.is_unpenalised or not (model.textbook or model.has_posterior)
    if problem.is_multiclass and data.classes == 1:
        return _zero_fit(problem).with_status("no_maximum" if is_intercept_free else "ok")
    if is_intercept_free and mle.is_one_sided(problem):
        reason = Reason.ALL_ALIKE if model.is_classifier else Reason.ZERO_COUNTS
        return mle.lightly_penalised(problem, reason, previous)
    if model.is_unpenalised:
        return mle.maximum_likelihood(problem, previous)
    if model.penalty.q == 2:
        return glm_fit.ridge(problem, model.penalty, previous)
    return lq_fit.on_huge_powers(problem) or lq_fit.glm(problem, previous)


def _zero_fit(problem: Problem) -> Fit:
    return Fit(problem, problem.basis, problem.zeros(problem.basis.size))


def _with_general_reasons(found: Fit) -> Fit:
    """With the reasons that do not depend on the algorithm."""
    data, family, penalty = found.data, found.model.family, found.model.penalty
    if not len(data):
        reason = Reason.EMPTY if found.covariance_factor is None else Reason.PRIOR_ONLY
        return replace(found, status="empty", reasons=(reason,), log_evidence=None)
    if data.classes == 1:
        return found.with_status(found.status, Reason.ONE_CLASS)
    if found.status == "ok" and penalty.lam and penalty.q < 1:
        found = found.with_reason(Reason.LOCAL_OPTIMUM)
    if found.status == "ok" and family and family.is_count and (data.y != np.rint(data.y)).any():
        return found.with_reason(Reason.NOT_COUNTS)
    return found
