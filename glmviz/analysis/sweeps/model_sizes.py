"""Models of every size, compared by their evidence and their errors. PRML figures 1.5 and 3.14."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glmviz.analysis.statistics import leave_one_out
from glmviz.analysis.statistics.assessment import Assessment
from glmviz.analysis.sweeps import sweep
from glmviz.analysis.sweeps.sweep import SweepParameter, error_of
from glmviz.fitting import solver
from glmviz.fitting.fit import Fit
from glmviz.fitting.model import Model
from glmviz.fitting.problem import Problem
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array
from glmviz.scene.scene import Scene
from glmviz.text.numbers import number


class Comparison(NamedTuple):
    parameter: SweepParameter
    sizes: Array
    log_evidence: Array
    train: Array
    test: Array
    left_out: Array
    evidence_name: str
    evidence_axis: str
    test_name: str
    left_out_name: str


def compare_sizes(scene: Scene, parameter: SweepParameter) -> Comparison:
    problem, test, test_name = sweep.train_and_test(scene)
    sizes = parameter.places()
    rows = []
    for fit in sweep.fits_along(problem, parameter, sizes):
        errors = (error_of(Assessment(fit, data)) for data in (fit.data, test))
        rows.append((_log_evidence(fit), *errors, leave_one_out.left_out_error(fit)))
    evidence, train, tested, left_out = np.array(rows).T
    names = (
        _evidence_name(problem),
        _evidence_axis(problem),
        test_name,
        leave_one_out.name_for(problem),
    )
    return Comparison(parameter, sizes, evidence, train, tested, left_out, *names)


def _with_prior(problem: Problem) -> Model:
    """The model with a prior, which the evidence needs: its own, or that of greatest evidence."""
    model = problem.model
    if model.has_posterior:
        return model
    # For a GLM that search is some twenty fits, too slow on very many points.
    is_costly = not model.is_least_squares and len(problem.data) > leave_one_out.MAX_CROSS_VALIDATED
    return model.replace(method="bayes", alpha=1.0 if is_costly else None, beta=None)


def _log_evidence(fit: Fit) -> float:
    if fit.model.has_likelihood and not fit.model.has_posterior:
        fit = solver.at_mode(replace(fit.problem, model=_with_prior(fit.problem)), fit)
    return math.nan if fit.log_evidence is None or not len(fit.data) else fit.log_evidence


def _evidence_name(problem: Problem) -> str:
    """The evidence's label, which names its prior. An automatic value may be at a limit."""
    model = _with_prior(problem)
    values = {"α": model.alpha}
    if model.family and model.family.has_dispersion:
        held = 1.0 if model.holds_dispersion else None
        values[model.family.precision_name] = model.beta if model.is_least_squares else held
    parts = [] if model.is_least_squares else ["Laplace"]
    parts += [f"{name} = {number(value)}" for name, value in values.items() if value]
    if automatic := [name for name, value in values.items() if not value]:
        parts.append(f"automatic {' and '.join(automatic)}")
    return f"evidence ({', '.join(parts)})"


def _evidence_axis(problem: Problem) -> str:
    """The axis label, with y's units: they add one constant to every size's log evidence."""
    if replace(problem, model=_with_prior(problem)).has_y_unit:
        return "log evidence of y / its geometric mean"
    return "log evidence" if problem.scale == Scale() else "log evidence, frame units"
