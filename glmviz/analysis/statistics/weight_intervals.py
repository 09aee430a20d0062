"""The confidence or credible interval of each weight."""

import numpy as np

from glmviz.analysis import Result
from glmviz.analysis.statistics.bands import normal_quantile, student_quantile
from glmviz.numerics.arrays import Array


def half_widths(result: Result, level: float, in_data_units: bool = False) -> Array | None:
    """Of each weight's central interval: a posterior's, or maximum likelihood's. Else None."""
    fit, quantile = result.fit, normal_quantile(level)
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
        quantile = student_quantile(level, result.train.residual_degrees_of_freedom)
    return np.atleast_2d(quantile * errors)
