"""Fits to many data sets beside the truth, and the terms of their error. PRML 3.5 and 3.6."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from glmviz.analysis import Job, Result
from glmviz.analysis.sweeps import (
    SweepParameter,
    has_fresh_points,
    size_parameter,
    strength_parameter,
)
from glmviz.analysis.sweeps.bias_variance import Decomposition, decomposition
from glmviz.fitting import Model, Setting
from glmviz.fitting.registry import DEFAULT_REGRESSION
from glmviz.plots.blocks import Block, Statistic, Statistics
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import Line, Mark
from glmviz.plots.views import sweeping
from glmviz.plots.views.view import Need, Offer, View, canvas_axes, caption, holds_table, in_words
from glmviz.scene import Scene, Source, choices, generators
from glmviz.text import Notation, counted, number

_CHOICES = {"strength": "Penalty or prior", "size": "Model size"}
_AGAINST = Setting("Against", "The setting that trades bias for variance", str, choices=_CHOICES)
AGAINST = Option("bias-variance-against", _AGAINST, "strength")
BIAS, VARIANCE = "series2", "curve"  # the variance is that of the fits, so it has their colour
SHOWN = 20  # fits, as in PRML's figure


def _parameter(state: RenderState) -> SweepParameter:
    size = state.scene.source.size if state.scene.source else 0
    strength = strength_parameter(state.model, size) if state[AGAINST] == "strength" else None
    return strength or size_parameter(state.model)


def _freeze(result: Result, scene: Scene) -> Scene:
    """The scene whose truth is the fitted curve, with noise like the points' scatter about it."""
    fit, frame = result.fit, scene.frame
    left, right = fit.data.X[:, 0].min(), fit.data.X[:, 0].max()
    if left == right:
        left, right = frame.left, frame.right
    x = np.linspace(left, right, 400)
    scatter = (result.train.rmse or 0.0) / frame.vertical.half
    noise = round(min(max(scatter, 0.1), 1.0), 2)
    return generators.freeze_truth(scene, x, fit.curve(x), noise)


class BiasVarianceView(View):
    aspect_ratio = 1.4

    def summary(self, state: RenderState) -> str:
        return "One model, many data sets"

    def description(self, state: RenderState, result: Decomposition) -> str:
        return f"Fits to {len(result.fits)} data sets. {in_words(_sum(result))}"

    def need(self, state: RenderState) -> Need | None:
        scene, source, model = state.scene, state.scene.source, state.model
        if holds_table(scene):
            return Need(
                "This view needs a known truth to draw data sets from, and these points have none.",
                hint="Generated data has one. Evidence and model size works on any points.",
            )
        if source and (generators.truth_of(source) or generators.surface_of(source)):
            if has_fresh_points(scene):
                return None
            kind, inputs = generators.kind_of(source), 1 if generators.truth_of(source) else 2
            label = model.replace(kind=kind, inputs=inputs).label
            offer = Offer(f"Use {label}", partial(choices.choose_model, kind=kind, inputs=inputs))
            return Need("This view needs a model of the kind that the truth describes.", (offer,))
        is_curve = model.family and not model.has_two_inputs
        name = generators.suited_to(model.kind if is_curve else DEFAULT_REGRESSION)
        name = "hill" if scene.is_heat_map else name
        label = f"Use the {generators.GENERATORS[name].label.lower()} generator"
        offers = [Offer(label, partial(generators.generate_typical, name=name))]
        if (
            is_curve
            and model.is_linear_regression
            and len(state.fit.data)
            and state.fit.status != "diverged"
        ):
            freeze = partial(_freeze, state.snapshot.shown)
            offers.append(Offer("Use this curve as the truth", freeze))
        text = "This view needs a known truth: a curve to draw many data sets from."
        return Need(text, tuple(offers))

    def options(self, state: RenderState) -> list[Option]:
        return [AGAINST] if strength_parameter(state.model, 0) else []

    def request(self, state: RenderState) -> Job:
        scene = state.scene
        response = scene.response.scale if scene.is_heat_map else None
        return Job(
            decomposition, scene.source, scene.frame, state.model, _parameter(state), response
        )

    def draw(self, state: RenderState, result: Decomposition) -> list[Block]:
        scene = state.scene
        horizontal, vertical = canvas_axes(scene)
        if scene.is_heat_map:
            vertical = ChartAxis(Notation(f"${state.letters.target}$ at $x_2 = 0$"))
        return [_figure(Context(state.model, scene.source, (horizontal, vertical)), result)]


class Context(NamedTuple):
    """All that the picture takes from the scene. The points are not among it."""

    model: Model
    source: Source | None
    axes: tuple[ChartAxis, ChartAxis]


