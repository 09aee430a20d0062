"""The boxes that numbers are typed into."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QSpinBox, QWidget

from glmviz.errors import InputError
from glmviz.plots.theme import THEMES
from glmviz.text import tr
from glmviz.ui.painting.style import qfont
from glmviz.ui.widgets.keyboard import ARROWS, ENTER
from glmviz.ui.widgets.numbers import parse_number
from glmviz.ui.widgets.painted import scaled

Key = Qt.Key
DELETING = Key.Key_Backspace, Key.Key_Delete


class TextBox(QLineEdit):
    """A line edit whose editing keys never reach the window, where they would edit the points."""

    def event(self, event: QEvent) -> bool:
        deletes = isinstance(event, QKeyEvent) and event.key() in DELETING
        if deletes and event.type() == QEvent.Type.ShortcutOverride:  # with any modifiers
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in ARROWS:
            event.accept()


class NumberBox(TextBox):
    """A setting's value. Enter takes it and Esc drops it; both give the canvas the keyboard."""

    typed = Signal(str)

    def __init__(self) -> None:
        super().__init__(alignment=Qt.AlignmentFlag.AlignRight)
        self.setFont(qfont(THEMES["light"]))  # for its digits of one width
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._value_text = self._longest = ""
        self.editingFinished.connect(self.commit)

    def sizeHint(self) -> QSize:
        width = max(map(self.fontMetrics().horizontalAdvance, ("0.000123", self._longest)))
        return QSize(width + 6, scaled(self, 20))

    def make_room_for(self, text: str) -> None:
        """Be wide enough for a value as long as this."""
        self._longest = "0" * len(text)
        self.updateGeometry()

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def show_value(self, text: str) -> None:
        """Show a value, unless the user is typing one."""
        self._value_text = text
        if not self.isModified() and text != self.text():
            self._revert()

    def _revert(self) -> None:
        self.setText(self._value_text)
        self.setCursorPosition(0)

    def commit(self) -> None:
        if self.isModified() or self.text() != self._value_text:
            text = self.text()
            self._revert()  # which is what stays, if the text is refused
            self.typed.emit(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.commit()
        elif event.key() == Key.Key_Escape:
            self._revert()
        else:
            super().keyPressEvent(event)
            return
        if self.window().windowType() == Qt.WindowType.Popup:
            self.window().close()
        window = self.window().parentWidget() or self.window()  # a pop-up has a parent
        if canvas := window.findChild(QWidget, "canvas"):
            canvas.activateWindow()
            canvas.setFocus()


class SpinBox(QSpinBox):
    """A spin box that refuses bad text. QSpinBox drops bad keys, and so reads 3,0 as 30."""

    def _read(self, text: str) -> int:
        if text and text == self.specialValueText():
            return self.minimum()
        name, low, high = self.accessibleName(), self.minimum(), self.maximum()
        number = parse_number(text.strip().removesuffix(self.suffix().strip()), name)
        if not (number.is_integer() and low <= number <= high):
            raise InputError(
                tr(
                    "{name} must be a whole number from {low} to {high}.",
                    name=name,
                    low=low,
                    high=high,
                )
            )
        return int(number)

    def problem_with(self, text: str) -> str:
        """Why the text is refused; empty if it is not."""
        try:
            self._read(text)
        except InputError as error:
            return str(error)
        return ""

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        state = QValidator.State
        return state.Intermediate if self.problem_with(text) else state.Acceptable, text, position

    def valueFromText(self, text: str) -> int:
        return self.value() if self.problem_with(text) else self._read(text)

    def fixup(self, text: str) -> str:
        return text

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter would put another number in the place of a refused one, and accept the dialog.
        if event.key() not in ENTER or not self.problem_with(self.text()):
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
