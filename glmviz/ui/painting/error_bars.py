"""Paints error bars."""

import numpy as np
from PySide6.QtCore import QRectF

from glmviz.document.transform import Transform
from glmviz.numerics.arrays import Array
from glmviz.plots.layers.error_bars import ErrorBars
from glmviz.ui.painting.legend import paint_swatch
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import OFF_EDGE, Painter
from glmviz.ui.painting.primitives import draw_lines


def _draw(painter: Painter, x: Array, top: Array, bottom: Array, cap: float) -> None:
    ends = [np.column_stack([x, top, x, bottom])]
    if cap := round(cap * painter.scale):
        ends += [np.column_stack([x - cap, y, x + cap, y]) for y in (top, bottom)]
    with painter.antialiasing(False):
        draw_lines(painter.qt, np.concatenate(ends) + OFF_EDGE)


@paint_mark.register
def _paint_error_bars(bars: ErrorBars, painter: Painter, transform: Transform) -> None:
    painter.set_pen(bars.colour, bars.width, bars.alpha)
    top, bottom = transform.y(bars.y + bars.sd), transform.y(bars.y - bars.sd)
    _draw(painter, transform.x(bars.x), top, bottom, bars.cap)


@paint_swatch.register
def _error_bar_swatch(bars: ErrorBars, painter: Painter, rect: QRectF) -> None:
    painter.set_pen(bars.colour, bars.width)
    x, top, bottom = np.array([[rect.center().x()], [rect.top() - 1], [rect.bottom() + 1]])
    _draw(painter, x, top, bottom, 3)
