"""Keeps a copy of each unsaved scene: the window's own work, and what was edited in lessons."""

from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from glmviz.analysis import Job
from glmviz.document.io_queue import IoQueue
from glmviz.errors import InputError
from glmviz.text import tr
from glmviz.ui.files.copies import Copies, Draft, Original, remove_copy, write_copy
from glmviz.ui.files.current_file import CurrentFile

DELAY = 500  # milliseconds from an edit to its autosave
RETRY = 2000  # and from a failure to the next try


class Autosave(QObject):
    flushing = Signal()  # whatever else autosaves must now write, as the program may be ending

    def __init__(self, file: CurrentFile, queue: IoQueue) -> None:
        super().__init__(file)
        self.file, self.document, self.queue = file, file.document, queue
        self._own, self._lessons = Copies(), Copies()
        # What each copy holds; None until it has been written.
        self._written: dict[tuple[Copies, int], Draft | None] = {}
        self._is_failing = self._has_ended = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write_when_free)
        self.document.history_changed.connect(self._refresh)
        file.lesson_edits.changed.connect(self._refresh)

    def take_over(self, old: "Autosave") -> None:
        """Go on with its copies, so that none is ever missing, or left to be offered."""
        self._own, self._lessons, self._is_failing = old._own, old._lessons, old._is_failing
        self._written, old._written, old._has_ended = old._written, {}, True
        self._refresh()

    def _unsaved(self) -> dict[tuple[Copies, int], Draft]:
        file, document, drafts = self.file, self.document, {}
        if self._has_ended:
            return {}
        if document.is_modified:
            drafts[self._own, 0] = Draft(document.own_scene, Original(file.path, file.checksum))
        return drafts | {(self._lessons, n): d for n, d in file.lesson_edits.unsaved().items()}

    def _refresh(self) -> None:
        """Remove the copies that are no longer needed, and see that the others get written."""
        unsaved = self._unsaved()
        if obsolete := self._written.keys() - unsaved.keys():
            self.queue.stop()  # or one might be written after it was removed
            for copies, number in obsolete:
                del self._written[copies, number]
                remove_copy(copies.path(number))
            for copies in {copies for copies, _ in obsolete} - {copies for copies, _ in unsaved}:
                copies.remove()
        if unsaved and not self._timer.isActive():
            self._timer.start(DELAY)

    def _out_of_date(self) -> dict[tuple[Copies, int], Draft]:
        return {
            (copies, number): draft
            for (copies, number), draft in self._unsaved().items()
            if self._written.get((copies, number)) != draft or not copies.path(number).exists()
        }

    def _write_when_free(self) -> None:
        if self.queue.is_busy:
            self._timer.start(DELAY)
        else:
            self._write()

    def _write(self) -> None:
        for (copies, number), draft in self._out_of_date().items():
            try:
                copies.acquire()
            except InputError as error:
                self._failed(str(error))
                return
            self._written.setdefault((copies, number))
            done = partial(self._wrote, copies, number, draft)
            self.queue.run(Job(write_copy, draft, copies.path(number)), done, self._failed)

    def _wrote(self, copies: Copies, number: int, draft: Draft, _: None) -> None:
        self._written[copies, number] = draft
        if self._is_failing and not self._out_of_date():
            self._is_failing = False
            self.document.message.emit(tr("Your work is being autosaved again."))

    def _failed(self, reason: str) -> None:
        if not self._is_failing:  # once, not after every try
            self.document.message.emit(
                tr("Your work is not being autosaved. {reason}.", reason=reason.removesuffix("."))
            )
        self._is_failing = True
        self._timer.start(RETRY)

    def write_now(self) -> bool:
        """Write the copies, and return whether every unsaved scene has one."""
        self.flushing.emit()
        self.queue.settle()
        self._write()
        self.queue.settle()
        return not self._out_of_date()

    def end(self, keep: bool = False) -> None:
        """Stop autosaving. Copies of lessons' edits stay; with `keep`, so does the user's own."""
        if self._has_ended:
            return
        if keep:
            self.write_now()
        self._has_ended = True
        self._timer.stop()
        self.queue.settle()
        self._written.clear()
        if not keep:
            self._own.remove()
        for copies in (self._own, self._lessons):
            copies.lock.unlock()
