"""Paints a regression's heat map, and its entries in the key."""

from functools import cache

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QLinearGradient

from glmviz.document.transform import Transform
from glmviz.numerics.arrays import Array
from glmviz.plots.layers.heat_map import Hatching
from glmviz.plots.marks import ColourKey, Shading
from glmviz.plots.theme import SHADES, SMALL, Theme, shade_colour
from glmviz.ui.painting.legend import paint_swatch, swatch_width
from glmviz.ui.painting.marks import draw_grid, paint_mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.text_layout import text_size

BAR, GAP = 84, 5  # pixels, in the key
STEPS = 512  # of the table of colours


@cache
def _colour_table(is_dark: bool) -> Array:
    """Evenly spaced colours along the scale as 0xAARRGGBB, and then the background's for NaN."""
    theme = Theme(is_dark)
    shades = np.array([qcolor(theme, shade_colour(k)).getRgb() for k in range(SHADES)])
    along = np.linspace(0, SHADES - 1, STEPS)
    channels = [np.interp(along, np.arange(SHADES), channel) for channel in shades.T]
    red, green, blue, alpha = np.rint(channels).astype(np.uint32)
    colours = alpha << 24 | red << 16 | green << 8 | blue
    return np.append(colours, np.uint32(qcolor(theme, "background").rgba()))


@paint_mark.register
def _paint_shading(mark: Shading, painter: Painter, transform: Transform) -> None:
    steps = np.fmin(mark.amounts[0, ::-1] * (STEPS - 1) + 0.5, STEPS).astype(np.intp)
    draw_grid(painter, _colour_table(painter.theme.is_dark).take(steps), mark.over, transform)


@paint_mark.register
def _paint_colour_key(key: ColourKey, painter: Painter, transform: Transform) -> None:
    """Nothing: it is only in the key."""


@swatch_width.register
def _colour_key_width(key: ColourKey, theme: Theme) -> float:
    texts = sum(text_size(theme, text, SMALL).width() for text in (key.low, key.high))
    return texts + (BAR + 3 * GAP + 2) * theme.scale


@paint_swatch.register
def _colour_key_swatch(key: ColourKey, painter: Painter, rect: QRectF) -> None:
    gap, middle = GAP * painter.scale, rect.center().y()
    low = painter.draw_text(QPointF(rect.left() + gap, middle), key.low, (0, 0.5), "muted", SMALL)
    bar = QRectF(round(low.right() + gap), round(rect.top()), BAR * painter.scale, rect.height())
    gradient = QLinearGradient(bar.topLeft(), bar.topRight())
    for k in range(SHADES):
        gradient.setColorAt(k / (SHADES - 1), qcolor(painter.theme, shade_colour(k)))
    painter.set_pen("outline", 1 / painter.scale)
    painter.qt.setBrush(gradient)
    painter.qt.drawRoundedRect(bar.translated(0.5, 0.5), 2, 2)
    painter.draw_text(QPointF(bar.right() + gap, middle), key.high, (0, 0.5), "muted", SMALL)


@paint_swatch.register
def _hatching_swatch(mark: Hatching, painter: Painter, rect: QRectF) -> None:
    painter.set_pen(mark.colour, 1.0, 0.5)
    run = rect.width() / 2
    for left in np.linspace(rect.left(), rect.right() - run, 3).tolist():
        painter.qt.drawLine(QLineF(left, rect.bottom(), left + run, rect.top()))
