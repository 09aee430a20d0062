"""A small chart: marks, labelled axes and a legend."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from glmviz.models.data import Array, Frame
from glmviz.scene.scene import Scene
from glmviz.ui.drawing.axes import SMALL, Axes, ChartAxis
from glmviz.ui.drawing.blocks import Block
from glmviz.ui.drawing.easel import Easel
from glmviz.ui.drawing.legend import keys_of
from glmviz.ui.drawing.mapper import Mapper
from glmviz.ui.drawing.marks import Mark
from glmviz.ui.drawing.ticks import round_step
from glmviz.ui.theme import Theme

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
    across: ChartAxis
    up: ChartAxis
    title: str = ""
    drag: Drag | None = None
    hover: Callable[[Mapper, QPointF], Array | None] | None = None  # the scene's rows to light up
    share: float = 1.0
    fixed_height: float | None = None
    is_square: bool = False
    # Its first marks, if they seldom change: (what they depend on, how many). They are drawn once.
    resting: tuple[Hashable, int] = (None, 0)
    held: Mapper | None = None  # its axes as they were when a drag on it began

    def height(self, theme: Theme, width: float) -> float | None:
        return self.fixed_height and self.fixed_height * theme.scale

    def _view(self) -> Frame:
        if self.held:
            return self.held.view
        spans = [self.across.span, self.up.span]
        for side, span in enumerate(spans):
            if span is None or not 1e-12 * abs(span[0]) < span[1] - span[0] < 1e300:
                spans[side] = round_span([span] if span else [m.extent()[side] for m in self.marks])
        return Frame(*(float(end) for span in spans for end in span or ()))

    def _axes(self, theme: Theme, rect: QRectF) -> Axes:
        box = rect.left(), rect.top(), rect.width(), rect.height()
        across, up = self.across._replace(span=None), self.up._replace(span=None)
        return _axes(
            theme, box, self._view(), across, up, self.title, keys_of(self.marks), self.is_square
        )

    def mapper(self, theme: Theme, rect: QRectF) -> Mapper:
        return self._axes(theme, rect).to

    def paint(self, easel: Easel, rect: QRectF) -> None:
        axes = self._axes(easel.theme, rect)
        if axes.to.area.width() < 10 or axes.to.area.height() < 10:
            return
        count = self.resting[1]

        def paint_resting(on: Easel) -> None:
            axes.paint(on)
            _paint_marks(on, axes.to, self.marks[:count])

        easel.still((axes, self.resting), rect.adjusted(-4, -16, 8, 4), paint_resting)
        _paint_marks(easel, axes.to, self.marks[count:])


def _paint_marks(easel: Easel, to: Mapper, marks: Sequence[Mark]) -> None:
    easel.painter.save()
    easel.painter.setClipRect(to.area.adjusted(1, 1, 0, 0))
    for mark in marks:
        mark.paint(easel, to)
    easel.painter.restore()
