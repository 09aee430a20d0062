"""The Lessons menu, and the way through the open lesson."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint

from glmviz import lessons
from glmviz.errors import InputError
from glmviz.fitting.model import Model
from glmviz.fitting.setting import settings_of
from glmviz.scene.history import Change
from glmviz.scene.scene import Scene
from glmviz.text.plurals import counted
from glmviz.ui.dialogs import prompts
from glmviz.ui.files.copies import Draft, Original

if TYPE_CHECKING:
    from glmviz.lessons.lesson import Lesson, Page
    from glmviz.ui.lessons.panel import Panel
    from glmviz.ui.window import MainWindow

RESET = "Reset the step"


class Lessons(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.document, self.menu = window, window.document, window.menus["Lessons"]
        self.lesson: Lesson | None = None
        self.at = 0  # among its pages
        self.edits = window.files.lesson_edits
        self._opening: Scene | None = None  # the scene that the page opened on
        self._generation = 0  # the document's, at the last edit
        self._is_listed = False

        command = partial(window.command, "Lessons")
        self._from_file = command("Open a lesson file…", self._choose_file)
        self.menu.addSeparator()
        self.actions = {
            "next": command("Next step or answer", self.forward, "PgDown"),
            "back": command("Previous step", self.back, "PgUp", "chevron-left"),
            "reset": command(RESET, self.reset, "Ctrl+R", "restore"),
            "leave": command("Leave the lesson", self.leave, "Ctrl+L", "close"),
        }
        for action in self.actions.values():
            action.setEnabled(False)
            action.setAutoRepeat(False)  # a clicker held too long must not give an answer away
        self.changes = self.menu.addMenu("Your changes")
        self.changes.setEnabled(False)
        self.changes.aboutToShow.connect(self._list_changes)
        self.edits.changed.connect(lambda: self.changes.setEnabled(bool(self.edits.drafts)))
        self.document.history_changed.connect(self._keep_edit)
        self.menu.aboutToShow.connect(self._list_lessons)
        window.canvas.note.lessons_requested.connect(self._pop_up_menu)
        self.document.temporary_ended.connect(self._end)

    @cached_property
    def panel(self) -> "Panel":
        from glmviz.ui.lessons.panel import Panel

        panel = Panel(self.window.context, self.actions)
        self.window.side.insertWidget(0, panel)
        return panel

    @cached_property
    def settings(self) -> dict[str, str]:
        """The inspector's controls, under a lesson's names for them: the command line's flags."""
        flags = {name: setting.flag for name, setting in settings_of(Model).items()}
        names = self.window.inspector.controls
        return {flags.get(name) or name.replace("_", "-"): name for name in names}

    @property
    def page(self) -> "Page":
        assert self.lesson is not None
        return self.lesson.pages[self.at]

    def _list_lessons(self) -> None:
        if self._is_listed:
            return
        self._is_listed, lecture = True, ""
        for entry in lessons.catalogue():
            if entry.lecture != lecture:
                lecture = entry.lecture
                self.menu.insertSection(self._from_file, lecture)
            action = self.window.command(None, entry.title, partial(self.open, entry.name))
            self.menu.insertAction(self._from_file, action)
        self.menu.insertSeparator(self._from_file)

    def _pop_up_menu(self) -> None:
        canvas = self.window.canvas
        canvas.setFocus()
        self._list_lessons()
        size = self.menu.sizeHint()
        corner = canvas.rect().center() - QPoint(size.width(), size.height()) / 2
        self.menu.popup(canvas.mapToGlobal(corner))

    def _choose_file(self) -> None:
        own = self.lesson if not self._neighbours else None  # a teacher's, among others like it
        folder, kinds = own.place.path.parent if own else Path(), f"Lessons (*{lessons.SUFFIX})"
        prompts.pick_to_open(self.window, "Open a lesson", folder, kinds, self._open_file)

    def _open_file(self, path: Path) -> None:
        try:
            self.open(path)
        except InputError as error:
            prompts.message(self.window, str(error)).open()

    def _find(self, name: str | Path) -> "Lesson":
        from glmviz.ui.lessons.checking import check

        check(lesson := lessons.find(name), self.settings)
        return lesson

    def open(self, name: str | Path, first: Scene | None = None) -> None:
        """`first` replaces the first step's scene. A mistake raises before anything changes."""
        self._show(self._find(name), 0, first)

    @property
    def _neighbours(self) -> tuple[lessons.Entry | None, ...]:
        """The lessons before and after this one. A teacher's own has no place among them."""
        entries = (None, *lessons.catalogue(), None)
        for number, entry in enumerate(entries):
            if entry and self.lesson and entry.path == self.lesson.place.path:
                return entries[number - 1], entries[number + 1]
        return ()

    def forward(self) -> None:
        if self.lesson and self.at + 1 < len(self.lesson.pages):
            self.turn_to(self.at + 1)
        elif self._neighbours and (following := self._neighbours[1]):
            self.open(following.name)
        else:
            self.leave()

    def back(self) -> None:
        if self.at:
            self.turn_to(self.at - 1)
        elif self._neighbours and (previous := self._neighbours[0]):
            lesson = self._find(previous.name)
            self._show(lesson, len(lesson.pages) - 1)

    def leave(self) -> None:
        self._stop()
        lesson = self.lesson
        self.document.end_temporary()
        edited = {draft.original.title for draft in self.edits.unsaved().values()}
        if lesson and lesson.title in edited:
            self.document.message.emit("What you changed is kept, under Lessons ▸ Your changes.")

    def reset(self) -> None:
        self._stop()
        self.document.replace(self.page.setup.scene, RESET)

    def turn_to(self, at: int) -> None:
        assert self.lesson is not None
        self._show(self.lesson, at)

    def _stop(self) -> None:
        """End whatever is being done to the scene on show, and keep what has been made of it."""
        self.document.commit()
        self.window.canvas.end_drag()
        self.document.finish_gesture()
        self.window.player.pause()
        self.edits.finish()

    def _show(self, lesson: "Lesson", at: int, scene: Scene | None = None) -> None:
        """A page always opens as written. What the user last made of it is one Undo away."""
        self._stop()
        self.lesson, self.at = lesson, at
        versions = self.edits.versions_of(self._original) if scene is None else []
        self._opening = scene = scene or self.page.setup.scene
        undo = Change.between(RESET, scene, versions[-1], replaces=True) if versions else None
        previous, following = self._neighbours or (None, None)
        for name, action in self.actions.items():
            action.setEnabled(name != "back" or bool(at or previous))
        self.document.message.emit("")
        self.document.begin_temporary(scene, undo)
        if undo:
            self.document.message.emit("You changed this step before. Undo brings that back.")
        self.panel.show_page(self.lesson, self.page, following.title if following else "")
        self.panel.show()
        controls = {self.settings.get(name, name) for name in self.page.setup.controls}
        self.window.inspector.show_only(controls)
        if not self.panel.isAncestorOf(self.window.focusWidget() or self.window):
            self.window.canvas.setFocus()

    # What the user makes of the pages.

    @property
    def _original(self) -> Original:
        assert self.lesson is not None
        return Original(self.lesson.place.path.absolute(), page=self.at, title=self.lesson.title)

    def _keep_edit(self) -> None:
        if self._opening and self.document.is_temporary:
            scene, generation = self.document.scene, self.document.generation
            if generation != self._generation and not self.document.redos:
                self.edits.finish()  # a table or a generator has replaced it, and not an Undo
            self._generation = generation
            is_as_written = any(map(scene.has_content_of, (self._opening, self.page.setup.scene)))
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
        """On its page; or as a scene of its own, if the lesson or that page is gone."""
        try:
            lesson = self._find(draft.original.path or "")
        except InputError:
            lesson = None
        if lesson and (at := draft.original.page or 0) < len(lesson.pages):
            self._show(lesson, at, draft.scene)
        else:
            files = self.window.files
            files.after_asking(partial(files.adopt_unsaved, draft.scene, Original()))

    def _end(self) -> None:
        if self.lesson is None:
            return
        self.lesson = self._opening = None
        self.edits.finish()
        self.window.player.pause()
        for action in self.actions.values():
            action.setEnabled(False)
        self.panel.hide()
        self.window.inspector.show_only(None)
        self.window.canvas.setFocus()
