"""One of the canvas's two axes."""

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainter

from glmviz.plots.theme import Theme
from glmviz.plots.ticks import Ticks
from glmviz.ui.guard import guarded
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.transform import Transform

TICK_SIZE = 13
TICK_LENGTH, GAP = 4, 4
OVERHANG = 200  # pixels by which a long label, such as a date, may pass the end of its axis


class PlotAxis(pg.AxisItem):  # type: ignore[misc]
    """pyqtgraph places it and its title. It paints its own ticks, which is much quicker."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self.loss_stalled = side == "bottom"
        self.setStyle(hideOverlappingLabels=OVERHANG if self.loss_stalled else False)
        self._shown: tuple[Ticks, Transform, Theme] | None = None

    def show_ticks(self, ticks: Ticks, transform: Transform, theme: Theme) -> None:
        self._shown = ticks, transform, theme
        self.setTicks([ticks])

    @guarded
    def paint(self, painter: QPainter, *unused: object) -> None:
        if self._shown is None:
            return
        ticks, transform, theme = self._shown
        area, view = transform.area, transform.view
        if self.loss_stalled:
            out, anchor, end = QPointF(0, 1), (0.5, 0.0), area.bottomRight()
            places = [transform.point(x, view.bottom) for x, _ in ticks]
        else:
            out, anchor, end = QPointF(-1, 0), (1.0, 0.5), area.topLeft()
            places = [transform.point(view.left, y) for y, _ in ticks]
        painter.save()
        painter.translate(-self.scenePos())
        easel = Painter(painter, theme)
        easel.smooth(False)
        easel.pen("muted", 1 / theme.scale)
        lines = [QLineF(at, at + out * TICK_LENGTH) for at in places]
        # Just off the pixels' edges, where a rounding error would choose the row.
        lines = [line.translated(0.01, 0.01) for line in (QLineF(area.bottomLeft(), end), *lines)]
        painter.drawLines(lines)
        for at, (_, text) in zip(places, ticks, strict=True):
            easel.text(at + out * (TICK_LENGTH + GAP), text, anchor, "muted", TICK_SIZE)
        painter.restore()
