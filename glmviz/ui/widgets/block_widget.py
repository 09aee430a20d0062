"""A widget that shows a column of blocks, and passes the mouse or the keys on to their charts."""

import numpy as np
from PySide6.QtCore import QEvent, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from glmviz.document import RenderContext
from glmviz.document.document import NO_ROWS, Gesture
from glmviz.document.transform import Transform
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Column
from glmviz.plots.chart import Chart, Drag
from glmviz.plots.derivation import Derivation
from glmviz.ui.guard import guarded
from glmviz.ui.painting.blocks import block_height, lay_out, paint_blocks
from glmviz.ui.painting.chart import chart_layout
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.widgets.keyboard import ARROWS, ENTER, kept_within
from glmviz.ui.widgets.painted import has_keyboard_focus

MARGINS = QMarginsF(10, 8, 10, 8)
KEY_STEP = 6  # pixels that an arrow key moves the pointer
HANDLE_STEP = 0.01  # of a chart's height, by which it moves a handle


class BlockWidget(QWidget):
    """Paints blocks. Unlike labels, they can change on every frame with no new window layout."""

    def __init__(
        self,
        context: RenderContext,
        background: str = "background",
        margins: QMarginsF = MARGINS,
        auto_height: bool = False,
    ) -> None:
        """With `auto_height`, it is as high as its blocks."""
        super().__init__(mouseTracking=True)
        self.context, self.background = context, background
        self.margins, self.auto_height = margins, auto_height
        self.blocks: list[Block] = []
        self._dragging: tuple[Gesture, Drag, Transform] | None = None
        self._pressed_at = QPointF()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        context.theme_changed.connect(self._update_height)
        context.theme_changed.connect(self.update)

    def show_blocks(self, blocks: list[Block]) -> None:
        if blocks != self.blocks:
            self.blocks = blocks
            self._freeze_dragged_axes()
            self._update_height()
            self.update()

    def _freeze_dragged_axes(self) -> None:
        """Keeps the dragged chart's ranges, so that what is dragged stays under the mouse."""
        if self._dragging:
            _, drag, transform = self._dragging
            for chart, _ in self.laid_out():
                if isinstance(chart, Chart) and chart.drag and chart.drag.name == drag.name:
                    chart.frozen_viewport = transform.viewport

    @np.errstate(all="ignore")
    def laid_out(self) -> list[tuple[Block, QRectF]]:
        """Each block that is painted, with its rectangle."""
        return list(lay_out(self.blocks, self.context.theme, self._contents_rect()))

    @np.errstate(all="ignore")
    def charts(self) -> list[tuple[Chart, Transform]]:
        charts = [(block, rect) for block, rect in self.laid_out() if isinstance(block, Chart)]
        return [(c, chart_layout(c, self.context.theme, rect).transform) for c, rect in charts]

    def _contents_rect(self) -> QRectF:
        return QRectF(self.rect()).marginsRemoved(self.margins)

    def _update_height(self) -> None:
        if self.auto_height:
            width = self._contents_rect().width()
            inside = block_height(Column(self.blocks), self.context.theme, width)
            height = round((inside or 0) + self.margins.top() + self.margins.bottom())
            if height != self.minimumHeight():
                self.setFixedHeight(height)

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_height()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as qt:
            qt.fillRect(self.rect(), qcolor(self.context.theme, self.background))
            paint_blocks(self.blocks, Painter(qt, self.context.theme), self._contents_rect())

    def _chart_at(self, at: QPointF) -> tuple[Chart, Transform] | tuple[None, None]:
        return next((pair for pair in self.charts() if pair[1].area.contains(at)), (None, None))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.press(event.position())

    def press(self, at: QPointF) -> None:
        chart, transform = self._chart_at(at)
        if chart and transform and chart.drag:
            self._dragging = self.context.document.begin(chart.drag.name), chart.drag, transform
            self._pressed_at = at
            self._drag_to(at)

    def _drag_to(self, at: QPointF) -> None:
        if self._dragging:
            gesture, drag, transform = self._dragging
            if drag.is_vertical:
                at = QPointF(self._pressed_at.x(), at.y())
            elif drag.is_horizontal:
                at = QPointF(at.x(), self._pressed_at.y())
            x, y = transform.to_data(kept_within(transform.area, at))
            if gesture.is_open:
                gesture.update(drag.edit(self.context.document.scene, x, y))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragging and event.buttons():
            self._drag_to(event.position())
        else:
            self.end_drag()
            self.hover(event.position())

    def hover(self, at: QPointF) -> None:
        chart, transform = self._chart_at(at)
        is_clickable = chart and chart.drag
        shapes = Qt.CursorShape
        self.setCursor(shapes.PointingHandCursor if is_clickable else shapes.ArrowCursor)
        rows = None
        if chart and transform and chart.hover:
            with np.errstate(all="ignore"):
                rows = chart.hover(transform.pointer(at))
        self.context.document.highlight(NO_ROWS if rows is None else rows)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.end_drag()

    def end_drag(self) -> None:
        if self._dragging:
            self._dragging[0].finish()
            for chart, _ in self.charts():
                chart.frozen_viewport = None
            self.update()
        self._dragging = None

    def leaveEvent(self, event: QEvent) -> None:
        self.context.document.highlight(NO_ROWS)


