"""Lays out and paints a chart."""

import math
from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF

from glmviz.document.transform import Transform
from glmviz.fitting import Rect
from glmviz.plots.chart import Chart, ChartAxis, widened
from glmviz.plots.labels.chart import is_in_key, leaves_alone, place_chart_labels
from glmviz.plots.labels.label import Label
from glmviz.plots.marks import Mark
from glmviz.plots.theme import SMALL, Theme
from glmviz.plots.ticks import Ticks, ticks
from glmviz.ui.painting.axes import TickLayout, TickStyle
from glmviz.ui.painting.blocks import paint_block
from glmviz.ui.painting.labels import geometry_of, measure_in, paint_key, paint_label
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size

TICKS = TickStyle(SMALL, character_width=7.5, spacing=56, min_intervals=3, offset=(6, 3))
LINE_HEIGHT = 17
SYMBOL_WIDTH = 30  # of the longest name that stands among the vertical axis's tick labels
LOW = 200  # the height of a chart that cannot spare a line for such a name


def _enough(chosen: Ticks, axis: ChartAxis, low: float, high: float, count: int) -> Ticks:
    """The chosen ticks, or denser ones if too few: one gives no scale, and a name hides one."""
    if axis.ticks is None:
        for intervals in (4, 6, 8):
            chosen = chosen if len(chosen) >= count else ticks(low, high, intervals, axis.kind)
    return chosen


def _y_ticks(axis: ChartAxis, viewport: Rect, height: float, theme: Theme, count: int) -> Ticks:
    chosen = TICKS.y_ticks(axis, viewport, height, theme)
    return _enough(chosen, axis, viewport.bottom, viewport.top, count)


def _within_slots(names: Ticks, width: float, theme: Theme) -> Ticks:
    """The categories' names cut to this width, unless they could then not be told apart."""
    cut = tuple((at, elided(theme, name, width, SMALL)) for at, name in names)
    return cut if len({name for _, name in cut} - {"", "…"}) == len(names) else names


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
        has_key: bool,
        is_aligned: bool,
        is_square: bool,
        has_equal_scales: bool,
    ) -> None:
        self.theme, self.rect = theme, QRectF(*geometry)
        self.texts: list[tuple[QRectF, str, str]] = []  # each with its colour
        rect, line = self.rect, round(LINE_HEIGHT * theme.scale)
        x_name, y_name = horizontal.label, vertical.label
        symbol = SYMBOL_WIDTH * theme.scale
        is_x_short = self._width(x_name) <= max(0.2 * rect.width(), symbol)
        is_x_short &= not (x_name and horizontal.ticks)  # each of those says something of its own
        is_low = rect.height() < LOW * theme.scale and not is_aligned
        is_y_short = (
            self._width(y_name) <= symbol and vertical.ticks != () and bool(is_low or title)
        )
        has_heading = bool(title or has_key or is_aligned or (y_name and not is_y_short))
        if is_aligned:
            x_name, is_x_short = elided(theme, x_name, 0.45 * rect.width(), SMALL), True
        x_lines = max(bool(x_name), (horizontal.ticks != ()) + (not is_x_short))
        top = rect.top() + line * (1.25 if has_heading else 0.4)
        bottom = rect.bottom() - max(line * (x_lines + 0.15), line / 2)
        y_ticks = _y_ticks(vertical, viewport, bottom - top, theme, 2 + is_y_short)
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
        if has_equal_scales:
            viewport = widened(viewport, area.width(), area.height())
            y_ticks = _y_ticks(vertical, viewport, area.height(), theme, 2 + is_y_short)
        self.transform = Transform(viewport, area)
        x_ticks = TICKS.x_ticks(horizontal, viewport, area.width(), theme)
        x_ticks = _enough(x_ticks, horizontal, viewport.left, viewport.right, 3)
        if horizontal.kind == "category" and horizontal.ticks:
            x_ticks = _within_slots(x_ticks, self.transform.x_scale - 8 * theme.scale, theme)
        y_ticks = tuple((y, elided(theme, text, margin, SMALL)) for y, text in y_ticks)
        self.ticks = TickLayout(TICKS, self.transform, x_ticks, y_ticks)
        if horizontal.kind == "category":
            del self.ticks.grid[: len(x_ticks)]

        gap, below = TICKS.offset[0], TICKS.offset[1] * theme.scale
        heading = QPointF(rect.left(), rect.top() + line / 2)
        heading.setX(self._add(heading, title, (0, 0.5), "foreground") + 8 * bool(title))
        if is_y_short:
            self._add(QPointF(area.left() - gap, area.top() + line / 4), y_name, (1, 0.5))
        else:
            heading.setX(self._add(heading, y_name, (0, 0.5)))
        start = heading.x() + line
        self.key_rect = QRectF(start, rect.top(), (rect.right() - start) * has_heading, line)
        row = area.bottom() + below + line / 2
        self._add(QPointF(area.right(), row + line * (x_lines - 1)), x_name, (1, 0.5))
        for tick, text in self.ticks.y:
            level = min(tick.y(), area.bottom() - line / 4)  # clear of the other axis's labels
            self._add(QPointF(tick.x() - gap, level), text, (1, 0.5))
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
    ) -> float:
        """Adds a text, unless it would touch an earlier one. Returns where it ends."""
        rect, scale = self.rect, self.theme.scale
        room = rect.right() - (rect.left() if anchor[0] else at.x())
        text = elided(self.theme, text, room, SMALL)
        box = QRectF(at, text_size(self.theme, text, SMALL))
        box.translate(-anchor[0] * box.width(), -anchor[1] * box.height())
        box.moveLeft(max(min(box.left(), rect.right() - box.width()), rect.left()))
        near = box.adjusted(-4 * scale, 1.5 * scale, 4 * scale, -1.5 * scale)
        if not text or box.width() > room + 1 or any(near.intersects(t[0]) for t in self.texts):
            return at.x()
        self.texts.append((box, text, colour))
        return box.right()

    def paint(self, painter: Painter) -> None:
        for box, text, colour in self.texts:
            painter.draw_text(box.topLeft(), text, (0, 0), colour, SMALL)
        self.ticks.paint_grid(painter)


