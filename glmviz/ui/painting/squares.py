"""Paints residuals as squares."""

import numpy as np
from PySide6.QtCore import QRectF

from glmviz.document.transform import Transform
from glmviz.plots.layers.residuals import Squares
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import OFF_EDGE, Painter
from glmviz.ui.painting.style import qcolor


@paint_mark.register
def _paint_squares(mark: Squares, painter: Painter, transform: Transform) -> None:
    x, y, y_end = transform.x(mark.x), transform.y(mark.y), transform.y(mark.y_end)
    side = np.abs(y_end - y)
    boxes = np.column_stack([x - side * (mark.sides < 0), np.minimum(y, y_end), side])
    rects = [
        QRectF(left + OFF_EDGE, top + OFF_EDGE, length, length)
        for left, top, length in boxes[~np.isnan(side)].tolist()
    ]
    painter.set_pen(mark.colour, 1 / painter.scale, 0.5)
    painter.qt.setBrush(qcolor(painter.theme, mark.colour, mark.alpha))
    with painter.antialiasing(False):
        painter.qt.drawRects(rects)
