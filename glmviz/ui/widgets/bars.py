"""Bars above the canvas, which say something without stopping the work."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QProgressBar, QPushButton

from glmviz.document.io_queue import IoQueue
from glmviz.document.scheduler import JobQueue
from glmviz.ui.widgets.controls import keep_focus_on_canvas

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow


def busy_sign() -> QProgressBar:
    sign = QProgressBar(maximum=0, textVisible=False)
    sign.setAccessibleName("Working")
    sign.setFixedSize(110, 12)
    return sign


class Bar(QFrame):
    """A sentence and its buttons."""

    def __init__(self, name: str, buttons: dict[str, Callable[[], object]]) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self.setAutoFillBackground(True)
        self.setObjectName(name)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.label = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.label.setMinimumWidth(100)  # or a long file name would widen the window
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(10, 5, 10, 5)
        self.row.addWidget(self.label, 1)
        self.buttons = {text: QPushButton(text) for text in buttons}
        for text, button in self.buttons.items():
            button.clicked.connect(lambda _=False, act=buttons[text]: act())
            keep_focus_on_canvas(button)
            self.row.addWidget(button)


class Waiting(QObject):
    """A bar that says what is being read or written, if that takes long enough to notice."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window = window
        self.bar: Bar | None = None
        self._awaited: tuple[IoQueue, JobQueue, str, bool] | None = None
        self._timer = QTimer(self, interval=200)
        self._timer.timeout.connect(self._refresh)

    def on(self, errands: IoQueue, text: str, can_cancel: bool) -> None:
        self._awaited = errands, errands.latest, text, can_cancel
        self._timer.start()

    def _refresh(self) -> None:
        if self._awaited is None or not self._awaited[0].is_working_on(self._awaited[1]):
            self._timer.stop()
            if self.bar:
                self.bar.hide()
            return
        if self.bar is None:
            self.bar = Bar("waiting", {"Cancel": self._cancel})
            self.bar.row.insertWidget(1, busy_sign())
            self.window.body.insertWidget(0, self.bar)
        *_, text, can_cancel = self._awaited
        self.bar.label.setText(text)
        self.bar.buttons["Cancel"].setVisible(can_cancel)
        self.bar.show()

    def _cancel(self) -> None:
        if self._awaited:
            self._awaited[0].cancel(self._awaited[1])
        self._refresh()
