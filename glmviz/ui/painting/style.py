"""A theme's colours and fonts as Qt's objects."""

import sys
from functools import lru_cache

from PySide6.QtGui import QColor, QFont, QGuiApplication

from glmviz.plots.theme import Theme


@lru_cache(maxsize=1024)
def qcolor(theme: Theme, role: str, alpha: float = 1.0) -> QColor:
    colour = QColor(theme.hex(role))
    colour.setAlphaF(alpha)
    return colour


@lru_cache(maxsize=1024)
def qfont(theme: Theme, size: float = 13, bold: bool = False) -> QFont:
    font = QFont(QGuiApplication.font())
    if sys.platform == "linux":
        font.setFamilies(["Inter", "Noto Sans", font.family()])
    if theme.is_searchable:
        for alternates in ("calt", "liga"):
            font.setFeature(QFont.Tag(alternates), 0)
    else:  # digits of one width, so that live numbers stay still
        font.setFeature(QFont.Tag("tnum"), 1)
    font.setPixelSize(round(size * theme.scale))
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font
