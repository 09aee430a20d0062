"""θ as an arrow on the canvas, where the boundary is a straight line."""

from typing import NamedTuple

from glmviz.analysis.snapshot import Snapshot
from glmviz.models.bases.polynomial import Polynomial
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array


class Plane(NamedTuple):
    """The canvas in the units that θ acts in. θ = (θ₀, θ₁, θ₂) is the arrow (θ₁, θ₂)."""

    horizontal: Scale
    vertical: Scale

    @property
    def origin(self) -> tuple[float, float]:
        return self.horizontal.centre, self.vertical.centre

    def tip(self, theta: Array) -> tuple[float, float]:
        return float(self.horizontal.to_data(theta[1])), float(self.vertical.to_data(theta[2]))

    def with_tip(self, theta: Array, x: float, y: float) -> Array:
        moved = theta.copy()
        moved[1:] = (
            (x - self.horizontal.centre) / self.horizontal.half,
            (y - self.vertical.centre) / self.vertical.half,
        )
        return moved


def plane_of(snapshot: Snapshot) -> Plane | None:
    """While the perceptron is learning a straight boundary between two classes."""
    basis = snapshot.fit.features
    if snapshot.trace is None or snapshot.model.has_likelihood or snapshot.fit.data.classes != 2:
        return None
    return Plane(*basis.units) if isinstance(basis, Polynomial) and basis.size == 3 else None
