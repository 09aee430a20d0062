"""Models of every size, compared by their evidence and their errors. PRML figures 1.5 and 3.14."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glmviz.analysis import leave_one_out, sweeps
from glmviz.analysis.assessment import Assessment
from glmviz.analysis.sweeps import Knob, error_of
from glmviz.analysis.wording import number
from glmviz.models import fitting
from glmviz.models.data import Array, Scale
from glmviz.models.families import GAMMA, GAUSSIAN
from glmviz.models.fit import Fit, Problem
from glmviz.models.model import Model
from glmviz.scene.scene import Scene


class Comparison(NamedTuple):
    knob: Knob
    sizes: Array
    log_evidence: Array
    train: Array
    test: Array
    left_out: Array
    evidence_name: str
    evidence_axis: str
    test_name: str
    left_out_name: str


def compare_sizes(scene: Scene, knob: Knob) -> Comparison:
    problem, test, test_name = sweeps.train_and_test(scene)
    sizes = knob.places()
    rows = [
        (
            _log_evidence(fit),
            error_of(Assessment(fit, fit.data)),
            error_of(Assessment(fit, test)),
            leave_one_out.left_out_error(fit),
        )
        for fit in sweeps.fits_along(problem, knob, sizes)
    ]
    evidence, train, tested, left_out = np.array(rows).T
    names = (
        _evidence_name(problem),
        _evidence_axis(problem),
        test_name,
        leave_one_out.name_for(problem),
    )
    return Comparison(knob, sizes, evidence, train, tested, left_out, *names)


def _with_prior(problem: Problem) -> Model:
    """Evidence needs a prior. A model without one is given the prior that suits it best."""
    model = problem.model
    if model.has_posterior:
        return model
    # For a GLM that search is a score of fits, too dear on very many points.
    is_dear = model.family is not GAUSSIAN and len(problem.data) > leave_one_out.PLENTY
    return model.but(method="bayes", alpha=1.0 if is_dear else None, beta=None)


def _log_evidence(fit: Fit) -> float:
    if fit.model.has_likelihood and not fit.model.has_posterior:
        fit = fitting.at_mode(replace(fit.problem, model=_with_prior(fit.problem)), fit)
    return math.nan if fit.log_evidence is None or not len(fit.data) else fit.log_evidence


def _evidence_name(problem: Problem) -> str:
    """Says which prior it is for. An automatic value is not always the best: it may be held."""
    model = _with_prior(problem)
    values = {"α": model.alpha}
    if model.family is GAUSSIAN:
        values["β"] = model.beta
    elif model.family is GAMMA:
        values["shape"] = 1.0 if model.exponential else None
    parts = [] if model.family is GAUSSIAN else ["Laplace"]
    parts += [f"{name} = {number(value)}" for name, value in values.items() if value]
    if automatic := [name for name, value in values.items() if not value]:
        parts.append(f"automatic {' and '.join(automatic)}")
    return f"evidence ({', '.join(parts)})"


def _evidence_axis(problem: Problem) -> str:
    """Says what units y is in, which adds one constant to every size's log evidence."""
    if problem.model.family is GAMMA and not problem.model.textbook:
        return "log evidence of y / its geometric mean"
    return "log evidence" if problem.scale == Scale() else "log evidence, frame units"
