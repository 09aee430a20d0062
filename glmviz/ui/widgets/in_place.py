"""Boxes that open over some text, to change it where it stands."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from glmviz.document import Document
from glmviz.scene import Scene
from glmviz.scene.inputs import MAX_NAME
from glmviz.text import tr
from glmviz.ui.widgets.keyboard import ENTER
from glmviz.ui.widgets.painted import scaled

# The user has not left the box: its own menu, or another window, has the keyboard for a while.
PAUSES = Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason
NAME_WIDTH, NAME_HEIGHT = 170, 26  # pixels, before the theme's scale


class InPlaceBox(QLineEdit):
    """Enter, or leaving it, keeps the text. Esc drops it. The keyboard then goes to `home`."""

    def __init__(self, parent: QWidget, document: Document, home: QWidget) -> None:
        super().__init__(parent)
        self.hide()
        self.document, self._home, self.is_open = document, home, False
        document.committing.connect(self.finish)

    def apply(self, text: str) -> None:
        """Make the edit. It may raise InputError."""
        raise NotImplementedError

    def begin(self) -> None:
        self.is_open = True
        self.show()
        self.setFocus()

    def cancel(self) -> None:
        self.is_open = False
        if self.hasFocus():
            self._home.setFocus()
        self.hide()

    def finish(self) -> None:
        if not self.is_open:
            return
        QGuiApplication.inputMethod().commit()  # a syllable may be half composed
        # One line, without any half of a surrogate pair, which no file could hold.
        text = " ".join(self.text().encode(errors="replace").decode().split())
        self.cancel()
        with self.document.reporting_errors():
            self.apply(text)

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
            self.cancel()
        else:
            super().keyPressEvent(event)
        event.accept()  # so that no key steps a run or moves the pointer meanwhile

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() not in PAUSES:
            self.finish()


class NameBox(InPlaceBox):
    """A box that opens at once over `rect` of a widget. `rename` is the edit that it makes."""

    def __init__(
        self,
        document: Document,
        over: QWidget,
        rect: QRect,
        name: str,
        rename: Callable[[Scene, str], Scene],
    ) -> None:
        document.commit()
        window = over.window()
        super().__init__(window, document, window.focusWidget() or over)
        self._name, self._rename, self._before = name, rename, document.scene
        self.setAccessibleName(tr("Name"))
        self.setMaxLength(MAX_NAME)
        self.setText(name)
        self.selectAll()
        rect = rect.translated(over.mapTo(window, over.rect().topLeft()))
        width = min(max(rect.width(), scaled(self, NAME_WIDTH)), window.width())
        height = scaled(self, NAME_HEIGHT)
        left = max(min(rect.left(), window.width() - width), 0)
        self.setGeometry(left, rect.center().y() - height // 2 + 1, width, height)
        document.changed.connect(self._follow_scene)
        self.begin()

    def _follow_scene(self) -> None:
        if not self.document.scene.has_content_of(self._before):  # the name may be another's now
            self.cancel()

    def cancel(self) -> None:
        super().cancel()
        self.deleteLater()

    def apply(self, text: str) -> None:
        if text != self._name:
            self.document.edit(self._rename(self.document.scene, text), tr("Rename"))
