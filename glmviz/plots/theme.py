"""The light and dark themes, which give each colour role its colour."""

from functools import cache
from typing import NamedTuple

import numpy as np

from glmviz.plots.colour_space import contrast, from_oklab, to_oklab

# Sizes in pixels, before the theme's scale.
SMALL, BODY, TITLE, HEADING = 12, 13, 15, 18  # of text
CARD_RADIUS, CONTROL_RADIUS, SPACING = 10, 7, 8

# Okabe and Ito's colours come first, ordered so that neighbours differ in greyscale too.
_LIGHT_CLASSES = "0072B2 F0A400 009E73 D55E00 CC79A7 56B4E9 E6D72A 555555 882255 6A51C9"
_DARK_CLASSES = "3895E8 FFC857 1DBE8F F0732A DE93BF 9AD8FA F0E442 B5B5B5 D4487F 9A86F5"

# A heat map's colours, from low to high. They leave the background's lightness in even steps, so
# that they keep their order in grey and to a colour-blind eye.
_LIGHT_SCALE = "FFF9E6 FDD5B1 F2ABAB CF8BC0 9478D3"
_DARK_SCALE = "161B2E 342C5E 673E7C A2567C D68A72"
SHADES = 48

_COLOURS = {  # role: light, dark
    "background": ("FFFFFF", "151A23"),
    "window": ("F6F7F9", "0E1117"),
    "control": ("FFFFFF", "1D2430"),
    "border": ("E4E7EC", "262D3A"),
    "grid": ("F0F2F5", "1E2530"),
    "foreground": ("14181F", "F2F4F8"),
    "muted": ("667085", "98A2B3"),
    "secondary": ("525C6E", "B4BCCA"),  # quiet text on a darker ground
    "disabled": ("A3ABBA", "5E6879"),
    "raised": ("FFFFFF", "2C3545"),  # the chosen segment
    "accent": ("2F5BEA", "86A6FF"),
    "tint": ("EAEFFF", "1E2947"),  # of the accent
    "outline": ("C5CBD6", "465062"),  # of a control, and a disabled icon
    "curve": ("2F5BEA", "86A6FF"),
    # The curve's bands are opaque, which is quicker to paint than the accent made translucent.
    "outer_band": ("ECF0FD", "1F2738"),
    "inner_band": ("D2DCFA", "2D3955"),
    "truth": ("00805A", "43D9A3"),
    "wrong": ("D92D20", "FF5A4A"),
    "train": ("0072B2", "62B5F5"),
    "test": ("D97700", "FFC143"),
    "step": ("D6246E", "FF6B8E"),  # the weights after a learning step
    "probe": ("E8590C", "FF9A57"),
    "ink": ("B312C4", "F07BFF"),  # what the user draws
    "series0": ("E08A00", "FFC143"),
    "series1": ("C9649B", "F2A0C4"),  # not green, which is the truth's
    "series2": ("8A2BC2", "C58BFF"),
    "series3": ("1E9BD7", "7FCBF7"),
    "series4": ("8C5A2B", "D9A877"),
}
_SURFACES = "background", "window", "control", "border", "grid", "tint", "outline"
MIN_CONTRAST = 4.5  # of text
SERIES = 5
POSITIVE, NEGATIVE = "train", "test"  # the colour of each sign


def class_colour(label: int) -> str:
    return f"class{label}"


def series_colour(number: int) -> str:
    return f"series{number % SERIES}"


def shade_colour(number: int) -> str:
    """One of the heat map's SHADES."""
    return f"shade{number}"


def tint_colour(role: str) -> str:
    """The role of a faint, opaque wash of this one, for an area under marks and text."""
    return f"{role}-tint"


def text_colour(role: str) -> str:
    """The role for text in this one: darker or lighter, if it would be too faint to read."""
    return role if role in _SURFACES or "-" in role else f"{role}-text"


def coloured(role: str, latex: str) -> str:
    return rf"\color{{{role}}}{{{latex}}}"


class Theme(NamedTuple):
    is_dark: bool
    scale: float = 1.0  # of fonts, lines and points
    is_searchable: bool = False  # its text keeps to the glyphs that a PDF can map back to letters

    def scaled(self, scale: float) -> "Theme":
        return self._replace(scale=scale)

    def hex(self, role: str) -> str:
        """The role's colour as #RRGGBB."""
        role, _, variant = role.partition("-")
        if variant:
            return {"tint": _tint, "text": _legible}[variant](self.is_dark, role)
        if role.startswith("shade"):
            return _shades(self.is_dark)[int(role[5:])]
        if role.startswith("class"):
            return "#" + (_DARK_CLASSES if self.is_dark else _LIGHT_CLASSES).split()[int(role[5:])]
        return "#" + _COLOURS[role][self.is_dark]


@cache
def _shades(is_dark: bool) -> list[str]:
    stops = (_DARK_SCALE if is_dark else _LIGHT_SCALE).split()
    lab = np.array([to_oklab(f"#{stop}") for stop in stops])
    away = np.abs(lab[:, 0] - lab[0, 0])
    steps = np.linspace(0, away[-1], SHADES)
    return [*map(from_oklab, np.column_stack([np.interp(steps, away, part) for part in lab.T]))]


@cache
def _tint(is_dark: bool, role: str) -> str:
    """The role's hue, at one lightness for all roles, so that no class looks surer than another."""
    background, colour = (to_oklab(Theme(is_dark).hex(each)) for each in ("background", role))
    tint = background + 0.17 * (colour - background)
    tint[0] = background[0] + (0.05 if is_dark else -0.036)
    if is_dark:
        tint[2] = min(tint[2], -0.008)  # a dark yellow is brown, and beside blue so is grey
    return from_oklab(tint)


@cache
def _legible(is_dark: bool, role: str) -> str:
    """The colour, with its lightness changed until it can be read on its tint and on a card."""
    theme = Theme(is_dark)
    grounds = [theme.hex(each) for each in ("background", "window", "tint", tint_colour(role))]
    lab = to_oklab(colour := theme.hex(role))
    while min(contrast(colour, ground) for ground in grounds) < MIN_CONTRAST + 0.1:
        lab[0] += 0.01 if is_dark else -0.01
        colour = from_oklab(lab)
    return colour


THEMES = {"light": Theme(False), "dark": Theme(True)}
