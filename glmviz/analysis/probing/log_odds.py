"""A classifier's points at their scores, and the likelihood of their labels under σ(kz)."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis import Result
from glmviz.analysis.probing.probe import Probe
from glmviz.fitting import Fit
from glmviz.models.families.bernoulli import BERNOULLI
from glmviz.models.families.weighted import weighted
from glmviz.numerics.arrays import Array


class ScoredPoints(NamedTuple):
    z: Array
    y: Array  # 1 for the chosen class, and otherwise 0; with trials, its share
    weights: Array | None
    probe_z: float | None

    def log_likelihood(self, hardness: float) -> float:
        family = weighted(BERNOULLI, self.weights)
        return float(family.log_density(self.y, hardness * self.z).sum())


def score_against_rest(fit: Fit, z: Array, own: int) -> Array:
    """From a score a class: the log odds of class `own`, or the perceptron's lead for it."""
    others = np.delete(z, own, axis=0)
    rest = np.logaddexp.reduce(others) if fit.model.has_likelihood else others.max(axis=0)
    return z[own] - rest


def scored_points(result: Result, own: int, probe: Probe | None) -> ScoredPoints:
    """The training points, for class `own` against the rest. Of two classes it is the last."""
    fit, data = result.fit, result.fit.data

    def single(z: Array) -> Array:
        return z if fit.coefficients.ndim == 1 else score_against_rest(fit, z, own)

    y = data.y if data.has_shares else (data.y == own).astype(float)
    at = None if probe is None else float(single(fit.coefficients @ probe.design(fit).T)[0])
    return ScoredPoints(single(result.train.scores), y, data.weights, at)
