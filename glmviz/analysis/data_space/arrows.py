"""θ as an arrow on the canvas, where the boundary is a straight line."""

from typing import NamedTuple

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.models.bases.polynomial import Polynomial
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array


class Plane(NamedTuple):
    """The scales between the canvas and θ's units. θ = (θ₀, θ₁, θ₂) is the arrow (θ₁, θ₂)."""

    horizontal: Scale
    vertical: Scale

    @property
    def origin(self) -> tuple[float, float]:
        return self.horizontal.centre, self.vertical.centre

    def tip(self, theta: Array) -> tuple[float, float]:
        return float(self.horizontal.to_data(theta[1])), float(self.vertical.to_data(theta[2]))

    def with_tip(self, theta: Array, x: float, y: float) -> Array:
        tip = self.horizontal.normalise(np.array(x)), self.vertical.normalise(np.array(y))
        return np.append(theta[0], tip)


def plane_of(snapshot: Snapshot) -> Plane | None:
    """θ's plane while the perceptron learns a straight boundary between two classes, or None."""
    basis = snapshot.fit.features
    if snapshot.trace is None or snapshot.model.has_likelihood or snapshot.fit.data.classes != 2:
        return None
    return Plane(*basis.units) if isinstance(basis, Polynomial) and basis.size == 3 else None
