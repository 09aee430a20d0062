"""The mouse pointer on a chart, for hit testing."""

from typing import NamedTuple

import numpy as np

from glmviz.numerics.arrays import Array

HIT_RADIUS = 11  # pixels within which the pointer is on a mark


class Pointer(NamedTuple):
    """A position in the data's units, with each axis's pixels per unit."""

    x: float
    y: float
    x_scale: float
    y_scale: float

    def offsets(self, x: Array, y: Array) -> Array:
        """Each point's offset from it in pixels, as a complex number."""
        offsets: Array = (x - self.x) * self.x_scale + 1j * ((y - self.y) * self.y_scale)
        return offsets

    def rows_near(self, x: Array, y: Array, radius: float = HIT_RADIUS) -> Array:
        """The points within `radius` pixels, nearest first, and of equals the one on top."""
        rows = (np.abs(x - self.x) <= radius / self.x_scale).nonzero()[0][::-1]
        distances = np.abs(self.offsets(x[rows], y[rows]))
        near = distances <= radius
        return rows[near][distances[near].argsort(kind="stable")]
