"""Each weight and the errors against ln λ, and the constraint region that explains them."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.notation.units import symbols_of, weight_names
from glmviz.analysis.sweeps import SweepParameter, error_name, strength_parameter, without_parameter
from glmviz.analysis.sweeps.path import Path, path
from glmviz.analysis.weight_space.constraint import Tangency, penalised, tangency, uses_qr
from glmviz.fitting import Setting
from glmviz.fitting.registry import DEFAULT_CLASSIFIER, KINDS
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Block, Column, Paragraph, ResponsiveLayout, Row
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.marks import Dots, Line, Mark, Rule
from glmviz.plots.theme import SERIES, series_colour
from glmviz.plots.views import sweeping
from glmviz.plots.views.path import region
from glmviz.plots.views.view import Need, Offer, View, caption, frame_units, need_points
from glmviz.scene import Scene, choices
from glmviz.text import number

_HELP = "The constraint region also appears beside the path, where there is room"
_CHARTS = {"path": "Path", "constraint": "Constraint"}
SHOW = Option("path-show", Setting("Show", _HELP, str, choices=_CHARTS), "path")
FEW = 1000  # points × classes, up to which a GLM's contours are found while drawing


def _parameter(state: RenderState) -> SweepParameter | None:
    return strength_parameter(state.model, len(state.scene.points))


def _penalise(method: str, scene: Scene) -> Scene:
    if not scene.model.has_likelihood:
        scene = choices.choose_model(scene, DEFAULT_CLASSIFIER, 2)
    return choices.set_model(scene, method=method)


class PathView(View):
    def need(self, state: RenderState) -> Need | None:
        if _parameter(state) is not None:
            return need_points(state)
        labels = {"ridge": "Use ridge", "lasso": "Use the lasso"}
        if not state.model.has_likelihood:
            model = KINDS[DEFAULT_CLASSIFIER].labels[2].lower()
            labels = {"ridge": f"Use {model} with ridge", "lasso": f"Use {model} with the lasso"}
        offers = tuple(Offer(label, partial(_penalise, method)) for method, label in labels.items())
        return Need("This view needs a penalty, or a prior, on the weights.", offers)

    def options(self, state: RenderState) -> list[Option]:
        if not region.applies(state):
            return []
        has_choice = state[SHOW] == "constraint" and state.fit.coefficients.size > 2
        return [*(region.pair_options(state) if has_choice else []), SHOW]

    def offers(self, state: RenderState) -> tuple[Offer, ...]:
        return sweeping.offer_test_points(state) if state[SHOW] == "path" else ()

    def request(self, state: RenderState) -> Job:
        if state[SHOW] == "constraint" and region.applies(state):
            return Job(tangency, state.snapshot.best.fit, *region.chosen_pair(state))
        parameter = _parameter(state)
        assert parameter is not None
        return Job(path, without_parameter(state.scene, parameter), parameter)

    def draw(self, state: RenderState, result: Path | Tangency) -> list[Block]:
        if isinstance(result, Tangency):
            picture = ResponsiveLayout(partial(region.arrange, state, result))
            return [caption(region.sentence(state, result)), picture, *frame_units(state)]
        return [ResponsiveLayout(partial(_arrange, state, result)), *frame_units(state)]


def _place(state: RenderState, parameter: SweepParameter) -> float:
    fit = state.snapshot.best.fit
    return math.log(fit.alpha) if fit.alpha else parameter.place_of(fit.model)


def _arrange(state: RenderState, result: Path, width: float, height: float) -> list[Block]:
    best, is_short = state.snapshot.best.fit, height < sweeping.SHORT
    text = "Weights reach exactly 0 as {} grows."
    text = text if state.model.power <= 1 else "Weights shrink as {} grows."
    parameter, place = result.parameter, _place(state, result.parameter)
    heading = caption(text.format(parameter.symbol), "Drag the line to set it.")
    # The axis leaves out the weak penalties that change nothing.
    moved = np.abs(result.weights - result.weights[0]).max(axis=1)
    first = result.places[(moved > 0.02 * np.abs(result.weights[0]).max()).argmax()]
    span = sweeping.span_including(parameter, min(first - 1, -4), parameter.high, place)
    horizontal = sweeping.axis_of(parameter, is_short, span)
    weights = _weights(state, result, horizontal, not is_short)
    errors = _errors(state, result, horizontal)
    if is_short:
        weights.horizontal = horizontal._replace(label=_reading(state, parameter))
        return [heading, *sweeping.side_by_side(weights, errors)]
    is_quick = uses_qr(best) or len(best.data) * max(best.data.classes, 1) <= FEW
    if not (is_quick and region.applies(state)) or (height < 480 and width < 700):
        return [heading, weights, errors]
    touching = tangency(best, *region.chosen_pair(state))
    square = ResponsiveLayout(partial(region.arrange, state, touching))
    about = Paragraph(region.sentence(state, touching), size=12)
    if width > 1.2 * height:
        about.lines = 3
        return [heading, Row([Column([weights, errors], 1.3), Column([square, about])])]
    square.stretch = 2.2
    return [heading, weights, errors, Row([square, about], 1.45)]


def _reading(state: RenderState, parameter: SweepParameter) -> str:
    """Where the marker is, and how many weights are exactly 0 there."""
    best, place = state.snapshot.best.fit, _place(state, parameter)
    text = f"{parameter.label} = {number(round(place, 2))}" if math.isfinite(place) else "λ = 0"
    if state.model.power > 1:
        return text
    shrunk = best.weights.ravel()[penalised(best)]
    return f"{text}: {np.count_nonzero(shrunk == 0)} of {len(shrunk)} at 0"


def _symlog(weights: Array) -> Array:
    """A symmetric logarithm: linear near 0, and logarithmic beyond."""
    return np.arcsinh(weights / 0.3)


def _weight_axis(weights: Array) -> tuple[Callable[[Array], Array], ChartAxis]:
    """The weights' transform and axis: `_symlog` if they span many powers of ten."""
    sizes = np.nan_to_num(np.abs(weights), posinf=0.0).max(axis=1)
    if not sizes.max() > 8:
        return np.asarray, ChartAxis("", round_span([weights, 0.0]))
    powers = math.ceil(math.log10(sizes.max()))
    stride = math.ceil(powers / 3)
    low, high = round_span([_symlog(weights), 0.0])
    ticks = [(0.0, "0")]
    for power in range(0, powers + 1, stride):
        place, name = float(_symlog(np.array(10.0**power))), sweeping.power_of_ten(power)
        ticks += [(place, name), (-place, f"−{name}")]
    return _symlog, ChartAxis("", (low, high), tuple(t for t in ticks if low <= t[0] <= high))


