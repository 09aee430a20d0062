"""Each weight and the errors against ln λ, and the constraint region that explains them."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from glmviz.analysis import constraint, sweeps
from glmviz.analysis.constraint import Touch
from glmviz.analysis.path import Path, path
from glmviz.analysis.sweeps import Knob
from glmviz.analysis.wording import number
from glmviz.models.data import Array
from glmviz.models.setting import Setting
from glmviz.scene import choices
from glmviz.scene.scene import Scene
from glmviz.ui.drawing.blocks import Block, Column, Paragraph, Row
from glmviz.ui.drawing.chart import Chart, ChartAxis, round_span
from glmviz.ui.drawing.marks import Dots, Line, Mark, Rule
from glmviz.ui.drawing.roomwise import Roomwise
from glmviz.ui.presenter import Moment, Option
from glmviz.ui.scheduler import Job
from glmviz.ui.theme import SERIES, series_colour
from glmviz.ui.views import sweeping
from glmviz.ui.views.path import region
from glmviz.ui.views.view import Need, Offer, View, caption, frame_units, need_points

SHOW = Option(
    "path-show",
    Setting(
        "Show",
        "The constraint region also appears beside the path, where there is room",
        str,
        choices={"path": "Path", "constraint": "Constraint"},
    ),
    "path",
)
FEW = 1000  # points × classes, up to which a GLM's contours are found while drawing


def _knob(now: Moment) -> Knob | None:
    return sweeps.strength_knob(now.model, len(now.scene.points))


def _penalise(method: str, scene: Scene) -> Scene:
    if not scene.model.has_likelihood:
        scene = choices.choose_model(scene, "logistic", 2)
    return choices.set_model(scene, method=method)


class PathView(View):
    def need(self, now: Moment) -> Need | None:
        if _knob(now) is not None:
            return need_points(now)
        model = "" if now.model.has_likelihood else "logistic regression with "
        offers = tuple(
            Offer(f"Use {model}{name}", partial(_penalise, method))
            for method, name in (("ridge", "ridge"), ("lasso", "the lasso"))
        )
        return Need("This view needs a penalty, or a prior, on the weights.", offers)

    def options(self, now: Moment) -> list[Option]:
        if not region.applies(now):
            return []
        has_choice = now[SHOW] == "constraint" and now.fit.coefficients.size > 2
        return [*(region.pair_options(now) if has_choice else []), SHOW]

    def offers(self, now: Moment) -> tuple[Offer, ...]:
        return sweeping.offer_test_points(now) if now[SHOW] == "path" else ()

    def request(self, now: Moment) -> Job:
        if now[SHOW] == "constraint" and region.applies(now):
            return Job(constraint.touch, now.snapshot.best.fit, *region.chosen_pair(now))
        knob = _knob(now)
        assert knob is not None
        return Job(path, sweeps.without(now.scene, knob), knob)

    def draw(self, now: Moment, found: Path | Touch) -> list[Block]:
        if isinstance(found, Touch):
            return [
                caption(region.sentence(now, found)),
                Roomwise(partial(region.arrange, now, found)),
                *frame_units(now),
            ]
        return [Roomwise(partial(_arrange, now, found)), *frame_units(now)]


def _place(now: Moment, knob: Knob) -> float:
    fit = now.snapshot.best.fit
    return math.log(fit.alpha) if fit.alpha else knob.place_of(fit.model)


def _span_of_change(now: Moment, found: Path) -> tuple[float, float]:
    """Leave out the weak penalties that change nothing."""
    moved = np.abs(found.weights - found.weights[0]).max(axis=1)
    first = found.places[(moved > 0.02 * np.abs(found.weights[0]).max()).argmax()]
    return sweeping.stretch(
        found.knob, min(first - 1, -4), found.knob.high, _place(now, found.knob)
    )


def _arrange(now: Moment, found: Path, width: float, height: float) -> list[Block]:
    best, is_short = now.snapshot.best.fit, height < sweeping.SHORT
    shrink = "reach exactly 0" if now.model.penalty.q <= 1 else "shrink"
    says = caption(f"Weights {shrink} as {found.knob.label[-1]} grows.", "Drag the line to set it.")
    across = sweeping.axis_of(found.knob, is_short, _span_of_change(now, found))
    weights, errors = _weights(now, found, across, not is_short), _errors(now, found, across)
    if is_short:
        weights.across = across._replace(label=_reading(now, found.knob))
        return [says, *sweeping.side_by_side(weights, errors)]
    is_quick = constraint.is_summarised(best) or len(best.data) * max(best.data.classes, 1) <= FEW
    if not (is_quick and region.applies(now)) or (height < 480 and width < 700):
        return [says, weights, errors]
    touch = constraint.touch(best, *region.chosen_pair(now))
    square, about = (
        Roomwise(partial(region.arrange, now, touch)),
        Paragraph(region.sentence(now, touch), size=12),
    )
    if width > 1.2 * height:
        about.lines = 3
        return [says, Row([Column([weights, errors], 1.3), Column([square, about])])]
    square.share = 2.2
    return [says, weights, errors, Row([square, about], 1.45)]


def _reading(now: Moment, knob: Knob) -> str:
    """Where the marker is, and how many weights are exactly 0 there."""
    best, place = now.snapshot.best.fit, _place(now, knob)
    said = f"{knob.label} = {number(round(place, 2))}" if math.isfinite(place) else "λ = 0"
    if now.model.penalty.q > 1:
        return said
    shrunk = best.weights.ravel()[constraint.penalised(best)]
    return f"{said}: {np.count_nonzero(shrunk == 0)} of {len(shrunk)} at 0"


def _squeezed(weights: Array) -> Array:
    """Even near 0, and logarithmic beyond."""
    return np.arcsinh(weights / 0.3)


def _weight_axis(weights: Array) -> tuple[Callable[[Array], Array], ChartAxis]:
    """Where a weight goes on the axis, which is squeezed if they span many powers of ten."""
    sizes = np.nan_to_num(np.abs(weights), posinf=0.0).max(axis=1)
    if not sizes.max() > 8:
        return np.asarray, ChartAxis("", round_span([weights, 0.0]))
    powers = math.ceil(math.log10(sizes.max()))
    stride = math.ceil(powers / 3)
    low, high = round_span([_squeezed(weights), 0.0])
    ticks = [(0.0, "0")]
    for power in range(0, powers + 1, stride):
        place, name = float(_squeezed(np.array(10.0**power))), sweeping.power_of_ten(power)
        ticks += [(place, name), (-place, f"−{name}")]
    return _squeezed, ChartAxis("", (low, high), tuple(t for t in ticks if low <= t[0] <= high))


def _weights(now: Moment, found: Path, across: ChartAxis, has_room: bool) -> Chart:
    best, knob, names = now.snapshot.best.fit, found.knob, region.names_of(now)
    height_of, up = _weight_axis(found.weights)
    lines, here = height_of(found.weights.T), height_of(best.weights.ravel())
    is_penalised, place = constraint.penalised(best), _place(now, knob)
    shrunk, is_named = np.flatnonzero(is_penalised), has_room and int(is_penalised.sum()) <= SERIES
    marks: list[Mark] = [Rule(y=0.0, colour="muted", width=1.0)]
    if not is_penalised.all():
        label = f"{names[0].split()[0]} (free)" * has_room
        marks.append(
            Line(found.places, lines[~is_penalised], colour="muted", dash="dash", label=label)
        )
    width = 2.0 if len(shrunk) <= (12 if has_room else SERIES) else 1.0  # hairlines are quicker
    for k, first in enumerate(shrunk[:SERIES]):
        rows, label = lines[shrunk[k::SERIES]], names[first] * is_named
        marks.append(Line(found.places, rows, colour=series_colour(k), width=width, label=label))
    marks += sweeping.marker(knob, place, up.span[1] if up.span else 0.0)
    if len(here) <= 12:
        marks.append(Dots(place, here, 3.0, colour="curve"))
    up = up._replace(label="weight" + ", frame units" * bool(frame_units(now)))
    title, drag = _reading(now, knob) * has_room, sweeping.turning(knob, "path")
    return Chart(marks, across._replace(label=""), up, title, drag, share=1.2)


def _errors(now: Moment, found: Path, across: ChartAxis) -> Chart:
    knob = found.knob
    span, place = sweeping.error_span(found.train, found.test), _place(now, knob)
    marks: list[Mark] = [Line(found.places, found.train, colour="train", label="training")]
    if not np.isnan(found.test).all():
        marks.append(Line(found.places, found.test, colour="test", label=found.test_name))
    marks += sweeping.marker(knob, place, span[1])
    up = ChartAxis(sweeps.error_name(now.model), span)
    return Chart(marks, across, up, drag=sweeping.turning(knob, "errors"))


VIEW = PathView()
