"""The loss or the log-likelihood against steps, with the optimum's level and the other rules."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.learning import LossCurve, best_loss, loss_curves, objective
from glmviz.analysis.log_likelihood import log_likelihood_line
from glmviz.fitting.learning.rules import RULES
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis, Drag, round_span
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import MAIN_LABEL, Dots, Line, Mark, Rule
from glmviz.plots.views.sweeping import power_ticks
from glmviz.plots.views.view import Need, View, caption, frame_units, need_points
from glmviz.scene import Scene
from glmviz.text import Notation, number, tr, tr_noop

OTHERS = switch(
    "loss-others",
    tr_noop("Other rules"),
    tr_noop("Overlay them at equal passes over the data"),
    False,
)
_GAP_HELP = tr_noop("Plot the loss above the optimum's, on a logarithmic scale")
GAP = switch("loss-gap", tr_noop("Log of the gap"), _GAP_HELP, False)
_LIKELIHOOD_HELP = tr_noop("Show the log-likelihood, which rises as the loss falls")
LIKELIHOOD = switch("loss-likelihood", tr_noop("Likelihood"), _LIKELIHOOD_HELP, False)
ASCENTS = RULES | {"batch": tr_noop("Batch ascent"), "stochastic": tr_noop("Stochastic ascent")}
COLOURS = {"batch": "series3", "stochastic": "series0", "newton": "series2"}


def _seek(per_unit: int, length: int, scene: Scene, x: float, _: float) -> Scene:
    return scene.looking(step=min(max(round(x * per_unit), 0), length))


def climbs(state: RenderState) -> bool:
    """Whether the log-likelihood is shown in place of the loss."""
    return bool(state[LIKELIHOOD]) and state.model.has_likelihood


def _names(state: RenderState) -> Mapping[str, str]:
    """Of the learning rules."""
    return ASCENTS if climbs(state) else RULES


def _objective_name(state: RenderState) -> str:
    """What is plotted, in words."""
    if not climbs(state):
        return tr("loss")
    return tr("log-likelihood") if state.model.is_unpenalised else tr("penalised log-likelihood")


def contour_label(state: RenderState) -> str:
    """The loss's contours are the likelihood's too."""
    if not climbs(state):
        return tr("equal loss")
    return (
        tr("equal likelihood") if state.model.is_unpenalised else tr("equal penalised likelihood")
    )


def _held_noise(state: RenderState) -> list[Block]:
    """A note on the dispersion that the log-likelihood is for, if the family has one."""
    family = state.model.family
    if not (climbs(state) and family and family.has_dispersion):
        return []
    dispersion = log_likelihood_line(state.snapshot.best).dispersion
    if family.is_least_squares:
        return [
            caption(
                tr("The noise's variance is held at {dispersion}.", dispersion=number(dispersion))
            )
        ]
    return [caption(tr("The shape is held at {shape}.", shape=number(1 / dispersion)))]


def loss_statistics(state: RenderState, loss: float, colour: str) -> Statistics:
    """This loss beside the optimum's."""
    lowest = best_loss(state.snapshot)
    if not state.model.has_likelihood:
        items = [Statistic(tr("Points on the wrong side"), f"{loss:,.0f}", colour)]
        return Statistics(items + [Statistic(tr("Best possible"), "0")] * (lowest == 0))
    name = tr("Loss ${loss}$", loss=state.letters.loss)
    if climbs(state):
        line, is_plain = log_likelihood_line(state.snapshot.best), state.model.is_unpenalised
        name = (
            tr(r"Log-likelihood $\ell$")
            if is_plain
            else tr(r"Log-likelihood $\ell$ less the penalty")
        )
        loss, lowest = line.at(loss), None if lowest is None else line.at(lowest)
    here = Statistic(Notation(name), number(loss, 5), colour)
    if lowest is None:
        return Statistics([here, Statistic(tr("Optimum"), tr("none"))])
    return Statistics([here, Statistic(tr("At the optimum"), number(lowest, 5))])


def _loss_now(state: RenderState, own: LossCurve) -> float:
    step = state.snapshot.step
    # A posterior's own statistics cover only the points that it has seen.
    if own.rule == "sequential" and step is not None:
        return float(np.interp(step, own.steps, own.losses))
    return objective(state.snapshot.shown)


def _so_far(state: RenderState, own: LossCurve) -> tuple[Array, Array]:
    """The steps and losses up to the playhead. What comes next is left for the student to guess."""
    if (step := state.snapshot.step) is None:
        return own.steps, own.losses
    passed = int(np.searchsorted(own.steps, step))
    return np.append(own.steps[:passed], step), np.append(
        own.losses[:passed], _loss_now(state, own)
    )


