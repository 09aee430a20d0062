"""The Lessons menu, and the way through the open lesson."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint

from glmviz import lessons
from glmviz.errors import InputError
from glmviz.models.model import Model
from glmviz.models.setting import settings_of
from glmviz.scene.scene import Scene
from glmviz.ui.files import prompts

if TYPE_CHECKING:
    from glmviz.lessons.lesson import Lesson, Page
    from glmviz.ui.lessons.panel import Panel
    from glmviz.ui.window import MainWindow


class Lessons(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window, self.document, self.menu = window, window.document, window.menus["Lessons"]
        self.lesson: Lesson | None = None
        self.at = 0  # among its pages
        self._tried: dict[int, Scene] = {}  # what the user made of each page
        self._is_listed = False

        command = partial(window.command, "Lessons")
        self._from_file = command("Open a lesson file…", self._choose_file)
        self.menu.addSeparator()
        self.actions = {
            "next": command("Next step or answer", self.forward, "PgDown"),
            "back": command("Previous step", self.back, "PgUp", "chevron-left"),
            "reset": command("Reset the step", self.reset, "Ctrl+R", "restore"),
            "leave": command("Leave the lesson", self.document.take_back, "Ctrl+L", "close"),
        }
        for action in self.actions.values():
            action.setEnabled(False)
            action.setAutoRepeat(False)  # a clicker held too long must not give an answer away
        self.menu.aboutToShow.connect(self._list_lessons)
        window.canvas.note.lessons_wanted.connect(self._pop_up_menu)
        self.document.aside_ended.connect(self._end)

    @cached_property
    def panel(self) -> "Panel":
        from glmviz.ui.lessons.panel import Panel

        panel = Panel(self.window.stage, self.actions)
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

    def open(self, name: str | Path, first: Scene | None = None) -> None:
        """`first` replaces the first step's scene. A mistake raises before anything changes."""
        from glmviz.ui.lessons.checking import check

        lesson = lessons.find(name)
        check(lesson, self.settings)
        self.lesson, self._tried = lesson, {}
        self._show(0, first)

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
            self.document.take_back()

    def back(self) -> None:
        if self.at:
            self.turn_to(self.at - 1)
        elif self._neighbours and (previous := self._neighbours[0]):
            self.open(previous.name)
            assert self.lesson is not None
            self.turn_to(len(self.lesson.pages) - 1)

    def reset(self) -> None:
        self._stop()
        self.document.replace(self.page.setup.scene, "Reset the step")

    def turn_to(self, at: int) -> None:
        """A page always opens as written. What the user last made of it is one Undo away."""
        self._stop()
        if not self.document.scene.has_content_of(self.page.setup.scene):
            self._tried[self.at] = self.document.scene
        self._show(at)
        if at in self._tried:
            self.document.set_aside(self._tried[at].but(look=self.document.scene.look))
            self.reset()

    def _stop(self) -> None:
        self.window.canvas.let_go()
        self.window.player.pause()

    def _show(self, at: int, scene: Scene | None = None) -> None:
        assert self.lesson is not None
        self._stop()
        self.at = at
        previous, following = self._neighbours or (None, None)
        for name, action in self.actions.items():
            action.setEnabled(name != "back" or bool(at or previous))
        self.window.canvas.note.offers_lessons = False
        self.window.canvas.note.say("")
        self.document.set_aside(scene or self.page.setup.scene)
        self.panel.show_page(self.lesson, self.page, following.title if following else "")
        self.panel.show()
        controls = {self.settings.get(name, name) for name in self.page.setup.controls}
        self.window.inspector.show_only(controls)
        if not self.panel.isAncestorOf(self.window.focusWidget() or self.window):
            self.window.canvas.setFocus()

    def _end(self) -> None:
        if self.lesson is None:
            return
        self.lesson, self._tried = None, {}
        self.window.player.pause()
        for action in self.actions.values():
            action.setEnabled(False)
        self.panel.hide()
        self.window.inspector.show_only(None)
        self.window.canvas.note.offers_lessons = True
        self.window.canvas.note.refresh()
        self.window.canvas.setFocus()
