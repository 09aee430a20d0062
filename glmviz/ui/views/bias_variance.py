"""Fits to many data sets beside the truth, and the parts of their error. PRML 3.5 and 3.6."""

import math
from functools import partial

import numpy as np

from glmviz.analysis import sweeps
from glmviz.analysis.bias_variance import Study, study
from glmviz.analysis.snapshot import Result
from glmviz.analysis.sweeps import Knob
from glmviz.analysis.wording import number
from glmviz.models.families import GAUSSIAN
from glmviz.models.setting import Setting
from glmviz.scene import choices, generators
from glmviz.scene.scene import Scene
from glmviz.ui.drawing.blocks import Block, Paragraph, Row
from glmviz.ui.drawing.chart import Chart, ChartAxis, round_span
from glmviz.ui.drawing.marks import Line, Mark
from glmviz.ui.drawing.roomwise import Roomwise
from glmviz.ui.presenter import Moment, Option
from glmviz.ui.scheduler import Job
from glmviz.ui.views import sweeping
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
        return [Roomwise(partial(_arrange, now, found))]


def _arrange(now: Moment, found: Study, width: float, height: float) -> list[Block]:
    says = caption("Bias: the mean misses the truth. Variance: the fits scatter.")
    if height < 330:
        return [says, Row([_fits(now, found, False), _parts(now, found, False)])]
    bias, variance, test = map(float, found.here)
    total = (
        f"bias² {number(bias, 2)} + variance {number(variance, 2)} + noise {number(found.noise, 2)}"
        f" = {number(bias + variance + found.noise)}; measured test error {number(test)}"
    )
    sums = Paragraph(total, size=12, bold=True, lines=1 if width > 600 else 2)
    return [says, _fits(now, found, True), _parts(now, found, True), sums]


def _fits(now: Moment, found: Study, has_room: bool) -> Chart:
    x, sets, source = found.x, len(found.fits), now.scene.source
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
    span = round_span([found.truth - room, found.truth + room])
    across, up = now.scene.names.axes(now.model)
    kind = "date" if now.scene.names.across.is_date else "number"
    title = f"{sets} sets of {source.size:,} point{'s' * (source.size > 1)}"
    ends = generators.extent_of(source)
    return Chart(marks, ChartAxis(across, ends, kind=kind), ChartAxis(up, span), title)


def _parts(now: Moment, found: Study, has_room: bool) -> Chart:
    knob, places, (bias, variance, test) = found.knob, found.places, found.along
    place, across = knob.place_of(now.snapshot.best.fit), sweeping.axis_of(knob)
    best = int(np.nan_to_num(bias + variance, nan=np.inf).argmin())
    if knob.is_log:  # the stretch about the best, where the trade is made
        low = min(places[best] - 6, math.floor(max(place, knob.low)) - 1)
        high = max(places[best] + 5, math.ceil(min(max(place, knob.low), knob.high)) + 1)
        across = across._replace(span=(max(round(low), knob.low), min(round(high), knob.high)))
    simplest = test[-1 if knob.is_log else 0]
    span = round_span([0.0, np.fmin(np.fmax(simplest, 1.5 * test[best]), 3 * test[best])])
    marks: list[Mark] = [
        *sweeping.marker(knob, place, span[1]),
        Line(places, bias, colour="train", label="bias²"),
        Line(places, variance, colour="series1", label="variance"),
        Line(places, bias + variance, colour="step", label="their sum" if has_room else "sum"),
        Line(places, test, colour="test", label="test error" if has_room else "test"),
    ]
    up = ChartAxis("squared error", span)
    return Chart(marks, across, up, drag=sweeping.turning(knob, "errors"))


VIEW = BiasVarianceView()
