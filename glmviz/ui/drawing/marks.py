"""Marks: what layers and charts are made of. Places are in data units, and sizes in pixels.

A colour is a role in the theme. A mark with a label is named in the legend.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPolygonF

from glmviz.models.data import Array, Frame
from glmviz.ui.drawing.easel import Easel
from glmviz.ui.drawing.lettering import text_size
from glmviz.ui.drawing.mapper import Mapper
from glmviz.ui.drawing.polylines import polygon, runs
from glmviz.ui.drawing.symbols import draw_symbols, radius_for

NOWHERE = np.empty(0)


def _arrays(*values: Any) -> Sequence[Array]:
    """One number can stand for a whole column."""
    columns = np.empty((len(values), *(np.broadcast(*values).shape or (1,))))
    for column, value in zip(columns, values, strict=True):
        column[:] = value
    return list(columns)


@dataclass(eq=False)
class Mark(ABC):
    _: KW_ONLY
    colour: str = "ink"
    alpha: float = 1.0
    label: str = ""
    hint: str = ""  # the end of its label, if that is about the mouse; an export leaves it out
    is_ground: bool = False  # on the canvas, it lies under the grid

    @abstractmethod
    def paint(self, easel: Easel, to: Mapper) -> None: ...

    def paint_key(self, easel: Easel, box: QRectF) -> None:
        """Its sample in the legend."""
        easel.painter.fillRect(box, easel.theme.colour(self.colour, min(1.5 * self.alpha, 1.0)))

    def extent(self) -> tuple[Any, Any]:
        """The x and the y that a chart should make room for."""
        return NOWHERE, NOWHERE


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
        x, y, x_end, y_end = _arrays(self.x, self.y, self.x_end, self.y_end)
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


@dataclass(eq=False)
class Band(Mark):
    x: Array
    low: Array
    high: Array
    edge: float = 0.5  # the alpha of its outline

    def paint(self, easel: Easel, to: Mapper) -> None:
        x, low, high = to.x(self.x), to.y(self.low), to.y(self.high)
        if np.isnan(low.sum() + high.sum()):
            known = ~np.isnan(low + high)
            x, low, high = x[known], low[known], high[known]
        outline = polygon(np.concatenate([x, x[::-1]]), np.concatenate([low, high[::-1]]))
        # A rough fill is three times quicker, and the outline smooths its edge.
        easel.smooth(not self.edge)
        easel.brush(self.colour, self.alpha)
        easel.painter.drawPolygon(outline)
        easel.smooth(True)
        if self.edge:
            easel.stroke([(x, low), (x, high)], self.colour, 1.0, self.edge)

    def extent(self) -> tuple[Any, Any]:
        return self.x, (self.low, self.high)


@dataclass(eq=False)
class Region(Mark):
    """The inside of closed outlines, each an array of (x, y) rows."""

    outlines: list[Array]
    is_opaque: bool = False  # `alpha` then mixes it with the paper

    def paint(self, easel: Easel, to: Mapper) -> None:
        path = QPainterPath()
        for outline in self.outlines:
            path.addPolygon(polygon(to.x(outline[:, 0]), to.y(outline[:, 1])))
        easel.smooth(False)
        if self.is_opaque:
            easel.painter.fillPath(path, easel.theme.colour("paper"))
        easel.painter.fillPath(path, easel.theme.colour(self.colour, self.alpha))
        easel.smooth(True)


@dataclass(eq=False)
class Tint(Mark):
    """Paper stained by `amounts[k]` of `colours[k]`, on a grid whose first row is the lowest."""

    amounts: Array
    colours: Sequence[str]
    over: Frame  # the corner values lie on its corners

    def paint(self, easel: Easel, to: Mapper) -> None:
        count, rows, columns = self.amounts.shape
        roles = ["paper", *self.colours]
        paper, *stains = np.array([easel.theme.colour(role).getRgb() for role in roles])
        mixing = ((np.array(stains) - paper) * self.alpha).astype(np.float32)
        amounts = np.fmax(self.amounts[:, ::-1], 0, dtype=np.float32).reshape(count, -1)
        channels = (mixing.T @ amounts + (paper[:, None] + 0.5).astype(np.float32)).clip(0, 255)
        red, green, blue, _ = channels.astype(np.uint32)
        pixels = 0xFF000000 | red << 16 | green << 8 | blue
        image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGB32)
        target = to.rect(self.over)
        wide, high = target.width() / (columns - 1) / 2, target.height() / (rows - 1) / 2
        easel.smooth(False)
        easel.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        easel.painter.drawImage(target.adjusted(-wide, -high, wide, high), image)
        easel.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        easel.smooth(True)


@dataclass(eq=False)
class Bars(Mark):
    """Rectangles centred on `x`, from `base` to `y`. Their `width` is in data units."""

    x: Any
    y: Any
    width: Any = 0.8
    base: Any = 0.0

    def paint(self, easel: Easel, to: Mapper) -> None:
        x, y, width, base = _arrays(self.x, self.y, self.width, self.base)
        left, top = to.x(x - width / 2), to.y(y)
        boxes = np.column_stack([left, top, to.x(x + width / 2) - left, to.y(base) - top])
        colour = easel.theme.colour(self.colour, self.alpha)
        for box in boxes[~np.isnan(boxes.sum(axis=1))].tolist():
            easel.painter.fillRect(QRectF(*box).normalized(), colour)

    def extent(self) -> tuple[Any, Any]:
        x, y, width, base = _arrays(self.x, self.y, self.width, self.base)
        return (x - width / 2, x + width / 2), (y, base)


@dataclass(eq=False)
class Dots(Mark):
    """A few discs, or rings. For the scene's points, use Symbols."""

    x: Any
    y: Any
    radius: float = 4.0
    ring: float = 0.0  # the width of the line, if they are not filled

    def _disc(self, easel: Easel, at: QPointF, radius: float) -> None:
        easel.pen(*((self.colour, self.ring, self.alpha) if self.ring else ("paper", 1.0)))
        if not self.ring:
            easel.painter.setBrush(easel.theme.colour(self.colour, self.alpha))
        easel.painter.drawEllipse(at, radius * easel.scale, radius * easel.scale)

    def paint(self, easel: Easel, to: Mapper) -> None:
        for x, y in np.column_stack(_arrays(self.x, self.y)).tolist():
            if math.isfinite(x + y):
                self._disc(easel, to.point(x, y), self.radius)

    def paint_key(self, easel: Easel, box: QRectF) -> None:
        self._disc(easel, box.center(), min(self.radius, 6))

    def extent(self) -> tuple[Any, Any]:
        return self.x, self.y


