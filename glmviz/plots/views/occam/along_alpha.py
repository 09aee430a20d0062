"""The pictures of a sweep of α: the evidence, its crossing, and the weights. PRML 3.16, 3.17."""

import math
from functools import partial

import numpy as np

from glmviz.analysis.occam.sweep import ALPHA, Sweep, held_beta
from glmviz.analysis.occam.terms import terms_of
from glmviz.analysis.sweeps import error_name
from glmviz.fitting import Reason
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, ResponsiveLayout, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import MAIN_LABEL, Band, Dots, Line, Mark, Rule, Segments
from glmviz.plots.theme import SERIES, series_colour
from glmviz.plots.views import sweeping
from glmviz.plots.views.occam.style import (
    EVIDENCE,
    LIKELIHOOD,
    POSTERIOR,
    PRIOR,
    SYMBOL_LABEL,
    about_the_units,
    alpha_drag,
    gamma_statistic,
    one_decimal,
)
from glmviz.plots.views.view import caption, frame_units, warning
from glmviz.text import Notation, maths, number, tr, tr_in, two_decimals

MAX_NAMED = 10  # weights
_ALPHA_HELD = {Reason.ALPHA_HELD, Reason.BOTH_HELD, Reason.TOO_FEW_INPUTS}


def _place(state: RenderState) -> float:
    return math.log(state.snapshot.best.fit.alpha or math.nan)


def _alpha_axis(state: RenderState, sweep: Sweep) -> tuple[ChartAxis, Array]:
    """The axis about the peak, and which of the sweep's places it shows."""
    # Where the evidence rises for ever, the axis is about the last weight's going.
    last = np.flatnonzero(sweep.terms.gamma > 0.05)
    centre = sweep.places[min(sweep.peak, last[-1]) if len(last) else sweep.peak]
    low, high = sweeping.span_including(sweep.parameter, centre - 6, centre + 4, _place(state))
    is_shown = (sweep.places >= low) & (sweep.places <= high)
    return sweeping.axis_of(sweep.parameter, (low, high)), is_shown


def _ring(x: float, y: float, colour: str, label: str = "") -> Mark:
    return Dots(x, y, 5.5, ring=1.5, colour=colour, label=label)


def _peak_name(sweep: Sweep) -> str:
    return tr("still rising") if sweep.is_at_bound else tr("most evidence")


def _precisions(state: RenderState) -> list[Statistic]:
    """Where the line is, and whether β is held along the curves."""
    fit = state.snapshot.best.fit
    items = [Statistic(Notation(tr(r"at $\ln \alpha$")), two_decimals(_place(state)))]
    if fit.beta:
        name = tr(r"$\beta$ held at") if held_beta(fit) else tr(r"best $\beta$ there")
        items.append(Statistic(Notation(name), number(fit.beta)))
    return items


def _why_not_at_peak(state: RenderState, sweep: Sweep) -> list[Block]:
    if _ALPHA_HELD & set(state.snapshot.best.fit.reasons):
        return warning(
            Notation(tr(r"These points are too few for Auto to set $\alpha$ by the peak."))
        )
    return warning(Notation(tr(r"There is no peak within Auto's bounds.") * sweep.is_at_bound))


def _about_the_curves(state: RenderState) -> list[Block]:
    if not state.model.is_linear_regression:
        return [caption(tr("This is Laplace's approximation, at the most probable weights."))]
    profiled = Notation(tr(r"At each $\alpha$, $\beta$ is the one with most evidence."))
    return [] if held_beta(state.snapshot.best.fit) else [caption(profiled)]


def evidence_numbers(state: RenderState, sweep: Sweep) -> Statistics:
    """The terms, rounded first so that they add up as printed."""
    now = terms_of(state.snapshot.best.fit)
    fit, penalty = round(now.log_likelihood, 1), round(now.penalty, 1)
    return Statistics(
        [
            Statistic(tr_in("how well the model fits", "Fit"), one_decimal(fit), POSTERIOR),
            Statistic(tr("− Occam penalty"), one_decimal(penalty), PRIOR),
            Statistic(tr("= log evidence"), one_decimal(fit - penalty), EVIDENCE),
            *_precisions(state),
        ]
    )


