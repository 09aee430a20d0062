"""The linear map between the data's units and frame units."""

from typing import NamedTuple

from glmviz.numerics.arrays import Array


class Scale(NamedTuple):
    """The map that takes centre ± half to ±1."""

    centre: float = 0.0
    half: float = 1.0

    def normalise(self, values: Array) -> Array:
        return (values - self.centre) / self.half

    def to_data(self, values: Array) -> Array:
        return values * self.half + self.centre

    def weights_to_data(self, weights: Array) -> Array:
        """Weights that predict y in the data's units, from those that predict it in the frame's."""
        weights = self.half * weights
        weights[..., 0] += self.centre
        return weights

    def weights_from_data(self, weights: Array) -> Array:
        """The inverse of `weights_to_data`."""
        weights = weights.astype(float)
        weights[..., 0] -= self.centre
        return weights / self.half
