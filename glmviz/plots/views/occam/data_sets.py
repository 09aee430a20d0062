"""Simple and flexible models, spreading their probability over data sets. PRML figure 3.13."""

from functools import partial

import numpy as np

from glmviz.analysis.occam.data_sets import Section
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, ResponsiveLayout, Row, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import RenderState, switch
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import MAIN_LABEL, NO_CLASS, Dots, Line, Mark, Rule, Symbols
from glmviz.plots.views import sweeping
from glmviz.plots.views.occam.style import (
    LIKELIHOOD,
    POSTERIOR,
    PRIOR,
    about_the_units,
    one_decimal,
)
from glmviz.plots.views.view import caption, warning
from glmviz.text import Notation, number, tr, tr_noop

EXAMPLES = {
    0: tr_noop("no detail"),
    1: tr_noop("observed"),
    2: tr_noop("double detail"),
}  # by their place on the line
MAX_POINTS = 60  # of an example
_SIZE_NAMES = {"degree": tr_noop("degree {size}"), "centres": tr_noop("{size} centres")}
_S = np.linspace(-3.0, 3.0, 73)

_HELP = tr_noop("On a linear axis, the curves of flexible models are often too low to see")
LOG_SCALE = switch("occam-log", tr_noop("Log scale"), _HELP, True)


def _models(state: RenderState, found: Section) -> list[tuple[str, str]]:
    """Each model's name and colour. The canvas's has its curve's colour."""
    own, template = found.parameter.place_of(state.model), _SIZE_NAMES[found.parameter.name]
    colours = (POSTERIOR if n == own else LIKELIHOOD if n < own else PRIOR for n in found.sizes)
    return list(zip((tr(template, size=n) for n in found.sizes), colours, strict=True))


def _heights(state: RenderState, found: Section) -> tuple[Array, Array]:
    """Each model's curve, and its height at the observed data set, on the scale that is chosen."""
    curves = found.log_evidence(_S)
    if state[LOG_SCALE]:
        return curves, found.observed
    top = np.fmax.reduce(curves, axis=None)
    return np.exp(curves - top), np.exp(found.observed - top)


def data_sets_numbers(state: RenderState, found: Section) -> Statistics:
    is_log = state[LOG_SCALE]
    heading = tr("Log evidence, as observed:") if is_log else tr("Relative evidence:")
    values = _heights(state, found)[1]
    items = [
        Statistic(name, one_decimal(value) if is_log else number(value), colour)
        for (name, colour), value in zip(_models(state, found), values, strict=True)
    ]
    return Statistics([Statistic(heading, ""), *items])


def data_sets_figure(state: RenderState, found: Section) -> Figure:
    fit = state.snapshot.best.fit
    shape = PanelShape(2.0, priority=1, min_size=(260, 180))
    panels: list[tuple[Block, PanelShape]] = [(_spread(state, found), shape)]
    if found.data.X.shape[1] == 1:
        examples = ResponsiveLayout(partial(_examples, found))
        panels.append((examples, PanelShape(0.55, min_size=(130, 260))))
    notes = [
        tr("Detail is what the largest model fits and the smallest misses."),
        tr("These are only some of the possible data sets."),
        tr(
            r"All three have $\alpha = {alpha}$ and $\beta = {beta}$.",
            alpha=number(fit.alpha),
            beta=number(fit.beta),
        ),
    ]
    if not state[LOG_SCALE]:
        notes.insert(0, tr("The evidence is scaled so that the highest peak is 1."))
    is_flat = bool(np.abs(found.curvature).max() < 0.01)
    alike = warning(tr("These models give the same fit, so there is no detail to vary.") * is_flat)
    text = [data_sets_numbers(state, found), *alike]
    return Figure(panels, text, [*map(caption, map(Notation, notes)), *about_the_units(state)])


def _log_axis(heights: Array, observed: Array) -> ChartAxis:
    """It reaches down to each curve's peak, and to the observed heights if they are not far."""
    top, peaks = np.fmax.reduce(heights, axis=None), np.fmax.reduce(heights, axis=1)
    depth = max(top - min(peaks.min(), observed.max()), 4.0)
    floor = np.clip(observed.min() - 0.2 * depth, top - 5 * depth, top - 2.5 * depth)
    return ChartAxis(tr("log evidence"), round_span([floor, top + 0.1 * depth]))


def _spread(state: RenderState, found: Section) -> Chart:
    heights, observed = _heights(state, found)
    linear = ChartAxis(tr("relative evidence"), (0.0, 1.1))
    vertical = _log_axis(heights, observed) if state[LOG_SCALE] else linear
    marks: list[Mark] = [Rule(x=1.0, colour=sweeping.MARKER, width=1.5, alpha=0.75)]
    for (name, colour), curve, here in zip(_models(state, found), heights, observed, strict=True):
        marks.append(Line(_S, curve, colour=colour, label=name, label_style=MAIN_LABEL))
        marks.append(Dots(1.0, here, 4.5, colour=colour))
    ticks = ((-1, tr("detail reversed")), *((s, tr(name)) for s, name in EXAMPLES.items()))
    return Chart(
        marks, ChartAxis(tr("data sets with more or less detail"), (_S[0], _S[-1]), ticks), vertical
    )


def _examples(found: Section, width: float, height: float) -> list[Block]:
    """Three of the data sets on the line, to the same scale."""
    rows = slice(None, None, 1 + len(found.data) // MAX_POINTS)
    x, targets = found.data.X[rows, 0], [found.targets(s)[rows] for s in EXAMPLES]
    axes = ChartAxis("", round_span([x]), ()), ChartAxis("", round_span(targets), ())
    charts: list[Block] = [
        Chart([Symbols(NO_CLASS, x, t)], *axes, tr(name))
        for t, name in zip(targets, EXAMPLES.values(), strict=True)
    ]
    return [Row(charts)] if width > height else charts
