"""p(y | x) at one x, for every regression family."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis.report import predictive_sd
from glmviz.analysis.snapshot import Result
from glmviz.models.data import Array
from glmviz.models.families import GAUSSIAN

TAIL = 0.001  # left off each end
MOST_COUNTS = 80  # shown one by one


class Slice(NamedTuple):
    x: float
    y: Array
    density: Array  # or the probability of each y, if they are discrete
    is_discrete: bool


def slice_at(result: Result, x: float) -> Slice | None:
    """Under Bayes the Gaussian's is the predictive distribution; the others' are at their mean."""
    fit, family = result.fit, result.fit.model.family
    assert family is not None
    design = fit.features.design((np.array([x]),))
    mean, sd = fit.mean(design), predictive_sd(fit, design)
    if fit.model.has_classes:
        return Slice(x, np.array([0.0, 1.0]), np.append(1 - mean, mean), True)
    dispersion = result.train.dispersion if sd is None else float(sd[0] ** 2)
    if not dispersion or not np.isfinite(mean[0] + dispersion):
        return None
    low, high = (float(family.quantile(share, mean, dispersion)[0]) for share in (TAIL, 1 - TAIL))
    if not (np.isfinite(high - low) and high >= low and abs(high) < 1e15 * (high - low + 1)):
        return None
    is_discrete = family.is_discrete and high - low <= MOST_COUNTS
    y = np.arange(low, high + 1) if is_discrete else np.linspace(low, high, 61)
    score = mean if family is GAUSSIAN else np.log(np.maximum(mean, 1e-300))
    return Slice(x, y, np.exp(family.log_density(y, score, dispersion)), is_discrete)


def slices(result: Result, places: tuple[float, ...]) -> list[Slice]:
    return [found for x in places if (found := slice_at(result, x))]
