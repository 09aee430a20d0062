"""What surrounds a chart's marks: its title, legend, ticks, grid and labels."""

import math
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF

from glmviz.fitting.data import Frame
from glmviz.plots.legend import Key, legend_of
from glmviz.plots.theme import Theme
from glmviz.plots.ticks import Ticks, spaced_ticks, ticks
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size
from glmviz.ui.painting.transform import Transform

SMALL = 11  # the size of their type


class ChartAxis(NamedTuple):
    label: str = ""
    span: tuple[float, float] | None = None  # None makes room for the marks
    ticks: Ticks | None = None  # None chooses round values
    kind: str = "number"  # or "whole", or "date"


class Axes:
    def __init__(
        self,
        theme: Theme,
        box: tuple[float, float, float, float],
        view: Frame,
        horizontal: ChartAxis,
        vertical: ChartAxis,
        title: str,
        keys: tuple[Key, ...],
        is_square: bool,
    ) -> None:
        self.whole = QRectF(*box)
        self.rect = rect = QRectF(*box)
        self.horizontal, self.vertical, self.title = horizontal, vertical, title
        self.line = line = round(1.35 * SMALL * theme.scale)
        self.legend = legend_of(keys, theme, rect.width(), SMALL)
        top = rect.top() + self.legend.height + line * bool(title) + 3
        bottom = rect.bottom() - line * (bool(horizontal.label) + (horizontal.ticks != ())) - 2
        most = int((bottom - top) / (1.9 * line))
        self.up_ticks = (
            ticks(view.bottom, view.top, most, vertical.kind)
            if vertical.ticks is None
            else vertical.ticks
        )
        widest = max(
            (text_size(theme, text, SMALL).width() for _, text in self.up_ticks), default=0
        )
        room = min(line * max(math.ceil(widest / line), 2) + 4, rect.width() / 3) if widest else 0
        left = rect.left() + room + line * bool(vertical.label)
        area = QRectF(left, top, rect.right() - left - 1, bottom - top).toRect().toRectF()
        if is_square:  # it keeps its top, and the labels come in with its edges
            side = min(area.width(), area.height())
            inset = (area.width() - side) // 2
            rect.adjust(inset, 0, 0, side - area.height())
            area = QRectF(area.left() + inset, area.top(), side, side)
        self.transform = Transform(view, area)

    def paint(self, easel: Painter) -> None:
        rect, area = self.whole, self.transform.area
        if self.title:
            title = elided(easel.theme, self.title, rect.width(), SMALL, bold=True)
            wide = text_size(easel.theme, title, SMALL, bold=True).width()
            at = QPointF(min(area.left(), rect.right() - wide), rect.top())
            easel.text(at, title, size=SMALL, bold=True)
        left = min(area.left(), rect.right() - self.legend.width)
        self.legend.paint(easel, QPointF(left, area.top() - self.legend.height - 2))
        grid = self._paint_across(easel) + self._paint_up(easel)
        easel.smooth(False)
        easel.pen("grid", 1 / easel.scale)
        easel.painter.drawLines(grid)
        easel.pen("border", 1 / easel.scale)
        easel.painter.drawRect(area)
        easel.smooth(True)

    def _paint_across(self, easel: Painter) -> list[QLineF]:
        axis, view, area = self.horizontal, self.transform.view, self.transform.area
        found, grid, clear_of = axis.ticks, [], -math.inf
        if found is None:
            letter = 0.5 * SMALL * easel.scale
            found = spaced_ticks(view.left, view.right, area.width(), letter, axis.kind)
        for value, text in found:
            x = self.transform.point(value, view.bottom).x()
            grid.append(QLineF(x, area.top(), x, area.bottom()))
            half = text_size(easel.theme, text, SMALL).width() / 2
            if (x := min(x, self.rect.right() + 4 - half)) - half > clear_of:
                at = QPointF(x, area.bottom() + 2)
                clear_of = easel.text(at, text, (0.5, 0), "muted", SMALL).right() + 2
        label = elided(easel.theme, axis.label, area.width(), SMALL)
        easel.text(QPointF(area.center().x(), self.rect.bottom()), label, (0.5, 1), size=SMALL)
        return grid

    def _paint_up(self, easel: Painter) -> list[QLineF]:
        area, painter, grid = self.transform.area, easel.painter, []
        room = area.left() - self.rect.left() - self.line * bool(self.vertical.label)
        for value, text in self.up_ticks:
            y = self.transform.point(self.transform.view.left, value).y()
            grid.append(QLineF(area.left(), y, area.right(), y))
            text = elided(easel.theme, text, room, SMALL)
            easel.text(QPointF(area.left() - 4, y), text, (1, 0.5), "muted", SMALL)
        painter.save()
        painter.translate(round(self.rect.left()), round(area.center().y()))
        painter.rotate(-90)
        label = elided(easel.theme, self.vertical.label, area.height() + 30, SMALL)
        easel.text(QPointF(), label, (0.5, 0), size=SMALL)
        painter.restore()
        return grid
