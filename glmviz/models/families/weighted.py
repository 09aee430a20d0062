"""A family at rows that count for more or less than one. Each row's loss is times its weight.

y is then a mean, as in R's `glm`: a measurement with an error bar, a share of some trials, or a
count over its exposure. Its variance is the family's, divided by the weight.
"""

import numpy as np

from glmviz.models.families.family import Family
from glmviz.numerics.arrays import Array


class Weighted:
    """It has the methods of a `Family` that a fit uses, for arrays with an entry a row."""

    def __init__(self, family: Family, weights: Array) -> None:
        self.family, self.weights = family, weights
        self.link, self.exponent_sign = family.link, family.exponent_sign
        self._unit = family.per_unit(weights)

    def loss(self, z: Array, y: Array) -> Array:
        return self.weights * self._unit.loss(z, y)

    def loss_derivative(self, h: Array, y: Array) -> Array:
        return self.weights * self._unit.loss_derivative(h, y)

    def curvature(self, h: Array, y: Array) -> Array:
        return self.weights * self._unit.curvature(h, y)

    def information(self, h: Array) -> Array:
        return self.weights * self._unit.information(h)

    def saturated_loss(self, y: Array) -> Array:
        return self.weights * self._unit.saturated_loss(y)

    def sd(self, h: Array) -> Array:
        return self._unit.sd(h) / np.sqrt(self.weights)

    def log_density(self, y: Array, z: Array, dispersion: float = 1.0) -> Array:
        return self.family.weighted_log_density(y, z, self.weights, dispersion)

    def log_base(self, y: Array) -> Array:
        z = np.zeros(len(y))  # any score will do
        return self.log_density(y, z) + self.loss(z, y)


RowFamily = Family | Weighted


def weighted(family: Family, weights: Array | None) -> RowFamily:
    return family if weights is None else Weighted(family, weights)
