"""Sends a problem to its algorithm, in `_dispatch`.

The steps round that refine a GLM's fit, and leave linear regression's as it is.
"""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from glmviz.fitting import glm_fit, high_leverage, laplace, linear_fit, lq_fit, mle, pocket
from glmviz.fitting.diagnosis import with_cause
from glmviz.fitting.fit import Fit
from glmviz.fitting.posterior import refined
from glmviz.fitting.problem import Problem
from glmviz.fitting.reasons import Reason
from glmviz.models.families.family import counts_of

# The shape and the weights are nearly uncorrelated, so each round gains a digit or two.
SHAPE_TOLERANCE = 1e-5
MAX_ROUNDS = 40


@np.errstate(all="ignore")  # exp overflows harmlessly in a rejected trial step
def fit(problem: Problem, previous: Fit | None = None) -> Fit:
    """The best weights. A `previous` fit to similar points makes it quicker, never different."""
    return _with_general_reasons(refined(at_mode(problem, previous), previous))


@np.errstate(all="ignore")
def at_mode(problem: Problem, previous: Fit | None = None) -> Fit:
    """The fit, with a GLM's posterior left as Laplace's: all that its evidence needs."""
    if problem.data.has_shares:  # the solvers, and the tests of separation, take one class a row
        return _of_shares(at_mode(problem.by_outcome, previous), problem)
    if problem.shape is None and (family := problem.model.family) and family.has_shape:
        return _with_best_shape(problem, previous)
    return high_leverage.refit(_fit_or_overflow(problem, previous), _fit_or_overflow)


def _of_shares(result: Fit, problem: Problem) -> Fit:
    """The fit to the outcomes, as one to the shares. Its evidence counts the outcomes' orders."""
    if (log_evidence := result.log_evidence) is not None:
        log_evidence += float(result.family_at(problem.data).log_base(problem.data.y).sum())
    return replace(result, problem=problem, log_evidence=log_evidence)


def _with_best_shape(problem: Problem, previous: Fit | None) -> Fit:
    """The fit of the weights and the shape, each in turn. Its problem holds the best shape."""
    family, data = problem.model.family, problem.data
    assert family is not None
    shape = 1.0  # never the previous fit's, which could lead to another local maximum
    for _ in range(MAX_ROUNDS):
        previous = result = at_mode(replace(problem, shape=shape), previous)
        if not len(data):
            return result
        h = family.link.mean(result.scores(data.X)) * (1 if data.weights is None else data.weights)
        held, shape = shape, family.best_shape(h, counts_of(data.y, data.weights))
        if math.isclose(shape, held, rel_tol=SHAPE_TOLERANCE):
            break
    limit = result if held == math.inf else at_mode(replace(problem, shape=math.inf), result)
    is_finite = _objective(result) < _objective(limit)
    return result if is_finite else limit.with_reason(Reason.SHAPE_INFINITE)


def _objective(fit: Fit) -> float:
    if fit.log_evidence is not None:
        return -fit.log_evidence
    z, y = fit.scores(fit.data.X), fit.data.y
    penalty, w = fit.model.penalty, fit.weights
    log_likelihood = float(fit.family_at(fit.data).log_density(y, z).sum())
    return penalty.value(w, penalty.strengths(len(w))) - log_likelihood


def _fit_or_overflow(problem: Problem, previous: Fit | None = None) -> Fit:
    with suppress(np.linalg.LinAlgError, ArithmeticError):
        result = _dispatch(problem, previous)
        if math.isfinite(result.coefficients.sum()):
            return result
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
    if model.power == 2:
        return glm_fit.ridge(problem, model.penalty, previous)
    return lq_fit.on_huge_powers(problem) or lq_fit.glm(problem, previous)


def _zero_fit(problem: Problem) -> Fit:
    return Fit(problem, problem.basis, problem.zeros(problem.basis.size))


def _with_general_reasons(result: Fit) -> Fit:
    """With the reasons that do not depend on the algorithm."""
    data, model, family = result.data, result.model, result.model.family
    if not len(data):
        reason = Reason.EMPTY if result.covariance_factor is None else Reason.PRIOR_ONLY
        return replace(result, status="empty", reasons=(reason,), log_evidence=None)
    if data.classes == 1:
        return result.with_status(result.status, Reason.ONE_CLASS)
    if result.status == "ok" and model.power < 1 and model.penalty.lam:
        result = result.with_reason(Reason.LOCAL_OPTIMUM)
    if result.status == "ok" and ((family and family.is_count) or data.has_shares):
        counts = counts_of(data.y, data.weights)
        if (counts != np.rint(counts)).any():
            result = result.with_reason(Reason.NOT_COUNTS)
    return with_cause(result)
