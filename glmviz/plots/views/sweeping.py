"""What the views that sweep a setting share: its axis, its marker, and the chart of errors."""

import math

import numpy as np

from glmviz.analysis.probing.family import Span
from glmviz.analysis.sweeps import SweepParameter, has_fresh_points
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Row
from glmviz.plots.chart import Chart, ChartAxis, Drag, SharedLegend, round_span, without_legend
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import Mark, Rule, Text
from glmviz.plots.ticks import ticks
from glmviz.plots.views.view import Offer
from glmviz.scene import Scene, choices, edits
from glmviz.text import SUPERSCRIPTS, number

SHORT = 330  # pixels of height, below which two charts go side by side


def parameter_drag(parameter: SweepParameter, chart: str) -> Drag:
    """The drag that sets `parameter`. Each chart's has its own name, to freeze only its axes."""

    def edit(scene: Scene, x: float, _: float) -> Scene:
        return choices.set_model(scene, **{parameter.name: parameter.value_at(round(x, 2))})

    return Drag(f"Set {parameter.symbol} from the {chart}", edit)


def axis_of(parameter: SweepParameter, is_narrow: bool, span: Span | None = None) -> ChartAxis:
    span = span or (parameter.low - 0.5, parameter.high + 0.5)
    most = 4 if is_narrow else 8 if span[0] <= -10 else 11  # −12 and −10 would touch
    return ChartAxis(parameter.label, span, ticks(*span, most, "whole"))


def power_of_ten(power: int) -> str:
    return number(10.0**power) if abs(power) < 3 else f"10{str(power).translate(SUPERSCRIPTS)}"


def span_including(parameter: SweepParameter, low: float, high: float, place: float) -> Span:
    """The range from `low` to `high` and out to the marker, with even ends that seldom move."""
    low = max(np.fmin(low, place - 0.5), parameter.low)
    high = min(np.fmax(high, place + 0.5), parameter.high)
    return max(2 * math.floor(low / 2), parameter.low), min(2 * math.ceil(high / 2), parameter.high)


def side_by_side(*charts: Chart) -> list[Block]:
    """Narrow charts, under one legend."""
    named = [mark for chart in charts for mark in chart.marks if mark.label]
    # Over the first chart, it would seem to name that one's unnamed lines.
    align = 0.0 if any(mark.label for mark in charts[0].marks) else 1.0
    return [SharedLegend(named, align=align), Row([*map(without_legend, charts)])]


def marker(parameter: SweepParameter, place: float, height: float) -> list[Mark]:
    """A vertical line at the canvas's model; or, at `height`, an arrow if it is off the chart."""
    if place < parameter.low:
        return [Text(parameter.low, height, "◀ now", (0, 0), 11, True, True, colour="curve")]
    if place > parameter.high:
        return [Text(parameter.high, height, "now ▶", (1, 0), 11, True, True, colour="curve")]
    return [] if math.isnan(place) else [Rule(x=place, colour="curve")]


def error_span(train: Array, *others: Array) -> Span:
    """The errors' range from 0. One that blows up is cut off, so as not to flatten the rest."""
    lowest = [np.fmin.reduce(errors) for errors in others]
    ceiling = np.fmax.reduce([1.5 * np.fmax.reduce(train), *(2 * low for low in lowest)])
    top = np.fmin(np.fmax.reduce(np.concatenate([train, *others])), ceiling)
    return round_span([0.0, top if top > 0 else 1.0])


def offer_test_points(state: RenderState) -> tuple[Offer, ...]:
    points = state.scene.points
    if len(points) < 5 or len(state.snapshot.best.test.data) or has_fresh_points(state.scene):
        return ()
    return (Offer("Hold out a fifth as test points", lambda scene: edits.hold_out(scene, 0.2)),)
