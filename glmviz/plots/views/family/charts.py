"""A member's three charts: p(y; η), A(η), and the response functions."""

import math
from functools import lru_cache, partial
from itertools import cycle

import numpy as np

from glmviz.analysis.probing import family as maths
from glmviz.analysis.probing.family import Span
from glmviz.fitting.registry import (
    families,
)
from glmviz.models.families.family import Family
from glmviz.numerics.arrays import Array
from glmviz.plots.chart import Chart, ChartAxis, Drag
from glmviz.plots.drawing import RenderState, switch
from glmviz.plots.marks import Band, Bars, Dots, Line, Mark, Rule, Segments, Text
from glmviz.plots.theme import class_colour
from glmviz.plots.ticks import round_step, ticks
from glmviz.plots.views.family.eta import Found, hold, hold_score, response_symbol
from glmviz.text.formatting import shortened
from glmviz.text.notation import Notation
from glmviz.text.numbers import number

NOISE = switch("family-noise", "Fitted dispersion", "Overlay p(y) with the fitted noise", False)
MEAN, VARIANCE = "curve", "truth"
LINK_COLOURS = ("series3", "series0", "series2", "series1")
TALLEST = 5.0  # response; room for more would flatten the sigmoid and the step


def _across(label: str, span: Span, kind: str = "number") -> ChartAxis:
    """These charts are narrow, and the usual spacing would leave a single tick."""
    found = ticks(*span, 6, kind)
    return ChartAxis(label, span, found if all(len(text) < 5 for _, text in found) else None, kind)


def distribution(state: RenderState, found: Found) -> Chart:
    if found.rest is not None:
        return _categorical(state, found, found.rest)
    one, family, symbol = found.one, found.one.family, response_symbol(state)
    over = maths.y_span(one, found.etas)
    if found.dispersion and state[NOISE] and family.is_unbounded:  # closer, for the narrower bell
        over = round(one.mean) - 3.0, round(one.mean) + 3.0
    y, p = maths.distribution(one, over)
    marks: list[Mark] = [Band(y, 0 * p, p, 1.0, colour="train", alpha=0.3)]
    if family.is_discrete:
        width = (0.5 if family.is_binary else 0.8) * (y[1] - y[0])
        marks = [Bars(y, p, width, colour="train", alpha=0.6)]
    tallest = 1.0 if family.is_binary else p.max()
    if found.dispersion and state[NOISE]:
        y, p = maths.distribution(one, over, found.dispersion)
        marks.append(Line(y, p, dash="dash", label="fitted"))
        tallest = max(tallest, p.max() if found.dispersion < 1 or family.is_unbounded else 0.0)
    top, sd = 1.06 * round_step(max(tallest, 1e-300)), math.sqrt(one.variance)
    marks.append(Rule(x=one.mean, colour=MEAN))
    marks.append(Segments(one.mean - sd, top / 4, one.mean + sd, top / 4, colour=VARIANCE, width=4))
    horizontal = _across(f"{symbol} (bar: ±sd)", over, "whole" if family.is_discrete else "number")
    return Chart(marks, horizontal, ChartAxis(f"p({symbol}; η)", (0.0, top)))


def _categorical(state: RenderState, found: Found, rest: Array) -> Chart:
    split, p = state.snapshot.shown.split, rest * (1 - found.one.mean)
    p[found.label] = found.one.mean
    marks: list[Mark] = [
        Bars(k, p[k], 0.7, colour=class_colour(label), alpha=0.8)
        for k, label in enumerate(split.labels)
    ]
    # The axis drops names that overlap, so only their first letters show, if those differ.
    names = [shortened(name, max(9 // len(p), 2)) for name in split.classes]
    if len(set(names)) < len(names):
        names = [shortened(name, max(18 // len(p), 3)) for name in split.classes]
    horizontal = ChartAxis("y, the class", (-0.6, len(p) - 0.4), tuple(enumerate(names)))
    return Chart(marks, horizontal, ChartAxis("p(y; η)", (0.0, 1.06)))


def log_partition(found: Found) -> Chart:
    one, (low, high) = found.one, found.etas
    eta, heights = maths.log_partition_curve(one.family, found.etas)
    least, most = heights.min(), heights[eta <= high].max()
    far = one.eta + (high - low) * np.array([-0.3, 0.3])
    # The parabola is a picture of A only nearby, and exp and ln bend away from it soonest.
    reach = 1.0 if one.family.is_count else 0.25 * (high - low)
    reach = -0.9 * one.eta if one.family.has_negative_eta else reach
    near = one.eta + reach * np.linspace(-1, 1, 21)
    marks = [
        Line(eta, heights, width=1.5),
        Line(near, maths.touching(one, near, 2), colour=VARIANCE, width=3.0),
        Line(far, maths.touching(one, far, 1), colour=MEAN),
        Dots(one.eta, one.log_partition, 6.5, colour="accent"),
    ]
    horizontal = _across(
        "η" if found.rest is None else Notation("η_{k}"),
        (low - 0.04 * (high - low), high + 0.04 * (high - low)),
    )
    vertical = ChartAxis("A(η)", (least - 0.18 * (most - least), most + 0.06 * (most - least)))
    return Chart(
        marks, horizontal, vertical, drag=Drag("Set η", partial(hold, one.family, found.etas))
    )


@lru_cache(maxsize=4)
def _response_curves(family: Family, reach: float) -> list[Mark]:
    z, marks = reach * np.linspace(-1, 1, 61), list[Mark]()
    links = dict.fromkeys(each.link for each in (*families().values(), family))
    for link, colour in zip(links, cycle(LINK_COLOURS)):
        h, width = np.fmin(link.mean(z), 1e300), 3.0 if link is family.link else 1.0
        marks.append(Line(z, h, colour=colour, width=width, label=link.text))
    # The step is 1 at z = 0, where the sigmoid is a half.
    step = Segments([-reach, 0], [0, 1], [0, reach], [0, 1], label="perceptron's step")
    return [
        *marks,
        step,
        Dots(0, 0, 3.5, colour="background"),
        Dots(0, 0, 3, ring=1.3),
        Dots(0, 1, 4),
    ]


def responses(state: RenderState, found: Found) -> Chart:
    one, family = found.one, found.one.family
    reach = found.etas[1] if family.is_canonical and not family.is_count else 4.0
    reach = reach if abs(one.score) <= reach else round_step(abs(one.score))
    marks = [*_response_curves(family, reach), Dots(one.score, one.mean, 6.5, colour="accent")]
    low = -0.3 if one.mean >= -0.2 else -1.15 * round_step(min(max(-one.mean, 1.0), TALLEST))
    high = 1.35 if one.mean <= 1.25 else 1.1 * round_step(min(one.mean, TALLEST))
    if not low < one.mean < high:
        edge, arrow = (high, "↑") if one.mean > 0 else (low, "↓")
        text = f"{arrow} h = {number(one.mean)}"
        marks.append(Text(one.score, edge, text, (0.06, 0), 12, True, True, colour="accent"))
    name = "z = θᵀφ(x)" + " = η" * family.is_canonical
    if (
        found.label is not None and state.fit.problem.is_multiclass
    ):  # η is then no one class's score
        name = "z = the class's log odds"
    elif response_symbol(state) == "v":  # θᵀφ(x) is in y's units, and η is not
        name = "z = η"
    horizontal = ChartAxis(name, (-1.02 * reach, 1.02 * reach))
    vertical = ChartAxis("response, h", (min(low, -0.08 * high), high))
    drag = Drag("Set the score", partial(hold_score, family, found.etas))
    return Chart(marks, horizontal, vertical, drag=drag)
