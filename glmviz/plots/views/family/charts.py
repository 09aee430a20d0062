"""The family view's three charts: p(y; η), A(η), and the response functions."""

import math
from functools import lru_cache, partial
from itertools import cycle

import numpy as np

from glmviz.analysis.probing import family as maths
from glmviz.fitting.registry import families
from glmviz.models.families.family import Family
from glmviz.numerics.arrays import Array
from glmviz.plots.chart import Chart, ChartAxis, Drag
from glmviz.plots.drawing import RenderState, switch
from glmviz.plots.marks import Band, Bars, Dots, Line, Mark, Rule, Segments, Text
from glmviz.plots.theme import class_colour
from glmviz.plots.ticks import round_step, ticks
from glmviz.plots.views.family.eta import FamilyState, response_symbol, set_eta, set_score
from glmviz.text import Notation, number, shortened

NOISE = switch("family-noise", "Fitted dispersion", "Overlay p(y) with the fitted noise", False)
MEAN, VARIANCE = "curve", "truth"
LINK_COLOURS = ("series3", "series0", "series2", "series1")
TALLEST = 5.0  # of the response axis; more would flatten the sigmoid and the step


def _narrow_axis(label: str, span: maths.Span, kind: str = "number") -> ChartAxis:
    """An axis with more ticks than usual, since these narrow charts would have only one."""
    dense = ticks(*span, 6, kind)
    return ChartAxis(label, span, dense if all(len(text) < 5 for _, text in dense) else None, kind)


def density_chart(state: RenderState, shown: FamilyState) -> Chart:
    if shown.other_shares is not None:
        return _categorical(state, shown, shown.other_shares)
    distribution, symbol = shown.distribution, response_symbol(state)
    family, mean, sd = distribution.family, distribution.mean, math.sqrt(distribution.variance)
    over = maths.y_span(distribution, shown.etas)
    dispersion = shown.dispersion if state[NOISE] else None
    if dispersion and family.is_unbounded:  # closer, for the narrower density
        over = round(mean) - 3.0, round(mean) + 3.0
    y, p = maths.density(distribution, over)
    marks: list[Mark] = [Band(y, 0 * p, p, 1.0, colour="train", alpha=0.3)]
    if family.is_discrete:
        width = (0.5 if family.is_binary else 0.8) * (y[1] - y[0])
        marks = [Bars(y, p, width, colour="train", alpha=0.6)]
    tallest = 1.0 if family.is_binary else p.max()
    if dispersion:
        y, p = maths.density(distribution, over, dispersion)
        marks.append(Line(y, p, dash="dash", label="fitted"))
        tallest = max(tallest, p.max() if dispersion < 1 or family.is_unbounded else 0.0)
    top = 1.06 * round_step(max(tallest, 1e-300))
    marks.append(Rule(x=mean, colour=MEAN))
    marks.append(Segments(mean - sd, top / 4, mean + sd, top / 4, colour=VARIANCE, width=4))
    kind = "whole" if family.is_discrete else "number"
    horizontal = _narrow_axis(f"{symbol} (bar: ±sd)", over, kind)
    return Chart(marks, horizontal, ChartAxis(f"p({symbol}; η)", (0.0, top)))


