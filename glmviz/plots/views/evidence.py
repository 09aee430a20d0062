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
from glmviz.plots.blocks import Block, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import Dots, Line, Mark
from glmviz.plots.views import sweeping
from glmviz.plots.views.view import (
    Need,
    Offer,
    View,
    caption,
    in_words,
    is_noise_set,
    need_points,
    warning,
)
from glmviz.scene import choices
from glmviz.text import Notation, maths, number

EVIDENCE, LEFT_OUT = "series1", "series2"


class EvidenceView(View):
    aspect_ratio = 1.4

    def summary(self, state: RenderState) -> str:
        return "Click to choose a size"

    def description(self, state: RenderState, result: Comparison) -> str:
        sizes, name = result.sizes, result.parameter.symbol
        return f"Models of {name} {sizes[0]:.0f} to {sizes[-1]:.0f}. {in_words(_best(result))}"

    def need(self, state: RenderState) -> Need | None:
        if not state.fit.features.terms.numeric:
            return Need("This view needs a numeric input: a category has no degree or centres.")
        return need_points(state)

    def offers(self, state: RenderState) -> tuple[Offer, ...]:
        offers = sweeping.offer_test_points(state)
        if is_noise_set(state.model):
            tune = partial(choices.set_model, alpha=None, beta=None)
            return offers or (Offer("Let the evidence choose α and β", tune),)
        return offers

    def request(self, state: RenderState) -> Job:
        problem = state.snapshot.best.fit.problem
        parameter = size_parameter(
            state.model, problem.frame, problem.data.classes, len(state.scene.points)
        )
        return Job(compare_sizes, without_parameter(state.scene, parameter), parameter)

    def draw(self, state: RenderState, result: Comparison) -> list[Block]:
        errors = _errors(state, result), PanelShape(1.7, priority=1)
        notes = [*sweeping.about_the_test_points(state), *_about_leaving_out(result)]
        if np.isnan(result.log_evidence).all():
            why = warning("" if state.model.has_likelihood else "A perceptron has no evidence.")
            return [Figure([errors], [], [_best(result), *why, *notes])]
        evidence = _evidence(state, result), PanelShape(1.7, priority=2 * state.model.has_posterior)
        is_misled = is_noise_set(state.model) and _is_rising(result)
        text = warning(Notation(r"Too high a $\beta$ takes noise for detail." * is_misled))
        prior = caption(Notation(about_the_evidence(result.problem)))
        return [Figure([evidence, errors], text, [_best(result), prior, *notes])]


def _is_rising(result: Comparison) -> bool:
    """Whether the largest size has the most evidence, so that any peak is off the chart."""
    return bool(np.nanargmax(result.log_evidence) == len(result.sizes) - 1)


def _lowest(errors: Array) -> int:
    """The index of the lowest error. Of sizes that tie, the smallest wins."""
    return int((errors <= np.nanmin(errors) * 1.0001).argmax())


def _peak(result: Comparison) -> int | None:
    """The index of the greatest evidence, unless every size takes the points for noise."""
    values = result.log_evidence
    is_flat = np.isnan(values).all() or np.nanmax(values) - np.nanmin(values) < 0.01
    return None if is_flat else int(np.nanargmax(values))


def _best(result: Comparison) -> Statistics:
    """The size that each measure would choose."""
    found = [("Most evidence at", _peak(result), EVIDENCE)]
    for name, errors, colour in (
        ("Lowest test error at", result.test, "test"),
        ("Lowest leave-one-out error at", result.left_out, LEFT_OUT),
    ):
        found.append((name, None if np.isnan(errors).all() else _lowest(errors), colour))
    known = ((name, best, colour) for name, best, colour in found if best is not None)
    return Statistics([Statistic(name, f"{result.sizes[k]:.0f}", hue) for name, k, hue in known])


def _ring(sizes: Array, values: Array, best: int, colour: str, label: str = "") -> Mark:
    return Dots(sizes[best], values[best], 5.5, ring=1.5, colour=colour, label=label)


def _evidence(state: RenderState, result: Comparison) -> Chart:
    parameter, sizes, values = result.parameter, result.sizes, result.log_evidence
    top = np.nanmax(values)
    # Very poor models fall below the chart, or the peak could not be seen.
    floor = top - max(5 * (top - np.nanpercentile(values, 25)), 20)
    low, high = round_span([np.maximum(values, floor)])
    span = low, high + 0.08 * (high - low)  # room for the ring
    marks = sweeping.marker(parameter, parameter.place_of(state.model), span)
    marks.append(Line(sizes, values, colour=EVIDENCE))
    if (best := _peak(result)) is not None:
        name = "still rising at {:.0f}" if _is_rising(result) else "peak at {:.0f}"
        marks.append(_ring(sizes, values, best, EVIDENCE, name.format(sizes[best])))
    drag = sweeping.parameter_drag(parameter, "evidence")
    return Chart(marks, sweeping.axis_of(parameter), ChartAxis("log evidence", span), drag=drag)


def _errors(state: RenderState, result: Comparison) -> Chart:
    parameter, sizes = result.parameter, result.sizes
    span = sweeping.error_span(result.train, result.test, result.left_out)
    marks = sweeping.marker(parameter, parameter.place_of(state.model), span)
    marks.append(Line(sizes, result.train, colour="train", label="training"))
    left_out = result.left_out, LEFT_OUT, leave_one_out.name_for(result.problem)
    for errors, colour, name in ((result.test, "test", "test"), left_out):
        if not np.isnan(errors).all():
            marks.append(Line(sizes, errors, colour=colour, label=name))
            marks.append(_ring(sizes, errors, _lowest(errors), colour))
    vertical = ChartAxis(error_name(result.problem), span)
    drag = sweeping.parameter_drag(parameter, "errors")
    return Chart(marks, sweeping.axis_of(parameter), vertical, drag=drag)


def _about_leaving_out(result: Comparison) -> list[Block]:
    model = result.problem.model
    is_tuned = model.is_quadratic and model.has_posterior and None in (model.alpha, model.beta)
    held = r"Leaving one out keeps the $\alpha$ and $\beta$ that all the points chose."
    return [caption(Notation(held))] * is_tuned


def about_the_evidence(problem: Problem) -> str:
    """Sentences that name the evidence's prior and units. An automatic value may be at a limit."""
    model = with_prior(problem)
    values = {"α": model.alpha}
    if model.family and model.family.has_dispersion:
        held = 1.0 if model.holds_dispersion else None
        values[model.family.precision_name] = model.beta if model.is_linear_regression else held
    names = {name: maths(name) if len(name) == 1 else name for name in values}
    parts = [f"{names[name]} = {number(value)}" for name, value in values.items() if value]
    if automatic := [names[name] for name, value in values.items() if not value]:
        parts.append(f"automatic {' and '.join(automatic)}")
    sentences = [f"The evidence is for {', '.join(parts)}."]
    sentences += ["It uses Laplace's approximation."] * (not model.is_linear_regression)
    # The response's units add one constant to every size's log evidence.
    if replace(problem, model=model).has_y_unit:
        sentences.append("It is for the response over its geometric mean.")
    elif problem.scale != Scale():
        sentences.append("It is in frame units.")
    return " ".join(sentences)


VIEW = EvidenceView()
