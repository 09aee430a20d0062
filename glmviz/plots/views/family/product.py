"""The family built from its parts: b(y), times exp(η T(y)), over their total, is p(y; η)."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from glmviz.analysis.probing.factors import Factors, categorical_factors, decimal_parts, factors
from glmviz.models.families.family import Family
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Column, Formula, ResponsiveLayout, Row
from glmviz.plots.chart import Chart, ChartAxis, Drag
from glmviz.plots.drawing import RenderState
from glmviz.plots.figure import Figure
from glmviz.plots.marks import Dots, Line, Mark, Segments
from glmviz.plots.pipeline import SHAPE, Node, pipeline
from glmviz.plots.ticks import round_step
from glmviz.plots.views.family import charts, formulae
from glmviz.plots.views.family.eta import FamilyState, class_name, letters_in, set_eta
from glmviz.plots.views.family.formulae import COLOURS, eta_symbol, exponent, written
from glmviz.text import SUPERSCRIPTS, Notation, maths, number, tr, tr_in
from glmviz.text.notation import as_formula

HEADROOM = 5  # the exponential's chart ends near this many times the value that is worked out
TRACK_HEIGHT, LABEL_WIDTH = 44, 96


def _factors(shown: FamilyState) -> Factors:
    if shown.other_shares is None:
        return factors(shown.distribution, shown.etas)
    return categorical_factors(shown.distribution.eta, shown.label or 0, shown.other_shares)


def _exp(logarithm: float) -> str:
    mantissa, power = decimal_parts(logarithm)
    return number(mantissa) + f"×10{str(power).translate(SUPERSCRIPTS)}" * bool(power)


def description(shown: FamilyState) -> str:
    return tr("The product's total is {total}.", total=_exp(shown.distribution.log_partition))


def _chart(
    family: Family, parts: Factors, axis: ChartAxis, logs: Array, colour: str, headroom: float
) -> Chart:
    """exp of `logs`. Bars that run off the top are faint, and a line shows how steeply they do."""
    highest = min(logs.max(), max(logs[parts.example] + math.log(headroom), 0.0))
    mantissa, power = decimal_parts(float(highest))
    y, top = parts.y, round_step(mantissa)
    heights = np.exp(np.fmin(logs - power * math.log(10), math.log(1000 * top)))
    is_cut = (heights > 1.1 * top) & family.is_discrete
    marks: list[Mark] = [charts.masses(family, y, np.where(is_cut, np.nan, heights), colour)]
    if is_cut.any():
        marks.append(replace(charts.masses(family, y, heights, colour), alpha=0.08))
        marks.append(Line(y, heights, colour=colour))
    marks.append(Dots(y[parts.example], heights[parts.example], 4, colour=colour))
    ticks = ((0.0, "0"), (top, _exp(math.log(top) + power * math.log(10)))) if power else None
    return Chart(marks, axis, ChartAxis("", (0.0, 1.1 * top), ticks))


def _nodes(state: RenderState, shown: FamilyState) -> list[Node]:
    parts, family = _factors(shown), shown.distribution.family
    eta, target = eta_symbol(shown), letters_in(state).target
    axis, place = charts.target_axis(family, target, parts.over), number(parts.y[parts.example], 12)
    if shown.other_shares is not None:
        axis, place = charts.class_axis(state), rf"\text{{{class_name(state, parts.example, 8)}}}"

    def node(name: str, formula: str, logs: Array, colour: str, headroom: float = math.inf) -> Node:
        value = rf"\color{{{colour}}}{{{_exp(float(logs[parts.example]))}}}"
        at = as_formula(tr("at {place}", place=maths(f"{target} = {place}")))
        value += rf"\ \color{{muted}}{{{at}}}"
        chart = _chart(family, parts, axis, logs, colour, headroom)
        return Node((), name, formula, [value], chart)

    base, statistic, _ = formulae.parts(state, shown)
    exp, total = rf"\exp({exponent(shown)})", _exp(parts.log_partition)
    product = written(state, rf"\color{{b}}{{b(y)}} \, {exp}")
    divide = rf"\color{{A}}{{\exp A({eta})}}", rf"\div \, \color{{A}}{{{total}}} =", ""
    tilt = Notation(tr("tilt, with ${statistic}$", statistic=statistic))
    return [
        node(tr_in("a distribution's base measure", "base"), base, parts.log_base, COLOURS["b"]),
        node(tilt, written(state, exp), parts.exponent, COLOURS["eta"], HEADROOM)._replace(
            operator=[r"\times"]
        ),
        node(tr("total {total}", total=total), product, parts.log_product, COLOURS["A"])._replace(
            operator=["="]
        ),
        node(tr("total 1"), f"p({target}; {eta})", parts.log_density, "secondary")._replace(
            operator=[written(state, line) for line in divide], operator_width=74
        ),
    ]


def _track(shown: FamilyState) -> Chart:
    """A line along which η is dragged."""
    (low, high), width = shown.etas, shown.etas[1] - shown.etas[0]
    marks = [
        Segments(low, 0, high, 0, colour="outline", width=3.0),
        Dots(shown.distribution.eta, 0, 7, colour=COLOURS["eta"]),
    ]
    edit = partial(set_eta, shown.distribution.family, shown.etas)
    drag = Drag(
        tr("Set η"), edit, handles=np.array([[shown.distribution.eta, 0]]), is_horizontal=True
    )
    horizontal = ChartAxis("", (low - 0.03 * width, high + 0.03 * width), kind="category")
    return Chart(marks, horizontal, ChartAxis("", (-1.0, 1.0), ()), drag=drag)


def _arranged(state: RenderState, shown: FamilyState, width: float, height: float) -> list[Block]:
    value = f"{charts.eta_latex(shown)} = {number(shown.distribution.eta)}"
    label = Column([Formula(value, COLOURS["eta"], align=1.0)], LABEL_WIDTH)
    track = Row([label, Column([_track(shown)], width - LABEL_WIDTH)], TRACK_HEIGHT)
    return [Column([pipeline(_nodes(state, shown), -1)], height - TRACK_HEIGHT), track]


def figure(state: RenderState, shown: FamilyState, notes: Sequence[Block]) -> Figure:
    panel = ResponsiveLayout(partial(_arranged, state, shown))
    return Figure([(panel, SHAPE)], notes=notes)
