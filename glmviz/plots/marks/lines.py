"""Marks that are drawn with a pen."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.plots.marks.mark import EMPTY, Mark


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

    def extent(self) -> tuple[Any, Any]:
        return (self.tail[0], self.tip[0]), (self.tail[1], self.tip[1])
