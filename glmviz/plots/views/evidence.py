"""The log evidence and the errors against the model's size. A click chooses that size."""

from dataclasses import replace
from functools import partial

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.sweeps import error_name, leave_one_out, size_parameter, without_parameter
from glmviz.analysis.sweeps.model_sizes import Comparison, Measure, compare_sizes, with_prior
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
from glmviz.text import Labels, Notation, maths, number, tr, tr_noop

EVIDENCE, LEFT_OUT = "series1", "series2"
_CHARTS = {
    "both": tr_noop("Evidence and errors"),
    "evidence": tr_noop("Evidence"),
    "errors": tr_noop("Errors"),
    "train-test": tr_noop("Training and test error"),
}
_MEASURES = {
    "both": Measure.ALL,
    "evidence": Measure.EVIDENCE,
    "errors": Measure.ERRORS | Measure.LEFT_OUT,
    "train-test": Measure.ERRORS,
}
SHOW = Option(
    "evidence-show",
    Setting(tr_noop("Show"), tr_noop("Which charts"), str, choices=Labels(_CHARTS)),
    "both",
)
_RANGES = {"all": tr_noop("All"), "ten": tr_noop("First ten")}
_RANGE = Setting(tr_noop("Sizes"), tr_noop("How far the sweep goes"), str, choices=Labels(_RANGES))
RANGE = Option("evidence-range", _RANGE, "all")
MAX_DOTTED = 12  # sizes


class EvidenceView(View):
    aspect_ratio = 1.4

    def title(self, state: RenderState) -> str:
        return tr("Error and model size") if state[SHOW] in ("errors", "train-test") else ""

    def summary(self, state: RenderState) -> str:
        return tr("Click to choose a size")

    def description(self, state: RenderState, result: Comparison) -> str:
        low, high = result.sizes[[0, -1]].tolist()
        if result.parameter.name == "degree":
            models = tr("Models of degree {low:.0f} to {high:.0f}.", low=low, high=high)
        else:
            models = tr("Models of {low:.0f} to {high:.0f} centres.", low=low, high=high)
        return f"{models} {in_words(_best(state, result))}".strip()

    def need(self, state: RenderState) -> Need | None:
        if not state.fit.features.terms.numeric:
            return Need(tr("This view needs a numeric input: a category has no degree or centres."))
        return need_points(state)

    def options(self, state: RenderState) -> list[Option]:
        return [RANGE, SHOW]

    def offers(self, state: RenderState) -> tuple[Offer, ...]:
        offers = () if state[SHOW] == "evidence" else sweeping.offer_test_points(state)
        if is_noise_set(state.model):
            tune = partial(choices.set_model, alpha=None, beta=None)
            return offers or (Offer(tr("Let the evidence choose α and β"), tune),)
        return offers

    def request(self, state: RenderState) -> Job:
        problem = state.snapshot.best.fit.problem
        parameter = size_parameter(
            state.model, problem.frame, problem.data.classes, len(state.scene.points)
        )
        if state[RANGE] == "ten":  # or as far as the canvas's own model
            high = max(parameter.low + 9, int(parameter.place_of(state.model)))
            parameter = parameter._replace(high=min(high, parameter.high))
        scene = without_parameter(state.scene, parameter)
        return Job(compare_sizes, scene, parameter, _MEASURES[state[SHOW]])

    def draw(self, state: RenderState, result: Comparison) -> list[Block]:
        show = state[SHOW]
        panels, text, notes = [], list[Block](), list[Block]([_best(state, result)])
        if not np.isnan(result.log_evidence).all():
            priority = 2 * state.model.has_posterior
            panels.append((_evidence(state, result), PanelShape(1.7, priority=priority)))
            is_misled = is_noise_set(state.model) and _is_rising(result)
            text = warning(Notation(tr(r"Too high a $\beta$ takes noise for detail.") * is_misled))
            notes.append(caption(Notation(about_the_evidence(result.problem))))
        elif not state.model.has_likelihood and show in ("both", "evidence"):
            notes += warning(tr("A perceptron has no evidence."))
        if show != "evidence" or not panels:
            panels.append((_errors(state, result), PanelShape(1.7, priority=1)))
            notes += [*sweeping.about_the_test_points(state), *_about_leaving_out(result)]
        return [Figure(panels, text, notes)]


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


