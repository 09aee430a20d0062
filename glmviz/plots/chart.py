"""A small chart: marks, labelled axes and a legend."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block
from glmviz.plots.marks import Mark
from glmviz.plots.pointer import Pointer
from glmviz.plots.ticks import Ticks, round_step
from glmviz.scene import Scene

SMALL = 11  # the font size of a chart's labels
LABEL_MARGINS = 50, 52  # about the width and height of a chart's labels and one row of legend


class ChartAxis(NamedTuple):
    label: str = ""
    span: tuple[float, float] | None = None  # None fits the marks
    ticks: Ticks | None = None  # None chooses round values
    kind: str = "number"  # or "whole", or "date"


class Drag(NamedTuple):
    """What pressing or dragging on a chart does: `edit(scene, x, y)`, as one undo entry."""

    name: str
    edit: Callable[[Scene, float, float], Scene]
    is_vertical: bool = False  # x then stays where the press was, so that one bar stays in hand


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
    fixed_height: float | None = None
    is_square: bool = False
    # (A cache key, a count): that many of the first marks are painted again only for a new key.
    static: tuple[Hashable, int] = (None, 0)
    frozen_viewport: Rect | None = None  # overrides the spans while the chart is being dragged

    def viewport(self) -> Rect:
        """The ranges of its two axes."""
        if self.frozen_viewport:
            return self.frozen_viewport
        spans = [self.horizontal.span, self.vertical.span]
        for side, span in enumerate(spans):
            if span is None or not 1e-12 * abs(span[0]) < span[1] - span[0] < 1e300:
                spans[side] = round_span([span] if span else [m.extent()[side] for m in self.marks])
        return Rect(*(float(end) for span in spans for end in span or ()))


def with_equal_scales(square: Rect, width: float, height: float) -> Rect:
    """`square`, made wider or taller so that it stays square in a chart of this size."""
    ratio = max(width - LABEL_MARGINS[0], 10) / max(height - LABEL_MARGINS[1], 10)
    (x, half_width), (y, half_height) = square.horizontal, square.vertical
    half_width, half_height = half_width * max(ratio, 1.0), half_height * max(1 / ratio, 1.0)
    return Rect(x - half_width, x + half_width, y - half_height, y + half_height)


@dataclass(eq=False)
class SharedLegend(Block):
    """One legend for several charts."""

    marks: Sequence[Mark]
    align: float = 0.0  # 0 is left, 1 right


def without_legend(chart: Chart) -> Chart:
    """The chart with its labels removed, for when a SharedLegend shows them."""
    return replace(chart, marks=[replace(m, label="") if m.label else m for m in chart.marks])
