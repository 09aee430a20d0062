"""The legend of the canvas and of every chart."""

from collections.abc import Iterable
from functools import lru_cache, singledispatch

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from glmviz.plots.marks import Dots, LineMark, Mark, Symbols
from glmviz.plots.theme import Theme
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.symbols import draw_dot, draw_symbols
from glmviz.ui.painting.text_layout import elided, text_size

_STYLE_FIELDS = ("label", "colour", "alpha", "dash", "radius", "ring")


@singledispatch
def paint_swatch(mark: Mark, painter: Painter, rect: QRectF) -> None:
    """Paints a mark's sample in the legend."""
    painter.fill_rect(rect, mark.colour, min(1.5 * mark.alpha, 1.0))


@paint_swatch.register
def _line_swatch(mark: LineMark, painter: Painter, rect: QRectF) -> None:
    painter.set_pen(mark.colour, max(mark.width, 1.5), mark.alpha, mark.dash)
    painter.qt.drawLine(QLineF(rect.left(), rect.center().y(), rect.right(), rect.center().y()))


@paint_swatch.register
def _dot_swatch(dots: Dots, painter: Painter, rect: QRectF) -> None:
    draw_dot(painter, dots, rect.center(), min(dots.radius, 6))


@paint_swatch.register
def _symbol_swatch(mark: Symbols, painter: Painter, rect: QRectF) -> None:
    x, y = np.array([rect.center().x()]), np.array([rect.center().y()])
    draw_symbols(painter, x, y, np.ravel(mark.style)[:1], 5.0)


class LegendEntry:
    """A mark as a cache key. Two are equal if their labels and swatches are, whatever the data."""

    def __init__(self, mark: Mark) -> None:
        self.mark = mark
        style = tuple(np.ravel(mark.style)[:1].tolist()) if isinstance(mark, Symbols) else None
        width = mark.width if isinstance(mark, LineMark) else None
        self._key = type(mark), style, width, *map(vars(mark).get, _STYLE_FIELDS)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LegendEntry) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)


def legend_entries(marks: Iterable[Mark]) -> tuple[LegendEntry, ...]:
    return tuple(LegendEntry(mark) for mark in marks if mark.label)


class Legend:
    """Swatches and labels, in rows that wrap at `width`."""

    def __init__(
        self, entries: tuple[LegendEntry, ...], theme: Theme, width: float, size: float
    ) -> None:
        self.size = size
        self._swatch_width, self._row_height = 1.6 * size * theme.scale, 1.5 * size * theme.scale
        self._items: list[tuple[Mark, str, QPointF]] = []
        self.width = x = y = 0.0
        gap = 0.9 * size * theme.scale
        for entry in entries:
            label = elided(theme, entry.mark.label, width - self._swatch_width - gap, size)
            item_width = self._swatch_width + gap / 2 + text_size(theme, label, size).width()
            if x and x + item_width > width:
                x, y = 0.0, y + self._row_height
            self._items.append((entry.mark, label, QPointF(x, y + self._row_height / 2)))
            self.width, x = max(self.width, x + item_width), x + item_width + gap
        self.height = y + self._row_height if self._items else 0.0

    def rect_above(self, corner: QPointF, right: float) -> QRectF:
        """Its rectangle above a plot area's top left corner, moved left to end by `right`."""
        left = min(corner.x(), right - self.width)
        return QRectF(left, corner.y() - self.height - 2, self.width, self.height)

    def paint(self, painter: Painter, corner: QPointF) -> None:
        width, height = self._swatch_width, 0.55 * self._row_height
        for mark, label, offset in self._items:
            at = corner + offset
            paint_swatch(mark, painter, QRectF(at.x(), at.y() - height / 2, width, height))
            painter.draw_text(at + QPointF(1.28 * width, 0), label, (0, 0.5), size=self.size)


cached_legend = lru_cache(maxsize=64)(Legend)
