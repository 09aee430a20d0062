"""The flat slider."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSlider

from glmviz.ui.guard import guarded
from glmviz.ui.widgets.painted import draw_box, has_keyboard_focus, painting, scaled

HANDLE, GROOVE = 16, 4  # pixels, before the theme's scale


class DirectSlider(QSlider):
    """A slider whose handle jumps to the mouse, so that a press and a drag are one gesture."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def sizeHint(self) -> QSize:
        return QSize(scaled(self, 110), scaled(self, HANDLE + 2))

    def minimumSizeHint(self) -> QSize:
        return QSize(60, scaled(self, HANDLE + 2))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            # A click on the handle itself must not shift a value that was typed.
            if abs(event.position().x() - self._pixel_of(self.value())) > scaled(self, HANDLE) / 2:
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            low, high = self._pixel_of(self.minimum()), self._pixel_of(self.maximum())
            fraction = min(max((event.position().x() - low) / max(high - low, 1), 0), 1)
            self.setValue(self.minimum() + round(fraction * (self.maximum() - self.minimum())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # so that the panel scrolls

    @guarded
    def hideEvent(self, event: QEvent) -> None:
        self.setSliderDown(False)

    def _pixel_of(self, value: int) -> float:
        fraction = (value - self.minimum()) / max(self.maximum() - self.minimum(), 1)
        handle = scaled(self, HANDLE)
        return handle / 2 + fraction * (self.width() - handle)

    @guarded
    def paintEvent(self, event: QPaintEvent) -> None:
        x, thickness, side = (
            self._pixel_of(self.value()),
            scaled(self, GROOVE),
            scaled(self, HANDLE),
        )
        groove = QRectF(0, (self.height() - thickness) // 2, self.width(), thickness)
        handle = QRectF(0, 0, side, side)
        handle.moveCenter(QPointF(x, groove.center().y()))
        with painting(self) as painter:
            draw_box(painter, groove, GROOVE, "muted", alpha=0.22)
            groove.setRight(x)
            draw_box(painter, groove, GROOVE, "accent")
            fill = "accent" if has_keyboard_focus(self) else "background"
            draw_box(painter, handle, HANDLE, fill, "accent", 2 * painter.scale)
