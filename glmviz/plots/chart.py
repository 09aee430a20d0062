"""A small chart: marks, labelled axes and a legend."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QRectF

from glmviz.fitting.data import Frame
from glmviz.numerics.arrays import Array
from glmviz.plots.axes import SMALL, Axes, ChartAxis
from glmviz.plots.blocks import Block
from glmviz.plots.legend import keys_of
from glmviz.plots.marks import Mark
from glmviz.plots.pointer import Pointer
from glmviz.plots.theme import Theme
from glmviz.plots.ticks import round_step
from glmviz.scene.scene import Scene
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.transform import Transform

__all__ = ["SMALL", "Chart", "ChartAxis", "Drag", "round_span"]

_axes = lru_cache(maxsize=32)(Axes)


class Drag(NamedTuple):
    """What pressing or dragging on a chart does: `edit(scene, x, y)`, as one undo entry."""

    name: str
    edit: Callable[[Scene, float, float], Scene]


def round_span(values: Sequence[Any]) -> tuple[float, float]:
    """Round ends that hold every finite value. Being round, they keep still during a drag."""
    every = np.concatenate([np.ravel(each) for each in [*values, np.nan]])
    if not len(every := every[np.abs(every) < 1e150]):
        return 0.0, 1.0
    low, high = float(every.min()), float(every.max())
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
    hover: Callable[[Pointer], Array | None] | None = None  # the scene's rows to light up
    stretch: float = 1.0
    fixed_height: float | None = None
    is_square: bool = False
    # Its first marks, if they seldom change: (what they depend on, how many). They are drawn once.
    static: tuple[Hashable, int] = (None, 0)
    held: Transform | None = None  # its axes as they were when a drag on it began

    def height(self, theme: Theme, width: float) -> float | None:
        return self.fixed_height and self.fixed_height * theme.scale

    def _view(self) -> Frame:
        if self.held:
            return self.held.view
        spans = [self.horizontal.span, self.vertical.span]
        for side, span in enumerate(spans):
            if span is None or not 1e-12 * abs(span[0]) < span[1] - span[0] < 1e300:
                spans[side] = round_span([span] if span else [m.extent()[side] for m in self.marks])
        return Frame(*(float(end) for span in spans for end in span or ()))

    def _axes(self, theme: Theme, rect: QRectF) -> Axes:
        box = rect.left(), rect.top(), rect.width(), rect.height()
        horizontal, vertical = (
            self.horizontal._replace(span=None),
            self.vertical._replace(span=None),
        )
        return _axes(
            theme,
            box,
            self._view(),
            horizontal,
            vertical,
            self.title,
            keys_of(self.marks),
            self.is_square,
        )

    def transform_for(self, theme: Theme, rect: QRectF) -> Transform:
        return self._axes(theme, rect).transform

    def paint(self, easel: Painter, rect: QRectF) -> None:
        axes = self._axes(easel.theme, rect)
        if axes.transform.area.width() < 10 or axes.transform.area.height() < 10:
            return
        count = self.static[1]

        def paint_resting(on: Painter) -> None:
            axes.paint(on)
            _paint_marks(on, axes.transform, self.marks[:count])

        easel.still((axes, self.static), rect.adjusted(-4, -16, 8, 4), paint_resting)
        _paint_marks(easel, axes.transform, self.marks[count:])


def _paint_marks(easel: Painter, transform: Transform, marks: Sequence[Mark]) -> None:
    easel.painter.save()
    easel.painter.setClipRect(transform.area.adjusted(1, 1, 0, 0))
    for mark in marks:
        mark.paint(easel, transform)
    easel.painter.restore()
