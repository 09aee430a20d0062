"""Marks that stand at a place, and keep their size at any zoom."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from glmviz.numerics.arrays import Array
from glmviz.plots.marks.mark import EMPTY, Mark, as_columns
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.symbols import draw_symbols, radius_for
from glmviz.ui.painting.text_layout import text_size
from glmviz.ui.painting.transform import Transform


@dataclass(eq=False)
class Dots(Mark):
    """A few discs, or rings. For the scene's points, use Symbols."""

    x: Any
    y: Any
    radius: float = 4.0
    ring: float = 0.0  # the width of the line, if they are not filled

    def _disc(self, easel: Painter, at: QPointF, radius: float) -> None:
        easel.pen(*((self.colour, self.ring, self.alpha) if self.ring else ("background", 1.0)))
        if not self.ring:
            easel.painter.setBrush(qcolor(easel.theme, self.colour, self.alpha))
        easel.painter.drawEllipse(at, radius * easel.scale, radius * easel.scale)

    def paint(self, easel: Painter, transform: Transform) -> None:
        for x, y in np.column_stack(as_columns(self.x, self.y)).tolist():
            if math.isfinite(x + y):
                self._disc(easel, transform.point(x, y), self.radius)

    def paint_key(self, easel: Painter, box: QRectF) -> None:
        self._disc(easel, box.center(), min(self.radius, 6))

    def extent(self) -> tuple[Any, Any]:
        return self.x, self.y


@dataclass(eq=False)
class Symbols(Mark):
    """Points as the canvas draws them. With no points, it is only an entry in the legend."""

    style: int | Array  # see `symbols`
    x: Array = field(default_factory=EMPTY.copy)
    y: Array = field(default_factory=EMPTY.copy)

    def paint(self, easel: Painter, transform: Transform) -> None:
        if len(self.x):
            known = ~np.isnan(self.x + self.y)
            styles = np.broadcast_to(self.style, self.x.shape)[known]
            radius = max(0.6 * radius_for(len(self.x)), 1.0)
            draw_symbols(
                easel, transform.x(self.x[known]), transform.y(self.y[known]), styles, radius
            )

    def paint_key(self, easel: Painter, box: QRectF) -> None:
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
    has_background: bool = False

    def paint(self, easel: Painter, transform: Transform) -> None:
        at, area = transform.point(self.x, self.y), transform.area
        if not (math.isfinite(self.x + self.y) and area.adjusted(-1, -1, 1, 1).contains(at)):
            return
        box = QRectF(at, text_size(easel.theme, self.text, self.size, self.bold))
        box.translate(-self.anchor[0] * box.width(), -self.anchor[1] * box.height())
        # Nudged inside, so that an edge never cuts it.
        box.moveLeft(max(min(box.left(), area.right() - box.width() - 4), area.left() + 4))
        box.moveTop(max(min(box.top(), area.bottom() - box.height() - 1), area.top() + 1))
        if self.has_background:
            easel.painter.fillRect(
                box.adjusted(-3, 0, 3, 0), qcolor(easel.theme, "background", 0.8)
            )
        easel.text(box.topLeft(), self.text, colour=self.colour, size=self.size, bold=self.bold)
