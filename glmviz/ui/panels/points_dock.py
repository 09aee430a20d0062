"""The points table's dock, and the command that opens it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QPushButton

from glmviz.document.io_queue import IoQueue
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.commands import Menu
from glmviz.ui.panels.dock import RIGHT, SHARE_OF_WIDTH, Dock, set_open
from glmviz.ui.widgets.layouts import hbox

NAME = "points"  # among the look's views


class PointsDock(Dock):
    """The dock of the points table, which is built when it is first opened."""

    def __init__(
        self, host: QMainWindow, menu: Menu, canvas: Canvas, queue: IoQueue, delete: QAction
    ) -> None:
        super().__init__(NAME, "Points", canvas.context)
        self.setParent(host)
        self.hide()
        self._host, self._canvas, self._queue, self._delete = host, canvas, queue, delete
        toggle = partial(set_open, canvas.document, NAME)
        self.action = menu.add_toggle("Points table", toggle, "Ctrl+T")
        self._is_open = False
        canvas.document.changed.connect(self._refresh)

    def _build(self) -> None:
        from glmviz.ui.panels.points_table import PointsTable

        self.table = PointsTable(self.context, self._canvas.tool_options, self._queue)
        self.table.setMinimumSize(300, 130)
        self.add, delete, copy = map(QPushButton, ("Add", "Delete", "Copy"))
        self.add.clicked.connect(self.table.add_row)
        delete.clicked.connect(self._delete.trigger)
        delete.setEnabled(self._delete.isEnabled())
        self._delete.enabledChanged.connect(delete.setEnabled)
        copy.clicked.connect(self.table.copy)
        copy.setToolTip("Copy the selected rows, or else all of them")
        self.set_contents(self.table, hbox(self.add, delete, copy))
        self._host.addDockWidget(RIGHT, self)

    def _refresh(self) -> None:
        if (NAME in self.context.document.scene.look.views) == self._is_open:
            return
        self._is_open = not self._is_open
        self.action.setChecked(self._is_open)
        if self.widget() is None:
            self._build()
        self.setVisible(self._is_open)
        if self._is_open:
            width = round(SHARE_OF_WIDTH * self._host.width())
            self._host.resizeDocks([self], [width], Qt.Orientation.Horizontal)
