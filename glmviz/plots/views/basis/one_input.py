"""Functions of one input, as curves: alone, or times their weights and added up."""

import numpy as np

from glmviz.analysis.data_space import basis_functions
from glmviz.analysis.data_space.basis_functions import Sum
from glmviz.analysis.notation.units import symbols_of
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Paragraph
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import Arrow, Line, Mark, Rule, Segments, Text
from glmviz.plots.theme import SERIES, series_colour
from glmviz.plots.views.basis.setup import Setup
from glmviz.plots.views.view import caption
from glmviz.text.numbers import number


def _coloured(x: Array, rows: Array, names: list[str], width: float) -> list[Mark]:
    """The colours come round again, so `names` are for as many rows as have one to themselves."""
    labels = names + [""] * SERIES
    return [
        Line(x, rows[k::SERIES], colour=series_colour(k), width=width, label=labels[k])
        for k in range(min(len(rows), SERIES))
    ]


def functions(setup: Setup) -> list[Block]:
    model, frame = setup.model, setup.frame
    x, values = basis_functions.functions(setup.basis, frame)
    marks = [
        Line(x, values[0], colour="muted", dash="dash", label="φ₀ = 1"),
        *_coloured(
            x,
            values[1:],
            setup.terms[1:] if len(values) <= SERIES + 1 else [],
            2.0 if len(values) <= 12 else 1.0,
        ),
    ]
    what = "curve" if model.is_least_squares else "score"
    says = f"The {what} is a weighted sum of these {len(values)} functions."
    says = says if len(values) > 1 else f"The {what} is a weight times this one function."
    horizontal = setup.axes(frame)[0]
    vertical = ChartAxis("φ(x)", round_span([values.min(), values.max(), 0.0]))
    return [caption(says), Chart(marks, horizontal, vertical)]


def weighted(state: RenderState, found: Sum) -> list[Block]:
    x, is_least_squares, rest = found.x, state.model.is_least_squares, found.total - found.offset
    symbols = symbols_of(state.fit.problem)
    w = symbols.weight("w" if is_least_squares else "θ")
    marks = _coloured(x, found.terms, [f"each {w}ⱼφⱼ"], 1.0)
    marks += [
        Line(x, rest, dash="dash", label="their sum"),
        Line(x, found.total, colour="curve", width=3.0, label=f"sum + {w}₀"),
    ]
    more, reading = (
        _offset(state, found) if is_least_squares else ([], f"{w}₀ = {number(found.offset)}")
    )
    # Terms that cancel can be a million times the curve. They leave the chart; the curve stays.
    heights = np.append(found.total, [0.0, found.mean_target or 0.0])
    reach = 2.5 * max(np.abs(heights).max(), 1e-3)
    others = np.append(rest, [found.terms.min(initial=0), found.terms.max(initial=0)])
    label = symbols.response if is_least_squares else f"{w}ᵀφ"
    vertical = ChartAxis(label, round_span([heights, others.clip(-reach, reach)]))
    return [
        caption(
            f"The weighted functions add up to the {'curve' if is_least_squares else 'score'}."
        ),
        Chart(marks + more, Setup.of(state).axes(state.scene.frame)[0], vertical),
        Paragraph(reading, size=12, bold=True, lines=1),
    ]


def _offset(state: RenderState, found: Sum) -> tuple[list[Mark], str]:
    """w₀ as the step from the mean of the sum to the mean target. PRML (3.19)."""
    target, below, w0 = found.mean_target, found.mean_rest, number(found.offset)
    symbols = symbols_of(state.fit.problem)
    name_of_w0, mean_t = f"{symbols.weight('w')}₀", f"mean {symbols.target}"
    if target is None or below is None:
        return [], f"{name_of_w0} = {w0}"
    left, reached, is_up = float(found.x[0]), below + found.offset, target >= below
    at = left + 0.9 * (float(found.x[-1]) - left)
    marks: list[Mark] = []
    for level, name, colour, is_top in (
        (target, mean_t, "train", is_up),
        (below, "mean of the sum", "muted", not is_up),
    ):
        marks.append(Rule(y=level, colour=colour, dash="dot"))
        anchor = 0.0, 1.1 if is_top else -0.1
        marks.append(Text(left, level, name, anchor, 11, has_background=True, colour=colour))
    marks.append(
        Text(at, (below + reached) / 2, name_of_w0, (-0.5, 0.5), bold=True, has_background=True)
    )
    marks.append(Arrow((at, below), (at, reached)))
    if not (cause := _cause_of_gap(state)):
        return marks, f"{name_of_w0} = {mean_t} − mean of the sum = {w0}"
    marks.append(Segments(at, reached, at, target, colour="step", width=6.0, label=cause))
    return marks, f"{name_of_w0} = {w0}; {cause}: {number(target - reached, 2)}"


def _cause_of_gap(state: RenderState) -> str:
    """Why w₀ is not the whole offset. PRML (3.19) holds for a free w₀ at its optimum."""
    model = state.model
    if state.snapshot.step is not None:
        return "gap"
    is_held_back = model.has_posterior or (model.textbook and not model.is_unpenalised)
    return "shrinkage" if is_held_back else ""
