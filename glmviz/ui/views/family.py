"""The exponential family: p(y; η), its b, T and A, A's slope and curvature, and the responses."""

import math
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from glmviz.analysis import family as maths
from glmviz.analysis.brevity import shortened
from glmviz.analysis.family import FAMILIES, Member, Span
from glmviz.analysis.pointing import Spot, place_in_words, spot_of
from glmviz.analysis.snapshot import Result
from glmviz.analysis.wording import number
from glmviz.models.data import Scale
from glmviz.models.families import BERNOULLI, GAMMA, GAUSSIAN, POISSON, Family
from glmviz.models.setting import Setting
from glmviz.pause import checkpoint
from glmviz.scene.scene import Scene
from glmviz.ui.drawing.blocks import Block, Formula, Paragraph, Row
from glmviz.ui.drawing.chart import Chart, ChartAxis, Drag
from glmviz.ui.drawing.marks import Band, Bars, Dots, Line, Mark, Rule, Sticks, Text
from glmviz.ui.drawing.roomwise import Roomwise
from glmviz.ui.drawing.ticks import round_step, ticks
from glmviz.ui.drawing.typesetting import svg_of
from glmviz.ui.presenter import Moment, Option, switch
from glmviz.ui.scheduler import Job
from glmviz.ui.views.view import View, caption

_CHOICES = {"model": "The model's", **{name: family.label for name, family in FAMILIES.items()}}
FAMILY = Option("family-name", Setting("Family", "Which to show", str, choices=_CHOICES), "model")
NOISE = switch("family-noise", "Fitted dispersion", "Overlay p(y) with the fitted noise", False)
ETA = Option("family-eta", Setting("η", "The natural parameter"), math.nan)  # once it is dragged
ETA_PROBE = Option("family-eta-probe", Setting("Probe", "Where it was then", str), "")

MEAN, VARIANCE = "curve", "truth"
TALLEST = 5.0  # response; room for more would flatten the sigmoid and the step
RESPONSES = (
    ("z", "series3", [GAUSSIAN]),
    ("exp z", "series0", [POISSON, GAMMA]),
    ("σ(z)", "series2", [BERNOULLI]),
)
FORM = r"p(y; \eta) = b(y) \, \exp(\eta \, T(y) - A(\eta))"
PARTS: dict[Family, str] = {
    family: rf"b(y) = {base}, \quad T(y) = y, \quad A(\eta) = {log_partition}"
    for family, base, log_partition in (
        (GAUSSIAN, r"\exp({-y^2/2}) / \sqrt{2\pi}", r"\eta^2 / 2"),
        (BERNOULLI, "1", r"\ln(1 + \exp \eta)"),
        (POISSON, r"1 / y!", r"\exp \eta"),
        (GAMMA, "1", r"{-\ln}({-\eta})"),
    )
}


class Found(NamedTuple):
    one: Member
    etas: Span
    source: str  # "fit", "hand", "nothing", or a fit that is "too far" out to draw
    label: int | None  # the class that y = 1 stands for
    dispersion: float | None


def _family(now: Moment) -> Family:
    return FAMILIES.get(now[FAMILY]) or maths.family_of(now.model)


def _probe_text(scene: Scene) -> str:
    return "" if scene.look.probe is None else repr(scene.look.probe)


def _follows_fit(now: Moment) -> bool:
    return _family(now) is maths.family_of(now.model) and maths.sets_eta(now.fit)


def _dragged_eta(now: Moment) -> float | None:
    """It holds until the canvas is hovered or the probe moves, if the fit then has a say."""
    probe = _probe_text(now.scene)
    has_probe_moved = now.scene.look.options.get(ETA_PROBE.key, probe) != probe
    is_overruled = _follows_fit(now) and (now.cursor is not None or has_probe_moved)
    return None if is_overruled or math.isnan(now[ETA]) else now[ETA]


def _hold(family: Family, etas: Span, scene: Scene, eta: float, _: float = 0.0) -> Scene:
    step = round_step((etas[1] - etas[0]) / 400)  # so that round values, such as 0, can be hit
    eta = maths.nearest_eta(family, etas, step * round(eta / step))
    return ETA_PROBE.set(ETA.set(scene, eta), _probe_text(scene))


def _hold_score(family: Family, etas: Span, scene: Scene, z: float, _: float) -> Scene:
    with np.errstate(over="ignore"):
        eta = float(family.natural(np.array(z)))
    return _hold(family, etas, scene, maths.nearest_eta(family, etas, eta))


