"""Paints the user's pen strokes and text labels."""

from PySide6.QtCore import QPointF, QRectF

from glmviz.document.transform import Transform
from glmviz.plots.layers.annotations import TEXT_SIZE, InkLine, InkText
from glmviz.plots.theme import Theme
from glmviz.scene.annotations import Position
from glmviz.ui.painting.marks import paint_mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import text_size

PADDING = 4  # pixels on each side of a label's text


@paint_mark.register
def _paint_line(line: InkLine, painter: Painter, transform: Transform) -> None:
    x, y, radius = transform.x(line.x), transform.y(line.y), line.width * painter.scale / 2
    painter.draw_polylines([(x, y)], line.colour, line.width)
    painter.set_brush(line.colour)
    for end in (0, -1):
        painter.qt.drawEllipse(QPointF(x[end], y[end]), radius, radius)


def label_rect(position: Position, text: str, theme: Theme, transform: Transform) -> QRectF:
    """Where a label is. One that starts in view slides left, so that the edge does not cut it."""
    at, size = transform.to_pixel(*position), text_size(theme, text, TEXT_SIZE, bold=True)
    if (area := transform.area).contains(at):
        at.setX(min(at.x(), max(area.right() - size.width(), area.left() + 2 * PADDING) - PADDING))
    return QRectF(at - QPointF(0, size.height() / 2), size).adjusted(-PADDING, 0, PADDING, 0)


@paint_mark.register
def _paint_text(mark: InkText, painter: Painter, transform: Transform) -> None:
    rect = label_rect(mark.position, mark.text, painter.theme, transform)
    if rect.intersects(transform.area):
        painter.set_brush("background", 0.8)
        painter.qt.drawRoundedRect(rect, PADDING, PADDING)
        painter.draw_text(rect.center(), mark.text, (0.5, 0.5), mark.colour, TEXT_SIZE, bold=True)
