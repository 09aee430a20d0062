"""A regression's residuals against x, and their histogram under the fitted noise."""

from functools import partial

import numpy as np

from glmviz.analysis.statistics.residuals import Residuals
from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Row
from glmviz.plots.chart import Chart, ChartAxis, SharedLegend, round_span
from glmviz.plots.drawing import RenderState, switch
from glmviz.plots.marks import EMPTY, TEST, Band, Bars, Line, Mark, Rule, Symbols
from glmviz.plots.pointer import Pointer
from glmviz.plots.viewport import data_axes
from glmviz.plots.views.view import is_noise_set

_HELP = "Divide each by √A″(η), to even their spread"
SCALED = switch("residuals-scaled", "Pearson's residuals", _HELP, False)
MANY_POINTS = 500  # points, which would hide the lines under them


def can_scale(state: RenderState) -> bool:
    """Whether the residuals' variance changes with the mean."""
    return not (state.model.is_linear_regression or state.model.is_classifier)


def is_scaled(state: RenderState) -> bool:
    return can_scale(state) and state[SCALED]


def _under_mark(result: Residuals, pointer: Pointer) -> Array | None:
    """The nearest mark's point, and any that it hides."""
    if not len(near := pointer.rows_near(result.x, result.values)):
        return None
    mark = pointer._replace(x=result.x[near[0]], y=result.values[near[0]])
    return result.rows.take(mark.rows_near(result.x, result.values, 2.0))


def _in_bin(result: Residuals, is_sideways: bool, pointer: Pointer) -> Array | None:
    value = pointer.y if is_sideways else pointer.x
    if not result.edges[0] <= value < result.edges[-1]:
        return None
    return result.rows.compress(result.bins == np.digitize(value, result.edges) - 1)


def _scatter(state: RenderState, result: Residuals, vertical: ChartAxis) -> Chart:
    styles = result.is_test[result.drawn] * np.uint8(TEST)
    points = Symbols(styles, result.x[result.drawn], result.values[result.drawn])
    fitted: list[Mark] = [Rule(y=0.0, colour="curve", width=1.5)]
    if result.noise is not None:
        x, sd = result.noise
        fitted.append(Band(x, -sd, sd, 0.8, colour="curve", alpha=0.11))
    marks = [*fitted, points] if len(styles) < MANY_POINTS else [points, *fitted]
    frame = state.scene.frame
    left, right = result.x.min(initial=frame.left), result.x.max(initial=frame.right)
    span = left - 0.04 * (right - left), right + 0.04 * (right - left)
    horizontal = data_axes(state.scene.names, state.model, Rect(*span))[0]
    return Chart(marks, horizontal, vertical, hover=partial(_under_mark, result), stretch=1.25)


def _histogram(result: Residuals, subset: str, along: ChartAxis, is_sideways: bool) -> Chart:
    edges, counts = result.edges, result.counts
    middles, width = (edges[1:] + edges[:-1]) / 2, 0.92 * (edges[1] - edges[0])
    bars = Bars(middles, counts, width)
    if is_sideways:
        bars = Bars(counts / 2, middles + width / 2, counts, middles - width / 2)
    bars.colour, bars.alpha = "test" if subset == "test" else "train", 0.6
    marks: list[Mark] = [bars]
    tallest = max(counts.max(), 1)
    if result.expected is not None:
        at, expected = result.expected
        marks.append(Line(*((expected, at) if is_sideways else (at, expected)), colour="curve"))
        tallest = max(tallest, min(expected.max(), 3 * tallest))  # a spike is cut off
    count = ChartAxis(f"{subset} points".strip(), (0.0, round_span([0, tallest])[1]), kind="whole")
    hover = partial(_in_bin, result, is_sideways)
    if is_sideways:
        return Chart(marks, count, ChartAxis(span=along.span, ticks=()), hover=hover, stretch=0.5)
    return Chart(marks, along, count, hover=hover)


def arrange(
    state: RenderState, result: Residuals, subset: str, width: float, height: float
) -> list[Block]:
    name = "t − y(x)" if state.model.is_linear_regression else "y − h(x)"
    if is_scaled(state):
        name = f"(y − h) / {state.fit.family.sd_text}"
    axis = ChartAxis(f"residual, {name}", (1.06 * result.edges[0], 1.06 * result.edges[-1]))
    keys: list[Mark] = [Symbols(TEST, label="test point")] * bool(subset)
    if result.expected is not None and state.model.family:
        noise = f"fitted {state.fit.family.name} noise"
        noise = "Gaussian noise at the given β" if is_noise_set(state.model) else noise
        keys += [
            Band(EMPTY, EMPTY, EMPTY, colour="curve", alpha=0.11, label="noise ±1 sd"),
            Line(*result.expected, colour="curve", label=noise),
        ]
    is_sideways = width > 1.15 * height
    charts = [_scatter(state, result, axis), _histogram(result, subset, axis, is_sideways)]
    return [SharedLegend(keys), Row(charts)] if is_sideways else [SharedLegend(keys), *charts]
