"""The Lessons menu, and the way through the open lesson."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox

from glmviz import lessons
from glmviz.errors import InputError
from glmviz.scene.scene import Scene

if TYPE_CHECKING:
    from glmviz.lessons.lesson import Lesson, Page
    from glmviz.ui.lessons.side import Side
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
        self.menu.aboutToShow.connect(self._list)
        window.canvas.note.lessons_wanted.connect(self._offer)
        self.document.aside_ended.connect(self._end)

    @cached_property
    def side(self) -> "Side":
        from glmviz.ui.lessons.side import Side

        return Side(self.window, self.actions)

    @property
    def page(self) -> "Page":
        assert self.lesson is not None
        return self.lesson.pages[self.at]

    def _list(self) -> None:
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

    def _offer(self) -> None:
        canvas = self.window.canvas
        canvas.setFocus()
        self._list()
        size = self.menu.sizeHint()
        corner = canvas.rect().center() - QPoint(size.width(), size.height()) / 2
        self.menu.popup(canvas.mapToGlobal(corner))

    def _choose_file(self) -> None:
        folder = self.lesson.place.path.parent if self.lesson and not self._neighbours else ""
        dialog = QFileDialog(
            self.window, "Open a lesson", str(folder), f"Lessons (*{lessons.SUFFIX})"
        )
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(self._open_file)
        dialog.open()

    def _open_file(self, name: str) -> None:
        try:
            self.open(Path(name))
        except InputError as error:
            box = QMessageBox(
                QMessageBox.Icon.Warning, "Cannot open the lesson", "", parent=self.window
            )
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.setText(str(error))
            box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            box.open()

    def open(self, name: str | Path, first: Scene | None = None) -> None:
        """`first` replaces the first step's scene. A mistake raises before anything changes."""
        from glmviz.ui.lessons.checking import check

        lesson = lessons.find(name)
        check(lesson, self.side.settings)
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
        self.document.edit(self.page.setup.scene, "Reset the step")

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
        self.side.show_page(self.lesson, self.page, following.title if following else "")
        if not self.side.panel.isAncestorOf(self.window.focusWidget() or self.window):
            self.window.canvas.setFocus()

    def _end(self) -> None:
        if self.lesson is None:
            return
        self.lesson, self._tried = None, {}
        self.window.player.pause()
        for action in self.actions.values():
            action.setEnabled(False)
        self.side.close()
        self.window.canvas.note.offers_lessons = True
        self.window.canvas.note.refresh()
        self.window.canvas.setFocus()
