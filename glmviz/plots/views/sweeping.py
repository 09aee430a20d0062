"""What the views that sweep a setting share: its axis, its marker, and the chart of errors."""

import math

import numpy as np

from glmviz.analysis.probing.family import Span
from glmviz.analysis.sweeps import FRESH, SweepParameter, has_fresh_points
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block
from glmviz.plots.chart import ChartAxis, Drag, round_span
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import Arrow, Mark, Rule
from glmviz.plots.ticks import Ticks, ticks
from glmviz.plots.views.view import Offer, caption
from glmviz.scene import Scene, choices, edits
from glmviz.text import SUPERSCRIPTS, maths, number, tr, tr_noop

MARKER = "foreground"  # the colour of the line at the canvas's model
_SIZES = {"degree": tr_noop("degree"), "centres": tr_noop("centres")}
_DRAGS = {  # by the chart
    "errors": tr_noop("Set {setting} from the errors"),
    "evidence": tr_noop("Set {setting} from the evidence"),
    "path": tr_noop("Set {setting} from the path"),
    "weights": tr_noop("Set {setting} from the weights"),
    "crossing": tr_noop("Set {setting} from the crossing"),
    "eigenvalues": tr_noop("Set {setting} from the eigenvalues"),
    "prior": tr_noop("Set {setting} from the prior"),
}


def parameter_drag(parameter: SweepParameter, chart: str) -> Drag:
    """The drag that sets `parameter`. Each chart's has its own name, to freeze only its axes."""

    def edit(scene: Scene, x: float, _: float) -> Scene:
        return choices.set_model(scene, **{parameter.name: parameter.value_at(round(x, 2))})

    return Drag(tr(_DRAGS[chart], setting=_symbol(parameter)), edit)


def _symbol(parameter: SweepParameter) -> str:
    return parameter.symbol if parameter.is_log else tr(_SIZES[parameter.name])


def name_of(parameter: SweepParameter) -> str:
    return maths(rf"\ln {parameter.symbol}") if parameter.is_log else _symbol(parameter)


def axis_of(parameter: SweepParameter, span: Span | None = None) -> ChartAxis:
    span = span or (parameter.low - 0.5, parameter.high + 0.5)
    return ChartAxis(name_of(parameter), span, kind="whole")


def power_of_ten(power: int) -> str:
    return number(10.0**power) if abs(power) < 3 else f"10{str(power).translate(SUPERSCRIPTS)}"


def power_ticks(low: float, high: float) -> Ticks:
    """The ticks of an axis whose values are logarithms to base ten."""
    return tuple((at, power_of_ten(round(at))) for at, _ in ticks(low, high, 5, "whole"))


def span_including(parameter: SweepParameter, low: float, high: float, place: float) -> Span:
    """The range from `low` to `high` and out to the marker, with even ends that seldom move."""
    low = max(np.fmin(low, place - 0.5), parameter.low)
    high = min(np.fmax(high, place + 0.5), parameter.high)
    return max(2 * math.floor(low / 2), parameter.low), min(2 * math.ceil(high / 2), parameter.high)


def marker(parameter: SweepParameter, place: float, span: Span) -> list[Mark]:
    """A vertical line at the canvas's model; or an arrow to it, if it is off the chart."""
    if math.isnan(place):
        return []
    if parameter.low <= place <= parameter.high:
        return [Rule(x=place, colour=MARKER, width=1.5, alpha=0.75)]
    edge, inward = (parameter.low, 1.5) if place < parameter.low else (parameter.high, -1.5)
    height = span[0] + 0.9 * (span[1] - span[0])
    return [
        Arrow(
            (edge + inward, height),
            (edge, height),
            colour=MARKER,
            width=1.5,
            label=tr("now"),
            label_share=0.5,
        )
    ]


def error_span(train: Array, *others: Array) -> Span:
    """The errors' range from 0. One that blows up is cut off, so as not to flatten the rest."""
    lowest = [np.fmin.reduce(errors) for errors in others]
    ceiling = np.fmax.reduce([1.5 * np.fmax.reduce(train), *(2 * low for low in lowest)])
    top = np.fmin(np.fmax.reduce(np.concatenate([train, *others])), ceiling)
    return round_span([0.0, top if top > 0 else 1.0])


def about_the_test_points(state: RenderState) -> list[Block]:
    if len(state.snapshot.best.test.data) or not has_fresh_points(state.scene):
        return []
    return [caption(tr("The test points are {count} new draws from the generator.", count=FRESH))]


def offer_test_points(state: RenderState) -> tuple[Offer, ...]:
    points = state.scene.points
    if len(points) < 5 or len(state.snapshot.best.test.data) or has_fresh_points(state.scene):
        return ()
    return (Offer(tr("Hold out a fifth as test points"), lambda scene: edits.hold_out(scene, 0.2)),)
