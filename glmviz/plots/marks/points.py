"""Marks that have a position, and keep their size at any zoom."""

from dataclasses import dataclass, field
from typing import Any

from glmviz.numerics.arrays import Array
from glmviz.plots.marks.mark import EMPTY, Mark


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
class Symbols(Mark):
    """Points as the canvas draws them. With no points, it is only an entry in the legend."""

    style: int | Array  # see `glmviz.plots.symbol_styles`
    x: Array = field(default_factory=EMPTY.copy)
    y: Array = field(default_factory=EMPTY.copy)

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


@dataclass(eq=False)
class Annotation(Mark):
    """Text near `position`, in about the direction `angle`, placed to cover the fewest points."""

    position: tuple[float, float]
    text: str
    angle: float
    points: tuple[Array, Array]
