"""A theme's colours and fonts as Qt's objects."""

import sys
from functools import cache, lru_cache

from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QGuiApplication

from glmviz.plots.theme import Theme
from glmviz.resources import fallback_fonts


@lru_cache(maxsize=1024)
def qcolor(theme: Theme, role: str, alpha: float = 1.0) -> QColor:
    colour = QColor(theme.hex(role))
    colour.setAlphaF(alpha)
    return colour


@cache
def fallback_families() -> list[str]:
    """Loads the bundled fonts, so that Korean looks the same on every system."""
    ids = [QFontDatabase.addApplicationFont(str(path)) for path in fallback_fonts()]
    names = (name for id in ids for name in QFontDatabase.applicationFontFamilies(id))
    return list(dict.fromkeys(names))


@lru_cache(maxsize=1024)
def qfont(theme: Theme, size: float = 13, bold: bool = False) -> QFont:
    font = QFont(QGuiApplication.font())
    preferred = ["Inter", "Noto Sans"] if sys.platform == "linux" else []
    # By its real name, since Qt would pass over an alias such as "Sans Serif".
    # A system with no fonts would offer the maths font, whose lines are four times as high.
    usual = {QFontInfo(font).family()} - {"", "STIX Two Math"}
    font.setFamilies([*preferred, *usual, *fallback_families()])
    if theme.is_searchable:
        for alternates in ("calt", "liga"):
            font.setFeature(QFont.Tag(alternates), 0)
    else:  # digits of one width, so that live numbers stay still
        font.setFeature(QFont.Tag("tnum"), 1)
    font.setPixelSize(round(size * theme.scale))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font
