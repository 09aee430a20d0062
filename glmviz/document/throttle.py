"""Lets numbers follow a drag of points no faster than they can be read."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from glmviz.document.document import Document

INTERVAL = 80  # milliseconds; a lag of under 100 is not noticed


def _is_dragging_points(document: Document) -> bool:
    """Whether a gesture is open, and has changed the points and nothing else."""
    if document.gesture is None:
        return False
    scene, before = document.scene, document.gesture.before
    return scene.points is not before.points and scene.replace(points=before.points) == before


class Throttle(QObject):
    """Calls `refresh` on request; but while points are dragged, at most once in each interval.

    The last request is never lost, and the end of the drag does not wait for the interval.
    """

    def __init__(self, document: Document, refresh: Callable[[], object], parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._refresh = document, refresh
        self._timer = QTimer(self, singleShot=True, interval=INTERVAL)
        self._timer.timeout.connect(self._refresh_now)
        document.history_changed.connect(self.flush)

    def request(self) -> None:
        if not _is_dragging_points(self._document):
            self._refresh_now()
        elif not self._timer.isActive():
            self._timer.start()

    def flush(self) -> None:
        """Carry out any request that is waiting."""
        if self._timer.isActive():
            self._refresh_now()

    def _refresh_now(self) -> None:
        self._timer.stop()
        self._refresh()
