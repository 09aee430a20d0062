"""The multivariate normal distribution, and quadrature over it."""

from functools import cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.numerics.triangular import cholesky, triangular_inverse

PRIMES = (2, 3, 5, 7, 11, 13, 17, 19)  # one for each dimension that ten classes need


class Normal(NamedTuple):
    mean: Array
    covariance_factor: Array  # U, where the covariance is UUᵀ


def covariance_factor_of(precision: Array) -> Array:
    """The upper triangular U with UUᵀ = precision⁻¹."""
    lifted = precision.copy()
    lifted.flat[:: len(lifted) + 1] *= 1 + 1e-14  # so that rounding cannot make it indefinite
    return triangular_inverse(cholesky(lifted))


@cache
def normal_nodes(dimensions: int, count: int) -> tuple[Array, Array]:
    """Fixed nodes, a column each, and their weights, with the standard normal's two moments."""
    if dimensions == 0:
        return np.empty((0, 1)), np.ones(1)
    if dimensions == 1:
        nodes, weights = np.polynomial.hermite_e.hermegauss(count)
        return nodes[None], weights / weights.sum()
    # Quasi-random draws (Richtmyer's sequence), with their mirror images.
    shares = np.outer(np.sqrt(PRIMES[:dimensions]), np.arange(count // 2) + 0.5) % 1
    evenly = (shares.argsort().argsort() + 0.5) / (count // 2)
    nodes = np.vectorize(NormalDist().inv_cdf)(evenly)
    nodes = np.hstack([nodes, -nodes])
    whitened = np.linalg.solve(np.linalg.cholesky(nodes @ nodes.T / count), nodes)
    return whitened, np.full(count, 1 / count)
