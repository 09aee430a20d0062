"""One of the canvas's two axes."""

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from glmviz.ui.canvas.plot_area import PlotArea
from glmviz.ui.guard import guarded
from glmviz.ui.painting.painter import Painter

TICK_LENGTH = 4
OVERHANG = 200  # pixels by which a long label, such as a date, may pass the end of its axis


class PlotAxis(pg.AxisItem):  # type: ignore[misc]
    """An AxisItem that paints the plot area's `TickLayout`, which is quicker than its own."""

    def __init__(self, side: str, plot_area: PlotArea) -> None:
        super().__init__(side)
        self.plot_area = plot_area
        self.setStyle(hideOverlappingLabels=OVERHANG if side == "bottom" else False)

    @guarded
    def paint(self, qt: QPainter, *unused: object) -> None:
        ticks, area = self.plot_area.ticks, self.plot_area.data_transform.area
        qt.save()
        qt.translate(-self.scenePos())
        painter = Painter(qt, self.plot_area.theme)
        if self.orientation == "bottom":
            own, outward, end = ticks.x, QPointF(0, TICK_LENGTH), area.bottomRight()
            ticks.paint_x_labels(painter, 0, self.getViewWidget().width())
        else:
            own, outward, end = ticks.y, QPointF(-TICK_LENGTH, 0), area.topLeft()
            ticks.paint_y_labels(painter)
        lines = [QLineF(area.bottomLeft(), end), *(QLineF(at, at + outward) for at, _ in own)]
        painter.set_pen("muted", 1 / painter.scale)
        with painter.antialiasing(False):
            # Just off the pixels' edges, where a rounding error would choose the row.
            qt.drawLines([line.translated(0.01, 0.01) for line in lines])
        qt.restore()
