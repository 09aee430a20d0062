"""The points table on its card."""

from PySide6.QtGui import QAction

from glmviz.document.io_queue import IoQueue
from glmviz.plots.stage_layout import Shape
from glmviz.text import tr
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.panels.points_table import PointsTable
from glmviz.ui.stage.open_card import OpenCard
from glmviz.ui.widgets.buttons import Button


class PointsCard(OpenCard):
    shape = Shape(0.6, min_width=330)

    def __init__(self, name: str, canvas: Canvas, queue: IoQueue, delete: QAction) -> None:
        self.table = PointsTable(canvas.context, canvas.tool_options, queue)
        super().__init__(canvas.context, name, tr("Points"), self.table)
        labels = tr("Add"), tr("Delete"), tr("Copy")
        self.add, delete_button, copy = (Button(label, "quiet") for label in labels)
        self.add.clicked.connect(self.table.add_row)
        delete_button.clicked.connect(delete.trigger)
        delete_button.setEnabled(delete.isEnabled())
        delete.enabledChanged.connect(delete_button.setEnabled)
        copy.clicked.connect(self.table.copy)
        copy.setToolTip(tr("Copy the selected rows, or else all of them"))
        for button in (self.add, delete_button, copy):
            self.control_row.addWidget(button)
