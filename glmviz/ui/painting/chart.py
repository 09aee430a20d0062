"""Lays out and paints a chart."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF

from glmviz.document.transform import Transform
from glmviz.fitting import Rect
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.marks import Mark
from glmviz.plots.theme import SMALL, Theme
from glmviz.ui.painting.axes import TickLayout, TickStyle
from glmviz.ui.painting.blocks import block_height, paint_block
from glmviz.ui.painting.chart_labels import has_position, paint_labels
from glmviz.ui.painting.legend import LegendEntry, cached_legend, legend_entries
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size

TICKS = TickStyle(SMALL, character_width=7.0, spacing=44, min_intervals=3, offset=(6, 3))
LINE_HEIGHT = 17
SYMBOL_WIDTH = 30  # of the longest name that stands among the vertical axis's tick labels


class ChartLayout:
    """A chart without its marks: the title, the axes and the plot area.

    A short axis name takes the place of the last tick's label. A long one has a line to itself:
    under the plot, or after the title.
    """

    def __init__(
        self,
        theme: Theme,
        geometry: tuple[float, float, float, float],
        viewport: Rect,
        horizontal: ChartAxis,
        vertical: ChartAxis,
        title: str,
        entries: tuple[LegendEntry, ...],
        is_square: bool,
    ) -> None:
        self.theme, self.rect = theme, QRectF(*geometry)
        self.texts: list[tuple[QRectF, str, str, bool]] = []  # each with its colour and boldness
        rect, line = self.rect, round(LINE_HEIGHT * theme.scale)
        x_name, y_name = horizontal.label, vertical.label
        is_x_short = self._width(x_name) <= max(0.16 * rect.width(), SYMBOL_WIDTH * theme.scale)
        is_y_short = self._width(y_name) <= SYMBOL_WIDTH * theme.scale and vertical.ticks != ()
        has_heading = bool(title or (y_name and not is_y_short))
        x_lines = max(bool(x_name), (horizontal.ticks != ()) + (not is_x_short))
        self.legend = cached_legend(entries, theme, rect.width(), SMALL)
        top = rect.top() + self.legend.height + line * (has_heading + 0.4)
        bottom = rect.bottom() - max(line * x_lines + 2, line / 2)
        y_ticks = TICKS.y_ticks(vertical, viewport, bottom - top, theme)
        widest = max(TICKS.label_width(y_ticks, theme), self._width(y_name) * is_y_short)
        # In steps, so that the plot seldom moves as its numbers change.
        margin = min(line * max(math.ceil(widest / line), 2), rect.width() / 3) if widest else 0
        left = rect.left() + margin + TICKS.offset[0] * bool(widest)
        area = QRectF(left, top, rect.right() - left - 1, bottom - top).toRect().toRectF()
        if is_square:  # centred, and the text moves in with its edges
            side = min(area.width(), area.height())
            dx, dy = (area.width() - side) // 2, (area.height() - side) // 2
            area = QRectF(area.left() + dx, area.top() + dy, side, side)
            rect.adjust(dx, dy, 0, -dy)
        self.transform = Transform(viewport, area)
        x_ticks = TICKS.x_ticks(horizontal, viewport, area.width(), theme)
        y_ticks = tuple((y, elided(theme, text, margin, SMALL)) for y, text in y_ticks)
        self.ticks = TickLayout(TICKS, self.transform, x_ticks, y_ticks)

        gap, below = TICKS.offset
        heading = QPointF(rect.left(), rect.top() + line / 2)
        heading.setX(self._add(heading, title, (0, 0.5), "foreground", bold=True) + 8 * bool(title))
        if is_y_short:
            self._add(QPointF(area.left() - gap, area.top() + line / 4), y_name, (1, 0.5))
        else:
            self._add(heading, y_name, (0, 0.5))
        row = area.bottom() + below + line / 2
        self._add(QPointF(area.right(), row + line * (x_lines - 1)), x_name, (1, 0.5))
        for tick, text in self.ticks.y:
            self._add(tick - QPointF(gap, 0), text, (1, 0.5))
        for tick, text in self.ticks.x:
            self._add(QPointF(tick.x(), row), text, (0.5, 0.5))

    def _width(self, text: str) -> float:
        return text_size(self.theme, text, SMALL).width() if text else 0.0

    def _add(
        self,
        at: QPointF,
        text: str,
        anchor: tuple[float, float],
        colour: str = "muted",
        bold: bool = False,
    ) -> float:
        """Adds a text, unless it would touch an earlier one. Returns where it ends."""
        rect, scale = self.rect, self.theme.scale
        room = rect.right() - (rect.left() if anchor[0] else at.x())
        text = elided(self.theme, text, room, SMALL, bold)
        box = QRectF(at, text_size(self.theme, text, SMALL, bold))
        box.translate(-anchor[0] * box.width(), -anchor[1] * box.height())
        box.moveLeft(max(min(box.left(), rect.right() - box.width()), rect.left()))
        near = box.adjusted(-4 * scale, 1.5 * scale, 4 * scale, -1.5 * scale)
        if not text or box.width() > room + 1 or any(near.intersects(t[0]) for t in self.texts):
            return at.x()
        self.texts.append((box, text, colour, bold))
        return box.right()

    def paint(self, painter: Painter) -> None:
        for box, text, colour, bold in self.texts:
            painter.draw_text(box.topLeft(), text, (0, 0), colour, SMALL, bold)
        corner = self.legend.rect_above(self.transform.area.topLeft(), self.rect.right()).topLeft()
        self.legend.paint(painter, corner)
        self.ticks.paint_grid(painter)


_cached_layout = lru_cache(maxsize=32)(ChartLayout)


def chart_layout(chart: Chart, theme: Theme, rect: QRectF) -> ChartLayout:
    geometry, viewport = (rect.left(), rect.top(), rect.width(), rect.height()), chart.viewport()
    axes = chart.horizontal._replace(span=None), chart.vertical._replace(span=None)
    # A label stands beside its mark. The legend is only for a mark that is nowhere in particular.
    entries = legend_entries(mark for mark in chart.marks if mark.label and not has_position(mark))
    return _cached_layout(theme, geometry, viewport, *axes, chart.title, entries, chart.is_square)


@block_height.register
def _chart_height(chart: Chart, theme: Theme, width: float) -> float | None:
    return chart.fixed_height and chart.fixed_height * theme.scale


@paint_block.register
def _paint_chart(chart: Chart, painter: Painter, rect: QRectF) -> None:
    layout = chart_layout(chart, painter.theme, rect)
    transform, count = layout.transform, chart.static[1]
    if transform.area.width() < 10 or transform.area.height() < 10:
        return
    static, moving = chart.marks[:count], chart.marks[count:]
    has_moving_labels = any(mark.label for mark in moving)

    def paint_static(on: Painter) -> None:
        layout.paint(on)
        _paint_clipped(static, on, transform)
        if not has_moving_labels:  # they then keep still, whatever passes over them
            paint_labels(static, on, transform)

    key = layout, chart.static, has_moving_labels
    painter.draw_cached(key, rect.adjusted(-4, -4, 4, 4), paint_static)
    _paint_clipped(moving, painter, transform)
    if has_moving_labels:
        paint_labels(chart.marks, painter, transform)


def _paint_clipped(marks: Sequence[Mark], painter: Painter, transform: Transform) -> None:
    painter.qt.save()
    painter.qt.setClipRect(transform.area.adjusted(0, 0, 1, 1))
    for mark in marks:
        paint_mark(mark, painter, transform)
    painter.qt.restore()
