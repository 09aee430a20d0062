"""Numbers by class: a table of bars, and the cells of a confusion matrix."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block
from glmviz.plots.marks import Mark
from glmviz.plots.theme import Theme, class_colour
from glmviz.scene.split import Split
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.symbols import draw_symbols
from glmviz.ui.painting.text_layout import elided, text_size
from glmviz.ui.painting.transform import Transform


def symbols_of(split: Split) -> tuple[int, ...]:
    """Each class's symbol on the canvas. Under an S-curve, every point has the first."""
    return split.labels if split.problem.model.has_two_inputs else (0,) * len(split.labels)


class BarColumn(NamedTuple):
    heading: str
    rule: str  # how it is worked out, under the heading
    values: Sequence[float]
    texts: Sequence[str]
    span: tuple[float, float]
    stretch: float = 1.0
    has_arrow: bool = False  # from the column before, so an arrow leads to it


@dataclass
class BarTable(Block):
    """A row a class, and in each cell a number with its bar."""

    names: Sequence[str]
    labels: Sequence[int]
    columns: Sequence[BarColumn]
    highlighted: int | None
    row: float  # its height
    size: float = 12

    def _head(self, theme: Theme) -> float:
        return round(2.7 * self.size * theme.scale)

    def height(self, theme: Theme, width: float) -> float:
        return self._head(theme) + int(self.row * theme.scale) * len(self.names)

    def paint(self, easel: Painter, rect: QRectF) -> None:
        theme, scale = easel.theme, easel.scale
        row, top = int(self.row * scale), rect.top() + self._head(theme)
        size = min(self.size, max(self.row - 2, 9))
        if self.highlighted is not None:
            band = QRectF(rect.left(), top + self.highlighted * row, rect.width(), row)
            easel.painter.fillRect(band, qcolor(theme, "accent", 0.12))
        middles, key = top + row * (np.arange(len(self.names)) + 0.5), 1.6 * size * scale
        at = np.full(len(middles), rect.left() + key / 2)
        draw_symbols(easel, at, middles, np.array(self.labels), 0.4 * size)
        widest = max(text_size(theme, name, size).width() for name in self.names)
        room = min(widest, 0.23 * rect.width())
        for name, y in zip(self.names, middles.tolist(), strict=True):
            name = elided(theme, name, room, size)
            easel.text(QPointF(rect.left() + key, y), name, (0, 0.5), size=size)

        gap, left = self.size * scale, rect.left() + key + room
        unit = (rect.right() - left) / sum(column.stretch for column in self.columns)
        for column in self.columns:
            box = QRectF(left + gap, top, unit * column.stretch - gap, row * len(self.names))
            self._paint_heading(easel, column, box, rect.top())
            self._paint_bars(easel, column, box, size)
            left = box.right()

    def _paint_heading(self, easel: Painter, column: BarColumn, box: QRectF, top: float) -> None:
        middle, line = box.center().x(), 1.25 * self.size * easel.scale
        easel.text(QPointF(middle, top), column.heading, (0.5, 0), size=self.size - 1, bold=True)
        easel.text(QPointF(middle, top + line), column.rule, (0.5, 0), "muted", self.size - 1)
        if column.has_arrow:
            at = QPointF(box.left() - self.size * easel.scale / 2, box.center().y())
            easel.text(at, "→", (0.5, 0.5), "muted", self.size)

    def _paint_bars(self, easel: Painter, column: BarColumn, box: QRectF, size: float) -> None:
        theme, painter, (low, high) = easel.theme, easel.painter, column.span
        row, per_unit = box.height() / len(self.names), box.width() / (high - low)
        zero = round(box.left() - low * per_unit)
        is_roomy = row >= 2.6 * size * easel.scale  # the number then stands clear, over its bar
        above = 1.5 * size * easel.scale if is_roomy else 1.0
        thick = row - above - (0.14 * row if is_roomy else 1.0)
        for k, (value, text) in enumerate(zip(column.values, column.texts, strict=True)):
            y = box.top() + k * row
            painter.fillRect(
                QRectF(box.left(), y + above, box.width(), thick), qcolor(theme, "grid")
            )
            if low <= value <= high:
                colour = qcolor(theme, class_colour(self.labels[k]), 1.0 if is_roomy else 0.5)
                bar = QRectF(zero, y + above, value * per_unit, thick)
                painter.fillRect(bar.normalized(), colour)
            at = QPointF(box.center().x(), y + (above + 1 if is_roomy else row) / 2)
            easel.text(at, text, (0.5, 0.5), size=size, bold=k == self.highlighted)
            if low < 0 and is_roomy:
                painter.fillRect(
                    QRectF(zero, y + above - 1, 1, thick + 2), qcolor(theme, "foreground")
                )
        if low < 0 and not is_roomy:
            easel.pen("muted", 1.0, 0.35)
            painter.drawLine(QLineF(zero, box.top(), zero, box.bottom()))


@dataclass(eq=False)
class ConfusionCells(Mark):
    """Counts in unit squares: row k is centred on y = −k, and column j on x = j.

    The classes' symbols stand in whatever room the chart leaves to the left and below.
    """

    counts: Array
    labels: Sequence[int]

    def paint(self, easel: Painter, transform: Transform) -> None:
        theme, painter, (rows, columns) = easel.theme, easel.painter, self.counts.shape
        painter.fillRect(transform.area, qcolor(theme, "background"))
        lefts, tops = transform.x(np.arange(columns) - 0.5), transform.y(0.5 - np.arange(rows))
        wide, high = transform.per_x, transform.per_y
        letters = len(f"{self.counts.max():,}")
        size = int(min(max(min(0.45 * high, 1.3 * wide / letters) / easel.scale, 9), 28))
        shares = self.counts / np.maximum(self.counts.sum(axis=1, keepdims=True), 1)
        for k, top in enumerate(tops.tolist()):
            for j, left in enumerate(lefts.tolist()):
                box, count = QRectF(left, top, wide - 1, high - 1), int(self.counts[k, j])
                colour = qcolor(theme, "grid", 0.6)
                if count:
                    depth = round(0.16 + 0.4 * float(shares[k, j]), 2)
                    colour = qcolor(theme, "train" if k == j else "wrong", depth)
                painter.fillRect(box, colour)
                if count or columns <= 4:
                    ink = "foreground" if count else "muted"
                    easel.text(box.center(), f"{count:,}", (0.5, 0.5), ink, size, count > 0)
        beside, under = (
            (transform.area.left() + lefts[0]) / 2,
            (tops[-1] + high + transform.area.bottom()) / 2,
        )
        x = np.append(np.full(columns, beside), lefts + wide / 2)
        y = np.append(tops[:columns] + high / 2, np.full(columns, under))
        draw_symbols(easel, x, y, np.tile(self.labels, 2), 5.0 if high > 14 else 4.0)
