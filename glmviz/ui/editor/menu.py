"""The commands that start the lesson editor and show the speaker's notes. Both load when used."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from glmviz.document import RenderContext
from glmviz.lessons.translation import bundled_name
from glmviz.text import tr
from glmviz.ui.commands import Menu
from glmviz.ui.files.copies import Copies, LessonCopies
from glmviz.ui.files.recovery import Recovery
from glmviz.ui.lessons.lessons import Lessons

if TYPE_CHECKING:
    from glmviz.ui.editor.editor import Editor
    from glmviz.ui.editor.notes_window import NotesWindow


class EditorMenu(QObject):
    def __init__(
        self,
        host: QWidget,
        context: RenderContext,
        menu: Menu,
        lessons: Lessons,
        build: Callable[[], "Editor"],
    ) -> None:
        super().__init__(host)
        self._host, self._lessons, self._build = host, lessons, build
        self._context = context
        menu.add(tr("Speaker's notes"), lambda: self.notes.open())
        menu.addSeparator()
        self.new = menu.add(tr("New lesson"), lambda: self.editor.new())
        self.add = menu.add(
            tr("Add this scene as a step"), lambda: self.editor.add_step(), "Ctrl+M", "plus"
        )
        self.edit = menu.add(tr("Edit a copy of this lesson"), lambda: self.editor.edit_shown())
        self.copy = menu.add(tr("Edit a copy of a lesson…"), lambda: self.editor.choose_bundled())
        self.from_file = menu.add(
            tr("Edit a lesson file…"), lambda: self.editor.file.pick_to_open()
        )
        lessons.changed.connect(self._enable)
        self._enable()

    @cached_property
    def editor(self) -> "Editor":
        return self._build()

    @cached_property
    def notes(self) -> "NotesWindow":
        from glmviz.ui.editor.notes_window import NotesWindow

        return NotesWindow(self._host, self._context, self._lessons)

    def edit_file(self, path: Path) -> None:
        self.editor.file.open(path)

    def _enable(self) -> None:
        lesson = self._lessons.lesson
        is_copied = lesson is None or bundled_name(lesson.location.path) is not None
        self.edit.setEnabled(lesson is not None)
        self.edit.setText(tr("Edit a copy of this lesson") if is_copied else tr("Edit this lesson"))

    def offer_recovery(self, scenes: Recovery) -> None:
        """Offer abandoned lessons and scenes in one bar at a time, the newer kind first."""
        once = Qt.ConnectionType.SingleShotConnection
        if LessonCopies.last_written() > Copies.last_written() and self._offer_lesson():
            self.editor.recovery.exhausted.connect(scenes.offer, once)
        else:
            scenes.exhausted.connect(self._offer_lesson, once)
            scenes.offer()

    def _offer_lesson(self) -> bool:
        if copies := LessonCopies.abandoned():
            self.editor.recovery.offer(copies)
        return copies is not None

    def take_over(self, old: "EditorMenu") -> None:
        """Go on with the work of the menu that this one replaces, as the language changes."""
        if "editor" in vars(old):
            self.editor.take_over(old.editor)
        if "notes" in vars(old) and old.notes.isVisible():
            self.notes.setGeometry(old.notes.geometry())
            old.notes.close()
            self.notes.open()

    def may_close(self, may_ask: bool) -> bool:
        """Whether no lesson would be lost. Otherwise it asks, and closes the window afterwards."""
        if may_ask and "editor" in vars(self) and self.editor.file.is_unsaved():
            self.editor.file.close(then=self._host.close)
            return False
        return True

    def end(self) -> None:
        if "editor" in vars(self):
            self.editor.end()
        if "notes" in vars(self):
            self.notes.close()
