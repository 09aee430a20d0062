"""A block widget in which the mouse and the keys can also turn a chart in three dimensions."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from glmviz.document import RenderContext
from glmviz.plots.blocks import Block
from glmviz.plots.pointer import Pointer
from glmviz.plots.three_d.camera import Camera
from glmviz.plots.three_d.chart import Chart3D, Turnable
from glmviz.ui.painting.chart_3d import box_for
from glmviz.ui.widgets.block_widget import KeyboardBlockWidget
from glmviz.ui.widgets.keyboard import ARROWS

DEGREES_A_PIXEL, DEGREES_A_KEY = 0.45, 3


class TurnableWidget(KeyboardBlockWidget):
    def __init__(self, context: RenderContext) -> None:
        super().__init__(context)
        # The scene gets the camera only when the drag ends, so nothing else redraws meanwhile.
        self._turning: tuple[Turnable, QPointF] | None = None
        self._has_turned = False

    def chart_3d(self) -> tuple[Turnable, QRectF] | None:
        return next(((b, rect) for b, rect in self.laid_out() if isinstance(b, Turnable)), None)

    def has_pointer(self) -> bool:
        return super().has_pointer() and not self.chart_3d()

    def show_blocks(self, blocks: list[Block]) -> None:
        super().show_blocks(blocks)
        if self._turning and (found := self.chart_3d()):
            held, at = self._turning
            found[0].camera, self._turning = held.camera, (found[0], at)

    def _store(self, chart: Turnable, camera: Camera | None) -> None:
        document = self.context.document
        document.set_scene(chart.turn(document.scene, camera))

    def press(self, at: QPointF) -> None:
        if (found := self.chart_3d()) and found[1].contains(at):
            self._turning, self._has_turned = (found[0], at), False
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
        else:
            super().press(at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not (self._turning and event.buttons()):
            super().mouseMoveEvent(event)
            return
        chart, last = self._turning
        step = (event.position() - last) * DEGREES_A_PIXEL
        chart.camera = chart.camera.turned(step.x(), step.y(), chart.min_elevation)
        self._turning, self._has_turned = (chart, event.position()), True
        self.update()

    def end_drag(self) -> None:
        turning, self._turning = self._turning, None
        if turning:
            self.setCursor(Qt.CursorShape.OpenHandCursor)
            if self._has_turned:
                self._store(turning[0], turning[0].camera)
        super().end_drag()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if found := self.chart_3d():
            self._store(found[0], None)
        else:
            super().mouseDoubleClickEvent(event)

    @np.errstate(all="ignore")
    def hover(self, at: QPointF) -> None:
        if not (found := self.chart_3d()) or not found[1].contains(at):
            super().hover(at)
            return
        chart, rect = found
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        if not isinstance(chart, Chart3D):
            return
        x, y, _ = box_for(chart, self.context.theme, rect).project(chart.cloud.places)
        nearest = Pointer(at.x(), at.y(), 1.0, 1.0).rows_near(x, y)[:1]
        self.context.document.highlight(chart.cloud.rows[nearest])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (found := self.chart_3d()):
            super().keyPressEvent(event)
        elif direction := ARROWS.get(Qt.Key(event.key())):
            times = 5 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            right, down = (each * times * DEGREES_A_KEY for each in direction)
            self._store(found[0], found[0].camera.turned(right, down, found[0].min_elevation))
        elif event.key() == Qt.Key.Key_Home:
            self._store(found[0], None)
        else:
            event.ignore()
