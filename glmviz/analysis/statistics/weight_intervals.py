"""The confidence or credible interval of each weight."""

from statistics import NormalDist

import numpy as np

from glmviz.analysis import Result
from glmviz.numerics.arrays import Array

LEVEL = 0.95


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
