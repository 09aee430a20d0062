"""Icons, in the theme's colours."""

from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import msgspec
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontDatabase, QIcon, QPainter, QPixmap

from glmviz.plots.theme import Theme
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.symbols import draw_symbol

SIDE = 80  # pixels; Qt scales it down


def icon_size(theme: Theme) -> QSize:
    return QSize(20, 20) * theme.scale


@cache
def _material_design() -> tuple[QFont, dict[str, str]]:
    """The one font wanted of qtawesome's twelve. Importing it would add a fifth to the launch."""
    package = find_spec("qtawesome")
    assert package is not None and package.origin is not None
    fonts = Path(package.origin).with_name("fonts")
    glyphs, codes = (next(fonts.glob(f"materialdesignicons6-*.{end}")) for end in ("ttf", "json"))
    font = QFont(
        QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(glyphs)))
    )
    font.setPixelSize(SIDE)
    return font, msgspec.json.decode(codes.read_bytes(), type=dict[str, str])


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
                font, codes = _material_design()
                painter.setFont(font)
                painter.setPen(qcolor(theme, colour))
                glyph = chr(int(codes[name], 16))
                painter.drawText(QRectF(pixmap.rect()), Qt.AlignmentFlag.AlignCenter, glyph)
        found.addPixmap(pixmap, mode)
    return found
