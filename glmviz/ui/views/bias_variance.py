"""Fits to many data sets beside the truth, and the parts of their error. PRML 3.5 and 3.6."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from glmviz.analysis import sweeps
from glmviz.analysis.bias_variance import Study, study
from glmviz.analysis.snapshot import Result
from glmviz.analysis.sweeps import Knob
from glmviz.analysis.wording import number
from glmviz.models.data import Frame
from glmviz.models.families import GAUSSIAN
from glmviz.models.model import Model
from glmviz.models.setting import Setting
from glmviz.scene import choices, generators
from glmviz.scene.scene import Names, Scene, Source
from glmviz.ui.drawing.blocks import Block, Paragraph
from glmviz.ui.drawing.chart import Chart, ChartAxis, round_span
from glmviz.ui.drawing.marks import Line, Mark
from glmviz.ui.drawing.roomwise import Roomwise
from glmviz.ui.presenter import Moment, Option
from glmviz.ui.scheduler import Job
from glmviz.ui.views import sweeping
from glmviz.ui.views.data_axes import data_axes
from glmviz.ui.views.view import Need, Offer, View, caption

AGAINST = Option(
    "bias-variance-against",
    Setting(
        "Against",
        "The setting that trades bias for variance",
        str,
        choices={"strength": "Penalty or prior", "size": "Model size"},
    ),
    "strength",
)
SHOWN = 20  # fits, as in PRML's figure


def _knob(now: Moment) -> Knob:
    size = now.scene.source.size if now.scene.source else 0
    strength = sweeps.strength_knob(now.model, size) if now[AGAINST] == "strength" else None
    return strength or sweeps.size_knob(now.model)


def _freeze(result: Result, scene: Scene) -> Scene:
    """The curve between the outermost points, with noise like their scatter about it."""
    fit, frame = result.fit, scene.frame
    left, right = fit.data.x[0].min(), fit.data.x[0].max()
    if left == right:
        left, right = frame.left, frame.right
    x = np.linspace(left, right, 400)
    scatter = (result.train.rmse or 0.0) / frame.up.half
    noise = round(min(max(scatter, 0.1), 1.0), 2)
    return generators.freeze_truth(scene, x, fit.mean(fit.features.design((x,))), noise)


class BiasVarianceView(View):
    def need(self, now: Moment) -> Need | None:
        source, model = now.scene.source, now.model
        if source and generators.truth_of(source):
            if sweeps.has_fresh_points(now.scene):
                return None
            kind = generators.kind_of(source)
            label = model.but(kind=kind, inputs=1).label
            offer = Offer(f"Use {label}", partial(choices.choose_model, kind=kind, inputs=1))
            return Need("This view needs a model of the kind that the truth describes.", (offer,))
        name = generators.suited_to("linear" if model.classifies else model.kind)
        label = f"Use the {generators.GENERATORS[name].label.lower()} generator"
        offers = [Offer(label, partial(generators.generate, name=name))]
        if model.family is GAUSSIAN and len(now.fit.data) and now.fit.status != "diverged":
            offers.append(
                Offer("Use this curve as the truth", partial(_freeze, now.snapshot.shown))
            )
        text = "This view needs a known truth: a curve to draw many data sets from."
        return Need(text, tuple(offers))

    def options(self, now: Moment) -> list[Option]:
        return [AGAINST] if sweeps.strength_knob(now.model, 0) else []

    def request(self, now: Moment) -> Job:
        return Job(study, now.scene.source, now.scene.frame, now.model, _knob(now))

    def draw(self, now: Moment, found: Study) -> list[Block]:
        return [_picture(Setup(now.model, now.scene.source, now.scene.names), found)]


class Setup(NamedTuple):
    """All that the picture takes from the scene. The points are not among it."""

    model: Model
    source: Source | None
    names: Names


@lru_cache(maxsize=1)  # so that dragging a point repaints nothing here
def _picture(setup: Setup, found: Study) -> Block:
    return Roomwise(partial(_arrange, setup, found))


def _arrange(setup: Setup, found: Study, width: float, height: float) -> list[Block]:
    says = "Bias: the mean misses the truth. Variance: the fits scatter."
    if math.isnan(found.knob.place_of(setup.model)):
        says += " Each fit chooses its own α; the curves hold it fixed."
    has_room = height >= sweeping.SHORT
    fits, parts = _fits(setup, found, has_room), _parts(setup, found, has_room)
    if not has_room:
        fits.across = fits.across._replace(label=f"{fits.across.label} ({len(found.fits)} sets)")
        return [caption(says), *sweeping.side_by_side(fits, parts)]
    sums = Paragraph(_sum(found), size=12, bold=True, lines=1 if width > 600 else 2)
    return [caption(says), fits, parts, sums]


def _decimals(value: float, digits: int) -> int:
    """The decimal places that show `value` to this many significant digits."""
    return digits - 1 - math.floor(math.log10(value)) if 0 < value < math.inf else 0


def _sum(found: Study) -> str:
    """The parts of the error, rounded alike so that they add up as printed."""
    bias, variance, test = map(float, found.here)
    terms = {"bias²": bias, "variance": variance, "noise": found.noise}
    if found.blurs_bias(found.here.variance):
        terms = {"(bias² + variance)": bias + variance, "noise": found.noise}
    total = sum(terms.values())
    # Three digits of the total, or up to six where the noise would otherwise have under two.
    decimals = max(
        _decimals(total, 3), min(_decimals(found.noise or total, 2), _decimals(total, 6))
    )
    rounded = {name: round(value, decimals) for name, value in terms.items()}

    def text(value: float) -> str:
        return f"{value:.{decimals}f}" if 0 < decimals < 7 else number(round(value, decimals), 7)

    parts = " + ".join(f"{name} {text(value)}" for name, value in rounded.items())
    return f"{parts} = {text(sum(rounded.values()))}; measured test error {text(test)}"


def _fits(setup: Setup, found: Study, has_room: bool) -> Chart:
    x, sets, source = found.x, len(found.fits), setup.source
    assert source is not None
    shown = found.fits[:SHOWN]
    label = f"{len(shown)} of the fits" if has_room and sets > SHOWN else "fits"
    marks = [
        Line(x[::2], shown[:, ::2], colour="curve", width=1.0, alpha=0.35, label=label),
        Line(x, found.fits.mean(axis=0), label="their mean" if has_room else "mean"),
        Line(x, found.truth, colour="truth", dash="dash", label="truth"),
    ]
    # Set by the truth alone, so that the fits are seen to spread as the setting changes.
    room = max(1.5 * math.sqrt(found.noise), 0.15 * np.ptp(found.truth))
    floor = -np.inf if setup.model.family is GAUSSIAN else 0.0
    span = round_span([np.maximum(found.truth - room, floor), found.truth + room])
    across, up = data_axes(setup.names, setup.model, Frame(*generators.extent_of(source), *span))
    title = f"{sets} sets of {source.size:,} point{'s' * (source.size > 1)}"
    return Chart(marks, across, up, title * has_room)


def _parts(setup: Setup, found: Study, has_room: bool) -> Chart:
    knob, places, (bias, variance, test) = found.knob, found.places, found.along
    place = knob.place_of(setup.model)
    best = int(np.nan_to_num(bias + variance, nan=np.inf).argmin())
    # The stretch about the best, where the trade is made.
    near = (
        sweeping.stretch(knob, places[best] - 4, places[best] + 3, place) if knob.is_log else None
    )
    across = sweeping.axis_of(knob, not has_room, near)
    curves = np.array([bias, variance, bias + variance, test])
    curves[0, found.blurs_bias(variance)] = np.nan
    if not knob.is_log and np.fmax.reduce(test) > 100 * test[best] > 1e-12 * test[0]:
        # Large models are wrong by powers of ten, so the axis is logarithmic. It would magnify
        # the sampling error in a small bias², so that line stops sooner.
        curves[0, np.logical_or.accumulate(bias < 3 * variance / len(found.fits))] = np.nan
        curves, middle = np.log10(curves), round(math.log10(test[best]))
        powers = range(middle - 2, middle + 5, 1 if has_room else 2)
        span = middle - 2.3, middle + 4.3
        up = ChartAxis("squared error", span, tuple((p, sweeping.power_of_ten(p)) for p in powers))
    else:
        simplest = test[-1 if knob.is_log else 0]
        span = round_span([0.0, np.fmin(np.fmax(simplest, 1.5 * test[best]), 3 * test[best])])
        up = ChartAxis("squared error", span)
    marks: list[Mark] = [
        *sweeping.marker(knob, place, span[1]),
        Line(places, curves[0], colour="train", label="bias²"),
        Line(places, curves[1], colour="series1", label="variance"),
        Line(
            places, curves[2], colour="step", dash="dash", label="their sum" if has_room else "sum"
        ),
        Line(places, curves[3], colour="test", label="test error" if has_room else "test"),
    ]
    return Chart(marks, across, up, drag=sweeping.turning(knob, "errors"))


VIEW = BiasVarianceView()