_cached_layout = lru_cache(maxsize=32)(ChartLayout)


def chart_layout(chart: Chart, theme: Theme, rect: QRectF) -> ChartLayout:
    geometry, viewport = (rect.left(), rect.top(), rect.width(), rect.height()), chart.viewport()
    axes = chart.horizontal._replace(span=None), chart.vertical._replace(span=None)
    has_key = any(map(is_in_key, chart.marks))
    flags = has_key, chart.is_aligned, chart.is_square, chart.has_equal_scales
    return _cached_layout(theme, geometry, viewport, *axes, chart.title, *flags)


@paint_block.register
def _paint_chart(chart: Chart, painter: Painter, rect: QRectF) -> None:
    layout = chart_layout(chart, painter.theme, rect)
    transform = layout.transform
    if transform.area.width() < 10 or transform.area.height() < 10:
        return
    painter.draw_cached(layout, rect.adjusted(-4, -4, 4, 4), layout.paint)
    painter.qt.save()
    painter.qt.setClipRect(transform.area.adjusted(0, 0, 1, 1))
    for mark in chart.marks:
        paint_mark(mark, painter, transform)
    painter.qt.restore()
    _paint_labels(chart, painter, layout)


def _placed(marks: Sequence[Mark], layout: ChartLayout) -> tuple[list[Label], list[Mark]]:
    plot, measure = geometry_of(layout.transform, layout.theme), measure_in(layout.theme)
    return place_chart_labels(marks, plot, measure, layout.key_rect.width())


_cached_placed = lru_cache(maxsize=8)(_placed)


def chart_labels(chart: Chart, layout: ChartLayout) -> tuple[list[Label], list[Mark]]:
    """The labels, and the marks for the key. The fixed marks' labels are seldom placed again."""
    if chart.fixed:
        placed = _cached_placed(tuple(chart.marks[: chart.fixed]), layout)
        plot = geometry_of(layout.transform, layout.theme)
        if all(leaves_alone(mark, placed[0], plot) for mark in chart.marks[chart.fixed :]):
            return placed
    return _placed(chart.marks, layout)


def _paint_labels(chart: Chart, painter: Painter, layout: ChartLayout) -> None:
    """Names each mark where it is. Those with no place or no room are in a key, after the title."""
    if any(mark.label for mark in chart.marks):
        labels, unplaced = chart_labels(chart, layout)
        for label in labels:
            paint_label(label, painter)
        paint_key(unplaced, painter, layout.key_rect)