def _find(result: Result, family: Family, spot: Spot | None, dragged: float | None) -> Found:
    for latex in (FORM, PARTS[family]):  # slow the first time, so best done before painting
        svg_of(latex)
        checkpoint()
    is_own = family is maths.family_of(result.fit.model)
    anchor, label, source = maths.RESTING[family], None, "nothing"
    if spot is not None:
        fitted = maths.fitted_eta(result.fit, spot)
        source = "fit" if maths.is_drawable(family, fitted[0]) else "too far"
        anchor, label = fitted if source == "fit" else (anchor, None)
    eta = anchor
    if dragged is not None and maths.is_drawable(family, dragged):
        eta, label, source = dragged, None, "hand"
    dispersion = maths.fitted_dispersion(result) if is_own else None
    etas = maths.eta_span(family, anchor, eta)
    return Found(maths.member(family, eta), etas, source, label, dispersion)


def _across(label: str, span: Span, kind: str = "number") -> ChartAxis:
    """These charts are narrow, and the usual spacing would leave a single tick."""
    found = ticks(*span, 6, kind)
    return ChartAxis(label, span, found if all(len(text) < 5 for _, text in found) else None, kind)


def _distribution(now: Moment, found: Found) -> Chart:
    one, family = found.one, found.one.family
    over = maths.y_span(one, found.etas)
    if found.dispersion and now[NOISE] and family is GAUSSIAN:  # closer, for the narrower bell
        over = round(one.mean) - 3.0, round(one.mean) + 3.0
    y, p = maths.distribution(one, over)
    marks: list[Mark] = [Band(y, 0 * p, p, 1.0, colour="train", alpha=0.3)]
    if family.is_discrete:
        width = (0.5 if family is BERNOULLI else 0.8) * (y[1] - y[0])
        marks = [Bars(y, p, width, colour="train", alpha=0.6)]
    tallest = 1.0 if family is BERNOULLI else p.max()
    if found.dispersion and now[NOISE]:
        y, p = maths.distribution(one, over, found.dispersion)
        marks.append(Line(y, p, dash="dash", label="fitted"))
        tallest = max(tallest, p.max() if found.dispersion < 1 or family is GAUSSIAN else 0.0)
    top, sd = 1.06 * round_step(max(tallest, 1e-300)), math.sqrt(one.variance)
    marks.append(Rule(x=one.mean, colour=MEAN))
    marks.append(Sticks(one.mean - sd, top / 4, one.mean + sd, top / 4, colour=VARIANCE, width=4))
    across = _across("y (bar: ±sd)", over, "whole" if family.is_discrete else "number")
    return Chart(marks, across, ChartAxis("p(y; η)", (0.0, top)))


def _log_partition(found: Found) -> Chart:
    one, (low, high) = found.one, found.etas
    eta, heights = maths.log_partition_curve(one.family, found.etas)
    least, most = heights.min(), heights[eta <= high].max()
    far = one.eta + (high - low) * np.array([-0.3, 0.3])
    # The parabola is a picture of A only nearby, and exp and ln bend away from it soonest.
    reaches: dict[Family, float] = {GAMMA: -0.9 * one.eta, POISSON: 1.0}
    reach = reaches.get(one.family, 0.25 * (high - low))
    near = one.eta + reach * np.linspace(-1, 1, 21)
    marks = [
        Line(eta, heights, width=1.5),
        Line(near, maths.touching(one, near, 2), colour=VARIANCE, width=3.0),
        Line(far, maths.touching(one, far, 1), colour=MEAN),
        Dots(one.eta, one.log_partition, 6.5, colour="accent"),
    ]
    across = _across("η", (low - 0.04 * (high - low), high + 0.04 * (high - low)))
    up = ChartAxis("A(η)", (least - 0.18 * (most - least), most + 0.06 * (most - least)))
    return Chart(marks, across, up, drag=Drag("Set η", partial(_hold, one.family, found.etas)))


@lru_cache(maxsize=4)
def _response_curves(family: Family, reach: float) -> list[Mark]:
    z, marks = reach * np.linspace(-1, 1, 61), list[Mark]()
    for name, colour, users in RESPONSES:
        h, width = np.fmin(users[0].mean(z), 1e300), 3.0 if family in users else 1.0
        marks.append(Line(z, h, colour=colour, width=width, label=name))
    # The step is 1 at z = 0, where the sigmoid is a half.
    step = Sticks([-reach, 0], [0, 1], [0, reach], [0, 1], label="perceptron's step")
    return [*marks, step, Dots(0, 0, 3.5, colour="paper"), Dots(0, 0, 3, ring=1.3), Dots(0, 1, 4)]


