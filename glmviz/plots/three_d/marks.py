"""The marks that a chart in three dimensions adds to the usual ones. Positions are in pixels."""

from dataclasses import dataclass
from typing import NamedTuple

from glmviz.numerics.arrays import Array
from glmviz.plots.marks import Mark


class Face(NamedTuple):
    rings: list[slice]  # its closed outlines, among its mark's corners
    colour: str
    strength: float  # 0 is a neutral tone, and 1 the colour itself
    alpha: float


@dataclass(eq=False)
class Faces(Mark):
    """Polygons that meet with no gap, each over those before it."""

    x: Array
    y: Array
    faces: list[Face]


@dataclass(eq=False)
class Hairlines(Mark):
    """Many thin lines, as rows of (x₁, y₁, x₂, y₂). They are quicker than Segments."""

    ends: Array
    is_upright: bool = False


@dataclass(eq=False)
class SizedSymbols(Mark):
    """Some of `total` points, as the canvas would draw them on a plot with this `side`."""

    styles: Array
    x: Array
    y: Array
    total: int
    side: float
