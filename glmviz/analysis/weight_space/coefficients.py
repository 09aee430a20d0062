"""A fit's weights, their intervals, and its loss beside the optimum's. All are in frame units."""

from statistics import NormalDist
from typing import Literal, NamedTuple

import numpy as np

from glmviz.analysis import Result
from glmviz.analysis.learning import objective
from glmviz.fitting import Reason
from glmviz.numerics.arrays import Array

LEVEL = 0.95

# Whether no weights can beat the best fit's; or some might; or there is always a lower loss.
Optimality = Literal["global", "found", "none"]


class Coefficients(NamedTuple):
    """Each array has a row a class, or one row."""

    weights: Array  # those that are shown
    best: Array  # those with the lowest loss: of a posterior, its mode
    intervals: tuple[Array, Array] | None  # their lower and upper ends
    loss: float  # with the penalty or the prior's term; the perceptron's is its wrong points
    best_loss: float
    optimality: Optimality


def half_widths(result: Result, in_data_units: bool = False) -> Array | None:
    """Of each weight's central interval: a posterior's, or maximum likelihood's. Else None."""
    fit, share = result.fit, (1 + LEVEL) / 2
    quantile = NormalDist().inv_cdf(share)
    if (U := fit.covariance_factor) is not None:
        matrix = fit.features.weights_matrix()
        if in_data_units:
            matrix = fit.features.data_weights_matrix() * fit.problem.scale.half
        by_class = matrix @ U.reshape(-1, fit.features.size, U.shape[1])
        return quantile * np.hypot.reduce(np.abs(by_class), axis=2)
    errors = result.train.standard_errors if in_data_units else result.train.frame_standard_errors
    if errors is None:
        return None
    family = fit.model.family
    if family and family.has_dispersion and not fit.model.holds_dispersion:
        from scipy.special import stdtrit

        # The dispersion is an estimate too, which Student's t allows for.
        quantile = stdtrit(result.train.residual_degrees_of_freedom, share)
    return np.atleast_2d(quantile * errors)


def _optimality(best: Result) -> Optimality:
    if best.fit.status == "no_maximum":
        return "none"
    is_global = best.fit.has_optimum and Reason.LOCAL_OPTIMUM not in best.fit.reasons
    return "global" if is_global else "found"


def coefficients(best: Result, shown: Result) -> Coefficients:
    fitted = shown if shown.fit.has_covariance else best  # what the intervals belong to
    intervals = None
    if (half := half_widths(fitted)) is not None and np.isfinite(half).all():
        intervals = fitted.fit.weights - half, fitted.fit.weights + half
    mode = best if best.fit.mode is None else Result.of(best.split, best.fit.at_mode)
    weights, best_weights = np.atleast_2d(shown.fit.weights, mode.fit.weights)
    losses = objective(shown), objective(mode)
    return Coefficients(weights, best_weights, intervals, *losses, _optimality(best))
