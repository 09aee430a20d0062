"""A mark's swatch, for a key."""

from functools import singledispatch

import numpy as np
from PySide6.QtCore import QLineF, QRectF

from glmviz.plots.marks import Dots, LineMark, Mark, SizeKey, Symbols
from glmviz.plots.theme import Theme
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.symbols import draw_dot, draw_symbols, radius_for

SWATCH = 16  # pixels


@singledispatch
def swatch_width(mark: Mark, theme: Theme) -> float:
    return SWATCH * theme.scale


@singledispatch
def paint_swatch(mark: Mark, painter: Painter, rect: QRectF) -> None:
    """Paints a mark's sample in a key."""
    painter.fill_rect(rect, mark.colour, min(1.5 * mark.alpha, 1.0))


@paint_swatch.register
def _line_swatch(mark: LineMark, painter: Painter, rect: QRectF) -> None:
    painter.set_pen(mark.colour, max(mark.width, 1.5), mark.alpha, mark.dash)
    painter.qt.drawLine(QLineF(rect.left(), rect.center().y(), rect.right(), rect.center().y()))


@paint_swatch.register
def _dot_swatch(dots: Dots, painter: Painter, rect: QRectF) -> None:
    draw_dot(painter, dots, rect.center(), min(dots.radius, 6))


@paint_swatch.register
def _symbol_swatch(mark: Symbols, painter: Painter, rect: QRectF) -> None:
    x, y = np.array([rect.center().x()]), np.array([rect.center().y()])
    draw_symbols(painter, x, y, np.ravel(mark.style)[:1], 5.0)


@swatch_width.register
def _size_width(key: SizeKey, theme: Theme) -> float:
    return (SWATCH + 6) * theme.scale


@paint_swatch.register
def _size_swatch(key: SizeKey, painter: Painter, rect: QRectF) -> None:
    x, y = np.array([rect.center().x() - 1]), np.array([rect.center().y()])
    draw_symbols(painter, x, y, np.array([key.style]), radius_for(key.points, key.side, key.style))
