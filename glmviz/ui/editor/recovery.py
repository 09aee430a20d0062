"""Autosaves the lesson that is being edited, and offers one that an earlier window left."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer, Signal

from glmviz.analysis import Job
from glmviz.document.io_queue import IoQueue
from glmviz.document.scheduler import FrameClock
from glmviz.errors import InputError
from glmviz.lessons import draft_file
from glmviz.lessons.draft import LessonDraft
from glmviz.lessons.draft_file import Origin
from glmviz.text import tr
from glmviz.ui.dialogs import prompts
from glmviz.ui.editor.lesson_document import LessonDocument
from glmviz.ui.editor.lesson_file import LessonFile
from glmviz.ui.files.autosave import DELAY, RETRY
from glmviz.ui.files.copies import LessonCopies, moment_text
from glmviz.ui.widgets.bars import MessageBar


class LessonRecovery(MessageBar):
    """The bar that makes the offer. One that is ignored returns at the next start."""

    exhausted = Signal()  # it has nothing more to offer

    def __init__(self, lesson: LessonDocument, file: LessonFile, clock: FrameClock) -> None:
        super().__init__("lesson-recovery")
        self._lesson, self._file, self.queue = lesson, file, IoQueue(self, clock)
        self._copies = LessonCopies()
        self._offered: LessonCopies | None = None
        self._written: object = None  # what the copy holds
        self._has_copy = self._is_failing = self._has_ended = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._write)
        self.restore = self.add_button(tr("Go on editing"), self._restore)
        self.discard = self.add_button(tr("Discard"), self._discard)
        lesson.changed.connect(self._refresh)
        file.changed.connect(self._refresh)
        file.keep_requested.connect(self._keep)

    # Autosaving.

    @property
    def _state(self) -> object:
        return self._lesson.draft.content, self._file.origin

    def _refresh(self) -> None:
        if self._has_ended:
            return
        if self._file.is_modified:
            if not self._timer.isActive():
                self._timer.start(DELAY)
        elif self._has_copy:
            self.queue.settle()
            self._copies.remove()
            self._has_copy, self._written = False, None

    def _write(self) -> None:
        path = self._copies.path(0)
        if not self._file.is_modified or (self._state == self._written and path.exists()):
            return
        if self.queue.is_busy:
            self._timer.start(DELAY)
            return
        try:
            self._copies.acquire()
        except InputError as error:
            self._failed(str(error))
            return
        self._has_copy, job = (
            True,
            Job(draft_file.save, self._lesson.draft, self._file.origin, path),
        )
        self.queue.run(job, partial(self._wrote, self._state), self._failed)

    def _wrote(self, state: object, _: None) -> None:
        self._written, self._is_failing = state, False

    def _failed(self, reason: str) -> None:
        if not self._is_failing:  # once, not after every try
            self._lesson.document.message.emit(
                tr("The lesson is not being autosaved. {reason}.", reason=reason)
            )
        self._is_failing = True
        self._timer.start(RETRY)

    def write_now(self) -> bool:
        """Write the copy, and return whether all that is unsaved is in it."""
        if self._has_ended or not self._lesson.is_open:
            return True
        self._lesson.commit()
        self.queue.settle()
        self._write()
        self.queue.settle()
        return not self._file.is_modified or self._state == self._written

    def _keep(self, proceed: Callable[[], object]) -> None:
        """Leave the copy to be offered, as if the window had closed."""
        if not self.write_now():
            prompts.show_error(
                self.window(), tr("The lesson could not be kept for later. Save it.")
            )
            return
        self._copies.lock.unlock()
        self._copies, self._has_copy, self._written = LessonCopies(), False, None
        self._file.start(None, Origin(), is_saved=True)
        self._offer_next()
        proceed()

    def end(self) -> None:
        self.write_now()
        self._stop()
        self._copies.lock.unlock()

    def _stop(self) -> None:
        self._has_ended = True
        self._timer.stop()
        self._release()

    def take_over(self, old: "LessonRecovery") -> None:
        """Go on with its copy and its lock. Any offer is to be made again."""
        old.queue.settle()
        old._stop()
        self._copies, self._has_copy, self._written = old._copies, old._has_copy, old._written

    # Restoring.

    def offer(self, copies: LessonCopies) -> None:
        self._offered, kept = copies, time.time()
        with suppress(OSError, IndexError):
            kept = copies.paths()[-1].stat().st_mtime
        when = moment_text(kept)
        self.label.setText(tr("A lesson that you were editing was kept at {when}.", when=when))
        self.show()

    def _offer_next(self) -> None:
        self._release()
        self.hide()
        if self._has_ended:
            return
        if copies := LessonCopies.abandoned():
            self.offer(copies)
        else:
            self.exhausted.emit()

    def _release(self) -> None:
        if self._offered:
            self._offered.lock.unlock()
        self._offered = None

    def _finish_offer(self, outcome: str) -> None:
        """Show the outcome briefly, so that a second click misses the next offer."""
        self._release()
        self.label.setText(outcome)
        prompts.disable_for_double_click(self, self._offer_next)

    def _restore(self) -> None:
        if copies := self._offered:
            failed = partial(prompts.show_error, self.window())
            self.queue.run(
                Job(draft_file.load, copies.path(0)), partial(self._read, copies), failed
            )

    def _read(self, copies: LessonCopies, result: tuple[LessonDraft, Origin]) -> None:
        def proceed() -> None:
            self._file.start(*result, is_saved=False)
            if self.write_now():  # so that there is no moment without a copy
                copies.remove()
            self._finish_offer(tr("Restored."))

        if copies is self._offered:
            self._file.confirm_discard(proceed)

    def _discard(self) -> None:
        if self._offered:
            self._offered.remove()
            self._finish_offer(tr("Discarded."))
