"""A text box for a student's words, which an input method may still be composing."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QLineEdit, QWidget


class TextBox(QLineEdit):
    """A Korean input method holds back the last syllable, so `text` lacks it and `typed` has it."""

    typed_changed = Signal()  # by the user

    def __init__(self, max_length: int, parent: QWidget | None = None) -> None:
        super().__init__(parent, maxLength=max_length)
        self._composing = ""
        self.textEdited.connect(self.typed_changed)

    @property
    def typed(self) -> str:
        units, cursor = self.text().encode("utf-16-le", "replace"), 2 * self.cursorPosition()
        before, after = (s.decode("utf-16-le", "replace") for s in (units[:cursor], units[cursor:]))
        return (before + self._composing + after)[: self.maxLength()]

    def setText(self, text: str | None) -> None:
        self._composing = ""
        super().setText(text)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = "" if self.isReadOnly() else event.preeditString()
        super().inputMethodEvent(event)
        self.typed_changed.emit()