def _categorical(state: RenderState, shown: FamilyState, other_shares: Array) -> Chart:
    split, p = state.snapshot.shown.split, other_shares * (1 - shown.distribution.mean)
    p[shown.label] = shown.distribution.mean
    colours = map(class_colour, split.labels)
    marks = [Bars(k, p[k], 0.7, colour=colour, alpha=0.8) for k, colour in enumerate(colours)]
    # The axis drops names that overlap, so only their first letters show, if those differ.
    letters = max(9 // len(p), 1)
    names = [name[:letters] + "…" * (len(name) > letters) for name in split.classes]
    if len(set(names)) < len(names):
        names = [shortened(name, max(18 // len(p), 3)) for name in split.classes]
    horizontal = ChartAxis("y, the class", (-0.6, len(p) - 0.4), tuple(enumerate(names)))
    return Chart(marks, horizontal, ChartAxis("p(y; η)", (0.0, 1.06)))


def log_partition_chart(shown: FamilyState) -> Chart:
    distribution, (low, high) = shown.distribution, shown.etas
    eta, heights = maths.log_partition_curve(distribution.family, shown.etas)
    least, most = heights.min(), heights[eta <= high].max()
    far = distribution.eta + (high - low) * np.array([-0.3, 0.3])
    # The parabola is a picture of A only nearby, and exp and ln bend away from it soonest.
    limit = 1.0 if distribution.family.is_count else 0.25 * (high - low)
    limit = -0.9 * distribution.eta if distribution.family.has_negative_eta else limit
    near = distribution.eta + limit * np.linspace(-1, 1, 21)
    marks = [
        Line(eta, heights, width=1.5),
        Line(near, maths.taylor(distribution, near, 2), colour=VARIANCE, width=3.0),
        Line(far, maths.taylor(distribution, far, 1), colour=MEAN),
        Dots(distribution.eta, distribution.log_partition, 6.5, colour="accent"),
    ]
    name, margin = "η" if shown.other_shares is None else Notation("η_{k}"), 0.04 * (high - low)
    horizontal = _narrow_axis(name, (low - margin, high + margin))
    vertical = ChartAxis("A(η)", (least - 0.18 * (most - least), most + 0.06 * (most - least)))
    drag = Drag("Set η", partial(set_eta, distribution.family, shown.etas))
    return Chart(marks, horizontal, vertical, drag=drag)


@lru_cache(maxsize=4)
def _response_curves(family: Family, limit: float) -> list[Mark]:
    z, marks = limit * np.linspace(-1, 1, 61), list[Mark]()
    links = dict.fromkeys(each.link for each in (*families().values(), family))
    for link, colour in zip(links, cycle(LINK_COLOURS)):
        h, width = np.fmin(link.mean(z), 1e300), 3.0 if link is family.link else 1.0
        marks.append(Line(z, h, colour=colour, width=width, label=link.text))
    # The step is 1 at z = 0, where the sigmoid is a half.
    step = Segments([-limit, 0], [0, 1], [0, limit], [0, 1], label="perceptron's step")
    open_end = Dots(0, 0, 3.5, colour="background"), Dots(0, 0, 3, ring=1.3)
    return [*marks, step, *open_end, Dots(0, 1, 4)]


def response_chart(state: RenderState, shown: FamilyState) -> Chart:
    family, z, h = shown.distribution.family, shown.distribution.score, shown.distribution.mean
    limit = shown.etas[1] if family.is_canonical and not family.is_count else 4.0
    limit = limit if abs(z) <= limit else round_step(abs(z))
    marks = [*_response_curves(family, limit), Dots(z, h, 6.5, colour="accent")]
    low = -0.3 if h >= -0.2 else -1.15 * round_step(min(max(-h, 1.0), TALLEST))
    high = 1.35 if h <= 1.25 else 1.1 * round_step(min(h, TALLEST))
    if not low < h < high:
        edge, text = (high, f"↑ h = {number(h)}") if h > 0 else (low, f"↓ h = {number(h)}")
        marks.append(Text(z, edge, text, (0.06, 0), 12, True, True, colour="accent"))
    name = "z = θᵀφ(x)" + " = η" * family.is_canonical
    if shown.label is not None and state.fit.problem.is_multiclass:  # η is no one class's score
        name = "z = the class's log odds"
    elif response_symbol(state) == "v":  # θᵀφ(x) is in y's units, and η is not
        name = "z = η"
    horizontal = ChartAxis(name, (-1.02 * limit, 1.02 * limit))
    vertical = ChartAxis("response, h", (min(low, -0.08 * high), high))
    drag = Drag("Set the score", partial(set_score, family, shown.etas))
    return Chart(marks, horizontal, vertical, drag=drag)
