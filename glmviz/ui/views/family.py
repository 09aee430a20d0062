"""The exponential family: p(y; η), its b, T and A, A's slope and curvature, and the responses."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from glmviz.analysis import family as maths
from glmviz.analysis.family import FAMILIES, Member, Span
from glmviz.analysis.pointing import Spot, place_in_words, spot_of
from glmviz.analysis.snapshot import Result
from glmviz.analysis.wording import number
from glmviz.models.families import BERNOULLI, GAMMA, GAUSSIAN, POISSON, Family
from glmviz.models.pause import checkpoint
from glmviz.models.setting import Setting
from glmviz.scene.scene import Scene
from glmviz.ui.drawing.blocks import Block, Formula, Paragraph, Row
from glmviz.ui.drawing.chart import Chart, ChartAxis, Drag, round_span
from glmviz.ui.drawing.marks import Band, Bars, Dots, Line, Mark, Rule, Sticks
from glmviz.ui.drawing.roomwise import Roomwise, SharedLegend
from glmviz.ui.drawing.typesetting import svg_of
from glmviz.ui.presenter import Moment, Option, switch
from glmviz.ui.scheduler import Job
from glmviz.ui.views.view import View, caption

_CHOICES = {"model": "The model's", **{name: family.label for name, family in FAMILIES.items()}}
FAMILY = Option("family-name", Setting("Family", "Which to show", str, choices=_CHOICES), "model")
NOISE = switch("family-noise", "Fitted dispersion", "Overlay p(y) with the fitted noise", False)
ETA = Option("family-eta", Setting("η", "The natural parameter"), math.nan)  # once it is dragged
ETA_PROBE = "family-eta-probe"  # where the probe was then

MEAN, VARIANCE = "curve", "series1"
FORM = r"p(y; \eta) = b(y) \, \exp(\eta \, T(y) - A(\eta))"
PARTS = {
    family: rf"b(y) = {base}, \quad T(y) = y, \quad A(\eta) = {log_partition}"
    for family, base, log_partition in (
        (GAUSSIAN, r"e^{-y^2/2} / \sqrt{2\pi}", r"\eta^2 / 2"),
        (BERNOULLI, "1", r"\ln(1 + e^{\eta})"),
        (POISSON, r"1 / y!", r"e^{\eta}"),
        (GAMMA, "1", r"-\ln({-\eta})"),
    )
}


class Found(NamedTuple):
    one: Member
    etas: Span
    source: str  # "fit", "hand" or "nothing"
    label: int | None  # the class that y = 1 stands for
    dispersion: float | None


def _family(now: Moment) -> Family:
    return FAMILIES.get(now[FAMILY]) or maths.family_of(now.model)


def _probe_text(scene: Scene) -> str:
    return "" if scene.look.probe is None else repr(scene.look.probe)


def _dragged_eta(now: Moment) -> float | None:
    """It holds until the canvas is hovered or the probe moves, if the fit then has a say."""
    has_probe_moved = now.scene.look.options.get(ETA_PROBE, "") != _probe_text(now.scene)
    is_overruled = _family(now) is maths.family_of(now.model) and (now.cursor or has_probe_moved)
    return None if is_overruled or math.isnan(now[ETA]) else now[ETA]


def _hold(family: Family, etas: Span, scene: Scene, eta: float, _: float = 0.0) -> Scene:
    held = {ETA.key: maths.nearest_eta(family, etas, eta), ETA_PROBE: _probe_text(scene)}
    return scene.but(look=scene.look.with_options(**held))  # type: ignore[arg-type]


def _hold_score(family: Family, etas: Span, scene: Scene, z: float, _: float) -> Scene:
    return _hold(family, etas, scene, float(family.natural(np.array(z))))


def _find(result: Result, family: Family, spot: Spot | None, dragged: float | None) -> Found:
    for latex in (FORM, PARTS[family]):  # slow the first time, so best done before painting
        svg_of(latex)
        checkpoint()
    is_own = family is maths.family_of(result.fit.model)
    anchor, label, source = maths.RESTING[family], None, "nothing"
    fitted = maths.fitted_eta(result.fit, spot) if is_own and spot else None
    if fitted and maths.is_drawable(family, fitted[0]):
        (anchor, label), source = fitted, "fit"
    eta = anchor
    if dragged is not None and maths.is_drawable(family, dragged):
        eta, label, source = dragged, None, "hand"
    dispersion = maths.fitted_dispersion(result) if is_own else None
    etas = maths.eta_span(family, anchor, eta)
    return Found(maths.member(family, eta), etas, source, label, dispersion)


def _distribution(now: Moment, found: Found) -> Chart:
    one, family = found.one, found.one.family
    over = maths.y_span(one, found.etas)
    y, p = maths.distribution(one, over)
    marks: list[Mark] = [
        Band(y, 0 * p, p, 0, colour="train", alpha=0.25),
        Line(y, p, colour="train"),
    ]
    if family.is_discrete:
        marks = [
            Bars(y, p, (0.5 if len(y) == 2 else 0.8) * (y[1] - y[0]), colour="train", alpha=0.6)
        ]
    tallest = 1.0 if family is BERNOULLI else p.max()
    if found.dispersion and now[NOISE]:
        y, p = maths.distribution(one, over, found.dispersion)
        marks.append(Line(y, p, colour="ink", width=1.5, dash="dash", label="fitted"))
        tallest = max(tallest, p.max() if found.dispersion < 1 else 0.0)
    top, sd = round_span([0, tallest])[1], math.sqrt(one.variance)
    marks.append(Rule(x=one.mean, colour=MEAN))
    marks.append(Sticks(one.mean - sd, top / 3, one.mean + sd, top / 3, colour=VARIANCE, width=3))
    across = ChartAxis("y", over, kind="whole" if family.is_discrete else "number")
    if family is BERNOULLI:
        across = across._replace(ticks=((0, "0"), (1, "1")))
    return Chart(marks, across, ChartAxis("p(y; η)", (0.0, top)))


def _log_partition(found: Found) -> Chart:
    one, (low, high) = found.one, found.etas
    eta, heights = maths.log_partition_curve(one.family, found.etas)
    least, most = heights.min(), heights[eta <= high].max()
    near = one.eta + (high - low) * np.linspace(-0.3, 0.3, 25)
    marks = [
        Rule(x=one.eta, colour="muted", width=1.0, dash="dot"),
        Line(eta, heights, colour="ink"),
        Line(near, maths.touching(one, near, 2), colour=VARIANCE, dash="dash"),
        Line(near[::24], maths.touching(one, near[::24], 1), colour=MEAN),
        Dots(one.eta, one.log_partition, 7, colour="accent"),
    ]
    across = ChartAxis("η", (low - 0.03 * (high - low), high + 0.03 * (high - low)))
    up = ChartAxis("A(η)", (least - 0.18 * (most - least), most + 0.06 * (most - least)))
    return Chart(marks, across, up, drag=Drag("Set η", partial(_hold, one.family, found.etas)))


def _responses(now: Moment, found: Found) -> Chart:
    one, family = found.one, found.one.family
    reach = max(found.etas[1] if family in (GAUSSIAN, BERNOULLI) else 4.0, 1.1 * abs(one.score))
    z = reach * np.linspace(-1, 1, 61)
    marks: list[Mark] = []
    for name, users in (("z", [GAUSSIAN]), ("exp z", [POISSON, GAMMA]), ("σ(z)", [BERNOULLI])):
        h, is_own = np.fmin(users[0].mean(z), 1e300), family in users
        colour = (
            MEAN
            if is_own
            else "series3"
            if name == "z"
            else "series4"
            if "x" in name
            else "series2"
        )
        marks.append(Line(z, h, colour=colour, width=2.0 if is_own else 1.4, label=name))
    # The step is 1 at z = 0, where the sigmoid is a half.
    step = Sticks([-reach, 0], [0, 1], [0, reach], [0, 1], colour="ink", label="perceptron")
    marks += [step, Dots(0, 0, 3.5, colour="paper"), Dots(0, 0, 3, ring=1.3), Dots(0, 1, 4)]
    marks.append(Dots(one.score, one.mean, 7, colour="accent"))
    low, high = -0.4, 1.5
    if not low < 1.1 * one.mean < high:
        low, high = round_span([low, high, 1.1 * one.mean])
    across = ChartAxis(
        "z = θᵀφ(x)" + (" = −ln(−η)" if family is GAMMA else " = η"), (-reach, reach)
    )
    drag = Drag("Set the score", partial(_hold_score, family, found.etas))
    return Chart(marks, across, ChartAxis("response, h", (low, high)), drag=drag)


def _source(now: Moment, found: Found) -> str:
    """Where η comes from."""
    text = f"η = {number(found.one.eta)}"
    if found.one.family is GAMMA:
        text = f"η = −1/h = {number(found.one.eta)}"
    if found.source != "fit" or (spot := spot_of(now.scene, now.cursor)) is None:
        return text + ", set by hand" * (found.source == "hand")
    return f"{text} at the {spot.name}, {place_in_words(now.scene, spot)}"


def _remarks(now: Moment, found: Found) -> str:
    family, model, remarks = found.one.family, now.model, []
    if family is not maths.family_of(model):
        remarks.append("This is not the model's family, so the canvas leaves η alone.")
    if found.label is not None:
        remarks.append(f"y = 1 means class {now.snapshot.shown.split.classes[found.label][:24]}.")
    if found.source == "fit" and not model.has_likelihood:
        remarks.append("The perceptron uses only η's sign.")
    if found.source == "fit" and now.fit.root is not None and family is not GAUSSIAN:
        remarks.append("η is at the mean weights; the canvas averages over them.")
    if found.dispersion:
        name = "1/shape" if family is GAMMA else "1/β"
        variance = number(found.one.variance * found.dispersion)
        remarks.append(f"Drawn at dispersion 1; the fit's variance is A″ × {name} = {variance}.")
    elif family is GAMMA:
        remarks.append("Drawn at shape 1, where Gamma is the exponential.")
    if family is model.family and maths.units_of(now.fit) != maths.Scale():
        remarks.append("y and η are in frame units.")
    return " ".join(remarks)


def _arrange(now: Moment, found: Found, width: float, height: float) -> list[Block]:
    one, is_large = found.one, width >= 700 and height >= 450
    size = 16 if is_large else 12
    keys = [
        Rule(colour=MEAN, label=f"slope A′ = mean = {number(one.mean)}"),
        Rule(colour=VARIANCE, label=f"curvature A″ = variance = {number(one.variance)}"),
    ]
    charts = [_log_partition(found), _distribution(now, found)]
    words = [Paragraph(_source(now, found), size=size, bold=True), SharedLegend(keys, size - 1)]
    parts = Formula(PARTS[one.family], size=size + 3, align=0.5)
    if height < 360:
        return [parts, Row([*charts, _responses(now, found)] if width > 620 else charts), *words]
    form = Formula(FORM, size=size + 3, align=0.5)
    remarks = Paragraph(_remarks(now, found), "muted", 12, lines=1 if is_large else 2)
    return [form, parts, Row(charts, 1.1), *words, remarks, _responses(now, found)]


class FamilyView(View):
    follows_cursor = True

    def options(self, now: Moment) -> list[Option]:
        has_dispersion = _family(now) is now.model.family and _family(now) in (GAUSSIAN, GAMMA)
        return [FAMILY] + [NOISE] * has_dispersion

    def request(self, now: Moment) -> Job:
        spot = spot_of(now.scene, now.cursor)
        return Job(_find, now.snapshot.shown, _family(now), spot, _dragged_eta(now))

    def draw(self, now: Moment, found: Found) -> list[Block]:
        says = "Drag η along A(η), or hover the canvas, and watch p(y) move."
        return [caption(says), Roomwise(partial(_arrange, now, found))]


VIEW = FamilyView()
