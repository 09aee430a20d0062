"""The points table's dock, and the command that opens it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QPushButton, QVBoxLayout, QWidget

from glmviz.document.document import Document
from glmviz.document.render_context import RenderContext
from glmviz.ui.commands import Commands, Menu
from glmviz.ui.panels.dock import SHARE_OF_WIDTH, Dock, set_open
from glmviz.ui.panels.points_table import PointsTable

NAME = "points"  # among the look's views


class PointsDock(Dock):
    def __init__(self, context: RenderContext, table: PointsTable, delete: QAction) -> None:
        super().__init__(NAME, "Points", context)
        self.table = table
        self.add, self.delete, self.copy = map(QPushButton, ("Add", "Delete", "Copy"))
        self.add.clicked.connect(table.add_row)
        self.delete.clicked.connect(delete.trigger)
        self.delete.setEnabled(delete.isEnabled())
        delete.enabledChanged.connect(self.delete.setEnabled)
        self.copy.clicked.connect(table.copy)
        self.copy.setToolTip("Copy the selected rows, or else all of them")
        row = QHBoxLayout()
        row.setContentsMargins(8, 3, 8, 3)
        for button in (self.add, self.delete, self.copy):
            row.addWidget(button)
        self.setWidget(body := QWidget())
        column = QVBoxLayout(body)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.table)
        column.addLayout(row)
        self.table.setMinimumSize(300, 130)


class PointsDockToggle(QObject):
    """Shows the dock while the scene's look names it, and builds it the first time."""

    def __init__(
        self,
        host: QMainWindow,
        commands: Commands,
        document: Document,
        build: Callable[[], PointsDock],
    ) -> None:
        super().__init__(host)
        self._host, self._document, self._build = host, document, build
        self.dock: PointsDock | None = None
        self._is_open = False
        toggle = partial(set_open, document, NAME)
        self.action = commands.add_toggle(Menu.DATA, "Points table", toggle, "Ctrl+T")
        document.changed.connect(self._refresh)

    def _refresh(self) -> None:
        if (NAME in self._document.scene.look.views) == self._is_open:
            return
        self._is_open = not self._is_open
        self.action.setChecked(self._is_open)
        if self.dock is None:
            self.dock = self._build()
            self._host.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.dock)
        self.dock.setVisible(self._is_open)
        if self._is_open:
            width = round(SHARE_OF_WIDTH * self._host.width())
            self._host.resizeDocks([self.dock], [width], Qt.Orientation.Horizontal)
