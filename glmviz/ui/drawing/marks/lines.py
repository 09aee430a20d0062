"""Marks that are drawn with a pen."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPolygonF

from glmviz.models.data import Array
from glmviz.ui.drawing.easel import Easel
from glmviz.ui.drawing.mapper import Mapper
from glmviz.ui.drawing.marks.mark import NOWHERE, UNSEEN, Mark, as_columns
from glmviz.ui.drawing.polylines import runs


@dataclass(eq=False)
class Stroke(Mark):
    _: KW_ONLY
    width: float = 2.0  # up to 2 is quick to draw
    dash: str = ""  # "dash", "dot" or "dashdot"

    def paint_key(self, easel: Easel, box: QRectF) -> None:
        easel.pen(self.colour, max(self.width, 1.5), self.alpha, self.dash)
        easel.painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()))


@dataclass(eq=False)
class Line(Stroke):
    """NaN breaks it. With a row of `y` for each, it is a family of curves over the same `x`."""

    x: Array
    y: Array

    def paint(self, easel: Easel, to: Mapper) -> None:
        x = to.x(self.x)
        lines = [run for y in np.atleast_2d(to.y(self.y)) for run in runs(x, y)]
        easel.stroke(lines, self.colour, self.width, self.alpha, self.dash)

    def extent(self) -> tuple[Any, Any]:
        return self.x, self.y

    def leeway(self, to: Mapper) -> dict[str, float]:
        return {"x": UNSEEN / to.per_x, "y": UNSEEN / to.per_y}


@dataclass(eq=False)
class Rule(Stroke):
    """A line right across the picture: upright at `x`, or level at `y`."""

    x: float | None = None
    y: float | None = None

    def paint(self, easel: Easel, to: Mapper) -> None:
        view = to.view
        left, right = (view.left, view.right) if self.x is None else (self.x, self.x)
        bottom, top = (view.bottom, view.top) if self.y is None else (self.y, self.y)
        if view.left <= left <= view.right and view.bottom <= bottom <= view.top:
            easel.pen(self.colour, self.width, self.alpha, self.dash)
            easel.painter.drawLine(to.point(left, bottom), to.point(right, top))

    def extent(self) -> tuple[Any, Any]:
        return NOWHERE if self.x is None else self.x, NOWHERE if self.y is None else self.y


@dataclass(eq=False)
class Sticks(Stroke):
    """Separate straight lines, each from (x, y) to (x_end, y_end)."""

    x: Any
    y: Any
    x_end: Any
    y_end: Any

    def paint(self, easel: Easel, to: Mapper) -> None:
        x, y, x_end, y_end = as_columns(self.x, self.y, self.x_end, self.y_end)
        ends = np.column_stack([to.x(x), to.y(y), to.x(x_end), to.y(y_end)])
        if len(ends := ends[~np.isnan(ends.sum(axis=1))]):
            lines = PrimitiveArray(QLineF, 4)
            lines.resize(len(ends))
            lines.ndarray()[:] = ends
            easel.pen(self.colour, self.width, self.alpha, self.dash)
            easel.smooth(bool(((x != x_end) & (y != y_end)).any()))
            easel.painter.drawLines(*lines.drawargs())
            easel.smooth(True)

    def extent(self) -> tuple[Any, Any]:
        return np.append(self.x, self.x_end), np.append(self.y, self.y_end)


@dataclass(eq=False)
class Arrow(Stroke):
    tail: tuple[float, float]
    tip: tuple[float, float]

    def paint(self, easel: Easel, to: Mapper) -> None:
        tail, tip = to.point(*self.tail), to.point(*self.tip)
        if not (length := QLineF(tail, tip).length()) > 0.5:
            return
        back = (tail - tip) * (min((7 + 3 * self.width) * easel.scale, length) / length)
        side = QPointF(-back.y(), back.x()) * 0.42
        easel.pen(self.colour, self.width, self.alpha, self.dash)
        easel.painter.drawLine(tail, tip + back * 0.9)
        easel.brush(self.colour, self.alpha)
        easel.painter.drawPolygon(QPolygonF([tip, tip + back + side, tip + back - side]))

    def extent(self) -> tuple[Any, Any]:
        return (self.tail[0], self.tip[0]), (self.tail[1], self.tip[1])
