"""Functions of one input, as curves: alone, or times their weights and added up."""

import numpy as np

from glmviz.analysis.data_space import basis_functions
from glmviz.analysis.data_space.basis_functions import WeightedSum
from glmviz.analysis.notation.units import symbols_of
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Paragraph
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import Arrow, Line, Mark, Rule, Segments, Text
from glmviz.plots.theme import SERIES, series_colour
from glmviz.plots.viewport import data_axes
from glmviz.plots.views.basis.context import Context
from glmviz.plots.views.view import caption
from glmviz.text import number

_CAPTIONS = {  # by whether the score is the curve itself, and whether there are several functions
    (True, True): "The curve is a weighted sum of these {count} functions.",
    (False, True): "The score is a weighted sum of these {count} functions.",
    (True, False): "The curve is a weight times this one function.",
    (False, False): "The score is a weight times this one function.",
}


def _coloured(x: Array, rows: Array, names: list[str], width: float) -> list[Mark]:
    """A line for each row, in colours that repeat. `names` label the first of the colours."""
    labels = names + [""] * SERIES
    return [
        Line(x, rows[k::SERIES], colour=series_colour(k), width=width, label=labels[k])
        for k in range(min(len(rows), SERIES))
    ]


def functions(context: Context) -> list[Block]:
    model, frame = context.model, context.frame
    x, values = basis_functions.functions(context.basis, frame)
    names = context.terms[1:] if len(values) <= SERIES + 1 else []
    marks = _coloured(x, values[1:], names, 2.0 if len(values) <= 12 else 1.0)
    marks.insert(0, Line(x, values[0], colour="muted", dash="dash", label="φ₀ = 1"))
    text = _CAPTIONS[model.is_linear_regression, len(values) > 1].format(count=len(values))
    horizontal = data_axes(context.names, model, frame)[0]
    vertical = ChartAxis("φ(x)", round_span([values.min(), values.max(), 0.0]))
    return [caption(text), Chart(marks, horizontal, vertical)]


def weighted(state: RenderState, result: WeightedSum) -> list[Block]:
    x, rest, symbols = result.x, result.total - result.offset, symbols_of(state.fit.problem)
    w = symbols.weight(state.model.weight_symbol)
    marks = _coloured(x, result.terms, [f"each {w}ⱼφⱼ"], 1.0)
    marks.append(Line(x, rest, dash="dash", label="their sum"))
    marks.append(Line(x, result.total, colour="curve", width=3.0, label=f"sum + {w}₀"))
    more, reading = _offset(state, result, f"{w}₀", f"mean {symbols.target}")
    # Terms that cancel can be a million times the curve. They leave the chart; the curve stays.
    heights = np.append(result.total, [0.0, result.mean_target or 0.0])
    limit = 2.5 * max(np.abs(heights).max(), 1e-3)
    others = np.append(rest, [result.terms.min(initial=0), result.terms.max(initial=0)])
    label, text = f"{w}ᵀφ", "The weighted functions add up to the score."
    if state.model.is_linear_regression:
        label, text = symbols.response, "The weighted functions add up to the curve."
    horizontal = data_axes(state.scene.names, state.model, state.scene.frame)[0]
    vertical = ChartAxis(label, round_span([heights, others.clip(-limit, limit)]))
    chart = Chart(marks + more, horizontal, vertical)
    return [caption(text), chart, Paragraph(reading, size=12, bold=True, lines=1)]


def _offset(state: RenderState, sums: WeightedSum, w0: str, mean_t: str) -> tuple[list[Mark], str]:
    """Marks and text for w₀ as the mean target less the mean of the sum. PRML (3.19)."""
    target, below, value = sums.mean_target, sums.mean_of_sum, number(sums.offset)
    if target is None or below is None:
        return [], f"{w0} = {value}"
    left, reached, is_up = float(sums.x[0]), below + sums.offset, target >= below
    at, middle = left + 0.9 * (float(sums.x[-1]) - left), (below + reached) / 2
    marks: list[Mark] = []
    levels = (target, mean_t, "train", is_up), (below, "mean of the sum", "muted", not is_up)
    for level, name, colour, is_top in levels:
        marks.append(Rule(y=level, colour=colour, dash="dot"))
        anchor = 0.0, 1.1 if is_top else -0.1
        marks.append(Text(left, level, name, anchor, 11, has_background=True, colour=colour))
    marks.append(Text(at, middle, w0, (-0.5, 0.5), bold=True, has_background=True))
    marks.append(Arrow((at, below), (at, reached)))
    # (3.19) holds only for a free w₀ at its optimum.
    model, is_learning = state.model, state.snapshot.step is not None
    if not (is_learning or model.has_posterior or (model.textbook and not model.is_unpenalised)):
        return marks, f"{w0} = {mean_t} − mean of the sum = {value}"
    cause = "gap" if is_learning else "shrinkage"
    marks.append(Segments(at, reached, at, target, colour="step", width=6.0, label=cause))
    return marks, f"{w0} = {value}; {cause}: {number(target - reached, 2)}"
