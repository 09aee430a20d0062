"""How many of the fitted points lie in the band for a new point, and whether that belies it."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Assessment, Result
from glmviz.analysis.statistics.bands import normal_quantile, prediction_interval

TOLERANCE = 0.15  # of the sd of one point's being held; a band this near its level is right
CHANCE = 0.005  # a count that is less likely than this does not differ by chance
MAX_CHECKED = 1000  # points; a sample of this many gives a share to about ±0.015


class Coverage(NamedTuple):
    held: int
    checked: int  # all the fitted points, or a sample of them
    contradicts: bool  # it shows the band's level to be wrong


def coverage(result: Result, level: float) -> Coverage | None:
    fit, data = result.fit, result.fit.data
    if not len(data):
        return None
    if len(data) > MAX_CHECKED:
        data = data[np.linspace(0, len(data) - 1, MAX_CHECKED).astype(np.intp)]
    design = result.train.design if data is fit.data else fit.features.design(data.X)
    weights = 1.0 if data.weights is None else data.weights
    if (band := prediction_interval(result, design, level, weights)) is None:
        return None
    held, checked = int(np.count_nonzero((band.low <= data.y) & (data.y <= band.high))), len(data)
    excess = held / checked - level
    is_near = abs(excess) <= TOLERANCE * math.sqrt(level * (1 - level))
    if is_near or (fit.family.is_discrete and excess > 0):  # whole counts overshoot a level
        return Coverage(held, checked, False)
    from scipy.special import bdtr, bdtrc

    if excess < 0:
        chance = bdtr(held, checked, level)
    else:
        chance = bdtrc(held - 1, checked, _expected_share(result.train, level))
    return Coverage(held, checked, bool(chance < CHANCE))


def _expected_share(train: Assessment, level: float) -> float:
    """The most of the fitted points that a right band holds: more than of new ones.

    At leverage h, a residual's variance is 1 − h times the noise's, and a new point's is 1 + h.
    """
    leverage = 1 - train.residual_degrees_of_freedom / len(train.data)
    if leverage == 1:
        return 1.0
    widening = math.sqrt((1 + leverage) / (1 - leverage))
    return 2 * NormalDist().cdf(widening * normal_quantile(level)) - 1
