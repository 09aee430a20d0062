"""The multivariate normal distribution, held as its mean and a factor of its covariance."""

from typing import NamedTuple

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.numerics.triangular import triangular_inverse


class Normal(NamedTuple):
    mean: Array
    covariance_factor: Array  # U, where the covariance is UUᵀ


def covariance_factor_of(precision: Array) -> Array:
    """The upper triangular U with UUᵀ = precision⁻¹."""
    lifted = precision.copy()
    lifted.flat[:: len(lifted) + 1] *= 1 + 1e-14  # so that rounding cannot make it indefinite
    return triangular_inverse(np.linalg.cholesky(lifted).T)
