"""Offers the autosaved work that an earlier window has left behind."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from glmviz.analysis import Job
from glmviz.lessons.translation import title_of
from glmviz.text import tr, tr_plural
from glmviz.ui.dialogs.prompts import disable_for_double_click
from glmviz.ui.files.autosave import Autosave
from glmviz.ui.files.copies import Copies, Draft, moment_text, read_copies, read_original
from glmviz.ui.files.opener import Opener
from glmviz.ui.widgets.bars import MessageBar


def _describe(copies: Copies) -> str:
    paths = copies.paths()
    when = moment_text(paths[-1].stat().st_mtime)
    latest = (originals := list(map(read_original, paths)))[-1]
    if latest.page is None:
        if latest.path:
            return tr(
                "glmviz stopped with unsaved work on “{name}”, kept at {when}.",
                name=latest.path.name,
                when=when,
            )
        return tr("glmviz stopped with unsaved work, kept at {when}.", when=when)
    if others := len({original.path for original in originals}) - 1:
        return tr_plural(
            "Your changes in the lesson “{title}” and {count:,} other lesson were kept at {when}.",
            "Your changes in the lesson “{title}” and {count:,} other lessons were kept at {when}.",
            others,
            title=title_of(latest.path, latest.title),
            when=when,
        )
    return tr(
        "Your changes in the lesson “{title}” were kept at {when}.",
        title=title_of(latest.path, latest.title),
        when=when,
    )


class Recovery(MessageBar):
    """A bar that offers one set of copies at a time. An ignored offer returns at the next start."""

    exhausted = Signal()  # it has nothing more to offer

    def __init__(
        self, opener: Opener, autosave: Autosave, restore_lessons: Callable[[list[Draft]], None]
    ) -> None:
        super().__init__("recovery")
        self._opener, self._autosave, self._restore_lessons = opener, autosave, restore_lessons
        self.copies: Copies | None = None
        self._has_ended = False
        self.add_button(tr("Restore"), self._restore)
        self.add_button(tr("Discard"), self._discard)

    def offer(self) -> None:
        self.copies = None if self._has_ended else Copies.abandoned()
        if self.copies:
            self.label.setText(_describe(self.copies))
        self.setVisible(self.copies is not None)
        if not (self.copies or self._has_ended):
            self.exhausted.emit()

    def _restore(self) -> None:
        if copies := self.copies:
            paths = copies.paths()
            self._opener.read(Job(read_copies, paths), paths, partial(self._loaded, copies))

    def _loaded(self, copies: Copies, drafts: list[Draft]) -> None:
        if not drafts:
            self._finish_offer(tr("That work has been deleted meanwhile."))
        elif drafts[-1].original.page is None:
            self._opener.file.confirm_discard(partial(self._apply, copies, drafts))
        else:
            self._apply(copies, drafts)

    def _apply(self, copies: Copies, drafts: list[Draft]) -> None:
        if copies is not self.copies:
            return
        if drafts[-1].original.page is None:
            self._opener.load_unsaved(*drafts[-1])
        else:
            self._restore_lessons(drafts)
        if self._autosave.write_now():  # so that there is no moment without a copy
            copies.remove()
        self._finish_offer(tr("Restored."))

    def _discard(self) -> None:
        if self.copies:
            self.copies.remove()
            self._finish_offer(tr("Discarded."))

    def _finish_offer(self, outcome: str) -> None:
        """Show the outcome briefly, so that a second click misses the next offer and the canvas."""
        self._release()
        self.label.setText(outcome)
        disable_for_double_click(self, self.offer)

    def _release(self) -> None:
        if self.copies:
            self.copies.lock.unlock()
        self.copies = None

    def end(self) -> None:
        self._has_ended = True
        self._release()
