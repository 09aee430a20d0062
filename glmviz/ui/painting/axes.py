"""The ticks, tick labels and grid of the canvas and of every chart."""

import math
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF

from glmviz.document.transform import Transform
from glmviz.fitting import Rect
from glmviz.plots.chart import ChartAxis
from glmviz.plots.theme import Theme
from glmviz.plots.ticks import Ticks, horizontal_ticks, ticks
from glmviz.ui.painting.painter import OFF_EDGE, Painter
from glmviz.ui.painting.text_layout import text_size


class TickStyle(NamedTuple):
    """How dense ticks are, and where their labels go, in pixels."""

    font_size: float
    character_width: float  # allowed for each character of a label on the horizontal axis
    spacing: float  # the least between ticks on the vertical axis
    min_intervals: int  # the vertical axis is divided as if it had space for this many
    offset: tuple[float, float]  # of the labels: left of the plot area, and below it

    def x_ticks(self, axis: ChartAxis, viewport: Rect, width: float, theme: Theme) -> Ticks:
        if axis.ticks is not None:
            return axis.ticks
        character_width = self.character_width * theme.scale
        return horizontal_ticks(viewport.left, viewport.right, width, character_width, axis.kind)

    def y_ticks(self, axis: ChartAxis, viewport: Rect, height: float, theme: Theme) -> Ticks:
        if axis.ticks is not None:
            return axis.ticks
        intervals = max(int(height / (self.spacing * theme.scale)), self.min_intervals)
        return ticks(viewport.bottom, viewport.top, intervals, axis.kind)

    def label_width(self, ticks: Ticks, theme: Theme) -> float:
        """The width of the widest label."""
        return max((text_size(theme, text, self.font_size).width() for _, text in ticks), default=0)


class TickLayout:
    """Both axes' ticks, in pixels."""

    def __init__(self, style: TickStyle, transform: Transform, x: Ticks, y: Ticks) -> None:
        self.style, area, viewport = style, transform.area, transform.viewport
        to_pixel = transform.to_pixel
        self.x = [(QPointF(to_pixel(at, viewport.top).x(), area.bottom()), text) for at, text in x]
        self.y = [(QPointF(area.left(), to_pixel(viewport.left, at).y()), text) for at, text in y]
        self.grid = [QLineF(QPointF(at.x(), area.top()), at) for at, _ in self.x]
        self.grid += [QLineF(at, QPointF(area.right(), at.y())) for at, _ in self.y]
        self.grid = [line.translated(OFF_EDGE, OFF_EDGE) for line in self.grid]

    def paint_grid(self, painter: Painter, colour: str = "grid", alpha: float = 1.0) -> None:
        painter.set_pen(colour, 1 / painter.scale, alpha)
        with painter.antialiasing(False):
            painter.qt.drawLines(self.grid)

    def paint_x_labels(
        self, painter: Painter, left: float, right: float, end: float = math.inf
    ) -> None:
        """Paints the labels, moved to lie between `left` and `right`.

        It skips any that overlaps the last, or passes `end`.
        """
        size, last_right = self.style.font_size, -math.inf
        for tick, text in self.x:
            half = text_size(painter.theme, text, size).width() / 2
            x = min(max(tick.x(), left + half), right - half)
            if last_right < x - half and x + half <= end:
                at = QPointF(x, tick.y() + self.style.offset[1])
                last_right = painter.draw_text(at, text, (0.5, 0), "muted", size).right() + 2

    def paint_y_labels(self, painter: Painter) -> None:
        """It skips any that overlaps an earlier one."""
        size, painted = self.style.font_size, list[float]()
        for tick, text in self.y:
            if all(abs(tick.y() - y) >= size * painter.scale for y in painted):
                painted.append(tick.y())
                at = tick - QPointF(self.style.offset[0], 0)
                painter.draw_text(at, text, (1, 0.5), "muted", size)
