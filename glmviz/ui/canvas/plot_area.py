"""The graphics item that paints the canvas's layers, points and labels."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QRect, QRectF, QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem

from glmviz.document.transform import Transform
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.labels.layout import LabelLayout
from glmviz.plots.labels.placement import Box
from glmviz.plots.marks import Band, Heatmap, Line, Mark
from glmviz.plots.theme import Theme
from glmviz.ui.canvas.animation import Animation, Frame, Stack
from glmviz.ui.canvas.axes import TICKS, AxisTitle, Margins
from glmviz.ui.canvas.labeller import Labeller
from glmviz.ui.guard import guarded
from glmviz.ui.painting.axes import TickLayout
from glmviz.ui.painting.marks import paint_mark, without_overlaps
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.scatter_cache import ScatterCache

MAX_POINTS_OVER_LINES, MAX_POINTS_OVER_BANDS = 120, 1500  # more would bury them
TOLERANCE = 0.05  # pixels; a mark that moves by less is not painted again


class PlotArea(QGraphicsItem):
    """It covers the plot area, the rows above it and the gutter."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)  # for its `exposedRect`
        self.theme = theme
        self.data_transform = Transform(Rect(), QRectF(0, 0, 1, 1))
        self.ticks = TickLayout(TICKS, self.data_transform, (), ())
        self.labeller = Labeller(theme, self.data_transform, Margins(), AxisTitle("", 1, 0))
        self.stack = Stack([], [], [])
        self.point_key: list[Mark] = []  # the points' entries in the key
        self.points: tuple[Array, Array, Array] = np.empty(0), np.empty(0), np.empty(0, np.uint8)
        self.note = ""
        self.captions: tuple[str, ...] = ()  # where the slice lies, in full and then more briefly
        self.note_button: Box | None = None
        self.animation: Animation | None = None  # an export has none
        self.frame_timer = QTimer(singleShot=True, interval=8)
        self.request_labels: Callable[[], None] = self.place_labels  # a live plot's may wait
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
        """`title` is the vertical axis's."""
        self.prepareGeometryChange()
        self.data_transform, self.ticks = transform, ticks
        self.labeller = Labeller(self.theme, transform, margins, title)
        self._painted = [mark for marks in self.stack for mark in marks]
        self.repaint()

    def show_marks(self, stack: Stack, transient: list[Mark]) -> None:
        """Repaints only for a visible change. One of very many points hardly moves the fit."""
        self.stack, self._transient, transform = stack, transient, self.data_transform
        marks = [mark for marks in stack for mark in marks]
        dx, dy = TOLERANCE / transform.x_scale, TOLERANCE / transform.y_scale
        # From the top down, since a line is quicker to compare than the tints under it.
        pairs = zip(reversed(marks), reversed(self._painted), strict=True)
        if (
            self._is_dirty
            or len(marks) != len(self._painted)
            or not all(a.looks_like(b, dx, dy) for a, b in pairs)
        ):
            self._painted = marks
            self._repaint_marks()

    def show_points(self, x: Array, y: Array, styles: Array, key: list[Mark]) -> None:
        has_new_key = [each.label for each in key] != [each.label for each in self.point_key]
        self.points, self.point_key = (x, y, styles), key
        dirty = self._scatter.update(self.data_transform, x, y, styles)
        if has_new_key:
            self.repaint()
        elif dirty is None or self._is_dirty:
            self._repaint_marks()
        else:
            if not dirty.isNull():
                self.update(dirty)
            self.request_labels()  # they avoid the points, so a point that moves may move one

    def show_caption(self, captions: tuple[str, ...]) -> None:
        if captions != self.captions:
            self.captions = captions
            self.repaint()

    def show_note(self, text: str, button: Box | None = None) -> None:
        if (text, button) != (self.note, self.note_button):
            self.note, self.note_button = text, button
            self.repaint()

    def repaint(self) -> None:
        """Asks for all of it to be painted, with the labels placed afresh."""
        self._labels, self._is_dirty = None, True
        self.update()

    def _repaint_marks(self) -> None:
        """A small plot's labels may follow later, since none is on a line or joined to one."""
        if self.labeller.margins.is_small and self._labels is not None:
            self._is_dirty = True
            self.update(self.data_transform.area.adjusted(2, 2, 0, -2))
            self.request_labels()
        else:
            self.repaint()

    def place_labels(self) -> None:
        """Places the labels afresh, and repaints if that may have changed any."""
        before, self._labels = self._labels, None
        if self._is_dirty or before is None or not before.looks_like(self.labels):
            self._is_dirty = True
            self.update()

    @property
    def labels(self) -> LabelLayout:
        if self._labels is None:
            marks = [mark for mark in self.marks if mark not in self._transient]
            self._labels = self.labeller.place(marks, self.points[:2], self.note, self.note_button)
        return self._labels

    def opaque_rect(self) -> QRect:
        """The part that a heatmap covers, which needs no background under it."""
        transform, lowest = self.data_transform, next(iter(self.stack.under_grid), None)
        if isinstance(lowest, Heatmap) and lowest.over == transform.viewport:
            return transform.area.toRect().adjusted(4, 2, -2, -4)
        return QRect()

    def boundingRect(self) -> QRectF:
        # Qt repaints two pixels more all round, which then stops just short of the axes.
        margins = self.labeller.margins
        return self.data_transform.area.adjusted(
            2, -margins.top - margins.caption, margins.gutter, -2
        )

    @guarded
    def paint(self, qt: QPainter, option: QStyleOptionGraphicsItem, widget: object = None) -> None:
        painter, transform, frame = Painter(qt, self.theme), self.data_transform, Frame(self.stack)
        self._is_dirty = False
        if transform.area.isEmpty():
            return
        with np.errstate(all="ignore"):  # marks leave out what is not a number
            if self.animation:
                frame = self.animation.frame(self.stack, transform.viewport)
            qt.setClipRect(transform.area.adjusted(2, 0, 0, -2) & option.exposedRect)
            if frame.old_under_grid is None:
                self._paint_marks(painter, frame.marks.under_grid)
            else:
                self._paint_fade(painter, frame.old_under_grid, frame.share)
                self.frame_timer.start()
            bands, under, over = _in_order(frame.marks, len(self.points[0]))
            self._paint_marks(painter, bands)
            self.ticks.paint_grid(painter, "foreground", 0.055)
            self._paint_marks(painter, without_overlaps(under, self.theme, transform))
            self._scatter.paint(painter, transform, *self.points)
            self._paint_marks(painter, over)
        qt.setClipRect(self.boundingRect())
        # Qt exposes one pixel more than it repaints.
        shows_rows = option.exposedRect.top() + 1 < transform.area.top()
        self.labeller.paint(painter, self.labels, shows_rows)
        if shows_rows:
            self.labeller.paint_caption(painter, self.captions)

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


def _in_order(stack: Stack, points: int) -> Stack:
    """The marks to paint over the tints. Bands go under the grid, and lines over a crowd."""
    bands = [mark for mark in stack.under if isinstance(mark, Band)]
    raised: list[Mark] = []
    if points > MAX_POINTS_OVER_BANDS:
        edges = ((band.x, np.array([band.low, band.high])) for band in bands)
        raised += [Line(x, y, colour="curve", width=1.0, alpha=0.5) for x, y in edges]
    if points > MAX_POINTS_OVER_LINES:
        raised += [mark for mark in stack.under if isinstance(mark, Line)]
    under = [mark for mark in stack.under if mark not in bands and mark not in raised]
    return Stack([*bands], under, raised + stack.over)
