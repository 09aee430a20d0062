"""Keeps a copy of each unsaved scene: the window's own work, and what was edited in lessons."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from glmviz.analysis.job import Job
from glmviz.document.io_queue import IoQueue
from glmviz.errors import InputError
from glmviz.ui.files.copies import Copies, Draft, Original, remove_copy, write_copy

if TYPE_CHECKING:
    from glmviz.ui.files.files import Files

DELAY = 500  # milliseconds from an edit to its autosave
RETRY = 2000  # and from a failure to the next try


class Autosave(QObject):
    def __init__(self, files: "Files") -> None:
        super().__init__(files)
        self.files, self.document = files, files.document
        self.errands = IoQueue(self, files.saving.frame)
        self._own, self._lessons = Copies(), Copies()
        # What each copy holds; None until it has been written.
        self._written: dict[tuple[Copies, int], Draft | None] = {}
        self._is_failing = self._has_ended = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write_when_free)
        self.document.history_changed.connect(self._follow)
        files.lesson_edits.changed.connect(self._follow)

    def _unsaved(self) -> dict[tuple[Copies, int], Draft]:
        files, drafts = self.files, {}
        if self._has_ended:
            return {}
        if self.document.is_modified:
            drafts[self._own, 0] = Draft(
                self.document.own_scene, Original(files.path, files.checksum)
            )
        return drafts | {(self._lessons, n): d for n, d in files.lesson_edits.unsaved().items()}

    def _follow(self) -> None:
        """Remove the copies that are no longer needed, and see that the others get written."""
        unsaved = self._unsaved()
        if needless := self._written.keys() - unsaved.keys():
            self.errands.stop()  # or one might be written after it was removed
            for copies, number in needless:
                del self._written[copies, number]
                remove_copy(copies.path(number))
            for copies in {copies for copies, _ in needless} - {copies for copies, _ in unsaved}:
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
        if self.errands.is_busy:
            self._timer.start(DELAY)
        else:
            self._write()

    def _write(self) -> None:
        for (copies, number), draft in self._out_of_date().items():
            try:
                copies.hold()
            except InputError as error:
                self._failed(str(error))
                return
            self._written.setdefault((copies, number))
            done = partial(self._wrote, copies, number, draft)
            self.errands.run(Job(write_copy, draft, copies.path(number)), done, self._failed)

    def _wrote(self, copies: Copies, number: int, draft: Draft, _: None) -> None:
        self._written[copies, number] = draft
        if self._is_failing and not self._out_of_date():
            self._is_failing = False
            self.document.message.emit("Your work is being autosaved again.")

    def _failed(self, why: str) -> None:
        if not self._is_failing:  # once, not after every try
            self.document.message.emit(f"Your work is not being autosaved. {why}.")
        self._is_failing = True
        self._timer.start(RETRY)

    def write_now(self) -> bool:
        """True if no unsaved scene is now without its copy."""
        self.errands.settle()
        self._write()
        self.errands.settle()
        return not self._out_of_date()

    def end(self, keep: bool = False) -> None:
        """Lessons' edits stay, for the next window to offer. With `keep`, the own work does too."""
        if self._has_ended:
            return
        if keep:
            self.write_now()
        self._has_ended = True
        self._timer.stop()
        self.errands.settle()
        self._written.clear()
        if not keep:
            self._own.remove()
        for copies in (self._own, self._lessons):
            copies.lock.unlock()
