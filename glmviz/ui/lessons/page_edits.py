"""Keeps the user's edits to a lesson's pages as drafts, and lists them under Your changes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal

from glmviz.document import Document
from glmviz.lessons.lesson import Lesson
from glmviz.lessons.translation import title_of
from glmviz.scene import Scene
from glmviz.text import tr, tr_plural
from glmviz.ui.commands import Menu
from glmviz.ui.files.copies import Draft, Original
from glmviz.ui.files.lesson_edits import LessonEdits


def original_of(lesson: Lesson, page_index: int) -> Original:
    """It is the same in any language, so a page's drafts are found again after a change of it."""
    path = lesson.location.path.absolute()
    return Original(path, page=page_index, title=lesson.as_written.title)


def _menu_text(draft: Draft) -> str:
    original = draft.original
    title = title_of(original.path, original.title)
    return tr_plural(
        "{title}, page {page}: {count:,} point",
        "{title}, page {page}: {count:,} points",
        len(draft.scene.points),
        title=title[:60].replace("&", "&&"),
        page=(original.page or 0) + 1,
    )


class PageEdits(QObject):
    chosen = Signal(object)  # a Draft, from the menu

    def __init__(self, menu: Menu, document: Document, edits: LessonEdits) -> None:
        super().__init__(menu)
        self._document, self._edits = document, edits
        self._watched: tuple[Original, Callable[[Scene], bool]] | None = None
        self._generation = 0  # the document's, at the last edit
        self.menu = menu.addMenu(tr("Your changes"))
        self.menu.aboutToShow.connect(self._list)
        edits.changed.connect(self._enable)
        document.history_changed.connect(self._record)
        self._enable()

    def watch(self, page: Original, needs_no_draft: Callable[[Scene], bool]) -> None:
        self._watched = page, needs_no_draft

    def stop_watching(self) -> None:
        self._watched = None

    def _record(self) -> None:
        document = self._document
        if self._watched and document.is_temporary:
            page, needs_no_draft = self._watched
            if document.generation != self._generation and not document.redos:
                self._edits.finish()  # a table or a generator has replaced it, and not an Undo
            self._generation, scene = document.generation, document.scene
            self._edits.update(None if needs_no_draft(scene) else Draft(scene, page))

    def _enable(self) -> None:
        self.menu.setEnabled(bool(self._edits.drafts))

    def _list(self) -> None:
        self.menu.clear()
        for draft in reversed(self._edits.drafts.values()):
            self.menu.addAction(_menu_text(draft), partial(self.chosen.emit, draft))
