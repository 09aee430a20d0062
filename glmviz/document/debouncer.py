"""Puts off work that nobody needs on every frame, such as a description for screen readers."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

DELAY = 300  # milliseconds


class Debouncer(QTimer):
    """Calls `work` once `start` has not been called for a while."""

    def __init__(self, work: Callable[[], object], parent: QObject) -> None:
        super().__init__(parent, singleShot=True, interval=DELAY)
        self._work = work
        self.timeout.connect(work)

    def flush(self) -> None:
        """Do now any work that is waiting."""
        if self.isActive():
            self.stop()
            self._work()
