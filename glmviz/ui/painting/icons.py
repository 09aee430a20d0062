"""Icons, in the theme's colours."""

from functools import lru_cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from glmviz.plots.theme import Theme
from glmviz.resources import ASSETS
from glmviz.ui.painting.symbols import draw_paths

SIDE = 80  # pixels; Qt scales it down


def icon_size(theme: Theme) -> QSize:
    return QSize(20, 20) * theme.scale


@lru_cache(maxsize=256)
def icon(name: str, theme: Theme) -> QIcon:
    """An icon in assets/icons by its name, or a point's symbol as "style N"."""
    result = QIcon()
    for mode, colour in ((QIcon.Mode.Normal, "foreground"), (QIcon.Mode.Disabled, "outline")):
        pixmap = QPixmap(SIDE, SIDE)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            if name.startswith("style "):
                draw_paths(painter, theme, [(SIDE / 2, SIDE / 2, int(name[6:]))], SIDE / 3)
            else:
                svg = (ASSETS / "icons" / f"{name}.svg").read_text(encoding="utf-8")
                svg = svg.replace("<path", f'<path fill="{theme.hex(colour)}"')
                QSvgRenderer(svg.encode()).render(painter)
        result.addPixmap(pixmap, mode)
    return result
