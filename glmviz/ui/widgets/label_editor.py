"""Types a canvas's text labels in place."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from glmviz.document import RenderContext
from glmviz.plots.layers.annotations import COLOUR, TEXT_SIZE
from glmviz.scene import edits
from glmviz.scene.annotations import MAX_CHARACTERS, TextLabel
from glmviz.ui.painting.annotations import label_rect
from glmviz.ui.painting.style import qfont
from glmviz.ui.widgets.keyboard import ENTER

MIN_WIDTH = 90  # pixels
# The user has not left the box: its own menu, or another window, has the keyboard for a while.
PAUSES = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason


class LabelEditor:
    """Measures the labels on a canvas, and opens a box on one."""

    def __init__(self, canvas: QWidget, context: RenderContext) -> None:
        self._canvas, self._context = canvas, context
        self.box: LabelBox | None = None  # built on first use

    def rect(self, label: TextLabel) -> QRectF:
        return label_rect(label.position, label.text, self._context.theme, self._context.transform)

    def edit(self, number: int, label: TextLabel) -> None:
        self.box = self.box or LabelBox(self._canvas, self._context)
        self.box.open(number, label)

    def finish(self) -> None:
        """Keep whatever is being typed."""
        if self.box:
            self.box.finish()


class LabelBox(QLineEdit):
    """Enter, or leaving it, keeps the text as one undo entry. Esc drops it."""

    def __init__(self, canvas: QWidget, context: RenderContext) -> None:
        super().__init__(canvas, maxLength=MAX_CHARACTERS, placeholderText="Label")
        self.setAccessibleName("Text label")
        self.hide()
        self._canvas, self._context, self._document = canvas, context, context.document
        self._target: tuple[int, TextLabel] | None = None
        self._basis: object = None  # what the label's number depends on
        self.textChanged.connect(self._follow_label)
        context.state_changed.connect(self._follow_label)
        self._document.committing.connect(self.finish)

    def _present_basis(self) -> object:
        return self._document.generation, self._document.scene.annotations

    def open(self, number: int, label: TextLabel) -> None:
        theme = self._context.theme
        self._target, self._basis = (number, label), self._present_basis()
        font, colour = qfont(theme, TEXT_SIZE, bold=True), theme.hex(COLOUR)
        self.setFont(font)
        self.setStyleSheet(
            f"LabelBox {{ color: {colour}; background: {theme.hex('background')};"
            f" border: 1px solid {colour}; border-radius: 4px; padding: 0 1px; min-height: 0;"
            f" font-size: {font.pixelSize()}px; font-weight: {font.weight().value} }}"
        )
        self.setText(label.text)
        self._follow_label()
        self.show()
        self.setFocus()

    def _follow_label(self) -> None:
        """Cover the label, old text and new, through a zoom. Close if the scene has left it."""
        if self._target is None:
            return
        if self._basis != self._present_basis():
            self._close()
            return
        label, theme, transform = self._target[1], self._context.theme, self._context.transform
        old, new = (
            label_rect(label.position, text + " ", theme, transform)
            for text in (label.text, self.text())
        )
        rect, area = old.united(new).adjusted(0, -3, 8, 3), transform.area
        rect.setWidth(min(max(rect.width(), MIN_WIDTH * theme.scale), area.width()))
        rect.moveLeft(max(min(rect.left(), area.right() - rect.width()), area.left()))
        self.setGeometry(rect.toRect())

    def _close(self) -> None:
        self._target = None
        if self.hasFocus():
            self._canvas.setFocus()
        self.hide()

    def finish(self) -> None:
        if self._target is None:
            return
        QGuiApplication.inputMethod().commit()  # a syllable may be half composed
        (number, label), document = self._target, self._document
        # One line, without any half of a surrogate pair, which no file could hold.
        text = " ".join(self.text().encode(errors="replace").decode().split())
        self._close()
        with document.reporting_errors():
            typed = label.replace(text=text) if text else None
            name = "Change label" if label.text else "Add label"
            document.edit(edits.annotate(document.scene, number, typed), name)

    def event(self, event: QEvent) -> bool:
        # Qt keeps the other editing keys from the window's shortcuts, but this one would clear it.
        if isinstance(event, QKeyEvent) and event.matches(
            QKeySequence.StandardKey.DeleteStartOfWord
        ):
            event.accept()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            if not event.isAutoRepeat():  # it may be the Enter that opened the box
                self.finish()
        elif event.key() == Qt.Key.Key_Escape:
            self._close()
        else:
            super().keyPressEvent(event)
        event.accept()  # so that no key steps a run or moves the pointer meanwhile

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in PAUSES:
            self.finish()
