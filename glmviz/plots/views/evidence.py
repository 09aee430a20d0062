"""The log evidence and the errors against the model's size. A click chooses that size."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.sweeps import error_name, leave_one_out, size_parameter, without_parameter
from glmviz.analysis.sweeps.model_sizes import Comparison, compare_sizes, with_prior
from glmviz.fitting import Problem, Setting
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import Option, RenderState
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
_CHARTS = {
    "both": "Evidence and errors",
    "evidence": "Evidence",
    "errors": "Errors",
    "train-test": "Training and test error",
}
SHOW = Option("evidence-show", Setting("Show", "Which charts", str, choices=_CHARTS), "both")
_RANGES = {"all": "All", "ten": "First ten"}
_RANGE = Setting("Sizes", "How far the sweep goes", str, choices=_RANGES)
RANGE = Option("evidence-range", _RANGE, "all")
MAX_DOTTED = 12  # sizes


class EvidenceView(View):
    aspect_ratio = 1.4

    def title(self, state: RenderState) -> str:
        return "Error and model size" if state[SHOW] in ("errors", "train-test") else ""

    def summary(self, state: RenderState) -> str:
        return "Click to choose a size"

    def description(self, state: RenderState, result: Comparison) -> str:
        sizes, name = result.sizes, result.parameter.symbol
        best = in_words(_best(_shown(state, result)))
        return f"Models of {name} {sizes[0]:.0f} to {sizes[-1]:.0f}. {best}".strip()

    def need(self, state: RenderState) -> Need | None:
        if not state.fit.features.terms.numeric:
            return Need("This view needs a numeric input: a category has no degree or centres.")
        return need_points(state)

    def options(self, state: RenderState) -> list[Option]:
        return [RANGE, SHOW]

    def offers(self, state: RenderState) -> tuple[Offer, ...]:
        offers = () if state[SHOW] == "evidence" else sweeping.offer_test_points(state)
        if is_noise_set(state.model):
            tune = partial(choices.set_model, alpha=None, beta=None)
            return offers or (Offer("Let the evidence choose α and β", tune),)
        return offers

    def request(self, state: RenderState) -> Job:
        problem = state.snapshot.best.fit.problem
        parameter = size_parameter(
            state.model, problem.frame, problem.data.classes, len(state.scene.points)
        )
        if state[RANGE] == "ten":  # or as far as the canvas's own model
            high = max(parameter.low + 9, int(parameter.place_of(state.model)))
            parameter = parameter._replace(high=min(high, parameter.high))
        return Job(compare_sizes, without_parameter(state.scene, parameter), parameter)

    def draw(self, state: RenderState, result: Comparison) -> list[Block]:
        show, result = state[SHOW], _shown(state, result)
        panels, text, notes = [], list[Block](), list[Block]([_best(result)])
        if not np.isnan(result.log_evidence).all():
            priority = 2 * state.model.has_posterior
            panels.append((_evidence(state, result), PanelShape(1.7, priority=priority)))
            is_misled = is_noise_set(state.model) and _is_rising(result)
            text = warning(Notation(r"Too high a $\beta$ takes noise for detail." * is_misled))
            notes.append(caption(Notation(about_the_evidence(result.problem))))
        elif not state.model.has_likelihood and show in ("both", "evidence"):
            notes += warning("A perceptron has no evidence.")
        if show != "evidence" or not panels:
            panels.append((_errors(state, result), PanelShape(1.7, priority=1)))
            notes += [*sweeping.about_the_test_points(state), *_about_leaving_out(result)]
        return [Figure(panels, text, notes)]


def _shown(state: RenderState, result: Comparison) -> Comparison:
    """The result, with NaN for each measure that the choice of charts leaves out."""
    hidden = {
        "both": (),
        "evidence": () if np.isnan(result.log_evidence).all() else ("test", "left_out"),
        "errors": ("log_evidence",),
        "train-test": ("log_evidence", "left_out"),
    }[state[SHOW]]
    blanks: dict[str, Any] = dict.fromkeys(hidden, np.full(len(result.sizes), np.nan))
    return result._replace(**blanks)


def _size_axis(result: Comparison) -> ChartAxis:
    """Where the sizes are few, each has its number."""
    ticks = tuple((size, f"{size:.0f}") for size in result.sizes.tolist())
    axis = sweeping.axis_of(result.parameter)
    return axis._replace(ticks=ticks) if len(ticks) <= MAX_DOTTED else axis


def _curve(sizes: Array, values: Array, colour: str, label: str = "") -> list[Mark]:
    """A line through the sizes. Where they are few each has a dot, since none lies between."""
    dots = [Dots(sizes, values, 2.5, colour=colour)] * (len(sizes) <= MAX_DOTTED)
    return [Line(sizes, values, colour=colour, label=label), *dots]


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
    marks += _curve(sizes, values, EVIDENCE)
    if (best := _peak(result)) is not None:
        name = "still rising at {:.0f}" if _is_rising(result) else "peak at {:.0f}"
        marks.append(_ring(sizes, values, best, EVIDENCE, name.format(sizes[best])))
    drag = sweeping.parameter_drag(parameter, "evidence")
    return Chart(marks, _size_axis(result), ChartAxis("log evidence", span), drag=drag)


def _errors(state: RenderState, result: Comparison) -> Chart:
    parameter, sizes = result.parameter, result.sizes
    span = sweeping.error_span(result.train, result.test, result.left_out)
    marks = sweeping.marker(parameter, parameter.place_of(state.model), span)
    marks += _curve(sizes, result.train, "train", "training")
    left_out = result.left_out, LEFT_OUT, leave_one_out.name_for(result.problem)
    for errors, colour, name in ((result.test, "test", "test"), left_out):
        if not np.isnan(errors).all():
            marks += _curve(sizes, errors, colour, name)
            marks.append(_ring(sizes, errors, _lowest(errors), colour))
    vertical = ChartAxis(error_name(result.problem), span)
    drag = sweeping.parameter_drag(parameter, "errors")
    return Chart(marks, _size_axis(result), vertical, drag=drag)


def _about_leaving_out(result: Comparison) -> list[Block]:
    model = result.problem.model
    is_tuned = model.is_quadratic and model.has_posterior and None in (model.alpha, model.beta)
    held = r"Leaving one out keeps the $\alpha$ and $\beta$ that all the points chose."
    return [caption(Notation(held))] * (is_tuned and not np.isnan(result.left_out).all())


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
