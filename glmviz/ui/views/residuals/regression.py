"""A regression's residuals against x, and their histogram under the fitted noise."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF

from glmviz.analysis.residuals import Residuals
from glmviz.models.data import Array, Frame
from glmviz.models.families import GAMMA, GAUSSIAN, POISSON
from glmviz.ui.canvas.tools import GRIP, rows_near
from glmviz.ui.drawing.blocks import Block, Row
from glmviz.ui.drawing.chart import Chart, ChartAxis, round_span
from glmviz.ui.drawing.mapper import Mapper
from glmviz.ui.drawing.marks import Band, Bars, Line, Mark, Rule, Symbols
from glmviz.ui.drawing.marks.mark import NOWHERE
from glmviz.ui.drawing.roomwise import SharedLegend
from glmviz.ui.drawing.symbols import TEST
from glmviz.ui.presenter import Moment, switch
from glmviz.ui.views.data_axes import data_axes
from glmviz.ui.views.residuals.counted import counted, has_tests, of_tests
from glmviz.ui.views.view import is_noise_set

SCALED = switch(
    "residuals-scaled", "Pearson's residuals", "Divide each by √A″(η), to even their spread", False
)
CROWD = 500  # points, which would hide the lines under them


def can_scale(now: Moment) -> bool:
    return now.model.family in (POISSON, GAMMA)


def _under_mark(found: Residuals, to: Mapper, at: QPointF) -> Array | None:
    """The nearest mark's point, and any that it hides."""
    if not len(near := rows_near(to, found.x, found.values, at, at, GRIP)):
        return None
    mark = to.point(found.x[near[0]], found.values[near[0]])
    rows: Array = found.rows[rows_near(to, found.x, found.values, mark, mark, 2.0)]
    return rows


def _in_bin(found: Residuals, is_sideways: bool, to: Mapper, at: QPointF) -> Array | None:
    value = to.place(at)[is_sideways]
    if not found.edges[0] <= value < found.edges[-1]:
        return None
    rows: Array = found.rows[found.bins == np.searchsorted(found.edges, value, side="right") - 1]
    return rows


def _scatter(now: Moment, found: Residuals, up: ChartAxis) -> Chart:
    styles = found.is_test[found.drawn] * np.uint8(TEST)
    points = Symbols(styles, found.x[found.drawn], found.values[found.drawn])
    fitted: list[Mark] = [Rule(y=0.0, colour="curve", width=1.5)]
    if found.noise is not None:
        x, sd = found.noise
        fitted.append(Band(x, -sd, sd, 0.8, colour="curve", alpha=0.11))
    marks = [*fitted, points] if len(styles) < CROWD else [points, *fitted]
    frame = now.scene.frame
    left, right = found.x.min(initial=frame.left), found.x.max(initial=frame.right)
    span = left - 0.04 * (right - left), right + 0.04 * (right - left)
    across = data_axes(now.scene.names, now.model, Frame(*span))[0]
    return Chart(marks, across, up, hover=partial(_under_mark, found), share=1.25)


def _histogram(now: Moment, found: Residuals, along: ChartAxis, is_sideways: bool) -> Chart:
    edges, counts = found.edges, found.counts
    middles, width = (edges[1:] + edges[:-1]) / 2, 0.92 * (edges[1] - edges[0])
    bars = Bars(middles, counts, width)
    if is_sideways:
        bars = Bars(counts / 2, middles + width / 2, counts, middles - width / 2)
    bars.colour, bars.alpha = "test" if of_tests(now) else "train", 0.6
    marks: list[Mark] = [bars]
    tallest = max(counts.max(), 1)
    if found.expected is not None:
        at, expected = found.expected
        marks.append(Line(*((expected, at) if is_sideways else (at, expected)), colour="curve"))
        tallest = max(tallest, min(expected.max(), 3 * tallest))  # a spike leaves by the top
    count = ChartAxis(counted(now), (0.0, round_span([0, tallest])[1]), kind="whole")
    hover = partial(_in_bin, found, is_sideways)
    if is_sideways:
        return Chart(marks, count, ChartAxis(span=along.span, ticks=()), hover=hover, share=0.5)
    return Chart(marks, along, count, hover=hover)


def arrange(now: Moment, found: Residuals, width: float, height: float) -> list[Block]:
    name = "t − y(x)" if now.model.family is GAUSSIAN else "y − h(x)"
    if can_scale(now) and now[SCALED]:
        name = "(y − h) / h" if now.model.family is GAMMA else "(y − h) / √h"
    axis = ChartAxis(f"residual, {name}", (1.06 * found.edges[0], 1.06 * found.edges[-1]))
    keys: list[Mark] = [Symbols(TEST, label="test point")] * has_tests(now)
    if found.expected is not None and now.model.family:
        noise = f"fitted {now.model.family.label} noise"
        noise = "Gaussian noise at the given β" if is_noise_set(now.model) else noise
        keys += [
            Band(NOWHERE, NOWHERE, NOWHERE, colour="curve", alpha=0.11, label="noise ±1 sd"),
            Line(*found.expected, colour="curve", label=noise),
        ]
    is_sideways = width > 1.15 * height
    charts = [_scatter(now, found, axis), _histogram(now, found, axis, is_sideways)]
    return [SharedLegend(keys), Row(charts)] if is_sideways else [SharedLegend(keys), *charts]
