"""The graphics item inside the canvas's axes: it paints the layers, the points and the note."""

import numpy as np
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from glmviz.fitting.data import Frame
from glmviz.numerics.arrays import Array
from glmviz.plots.marks import Mark
from glmviz.plots.theme import Theme
from glmviz.ui.guard import guarded
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.scatter_cache import ScatterCache
from glmviz.ui.painting.text_layout import text_size
from glmviz.ui.painting.transform import Transform

NOTE_SIZE, NARROW_NOTE_SIZE, INSET = 15, 13, 8


class PlotArea(QGraphicsItem):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.data_transform = Transform(Frame(), QRectF(0, 0, 1, 1))
        self.grid: list[QLineF] = []
        self.ground: list[Mark] = []  # under the grid
        self.under: list[Mark] = []  # under the points
        self.over: list[Mark] = []
        self.keys: list[Mark] = []  # the points' entries in the legend
        self.points: tuple[Array, Array, Array] = np.empty(0), np.empty(0), np.empty(0, np.uint8)
        self.note = ""
        self.note_lift = 0  # room kept under the note for its button
        self._crowd = ScatterCache()
        self._on_screen: list[Mark] = []  # as of the last whole repaint

    def set_transform(self, transform: Transform) -> None:
        self.prepareGeometryChange()
        self.data_transform, self._on_screen = transform, []

    def show_marks(self, ground: list[Mark], under: list[Mark], over: list[Mark]) -> None:
        """Among very many points, moving one often moves the fit by too little to see."""
        self.ground, self.under, self.over = ground, under, over
        marks, before = [*ground, *under, *over], self._on_screen
        pairs = zip(marks, before, strict=False)
        if len(marks) != len(before) or not all(
            new.looks_like(old, self.data_transform) for new, old in pairs
        ):
            self._on_screen = marks
            self.update()

    def show_points(self, x: Array, y: Array, styles: Array) -> None:
        self.points = x, y, styles
        place = self._crowd.patch(self.data_transform, x, y, styles)
        if place is None or self.note:  # which keeps clear of the points, and so may move
            self.update()
        elif not place.isNull():
            self.update(place)

    @property
    def marks(self) -> list[Mark]:
        """In the legend's order."""
        return [*self.keys, *self.ground, *reversed(self.under), *self.over]

    def boundingRect(self) -> QRectF:
        # Qt repaints two pixels more all round, which then stops just short of the axes.
        return self.data_transform.area.adjusted(2, 2, -2, -2)

    @guarded
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        easel, transform = Painter(painter, self.theme), self.data_transform
        painter.setClipRect(self.boundingRect())
        with np.errstate(all="ignore"):  # marks leave out what is not a number
            for mark in self.ground:
                mark.paint(easel, transform)
            easel.smooth(False)
            easel.pen(
                *(
                    ("foreground", 1 / easel.scale, 0.06)
                    if self.ground
                    else ("grid", 1 / easel.scale)
                )
            )
            painter.drawLines(self.grid)
            easel.smooth(True)
            for mark in self.under:
                mark.paint(easel, transform)
            # No point hides behind text, unless there are so many that no text could be read.
            is_crowded = len(self.points[0]) > 150
            for paint in (self._paint_note, self._paint_points)[:: -1 if is_crowded else 1]:
                paint(easel)
            for mark in self.over:
                mark.paint(easel, transform)

    def _paint_points(self, easel: Painter) -> None:
        self._crowd.paint(easel, self.data_transform, *self.points)

    def _paint_note(self, easel: Painter) -> None:
        if not self.note:
            return
        area, pad = self.data_transform.area, 8 * easel.scale
        size = NOTE_SIZE if area.width() > 520 * easel.scale else NARROW_NOTE_SIZE
        room = max(area.width() - 2 * INSET - 3 * pad, 20)
        wrap = room if text_size(self.theme, self.note, size).width() > room else 0
        text = text_size(self.theme, self.note, size, wrap=wrap)
        low = QRectF(0, 0, (wrap or text.width()) + 3 * pad, text.height() + 1.4 * pad)
        low.moveCenter(area.center())
        low.moveBottom(area.bottom() - INSET - self.note_lift)
        box, high = low, low.translated(0, area.top() + INSET - low.top())
        if not self.note_lift and (hidden := self._points_under(low)):
            box = high if self._points_under(high) < hidden else low
        easel.plate(box, 0.92)
        easel.text(box.center(), self.note, (0.5, 0.5), size=size, wrap=wrap)

    def _points_under(self, box: QRectF) -> int:
        box = box.adjusted(-6, -6, 6, 6)
        (left, top), (right, bottom) = (
            self.data_transform.place(box.topLeft()),
            self.data_transform.place(box.bottomRight()),
        )
        x, y, _ = self.points
        return int(np.count_nonzero(Frame(left, right, bottom, top).holds(x[:2000], y[:2000])))
