"""A message over the window, for when the canvas is hidden or has no room for it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from glmviz.text import spoken
from glmviz.ui.widgets.labels import WrappedLabel
from glmviz.ui.widgets.painted import scaled

MAX_WIDTH, TOP = 560, 96  # pixels; the top is clear of the toolbar


class FloatingMessage(WrappedLabel):
    def __init__(self, window: QWidget) -> None:
        super().__init__()
        self.setParent(window)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_message(self, message: str) -> None:
        """An empty message hides it."""
        self.setText(spoken(message))
        self.setVisible(bool(message))
        room = self.window().width()
        width = min(scaled(self, MAX_WIDTH), room)
        self.setGeometry((room - width) // 2, scaled(self, TOP), width, self.heightForWidth(width))
        self.raise_()
