"""Paints a card's title, on the screen and in an exported picture."""

from PySide6.QtCore import QPointF, QRectF

from glmviz.plots.theme import BODY, Theme
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size

ROW_HEIGHT, PADDING, SIZE = 28, 9, BODY + 1


def title_width(theme: Theme, title: str, summary: str = "") -> float:
    width = text_size(theme, title, SIZE, bold=True).width() + 2 * PADDING * theme.scale
    return width + (text_size(theme, summary).width() + PADDING * theme.scale if summary else 0)


def paint_title(
    painter: Painter, rect: QRectF, title: str, summary: str = "", colour: str = "foreground"
) -> None:
    """The summary follows the title, if all of it fits."""
    theme, padding, middle = painter.theme, PADDING * painter.scale, rect.center().y()
    shown = elided(theme, title, rect.width() - padding, SIZE, bold=True)
    at = QPointF(rect.left() + padding, middle)
    end = painter.draw_text(at, shown, (0, 0.5), colour, SIZE, bold=True).right()
    if summary and title_width(theme, title, summary) <= rect.width():
        painter.draw_text(QPointF(end + 1.3 * padding, middle), summary, (0, 0.5), "muted")
