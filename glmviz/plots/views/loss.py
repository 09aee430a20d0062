"""The loss against steps, with the optimum's level and, on request, the other rules."""

from functools import partial

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.learning import LossCurve, best_loss, loss_curves, objective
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
from glmviz.text import Notation, number

OTHERS = switch("loss-others", "Other rules", "Overlay them at equal passes over the data", False)
_GAP_HELP = "Plot the loss above the optimum's, on a logarithmic scale"
GAP = switch("loss-gap", "Log of the gap", _GAP_HELP, False)
COLOURS = {"batch": "series3", "stochastic": "series0", "newton": "series2"}


def _seek(per_unit: int, length: int, scene: Scene, x: float, _: float) -> Scene:
    return scene.looking(step=min(max(round(x * per_unit), 0), length))


def loss_statistics(state: RenderState, loss: float, colour: str) -> Statistics:
    """This loss beside the optimum's."""
    lowest = best_loss(state.snapshot)
    if not state.model.has_likelihood:
        items = [Statistic("Points on the wrong side", f"{loss:,.0f}", colour)]
        return Statistics(items + [Statistic("Best possible", "0")] * (lowest == 0))
    here = Statistic(Notation(f"Loss ${state.letters.loss}$"), number(loss, 5), colour)
    if lowest is None:
        return Statistics([here, Statistic("Optimum", "none")])
    return Statistics([here, Statistic("At the optimum", number(lowest, 5))])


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

    def summary(self, state: RenderState) -> str:
        rule = state.scene.learning.rule_for(state.model)
        return f"{RULES[rule]}: click to go to a step"

    def description(self, state: RenderState, curves: list[LossCurve]) -> str:
        steps, losses = _so_far(state, own := curves[0])
        first, last = number(losses[0]), number(losses[-1])
        return f"{RULES[own.rule]} takes the loss from {first} to {last} by step {steps[-1]:,.0f}."

    def need(self, state: RenderState) -> Need | None:
        return need_points(state)

    def options(self, state: RenderState) -> list[Option]:
        if not state.model.has_likelihood:
            return []
        return [OTHERS] if best_loss(state.snapshot) is None else [OTHERS, GAP]

    def request(self, state: RenderState) -> Job:
        scene, best, trace = state.scene, state.snapshot.best.fit, state.snapshot.trace
        others = state[OTHERS] and state.model.has_likelihood
        return Job(loss_curves, best, trace, scene.learning, scene.seed, others)

    def draw(self, state: RenderState, curves: list[LossCurve]) -> list[Block]:
        own = curves[0]
        lowest, compares = best_loss(state.snapshot), len(curves) > 1
        is_gap = state[GAP] and lowest is not None and state.model.has_likelihood

        def shown(losses: Array) -> Array:
            if not is_gap or lowest is None:
                return losses
            return np.log10(np.maximum(losses - lowest, 1e-14 * (1 + abs(lowest))))

        marks: list[Mark] = []
        for curve in curves[1:]:
            x, y = curve.steps / curve.steps_a_pass, shown(curve.losses)
            marks.append(Line(x, y, colour=COLOURS[curve.rule], label=RULES[curve.rule]))
        if lowest is not None and not is_gap and state.model.has_likelihood:
            marks.append(Rule(y=lowest, colour="muted", width=1.0, dash="dash", label="optimum"))
        # A run that blows up is cut off, so as not to flatten all that went before.
        start = own.losses[0]
        ceiling = (
            start + 2 * max(abs(start), start - (lowest or 0))
            if state.model.has_likelihood
            else np.inf
        )
        heights = [shown(np.fmin(curve.losses, ceiling)) for curve in curves]
        span = round_span(heights + ([] if is_gap or lowest is None else [lowest]))

        per_unit, (steps, losses) = own.steps_a_pass if compares else 1, _so_far(state, own)
        x, y = steps / per_unit, shown(losses)
        if not state.model.has_likelihood:  # a count keeps its value until the next step
            x, y = x.repeat(2)[1:], y.repeat(2)[:-1]
        marks.append(Line(x, y, colour="step", width=2.5, label=RULES[own.rule] * compares))
        if (step := state.snapshot.step) is not None:
            count = f"{losses[-1]:,.0f}" * (not state.model.has_likelihood)
            marks.append(
                Dots(x[-1], y[-1], 5.5, colour="step", label=count, label_style=MAIN_LABEL)
            )
        others = [curve.steps[-1] / curve.steps_a_pass for curve in curves[1:]]
        end = float(max(1.0, *(others or [own.steps[-1]])))
        unit = "points visited" if own.steps_a_pass > 1 else "steps"
        unit = "passes" if compares else unit
        horizontal = ChartAxis(unit, (-0.02 * end, 1.02 * end), kind="whole")
        notes = frame_units(state) if state.fit.problem.scale.half != 1 else []
        notes += [caption("A pass is one visit to every point.")] * compares
        if not state.model.has_likelihood:
            vertical = ChartAxis("points on the wrong side", span, kind="whole")
        elif is_gap:
            vertical = ChartAxis("loss above the optimum", span, power_ticks(*span))
        else:
            vertical = ChartAxis("loss", span)
        drag = Drag("Seek", partial(_seek, per_unit, int(own.steps[-1])))
        chart = Chart(marks, horizontal, vertical, drag=drag)
        loss = loss_statistics(
            state, _loss_now(state, own), "foreground" if step is None else "step"
        )
        text = [loss] * state.model.has_likelihood
        return [Figure([(chart, PanelShape(2.2))], text, notes)]


VIEW = LossView()
