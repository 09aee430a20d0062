"""Between data coordinates and pixels."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from glmviz.fitting.data import Frame
from glmviz.numerics.arrays import Array

FAR = 20_000.0  # pixels; Qt's rasteriser misdraws coordinates much larger


class Transform:
    """It shows `view` in `area`."""

    def __init__(self, view: Frame, area: QRectF) -> None:
        self.view, self.area = view, area
        self.left, self.top = area.left(), area.top()
        self.per_x = max(area.width(), 1.0) / (view.right - view.left)
        self.per_y = max(area.height(), 1.0) / (view.top - view.bottom)

    def x(self, x: Array) -> Array:
        return _within_reach((x - self.view.left) * self.per_x + self.left)

    def y(self, y: Array) -> Array:
        return _within_reach((self.view.top - y) * self.per_y + self.top)

    def point(self, x: float, y: float) -> QPointF:
        horizontal = (x - self.view.left) * self.per_x + self.left
        down = (self.view.top - y) * self.per_y + self.top
        # Pulled in toward the picture, so that a line to it keeps its direction.
        shrink = FAR / max(abs(horizontal), abs(down), FAR)
        return QPointF(horizontal * shrink, down * shrink)

    def place(self, pixel: QPointF) -> tuple[float, float]:
        return (
            self.view.left + (pixel.x() - self.left) / self.per_x,
            self.view.top - (pixel.y() - self.top) / self.per_y,
        )

    def rect(self, frame: Frame) -> QRectF:
        left, right = self.x(np.array([frame.left, frame.right]))
        top, bottom = self.y(np.array([frame.top, frame.bottom]))
        return QRectF(left, top, right - left, bottom - top)


def _within_reach(pixels: Array) -> Array:
    near: Array = np.minimum(np.maximum(pixels, -FAR), FAR)
    return near
