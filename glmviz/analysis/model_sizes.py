"""Models of every size, compared by their evidence and their errors. PRML figures 1.5 and 3.14."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glmviz.analysis import leave_one_out, sweeps
from glmviz.analysis.assessment import Assessment
from glmviz.analysis.sweeps import Knob, error_of
from glmviz.models import fitting
from glmviz.models.data import Array
from glmviz.models.fit import Fit
from glmviz.scene.scene import Scene


class Comparison(NamedTuple):
    knob: Knob
    sizes: Array
    log_evidence: Array
    train: Array
    test: Array
    left_out: Array
    test_name: str
    left_out_name: str


def compare_sizes(scene: Scene, knob: Knob) -> Comparison:
    problem, test, test_name = sweeps.trial(scene)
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
    name = leave_one_out.name_for(problem)
    return Comparison(knob, sizes, evidence, train, tested, left_out, test_name, name)


def _log_evidence(fit: Fit) -> float:
    """Evidence needs a prior. A model without one is given the prior that suits it best."""
    if fit.model.has_likelihood and not fit.model.has_posterior:
        model = fit.model.but(method="bayes", alpha=None, beta=None)
        fit = fitting.fit(replace(fit.problem, model=model), fit)
    return math.nan if fit.log_evidence is None else fit.log_evidence