def _weights(state: RenderState, result: Path, horizontal: ChartAxis, is_tall: bool) -> Chart:
    best, parameter, names = state.snapshot.best.fit, result.parameter, weight_names(state.snapshot)
    transform, vertical = _weight_axis(result.weights)
    lines, here = transform(result.weights.T), transform(best.weights.ravel())
    is_penalised, place = penalised(best), _place(state, parameter)
    shrunk, is_named = np.flatnonzero(is_penalised), is_tall and int(is_penalised.sum()) <= SERIES
    marks: list[Mark] = [Rule(y=0.0, colour="muted", width=1.0)]
    if not is_penalised.all():
        intercept = symbols_of(best.problem).weight(best.model.weight_symbol)
        free, label = lines[~is_penalised], f"{intercept}₀ (free)" * is_tall
        marks.append(Line(result.places, free, colour="muted", dash="dash", label=label))
    width = 2.0 if len(shrunk) <= (12 if is_tall else SERIES) else 1.0  # hairlines are quicker
    for k, first in enumerate(shrunk[:SERIES]):
        rows, label = lines[shrunk[k::SERIES]], names[first] * is_named
        marks.append(Line(result.places, rows, colour=series_colour(k), width=width, label=label))
    marks += sweeping.marker(parameter, place, vertical.span[1] if vertical.span else 0.0)
    if len(here) <= 12:
        marks.append(Dots(place, here, 3.0, colour="curve"))
    vertical = vertical._replace(label="weight" + ", frame units" * bool(frame_units(state)))
    title, drag = _reading(state, parameter) * is_tall, sweeping.parameter_drag(parameter, "path")
    return Chart(marks, horizontal._replace(label=""), vertical, title, drag, stretch=1.2)


def _errors(state: RenderState, result: Path, horizontal: ChartAxis) -> Chart:
    parameter = result.parameter
    span, place = sweeping.error_span(result.train, result.test), _place(state, parameter)
    marks: list[Mark] = [Line(result.places, result.train, colour="train", label="training")]
    if not np.isnan(result.test).all():
        marks.append(Line(result.places, result.test, colour="test", label=result.test_name))
    marks += sweeping.marker(parameter, place, span[1])
    vertical = ChartAxis(error_name(state.model), span)
    return Chart(marks, horizontal, vertical, drag=sweeping.parameter_drag(parameter, "errors"))


VIEW = PathView()
