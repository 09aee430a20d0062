"""Functions of one input, as curves: alone, or times their weights and added up."""

import numpy as np

from glmviz.analysis.data_space import basis_functions
from glmviz.analysis.data_space.basis_functions import WeightedSum
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Column, Formula, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import Arrow, Line, Mark, Rule, Segments
from glmviz.plots.theme import SERIES, TITLE, series_colour
from glmviz.plots.views.basis.context import Context
from glmviz.plots.views.view import caption
from glmviz.text import Notation, maths, number, tr

HEADROOM = 0.08  # of the vertical axis, for the constant's name


def _coloured(
    x: Array, rows: Array, names: list[str], width: float, alpha: float = 1.0
) -> list[Mark]:
    """A line for each row, in colours that repeat. `names` label the first of the colours."""
    labels = names + [""] * SERIES
    return [
        Line(x, rows[k::SERIES], colour=series_colour(k), width=width, alpha=alpha, label=labels[k])
        for k in range(min(len(rows), SERIES))
    ]


def functions(context: Context) -> Figure:
    formula = [Formula(context.formula, align=0.5)] * bool(context.formula)
    return Figure([(chart_of(context), PanelShape(2.4))], heading=formula)


def chart_of(context: Context, title: str = "") -> Chart:
    """The functions over the frame, as in PRML figure 3.1."""
    x, values = basis_functions.functions(context.basis, context.frame)
    names = list(context.terms[1:]) if len(values) <= SERIES + 1 else []
    marks: list[Mark] = [
        Line(x, values[0], colour="muted", width=1.5, dash="dash", label=maths(r"\phi_0 = 1"))
    ]
    marks += _coloured(x, values[1:], names, 2.0 if len(values) <= 13 else 1.0)
    low, high = round_span([values.min(), values.max(), 0.0])
    vertical = ChartAxis(maths(r"\phi_j"), (low, high + HEADROOM * (high - low)))
    return Chart(marks, context.axes[0], vertical, title)


def side_by_side(contexts: tuple[Context, ...]) -> Figure:
    """Each basis over its formula."""
    panels = (
        Column([chart_of(each, tr(each.basis.label)), Formula(each.formula, size=TITLE, align=0.5)])
        for each in contexts
    )
    return Figure([(panel, PanelShape(1.1, min_size=(170, 140))) for panel in panels])


def weighted(state: RenderState, horizontal: ChartAxis, result: WeightedSum) -> Figure:
    x, rest, letters = result.x, result.total - result.offset, state.symbols.letters
    w = letters.weight
    marks = _coloured(x, result.terms, [], 1.0, 0.6)
    if len(state.scene.inputs) > 1:
        marks.append(Line(x, result.total, colour="curve", width=3.0, label=tr("their sum")))
        limit = 2.5 * max(np.abs(result.total).max(), 1e-3)
        span = round_span([result.total, 0.0, result.terms.clip(-limit, limit)])
        chart = Chart(marks, horizontal, ChartAxis(maths(rf"{w}_j \phi_j"), span))
        note = caption(tr("This is one input's part of the score. The other parts add to it."))
        return Figure([(chart, PanelShape(2.4))], [], [note])
    marks.append(Line(x, rest, width=1.5, dash="dash", label=tr("their sum")))
    marks.append(
        Line(x, result.total, colour="curve", width=3.0, label=Notation(tr("sum + ${w}_0$", w=w)))
    )
    more, reading = _offset(state, result, f"${w}_0$", tr("mean ${target}$", target=letters.target))
    # Terms that cancel can be a million times the curve. They leave the chart; the curve stays.
    heights = np.append(result.total, [0.0, result.mean_target or 0.0])
    limit = 2.5 * max(np.abs(heights).max(), 1e-3)
    others = np.append(rest, [result.terms.min(initial=0), result.terms.max(initial=0)])
    vertical = ChartAxis(maths(rf"{w}_j \phi_j"), round_span([heights, others.clip(-limit, limit)]))
    chart = Chart(marks + more, horizontal, vertical)
    return Figure([(chart, PanelShape(2.4))], [Statistics(reading)])


def _offset(
    state: RenderState, sums: WeightedSum, w0: str, mean_t: str
) -> tuple[list[Mark], list[Statistic]]:
    """Marks and numbers for w₀ as the mean target less the mean of the sum. PRML (3.19)."""
    target, below = sums.mean_target, sums.mean_of_sum
    offset = Statistic(Notation(w0), number(sums.offset))
    if target is None or below is None:
        return [], [offset]
    left, reached = float(sums.x[0]), below + sums.offset
    at = left + 0.9 * (float(sums.x[-1]) - left)
    marks: list[Mark] = [
        Rule(y=target, width=1.0, dash="dot", label=Notation(mean_t)),
        Rule(y=below, colour="muted", width=1.0, dash="dot", label=tr("mean of the sum")),
        Arrow((at, below), (at, reached), width=1.5, label=Notation(w0), label_share=0.5),
    ]
    # (3.19) holds only for a free w₀ at its optimum.
    model, is_optimum = state.model, state.snapshot.shown.is_optimum
    if is_optimum and not (model.has_posterior or (model.textbook and not model.is_unpenalised)):
        return marks, [
            offset,
            Statistic(Notation(tr("= {mean} − mean of the sum", mean=mean_t)), ""),
        ]
    cause, name = (tr("shrinkage"), tr("Shrinkage")) if is_optimum else (tr("gap"), tr("Gap"))
    marks.append(Segments(at, reached, at, target, colour="wrong", width=6.0, label=cause))
    return marks, [offset, Statistic(name, number(target - reached, 2), "wrong")]
