"""The exponential family: p(y; η), its b, T and A, A's slope and curvature, and the responses."""

from functools import partial

from glmviz.analysis.job import Job
from glmviz.analysis.notation.units import definition
from glmviz.analysis.probing import family as maths
from glmviz.analysis.probing.probe import Probe, place_in_words, probe_of
from glmviz.analysis.snapshot import Result
from glmviz.checkpoints import checkpoint
from glmviz.models.families.bernoulli import BERNOULLI as BERNOULLI
from glmviz.models.families.family import Family
from glmviz.models.families.gamma import GAMMA as GAMMA
from glmviz.models.families.gaussian import GAUSSIAN as GAUSSIAN
from glmviz.models.families.poisson import POISSON as POISSON
from glmviz.plots.blocks import Block, Formula, Paragraph, Row
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.responsive import ResponsiveLayout
from glmviz.plots.typesetting import svg_of
from glmviz.plots.views.family.charts import (
    MEAN,
    NOISE,
    VARIANCE,
    distribution,
    log_partition,
    responses,
)
from glmviz.plots.views.family.eta import (
    ETA,
    FAMILY,
    Found,
    dragged_eta,
    find,
    follows_fit,
    release,
    response_symbol,
    shown_family,
)
from glmviz.plots.views.view import View, caption
from glmviz.scene.scene import Scene
from glmviz.text.formatting import shortened
from glmviz.text.numbers import number

FORM = r"p(y; \eta) = b(y) \, \exp(\eta \, T(y) - A(\eta))"


CATEGORICAL = (
    r"p(y; \eta) = b(y) \, \exp(\eta^T T(y) - A(\eta))",
    r"b(y) = 1, \quad T_k(y) = 1\{y = k\}, \quad A(\eta) = \ln \sum_j \exp \eta_j",
)


def _formulae(found: Found, symbol: str) -> tuple[str, str]:
    if found.rest is not None:
        return CATEGORICAL
    family = found.one.family
    parts = (
        rf"b(y) = {family.base_latex}, \quad T(y) = y, \quad A(\eta) = {family.log_partition_latex}"
    )
    return FORM.replace("y", symbol), parts.replace("y", symbol)


def _prepare(
    result: Result, family: Family, probe: Probe | None, dragged: float | None, symbol: str
) -> Found:
    found = find(result, family, probe, dragged)
    for latex in _formulae(found, symbol):  # slow the first time, so best done before painting
        svg_of(latex)
        checkpoint()
    return found


def _class_name(state: RenderState, label: int) -> str:
    return shortened(state.snapshot.shown.split.classes[label], 20)


def _subject(state: RenderState, found: Found) -> str:
    """What is drawn."""
    family = found.one.family
    if found.rest is not None:
        name = _class_name(state, found.label or 0)
        return f"Categorical: k is {name}, and the other classes' η keep still."
    if family.is_binary and not state.model.has_likelihood:
        return f"{family.name}. The perceptron has no family, and uses only η's sign."
    return family.description


def _source(state: RenderState, found: Found) -> str:
    """Where η comes from."""
    formula = found.one.family.eta_text
    name = f"η = {formula}" if formula else "η" if found.rest is None else "ηₖ"
    text = f"{name} = {number(found.one.eta)}"
    if found.source != "fit" or (probe := probe_of(state.scene, state.cursor)) is None:
        why = {"hand": ", set by hand", "too far": "; the fit's is too far out to draw"}
        return text + why.get(found.source, "")
    return f"{text} at the {probe.name}, {place_in_words(state.scene, probe)}"


def _remarks(state: RenderState, found: Found) -> str:
    family, remarks = found.one.family, []
    if family != maths.family_of(state.fit):
        remarks.append("This is not the model's family, so the canvas leaves η alone.")
    if found.rest is not None:
        remarks.append("η is the scores, shifted so that the other classes' exp η add up to 1.")
    elif found.label is not None and (name := _class_name(state, found.label)) != "1":
        remarks.append(f"y = 1 means class {name}.")
    if (
        found.source == "fit"
        and state.fit.covariance_factor is not None
        and not family.link.is_identity
    ):
        remarks.append("η uses the posterior's mean weights.")
    if found.dispersion and found.dispersion != 1:
        dispersion, variance = found.dispersion, found.one.variance * found.dispersion
        remarks.append(
            f"The fit scales A″ by its dispersion, {number(dispersion)}, "
            f"so its noise has variance {number(variance)}."
        )
    return " ".join(remarks)


def _arrange(state: RenderState, found: Found, width: float, height: float) -> list[Block]:
    one, is_wide = found.one, width >= 620
    size = 16 if is_wide and height >= 450 else 12
    source = Paragraph(_source(state, found), size=size, bold=True)
    mean = Paragraph(f"slope A′ = mean = {number(one.mean)}", MEAN, size)
    variance = Paragraph(f"curvature A″ = variance = {number(one.variance)}", VARIANCE, size)
    charts = [log_partition(found), distribution(state, found)]
    latex = _formulae(found, response_symbol(state))
    form, parts = (Formula(each, size=size + 2, align=0.5) for each in latex)
    if height < 360:
        mean.text, variance.text = (text.split(" ", 1)[1] for text in (mean.text, variance.text))
        charts += [responses(state, found)] if is_wide else []
        return [parts, Row(charts), Row([mean, variance]), source]
    moments: list[Block] = [Row([mean, variance])] if is_wide else [mean, variance]
    remarks = Paragraph(_remarks(state, found), "muted", 12, lines=1 if is_wide else 2)
    return [form, parts, Row(charts, 1.15), source, *moments, remarks, responses(state, found)]


class FamilyView(View):
    follows_cursor = True

    def options(self, state: RenderState) -> list[Option]:
        family = shown_family(state)
        has_dispersion = family == state.fit.problem.family and family.has_dispersion
        return [FAMILY] + [NOISE] * has_dispersion

    def following(self, state: RenderState, scene: Scene) -> Scene:
        return release(scene) if ETA.key in scene.look.options and follows_fit(state) else scene

    def request(self, state: RenderState) -> Job:
        probe = probe_of(state.scene, state.cursor) if follows_fit(state) else None
        family, symbol = shown_family(state), response_symbol(state)
        return Job(_prepare, state.snapshot.shown, family, probe, dragged_eta(state), symbol)

    def draw(self, state: RenderState, found: Found) -> list[Block]:
        hint = "Drag η or hover the fit." if follows_fit(state) else "Drag η."
        blocks = [
            caption(_subject(state, found), hint),
            ResponsiveLayout(partial(_arrange, state, found)),
        ]
        if response_symbol(state) == "v":
            blocks.append(
                caption(f"Frame units: {definition('v', 'y', maths.units_of(state.fit))}")
            )
        return blocks


VIEW = FamilyView()
