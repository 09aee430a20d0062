"""The family built from its parts: b(y), times exp(η T(y)), over their total, is p(y; η)."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from glmviz.analysis.probing.factors import Factors, categorical_factors, decimal_parts, factors
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Column, ResponsiveLayout
from glmviz.plots.chart import Chart, ChartAxis, Drag
from glmviz.plots.drawing import RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import MAIN_LABEL, Dots, Line, Mark
from glmviz.plots.pipeline import Node, pipeline
from glmviz.plots.ticks import round_step
from glmviz.plots.views.family import charts
from glmviz.plots.views.family.eta import FamilyState, letters_in, set_eta
from glmviz.plots.views.family.formulae import COLOURS, eta_symbol, exponent, written
from glmviz.text import SUPERSCRIPTS, literal, maths, number, shortened, two_decimals

HEADROOM = 30  # a chart's top is at most this many times the value that is worked out
TRACK_HEIGHT = 50


def _factors(shown: FamilyState) -> Factors:
    if shown.other_shares is None:
        return factors(shown.distribution, shown.etas)
    return categorical_factors(shown.distribution.eta, shown.label or 0, shown.other_shares)


def _scientific(mantissa: float, power: int) -> str:
    return number(mantissa) + f"×10{str(power).translate(SUPERSCRIPTS)}" * bool(power)


def _exp(logarithm: float) -> str:
    return _scientific(*decimal_parts(logarithm))


def description(shown: FamilyState) -> str:
    return f"The product's total is {_exp(shown.distribution.log_partition)}."


def _chart(
    shown: FamilyState, parts: Factors, axis: ChartAxis, logs: Array, colour: str, label: str = ""
) -> Chart:
    """exp of `logs`. Exponentials soon leave any scale, so it may run off the top."""
    family, y = shown.distribution.family, parts.y
    highest = min(logs.max(), logs[parts.example] + math.log(HEADROOM))
    mantissa, power = decimal_parts(float(highest))
    top = round_step(mantissa * (1 - 1e-9))
    heights = np.exp(np.fmin(logs - power * math.log(10), math.log(50 * top)))
    marks: list[Mark] = [charts.masses(family, y, heights, colour)]
    if not family.is_discrete or heights.max() > 1.01 * top:
        marks.append(Line(y, heights, colour=colour))
    marks.append(Dots(y[parts.example], heights[parts.example], 4, colour=colour))
    ticks = (0.0, "0"), (top, _scientific(top, power))
    return Chart(marks, axis, ChartAxis(label, (0.0, 1.12 * top), ticks))


def _nodes(state: RenderState, shown: FamilyState) -> list[Node]:
    parts, eta, target = _factors(shown), eta_symbol(shown), letters_in(state).target
    axis = charts.target_axis(shown.distribution.family, target, parts.over)
    place = number(parts.y[parts.example], 6)
    if shown.other_shares is not None:
        name = shortened(state.snapshot.shown.split.classes[parts.example], 8)
        axis, place = charts.class_axis(state), rf"\text{{{literal(name)}}}"

    def node(operator: str, name: str, formula: str, logs: Array, colour: str) -> Node:
        value = rf"\color{{{colour}}}{{{_exp(float(logs[parts.example]))}}}"
        value += rf"\color{{muted}}{{\text{{ at }} {target} = {place}}}"
        chart = _chart(shown, parts, axis, logs, colour)
        return Node(operator, name, written(state, formula), [value], chart)

    total = rf"\color{{A}}{{\exp A({eta}) = {_exp(parts.log_partition)}}}"
    tilt = rf"\exp({exponent(shown)})"
    divide = rf"\div \, \color{{{COLOURS['A']}}}{{{_exp(parts.log_partition)}}} ="
    density = node(divide, "a total of 1", f"p(y; {eta})", parts.log_density, "secondary")
    return [
        node("", "the base", r"\color{b}{b(y)}", parts.log_base, COLOURS["b"]),
        node(r"\times", "the tilt", tilt, parts.exponent, COLOURS["eta"]),
        node("=", "their product, whose total is", total, parts.log_product, COLOURS["A"]),
        density._replace(operator_width=70),
    ]


def _track(shown: FamilyState) -> Chart:
    """A line along which η is dragged."""
    (low, high), eta, name = shown.etas, shown.distribution.eta, charts.eta_latex(shown)
    label, margin = maths(f"{name} = {two_decimals(eta)}"), 0.03 * (high - low)
    marks = [
        Line(np.array(shown.etas), np.zeros(2), colour="outline", width=3.0),
        Dots(eta, 0, 7, colour=COLOURS["eta"], label=label, label_style=MAIN_LABEL),
    ]
    drag = Drag("Set η", partial(set_eta, shown.distribution.family, shown.etas))
    horizontal = ChartAxis(
        "", (low - margin, high + margin), kind="whole" if high - low >= 3 else "number"
    )
    return Chart(marks, horizontal, ChartAxis("", (-1.0, 1.0), ()), drag=drag)


def _arranged(state: RenderState, shown: FamilyState, _: float, height: float) -> list[Block]:
    pictures = Column([pipeline(_nodes(state, shown), -1)], height - TRACK_HEIGHT)
    return [pictures, Column([_track(shown)], TRACK_HEIGHT)]


def figure(state: RenderState, shown: FamilyState, notes: Sequence[Block]) -> Figure:
    panel = ResponsiveLayout(partial(_arranged, state, shown))
    return Figure([(panel, PanelShape(max_stretch=9))], notes=notes)
