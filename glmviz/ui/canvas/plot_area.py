"""The graphics item that paints the canvas's layers, points and labels."""

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem

from glmviz.document.transform import Transform
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.labels.layout import LabelLayout, place_labels
from glmviz.plots.labels.placement import Box
from glmviz.plots.marks import Band, Heatmap, Line, Mark, Text
from glmviz.plots.theme import SMALL, Theme
from glmviz.text import spoken
from glmviz.ui.canvas.animation import Animation, Frame, Stack
from glmviz.ui.canvas.axes import ROW, TICKS, AxisTitle, Margins
from glmviz.ui.guard import guarded
from glmviz.ui.painting.axes import TickLayout
from glmviz.ui.painting.labels import (
    box_of,
    geometry_of,
    measure_in,
    paint_key,
    paint_label,
    paint_note,
)
from glmviz.ui.painting.marks import paint_mark, text_rect
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.scatter_cache import ScatterCache
from glmviz.ui.painting.text_layout import elided

MAX_POINTS_OVER_LINES = 120  # more would bury the fit
TOLERANCE = 0.05  # pixels; a mark that moves by less is not painted again


class PlotArea(QGraphicsItem):
    """It covers the plot area, the row above it and the gutter."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.data_transform = Transform(Rect(), QRectF(0, 0, 1, 1))
        self.ticks = TickLayout(TICKS, self.data_transform, (), ())
        self.margins, self.title = Margins(), AxisTitle("", 1, 0)  # the vertical axis's title
        self.stack = Stack([], [], [])
        self.point_key: list[Mark] = []  # the points' entries in the key
        self.points: tuple[Array, Array, Array] = np.empty(0), np.empty(0), np.empty(0, np.uint8)
        self.note = ""
        self.note_button: Box | None = None
        self.animation: Animation | None = None  # an export has none
        self.frame_timer = QTimer(singleShot=True, interval=8)
        self._transient: list[Mark] = []  # those that follow the cursor, which labels ignore
        self._scatter = ScatterCache()
        self._painted: list[Mark] = []  # as of the last whole repaint
        self._is_dirty = True  # all of it is to be repainted
        self._labels: LabelLayout | None = None

    @property
    def under(self) -> list[Mark]:
        return self.stack.under

    @property
    def over(self) -> list[Mark]:
        return self.stack.over

    @property
    def marks(self) -> list[Mark]:
        """Every mark, in order of its claim to a label."""
        return [*self.point_key, *self.stack.under_grid, *reversed(self.under), *self.over]

    def set_axes(
        self, transform: Transform, ticks: TickLayout, margins: Margins, title: AxisTitle
    ) -> None:
        self.prepareGeometryChange()
        self.data_transform, self.ticks, self.margins, self.title = transform, ticks, margins, title
        self._painted = [mark for marks in self.stack for mark in marks]
        self.repaint()

    def show_marks(self, stack: Stack, transient: list[Mark]) -> None:
        """Repaints only for a visible change. One of very many points hardly moves the fit."""
        self.stack, self._transient, transform = stack, transient, self.data_transform
        marks = [mark for marks in stack for mark in marks]
        dx, dy = TOLERANCE / transform.x_scale, TOLERANCE / transform.y_scale
        if (
            self._is_dirty
            or len(marks) != len(self._painted)
            or not all(a.looks_like(b, dx, dy) for a, b in zip(marks, self._painted, strict=True))
        ):
            self._painted = marks
            self.repaint()

    def show_points(self, x: Array, y: Array, styles: Array, key: list[Mark]) -> None:
        has_new_key = [each.label for each in key] != [each.label for each in self.point_key]
        self.points, self.point_key = (x, y, styles), key
        dirty = self._scatter.update(self.data_transform, x, y, styles)
        if dirty is None or has_new_key or self._is_dirty or self._have_labels_moved():
            self.repaint()
        elif not dirty.isNull():
            self.update(dirty)

    def show_note(self, text: str, button: Box | None = None) -> None:
        if (text, button) != (self.note, self.note_button):
            self.note, self.note_button = text, button
            self.repaint()

    def repaint(self) -> None:
        """Asks for all of it to be painted, with the labels placed afresh."""
        self._labels, self._is_dirty = None, True
        self.update()

    def _have_labels_moved(self) -> bool:
        """Labels avoid the points, so a point that moves may move one."""
        before, self._labels = self.labels, None
        after = self.labels
        return [*before.labels.values(), before.note] != [*after.labels.values(), after.note]

    @property
    def labels(self) -> LabelLayout:
        if self._labels is None:
            margins, theme, transform = self.margins, self.theme, self.data_transform
            marks = [mark for mark in self.marks if mark not in self._transient]
            texts = (text_rect(m, theme, transform) for m in marks if isinstance(m, Text))
            with np.errstate(all="ignore"):
                self._labels = place_labels(
                    marks,
                    geometry_of(transform, theme),
                    measure_in(theme),
                    self.points[:2],
                    gutter=margins.gutter,
                    is_small=margins.is_small,
                    note="" if self._is_note_in_row else self.note,
                    button=self.note_button,
                    taken=[box_of(r) for r in texts if r] + [self._title_box()] * (not margins.top),
                )
        return self._labels

    @property
    def _is_note_in_row(self) -> bool:
        """A small plot has no room for it. With no row above either, it is not shown."""
        return self.margins.is_small and bool(self.note) and not self.note_button

    def _title_box(self) -> Box:
        """Above the plot area's top left corner; or just inside it, if there is no row above."""
        area, height = self.data_transform.area, ROW * self.theme.scale
        return Box(area.left() + 4, area.top() - self.margins.top, self.title.width, height)

    def opaque_rect(self) -> QRect:
        """The part that a heatmap covers, which needs no background under it."""
        transform, lowest = self.data_transform, next(iter(self.stack.under_grid), None)
        if isinstance(lowest, Heatmap) and lowest.over == transform.viewport:
            return transform.area.toRect().adjusted(4, 2, -2, -4)
        return QRect()

    def boundingRect(self) -> QRectF:
        # Qt repaints two pixels more all round, which then stops just short of the axes.
        margins = self.margins
        return self.data_transform.area.adjusted(2, -margins.top, margins.gutter, -2)

    @guarded
    def paint(self, qt: QPainter, option: object, widget: object = None) -> None:
        painter, transform, frame = Painter(qt, self.theme), self.data_transform, Frame(self.stack)
        self._is_dirty = False
        with np.errstate(all="ignore"):  # marks leave out what is not a number
            if self.animation:
                frame = self.animation.frame(self.stack, transform.viewport)
            qt.setClipRect(transform.area.adjusted(2, 0, 0, -2))
            if frame.old_under_grid is None:
                self._paint_marks(painter, frame.marks.under_grid)
            else:
                self._paint_fade(painter, frame.old_under_grid, frame.share)
                self.frame_timer.start()
            _, under, over = frame.marks
            self._paint_marks(painter, [mark for mark in under if isinstance(mark, Band)])
            self.ticks.paint_grid(painter, "foreground", 0.055)
            under = [mark for mark in under if not isinstance(mark, Band)]
            if len(self.points[0]) > MAX_POINTS_OVER_LINES:
                over = [mark for mark in under if isinstance(mark, Line)] + over
                under = [mark for mark in under if not isinstance(mark, Line)]
            self._paint_marks(painter, under)
            self._scatter.paint(painter, transform, *self.points)
            self._paint_marks(painter, over)
        qt.setClipRect(self.boundingRect())
        self._paint_labels(painter)

    def _paint_marks(self, painter: Painter, marks: list[Mark]) -> None:
        for mark in marks:
            paint_mark(mark, painter, self.data_transform)

    def _paint_fade(self, painter: Painter, old: list[Mark], share: float) -> None:
        """The old tints, and the new ones over them at an opacity of `share`."""
        area, new = self.data_transform.area, self.stack.under_grid

        def paint_new(on: Painter) -> None:
            on.fill_rect(area, "background")
            self._paint_marks(on, new)

        if old or new:
            painter.fill_rect(area, "background")
            self._paint_marks(painter, old)
            painter.draw_translucent(share, area, paint_new)

    def _paint_labels(self, painter: Painter) -> None:
        labels, title = self.labels, self._title_box()
        self.title.paint(painter, QPointF(title.left, title.centre.imag))
        if self.margins.top:
            left = title.right + ROW * painter.scale
            row = QRectF(left, title.top, self.data_transform.area.right() - left, title.height)
            if self._is_note_in_row:
                text = elided(self.theme, spoken(self.note), row.width(), SMALL)
                at = QPointF(row.right(), row.center().y())
                note = painter.draw_text(at, text, (1, 0.5), "secondary", SMALL)
                row.setRight(note.left() - ROW * painter.scale)
            paint_key(labels.unplaced, painter, row)
        for label in labels.labels.values():
            paint_label(label, painter)
        if labels.note:
            paint_note(labels.note, painter)
