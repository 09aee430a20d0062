"""A block widget whose charts can be used without a mouse."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent

from glmviz.document import RenderContext
from glmviz.document.document import NO_ROWS
from glmviz.ui.guard import guarded
from glmviz.ui.painting.painter import Painter
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.keyboard import ARROWS, ENTER, kept_within

STEP = 6  # pixels


class KeyboardBlockWidget(BlockWidget):
    """A block widget in which, as on the canvas, the arrows move a pointer and Enter clicks."""

    def __init__(self, context: RenderContext) -> None:
        super().__init__(context)
        self.pointer = QPointF()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def focusInEvent(self, event: QEvent) -> None:
        areas = [transform.area for chart, transform in self.charts() if chart.drag or chart.hover]
        if not any(area.contains(self.pointer) for area in areas):
            self.pointer = areas[0].center() if areas else self.rect().center().toPointF()
        self.update()

    def focusOutEvent(self, event: QEvent) -> None:
        self.context.document.highlight(NO_ROWS)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.press(self.pointer)
            self.end_drag()
        elif direction := ARROWS.get(Qt.Key(event.key())):
            times = 5 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            at = self.pointer + QPointF(*direction) * STEP * times
            self.pointer = kept_within(self.rect().toRectF(), at)
            self.hover(self.pointer)
            self.update()
        else:
            event.ignore()

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self) as qt:
                painter = Painter(qt, self.context.theme)
                painter.set_pen("accent", 2)
                qt.drawRect(self.rect().adjusted(1, 1, -1, -1))
                for radius in (painter.scale, 12 * painter.scale):
                    qt.drawEllipse(self.pointer, radius, radius)
