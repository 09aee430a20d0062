"""Paints the triangles that show how much each point counts."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap

from glmviz.document.transform import Transform
from glmviz.numerics.arrays import Array
from glmviz.plots.layers.kernel import MAX_HEIGHT, Triangles
from glmviz.plots.theme import Theme
from glmviz.ui.painting.legend import paint_swatch
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.primitives import draw_fragments, polygon
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.symbols import FULL_SIZE, side_of

HALF_BASE = 0.5  # of the height


def _draw_paths(painter: Painter, colour: str, x: Array, y: Array, rises: Array) -> None:
    """Each has its base's middle at the pixel (x, y), and its tip `rises` higher."""
    painter.set_pen(colour, 1.0)
    painter.qt.setBrush(qcolor(painter.theme, colour, 0.3))
    for middle, base, rise in zip(x, y, rises, strict=True):
        corners = middle + HALF_BASE * rise * np.array([-1, 1, 0]), base - np.array([0, 0, rise])
        painter.qt.drawPolygon(polygon(*corners))


@lru_cache(maxsize=8)
def _sprites(theme: Theme, colour: str, sign: int, ratio: float) -> tuple[QPixmap, Array]:
    """A sheet with a triangle of each height in device pixels, and the fragment of each."""
    heights = np.arange(math.ceil(MAX_HEIGHT * theme.scale * ratio) + 1.0)
    sides = 2 * np.ceil(heights / 2 + 2 * theme.scale * ratio)
    lefts = sides.cumsum() - sides
    sheet = QPixmap(int(sides.sum()), int(sides[-1]))
    sheet.fill(Qt.GlobalColor.transparent)
    with QPainter(sheet) as qt:
        painter = Painter(qt, theme.scaled(theme.scale * ratio))
        bases = sides / 2 + sign * np.floor(heights / 2) + 0.5
        _draw_paths(painter, colour, lefts + sides / 2, bases, sign * heights)
    # A fragment is its position, source rectangle, scale, rotation and opacity.
    return sheet, np.column_stack(np.broadcast_arrays(0.0, 0, lefts, 0, sides, sides, 1, 1, 0, 1))


def _draw(mark: Triangles, painter: Painter, x: Array, y: Array, heights: Array) -> None:
    """As sprites on a screen, which is many times quicker, and as paths in a PDF."""
    qt, ratio, sign = painter.qt, painter.pixel_ratio, 1 if mark.points_up else -1
    qt.save()
    qt.setOpacity(mark.alpha)
    if painter.is_raster:
        whole = np.rint(heights * ratio).astype(np.intp)
        centres = np.rint(x * ratio), np.rint(y * ratio) - sign * (whole // 2)
        sheet, fragments = _sprites(painter.theme, mark.colour, sign, ratio)
        qt.scale(1 / ratio, 1 / ratio)
        with painter.antialiasing(False):
            draw_fragments(qt, sheet, fragments, whole, *centres)
    else:
        _draw_paths(painter, mark.colour, x, y, sign * heights)
    qt.restore()


@paint_mark.register
def _paint_triangles(mark: Triangles, painter: Painter, transform: Transform) -> None:
    known = ~np.isnan(mark.x + mark.y)
    x, y = transform.x(mark.x[known]), transform.y(mark.y[known])
    shrinking = min(side_of(transform.area, painter.theme) / FULL_SIZE, 1.0) ** 0.7  # as points do
    _draw(mark, painter, x, y, mark.heights[known] * painter.scale * shrinking)


@paint_swatch.register
def _triangle_swatch(mark: Triangles, painter: Painter, rect: QRectF) -> None:
    height = 12 * painter.scale
    base = rect.center().y() + height / (2 if mark.points_up else -2)
    _draw(mark, painter, np.array([rect.center().x()]), np.array([base]), np.array([height]))