class LossView(View):
    aspect_ratio = 1.6

    def title(self, state: RenderState) -> str:
        compares = state[OTHERS] and state.model.has_likelihood
        if not climbs(state):
            return tr("Loss against passes") if compares else ""
        if state[GAP] and best_loss(state.snapshot) is not None:
            return tr("Log-likelihood still to gain")
        return (
            tr("Log-likelihood against passes") if compares else tr("Log-likelihood against steps")
        )

    def summary(self, state: RenderState) -> str:
        rule = state.scene.learning.rule_for(state.model)
        return tr("{rule}: click to go to a step", rule=_names(state)[rule])

    def description(self, state: RenderState, curves: list[LossCurve]) -> str:
        steps, losses = _so_far(state, own := curves[0])
        values = log_likelihood_line(state.snapshot.best).at(losses) if climbs(state) else losses
        rule, step = _names(state)[own.rule], round(steps[-1])
        first, last = number(values[0]), number(values[-1])
        if not climbs(state):
            return tr(
                "{rule} takes the loss from {first} to {last} by step {step:,}.",
                rule=rule,
                first=first,
                last=last,
                step=step,
            )
        if state.model.is_unpenalised:
            return tr(
                "{rule} takes the log-likelihood from {first} to {last} by step {step:,}.",
                rule=rule,
                first=first,
                last=last,
                step=step,
            )
        return tr(
            "{rule} takes the penalised log-likelihood from {first} to {last} by step {step:,}.",
            rule=rule,
            first=first,
            last=last,
            step=step,
        )

    def need(self, state: RenderState) -> Need | None:
        return need_points(state)

    def options(self, state: RenderState) -> list[Option]:
        if not state.model.has_likelihood:
            return []
        return [LIKELIHOOD, OTHERS] + [GAP] * (best_loss(state.snapshot) is not None)

    def request(self, state: RenderState) -> Job:
        scene, best, trace = state.scene, state.snapshot.best.fit, state.snapshot.trace
        others = state[OTHERS] and state.model.has_likelihood
        return Job(loss_curves, best, trace, scene.learning, scene.seed, others)

    def draw(self, state: RenderState, curves: list[LossCurve]) -> list[Block]:
        own = curves[0]
        lowest, compares = best_loss(state.snapshot), len(curves) > 1
        is_gap = state[GAP] and lowest is not None and state.model.has_likelihood
        line = log_likelihood_line(state.snapshot.best) if climbs(state) else None

        def shown(losses: Array) -> Array:
            if not is_gap or lowest is None:
                return line.at(losses) if line else losses
            gaps = np.maximum(losses - lowest, 1e-14 * (1 + abs(lowest)))
            return np.log10(gaps * line.precision if line else gaps)

        best = None if lowest is None or is_gap else float(shown(np.array(lowest)))

        marks: list[Mark] = []
        for curve in curves[1:]:
            x, y = curve.steps / curve.steps_a_pass, shown(curve.losses)
            marks.append(Line(x, y, colour=COLOURS[curve.rule], label=_names(state)[curve.rule]))
        if best is not None and state.model.has_likelihood:
            marks.append(Rule(y=best, colour="muted", width=1.0, dash="dash", label=tr("optimum")))
        # A run that blows up is cut off, so as not to flatten all that went before.
        start = own.losses[0]
        ceiling = (
            start + 2 * max(abs(start), start - (lowest or 0))
            if state.model.has_likelihood
            else np.inf
        )
        heights = [shown(np.fmin(curve.losses, ceiling)) for curve in curves]
        span = round_span(heights + ([] if best is None else [best]))

        per_unit, (steps, losses) = own.steps_a_pass if compares else 1, _so_far(state, own)
        x, y = steps / per_unit, shown(losses)
        if not state.model.has_likelihood:  # a count keeps its value until the next step
            x, y = x.repeat(2)[1:], y.repeat(2)[:-1]
        marks.append(Line(x, y, colour="step", width=2.5, label=_names(state)[own.rule] * compares))
        if (step := state.snapshot.step) is not None:
            count = f"{losses[-1]:,.0f}" * (not state.model.has_likelihood)
            marks.append(
                Dots(x[-1], y[-1], 5.5, colour="step", label=count, label_style=MAIN_LABEL)
            )
        others = [curve.steps[-1] / curve.steps_a_pass for curve in curves[1:]]
        end = float(max(1.0, *(others or [own.length])))
        unit = tr("points visited") if own.steps_a_pass > 1 else tr("steps")
        unit = tr("passes") if compares else unit
        horizontal = ChartAxis(unit, (-0.02 * end, 1.02 * end), kind="whole")
        is_mapped = state.fit.problem.scale.half != 1 and not line  # ℓ is in the data's units
        notes = frame_units(state) if is_mapped else _held_noise(state)
        notes += [caption(tr("A pass is one visit to every point."))] * compares
        if not state.model.has_likelihood:
            vertical = ChartAxis(tr("points on the wrong side"), span, kind="whole")
        elif is_gap:
            name = tr("distance below the optimum") if line else tr("loss above the optimum")
            vertical = ChartAxis(name, span, power_ticks(*span))
        else:
            vertical = ChartAxis(_objective_name(state), span)
        drag = Drag(tr("Seek"), partial(_seek, per_unit, own.length))
        chart = Chart(marks, horizontal, vertical, drag=drag)
        loss = loss_statistics(
            state, _loss_now(state, own), "foreground" if step is None else "step"
        )
        text = [loss] * state.model.has_likelihood
        return [Figure([(chart, PanelShape(2.2))], text, notes)]


VIEW = LossView()
