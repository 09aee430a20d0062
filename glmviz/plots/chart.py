"""A small chart: marks, each named where it is, on two axes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block
from glmviz.plots.marks import Mark
from glmviz.plots.pointer import Pointer
from glmviz.plots.ticks import Ticks, round_step
from glmviz.scene import Scene


class ChartAxis(NamedTuple):
    label: str = ""
    span: tuple[float, float] | None = None  # None fits the marks
    ticks: Ticks | None = None  # None chooses round values
    kind: str = "number"  # or "whole", "date", or "category", which has no grid lines


class Drag(NamedTuple):
    """What pressing or dragging on a chart does: `edit(scene, x, y)`, as one undo entry."""

    name: str
    edit: Callable[[Scene, float, float], Scene]
    is_vertical: bool = False  # x then stays where the press was, so that one bar stays in hand
    handles: Array | None = None  # (x, y) rows: Left and Right choose one, Up and Down drag it
    is_horizontal: bool = False  # y stays where the press was, and those keys change places


def round_span(values: Sequence[Any]) -> tuple[float, float]:
    """A range that holds every finite value. Its ends are rounded, so a drag seldom moves them."""
    flat = np.concatenate([np.ravel(each) for each in [*values, np.nan]])
    if not len(finite := flat[np.abs(flat) < 1e150]):
        return 0.0, 1.0
    low, high = float(finite.min()), float(finite.max())
    if high - low <= max(1e-9 * abs(high), 1e-150):
        low, high = low - (abs(low) / 2 or 1.0), high + (abs(high) / 2 or 1.0)
    step = round_step((high - low) / 8)
    low, high = math.floor(low / step) * step, math.ceil(high / step) * step
    return low - 0.04 * (high - low), high + 0.04 * (high - low)


@dataclass(eq=False)
class Chart(Block):
    marks: Sequence[Mark]
    horizontal: ChartAxis
    vertical: ChartAxis
    title: str = ""
    drag: Drag | None = None
    hover: Callable[[Pointer], Array | None] | None = None  # gives the scene's rows to highlight
    stretch: float = 1.0
    is_aligned: bool = False  # with one beside it: it has one line of text above, and one below
    is_square: bool = False
    has_equal_scales: bool = False  # the spans are then a square, and the rest of the plot is more
    frozen_viewport: Rect | None = None  # overrides the spans while the chart is being dragged
    fixed: int = 0  # so many of the first marks are the same objects in every frame

    def viewport(self) -> Rect:
        """The ranges of its two axes."""
        if self.frozen_viewport:
            return self.frozen_viewport
        spans = [self.horizontal.span, self.vertical.span]
        for side, span in enumerate(spans):
            if span is None or not 1e-12 * abs(span[0]) < span[1] - span[0] < 1e300:
                spans[side] = round_span([span] if span else [m.extent()[side] for m in self.marks])
        return Rect(*(float(end) for span in spans for end in span or ()))


def widened(square: Rect, width: float, height: float) -> Rect:
    """`square`, made wider or taller so that it stays square in a plot area of this size."""
    ratio = max(width, 1) / max(height, 1)
    (x, half_width), (y, half_height) = square.horizontal, square.vertical
    half_width, half_height = half_width * max(ratio, 1.0), half_height * max(1 / ratio, 1.0)
    return Rect(x - half_width, x + half_width, y - half_height, y + half_height)
