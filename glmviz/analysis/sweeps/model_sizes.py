"""Models of every size, compared by their evidence and their errors. PRML figures 1.5 and 3.14."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glmviz.analysis.sweeps import SweepParameter, error_of, fits_along, train_and_test
from glmviz.analysis.sweeps.leave_one_out import MAX_CROSS_VALIDATED, left_out_error
from glmviz.fitting import Fit, Model, Problem, solver
from glmviz.numerics.arrays import Array
from glmviz.scene import Scene


class Comparison(NamedTuple):
    parameter: SweepParameter
    sizes: Array
    log_evidence: Array
    train: Array
    test: Array
    left_out: Array
    problem: Problem


def compare_sizes(scene: Scene, parameter: SweepParameter) -> Comparison:
    problem, test = train_and_test(scene)
    sizes = parameter.places()
    rows = []
    for fit in fits_along(problem, parameter, sizes):
        errors = error_of(fit, fit.data), error_of(fit, test)
        rows.append((_log_evidence(fit), *errors, left_out_error(fit)))
    evidence, train, tested, left_out = np.array(rows).T
    return Comparison(parameter, sizes, evidence, train, tested, left_out, problem)


def sizes_about(size: float, parameter: SweepParameter) -> list[int]:
    """A much smaller size, this one and a much larger: as many of them as the limits allow."""
    own = int(size)
    larger = min(max(3 * own, own + 2), parameter.high)
    return sorted({max(own // 3, parameter.low), own, max(larger, own)})


def with_prior(problem: Problem) -> Model:
    """The model with a prior, which the evidence needs: its own, or that of greatest evidence."""
    model = problem.model
    if model.has_posterior:
        return model
    # For a GLM that search is some twenty fits, too slow on very many points.
    is_costly = not model.is_linear_regression and len(problem.data) > MAX_CROSS_VALIDATED
    return model.replace(method="bayes", alpha=1.0 if is_costly else None, beta=None)


def _log_evidence(fit: Fit) -> float:
    if fit.model.has_likelihood and not fit.model.has_posterior:
        fit = solver.at_mode(replace(fit.problem, model=with_prior(fit.problem)), fit)
    return math.nan if fit.log_evidence is None or not len(fit.data) else fit.log_evidence