def _lowest(state: RenderState, errors: Array) -> int | None:
    """The index of the lowest error, once every size is tried. Of a tie, the smallest wins."""
    if state.is_partial or np.isnan(errors).all():
        return None
    return int((errors <= np.nanmin(errors) * 1.0001).argmax())


def _peak(state: RenderState, result: Comparison) -> int | None:
    """The same for the greatest evidence, unless every size takes the points for noise."""
    values = result.log_evidence
    is_flat = np.isnan(values).all() or np.nanmax(values) - np.nanmin(values) < 0.01
    return None if is_flat or state.is_partial else int(np.nanargmax(values))


def _best(state: RenderState, result: Comparison) -> Statistics:
    """The size that each measure would choose."""
    found = (
        (tr("Most evidence at"), _peak(state, result), EVIDENCE),
        (tr("Lowest test error at"), _lowest(state, result.test), "test"),
        (tr("Lowest leave-one-out error at"), _lowest(state, result.left_out), LEFT_OUT),
    )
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
    if (best := _peak(state, result)) is not None:
        size = round(sizes[best])
        name = (
            tr("still rising at {size}", size=size)
            if _is_rising(result)
            else tr("peak at {size}", size=size)
        )
        marks.append(_ring(sizes, values, best, EVIDENCE, name))
    drag = sweeping.parameter_drag(parameter, "evidence")
    return Chart(marks, _size_axis(result), ChartAxis(tr("log evidence"), span), drag=drag)


def _errors(state: RenderState, result: Comparison) -> Chart:
    parameter, sizes = result.parameter, result.sizes
    span = sweeping.error_span(result.train, result.test, result.left_out)
    marks = sweeping.marker(parameter, parameter.place_of(state.model), span)
    marks += _curve(sizes, result.train, "train", tr("training"))
    left_out = result.left_out, LEFT_OUT, leave_one_out.name_for(result.problem)
    for errors, colour, name in ((result.test, "test", tr("test")), left_out):
        if not np.isnan(errors).all():
            marks += _curve(sizes, errors, colour, name)
        if (best := _lowest(state, errors)) is not None:
            marks.append(_ring(sizes, errors, best, colour))
    vertical = ChartAxis(error_name(result.problem), span)
    drag = sweeping.parameter_drag(parameter, "errors")
    return Chart(marks, _size_axis(result), vertical, drag=drag)


def _about_leaving_out(result: Comparison) -> list[Block]:
    model = result.problem.model
    is_tuned = model.is_quadratic and model.has_posterior and None in (model.alpha, model.beta)
    held = tr(r"Leaving one out keeps the $\alpha$ and $\beta$ that all the points chose.")
    return [caption(Notation(held))] * (is_tuned and not np.isnan(result.left_out).all())


def about_the_evidence(problem: Problem) -> str:
    """Sentences that name the evidence's prior and units. An automatic value may be at a limit."""
    model = with_prior(problem)
    values: dict[str, float | None] = {maths("α"): model.alpha}
    if model.is_linear_regression:
        values[maths("β")] = model.beta
    elif model.family and model.family.has_dispersion:
        values[tr("shape")] = 1.0 if model.holds_dispersion else None
    settings = [f"{name} = {number(value)}" for name, value in values.items() if value]
    match [name for name, value in values.items() if not value]:
        case [name]:
            settings.append(tr("automatic {name}", name=name))
        case [first, second]:
            settings.append(tr("automatic {first} and {second}", first=first, second=second))
    sentences = [tr("The evidence is for {settings}.", settings=", ".join(settings))]
    sentences += [tr("It uses Laplace's approximation.")] * (not model.is_linear_regression)
    # The response's units add one constant to every size's log evidence.
    if replace(problem, model=model).has_y_unit:
        sentences.append(tr("It is for the response over its geometric mean."))
    elif problem.scale != Scale():
        sentences.append(tr("It is in frame units."))
    return " ".join(sentences)


VIEW = EvidenceView()
