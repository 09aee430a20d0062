"""The commands that open the choosers, which are loaded on first use to keep the launch quick."""

from collections.abc import Mapping

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from glmviz.document import RenderContext
from glmviz.text import tr
from glmviz.ui.commands import Commands, Menu
from glmviz.ui.lessons.lessons import Lessons
from glmviz.ui.menus.figures_menu import FiguresMenu
from glmviz.ui.menus.file_menu import FileMenu


def _put_first(menu: Menu, action: QAction, short_name: str) -> None:
    menu.insertAction(menu.actions()[0], action)
    action.setIconText(short_name)


class Choosers(QObject):
    def __init__(
        self,
        host: QWidget,
        commands: Commands,
        context: RenderContext,
        lessons: Lessons,
        data_sets: Mapping[str, QAction],
        files: FileMenu,
        new_lesson: QAction,
    ) -> None:
        super().__init__(host)
        self._host, self._context, self._new_lesson = host, context, new_lesson
        self._lessons, self._data_sets, self._files = lessons, data_sets, files
        self.lessons = commands.lessons.add(
            tr("Choose a lesson…"), self._choose_lesson, "Ctrl+Shift+O", "graduation-cap"
        )
        self.figures_menu = FiguresMenu(lessons)
        self.figures = commands.lessons.add(tr("Choose a figure from PRML…"), self._choose_figure)
        self.data = commands.data.add(tr("Choose data…"), self._choose_data, "Ctrl+D", "table")
        _put_first(commands.lessons, self.figures, tr("Figures"))
        _put_first(commands.lessons, self.lessons, tr("Lessons"))
        _put_first(commands.data, self.data, tr("Data"))
        commands.named |= {"lessons": self.lessons, "data": self.data}

    def _choose_lesson(self) -> None:
        from glmviz.ui.choosers.catalogues import lesson_chooser

        bundled, from_file = self._lessons.bundled, self._lessons.from_file
        others = self.figures, from_file, self._new_lesson
        lesson_chooser(self._host, self._context, bundled, *others).open()

    def _choose_figure(self) -> None:
        from glmviz.ui.choosers.catalogues import figure_chooser

        figure_chooser(self._host, self._context, self.figures_menu.actions(), self.lessons).open()

    def _choose_data(self) -> None:
        from glmviz.ui.choosers.catalogues import data_chooser

        files = self._files
        data_chooser(self._host, self._context, self._data_sets, files.open, files.paste).open()