def evidence_figure(state: RenderState, sweep: Sweep) -> Figure:
    horizontal, is_shown = _alpha_axis(state, sweep)
    panels = [(_evidence(state, sweep, horizontal, is_shown), PanelShape(1.9, priority=1))]
    if np.isfinite(sweep.test[is_shown]).any():
        panels.append((_test_error(state, sweep, horizontal, is_shown), PanelShape(1.3)))
    meaning = caption(tr("The fit is the log likelihood of the most probable weights."))
    notes = [*_about_the_curves(state), meaning, *sweeping.about_the_test_points(state)]
    notes += about_the_units(state)
    return Figure(panels, [evidence_numbers(state, sweep), *_why_not_at_peak(state, sweep)], notes)


def _evidence(state: RenderState, sweep: Sweep, horizontal: ChartAxis, is_shown: Array) -> Chart:
    x, terms, place = sweep.places[is_shown], sweep.terms, _place(state)
    fit, evidence = terms.log_likelihood[is_shown], terms.log_evidence[is_shown]
    top, peak = np.fmax.reduce(fit), terms.log_evidence[sweep.peak]
    # Under a strong prior the evidence falls below the chart, or the peak could not be seen.
    floor = min(peak - max(1.5 * (top - peak), 8), evidence[0])
    low, high = round_span([np.maximum(evidence, floor), top])
    span = low, high + 0.08 * (high - low)  # room for the fit's name
    now = terms_of(state.snapshot.best.fit)
    marks: list[Mark] = [
        Band(x, evidence, fit, colour=PRIOR, alpha=0.11, outline_alpha=0.11),
        *sweeping.marker(sweep.parameter, place, span),
        Line(
            x,
            fit,
            colour=POSTERIOR,
            label=tr_in("how well the model fits", "fit"),
            label_style=MAIN_LABEL,
        ),
        Line(x, evidence, colour=EVIDENCE, label=tr("log evidence"), label_style=MAIN_LABEL),
        Segments(place, now.log_evidence, place, now.log_likelihood, colour=PRIOR, width=4.0),
        _name_of_gap(x, evidence, fit),
        _ring(sweep.places[sweep.peak], peak, EVIDENCE, _peak_name(sweep)),
    ]
    drag = sweeping.parameter_drag(ALPHA, "evidence")
    return Chart(marks, horizontal, ChartAxis(tr("log probability"), span), drag=drag)


def _name_of_gap(x: Array, evidence: Array, fit: Array) -> Mark:
    """The penalty's name, on an unseen dot inside its band at the left, where that is widest."""
    at = len(x) // 20
    height = 0.65 * fit[at] + 0.35 * evidence[at]
    return Dots(
        x[at],
        height,
        0.0,
        colour=PRIOR,
        alpha=0.0,
        label=tr("Occam penalty"),
        label_style=MAIN_LABEL,
    )


def _test_error(state: RenderState, sweep: Sweep, horizontal: ChartAxis, is_shown: Array) -> Chart:
    x, errors = sweep.places[is_shown], sweep.test[is_shown]
    lowest, peak, is_whole = int(np.nanargmin(errors)), sweep.peak, not state.is_partial
    # An error that blows up is cut off, so as not to flatten the rest.
    ceiling = np.fmax(2 * errors[lowest], 1.1 * sweep.test[peak])
    span = round_span([np.minimum(errors, ceiling), 0.9 * errors[lowest]])
    marks: list[Mark] = [
        *sweeping.marker(sweep.parameter, _place(state), span),
        Line(x, errors, colour="test", label=tr("test error"), label_style=MAIN_LABEL),
        *[Dots(x[lowest], errors[lowest], 3.5, colour="test", label=tr("lowest"))] * is_whole,
        _ring(sweep.places[peak], sweep.test[peak], EVIDENCE),
    ]
    vertical = ChartAxis(error_name(state.fit.problem), span)
    drag = sweeping.parameter_drag(ALPHA, "errors")
    return Chart(marks, horizontal, vertical, drag=drag)


def crossing_numbers(state: RenderState, sweep: Sweep) -> Statistics:
    now, w = terms_of(state.snapshot.best.fit), state.symbols.letters.weights
    cost = maths(rf"2\alpha E_W = \alpha\,{w}^\mathsf{{T}}{w}")
    return Statistics(
        [
            gamma_statistic(now.gamma),
            Statistic(cost, two_decimals(now.weight_cost), PRIOR),
            *_precisions(state),
        ]
    )


