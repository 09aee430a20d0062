"""Offers the autosaved work that an earlier window has left behind."""

import time
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from glmviz.analysis.job import Job
from glmviz.text.plurals import counted
from glmviz.ui.dialogs.prompts import sit_out_double_click
from glmviz.ui.files.copies import Copies, Draft, read_copies, read_original
from glmviz.ui.widgets.bars import Bar

if TYPE_CHECKING:
    from glmviz.ui.files.files import Files


def _describe(copies: Copies) -> str:
    paths = copies.paths()
    when = time.strftime("%H:%M on %d %b", time.localtime(paths[-1].stat().st_mtime))
    latest = (originals := list(map(read_original, paths)))[-1]
    if latest.page is None:
        on = f" on “{latest.path.name}”" if latest.path else ""
        return f"glmviz stopped with unsaved work{on}, kept at {when}."
    others = len({original.title for original in originals}) - 1
    more = f" and {counted(others, 'other lesson')}" if others else ""
    return f"Your changes in the lesson “{latest.title}”{more} were kept at {when}."


class Recovery(QObject):
    """One offer at a time. If it is ignored, it is made again next time."""

    def __init__(self, files: "Files") -> None:
        super().__init__(files)
        self.files = files
        self.copies: Copies | None = None
        self.bar: Bar | None = None
        self._has_ended = False

    def offer(self) -> None:
        self.copies = None if self._has_ended else Copies.left_behind()
        if self.copies is None:
            if self.bar:
                self.bar.hide()
            return
        if self.bar is None:
            self.bar = Bar("recovery", {"Restore": self._restore, "Discard": self._discard})
            self.files.window.body.insertWidget(0, self.bar)
        self.bar.label.setText(_describe(self.copies))
        self.bar.show()

    def _restore(self) -> None:
        if copies := self.copies:
            paths = copies.paths()
            self.files.read(Job(read_copies, paths), paths, partial(self._loaded, copies))

    def _loaded(self, copies: Copies, drafts: list[Draft]) -> None:
        if not drafts:
            self._move_on("That work has been deleted meanwhile.")
        elif drafts[-1].original.page is None:
            self.files.after_asking(partial(self._take, copies, drafts))
        else:
            self._take(copies, drafts)

    def _take(self, copies: Copies, drafts: list[Draft]) -> None:
        if copies is not self.copies:
            return
        files = self.files
        if drafts[-1].original.page is None:
            files.adopt_unsaved(*drafts[-1])
        else:
            files.window.lessons.restore(drafts)
        if files.autosave.write_now():  # so that there is no moment without a copy
            copies.remove()
        self._move_on("Restored.")

    def _discard(self) -> None:
        if self.copies:
            self.copies.remove()
            self._move_on("Discarded.")

    def _move_on(self, outcome: str) -> None:
        """The bar stays a moment, or a second click would hit the next offer, or the canvas."""
        assert self.bar is not None
        self._release()
        self.bar.label.setText(outcome)
        sit_out_double_click(self.bar, self.offer)

    def _release(self) -> None:
        if self.copies:
            self.copies.lock.unlock()
        self.copies = None

    def end(self) -> None:
        self._has_ended = True
        self._release()
