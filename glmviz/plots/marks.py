"""Marks: plain descriptions of what layers and charts show. `glmviz.ui.painting` paints them.

Positions are in the data's units, and sizes in pixels. A colour is a role in the theme. A mark
with a label is named where it is, or else in a legend.
"""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np

from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.theme import BODY, SHADES, SMALL

EMPTY = np.empty(0)
# A symbol's style is one small integer: a class label from 0 to 9 or NO_CLASS, plus any flags.
NO_CLASS = 10  # a regression's point
TEST, HOLLOW, FAINT = 11, 22, 33  # at most one of the three
RINGED, HIGHLIGHTED = 44, 88
STYLES = 176  # how many there are
FADES = 8  # adding STYLES × 1, 2, … FADES − 1 makes a symbol ever fainter
SHADE = STYLES * FADES  # adding it × 1, 2, … SHADES fills a symbol with a colour of the heat map
SIZE, SIZES = SHADE * (SHADES + 1), 20  # adding SIZE × k gives it k / SIZES of the full radius


def as_columns(*values: Any) -> Sequence[Array]:
    """Numbers and arrays, broadcast to arrays of one length."""
    columns = np.empty((len(values), *(np.broadcast(*values).shape or (1,))))
    for column, value in zip(columns, values, strict=True):
        column[:] = value
    return list(columns)


def _all_close(one: Array, other: Array, tolerance: float) -> bool:
    if one.shape != other.shape:
        return False
    if tolerance == np.inf:
        return True
    near = np.abs(one - other) <= tolerance
    return bool(near.all() or (near | np.isnan(one) & np.isnan(other)).all())


class LabelStyle(NamedTuple):
    size: float = SMALL
    is_bold: bool = False
    is_minor: bool = True  # a small plot leaves it out
    colour: str = ""  # if not the mark's
    is_on_line: bool = False  # as a contour's is; otherwise beside it
    has_key_entry: bool = True  # if there is no room for it on the plot


MAIN_LABEL = LabelStyle(BODY, is_bold=True, is_minor=False)
PLAIN_LABEL = LabelStyle(is_minor=False)
MINOR_LABEL = LabelStyle()


@dataclass(eq=False)
class Mark:
    _: KW_ONLY
    colour: str = "foreground"
    alpha: float = 1.0
    label: str = ""
    detail: str = ""  # a quieter line under its label
    hint: str = ""  # and one about the mouse, which an export leaves out
    label_style: LabelStyle = MINOR_LABEL
    is_under_grid: bool = False  # on the canvas

    def extent(self) -> tuple[Any, Any]:
        """The x and y values that a chart's automatic range includes."""
        return EMPTY, EMPTY

    def tolerances(self, dx: float, dy: float) -> dict[str, float]:
        """The change that is invisible in each array field, if `dx` and `dy` are along the axes."""
        return {}

    def looks_like(self, other: "Mark", dx: float, dy: float) -> bool:
        """Whether the two differ only within the tolerances. Without any, it must be `other`."""
        if self is other:
            return True
        if type(self) is not type(other) or not (tolerances := self.tolerances(dx, dy)):
            return False
        fields = ((name, mine, getattr(other, name)) for name, mine in vars(self).items())
        return all(
            _all_close(mine, theirs, tolerances[name]) if name in tolerances else mine == theirs
            for name, mine, theirs in fields
        )


@dataclass(eq=False)
class LineMark(Mark):
    _: KW_ONLY
    width: float = 2.0
    dash: str = ""  # "dash", "dot" or "dashdot"


@dataclass(eq=False)
class Line(LineMark):
    """A polyline, broken at each NaN. A 2-D `y` gives a curve a row, over the same `x`."""

    x: Array
    y: Array

    def extent(self) -> tuple[Any, Any]:
        return self.x, self.y

    def tolerances(self, dx: float, dy: float) -> dict[str, float]:
        return {"x": dx, "y": dy}


@dataclass(eq=False)
class Rule(LineMark):
    """A line over the whole plot area: vertical at `x`, or horizontal at `y`."""

    x: float | None = None
    y: float | None = None

    def extent(self) -> tuple[Any, Any]:
        return EMPTY if self.x is None else self.x, EMPTY if self.y is None else self.y


