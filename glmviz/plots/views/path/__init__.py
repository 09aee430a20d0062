"""Each weight and the errors against ln λ, and the constraint region that explains them."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.notation.terms import has_named_terms
from glmviz.analysis.sweeps import (
    SweepParameter,
    error_name,
    errors_of,
    strength_parameter,
    without_parameter,
)
from glmviz.analysis.sweeps.path import Path, path
from glmviz.analysis.weight_space.constraint import (
    Tangency,
    penalised,
    tangencies,
    tangency,
    uses_qr,
)
from glmviz.fitting import Setting
from glmviz.fitting.limits import TINY_PENALTY, feels_tiny_penalties
from glmviz.fitting.registry import DEFAULT_CLASSIFIER
from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import (
    Block,
    Column,
    Paragraph,
    ResponsiveLayout,
    Row,
    Statistic,
    Statistics,
)
from glmviz.plots.chart import Chart, ChartAxis, round_span
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.marks import Dots, Line, Mark, Rule
from glmviz.plots.theme import SERIES, SMALL, series_colour
from glmviz.plots.views import sweeping
from glmviz.plots.views.path import region
from glmviz.plots.views.path.names import with_named_lines
from glmviz.plots.views.view import (
    Need,
    Offer,
    View,
    caption,
    frame_units,
    in_words,
    need_points,
    warning,
)
from glmviz.scene import Scene, choices
from glmviz.text import Labels, Notation, maths, number, spoken, tr, tr_noop, two_decimals

_HELP = tr_noop("The constraint region also appears beside the path, where there is room")
_CHARTS = {
    "path": tr_noop("Path"),
    "weights": tr_noop("Weights"),
    "errors": tr_noop("Errors"),
    "constraint": tr_noop("Constraint"),
    "ridge-and-lasso": tr_noop("Ridge and lasso"),
    "powers": tr_noop("Four powers"),
}
POWERS = {"ridge-and-lasso": (2.0, 1.0), "powers": (0.5, 1.0, 2.0, 4.0)}  # shown side by side
SHOW = Option("path-show", Setting(tr_noop("Show"), _HELP, str, choices=Labels(_CHARTS)), "path")
FEW = 1000  # points × classes, up to which a GLM's contours are found while drawing


def _parameter(state: RenderState) -> SweepParameter | None:
    parameter = strength_parameter(state.model, len(state.scene.points))
    if parameter and feels_tiny_penalties(state.model):
        return parameter._replace(low=round(math.log(TINY_PENALTY)))
    return parameter


def _shows_region(state: RenderState) -> bool:
    return state[SHOW] in ("constraint", *POWERS) and region.applies(state)


def _penalise(method: str, scene: Scene) -> Scene:
    if not scene.model.has_likelihood:
        scene = choices.choose_model(scene, DEFAULT_CLASSIFIER, scene.model.inputs)
    return choices.set_model(scene, method=method)


class PathView(View):
    aspect_ratio = 1.4

    def title(self, state: RenderState) -> str:
        return tr("Constraint region") if _shows_region(state) else ""

    def summary(self, state: RenderState) -> str:
        if _shows_region(state):
            return tr("The best fit within a budget")
        parameter = _parameter(state)
        return (
            Notation(tr("Drag the line to set ${symbol}$", symbol=parameter.symbol))
            if parameter
            else ""
        )

    def description(self, state: RenderState, result: Path | Tangency | list[Tangency]) -> str:
        if isinstance(result, list):
            return region.in_words(state, result)
        if isinstance(result, Tangency):
            return spoken(region.sentence(state, result))
        reading = in_words(_statistics(state, result.parameter))
        return f"{spoken(_trend(state, result.parameter))} {reading}"

    def need(self, state: RenderState) -> Need | None:
        compares_penalties = state[SHOW] in POWERS
        if state.model.has_penalty or (state.model.has_posterior and not compares_penalties):
            return need_points(state)
        labels = {"ridge": tr("Use ridge"), "lasso": tr("Use the lasso")}
        if not state.model.has_likelihood:
            labels = {
                "ridge": tr("Use logistic regression with ridge"),
                "lasso": tr("Use logistic regression with the lasso"),
            }
        offers = tuple(Offer(label, partial(_penalise, method)) for method, label in labels.items())
        if state.model.has_posterior:
            return Need(tr("This picture compares penalties, and the model has a prior."), offers)
        return Need(tr("This view needs a penalty, or a prior, on the weights."), offers)

    def options(self, state: RenderState) -> list[Option]:
        has_choice = _shows_region(state) and state.fit.coefficients.size > 2
        return [*(region.pair_options(state) if has_choice else []), SHOW]

    def offers(self, state: RenderState) -> tuple[Offer, ...]:
        return sweeping.offer_test_points(state) if state[SHOW] in ("path", "errors") else ()

    def request(self, state: RenderState) -> Job:
        if _shows_region(state):
            best, pair = state.snapshot.best.fit, region.chosen_pair(state)
            if powers := POWERS.get(state[SHOW]):
                return Job(tangencies, best, powers, *pair)
            return Job(tangency, best, *pair)
        parameter = _parameter(state)
        assert parameter is not None
        return Job(path, without_parameter(state.scene, parameter), parameter)

    def draw(self, state: RenderState, result: Path | Tangency | list[Tangency]) -> list[Block]:
        if isinstance(result, list):
            return [region.side_by_side(state, result)]
        if isinstance(result, Tangency):
            sentence = warning(region.sentence(state, result))
            held = [caption(tr(region.HELD))] * result.holds_others
            panel = region.chart(state, result), PanelShape(1.3, max_stretch=1.7)
            return [Figure([panel], sentence, [*held, *frame_units(state)])]
        notes = frame_units(state) if state[SHOW] != "errors" else []
        notes += sweeping.about_the_test_points(state) if state[SHOW] != "weights" else []
        text: list[Block] = [_statistics(state, result.parameter)]
        if state[SHOW] in ("constraint", *POWERS):
            text += warning(tr(region.MISSING))
        return [Figure(_panels(state, result), text, notes)]


def _place(state: RenderState, parameter: SweepParameter) -> float:
    fit = state.snapshot.best.fit
    return math.log(fit.alpha) if fit.alpha else parameter.place_of(fit.model)


def _trend(state: RenderState, parameter: SweepParameter) -> str:
    if state.model.power <= 1:
        return Notation(tr("Weights reach exactly 0 as ${symbol}$ grows.", symbol=parameter.symbol))
    return Notation(tr("Weights shrink as ${symbol}$ grows.", symbol=parameter.symbol))


def _horizontal(state: RenderState, result: Path, is_many: bool) -> ChartAxis:
    """The axis, without the weak penalties that change nothing, once it is known which they are."""
    parameter = result.parameter
    if result.places[0] > parameter.low:
        return sweeping.axis_of(parameter, (parameter.low, parameter.high))
    moved = np.abs(result.weights - result.weights[0]).max(axis=1)
    first = result.places[(moved > 0.02 * np.abs(result.weights[0]).max()).argmax()]
    low, high, place = min(first - 1, -4), parameter.high, _place(state, parameter)
    if is_many and (moving := np.abs(np.diff(result.weights, axis=0)).max(axis=1) > 1e-6).any():
        high = math.ceil(result.places[1:][moving][-1] + 0.5)  # and the strong ones that leave none
    return sweeping.axis_of(parameter, sweeping.span_including(parameter, low, high, place))


def _panels(state: RenderState, result: Path) -> list[tuple[Block, PanelShape]]:
    best = state.snapshot.best.fit
    is_many = has_named_terms(state.scene) and best.coefficients.size > SERIES
    horizontal = _horizontal(state, result, is_many)
    weights, errors = _weights(state, result, horizontal), _errors(state, result, horizontal)
    if alone := {"weights": weights, "errors": errors}.get(state[SHOW]):
        return [(alone, PanelShape(1.7, max_stretch=8))]
    if is_many:
        both = ResponsiveLayout(partial(_mostly_weights, weights, errors))
        return [(both, PanelShape(4.0, max_stretch=8))]
    panels = [(weights, PanelShape(1.7, priority=2)), (errors, PanelShape(1.7, priority=1))]
    is_quick = uses_qr(best) or len(best.data) * max(best.data.classes, 1) <= FEW
    if is_quick and region.applies(state):
        touching = ResponsiveLayout(lambda *_: _region(state))  # found only if there is room
        panels.append((touching, PanelShape(1.0, min_size=(280, 260), share=0.45)))
    return panels


def _mostly_weights(weights: Block, errors: Block, width: float, height: float) -> list[Block]:
    """The named lines take most of the room. The errors stand beside or under them, or give way."""
    both: list[Block] = [Column([weights], 2.4), errors]
    if width >= max(800, 1.7 * height):
        return [Row(both)]
    return both if height >= 440 else [weights]


def _region(state: RenderState) -> list[Block]:
    touching = tangency(state.snapshot.best.fit, *region.chosen_pair(state))
    about = Notation(
        f"{region.sentence(state, touching)} {tr(region.HELD) * touching.holds_others}"
    )
    return [region.chart(state, touching), Paragraph(about, "muted", SMALL, lines=3)]


def _statistics(state: RenderState, parameter: SweepParameter) -> Statistics:
    """Where the line is; the errors there, if they are alone; and how many weights are 0."""
    best, place = state.snapshot.best.fit, _place(state, parameter)
    items = [Statistic(sweeping.name_of(parameter), two_decimals(place))]
    if not math.isfinite(place):
        items = [Statistic(maths(parameter.symbol), "0")]
    if state[SHOW] == "errors":
        train, test = errors_of(state.snapshot.scene, state.snapshot.best)
        errors = (tr("Training error"), train, "train"), (tr("Test error"), test, "test")
        items += [Statistic(name, number(at), hue) for name, at, hue in errors if math.isfinite(at)]
    if state.model.power <= 1:
        shrunk = best.weights.ravel()[penalised(best)]
        zeros = tr("{part:,} of {whole:,}", part=np.count_nonzero(shrunk == 0), whole=len(shrunk))
        items.append(Statistic(tr("Weights that are exactly zero"), zeros))
    return Statistics(items)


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


def _weights(state: RenderState, result: Path, horizontal: ChartAxis) -> Block:
    best, parameter = state.snapshot.best.fit, result.parameter
    transform, vertical = _weight_axis(result.weights)
    lines, here = transform(result.weights.T), transform(best.weights.ravel())
    is_penalised, place = penalised(best), _place(state, parameter)
    is_named, marks = has_named_terms(state.scene), list[Mark]()
    if not is_named:
        marks.append(Rule(y=0.0, colour="outline", width=1.0))
        marks += _numbered_lines(state, result.places, lines, is_penalised)
    marks += sweeping.marker(parameter, place, vertical.span or (0.0, 1.0))
    if len(here) <= 12:
        marks.append(Dots(np.full(len(here), place), here, 3.0, colour=sweeping.MARKER))
    vertical = vertical._replace(label=tr("weights"))
    chart = Chart(marks, horizontal, vertical, drag=sweeping.parameter_drag(parameter, "path"))
    if not is_named:
        return chart
    names = state.term_names
    if best.coefficients.ndim == 2:
        names = [f"{term}, {name}" for name in state.snapshot.best.split.classes for term in names]
    return ResponsiveLayout(
        partial(with_named_lines, chart, result.places, lines, names, is_penalised)
    )


def _numbered_lines(
    state: RenderState, places: Array, lines: Array, is_penalised: Array
) -> list[Mark]:
    shrunk, names, marks = np.flatnonzero(is_penalised), state.weight_names, list[Mark]()
    if not is_penalised.all():
        free, label = (
            lines[~is_penalised],
            Notation(tr("${weight}_0$, free", weight=state.symbols.letters.weight)),
        )
        marks.append(Line(places, free, colour="muted", width=1.5, dash="dash", label=label))
    is_few = len(shrunk) <= SERIES
    for k, first in enumerate(shrunk[:SERIES]):
        rows, name = lines[shrunk[k::SERIES]], names[first] if is_few else ""
        width = 2.0 if is_few else 1.0  # hairlines are quicker, and hide less of each other
        marks.append(Line(places, rows, colour=series_colour(k), width=width, label=name))
    return marks


def _errors(state: RenderState, result: Path, horizontal: ChartAxis) -> Chart:
    parameter = result.parameter
    span, place = sweeping.error_span(result.train, result.test), _place(state, parameter)
    marks: list[Mark] = [Line(result.places, result.train, colour="train", label=tr("training"))]
    if not np.isnan(result.test).all():
        marks.append(Line(result.places, result.test, colour="test", label=tr("test")))
    marks += sweeping.marker(parameter, place, span)
    vertical = ChartAxis(error_name(state.fit.problem), span)
    return Chart(marks, horizontal, vertical, drag=sweeping.parameter_drag(parameter, "errors"))


VIEW = PathView()
