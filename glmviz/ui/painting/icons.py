"""Icons, in the theme's colours."""

from functools import lru_cache

import qtawesome
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap

from glmviz.plots.theme import Theme
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.symbols import draw_symbol

SIDE = 80  # pixels; Qt scales it down


def icon_size(theme: Theme) -> QSize:
    return QSize(20, 20) * theme.scale


@lru_cache(maxsize=256)
def icon(name: str, theme: Theme) -> QIcon:
    """A Material Design icon by its name, or a point's symbol as "style N"."""
    found = QIcon()
    for mode, colour in ((QIcon.Mode.Normal, "foreground"), (QIcon.Mode.Disabled, "border")):
        pixmap = QPixmap(SIDE, SIDE)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            if name.startswith("style "):
                draw_symbol(painter, theme, QPointF(SIDE, SIDE) / 2, int(name[6:]), SIDE / 3)
            else:
                painter.setFont(qtawesome.font("mdi6", SIDE))
                painter.setPen(qcolor(theme, colour))
                glyph = qtawesome.charmap(f"mdi6.{name}")
                painter.drawText(QRectF(pixmap.rect()), Qt.AlignmentFlag.AlignCenter, glyph)
        found.addPixmap(pixmap, mode)
    return found