@dataclass(eq=False)
class Segments(LineMark):
    """Separate straight lines, each from (x, y) to (x_end, y_end)."""

    x: Any
    y: Any
    x_end: Any
    y_end: Any

    def extent(self) -> tuple[Any, Any]:
        return np.append(self.x, self.x_end), np.append(self.y, self.y_end)


@dataclass(eq=False)
class Arrow(LineMark):
    tail: tuple[float, float]
    tip: tuple[float, float]
    _: KW_ONLY
    gap: float = 0.0  # pixels by which it stops short, to point at what is at its tip
    label_share: float = 1.0  # of the way from its tail to its tip

    def extent(self) -> tuple[Any, Any]:
        return (self.tail[0], self.tip[0]), (self.tail[1], self.tip[1])


@dataclass(eq=False)
class Band(Mark):
    """The area between two curves."""

    x: Array
    low: Array
    high: Array
    outline_alpha: float = 0.0

    def extent(self) -> tuple[Any, Any]:
        return self.x, (self.low, self.high)

    def tolerances(self, dx: float, dy: float) -> dict[str, float]:
        return {"x": dx, "low": dy, "high": dy}


@dataclass(eq=False)
class Region(Mark):
    """The inside of closed outlines, each an array of (x, y) rows."""

    outlines: list[Array]


@dataclass(eq=False)
class Area(Mark):
    """A part of the plot area that is named, but not painted."""

    is_inside: Array  # a grid over the plot area, whose first row is the lowest
    style: int = NO_CLASS  # of the symbol that stands for it in a legend
    key_label: str = ""  # what that symbol means, if not what the area's label says

    def tolerances(self, dx: float, dy: float) -> dict[str, float]:
        return {"is_inside": np.inf}


@dataclass(eq=False)
class Heatmap(Mark):
    """The background tinted by `amounts[k]` of `colours[k]`. A grid's first row is the lowest."""

    amounts: Array
    colours: Sequence[str]
    over: Rect  # the corner values lie on its corners

    def tolerances(self, dx: float, dy: float) -> dict[str, float]:
        return {"amounts": 1 / 255}


class Shading(Heatmap):
    """A heat map in the theme's shades. Its one grid of `amounts` runs from 0 to 1 along them."""


@dataclass(eq=False)
class ColourKey(Mark):
    """An entry in the key: the theme's shades in order, between the texts for their two ends."""

    low: str
    high: str

    def looks_like(self, other: Mark, dx: float, dy: float) -> bool:
        return vars(self) == vars(other)


@dataclass(eq=False)
class SizeKey(Mark):
    """An entry in the key: a symbol as large as on a plot of this `side` with so many `points`."""

    style: int
    points: int
    side: float = np.inf


@dataclass(eq=False)
class Bars(Mark):
    """Rectangles centred on `x`, from `base` to `y`. Their `width` is in the data's units."""

    x: Any
    y: Any
    width: Any = 0.8
    base: Any = 0.0

    def extent(self) -> tuple[Any, Any]:
        """Their left and right edges, and their two ends."""
        x, y, width, base = as_columns(self.x, self.y, self.width, self.base)
        return (x - width / 2, x + width / 2), (y, base)


@dataclass(eq=False)
class Dots(Mark):
    """A few discs, or rings. For the scene's points, use Symbols."""

    x: Any
    y: Any
    radius: float = 4.0
    ring: float = 0.0  # the width of the line, if they are not filled

    def extent(self) -> tuple[Any, Any]:
        return self.x, self.y


@dataclass(eq=False)
class Marker(Mark):
    """A sign round one place. Its shapes are like no point's, and each has one meaning."""

    x: float
    y: float
    # The visited point, the probe, "drag me", and the true weights.
    shape: Literal["brackets", "crosshair", "handle", "cross"]
    radius: float = 14.0


@dataclass(eq=False)
class Symbols(Mark):
    """Points as the canvas draws them. With no points, it is only an entry in the legend."""

    style: int | Array  # a class label, plus TEST, RINGED or the like
    x: Array = field(default_factory=EMPTY.copy)
    y: Array = field(default_factory=EMPTY.copy)
    scale: float = 0.6  # of their size on the canvas

    def extent(self) -> tuple[Any, Any]:
        return self.x, self.y


@dataclass(eq=False)
class Text(Mark):
    """One line of text, with the fractions `anchor` of it left of and above its position."""

    x: float
    y: float
    text: str
    anchor: tuple[float, float] = (0.5, 0.5)
    size: float = 13
    bold: bool = False
    has_background: bool = False
