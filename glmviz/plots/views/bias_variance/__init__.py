"""Fits to many data sets beside the truth, and the terms of their error. PRML 3.5 and 3.6."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from glmviz.analysis import Job, Result
from glmviz.analysis.sweeps import (
    SweepParameter,
    has_fresh_points,
    size_parameter,
    strength_parameter,
)
from glmviz.analysis.sweeps.bias_variance import Decomposition, decompositions
from glmviz.fitting import Setting
from glmviz.fitting.registry import DEFAULT_REGRESSION
from glmviz.plots.blocks import Block, Column, ResponsiveLayout, Row
from glmviz.plots.caching import cached_in_language
from glmviz.plots.chart import ChartAxis
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.views import sweeping
from glmviz.plots.views.bias_variance.charts import (
    BIAS,
    VARIANCE,
    Context,
    error_chart,
    error_sum,
    fits_chart,
    two_terms,
)
from glmviz.plots.views.view import Need, Offer, View, canvas_axes, caption, holds_table, in_words
from glmviz.scene import Scene, choices, generators
from glmviz.text import Labels, Notation, number, tr, tr_noop, two_decimals

_CHOICES = {"strength": tr_noop("Penalty or prior"), "size": tr_noop("Model size")}
_AGAINST = Setting(
    tr_noop("Against"),
    tr_noop("The setting that trades bias for variance"),
    str,
    choices=Labels(_CHOICES),
)
AGAINST = Option("bias-variance-against", _AGAINST, "strength")
_CHARTS = {
    "both": tr_noop("Fits and errors"),
    "fits": tr_noop("Fits"),
    "mean": tr_noop("Fits and their average"),
    "three": tr_noop("Three settings"),
    "errors": tr_noop("Errors"),
}
SHOW = Option(
    "bias-variance-show",
    Setting(tr_noop("Show"), tr_noop("Which charts"), str, choices=Labels(_CHARTS)),
    "both",
)


MIN_WIDTH_FOR_VARIANCES = 560  # pixels, in which three titles in a row can each give one
Results = tuple[Decomposition, ...]  # one, or one for each of three settings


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
        return tr("One model, many data sets")

    def description(self, state: RenderState, results: Results) -> str:
        numbers = " ".join(in_words(error_sum(each)) for each in results)
        return " ".join([tr("Fits to {count} data sets.", count=len(results[0].fits)), numbers])

    def need(self, state: RenderState) -> Need | None:
        scene, source, model = state.scene, state.scene.source, state.model
        if holds_table(scene):
            return Need(
                tr(
                    "This view needs a known truth to draw data sets from, "
                    "and these points have none."
                ),
                hint=tr("Generated data has one. Evidence and model size works on any points."),
            )
        if source and (generators.truth_of(source) or generators.surface_of(source)):
            if has_fresh_points(scene):
                return None
            kind, inputs = generators.kind_of(source), 1 if generators.truth_of(source) else 2
            label = model.replace(kind=kind, inputs=inputs).label
            offer = Offer(
                tr("Use {model}", model=label),
                partial(choices.choose_model, kind=kind, inputs=inputs),
            )
            return Need(
                tr("This view needs a model of the kind that the truth describes."), (offer,)
            )
        is_curve = model.family and not model.has_two_inputs
        name = generators.suited_to(model.kind if is_curve else DEFAULT_REGRESSION)
        name = "hill" if scene.is_heat_map else name
        label = tr("Use the {generator} generator", generator=generators.GENERATORS[name].label)
        offers = [Offer(label, partial(generators.generate_typical, name=name))]
        if (
            is_curve
            and model.is_linear_regression
            and len(state.fit.data)
            and state.fit.status != "diverged"
        ):
            freeze = partial(_freeze, state.snapshot.shown)
            offers.append(Offer(tr("Use this curve as the truth"), freeze))
        text = tr("This view needs a known truth: a curve to draw many data sets from.")
        return Need(text, tuple(offers))

    def options(self, state: RenderState) -> list[Option]:
        return [AGAINST, SHOW] if strength_parameter(state.model, 0) else [SHOW]

    def request(self, state: RenderState) -> Job:
        scene = state.scene
        response = scene.response.scale if scene.is_heat_map else None
        setting = scene.source, scene.frame, state.model, _parameter(state), response
        has_sweep, has_neighbours = state[SHOW] in ("both", "errors"), state[SHOW] == "three"
        return Job(decompositions, *setting, has_sweep, has_neighbours)

    def draw(self, state: RenderState, results: Results) -> list[Block]:
        scene = state.scene
        horizontal, vertical = canvas_axes(scene)
        if scene.is_heat_map:
            vertical = ChartAxis(
                Notation(tr("${target}$ at $x_2 = 0$", target=state.letters.target))
            )
        context = Context(state.model, scene.source, (horizontal, vertical), state.is_partial)
        return [_figure(context, results, state[SHOW])]


@cached_in_language  # so that dragging a point repaints nothing here
def _figure(context: Context, results: Results, show: str) -> Block:
    result, shape = results[0], PanelShape(1.7, min_size=(190, 100))
    meaning = tr("Bias is how far the average misses the truth. Variance is how the fits scatter.")
    notes = [caption(meaning)] * (show != "fits")
    notes += [
        caption(tr("The picture is a cut. The errors are over the whole surface."))
    ] * context.model.has_two_inputs
    if show == "three":
        grid = ResponsiveLayout(partial(_grid, context, results))
        return Figure([(grid, PanelShape(2.0, max_stretch=4))], [], notes)
    if show in ("fits", "mean"):
        has_mean = show == "mean"
        chart = fits_chart(context, result, has_mean=has_mean)
        return Figure([(chart, shape)], [two_terms(result, has_bias=has_mean)], notes)
    if math.isnan(result.parameter.place_of(context.model)):
        notes.append(
            caption(Notation(tr(r"Each fit chooses its own $\alpha$; the curves hold it fixed.")))
        )
    charts = [fits_chart(context, result)] * (show == "both") + [error_chart(context, result)]
    return Figure([(chart, shape) for chart in charts], [error_sum(result)], notes)


def _grid(context: Context, results: Results, width: float, height: float) -> list[Block]:
    """Each setting's fits, and their average: apart if there is room, as in PRML figure 3.5."""
    is_row = width > 1.2 * height
    is_apart = height >= 290 if is_row else width >= 420
    groups: list[Block] = []
    for result in results:
        parameter = result.parameter
        place = parameter.place_of(result.model)
        value = two_decimals(place) if parameter.is_log else number(place)
        terms = {each.colour: f"{each.name} {each.value}" for each in two_terms(result).items}
        title = Notation(f"{sweeping.name_of(parameter)} = {value}")
        if not is_row or width >= MIN_WIDTH_FOR_VARIANCES:
            title = Notation(f"{title}  ·  {terms[VARIANCE]}")
        charts = [replace(fits_chart(context, result, has_mean=not is_apart), title=title)]
        if is_apart:
            average = fits_chart(context, result, has_fits=False)
            charts.append(
                replace(average, title=terms.get(BIAS, tr("Bias² is too small to measure")))
            )
        groups.append(Column(charts) if is_row else Row(charts))
    return [Row(groups)] if is_row else groups


VIEW = BiasVarianceView()
