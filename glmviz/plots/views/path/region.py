"""The constraint region and the loss contour that touches it. PRML figures 3.3 and 3.4."""

import math
from dataclasses import replace

import numpy as np

from glmviz.analysis.weight_space.constraint import Tangency, penalised
from glmviz.fitting import Rect
from glmviz.plots.chart import Chart
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import MAIN_LABEL, Dots, Line, Mark, Region, Rule
from glmviz.plots.views.view import caption, frame_units
from glmviz.plots.views.weights import axis_options, weight_axes, weight_choices
from glmviz.text import Notation, number, spoken

HELD = "The other weights are held at the fit, so the contours move with them."
MISSING = "A constraint region needs a fit with two weights, and a penalty above 0."
_TITLES = {1.0: "Lasso, $q = {}$", 2.0: "Ridge, $q = {}$"}


def pair_options(state: RenderState) -> list[Option]:
    return axis_options("path", {"auto": "Automatic"} | weight_choices(state), ("auto", "auto"))


def chosen_pair(state: RenderState) -> list[int | None]:
    return [None if state[each] == "auto" else int(state[each]) for each in pair_options(state)]


def applies(state: RenderState) -> bool:
    best = state.snapshot.best.fit
    return best.features.size > 1 and best.status == "ok" and not best.model.is_unpenalised


def sentence(state: RenderState, result: Tangency) -> str:
    return Notation(_about_the_tangency(state, result))


def _about_the_tangency(state: RenderState, result: Tangency) -> str:
    names, q = state.weight_names, result.q
    is_penalised = penalised(state.snapshot.best.fit)[list(result.pair)]
    zeros = [names[j] for j in np.array(result.pair)[is_penalised & (result.at == 0)]]
    if not is_penalised.any():
        return "Intercepts are free, so nothing constrains these two weights."
    if len(zeros) == 2:
        return "Both weights are 0, so the constraint region has shrunk to a point."
    if zeros and not is_penalised.all():
        return f"{zeros[0]} is exactly 0 and the intercept is free, so the region is a line."
    if zeros and q <= 1:
        touches = "The contour touches the region at a corner, so {} is exactly 0."
        outside = "The lowest loss is just outside. The fit is at a corner, so {} is exactly 0."
        return (outside if result.is_tiny else touches).format(zeros[0])
    if result.is_tiny:
        return "The constraint region all but reaches the lowest loss. Tighten it to see more."
    return "The fit is where a loss contour just touches the constraint region."


def chart(state: RenderState, result: Tangency) -> Chart:
    return _chart(state, result, Notation(f"budget, $q = {number(result.q)}$"), is_labelled=True)


def side_by_side(state: RenderState, results: list[Tangency]) -> Figure:
    """A chart for each power, under its name. Only the first names the marks that all have."""
    charts = [_chart(state, each, "budget", each is results[0]) for each in results]
    for each, result in zip(charts, results, strict=True):
        each.title = Notation(_TITLES.get(result.q, "$q = {}$").format(number(result.q)))
    shape = PanelShape(1.0, min_size=(90, 90), max_stretch=1.7 if len(charts) == 2 else 1.2)
    panels = [(each, shape) for each in charts]
    notes = [caption(HELD)] * results[0].holds_others
    return Figure(panels, [], [*notes, *frame_units(state)])


def in_words(state: RenderState, results: list[Tangency]) -> str:
    return " ".join(f"q = {number(each.q)}: {spoken(sentence(state, each))}" for each in results)


def _chart(state: RenderState, result: Tangency, budget: str, is_labelled: bool) -> Chart:
    half = 2 ** (math.ceil(3 * math.log2(np.clip(1.2 * result.half_width, 1e-100, 1e100))) / 3)
    marks: list[Mark] = [
        Rule(x=0.0, colour="outline", width=1.0),
        Rule(y=0.0, colour="outline", width=1.0),
        Region([result.region], colour="series0", alpha=0.16),
        Line(*result.region.T, colour="series0", label=budget),
        Line(*result.contours[0].T, colour="muted", width=1.5, label="equal loss"),
        *(Line(*other.T, colour="muted", width=1.0, alpha=0.4) for other in result.contours[1:]),
    ]
    if (dot := result.unpenalised) is not None:
        name = state.model.method_label("ml").lower()
        marks.append(Dots(dot[0], dot[1], 4.0, label=name))
    if not is_labelled:
        marks = [replace(mark, label="") for mark in marks]
    zeros = [state.weight_names[j] for j, w in zip(result.pair, result.at, strict=True) if w == 0]
    detail = Notation(" = ".join([*zeros, "0"])) if zeros else ""
    fit = Dots(result.at[0], result.at[1], 5.0, colour="curve", label="fit", detail=detail)
    axes = weight_axes(state, result.pair, Rect().grown(half))
    return Chart([*marks, replace(fit, label_style=MAIN_LABEL)], *axes, has_equal_scales=True)
