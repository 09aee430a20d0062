"""A small chart: marks, labelled axes and a legend."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from glmviz.models.data import Array, Frame
from glmviz.scene.scene import Scene
from glmviz.ui.drawing.blocks import Block
from glmviz.ui.drawing.easel import Easel, Mapper, elided, text_size
from glmviz.ui.drawing.legend import Legend
from glmviz.ui.drawing.marks import Mark
from glmviz.ui.drawing.ticks import Ticks, round_step, spaced_ticks, ticks
from glmviz.ui.theme import Theme

SMALL = 11  # the size of its type


class ChartAxis(NamedTuple):
    label: str = ""
    span: tuple[float, float] | None = None  # None makes room for the marks
    ticks: Ticks | None = None  # None chooses round values
    kind: str = "number"  # or "whole", or "date"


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

    def _layout(self, theme: Theme, rect: QRectF) -> tuple[Mapper, Legend, Ticks]:
        view, line = self._view(), round(1.35 * SMALL * theme.scale)
        legend = Legend(self.marks, theme, rect.width(), SMALL)
        top = rect.top() + legend.height + line * bool(self.title) + 3
        bottom = rect.bottom() - line * (bool(self.across.label) + (self.across.ticks != ())) - 2
        up = self.up.ticks
        if up is None:
            up = ticks(view.bottom, view.top, int((bottom - top) / (1.9 * line)), self.up.kind)
        widest = max((text_size(theme, label, SMALL).width() for _, label in up), default=0)
        room = min(line * max(math.ceil(widest / line), 2) + 4, rect.width() / 3) if up else 0
        left = rect.left() + room + line * bool(self.up.label)
        area = QRectF(left, top, rect.right() - left - 1, bottom - top).toRect().toRectF()
        return Mapper(view, area), legend, up

    def mapper(self, theme: Theme, rect: QRectF) -> Mapper:
        return self._layout(theme, rect)[0]

    def paint(self, easel: Easel, rect: QRectF) -> None:
        theme, painter = easel.theme, easel.painter
        to, legend, up = self._layout(theme, rect)
        view, area, line = to.view, to.area, round(1.35 * SMALL * easel.scale)
        if area.width() < 10 or area.height() < 10:
            return
        if self.title:
            title = elided(theme, self.title, rect.width(), SMALL, bold=True)
            wide = text_size(theme, title, SMALL, bold=True).width()
            at = QPointF(min(area.left(), rect.right() - wide), rect.top())
            easel.text(at, title, size=SMALL, bold=True)
        corner = min(area.left(), rect.right() - legend.width), area.top() - legend.height - 2
        legend.paint(easel, QPointF(*corner))

        across = self.across.ticks
        if across is None:
            letter = 0.5 * SMALL * easel.scale
            across = spaced_ticks(view.left, view.right, area.width(), letter, self.across.kind)
        grid, clear_of = [], -math.inf
        for value, label in across:
            x = to.point(value, view.bottom).x()
            grid.append(QLineF(x, area.top(), x, area.bottom()))
            half = text_size(theme, label, SMALL).width() / 2
            if (x := min(x, rect.right() + 4 - half)) - half > clear_of:
                at = QPointF(x, area.bottom() + 2)
                clear_of = easel.text(at, label, (0.5, 0), "muted", SMALL).right() + 2
        for value, label in up:
            y = to.point(view.left, value).y()
            grid.append(QLineF(area.left(), y, area.right(), y))
            label = elided(
                theme, label, area.left() - rect.left() - line * bool(self.up.label), SMALL
            )
            easel.text(QPointF(area.left() - 4, y), label, (1, 0.5), "muted", SMALL)
        self._label_axes(easel, rect, area)

        painter.save()
        painter.setClipRect(area)
        easel.smooth(False)
        easel.pen("grid", 1 / easel.scale)
        painter.drawLines(grid)
        easel.smooth(True)
        for mark in self.marks:
            mark.paint(easel, to)
        painter.restore()
        easel.smooth(False)
        easel.pen("edge", 1 / easel.scale)
        painter.drawRect(area)
        easel.smooth(True)

    def _label_axes(self, easel: Easel, rect: QRectF, area: QRectF) -> None:
        if self.across.label:
            label = elided(easel.theme, self.across.label, area.width(), SMALL)
            easel.text(QPointF(area.center().x(), rect.bottom()), label, (0.5, 1), size=SMALL)
        if self.up.label:
            easel.painter.save()
            easel.painter.translate(round(rect.left()), round(area.center().y()))
            easel.painter.rotate(-90)
            label = elided(easel.theme, self.up.label, area.height() + 30, SMALL)
            easel.text(QPointF(), label, (0.5, 0), size=SMALL)
            easel.painter.restore()
