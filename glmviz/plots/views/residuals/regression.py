"""A regression's residuals against an input or the fitted value, and their histogram."""

from dataclasses import replace
from functools import partial

import numpy as np

from glmviz.analysis.statistics.residuals import Residuals
from glmviz.fitting import Setting
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Row
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.marks import NO_CLASS, TEST, Band, Bars, Line, Mark, Rule, Symbols
from glmviz.plots.pointer import Pointer
from glmviz.plots.views.view import canvas_axes, is_noise_set
from glmviz.text import Labels, Notation, tr, tr_noop

_HELP = tr_noop("Divide each by its own standard deviation, to even their spread")
SCALED = switch("residuals-scaled", tr_noop("Pearson's residuals"), _HELP, False)
MANY_POINTS = 500  # points, which would hide the lines under them
_POINTS = {
    "": tr_noop("points"),
    "training": tr_noop("training points"),
    "test": tr_noop("test points"),
}
_CHOICES = {"fitted": tr_noop("Fitted value"), "input": tr_noop("Horizontal input")}
_AGAINST = Setting(
    tr_noop("Against"), tr_noop("What the horizontal axis shows"), str, choices=Labels(_CHOICES)
)
AGAINST = Option("residuals-against", _AGAINST, "fitted")


def has_choice(state: RenderState) -> bool:
    """Whether there are several inputs, so that no one of them stands for the fit."""
    return len(state.scene.inputs) > 1 and not state.model.is_classifier


def against(state: RenderState) -> int | None:
    """The input on the horizontal axis, or None for the fitted value."""
    return None if has_choice(state) and state[AGAINST] == "fitted" else state.scene.shown[0]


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
    styles = result.is_test[result.drawn] * np.uint8(TEST) + np.uint8(NO_CLASS)
    points = Symbols(styles, result.x[result.drawn], result.values[result.drawn])
    fitted: list[Mark] = [Rule(y=0.0, colour="curve", width=1.5)]
    if result.noise is not None:
        x, sd = result.noise
        fitted.append(Band(x, -sd, sd, colour="curve", alpha=0.12, label=tr("noise, ±1 sd")))
    marks = [*fitted, points] if len(styles) < MANY_POINTS else [points, *fitted]
    marks += [Symbols(NO_CLASS + TEST, label=tr("test point"))] * bool(result.is_test.any())
    if against(state) is None:
        name = tr("fitted count") if state.scene.role == "exposure" else tr("fitted value")
        kind = "date" if state.scene.response_column.axis.is_date else "number"
        horizontal = ChartAxis(name, round_span([result.x]), kind=kind)
    else:
        frame = state.scene.frame
        left, right = result.x.min(initial=frame.left), result.x.max(initial=frame.right)
        span = left - 0.04 * (right - left), right + 0.04 * (right - left)
        horizontal = canvas_axes(state.scene)[0]._replace(span=span)
    return Chart(marks, horizontal, vertical, hover=partial(_under_mark, result), stretch=1.25)


def _histogram(
    result: Residuals, subset: str, noise: str, along: ChartAxis, is_sideways: bool
) -> Chart:
    edges, counts = result.edges, result.counts
    middles, width = (edges[1:] + edges[:-1]) / 2, 0.92 * (edges[1] - edges[0])
    bars = Bars(middles, counts, width)
    if is_sideways:
        bars = Bars(counts / 2, middles + width / 2, counts, middles - width / 2)
    bars.colour, bars.alpha = "test" if subset == "test" else "muted", 0.35
    marks: list[Mark] = [bars]
    tallest = max(counts.max(), 1)
    if result.expected is not None:
        at, expected = result.expected
        marks.append(
            Line(*((expected, at) if is_sideways else (at, expected)), colour="curve", label=noise)
        )
        tallest = max(tallest, min(expected.max(), 3 * tallest))  # a spike is cut off
    count = ChartAxis(tr(_POINTS[subset]), (0.0, round_span([0, tallest])[1]), kind="whole")
    hover = partial(_in_bin, result, is_sideways)
    if is_sideways:
        bare = ChartAxis(count.label, along.span, ticks=())  # whose name is then the heading
        return Chart(marks, count._replace(label=""), bare, hover=hover, stretch=0.5)
    return Chart(marks, along, count, hover=hover)


def arrange(
    state: RenderState, result: Residuals, subset: str, width: float, height: float
) -> list[Block]:
    letters = state.letters
    name = letters.rewritten("y - h")
    if is_scaled(state):
        name = letters.rewritten(f"(y - h) / {state.fit.family.sd_text}")
    if state.scene.role == "sd":
        name = rf"\sqrt{{r}} \, ({name})"
    axis = ChartAxis(
        Notation(tr("residual ${name}$", name=name)),
        (1.06 * result.edges[0], 1.06 * result.edges[-1]),
    )
    noise = (
        Notation(tr(r"noise at the given $\beta$"))
        if is_noise_set(state.model)
        else tr("fitted noise")
    )
    scatter, is_sideways = _scatter(state, result, axis), width > 1.15 * height
    histogram = _histogram(result, subset, noise if width > 390 else "", axis, is_sideways)
    if not is_sideways:
        return [scatter, histogram]
    # They share the residuals' axis, so their plots must be level.
    return [Row([replace(scatter, is_aligned=True), replace(histogram, is_aligned=True)])]
