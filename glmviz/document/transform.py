"""The map between data coordinates and pixels."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.pointer import Pointer

MAX_COORDINATE = 20_000.0  # pixels; Qt's rasteriser misdraws coordinates much larger


class Transform:
    """Maps the rectangle `viewport`, in the data's units, to `area`, in pixels."""

    def __init__(self, viewport: Rect, area: QRectF) -> None:
        self.viewport, self.area = viewport, area
        self.left, self.top = area.left(), area.top()
        # Pixels per unit.
        self.x_scale = max(area.width(), 1.0) / (viewport.right - viewport.left)
        self.y_scale = max(area.height(), 1.0) / (viewport.top - viewport.bottom)

    def x(self, x: Array) -> Array:
        return _clipped((x - self.viewport.left) * self.x_scale + self.left)

    def y(self, y: Array) -> Array:
        return _clipped((self.viewport.top - y) * self.y_scale + self.top)

    def to_pixel(self, x: float, y: float) -> QPointF:
        horizontal = (x - self.viewport.left) * self.x_scale + self.left
        vertical = (self.viewport.top - y) * self.y_scale + self.top
        # Both coordinates are scaled alike, so that a line to it keeps its direction.
        shrink = MAX_COORDINATE / max(abs(horizontal), abs(vertical), MAX_COORDINATE)
        return QPointF(horizontal * shrink, vertical * shrink)

    def to_data(self, pixel: QPointF) -> tuple[float, float]:
        return (
            self.viewport.left + (pixel.x() - self.left) / self.x_scale,
            self.viewport.top - (pixel.y() - self.top) / self.y_scale,
        )

    def pointer(self, pixel: QPointF) -> Pointer:
        return Pointer(*self.to_data(pixel), self.x_scale, self.y_scale)


def _clipped(pixels: Array) -> Array:
    clipped: Array = np.minimum(np.maximum(pixels, -MAX_COORDINATE), MAX_COORDINATE)
    return clipped
