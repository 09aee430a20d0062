"""Bars above the canvas, which show a message without blocking the window."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QProgressBar

from glmviz.document.io_queue import IoQueue
from glmviz.text import tr
from glmviz.ui.widgets.buttons import Button
from glmviz.ui.widgets.labels import WrappedLabel
from glmviz.ui.widgets.layouts import hbox


def busy_indicator() -> QProgressBar:
    indicator = QProgressBar(maximum=0, textVisible=False)
    indicator.setAccessibleName(tr("Working"))
    indicator.setFixedWidth(110)
    return indicator


class MessageBar(QFrame):
    """A sentence and its buttons. It starts hidden."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self.label = WrappedLabel()
        self.label.setMinimumWidth(100)  # or a long file name would widen the window
        self.row = hbox(self.label, stretch=self.label, margins=(14, 6, 6, 6), spacing=6)
        self.setLayout(self.row)
        self.hide()

    def add_button(self, text: str, clicked: Callable[[], object]) -> Button:
        button = Button(text)
        button.clicked.connect(lambda: clicked())
        self.row.addWidget(button)
        return button


class BusyBar(MessageBar):
    """Shows the label of a queue's latest job, if that takes long enough to notice."""

    def __init__(self, queue: IoQueue, can_cancel: bool) -> None:
        super().__init__("waiting")
        self._queue = queue
        self.row.addWidget(busy_indicator())
        if can_cancel:
            self.cancel = self.add_button(tr("Cancel"), queue.cancel_current)
            self.cancel.clicked.connect(self.hide)
        self._timer = QTimer(self, interval=200)
        self._timer.timeout.connect(self._refresh)
        queue.busy_changed.connect(lambda: self._timer.start())

    def _refresh(self) -> None:
        queue = self._queue
        self.label.setText(queue.label)
        self.setVisible(bool(queue.label) and queue.is_working_on(queue.latest))
        if not queue.is_busy:
            self._timer.stop()