@dataclass(eq=False)
class Symbols(Mark):
    """Points as the canvas draws them. With no points, it is only an entry in the legend."""

    style: int | Array  # see `symbols`
    x: Array = field(default_factory=NOWHERE.copy)
    y: Array = field(default_factory=NOWHERE.copy)

    def paint(self, easel: Easel, to: Mapper) -> None:
        if len(self.x):
            known = ~np.isnan(self.x + self.y)
            styles = np.broadcast_to(self.style, self.x.shape)[known]
            radius = max(0.6 * radius_for(len(self.x)), 1.0)
            draw_symbols(easel, to.x(self.x[known]), to.y(self.y[known]), styles, radius)

    def paint_key(self, easel: Easel, box: QRectF) -> None:
        at = np.array([box.center().x()]), np.array([box.center().y()])
        draw_symbols(easel, *at, np.ravel(self.style)[:1], 5.0)

    def extent(self) -> tuple[Any, Any]:
        return self.x, self.y


@dataclass(eq=False)
class Text(Mark):
    """`anchor` is the share of the text that lies left of, and above, its place."""

    x: float
    y: float
    text: str
    anchor: tuple[float, float] = (0.5, 0.5)
    size: float = 13
    bold: bool = False
    has_plate: bool = False

    def paint(self, easel: Easel, to: Mapper) -> None:
        at, area = to.point(self.x, self.y), to.area
        if not (math.isfinite(self.x + self.y) and area.adjusted(-1, -1, 1, 1).contains(at)):
            return
        box = QRectF(at, text_size(easel.theme, self.text, self.size, self.bold))
        box.translate(-self.anchor[0] * box.width(), -self.anchor[1] * box.height())
        # Nudged inside, so that an edge never cuts it.
        box.moveLeft(max(min(box.left(), area.right() - box.width() - 4), area.left() + 4))
        box.moveTop(max(min(box.top(), area.bottom() - box.height() - 1), area.top() + 1))
        if self.has_plate:
            easel.painter.fillRect(box.adjusted(-3, 0, 3, 0), easel.theme.colour("paper", 0.8))
        easel.text(box.topLeft(), self.text, colour=self.colour, size=self.size, bold=self.bold)
