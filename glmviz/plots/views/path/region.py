"""The constraint region and the loss contour that touches it. PRML figures 3.3 and 3.4."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from glmviz.analysis.weight_space.constraint import Tangency, penalised
from glmviz.fitting import Rect
from glmviz.plots.blocks import Block, ResponsiveLayout, Row
from glmviz.plots.chart import Chart
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import MAIN_LABEL, Dots, Line, Mark, Region, Rule
from glmviz.plots.views.view import caption, frame_units
from glmviz.plots.views.weights import axis_options, weight_axes, weight_choices
from glmviz.text import Notation, maths, number, spoken, tr, tr_noop

HELD = tr_noop("The other weights are held at the fit, so the contours move with them.")
MISSING = tr_noop("A constraint region needs a fit with two weights, and a penalty above 0.")
TITLE_HEIGHT, MIN_SIDE_WITH_WORDS = 25, 140  # pixels, of a chart that stands beside others
_TITLES = {1.0: tr_noop("Lasso, $q = 1$"), 2.0: tr_noop("Ridge, $q = 2$")}


def pair_options(state: RenderState) -> list[Option]:
    return axis_options("path", {"auto": tr("Automatic")} | weight_choices(state), ("auto", "auto"))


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
        return tr("Intercepts are free, so nothing constrains these two weights.")
    if len(zeros) == 2:
        return tr("Both weights are 0, so the constraint region has shrunk to a point.")
    if zeros and not is_penalised.all():
        return tr(
            "{weight} is exactly 0 and the intercept is free, so the region is a line.",
            weight=zeros[0],
        )
    if zeros and q <= 1:
        weight = zeros[0]
        if result.is_tiny:
            return tr(
                "The lowest loss is just outside. "
                "The fit is at a corner, so {weight} is exactly 0.",
                weight=weight,
            )
        return tr(
            "The contour touches the region at a corner, so {weight} is exactly 0.", weight=weight
        )
    if result.is_tiny:
        return tr("The constraint region all but reaches the lowest loss. Tighten it to see more.")
    return tr("The fit is where a loss contour just touches the constraint region.")


def chart(state: RenderState, result: Tangency) -> Chart:
    over = Rect().grown(_rounded_up(1.2 * result.half_width, 3))
    marks = _marks(state, result, Notation(tr("budget, $q = {q}$", q=number(result.q))))
    return Chart(marks, *weight_axes(state, result.pair, over), has_equal_scales=True)


def side_by_side(state: RenderState, results: list[Tangency]) -> Figure:
    """A chart for each power, under its name. Only the first names the marks that all have."""
    is_pair = len(results) == 2  # more are about the regions' shapes, so show less of the loss
    axes, charts = weight_axes(state, results[0].pair, _square_round(results, is_pair)), {}
    for result in results:
        zeros = [state.weight_names[j] for j in np.array(result.pair)[result.at == 0]]
        marks = _marks(
            state, result._replace(contours=result.contours[: 3 if is_pair else 1]), tr("budget")
        )
        if result is not results[0]:
            marks = _unnamed(marks)
        if not is_pair:
            inner = (share * result.region.T for share in (1 / 3, 2 / 3))
            marks[3:3] = [Line(*each, colour="series0", width=1.0, alpha=0.6) for each in inner]
        title = tr(_TITLES[result.q]) if result.q in _TITLES else maths(f"q = {number(result.q)}")
        title = f"{title}:\u2002{' = '.join(zeros)} = 0" if zeros else title
        charts[result.q] = Chart(marks, *axes, Notation(title), has_equal_scales=True)
    grid = ResponsiveLayout(partial(_grid, charts)), PanelShape(len(charts), max_stretch=8)
    return Figure([grid], [], [*[caption(tr(HELD))] * results[0].holds_others, *frame_units(state)])


def _grid(charts: dict[float, Chart], width: float, height: float) -> list[Block]:
    """The charts of each q in full rows, of the length that leaves the largest square in each."""
    count, shown = len(charts), [*charts.values()]
    lengths = [length for length in range(1, count + 1) if count % length == 0]
    side, best = max((min(width / n, height * n / count - TITLE_HEIGHT), n) for n in lengths)
    if side < MIN_SIDE_WITH_WORDS:
        shown = [_bare(each, maths(f"q = {number(q)}")) for q, each in charts.items()]
    return [Row(shown[first : first + best]) for first in range(0, count, best)]


def _bare(chart: Chart, title: str) -> Chart:
    """The chart with no text but this title."""
    x, y = (axis._replace(label="", ticks=()) for axis in (chart.horizontal, chart.vertical))
    return replace(chart, marks=_unnamed(chart.marks), horizontal=x, vertical=y, title=title)


def _unnamed(marks: Sequence[Mark]) -> list[Mark]:
    return [replace(mark, label="") for mark in marks]


def in_words(state: RenderState, results: list[Tangency]) -> str:
    return " ".join(f"q = {number(each.q)}: {spoken(sentence(state, each))}" for each in results)


def _rounded_up(length: float, steps: int) -> float:
    """The next of so many steps in each doubling, so that a drag seldom changes the scale."""
    return float(2 ** (math.ceil(steps * math.log2(np.clip(length, 1e-100, 1e100))) / steps))


def _square_round(results: list[Tangency], has_contours: bool) -> Rect:
    """A square that holds the regions and the unpenalised fit, and the nearby loss contours."""
    reach = max(each.half_width for each in results)
    parts = [each.at for each in results] + [each.region for each in results]
    parts += [each.unpenalised for each in results if each.unpenalised is not None]
    parts += [each.contours[0] for each in results] * has_contours
    step = _rounded_up(reach / 16, 1)
    places = np.nan_to_num(np.vstack(parts)).clip(-1.4 * reach, 1.4 * reach) / step
    low, high = np.floor(places.min(axis=0)) - 1, np.ceil(places.max(axis=0)) + 1
    (x, y), half = step * (low + high) / 2, step * (high - low).max() / 2
    return Rect(x - half, x + half, y - half, y + half)


def _marks(state: RenderState, result: Tangency, budget: str) -> list[Mark]:
    """The marks, with this name for the region."""
    marks: list[Mark] = [
        Rule(x=0.0, colour="outline", width=1.0),
        Rule(y=0.0, colour="outline", width=1.0),
        Region([result.region], colour="series0", alpha=0.16),
        Line(*result.region.T, colour="series0", label=budget),
        Line(*result.contours[0].T, colour="muted", width=1.5, label=tr("equal loss")),
        *(Line(*other.T, colour="muted", width=1.0, alpha=0.4) for other in result.contours[1:]),
    ]
    if (dot := result.unpenalised) is not None:
        name = tr("least squares") if state.model.is_linear_regression else tr("maximum likelihood")
        marks.append(Dots(dot[0], dot[1], 4.0, label=name))
    x, y = result.at
    return [*marks, Dots(x, y, 5.0, colour="curve", label=tr("fit"), label_style=MAIN_LABEL)]
