"""The submenu of PRML's figures. It is filled on first use, to keep the launch quick."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from glmviz.lessons import figures
from glmviz.text import tr
from glmviz.ui.lessons.lessons import Lessons


class FiguresMenu(QObject):
    def __init__(self, lessons: Lessons) -> None:
        super().__init__(lessons)
        self._lessons, self._actions = lessons, dict[str, QAction]()
        self.menu = lessons.menu.add_menu(tr("PRML's figures"))
        lessons.menu.insertMenu(lessons.from_file, self.menu)
        self.menu.aboutToShow.connect(self.actions)

    def actions(self) -> dict[str, QAction]:
        """The command that opens each figure, by its number."""
        if not self._actions:
            for entry in figures.catalogue():
                open_it = partial(self._lessons.open, entry.path)
                self._actions[entry.name] = self.menu.add(entry.title, open_it)
        return self._actions
