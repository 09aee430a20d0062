"""A fit's weights, their intervals, and its loss beside the optimum's."""

from typing import Literal, NamedTuple

import numpy as np

from glmviz.analysis import Result
from glmviz.analysis.learning import objective
from glmviz.analysis.statistics.weight_intervals import half_widths
from glmviz.fitting import Reason
from glmviz.numerics.arrays import Array
from glmviz.scene import band_level

# Whether no weights can beat the best fit's; or some might; or there is always a lower loss.
Optimality = Literal["global", "found", "none"]


class Coefficients(NamedTuple):
    """Each array has a row a class, or one row. They are in frame units, unless named otherwise."""

    weights: Array  # those that are shown
    best: Array  # those with the lowest loss: of a posterior, its mode
    intervals: tuple[Array, Array] | None  # their lower and upper ends
    loss: float  # with the penalty or the prior's term; the perceptron's is its wrong points
    best_loss: float
    optimality: Optimality
    data_weights: Array
    data_intervals: tuple[Array, Array] | None  # if they were asked for


def _optimality(best: Result) -> Optimality:
    if best.fit.status == "no_maximum":
        return "none"
    is_global = best.fit.has_optimum and Reason.LOCAL_OPTIMUM not in best.fit.reasons
    return "global" if is_global else "found"


def _intervals(result: Result, level: float, in_data_units: bool) -> tuple[Array, Array] | None:
    if (half := half_widths(result, level, in_data_units)) is None or not np.isfinite(half).all():
        return None
    weights = result.fit.data_weights if in_data_units else result.fit.weights
    return weights - half, weights + half


def _loss(result: Result) -> float:
    """J, without the rounding that an exact least-squares fit leaves."""
    model = result.fit.model
    is_zero = model.is_linear_regression and model.is_unpenalised and result.train.is_exact
    return 0.0 if is_zero else objective(result)


def coefficients(
    best: Result,
    shown: Result,
    with_data_intervals: bool = False,
    level: float = band_level.DEFAULT,
) -> Coefficients:
    fitted = shown if shown.fit.has_covariance else best  # what the intervals belong to
    intervals = _intervals(fitted, level, False)
    in_data_units = (
        np.atleast_2d(shown.fit.data_weights),
        _intervals(fitted, level, True) if with_data_intervals else None,
    )
    mode = best if best.fit.mode is None else Result.of(best.split, best.fit.at_mode)
    weights, best_weights = np.atleast_2d(shown.fit.weights, mode.fit.weights)
    losses = _loss(shown), _loss(mode)
    return Coefficients(
        weights, best_weights, intervals, *losses, _optimality(best), *in_data_units
    )
