"""The light and dark themes, which give each colour role its colour."""

from typing import NamedTuple

# Sizes in pixels, before the theme's scale.
SMALL, BODY, TITLE, HEADING = 12, 13, 15, 18  # of text
CARD_RADIUS, CONTROL_RADIUS, SPACING = 10, 7, 8

# Okabe and Ito's colours come first, ordered so that neighbours differ in greyscale too.
_LIGHT_CLASSES = "0072B2 F0A400 009E73 D55E00 CC79A7 56B4E9 E6D72A 555555 882255 6A51C9"
_DARK_CLASSES = "2F8FDB FFC143 1DBE8F F0732A DE93BF 9AD8FA F0E442 B5B5B5 D4487F 9A86F5"

_COLOURS = {  # role: light, dark
    "background": ("FFFFFF", "151A23"),
    "window": ("F6F7F9", "0E1117"),
    "control": ("FFFFFF", "1D2430"),
    "border": ("E4E7EC", "262D3A"),
    "grid": ("F0F2F5", "1E2530"),
    "foreground": ("14181F", "F2F4F8"),
    "muted": ("667085", "98A2B3"),
    "accent": ("2F5BEA", "86A6FF"),
    "tint": ("EAEFFF", "1E2947"),  # of the accent
    "outline": ("C5CBD6", "465062"),  # of a control, and a disabled icon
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
POSITIVE, NEGATIVE = "train", "test"  # the colour of each sign


def class_colour(label: int) -> str:
    return f"class{label}"


def series_colour(number: int) -> str:
    return f"series{number % SERIES}"


class Theme(NamedTuple):
    is_dark: bool
    scale: float = 1.0  # of fonts, lines and points

    def scaled(self, scale: float) -> "Theme":
        return self._replace(scale=scale)

    def hex(self, role: str) -> str:
        """The role's colour as #RRGGBB."""
        if role.startswith("class"):
            return "#" + (_DARK_CLASSES if self.is_dark else _LIGHT_CLASSES).split()[int(role[5:])]
        return "#" + _COLOURS[role][self.is_dark]


THEMES = {"light": Theme(False), "dark": Theme(True)}
