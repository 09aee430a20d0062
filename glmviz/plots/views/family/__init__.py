"""The exponential family: p(y; η), its b, T and A, A's slope and curvature, and the responses."""

from functools import partial

from glmviz.analysis import Job, Result
from glmviz.analysis.notation.units import definition
from glmviz.analysis.probing import family as maths
from glmviz.analysis.probing.probe import Probe, place_in_words, probe_of
from glmviz.checkpoints import checkpoint
from glmviz.models.families.family import Family
from glmviz.plots.blocks import Block, Formula, Paragraph, ResponsiveLayout, Row
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.typesetting import svg_of
from glmviz.plots.views.family import charts, eta
from glmviz.plots.views.family.eta import ETA, FAMILY, FamilyState, follows_fit, response_symbol
from glmviz.plots.views.view import View, caption
from glmviz.scene import Scene
from glmviz.text import number, shortened

FORM = r"p(y; \eta) = b(y) \, \exp(\eta \, T(y) - A(\eta))"
CATEGORICAL = (
    r"p(y; \eta) = b(y) \, \exp(\eta^T T(y) - A(\eta))",
    r"b(y) = 1, \quad T_k(y) = 1\{y = k\}, \quad A(\eta) = \ln \sum_j \exp \eta_j",
)


def _formulae(shown: FamilyState, symbol: str) -> tuple[str, str]:
    if shown.other_shares is not None:
        return CATEGORICAL
    family = shown.distribution.family
    b, A = family.base_latex, family.log_partition_latex
    parts = rf"b(y) = {b}, \quad T(y) = y, \quad A(\eta) = {A}"
    return FORM.replace("y", symbol), parts.replace("y", symbol)


def _prepare(
    result: Result, family: Family, probe: Probe | None, dragged: float, symbol: str
) -> FamilyState:
    shown = eta.family_state(result, family, probe, dragged)
    for latex in _formulae(shown, symbol):  # slow the first time, so best done before painting
        svg_of(latex)
        checkpoint()
    return shown


def _class_name(state: RenderState, label: int) -> str:
    return shortened(state.snapshot.shown.split.classes[label], 20)


def _subject(state: RenderState, shown: FamilyState) -> str:
    """The caption, which says what is drawn."""
    family = shown.distribution.family
    if shown.other_shares is not None:
        name = _class_name(state, shown.label or 0)
        return f"Categorical: k is {name}, and the other classes' η keep still."
    if family.is_binary and not state.model.has_likelihood:
        return f"{family.name}. The perceptron has no family, and uses only η's sign."
    return family.description


def _source(state: RenderState, shown: FamilyState) -> str:
    """η, and where it comes from."""
    formula = shown.distribution.family.eta_text
    name = f"η = {formula}" if formula else "η" if shown.other_shares is None else "ηₖ"
    text = f"{name} = {number(shown.distribution.eta)}"
    if shown.source != "fit" or (probe := probe_of(state.scene, state.cursor)) is None:
        why = {"hand": ", set by hand", "too far": "; the fit's is too far out to draw"}
        return text + why.get(shown.source, "")
    return f"{text} at the {probe.name}, {place_in_words(state.scene, probe)}"


def _remarks(state: RenderState, shown: FamilyState) -> str:
    family, remarks = shown.distribution.family, []
    if family != maths.family_of(state.fit):
        remarks.append("This is not the model's family, so the canvas leaves η alone.")
    if shown.other_shares is not None:
        remarks.append("η is the scores, shifted so that the other classes' exp η add up to 1.")
    elif shown.label is not None and (name := _class_name(state, shown.label)) != "1":
        remarks.append(f"y = 1 means class {name}.")
    if shown.source == "fit" and state.fit.has_covariance and not family.link.is_identity:
        remarks.append("η uses the posterior's mean weights.")
    if shown.dispersion and shown.dispersion != 1:
        dispersion, variance = shown.dispersion, shown.distribution.variance * shown.dispersion
        remarks.append(
            f"The fit scales A″ by its dispersion, {number(dispersion)}, "
            f"so its noise has variance {number(variance)}."
        )
    return " ".join(remarks)


def _arrange(state: RenderState, shown: FamilyState, width: float, height: float) -> list[Block]:
    is_wide, is_low = width >= 620, height < 360
    size = 16 if is_wide and height >= 450 else 12
    source = Paragraph(_source(state, shown), size=size, bold=True)
    slope, curvature = ("A′", "A″") if is_low else ("slope A′", "curvature A″")
    h, v = number(shown.distribution.mean), number(shown.distribution.variance)
    mean = Paragraph(f"{slope} = mean = {h}", charts.MEAN, size)
    variance = Paragraph(f"{curvature} = variance = {v}", charts.VARIANCE, size)
    pair = [charts.log_partition_chart(shown), charts.density_chart(state, shown)]
    responses = [charts.response_chart(state, shown)] if is_wide or not is_low else []
    latex = _formulae(shown, response_symbol(state))
    form, parts = (Formula(each, size=size + 2, align=0.5) for each in latex)
    if is_low:
        return [parts, Row(pair + responses), Row([mean, variance]), source]
    moments: list[Block] = [Row([mean, variance])] if is_wide else [mean, variance]
    remarks = Paragraph(_remarks(state, shown), "muted", 12, lines=1 if is_wide else 2)
    return [form, parts, Row(pair, 1.15), source, *moments, remarks, *responses]


class FamilyView(View):
    follows_cursor = True

    def options(self, state: RenderState) -> list[Option]:
        family = eta.shown_family(state)
        has_dispersion = family == state.fit.problem.family and family.has_dispersion
        return [FAMILY] + [charts.NOISE] * has_dispersion

    def on_pointer_moved(self, state: RenderState, scene: Scene) -> Scene:
        options = dict(scene.look.options)
        was_dragged = options.pop(ETA.key, None) is not None
        return scene.looking(options=options) if was_dragged and follows_fit(state) else scene

    def request(self, state: RenderState) -> Job:
        probe = probe_of(state.scene, state.cursor) if follows_fit(state) else None
        family, symbol = eta.shown_family(state), response_symbol(state)
        return Job(_prepare, state.snapshot.shown, family, probe, state[ETA], symbol)

    def draw(self, state: RenderState, shown: FamilyState) -> list[Block]:
        hint = "Drag η or hover the fit." if follows_fit(state) else "Drag η."
        picture = ResponsiveLayout(partial(_arrange, state, shown))
        blocks = [caption(_subject(state, shown), hint), picture]
        if response_symbol(state) == "v":
            units = definition("v", "y", maths.units_of(state.fit))
            blocks.append(caption(f"Frame units: {units}"))
        return blocks


VIEW = FamilyView()
