"""Paints the triangles that show how much each point counts."""

import numpy as np
from PySide6.QtCore import QRectF

from glmviz.document.transform import Transform
from glmviz.numerics.arrays import Array
from glmviz.plots.layers.kernel import Triangles
from glmviz.ui.painting.legend import paint_swatch
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.primitives import draw_lines, polygon

HALF_BASE = 0.5  # of the height


def _draw(mark: Triangles, painter: Painter, x: Array, y: Array, heights: Array) -> None:
    if not len(x):
        return
    half, rise = HALF_BASE * heights, heights * (1 if mark.points_up else -1)
    xs, ys = np.column_stack([x - half, x + half, x]), np.column_stack([y, y, y - rise])
    painter.set_brush(mark.colour, 0.3 * mark.alpha)
    with painter.antialiasing(False):  # which is far quicker, and the outlines hide its steps
        for corners in zip(xs, ys, strict=True):
            painter.qt.drawConvexPolygon(polygon(*corners))
    painter.set_pen(mark.colour, 1 / (painter.scale * painter.pixel_ratio), mark.alpha)
    ends = np.stack([xs, ys, xs[:, [1, 2, 0]], ys[:, [1, 2, 0]]], axis=-1)
    draw_lines(painter.qt, ends.reshape(-1, 4))


@paint_mark.register
def _paint_triangles(mark: Triangles, painter: Painter, transform: Transform) -> None:
    known = ~np.isnan(mark.x + mark.y)
    x, y = transform.x(mark.x[known]), transform.y(mark.y[known])
    _draw(mark, painter, x, y, mark.heights[known] * painter.scale)


@paint_swatch.register
def _triangle_swatch(mark: Triangles, painter: Painter, rect: QRectF) -> None:
    height = 12 * painter.scale
    base = rect.center().y() + height / (2 if mark.points_up else -2)
    _draw(mark, painter, np.array([rect.center().x()]), np.array([base]), np.array([height]))
