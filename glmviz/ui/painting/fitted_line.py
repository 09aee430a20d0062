"""Paints a line of maths that shortens itself to fit."""

from PySide6.QtCore import QPointF, QRectF

from glmviz.plots.theme import Theme
from glmviz.plots.update_rule import FittedLine
from glmviz.ui.painting.blocks import block_height, paint_block
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import first_that_fits

HEIGHT = 30  # before the theme's scale; it has room for a fraction
SIZES = 15, 13  # of the text: the usual, and for a narrow line
NARROW = 560


def fitted(line: FittedLine, theme: Theme, width: float) -> tuple[str, int]:
    """The version that is shown at this width, and its size."""
    size = SIZES[width < NARROW * theme.scale]
    return first_that_fits(theme, line.versions, width, size), size


@block_height.register
def _line_height(line: FittedLine, theme: Theme, width: float) -> float:
    return round(HEIGHT * theme.scale)


@paint_block.register
def _paint_line(line: FittedLine, painter: Painter, rect: QRectF) -> None:
    text, size = fitted(line, painter.theme, rect.width())
    painter.draw_text(QPointF(rect.right(), rect.center().y()), text, (1, 0.5), size=size)
