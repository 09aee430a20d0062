"""Colours and sizes. Pictures name a colour by its role, and the theme says what that is."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QGuiApplication

# Okabe and Ito's colours come first, ordered so that neighbours differ in greyscale too.
_LIGHT_CLASSES = "0072B2 F0A400 009E73 D55E00 CC79A7 56B4E9 E6D72A 555555 882255 6A51C9"
_DARK_CLASSES = "2F8FDB FFC143 1DBE8F F0732A DE93BF 9AD8FA F0E442 B5B5B5 D4487F 9A86F5"

_COLOURS = {  # role: light, dark
    "paper": ("FFFFFF", "14171F"),
    "window": ("F1F3F7", "1F232E"),
    "control": ("FFFFFF", "3A4256"),
    "edge": ("C3C9D6", "495267"),
    "grid": ("E7EAF0", "252A37"),
    "ink": ("171D2B", "F0F2F7"),
    "muted": ("535D72", "A9B2C6"),
    "accent": ("2160D0", "6CA5FF"),
    "curve": ("C81E45", "FF6B88"),
    "truth": ("00805A", "43D9A3"),
    "wrong": ("C8102E", "FF5C6E"),
    "train": ("0072B2", "62B5F5"),
    "test": ("D97700", "FFC143"),
    "step": ("8A2BC2", "D09BFF"),
    "series0": ("E08A00", "FFC143"),
    "series1": ("009E73", "1DBE8F"),
    "series2": ("8A2BC2", "C58BFF"),
    "series3": ("1E9BD7", "7FCBF7"),
    "series4": ("8C5A2B", "D9A877"),
}
SERIES = 5


def class_colour(label: int) -> str:
    return f"class{label}"


def series_colour(number: int) -> str:
    return f"series{number % SERIES}"


class Theme(NamedTuple):
    is_dark: bool
    scale: float = 1.0  # of type, lines and points

    def scaled(self, scale: float) -> "Theme":
        return self._replace(scale=scale)

    def colour(self, role: str, alpha: float = 1.0) -> QColor:
        return _colour(self.is_dark, role, alpha)

    def font(self, size: float = 13, bold: bool = False) -> QFont:
        return font(round(size * self.scale), bold)


@lru_cache(maxsize=1024)
def _colour(is_dark: bool, role: str, alpha: float) -> QColor:
    if role.startswith("class"):
        code = (_DARK_CLASSES if is_dark else _LIGHT_CLASSES).split()[int(role[5:])]
    else:
        code = _COLOURS[role][is_dark]
    colour = QColor(f"#{code}")
    colour.setAlphaF(alpha)
    return colour


@lru_cache(maxsize=1024)
def font(pixels: int, bold: bool) -> QFont:
    found = QFont(QGuiApplication.font())
    found.setPixelSize(pixels)
    found.setBold(bold)
    return found


THEMES = {"light": Theme(False), "dark": Theme(True)}
