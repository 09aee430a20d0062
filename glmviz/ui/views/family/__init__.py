"""The exponential family: p(y; η), its b, T and A, A's slope and curvature, and the responses."""

from functools import partial

from glmviz.analysis import family as maths
from glmviz.analysis.brevity import shortened
from glmviz.analysis.pointing import Spot, place_in_words, spot_of
from glmviz.analysis.snapshot import Result
from glmviz.analysis.wording import number
from glmviz.models.data import Scale
from glmviz.models.families import BERNOULLI, GAMMA, GAUSSIAN, POISSON, Family
from glmviz.pause import checkpoint
from glmviz.scene.scene import Scene
from glmviz.ui.drawing.blocks import Block, Formula, Paragraph, Row
from glmviz.ui.drawing.roomwise import Roomwise
from glmviz.ui.drawing.typesetting import svg_of
from glmviz.ui.presenter import Moment, Option
from glmviz.ui.scheduler import Job
from glmviz.ui.views.family.charts import (
    MEAN,
    NOISE,
    VARIANCE,
    distribution,
    log_partition,
    responses,
)
from glmviz.ui.views.family.eta import (
    ETA,
    FAMILY,
    Found,
    dragged_eta,
    find,
    follows_fit,
    release,
    shown_family,
)
from glmviz.ui.views.view import View, caption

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


def _prepare(result: Result, family: Family, spot: Spot | None, dragged: float | None) -> Found:
    for latex in (FORM, PARTS[family]):  # slow the first time, so best done before painting
        svg_of(latex)
        checkpoint()
    return find(result, family, spot, dragged)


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
        remarks.append(f"The noise's variance is A″ × dispersion = {variance}.")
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
    charts = [log_partition(found), distribution(now, found)]
    parts = Formula(PARTS[one.family], size=size + 2, align=0.5)
    if height < 360:
        mean.text, variance.text = (text.split(" ", 1)[1] for text in (mean.text, variance.text))
        charts += [responses(now, found)] if is_wide else []
        return [parts, Row(charts), Row([mean, variance]), source]
    form = Formula(FORM, size=size + 2, align=0.5)
    moments: list[Block] = [Row([mean, variance])] if is_wide else [mean, variance]
    remarks = Paragraph(_remarks(now, found), "muted", 12, lines=1 if is_wide else 2)
    return [form, parts, Row(charts, 1.15), source, *moments, remarks, responses(now, found)]


class FamilyView(View):
    follows_cursor = True

    def options(self, now: Moment) -> list[Option]:
        family = shown_family(now)
        has_dispersion = family is now.model.family and family in (GAUSSIAN, GAMMA)
        return [FAMILY] + [NOISE] * has_dispersion

    def following(self, now: Moment, scene: Scene) -> Scene:
        return release(scene) if ETA.key in scene.look.options and follows_fit(now) else scene

    def request(self, now: Moment) -> Job:
        spot = spot_of(now.scene, now.cursor) if follows_fit(now) else None
        return Job(_prepare, now.snapshot.shown, shown_family(now), spot, dragged_eta(now))

    def draw(self, now: Moment, found: Found) -> list[Block]:
        family = found.one.family
        says = family.label + ("" if family.is_discrete else ", dispersion 1") + ": η moves p(y)."
        hint = "Drag η or hover the fit." if follows_fit(now) else "Drag η."
        return [caption(says, hint), Roomwise(partial(_arrange, now, found))]


VIEW = FamilyView()
