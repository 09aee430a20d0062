"""The loss against steps, with the optimum's level and, on request, the other rules."""

import weakref
from functools import partial

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.learning import LossCurve, best_loss, loss_curves, objective
from glmviz.fitting.learning.rules import RULES
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block
from glmviz.plots.chart import Chart, ChartAxis, Drag, round_span
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.marks import Dots, Line, Mark, Rule
from glmviz.plots.views.view import Need, View, caption, frame_units, need_points
from glmviz.scene import Scene

OTHERS = switch("loss-others", "Other rules", "Overlay them at equal passes over the data", False)
GAP = switch("loss-gap", "Log of the gap", "Plot log₁₀ of J above its optimum", False)
COLOURS = {"batch": "train", "stochastic": "series0", "newton": "curve"}


def _seek(per_unit: int, length: int, scene: Scene, x: float, _: float) -> Scene:
    return scene.looking(step=min(max(round(x * per_unit), 0), length))


class LossView(View):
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
        least, compares = best_loss(state.snapshot), len(curves) > 1
        is_gap = state[GAP] and least is not None and state.model.has_likelihood

        def shown(losses: Array) -> Array:
            if not is_gap or least is None:
                return losses
            return np.log10(np.maximum(losses - least, 1e-14 * (1 + abs(least))))

        marks: list[Mark] = []
        for number, curve in enumerate(curves):
            x = curve.steps / curve.steps_a_pass if compares else curve.steps
            colour = COLOURS[curve.rule] if number else "step"
            marks.append(Line(x, shown(curve.losses), colour=colour, label=RULES[curve.rule]))
        if least is not None and not is_gap:
            marks.append(Rule(y=least, colour="truth", dash="dash", label="optimum"))
        # A run that blows up is cut off, so as not to flatten all that went before.
        start = own.losses[0]
        ceiling = start + 2 * abs(start - (least or 0)) if state.model.has_likelihood else np.inf
        heights = [shown(np.fmin(curve.losses, ceiling)) for curve in curves]
        span = round_span(heights + ([] if is_gap or least is None else [least]))

        # While the playhead moves, the curves are cached. A weak reference frees an old run.
        trace = state.snapshot.trace
        static = ((weakref.ref(trace), compares, is_gap), len(marks)) if trace else (None, 0)
        per_unit = own.steps_a_pass if compares else 1
        if (step := state.snapshot.step) is not None:
            exact = objective(state.snapshot.shown)
            # A posterior's own statistics cover only the points that it has seen.
            level = np.interp(step, own.steps, own.losses) if own.rule == "sequential" else exact
            here = shown(np.array(level))
            marks += [Rule(x=step / per_unit, width=1.0), Dots(step / per_unit, here, 5.5)]
        others = [curve.steps[-1] / curve.steps_a_pass for curve in curves[1:]]
        end = float(max(1.0, *(others or [own.steps[-1]])))
        unit = "passes over the data" if compares else "steps"
        horizontal = ChartAxis(unit, (-0.02 * end, 1.02 * end), kind="whole")
        is_mapped = state.fit.problem.scale.half != 1
        if state.model.has_likelihood:
            name = "log₁₀(J − optimum)" if is_gap else "J"
            vertical = ChartAxis(name + ", frame units" * is_mapped, span)
            text = "J should fall to the optimum's level."
            if least is None:
                text = "J should fall, but there is no optimum to mark."
            elif is_gap:
                text = "Each 1 lower is ten times nearer the optimum."
        else:
            vertical = ChartAxis("misclassified points", span, kind="whole")
            text = "An update can make things worse for a while."
        drag = Drag("Seek", partial(_seek, per_unit, int(own.steps[-1])))
        chart = Chart(marks, horizontal, vertical, drag=drag, static=static)
        units = frame_units(state) if is_mapped else []
        return [caption(text, "Click to move the playhead."), chart, *units]


VIEW = LossView()
