"""The mouse pointer on the canvas or a chart, for hit testing."""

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

    def distance_to_line(self, x: Array, y: Array) -> float:
        """Its distance in pixels from the polyline through these points."""
        offsets = self.offsets(x, y)
        starts, steps = offsets[:-1], np.diff(offsets)
        with np.errstate(all="ignore"):  # a step may have no length
            shares = np.nan_to_num((-starts / steps).real).clip(0, 1)
        return float(np.abs(starts + shares * steps).min())

    def rows_near(
        self, x: Array, y: Array, radius: float = HIT_RADIUS, end: "Pointer | None" = None
    ) -> Array:
        """The points within `radius` pixels of it, or of the line to `end`, the nearest first."""
        end, margin = end or self, radius / self.x_scale
        left, right = sorted((self.x, end.x))
        rows = ((x >= left - margin) & (x <= right + margin)).nonzero()[0][::-1]  # topmost first
        offsets = self.offsets(x[rows], y[rows])
        if segment := complex((end.x - self.x) * self.x_scale, (end.y - self.y) * self.y_scale):
            offsets -= segment * (offsets / segment).real.clip(0, 1)
        distances = np.abs(offsets)
        near = distances <= radius
        return rows[near][distances[near].argsort(kind="stable")]
