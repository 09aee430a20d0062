"""Lays out and paints a chart."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF

from glmviz.document.transform import Transform
from glmviz.fitting import Rect
from glmviz.plots.chart import SMALL, Chart, ChartAxis
from glmviz.plots.marks import Mark
from glmviz.plots.theme import Theme
from glmviz.ui.painting.axes import TickLayout, TickStyle
from glmviz.ui.painting.blocks import block_height, paint_block
from glmviz.ui.painting.legend import LegendEntry, cached_legend, legend_entries
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size

TICKS = TickStyle(SMALL, character_width=5.5, spacing=28.5, min_intervals=2, offset=(4, 2))


class ChartLayout:
    """A chart without its marks: the title, legend, axes and plot area."""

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
        self.rect = QRectF(*geometry)
        self.axes_rect = rect = QRectF(*geometry)  # smaller, if the plot area is square
        self.horizontal, self.vertical, self.title = horizontal, vertical, title
        line = round(1.35 * SMALL * theme.scale)
        self.legend = cached_legend(entries, theme, rect.width(), SMALL)
        top = rect.top() + self.legend.height + line * bool(title) + 3
        bottom = rect.bottom() - line * (bool(horizontal.label) + (horizontal.ticks != ())) - 2
        y_ticks = TICKS.y_ticks(vertical, viewport, bottom - top, theme)
        widest = TICKS.label_width(y_ticks, theme)
        margin = min(line * max(math.ceil(widest / line), 2) + 4, rect.width() / 3) if widest else 0
        left = rect.left() + margin + line * bool(vertical.label)
        area = QRectF(left, top, rect.right() - left - 1, bottom - top).toRect().toRectF()
        if is_square:  # it keeps its top, and the labels move in with its edges
            side = min(area.width(), area.height())
            inset = (area.width() - side) // 2
            rect.adjust(inset, 0, 0, side - area.height())
            area = QRectF(area.left() + inset, area.top(), side, side)
        self.transform = Transform(viewport, area)
        x_ticks = TICKS.x_ticks(horizontal, viewport, area.width(), theme)
        y_ticks = tuple((y, elided(theme, text, margin, SMALL)) for y, text in y_ticks)
        self.ticks = TickLayout(TICKS, self.transform, x_ticks, y_ticks)

    def paint(self, painter: Painter) -> None:
        rect, area, theme = self.rect, self.transform.area, painter.theme
        if self.title:
            title = elided(theme, self.title, rect.width(), SMALL, bold=True)
            left = min(area.left(), rect.right() - text_size(theme, title, SMALL, True).width())
            painter.draw_text(QPointF(left, rect.top()), title, size=SMALL, bold=True)
        self.legend.paint(painter, self.legend.rect_above(area.topLeft(), rect.right()).topLeft())
        self.ticks.paint_x_labels(painter, rect.left() - 4, rect.right() + 4)
        self.ticks.paint_y_labels(painter)
        self._paint_axis_labels(painter)
        self.ticks.paint_grid(painter)
        painter.draw_border(area)

    def _paint_axis_labels(self, painter: Painter) -> None:
        rect, area = self.axes_rect, self.transform.area
        label = elided(painter.theme, self.horizontal.label, area.width(), SMALL)
        painter.draw_text(QPointF(area.center().x(), rect.bottom()), label, (0.5, 1), size=SMALL)
        painter.qt.save()
        painter.qt.translate(round(rect.left()), round(area.center().y()))
        painter.qt.rotate(-90)
        label = elided(painter.theme, self.vertical.label, area.height() + 30, SMALL)
        painter.draw_text(QPointF(), label, (0.5, 0), size=SMALL)
        painter.qt.restore()


_cached_layout = lru_cache(maxsize=32)(ChartLayout)


def chart_layout(chart: Chart, theme: Theme, rect: QRectF) -> ChartLayout:
    geometry, viewport = (rect.left(), rect.top(), rect.width(), rect.height()), chart.viewport()
    axes = chart.horizontal._replace(span=None), chart.vertical._replace(span=None)
    entries = legend_entries(chart.marks)
    return _cached_layout(theme, geometry, viewport, *axes, chart.title, entries, chart.is_square)


@block_height.register
def _chart_height(chart: Chart, theme: Theme, width: float) -> float | None:
    return chart.fixed_height and chart.fixed_height * theme.scale


@paint_block.register
def _paint_chart(chart: Chart, painter: Painter, rect: QRectF) -> None:
    layout = chart_layout(chart, painter.theme, rect)
    transform, static_count = layout.transform, chart.static[1]
    if transform.area.width() < 10 or transform.area.height() < 10:
        return

    def paint_static(on: Painter) -> None:
        layout.paint(on)
        _paint_clipped(chart.marks[:static_count], on, transform)

    painter.draw_cached((layout, chart.static), rect.adjusted(-4, -16, 8, 4), paint_static)
    _paint_clipped(chart.marks[static_count:], painter, transform)


def _paint_clipped(marks: Sequence[Mark], painter: Painter, transform: Transform) -> None:
    painter.qt.save()
    painter.qt.setClipRect(transform.area.adjusted(1, 1, 0, 0))
    for mark in marks:
        paint_mark(mark, painter, transform)
    painter.qt.restore()
