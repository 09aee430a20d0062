"""The points table's dock, and the command that opens it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from glmviz.ui.panels.dock import SHARE_OF_WIDTH, Dock, set_open
from glmviz.ui.panels.points_table import PointsTable

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

NAME = "points"  # among the look's views


class PointsDock(Dock):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(NAME, "Points", window.context)
        self.table = PointsTable(window)
        acts = {
            "Add": self.table.add_row,
            "Delete": window.commands.delete.trigger,
            "Copy": self.table.copy,
        }
        self.buttons = {text: QPushButton(text) for text in acts}
        row = QHBoxLayout()
        row.setContentsMargins(8, 3, 8, 3)
        for text, button in self.buttons.items():
            button.clicked.connect(lambda _=False, act=acts[text]: act())
            row.addWidget(button)
        self.buttons["Copy"].setToolTip("Copy the selected rows, or else all of them")
        self.buttons["Delete"].setEnabled(window.commands.delete.isEnabled())
        window.commands.delete.enabledChanged.connect(self.buttons["Delete"].setEnabled)
        self.setWidget(body := QWidget())
        column = QVBoxLayout(body)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.table)
        column.addLayout(row)
        self.table.setMinimumSize(300, 130)
        window.document.changed.connect(self.table.follow)
        window.document.selection_changed.connect(self.table.follow_selection)
        window.context.theme_changed.connect(self.table.follow)


class PointsSwitch(QObject):
    """Opens the dock while the scene's look names it, and builds it the first time."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.window = window
        self.dock: PointsDock | None = None
        self._is_open = False
        self.action = window.toggle(
            "Data", "Points table", lambda on: set_open(window.context, NAME, on), "Ctrl+T"
        )
        window.document.changed.connect(self._follow)

    def _follow(self) -> None:
        window = self.window
        if (NAME in window.document.scene.look.views) == self._is_open:
            return
        self._is_open = not self._is_open
        self.action.setChecked(self._is_open)
        if self.dock is None:
            self.dock = PointsDock(window)
            window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.dock)
        self.dock.setVisible(self._is_open)
        if self._is_open:
            width = round(SHARE_OF_WIDTH * window.width())
            window.resizeDocks([self.dock], [width], Qt.Orientation.Horizontal)
