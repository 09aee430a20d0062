"""The window's left column during a lesson: the panel, a few controls and part of the readout."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QMarginsF, QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout

from glmviz.lessons.lesson import Lesson, Page
from glmviz.models.model import Model
from glmviz.models.setting import settings_of
from glmviz.ui.board import Board
from glmviz.ui.inspector import inspector
from glmviz.ui.lessons.panel import WIDTH, Panel
from glmviz.ui.lessons.readout import Excerpt
from glmviz.ui.presenter import Presenter

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

NARROWEST = 255


class Side(QObject):
    def __init__(self, window: "MainWindow", actions: Mapping[str, QAction]) -> None:
        super().__init__(window)
        self.window, self.stage, self.inspector = window, window.stage, window.inspector
        self.is_open = False
        # A lesson calls a control what the command line calls its flag.
        flags = {name: setting.flag for name, setting in settings_of(Model).items()}
        self.settings = {flags.get(n) or n.replace("_", "-"): n for n in self.inspector.controls}

        self.panel = Panel(self.stage, actions)
        self.panel.hide()
        window.side.insertWidget(0, self.panel)
        self.excerpt = Excerpt()
        self.board = Board(self.stage, "window", QMarginsF(), hugs=True)
        self.board.setAccessibleName(self.inspector.board.accessibleName())
        self.board.hide()
        self.controls = self.inspector.widget() or self.inspector
        column = self.controls.layout()
        assert isinstance(column, QBoxLayout)
        column.insertWidget(column.indexOf(self.inspector.board), self.board)
        self._presenter = Presenter(
            self.excerpt, self.stage.scheduler, self.board.show_blocks, 0.005
        )
        self.stage.moved_on.connect(self._refresh)
        self.stage.theme_changed.connect(self._size_to_theme)

    def show_page(self, lesson: Lesson, page: Page, following: str) -> None:
        controls = page.setup.controls
        self.panel.show_page(lesson, page, following)
        self.excerpt.parts = controls
        self.inspector.show_only({self.settings.get(name, name) for name in controls})
        self.controls.setVisible(bool(controls))
        self._set_open(True)

    def close(self) -> None:
        self.inspector.show_only(None)
        self.controls.show()
        self._set_open(False)

    def _set_open(self, is_open: bool) -> None:
        self.is_open = is_open
        self.panel.setVisible(is_open)
        self.board.setVisible(is_open)
        self.inspector.board.setVisible(not is_open)
        self.inspector.verticalScrollBar().setValue(0)
        self._size_to_theme()
        self._presenter.rest()
        self._refresh()

    def _size_to_theme(self) -> None:
        """The column is as wide as the panel would like, unless a view leaves too little room."""
        scale = self.stage.theme.scale
        self.inspector.setFixedWidth(round(inspector.WIDTH * scale))
        if self.is_open:
            self.inspector.setMinimumWidth(round(NARROWEST * scale))
            self.inspector.setMaximumWidth(round(WIDTH * scale))

    def _refresh(self) -> None:
        if self.is_open and self.stage.now:
            self._presenter.refresh(self.stage.now)
            self.inspector.more.hide()
        else:
            self.inspector.more.setVisible(bool(self.stage.now and len(self.stage.now.fit.data)))
