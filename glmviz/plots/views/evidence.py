"""The log evidence and the errors against the model's size. A click chooses that size."""

from dataclasses import replace
from functools import partial

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.sweeps import error_name, leave_one_out, size_parameter, without_parameter
from glmviz.analysis.sweeps.model_sizes import Comparison, compare_sizes, with_prior
from glmviz.fitting import Problem
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, ResponsiveLayout
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import Dots, Line, Mark
from glmviz.plots.views import sweeping
from glmviz.plots.views.view import Need, Offer, View, caption, is_noise_set, need_points
from glmviz.scene import choices
from glmviz.text import number


class EvidenceView(View):
    def need(self, state: RenderState) -> Need | None:
        return need_points(state)

    def offers(self, state: RenderState) -> tuple[Offer, ...]:
        offers = sweeping.offer_test_points(state)
        if is_noise_set(state.model):
            tune = partial(choices.set_model, alpha=None, beta=None)
            return offers or (Offer("Let the evidence choose α and β", tune),)
        return offers

    def request(self, state: RenderState) -> Job:
        parameter = size_parameter(state.model)
        return Job(compare_sizes, without_parameter(state.scene, parameter), parameter)

    def draw(self, state: RenderState, result: Comparison) -> list[Block]:
        return [ResponsiveLayout(partial(_arrange, state, result))]


def _is_rising(result: Comparison) -> bool:
    """Whether the largest size has the most evidence, so that any peak is off the chart."""
    return bool(np.nanargmax(result.log_evidence) == len(result.sizes) - 1)


def _arrange(state: RenderState, result: Comparison, width: float, height: float) -> list[Block]:
    if np.isnan(result.log_evidence).all():
        why = "" if state.model.has_likelihood else "A perceptron has no evidence. "
        text = caption(f"{why}Rings mark the least error on unseen points.", "Click a size.")
        return [text, _errors(state, result, False)]
    is_misled = is_noise_set(state.model) and _is_rising(result)
    warning = " Too high a β takes noise for detail." if is_misled else ""
    text = caption(f"Rings mark the best sizes.{warning}", "Click to choose one.")
    is_short = height < sweeping.SHORT
    charts = _evidence(state, result, is_short), _errors(state, result, is_short)
    return [text, *(sweeping.side_by_side(*charts) if is_short else charts)]


def _ring(sizes: Array, values: Array, best: int, colour: str, label: str = "") -> Mark:
    return Dots(sizes[best], values[best], 6.0, ring=2, colour=colour, label=label)


def _evidence(state: RenderState, result: Comparison, is_narrow: bool) -> Chart:
    parameter, sizes, values = result.parameter, result.sizes, result.log_evidence
    best = int(np.nanargmax(values))
    # Very poor models fall below the chart, or the peak could not be seen.
    floor = values[best] - max(5 * (values[best] - np.nanpercentile(values, 25)), 20)
    span = round_span([np.maximum(values, floor)])
    marks = sweeping.marker(parameter, parameter.place_of(state.model), span[1])
    marks.append(Line(sizes, values, label=evidence_name(result.problem)))
    if not is_narrow and len(sizes) <= 25:
        marks.append(Dots(sizes, values, 3.5))
    if values[best] - np.nanmin(values) >= 0.01:  # or every size takes the points for noise
        top = "still rising" if _is_rising(result) else "peak"
        marks.append(_ring(sizes, values, best, "truth", f"{top} at {sizes[best]:.0f}"))
    vertical = ChartAxis("log evidence" if is_narrow else _evidence_axis(result.problem), span)
    drag = sweeping.parameter_drag(parameter, "evidence")
    return Chart(marks, sweeping.axis_of(parameter, is_narrow), vertical, drag=drag)


def _errors(state: RenderState, result: Comparison, is_narrow: bool) -> Chart:
    parameter, sizes = result.parameter, result.sizes
    span = sweeping.error_span(result.train, result.test, result.left_out)
    marks = sweeping.marker(parameter, parameter.place_of(state.model), span[1])
    marks.append(Line(sizes, result.train, colour="train", label="training"))
    left_out = result.left_out, "step", leave_one_out.name_for(result.problem)
    for errors, colour, name in ((result.test, "test", result.test_name), left_out):
        if not np.isnan(errors).all():
            marks.append(Line(sizes, errors, colour=colour, label=name))
            least = errors <= np.nanmin(errors) * 1.0001  # of sizes that tie, the smallest wins
            marks.append(_ring(sizes, errors, int(least.argmax()), colour))
    vertical = ChartAxis(error_name(state.model), span)
    drag = sweeping.parameter_drag(parameter, "errors")
    return Chart(marks, sweeping.axis_of(parameter, is_narrow), vertical, drag=drag)


def evidence_name(problem: Problem) -> str:
    """The evidence's label, which names its prior. An automatic value may be at a limit."""
    model = with_prior(problem)
    values = {"α": model.alpha}
    if model.family and model.family.has_dispersion:
        held = 1.0 if model.holds_dispersion else None
        values[model.family.precision_name] = model.beta if model.is_linear_regression else held
    parts = [] if model.is_linear_regression else ["Laplace"]
    parts += [f"{name} = {number(value)}" for name, value in values.items() if value]
    if automatic := [name for name, value in values.items() if not value]:
        parts.append(f"automatic {' and '.join(automatic)}")
    return f"evidence ({', '.join(parts)})"


def _evidence_axis(problem: Problem) -> str:
    """The axis label, with y's units: they add one constant to every size's log evidence."""
    if replace(problem, model=with_prior(problem)).has_y_unit:
        return "log evidence of y / its geometric mean"
    return "log evidence" if problem.scale == Scale() else "log evidence, frame units"


VIEW = EvidenceView()
