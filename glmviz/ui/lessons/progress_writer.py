"""Writes a student's progress on a worker, soon after it changes."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer

from glmviz.analysis import Job
from glmviz.document.fit_controller import FitController
from glmviz.document.io_queue import IoQueue
from glmviz.errors import InputError
from glmviz.homework import progress
from glmviz.homework.work import Work
from glmviz.text import tr

DELAY, RETRY = 150, 2000  # milliseconds from a change, or from a failure, to the next write


class ProgressWriter(QObject):
    def __init__(self, controller: FitController, parent: QObject) -> None:
        super().__init__(parent)
        self._message = controller.document.message
        self._queue = IoQueue(self, controller.scheduler.clock)
        self.unwritten: dict[Path, Work] = {}
        self._links: dict[Path, Path] = {}
        self._is_failing = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write)
        self._queue.stopped.connect(self._write_rest)

    def put(self, folder: progress.ProgressFolder, path: Path, work: Work) -> None:
        self.unwritten[path], self._links[folder.link] = work, folder.path
        if not self._timer.isActive():
            self._timer.start(DELAY)

    def forget(self, folder: progress.ProgressFolder) -> None:
        self._queue.settle()
        self.unwritten = {p: work for p, work in self.unwritten.items() if p.parent != folder.path}
        self._links.pop(folder.link, None)

    def take_over(self, old: "ProgressWriter") -> None:
        """Write what `old` has not yet written, or could not."""
        old._timer.stop()
        old._queue.settle()
        self.unwritten, self._links, self._is_failing = old.unwritten, old._links, old._is_failing
        old.unwritten, old._links = {}, {}
        self._timer.start(DELAY)

    def flush(self) -> None:
        """Return once all has been written, or has failed to be."""
        self._queue.settle()
        self._write()
        self._queue.settle()

    def _write(self) -> None:
        if self._queue.is_busy:
            self._timer.start(DELAY)
        elif files := dict(self.unwritten):
            job = Job(progress.write, files, dict(self._links))
            self._queue.run(job, partial(self._wrote, files), self._failed)

    def _wrote(self, files: progress.Files, _: None) -> None:
        self.unwritten = {p: work for p, work in self.unwritten.items() if files.get(p) is not work}
        if not self.unwritten:
            self._links.clear()
        self._is_failing = False

    def _failed(self, reason: str) -> None:
        if not self._is_failing:  # once, not after every try
            self._message.emit(
                tr(
                    "Your progress is not being kept, so hand in before you close. {reason}.",
                    reason=reason,
                )
            )
        self._is_failing = True
        self._timer.start(RETRY)

    def _write_rest(self) -> None:
        """The window is closing, and its workers have stopped."""
        self._timer.stop()
        with suppress(InputError):
            progress.write(self.unwritten, self._links)
            self.unwritten, self._links = {}, {}
