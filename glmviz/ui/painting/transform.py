"""The map between data coordinates and pixels."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from glmviz.fitting.data import Frame
from glmviz.numerics.arrays import Array

MAX_COORDINATE = 20_000.0  # pixels; Qt's rasteriser misdraws coordinates much larger


class Transform:
    """Maps the rectangle `view`, in the data's units, to `area`, in pixels."""

    def __init__(self, view: Frame, area: QRectF) -> None:
        self.view, self.area = view, area
        self.left, self.top = area.left(), area.top()
        self.per_x = max(area.width(), 1.0) / (view.right - view.left)
        self.per_y = max(area.height(), 1.0) / (view.top - view.bottom)

    def x(self, x: Array) -> Array:
        return _clipped((x - self.view.left) * self.per_x + self.left)

    def y(self, y: Array) -> Array:
        return _clipped((self.view.top - y) * self.per_y + self.top)

    def point(self, x: float, y: float) -> QPointF:
        horizontal = (x - self.view.left) * self.per_x + self.left
        vertical = (self.view.top - y) * self.per_y + self.top
        # Both coordinates are scaled alike, so that a line to it keeps its direction.
        shrink = MAX_COORDINATE / max(abs(horizontal), abs(vertical), MAX_COORDINATE)
        return QPointF(horizontal * shrink, vertical * shrink)

    def place(self, pixel: QPointF) -> tuple[float, float]:
        return (
            self.view.left + (pixel.x() - self.left) / self.per_x,
            self.view.top - (pixel.y() - self.top) / self.per_y,
        )

    def rect(self, frame: Frame) -> QRectF:
        left, right = self.x(np.array([frame.left, frame.right]))
        top, bottom = self.y(np.array([frame.top, frame.bottom]))
        return QRectF(left, top, right - left, bottom - top)


def _clipped(pixels: Array) -> Array:
    clipped: Array = np.minimum(np.maximum(pixels, -MAX_COORDINATE), MAX_COORDINATE)
    return clipped
