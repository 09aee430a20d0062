"""Marks that are drawn with a pen."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPolygonF

from glmviz.numerics.arrays import Array
from glmviz.plots.marks.mark import EMPTY, UNSEEN, Mark, as_columns
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.polylines import runs
from glmviz.ui.painting.transform import Transform


@dataclass(eq=False)
class Stroke(Mark):
    _: KW_ONLY
    width: float = 2.0  # up to 2 is quick to draw
    dash: str = ""  # "dash", "dot" or "dashdot"

    def paint_key(self, easel: Painter, box: QRectF) -> None:
        easel.pen(self.colour, max(self.width, 1.5), self.alpha, self.dash)
        easel.painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()))


@dataclass(eq=False)
class Line(Stroke):
    """NaN breaks it. With a row of `y` for each, it is a family of curves over the same `x`."""

    x: Array
    y: Array

    def paint(self, easel: Painter, transform: Transform) -> None:
        x = transform.x(self.x)
        lines = [run for y in np.atleast_2d(transform.y(self.y)) for run in runs(x, y)]
        easel.stroke(lines, self.colour, self.width, self.alpha, self.dash)

    def extent(self) -> tuple[Any, Any]:
        return self.x, self.y

    def leeway(self, transform: Transform) -> dict[str, float]:
        return {"x": UNSEEN / transform.per_x, "y": UNSEEN / transform.per_y}


@dataclass(eq=False)
class Rule(Stroke):
    """A line right across the picture: upright at `x`, or level at `y`."""

    x: float | None = None
    y: float | None = None

    def paint(self, easel: Painter, transform: Transform) -> None:
        view = transform.view
        left, right = (view.left, view.right) if self.x is None else (self.x, self.x)
        bottom, top = (view.bottom, view.top) if self.y is None else (self.y, self.y)
        if view.left <= left <= view.right and view.bottom <= bottom <= view.top:
            easel.pen(self.colour, self.width, self.alpha, self.dash)
            easel.painter.drawLine(transform.point(left, bottom), transform.point(right, top))

    def extent(self) -> tuple[Any, Any]:
        return EMPTY if self.x is None else self.x, EMPTY if self.y is None else self.y


@dataclass(eq=False)
class Segments(Stroke):
    """Separate straight lines, each from (x, y) to (x_end, y_end)."""

    x: Any
    y: Any
    x_end: Any
    y_end: Any

    def paint(self, easel: Painter, transform: Transform) -> None:
        x, y, x_end, y_end = as_columns(self.x, self.y, self.x_end, self.y_end)
        ends = np.column_stack(
            [transform.x(x), transform.y(y), transform.x(x_end), transform.y(y_end)]
        )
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

    def paint(self, easel: Painter, transform: Transform) -> None:
        tail, tip = transform.point(*self.tail), transform.point(*self.tip)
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
