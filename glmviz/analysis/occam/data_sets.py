"""The probability that three sizes of model give to a line of data sets. PRML figure 3.13.

A data set is a vector of N targets at the same inputs. The line passes through the observed t,
along the detail d that the largest model's fit has and the smallest's lacks: t + (s − 1)d. So
s = 0 is the points without that detail, and s = 2 has twice as much. Each model's p(t) is a
Gaussian, so along the line its logarithm is exactly a parabola.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from glmviz.analysis.sweeps import SweepParameter, size_parameter
from glmviz.analysis.sweeps.model_sizes import sizes_about
from glmviz.checkpoints import checkpoint
from glmviz.fitting import Data, Fit, solver
from glmviz.numerics.arrays import Array


class Section(NamedTuple):
    parameter: SweepParameter
    sizes: list[int]  # the smallest first
    observed: Array  # each model's log evidence at s = 1
    slope: Array  # and its two derivatives by s there
    curvature: Array
    data: Data
    detail: Array  # d, in the data's units

    def targets(self, s: float) -> Array:
        return self.data.y + (s - 1) * self.detail

    def log_evidence(self, s: Array) -> Array:
        """A row a model."""
        return (
            self.observed[:, None]
            + np.outer(self.slope, s - 1)
            + np.outer(self.curvature, (s - 1) ** 2 / 2)
        )


def section(fit: Fit) -> Section:
    """For a Bayesian linear regression, and a smaller and a larger one with the same α and β."""
    problem, data = fit.settled_problem, fit.data
    parameter = size_parameter(fit.model, problem.frame, 0, len(data))
    sizes = sizes_about(own := parameter.place_of(fit.model), parameter)
    fits = [fit if n == own else solver.fit(parameter.problem_at(problem, n)) for n in sizes]
    means = [each.predict(data.X) for each in fits]
    detail = means[-1] - means[0]
    without = replace(data, y=data.y - detail)
    # The gradient of ln p(t) is −β(t − y), in the units that β acts in.
    precisions = fit.precision * (1.0 if data.weights is None else data.weights)
    toward = precisions * detail / problem.scale.half**2
    rows = []
    for each, y in zip(fits, means, strict=True):
        checkpoint()
        plain = solver.fit(replace(each.settled_problem, data=without)).log_evidence
        rows.append((each.log_evidence, toward @ (y - data.y), plain))
    observed, slope, at_zero = np.array(rows, dtype=float).T  # None, after an overflow, is NaN
    return Section(
        parameter, sizes, observed, slope, 2 * (at_zero - observed + slope), data, detail
    )
