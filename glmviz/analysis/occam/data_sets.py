"""The probability that three sizes of model give to a line of data sets. PRML figure 3.13.

A data set is a vector of N targets at the same inputs. The line passes through the observed t,
along the detail d that the largest model's fit has and the smallest's lacks: t + (s − 1)d. So
s = 0 is the points without that detail, and s = 2 has twice as much. Each model's p(t) is a
Gaussian, so along the line its logarithm is a parabola, which three evidences fix exactly.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glmviz.analysis.sweeps import SweepParameter, fits_along, size_parameter
from glmviz.analysis.sweeps.model_sizes import sizes_about
from glmviz.checkpoints import checkpoint
from glmviz.fitting import Data, Fit, Problem, solver
from glmviz.numerics.arrays import Array


class Section(NamedTuple):
    parameter: SweepParameter
    sizes: list[int]  # the smallest first
    anchors: Array  # each model's log evidence at s = 0, 1 and 2
    data: Data
    detail: Array  # d, in the data's units

    def targets(self, s: float) -> Array:
        return self.data.y + (s - 1) * self.detail

    def log_evidence(self, s: Array) -> Array:
        """A row a model."""
        before, observed, after = self.anchors.T[:, :, None]
        slope, curvature = (after - before) / 2, after - 2 * observed + before
        return observed + slope * (s - 1) + curvature * (s - 1) ** 2 / 2


def section(fit: Fit) -> Section:
    """For a Bayesian linear regression, and a smaller and a larger one with the same α and β."""
    problem, data = fit.settled_problem, fit.data
    parameter = size_parameter(fit.model, problem.frame, 0, len(data))
    sizes = sizes_about(parameter.place_of(fit.model), parameter)
    fits = list(fits_along(problem, parameter, sizes))
    detail = fits[-1].predict(data.X) - fits[0].predict(data.X)

    def log_evidence(model: Problem, s: float) -> float | None:
        checkpoint()
        moved = replace(data, y=data.y + (s - 1) * detail)
        return solver.fit(replace(model, data=moved)).log_evidence

    rows = [[log_evidence(f.problem, 0), f.log_evidence, log_evidence(f.problem, 2)] for f in fits]
    anchors = np.array([[math.nan if each is None else each for each in row] for row in rows])
    return Section(parameter, sizes, anchors, data, detail)
