"""Icons, in the theme's colours."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from glmviz.plots.theme import Theme
from glmviz.resources import ASSETS
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.symbols import draw_paths


@lru_cache(maxsize=256)
def icon_pixmap(name: str, theme: Theme, colour: str, side: int) -> QPixmap:
    """An icon in assets/icons by its name, or a point's symbol as "style N"."""
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as qt:
        if name.startswith("style "):
            draw_paths(qt, theme, [(side / 2, side / 2, int(name[6:]))], side / 3)
        else:
            svg = (ASSETS / "icons" / f"{name}.svg").read_text(encoding="utf-8")
            svg = svg.replace("<path", f'<path fill="{theme.hex(colour)}"')
            QSvgRenderer(svg.encode()).render(qt)
    return pixmap


def draw_icon(painter: Painter, name: str, centre: QPointF, size: float, colour: str) -> None:
    """Draws an icon on whole pixels of the screen, so that it is sharp."""
    ratio = painter.pixel_ratio
    side = round(size * painter.scale * ratio)
    corner = (centre * ratio - QPointF(side, side) / 2).toPoint().toPointF() / ratio
    pixmap = icon_pixmap(name, painter.theme, colour, side)
    painter.qt.drawPixmap(QRectF(corner, QSizeF(side, side) / ratio), pixmap, pixmap.rect())
