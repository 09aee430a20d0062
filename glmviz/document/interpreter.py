"""Python's process-wide settings while there are worker threads, and their restoration."""

import gc
import sys

from PySide6.QtCore import QCoreApplication, QObject

SWITCH_INTERVAL = 0.0005  # seconds; short, so that the GUI thread gets the GIL back promptly


class InterpreterSettings(QObject):
    """A short switch interval and no automatic garbage collection, for as long as it has a user.

    A collection on a worker could destroy a widget there, so users call `collect_garbage`.
    """

    def __init__(self, application: QCoreApplication | None) -> None:
        super().__init__(application)
        self._users: set[object] = set()

    @classmethod
    def of_application(cls) -> "InterpreterSettings":
        application = QCoreApplication.instance()
        return (application.findChild(cls) if application else None) or cls(application)

    def acquire(self, user: object) -> None:
        if not self._users:
            self._interval, self._was_collecting = sys.getswitchinterval(), gc.isenabled()
            sys.setswitchinterval(SWITCH_INTERVAL)
            gc.disable()
        self._users.add(user)

    def release(self, user: object) -> None:
        if self._users == {user}:
            # Python rounds down to whole microseconds, which could lose one on each round trip.
            sys.setswitchinterval(self._interval + 5e-7)
            if self._was_collecting:
                gc.collect(0)  # or a worker that is just finishing could start the overdue one
                gc.enable()
        self._users.discard(user)


def collect_garbage() -> None:
    """Collect the generations that Python's automatic collector would have."""
    counts, thresholds = gc.get_count(), gc.get_threshold()
    for generation, count in enumerate(counts):
        if count <= thresholds[generation]:
            break
        gc.collect(generation)
