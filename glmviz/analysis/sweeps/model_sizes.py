"""Models of every size, compared by their evidence and their errors. PRML figures 1.5 and 3.14."""

import math
from dataclasses import replace
from enum import Flag, auto
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from glmviz.analysis.sweeps import SweepParameter, error_of, train_and_test
from glmviz.analysis.sweeps.leave_one_out import MAX_CROSS_VALIDATED, folds_of, left_out_error
from glmviz.checkpoints import report
from glmviz.fitting import Fit, Model, Problem, solver
from glmviz.fitting.condensed import condensed
from glmviz.numerics.arrays import Array
from glmviz.scene import Scene


class Measure(Flag):
    """What can be asked of each size."""

    EVIDENCE = auto()
    ERRORS = auto()  # on the training and the test points
    LEFT_OUT = auto()
    ALL = EVIDENCE | ERRORS | LEFT_OUT


class Comparison(NamedTuple):
    """A measure is NaN where it is undefined, was not asked for, or is still to come."""

    parameter: SweepParameter
    sizes: Array
    log_evidence: Array
    train: Array
    test: Array
    left_out: Array
    problem: Problem


def compare_sizes(
    scene: Scene, parameter: SweepParameter, wanted: Measure = Measure.ALL
) -> Comparison:
    """The `wanted` measures; or all of them, if that is the evidence and there is none."""
    problem, test = train_and_test(scene)
    largest, sizes = parameter.problem_at(problem, parameter.high), parameter.places()
    problem = replace(problem, data=condensed(largest))
    test = condensed(replace(largest, data=test))
    folds = cache(partial(folds_of, largest))
    problems = [parameter.problem_at(problem, size) for size in sizes]
    evidence, train, tested, left_out = np.full((4, len(sizes)), np.nan)
    work = np.cumsum([each.basis.size for each in problems])  # roughly, by the end of each size

    def so_far() -> Comparison:
        return Comparison(
            parameter, sizes, evidence.copy(), train.copy(), tested.copy(), left_out.copy(), problem
        )

    fit = None
    for k, each in enumerate(problems):
        if wanted != Measure.EVIDENCE:
            fit = solver.fit(each, fit)
            train[k], tested[k] = error_of(fit, fit.data), error_of(fit, test)
            left_out[k] = left_out_error(fit, folds) if Measure.LEFT_OUT in wanted else np.nan
        if Measure.EVIDENCE in wanted:
            evidence[k] = _log_evidence(each, fit)
        report(compare_sizes, work[k] / work[-1], so_far)
    if wanted == Measure.EVIDENCE and np.isnan(evidence).all():
        return compare_sizes(scene, parameter)
    return so_far()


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


def _log_evidence(problem: Problem, fit: Fit | None) -> float:
    """`fit` is the problem's own, if that has been made."""
    if not problem.model.has_likelihood or not len(problem.data):
        return math.nan
    model = problem.model
    if not model.has_posterior and model.family and model.family.has_shape:
        problem = (fit := fit or solver.fit(problem)).problem  # which holds the shape at its own
    if fit is None or not model.has_posterior:
        fit = solver.at_mode(replace(problem, model=with_prior(problem)), fit)
    return math.nan if fit.log_evidence is None else fit.log_evidence
