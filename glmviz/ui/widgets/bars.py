"""Bars above the canvas, which show a message without blocking the window."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLabel, QProgressBar, QPushButton

from glmviz.document.io_queue import IoQueue
from glmviz.document.scheduler import JobQueue
from glmviz.ui.widgets.controls import keep_focus_on_canvas


def busy_indicator() -> QProgressBar:
    indicator = QProgressBar(maximum=0, textVisible=False)
    indicator.setAccessibleName("Working")
    indicator.setFixedSize(110, 12)
    return indicator


class MessageBar(QFrame):
    """A sentence and its buttons."""

    def __init__(self, name: str) -> None:
        super().__init__(frameShape=QFrame.Shape.StyledPanel)
        self.setAutoFillBackground(True)
        self.setObjectName(name)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.label = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.label.setMinimumWidth(100)  # or a long file name would widen the window
        self.row = QHBoxLayout(self)
        self.row.setContentsMargins(10, 5, 10, 5)
        self.row.addWidget(self.label, 1)

    def add_button(self, text: str, clicked: Callable[[], object]) -> QPushButton:
        button = QPushButton(text)
        button.clicked.connect(lambda: clicked())
        keep_focus_on_canvas(button)
        self.row.addWidget(button)
        return button


class BusyBar(QObject):
    """Shows what is being read or written, if that takes long enough to notice."""

    def __init__(self, layout: QBoxLayout) -> None:
        super().__init__(layout)
        self._layout = layout
        self.bar: MessageBar | None = None
        self._awaited: tuple[IoQueue, JobQueue, str, bool] | None = None
        self._timer = QTimer(self, interval=200)
        self._timer.timeout.connect(self._refresh)

    def watch(self, queue: IoQueue, text: str, can_cancel: bool) -> None:
        """Show `text` until the queue's latest job is over."""
        self._awaited = queue, queue.latest, text, can_cancel
        self._timer.start()

    def _refresh(self) -> None:
        if self._awaited is None or not self._awaited[0].is_working_on(self._awaited[1]):
            self._timer.stop()
            if self.bar:
                self.bar.hide()
            return
        if self.bar is None:
            self.bar = MessageBar("waiting")
            self.bar.row.addWidget(busy_indicator())
            self.cancel = self.bar.add_button("Cancel", self._cancel)
            self._layout.insertWidget(0, self.bar)
        *_, text, can_cancel = self._awaited
        self.bar.label.setText(text)
        self.cancel.setVisible(can_cancel)
        self.bar.show()

    def _cancel(self) -> None:
        if self._awaited:
            self._awaited[0].cancel(self._awaited[1])
        self._refresh()