def _responses(now: Moment, found: Found) -> Chart:
    one, family = found.one, found.one.family
    reach = found.etas[1] if family in (GAUSSIAN, BERNOULLI) else 4.0
    reach = reach if abs(one.score) <= reach else round_step(abs(one.score))
    marks = [*_response_curves(family, reach), Dots(one.score, one.mean, 6.5, colour="accent")]
    low = -0.3 if one.mean >= -0.2 else -1.15 * round_step(min(max(-one.mean, 1.0), TALLEST))
    high = 1.35 if one.mean <= 1.25 else 1.1 * round_step(min(one.mean, TALLEST))
    if not low < one.mean < high:
        edge, arrow = (high, "↑") if one.mean > 0 else (low, "↓")
        text = f"{arrow} h = {number(one.mean)}"
        marks.append(Text(one.score, edge, text, (0.06, 0), 12, True, True, colour="accent"))
    name = "z = θᵀφ(x) = " + ("−ln(−η)" if family is GAMMA else "η")
    if found.label is not None and now.fit.problem.has_rows:  # η is then no one class's score
        name = "z = the class's log odds = η"
    across = ChartAxis(name, (-1.02 * reach, 1.02 * reach))
    up = ChartAxis("response, h", (min(low, -0.08 * high), high))
    drag = Drag("Set the score", partial(_hold_score, family, found.etas))
    return Chart(marks, across, up, drag=drag)


def _source(now: Moment, found: Found) -> str:
    """Where η comes from."""
    text = f"η = {number(found.one.eta)}"
    if found.one.family is GAMMA:
        text = f"η = −1/h = {number(found.one.eta)}"
    if found.source != "fit" or (spot := spot_of(now.scene, now.cursor)) is None:
        why = {"hand": ", set by hand", "too far": "; the fit's is too far out to draw"}
        return text + why.get(found.source, "")
    text += " (frame units)" * (maths.units_of(now.fit) != Scale())
    return f"{text} at the {spot.name}, {place_in_words(now.scene, spot)}"


def _remarks(now: Moment, found: Found) -> str:
    family, model, remarks = found.one.family, now.model, []
    if family is not maths.family_of(model):
        remarks.append("This is not the model's family, so the canvas leaves η alone.")
    if found.label is not None and (name := now.snapshot.shown.split.classes[found.label]) != "1":
        remarks.append(f"y = 1 means class {shortened(name, 20)}.")
    if found.source == "fit" and not model.has_likelihood:
        remarks.append("The perceptron uses only η's sign.")
    if found.source == "fit" and now.fit.root is not None and family is not GAUSSIAN:
        remarks.append("η uses the posterior's mean weights.")
    if found.dispersion:
        variance = number(found.one.variance * found.dispersion)
        remarks.append(f"The fitted noise's variance is A″ × dispersion = {variance}.")
    elif family is GAMMA:
        remarks.append("At dispersion 1, Gamma is the exponential.")
    if family is model.family and maths.units_of(now.fit) != Scale():
        remarks.append("y is in frame units.")
    return " ".join(remarks)


def _arrange(now: Moment, found: Found, width: float, height: float) -> list[Block]:
    one, is_wide = found.one, width >= 620
    size = 16 if is_wide and height >= 450 else 12
    source = Paragraph(_source(now, found), size=size, bold=True)
    mean = Paragraph(f"slope A′ = mean = {number(one.mean)}", MEAN, size)
    variance = Paragraph(f"curvature A″ = variance = {number(one.variance)}", VARIANCE, size)
    charts = [_log_partition(found), _distribution(now, found)]
    parts = Formula(PARTS[one.family], size=size + 2, align=0.5)
    if height < 360:
        mean.text, variance.text = (text.split(" ", 1)[1] for text in (mean.text, variance.text))
        charts += [_responses(now, found)] if is_wide else []
        return [parts, Row(charts), Row([mean, variance]), source]
    form = Formula(FORM, size=size + 2, align=0.5)
    moments: list[Block] = [Row([mean, variance])] if is_wide else [mean, variance]
    remarks = Paragraph(_remarks(now, found), "muted", 12, lines=1 if is_wide else 2)
    return [form, parts, Row(charts, 1.15), source, *moments, remarks, _responses(now, found)]


class FamilyView(View):
    follows_cursor = True

    def options(self, now: Moment) -> list[Option]:
        has_dispersion = _family(now) is now.model.family and _family(now) in (GAUSSIAN, GAMMA)
        return [FAMILY] + [NOISE] * has_dispersion

    def spent_options(self, now: Moment) -> tuple[str, ...]:
        """A dragged η that the canvas has overruled should not come back when the cursor leaves."""
        is_spent = ETA.key in now.scene.look.options and _dragged_eta(now) is None
        return (ETA.key, ETA_PROBE.key) if is_spent else ()

    def request(self, now: Moment) -> Job:
        spot = spot_of(now.scene, now.cursor) if _follows_fit(now) else None
        return Job(_find, now.snapshot.shown, _family(now), spot, _dragged_eta(now))

    def draw(self, now: Moment, found: Found) -> list[Block]:
        family = found.one.family
        says = family.label + ("" if family.is_discrete else ", dispersion 1") + ": η moves p(y). "
        says += "Drag η or hover the fit." if _follows_fit(now) else "Drag η."
        return [caption(says), Roomwise(partial(_arrange, now, found))]


VIEW = FamilyView()
