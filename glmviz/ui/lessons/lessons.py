"""The Lessons menu, and moving through the pages of the open lesson."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QBoxLayout

from glmviz import lessons
from glmviz.document.player import Player
from glmviz.errors import InputError
from glmviz.fitting import Model
from glmviz.fitting.setting import settings_of
from glmviz.scene import Scene
from glmviz.scene.history import Change
from glmviz.text import counted
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.commands import Menu
from glmviz.ui.dialogs import prompts
from glmviz.ui.files.copies import Draft, Original
from glmviz.ui.files.opener import Opener
from glmviz.ui.panels.inspector import Inspector

if TYPE_CHECKING:
    from glmviz.lessons.lesson import Lesson, Page
    from glmviz.ui.lessons.panel import LessonPanel

RESET = "Reset the step"


class Lessons(QObject):
    def __init__(
        self,
        menu: Menu,
        canvas: Canvas,
        player: Player,
        inspector: Inspector,
        opener: Opener,
        layout: QBoxLayout,
    ) -> None:
        """The panel of the open lesson goes at the top of `layout`."""
        super().__init__(menu)
        self._canvas, self._player = canvas, player
        self._inspector, self._opener, self._layout = inspector, opener, layout
        self.document, self.menu = canvas.document, menu
        self.lesson: Lesson | None = None
        self.page_index = 0  # among its pages
        self.edits = opener.file.lesson_edits
        self._initial_scene: Scene | None = None  # of the page
        self._generation = 0  # the document's, at the last edit

        self._from_file = menu.add("Open a lesson file…", self._choose_file)
        self.menu.addSeparator()
        self.actions = {
            "next": menu.add("Next step or answer", self.forward, "PgDown"),
            "back": menu.add("Previous step", self.back, "PgUp", "chevron-left"),
            "reset": menu.add(RESET, self.reset, "Ctrl+R", "restore"),
            "leave": menu.add("Leave the lesson", self.leave, "Ctrl+L", "close"),
        }
        for action in self.actions.values():
            action.setEnabled(False)
            action.setAutoRepeat(False)  # a clicker held too long must not give an answer away
        self.changes = self.menu.addMenu("Your changes")
        self.changes.setEnabled(False)
        self.changes.aboutToShow.connect(self._list_changes)
        self.edits.changed.connect(lambda: self.changes.setEnabled(bool(self.edits.drafts)))
        self.document.history_changed.connect(self._record_edit)
        self.menu.aboutToShow.connect(self._list_lessons, Qt.ConnectionType.SingleShotConnection)
        canvas.note.lessons_requested.connect(self._pop_up_menu)
        self.document.temporary_ended.connect(self._end)

    @cached_property
    def panel(self) -> "LessonPanel":
        from glmviz.ui.lessons.panel import LessonPanel

        panel = LessonPanel(self._canvas.context, self.actions)
        self._layout.insertWidget(0, panel)
        return panel

    @cached_property
    def settings(self) -> dict[str, str]:
        """The inspector's controls, under a lesson's names for them: the command line's flags."""
        flags = {name: setting.flag for name, setting in settings_of(Model).items()}
        names = self._inspector.controls
        return {flags.get(name) or name.replace("_", "-"): name for name in names}

    @property
    def page(self) -> "Page":
        assert self.lesson is not None
        return self.lesson.pages[self.page_index]

    def _list_lessons(self) -> None:
        lecture = ""
        for entry in lessons.catalogue():
            if entry.lecture != lecture:
                lecture = entry.lecture
                self.menu.insertSection(self._from_file, lecture)
            action = self.menu.add(entry.title, partial(self.open, entry.name))
            self.menu.insertAction(self._from_file, action)
        self.menu.insertSeparator(self._from_file)

    def _pop_up_menu(self) -> None:
        self._canvas.setFocus()
        self.menu.aboutToShow.emit()  # which fills it, so that its size is known
        size = self.menu.sizeHint()
        corner = self._canvas.rect().center() - QPoint(size.width(), size.height()) / 2
        self.menu.popup(self._canvas.mapToGlobal(corner))

    def _choose_file(self) -> None:
        own = self.lesson if not self._neighbours else None  # a file, whose folder may hold more
        folder, kinds = own.location.path.parent if own else Path(), f"Lessons (*{lessons.SUFFIX})"
        prompts.pick_to_open(self._canvas.window(), "Open a lesson", folder, kinds, self._open_file)

    def _open_file(self, path: Path) -> None:
        try:
            self.open(path)
        except InputError as error:
            prompts.show_error(self._canvas.window(), str(error))

    def _find(self, name: str | Path) -> "Lesson":
        from glmviz.ui.lessons.checking import check

        check(lesson := lessons.find(name), self.settings)
        return lesson

    def open(self, name: str | Path, first: Scene | None = None) -> None:
        """Open a lesson, or raise InputError. `first` replaces the first step's scene."""
        self._show(self._find(name), 0, first)

    @property
    def _neighbours(self) -> tuple[lessons.Entry | None, ...]:
        """The bundled lessons before and after this one; empty for a lesson from a file."""
        entries = (None, *lessons.catalogue(), None)
        for number, entry in enumerate(entries):
            if entry and self.lesson and entry.path == self.lesson.location.path:
                return entries[number - 1], entries[number + 1]
        return ()

    def forward(self) -> None:
        if self.lesson and self.page_index + 1 < len(self.lesson.pages):
            self.show_page(self.page_index + 1)
        elif self._neighbours and (following := self._neighbours[1]):
            self.open(following.name)
        else:
            self.leave()

    def back(self) -> None:
        if self.page_index:
            self.show_page(self.page_index - 1)
        elif self._neighbours and (previous := self._neighbours[0]):
            lesson = self._find(previous.name)
            self._show(lesson, len(lesson.pages) - 1)

    def leave(self) -> None:
        self._stop()
        lesson = self.lesson
        self.document.end_temporary()
        edited = {draft.original.path for draft in self.edits.unsaved().values()}
        if lesson and lesson.location.path.absolute() in edited:
            self.document.message.emit("What you changed is kept, under Lessons ▸ Your changes.")

    def reset(self) -> None:
        self._stop()
        self.document.replace(self.page.setup.scene, RESET)

    def show_page(self, page_index: int) -> None:
        assert self.lesson is not None
        self._show(self.lesson, page_index)

    def _stop(self) -> None:
        """End any typing, drag or playback, and close the page's draft."""
        self.document.commit()
        self._canvas.end_drag()
        self.document.finish_gesture()
        self._player.pause()
        self.edits.finish()

    def _show(self, lesson: "Lesson", page_index: int, scene: Scene | None = None) -> None:
        """Open a page as it was written. Undo then restores the user's last version of it."""
        self._stop()
        self.lesson, self.page_index = lesson, page_index
        versions = self.edits.versions_of(self._original) if scene is None else []
        self._initial_scene = scene = scene or self.page.setup.scene
        undo = Change.between(RESET, scene, versions[-1], replaces=True) if versions else None
        previous, following = self._neighbours or (None, None)
        for name, action in self.actions.items():
            action.setEnabled(name != "back" or bool(page_index or previous))
        self.document.message.emit("")
        self.document.begin_temporary(scene, undo)
        if undo:
            self.document.message.emit("You changed this step before. Undo brings that back.")
        self.panel.show_page(self.lesson, self.page, following.title if following else "")
        self.panel.show()
        controls = {self.settings.get(name, name) for name in self.page.setup.controls}
        self._inspector.show_only(controls)
        if not self.panel.isAncestorOf(self._canvas.window().focusWidget() or self._canvas):
            self._canvas.setFocus()

    # The user's edits to the pages.

    @property
    def _original(self) -> Original:
        assert self.lesson is not None
        path = self.lesson.location.path.absolute()
        return Original(path, page=self.page_index, title=self.lesson.title)

    def _record_edit(self) -> None:
        if self._initial_scene and self.document.is_temporary:
            scene, generation = self.document.scene, self.document.generation
            if generation != self._generation and not self.document.redos:
                self.edits.finish()  # a table or a generator has replaced it, and not an Undo
            self._generation = generation
            originals = self._initial_scene, self.page.setup.scene
            is_as_written = any(map(scene.has_content_of, originals))
            self.edits.update(None if is_as_written else Draft(scene, self._original))

    def _list_changes(self) -> None:
        self.changes.clear()
        for draft in reversed(self.edits.drafts.values()):
            title, page = draft.original.title[:60].replace("&", "&&"), draft.original.page or 0
            text = f"{title}, page {page + 1}: {counted(len(draft.scene.points), 'point')}"
            self.changes.addAction(text, partial(self._show_draft, draft))

    def restore(self, drafts: list[Draft]) -> None:
        """Take over an earlier window's edits, and show the last."""
        self._stop()
        for draft in drafts:
            self.edits.add(draft)
        self._show_draft(drafts[-1])

    def _show_draft(self, draft: Draft) -> None:
        """Show a draft on its page; or as a scene of its own, if that page is gone."""
        try:
            lesson = self._find(draft.original.path or "")
        except InputError:
            lesson = None
        if lesson and (page_index := draft.original.page or 0) < len(lesson.pages):
            self._show(lesson, page_index, draft.scene)
        else:
            load = partial(self._opener.load_unsaved, draft.scene, Original())
            self._opener.file.confirm_discard(load)

    def _end(self) -> None:
        if self.lesson is None:
            return
        self.lesson = self._initial_scene = None
        self.edits.finish()
        self._player.pause()
        for action in self.actions.values():
            action.setEnabled(False)
        self.panel.hide()
        self._inspector.show_only(None)
        self._canvas.setFocus()