def crossing_figure(state: RenderState, sweep: Sweep) -> Figure:
    horizontal, is_shown = _alpha_axis(state, sweep)
    x, terms, place = sweep.places[is_shown], sweep.terms, _place(state)
    span = round_span([0.0, 1.2 * np.fmax(np.fmax.reduce(terms.gamma[is_shown]), 0.5)])
    now, peak = terms_of(state.snapshot.best.fit), sweep.peak
    lines = (
        (terms.gamma, now.gamma, LIKELIHOOD, r"\gamma"),
        (terms.weight_cost, now.weight_cost, PRIOR, r"2\alpha E_W"),
    )
    marks = sweeping.marker(sweep.parameter, place, span)
    for values, here, colour, name in lines:
        line = Line(
            x,
            values[is_shown],
            colour=colour,
            label=maths(name),
            label_style=SYMBOL_LABEL,
        )
        marks += [line, Dots(place, here, colour=colour)]
    marks.append(_ring(sweep.places[peak], terms.gamma[peak], EVIDENCE, _peak_name(sweep)))
    drag = sweeping.parameter_drag(ALPHA, "crossing")
    crossing = Chart(marks, horizontal, ChartAxis(tr("number of parameters"), span), drag=drag)
    apart = tr("Here the peak need not be at the crossing.")
    why = _why_not_at_peak(state, sweep) or warning(apart * (not state.model.is_linear_regression))
    notes = [*_about_the_curves(state), *frame_units(state)]
    return Figure([(crossing, PanelShape(1.9))], [crossing_numbers(state, sweep), *why], notes)


def weights_numbers(state: RenderState, sweep: Sweep) -> Statistics:
    return Statistics(
        [gamma_statistic(terms_of(state.snapshot.best.fit).gamma), *_precisions(state)]
    )


def weights_figure(state: RenderState, sweep: Sweep) -> Figure:
    chart = ResponsiveLayout(partial(_weights, state, sweep))
    notes = [caption(tr("Only the largest weights are named."))] * (
        len(state.weight_names) > MAX_NAMED
    )
    numbers = weights_numbers(state, sweep)
    return Figure([(chart, PanelShape(1.9))], [numbers], [*notes, *frame_units(state)])


def _weights(state: RenderState, sweep: Sweep, _: float, height: float) -> list[Block]:
    now, terms = terms_of(state.snapshot.best.fit), sweep.terms
    gamma, places, lines = terms.gamma[::-1], sweep.places[::-1], terms.weights[::-1].T
    # Toward each end of the sweep, many values of α have all but the same γ.
    kept = np.append(np.unique(np.rint(60 * gamma / gamma[-1]), return_index=True)[1], -1)
    x, lines = gamma[kept], lines[:, kept]
    # Weights that grow huge under a weak prior leave the chart, so as not to flatten the rest.
    one_more = np.abs(lines[:, x <= terms.gamma[sweep.peak] + 1]).max(initial=0.0)
    limit = np.fmax(2 * one_more, 1.1 * np.abs(now.weights).max())
    span = round_span([lines.clip(-limit, limit), 0.0])
    largest = np.argsort(-np.abs(terms.weights[sweep.peak]), kind="stable")
    is_roomy = len(lines) <= MAX_NAMED and height >= 240
    named = np.sort(largest if is_roomy else largest[:SERIES])
    marks: list[Mark] = [Rule(y=0.0, colour="outline", width=1.0)]
    if len(others := np.delete(lines, named, axis=0)):
        marks.append(Line(x, others, colour="muted", width=1.0, alpha=0.35))
    for k, j in enumerate(named):
        width, name = 2.0 if k < SERIES else 1.0, state.weight_names[j]
        marks.append(Line(x, lines[j], colour=series_colour(k), width=width, label=name))
    marks.append(Rule(x=now.gamma, colour=sweeping.MARKER, width=1.5, alpha=0.75))
    marks.append(Dots(np.full(len(named), now.gamma), now.weights[named], 3.0))
    end = math.ceil(np.fmax(np.fmax.reduce(gamma), now.gamma) - 0.01) if any(gamma > 0.01) else 1
    horizontal = ChartAxis(maths(r"\gamma"), (0.0, 1.04 * end))
    drag = alpha_drag("weights", lambda x, _: float(np.interp(x, gamma, places)))
    return [Chart(marks, horizontal, ChartAxis(tr("weights"), span), drag=drag)]
