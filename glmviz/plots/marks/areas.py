"""Marks that are filled."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from glmviz.fitting.data import Frame
from glmviz.numerics.arrays import Array
from glmviz.plots.marks.mark import Mark, as_columns


@dataclass(eq=False)
class Band(Mark):
    """The area between two curves."""

    x: Array
    low: Array
    high: Array
    outline_alpha: float = 0.5

    def extent(self) -> tuple[Any, Any]:
        return self.x, (self.low, self.high)

    def tolerances(self, dx: float, dy: float) -> dict[str, float]:
        return {"x": dx, "low": dy, "high": dy}


@dataclass(eq=False)
class Region(Mark):
    """The inside of closed outlines, each an array of (x, y) rows."""

    outlines: list[Array]
    is_opaque: bool = False  # `alpha` then mixes it with the background colour


@dataclass(eq=False)
class Heatmap(Mark):
    """The background tinted by `amounts[k]` of `colours[k]`. A grid's first row is the lowest."""

    amounts: Array
    colours: Sequence[str]
    over: Frame  # the corner values lie on its corners

    def tolerances(self, dx: float, dy: float) -> dict[str, float]:
        return {"amounts": 1 / 255}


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