class KeyboardBlockWidget(BlockWidget):
    """A block widget in which, as on the canvas, the arrows move a pointer and Enter clicks."""

    def __init__(self, context: RenderContext) -> None:
        super().__init__(context)
        self._pointer, self._handle = QPointF(), 0
        self._shows_focus = False  # a click, or a window that opens on it, needs no ring
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def has_pointer(self) -> bool:
        return not self._derivation()

    def _derivation(self) -> Derivation | None:
        return next((block for block in self.blocks if isinstance(block, Derivation)), None)

    def _show_lines(self, derivation: Derivation, count: int) -> None:
        document = self.context.document
        count = min(max(count, 1), len(derivation.lines))
        document.set_scene(derivation.show(document.scene, count))

    def press(self, at: QPointF) -> None:
        """On a derivation it shows the next line, or after the last starts again."""
        if derivation := self._derivation():
            self.setFocus(Qt.FocusReason.MouseFocusReason)  # so that the arrows go on from here
            self._show_lines(derivation, derivation.shown % len(derivation.lines) + 1)
        else:
            super().press(at)

    def _chosen_handle(self) -> tuple[Array, Drag, Transform] | None:
        """One of the handles of all the charts, if they have any. The pointer then keeps to it."""
        handles = [
            (place, chart.drag, transform)
            for chart, transform in self.charts()
            if chart.drag and chart.drag.handles is not None
            for place in chart.drag.handles
        ]
        return handles[self._handle % len(handles)] if handles else None

    @property
    def pointer(self) -> QPointF:
        if not (found := self._chosen_handle()):
            return self._pointer
        place, _, transform = found
        return kept_within(transform.area, transform.to_pixel(*place))

    @pointer.setter
    def pointer(self, at: QPointF) -> None:
        self._pointer = at

    def _move_handle(self, right: int, down: int, drag: Drag, area: QRectF) -> None:
        if onward := down if drag.is_horizontal else right:
            self.end_drag()
            self._handle += onward
        else:
            if not self._dragging:
                self._pointer = self.pointer
                self.press(self._pointer)
            step = QPointF(right * area.width(), down * area.height()) * HANDLE_STEP
            self._pointer = kept_within(area, self._pointer + step)
            self._drag_to(self._pointer)
        self.update()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS and not event.isAutoRepeat():  # a held key is one drag
            self.end_drag()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() == Qt.FocusReason.TabFocusReason:  # which hiding the canvas gives too
            self._shows_focus = has_keyboard_focus(self)
        elif event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self._shows_focus = event.reason() != Qt.FocusReason.MouseFocusReason
        areas = [transform.area for chart, transform in self.charts() if chart.drag or chart.hover]
        if not any(area.contains(self.pointer) for area in areas):
            self.pointer = areas[0].center() if areas else self.rect().center().toPointF()
        self.update()

    def focusOutEvent(self, event: QEvent) -> None:
        self.end_drag()
        self.context.document.highlight(NO_ROWS)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._shows_focus |= event.key() in (*ENTER, *ARROWS)
        if event.key() in ENTER:
            self.press(self.pointer)
            self.end_drag()
        elif direction := ARROWS.get(Qt.Key(event.key())):
            times = 5 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            if derivation := self._derivation():
                self._show_lines(derivation, derivation.shown + sum(direction) * times)
                return
            if found := self._chosen_handle():
                self._move_handle(
                    direction[0] * times, direction[1] * times, found[1], found[2].area
                )
                return
            at = self.pointer + QPointF(*direction) * KEY_STEP * times
            self.pointer = kept_within(self.rect().toRectF(), at)
            self.hover(self.pointer)
            self.update()
        else:
            event.ignore()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus() and self._shows_focus:
            with QPainter(self) as qt:
                painter = Painter(qt, self.context.theme)
                painter.set_pen("accent", 2)
                qt.drawRect(self.rect().adjusted(1, 1, -1, -1))
                for radius in (painter.scale, 12 * painter.scale) * self.has_pointer():
                    qt.drawEllipse(self.pointer, radius, radius)
