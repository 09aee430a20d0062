"""The graphics item inside the canvas's axes: it paints the layers, the points and the note."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem

from glmviz.document.transform import Transform
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.marks import Mark
from glmviz.plots.theme import Theme
from glmviz.ui.guard import guarded
from glmviz.ui.painting.axes import TickLayout, TickStyle
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.scatter_cache import ScatterCache
from glmviz.ui.painting.text_layout import text_size

TICKS = TickStyle(13, character_width=9.9, spacing=62, min_intervals=5, offset=(8, 8))
NOTE_SIZE, NARROW_NOTE_SIZE, INSET = 15, 13, 8
MAX_POINTS_OVER_NOTE = 150  # more would make it illegible
TOLERANCE = 0.05  # pixels; a mark that moves by less is not painted again


class PlotArea(QGraphicsItem):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.data_transform = Transform(Rect(), QRectF(0, 0, 1, 1))
        self.ticks = TickLayout(TICKS, self.data_transform, (), ())
        self.under_grid: list[Mark] = []
        self.under: list[Mark] = []  # under the points
        self.over: list[Mark] = []
        self.point_legend: list[Mark] = []  # the points' entries in the legend
        self.points: tuple[Array, Array, Array] = np.empty(0), np.empty(0), np.empty(0, np.uint8)
        self.note = ""
        self.note_margin = 0  # the space under the note for its button
        self._scatter = ScatterCache()
        self._painted: list[Mark] = []  # as of the last whole repaint

    def set_axes(self, transform: Transform, ticks: TickLayout) -> None:
        self.prepareGeometryChange()
        self.data_transform, self.ticks = transform, ticks
        self._painted = [*self.under_grid, *self.under, *self.over]
        self.update()

    def show_marks(self, under_grid: list[Mark], under: list[Mark], over: list[Mark]) -> None:
        """Repaints only for a visible change. One of very many points hardly moves the fit."""
        self.under_grid, self.under, self.over = under_grid, under, over
        marks, transform = [*under_grid, *under, *over], self.data_transform
        dx, dy = TOLERANCE / transform.x_scale, TOLERANCE / transform.y_scale
        if len(marks) != len(self._painted) or not all(
            new.looks_like(old, dx, dy) for new, old in zip(marks, self._painted, strict=True)
        ):
            self._painted = marks
            self.update()

    def show_points(self, x: Array, y: Array, styles: Array) -> None:
        self.points = x, y, styles
        dirty = self._scatter.update(self.data_transform, x, y, styles)
        if dirty is None or self.note:  # the note avoids the points, and so may move
            self.update()
        elif not dirty.isNull():
            self.update(dirty)

    @property
    def marks(self) -> list[Mark]:
        """Every mark, in the legend's order."""
        return [*self.point_legend, *self.under_grid, *reversed(self.under), *self.over]

    def boundingRect(self) -> QRectF:
        # Qt repaints two pixels more all round, which then stops just short of the axes.
        return self.data_transform.area.adjusted(2, 2, -2, -2)

    @guarded
    def paint(self, qt: QPainter, option: object, widget: object = None) -> None:
        painter, transform = Painter(qt, self.theme), self.data_transform
        qt.setClipRect(self.boundingRect())
        with np.errstate(all="ignore"):  # marks leave out what is not a number
            for mark in self.under_grid:
                paint_mark(mark, painter, transform)
            colour, alpha = ("foreground", 0.06) if self.under_grid else ("grid", 1.0)
            self.ticks.paint_grid(painter, colour, alpha)
            for mark in self.under:
                paint_mark(mark, painter, transform)
            is_note_on_top = len(self.points[0]) > MAX_POINTS_OVER_NOTE
            if self.note and not is_note_on_top:
                self._paint_note(painter)
            self._scatter.paint(painter, transform, *self.points)
            if self.note and is_note_on_top:
                self._paint_note(painter)
            for mark in self.over:
                paint_mark(mark, painter, transform)

    def _paint_note(self, painter: Painter) -> None:
        area, padding = self.data_transform.area, 8 * painter.scale
        size = NOTE_SIZE if area.width() > 520 * painter.scale else NARROW_NOTE_SIZE
        max_width = max(area.width() - 2 * INSET - 3 * padding, 20)
        wrap = max_width if text_size(self.theme, self.note, size).width() > max_width else 0
        text = text_size(self.theme, self.note, size, wrap=wrap)
        rect = QRectF(0, 0, (wrap or text.width()) + 3 * padding, text.height() + 1.4 * padding)
        rect.moveCenter(area.center())
        rect.moveBottom(area.bottom() - INSET - self.note_margin)
        if not self.note_margin and (hidden := self._points_under(rect)):
            at_top = rect.translated(0, area.top() + INSET - rect.top())
            rect = at_top if self._points_under(at_top) < hidden else rect
        painter.draw_border(rect.toRect().toRectF(), background_alpha=0.92)
        painter.draw_text(rect.center(), self.note, (0.5, 0.5), size=size, wrap=wrap)

    def _points_under(self, rect: QRectF) -> int:
        rect = rect.adjusted(-6, -6, 6, 6)
        left, top = self.data_transform.to_data(rect.topLeft())
        right, bottom = self.data_transform.to_data(rect.bottomRight())
        x, y, _ = self.points
        return int(np.count_nonzero(Rect(left, right, bottom, top).holds(x[:2000], y[:2000])))