@lru_cache(maxsize=1)  # so that dragging a point repaints nothing here
def _figure(context: Context, result: Decomposition) -> Block:
    notes = [
        caption("Bias is how far the mean misses the truth. Variance is how the fits scatter.")
    ]
    notes += [
        caption("The picture is a cut. The errors are over the whole surface.")
    ] * context.model.has_two_inputs
    if math.isnan(result.parameter.place_of(context.model)):
        notes.append(
            caption(Notation(r"Each fit chooses its own $\alpha$; the curves hold it fixed."))
        )
    charts = _fits_chart(context, result), _error_chart(context, result)
    return Figure(
        [(chart, PanelShape(1.7, min_size=(190, 100))) for chart in charts], [_sum(result)], notes
    )


def _decimals(value: float, digits: int) -> int:
    """The decimal places that show `value` to this many significant digits."""
    return digits - 1 - math.floor(math.log10(value)) if 0 < value < math.inf else 0


def _sum(result: Decomposition) -> Statistics:
    """The terms of the error, rounded alike so that they add up as printed."""
    bias, variance, test = map(float, result.current)
    terms = {("Bias²", BIAS): bias, ("+ variance", VARIANCE): variance}
    if result.hides_bias(result.current.variance):
        terms = {("Bias² + variance", "foreground"): bias + variance}
    terms["+ noise", "foreground"] = result.noise
    total = sum(terms.values())
    # Three digits of the total, or up to six where the noise would otherwise have under two.
    for_noise = min(_decimals(result.noise or total, 2), _decimals(total, 6))
    decimals = max(_decimals(total, 3), for_noise)
    rounded = {name: round(value, decimals) for name, value in terms.items()}

    def text(value: float) -> str:
        return f"{value:.{decimals}f}" if 0 < decimals < 7 else number(round(value, decimals), 7)

    items = [Statistic(name, text(value), colour) for (name, colour), value in rounded.items()]
    items.append(Statistic("= total", text(sum(rounded.values()))))
    return Statistics([*items, Statistic("Test error", text(test), "test")])


def _fits_chart(context: Context, result: Decomposition) -> Chart:
    x, sets, source = result.x, len(result.fits), context.source
    assert source is not None
    shown, stride = result.fits[:SHOWN], 1 + len(x) // 200
    label = f"{len(shown)} of the fits" if sets > SHOWN else "fits"
    marks = [
        Line(x[::stride], shown[:, ::stride], colour="curve", width=1.0, alpha=0.25, label=label),
        Line(x, result.fits.mean(axis=0), colour="curve", width=2.5, label="their mean"),
        Line(x, result.truth, colour="truth", dash="dash", label="truth"),
    ]
    # Set by the truth alone, so that the fits are seen to spread as the setting changes.
    margin = max(1.5 * math.sqrt(result.noise), 0.15 * np.ptp(result.truth))
    floor = -np.inf if context.model.is_linear_regression else 0.0
    span = round_span([np.maximum(result.truth - margin, floor), result.truth + margin])
    axes = (
        context.axes[0]._replace(span=generators.extent_of(source)),
        context.axes[1]._replace(span=span),
    )
    return Chart(marks, *axes, f"{sets} data sets of {counted(source.size, 'point')}")


def _error_chart(context: Context, result: Decomposition) -> Chart:
    parameter, places, (bias, variance, test) = result.parameter, result.places, result.swept
    place = parameter.place_of(context.model)
    best = int(np.nan_to_num(bias + variance, nan=np.inf).argmin())
    near = None
    if parameter.is_log:  # only the range about the best, where bias and variance trade
        near = sweeping.span_including(parameter, places[best] - 4, places[best] + 3, place)
    horizontal = sweeping.axis_of(parameter, near)
    curves = np.array([bias, variance, bias + variance, test])
    curves[0, result.hides_bias(variance)] = np.nan
    if not parameter.is_log and np.fmax.reduce(test) > 100 * test[best] > 1e-12 * test[0]:
        # Large models are wrong by powers of ten, so the axis is logarithmic. It would magnify
        # the sampling error in a small bias², so that line stops sooner.
        curves[0, np.logical_or.accumulate(bias < 3 * variance / len(result.fits))] = np.nan
        curves, middle = np.log10(curves), round(math.log10(test[best]))
        span = middle - 2.3, middle + 4.3
        ticks = sweeping.power_ticks(*span)
    else:
        simplest, ticks = test[-1 if parameter.is_log else 0], None
        span = round_span([0.0, np.fmin(np.fmax(simplest, 1.5 * test[best]), 3 * test[best])])
    marks: list[Mark] = [
        *sweeping.marker(parameter, place, span),
        Line(places, curves[0], colour=BIAS, label="bias²"),
        Line(places, curves[1], colour=VARIANCE, label="variance"),
        Line(places, curves[2], colour="muted", width=1.5, dash="dash", label="their sum"),
        Line(places, curves[3], colour="test", label="test error"),
    ]
    vertical = ChartAxis("squared error", span, ticks)
    return Chart(marks, horizontal, vertical, drag=sweeping.parameter_drag(parameter, "errors"))


VIEW = BiasVarianceView()
