"""Icons, in the theme's colours."""

from functools import lru_cache

import qtawesome
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from glmviz.ui.drawing.symbols import draw_symbol
from glmviz.ui.theme import Theme


def icon_size(theme: Theme) -> QSize:
    return QSize(20, 20) * theme.scale


@lru_cache(maxsize=256)
def icon(name: str, theme: Theme) -> QIcon:
    """A Material Design icon by its name, or a point's symbol as "style N"."""
    if not name.startswith("style "):
        ink, faint = theme.colour("ink"), theme.colour("edge")
        found: QIcon = qtawesome.icon(f"mdi6.{name}", color=ink, color_disabled=faint)
        return found
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        draw_symbol(painter, theme, QPointF(32, 32), int(name.split()[1]), 21)
    return QIcon(pixmap)
