"""A regression's residuals against x, and their histogram under the fitted noise."""

from functools import partial

import numpy as np

from glmviz.analysis.statistics.residuals import Residuals
from glmviz.fitting.data import Frame
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Row
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import RenderState, switch
from glmviz.plots.marks import EMPTY, Band, Bars, Line, Mark, Rule, Symbols
from glmviz.plots.pointer import Pointer
from glmviz.plots.responsive import SharedLegend
from glmviz.plots.symbol_styles import TEST
from glmviz.plots.views.data_axes import data_axes
from glmviz.plots.views.residuals.counted import counted, has_tests, of_tests
from glmviz.plots.views.view import is_noise_set

SCALED = switch(
    "residuals-scaled", "Pearson's residuals", "Divide each by √A″(η), to even their spread", False
)
CROWD = 500  # points, which would hide the lines under them


def can_scale(state: RenderState) -> bool:
    return not state.model.is_least_squares


def _under_mark(found: Residuals, pointer: Pointer) -> Array | None:
    """The nearest mark's point, and any that it hides."""
    if not len(near := pointer.rows_near(found.x, found.values)):
        return None
    mark = pointer._replace(x=found.x[near[0]], y=found.values[near[0]])
    rows: Array = found.rows[mark.rows_near(found.x, found.values, 2.0)]
    return rows


def _in_bin(found: Residuals, is_sideways: bool, pointer: Pointer) -> Array | None:
    value = pointer.y if is_sideways else pointer.x
    if not found.edges[0] <= value < found.edges[-1]:
        return None
    rows: Array = found.rows[found.bins == np.searchsorted(found.edges, value, side="right") - 1]
    return rows


def _scatter(state: RenderState, found: Residuals, vertical: ChartAxis) -> Chart:
    styles = found.is_test[found.drawn] * np.uint8(TEST)
    points = Symbols(styles, found.x[found.drawn], found.values[found.drawn])
    fitted: list[Mark] = [Rule(y=0.0, colour="curve", width=1.5)]
    if found.noise is not None:
        x, sd = found.noise
        fitted.append(Band(x, -sd, sd, 0.8, colour="curve", alpha=0.11))
    marks = [*fitted, points] if len(styles) < CROWD else [points, *fitted]
    frame = state.scene.frame
    left, right = found.x.min(initial=frame.left), found.x.max(initial=frame.right)
    span = left - 0.04 * (right - left), right + 0.04 * (right - left)
    horizontal = data_axes(state.scene.names, state.model, Frame(*span))[0]
    return Chart(marks, horizontal, vertical, hover=partial(_under_mark, found), stretch=1.25)


def _histogram(state: RenderState, found: Residuals, along: ChartAxis, is_sideways: bool) -> Chart:
    edges, counts = found.edges, found.counts
    middles, width = (edges[1:] + edges[:-1]) / 2, 0.92 * (edges[1] - edges[0])
    bars = Bars(middles, counts, width)
    if is_sideways:
        bars = Bars(counts / 2, middles + width / 2, counts, middles - width / 2)
    bars.colour, bars.alpha = "test" if of_tests(state) else "train", 0.6
    marks: list[Mark] = [bars]
    tallest = max(counts.max(), 1)
    if found.expected is not None:
        at, expected = found.expected
        marks.append(Line(*((expected, at) if is_sideways else (at, expected)), colour="curve"))
        tallest = max(tallest, min(expected.max(), 3 * tallest))  # a spike leaves by the top
    count = ChartAxis(counted(state), (0.0, round_span([0, tallest])[1]), kind="whole")
    hover = partial(_in_bin, found, is_sideways)
    if is_sideways:
        return Chart(marks, count, ChartAxis(span=along.span, ticks=()), hover=hover, stretch=0.5)
    return Chart(marks, along, count, hover=hover)


def arrange(state: RenderState, found: Residuals, width: float, height: float) -> list[Block]:
    name = "t − y(x)" if state.model.is_least_squares else "y − h(x)"
    if can_scale(state) and state[SCALED]:
        name = f"(y − h) / {state.fit.family.sd_text}"
    axis = ChartAxis(f"residual, {name}", (1.06 * found.edges[0], 1.06 * found.edges[-1]))
    keys: list[Mark] = [Symbols(TEST, label="test point")] * has_tests(state)
    if found.expected is not None and state.model.family:
        noise = f"fitted {state.fit.family.name} noise"
        noise = "Gaussian noise at the given β" if is_noise_set(state.model) else noise
        keys += [
            Band(EMPTY, EMPTY, EMPTY, colour="curve", alpha=0.11, label="noise ±1 sd"),
            Line(*found.expected, colour="curve", label=noise),
        ]
    is_sideways = width > 1.15 * height
    charts = [_scatter(state, found, axis), _histogram(state, found, axis, is_sideways)]
    return [SharedLegend(keys), Row(charts)] if is_sideways else [SharedLegend(keys), *charts]
