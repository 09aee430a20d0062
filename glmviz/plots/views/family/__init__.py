"""The exponential family: p(y; η), its b, T and A, A's slope and curvature, and the responses."""

from dataclasses import replace

from glmviz.analysis import Job
from glmviz.analysis.notation.units import definition
from glmviz.analysis.probing import family as distributions
from glmviz.analysis.probing.probe import probe_of
from glmviz.fitting import Setting
from glmviz.plots.blocks import Block, Formula, Paragraph, ResponsiveLayout, Statistic, Statistics
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.theme import BODY, TITLE
from glmviz.plots.views.family import charts, eta, formulae, product
from glmviz.plots.views.family.eta import (
    ETA,
    FAMILY,
    ONE_UNIT,
    FamilyState,
    class_name,
    follows_fit,
    letters_in,
    needs_naming,
)
from glmviz.plots.views.view import View, caption, in_words, place_of
from glmviz.scene import Scene
from glmviz.text import Labels, Notation, maths, number, spoken, tr, tr_noop

_PICTURES = {
    "overview": tr_noop("Overview"),
    "product": tr_noop("Factors"),
    "derivation": tr_noop("Derivation"),
    "moments": tr_noop("Moments"),
}
_AT = {  # by the probe's name
    "cursor": tr_noop("{eta} at the cursor, {place}."),
    "probe": tr_noop("{eta} at the probe, {place}."),
    "first point": tr_noop("{eta} at the first point, {place}."),
}
SHOW = Option(
    "family-show",
    Setting(tr_noop("Show"), tr_noop("Which picture"), str, choices=Labels(_PICTURES)),
    "overview",
)


def _formulae(state: RenderState, shown: FamilyState) -> list[Block]:
    """The family's form, and then its b, T and A."""
    # Each part is in braces, so that a line breaks only between them.
    parts = (maths(f"{{{part}}}") for part in formulae.parts(state, shown, is_coloured=False))
    form = Formula(formulae.form(state, shown, is_coloured=False), size=TITLE, align=0.5)
    return [form, Paragraph(Notation(",\u2002 ".join(parts)), size=BODY, is_centred=True)]


def _family_name(state: RenderState) -> str:
    family, fit = eta.shown_family(state), state.fit
    is_own = family == distributions.family_of(fit) and fit.model.has_likelihood
    return tr("Categorical") if is_own and fit.data.classes > 2 else family.label


def _moments(shown: FamilyState) -> Statistics:
    distribution = shown.distribution
    mean = Statistic(Notation(tr("Mean $A'$")), number(distribution.mean), charts.MEAN)
    variance = Statistic(
        Notation(tr("Variance $A''$")), number(distribution.variance), charts.VARIANCE
    )
    return Statistics([mean, variance])


def _source(state: RenderState, shown: FamilyState) -> str:
    """η, and where it comes from."""
    formula = letters_in(state).rewritten(shown.distribution.family.eta_text.replace("ln", r"\ln"))
    name = rf"\eta = {formula}" if formula else charts.eta_latex(shown)
    text = maths(f"{name} = {number(shown.distribution.eta)}")
    if shown.source != "fit" or (probe := probe_of(state.scene, state.cursor)) is None:
        if shown.source == "hand":
            return Notation(tr("{eta}, set by hand.", eta=text))
        if shown.source == "too far":
            return Notation(tr("{eta}; the fit's is too far out to draw.", eta=text))
        return Notation(f"{text}.")
    return Notation(tr(_AT[probe.name], eta=text, place=place_of(state, probe)))


def _remarks(state: RenderState, shown: FamilyState) -> list[str]:
    family, letters, remarks = shown.distribution.family, letters_in(state), list[str]()
    is_product = state[SHOW] == "product"  # whose formulae show that the dispersion is 1
    if family != distributions.family_of(state.fit):
        remarks.append(tr(r"This is not the model's family, so the canvas leaves $\eta$ alone."))
    elif not state.model.has_likelihood:
        remarks.append(tr(r"The perceptron has no family, and uses only the sign of $\eta$."))
    elif state.scene.role:
        remarks.append(tr(ONE_UNIT[state.scene.role]))
    if shown.dispersion and shown.dispersion != 1 and not is_product:
        dispersion, variance = shown.dispersion, shown.distribution.variance * shown.dispersion
        remarks.append(
            tr(
                "The fit scales $A''$ by its dispersion, {dispersion}, "
                "so its noise has variance {variance}.",
                dispersion=number(dispersion),
                variance=number(variance),
            )
        )
    if shown.other_shares is not None:
        remarks.append(
            tr(
                r"$k$ is {name}. $\boldsymbol{{\eta}}$ is the scores, shifted so that "
                r"the other classes' $\exp \eta_j$ add up to 1.",
                name=class_name(state, shown.label or 0),
            )
        )
    elif shown.label is not None:
        named = tr(
            "${target} = 1$ means class {name}.",
            target=letters.target,
            name=class_name(state, shown.label),
        )
        remarks += [named] * needs_naming(state, shown.label)
    elif (family.has_dispersion or family.has_shape) and not (is_product and family.is_unbounded):
        remarks.append(letters.in_sentence(family.description))
    if shown.source == "fit" and state.fit.has_covariance and not family.link.is_identity:
        remarks.append(tr(r"$\eta$ uses the posterior's mean weights."))
    if letters.target == "v":
        units = definition("v", state.letters.target, distributions.units_of(state.fit))
        remarks.append(tr("Frame units: {definitions}.", definitions=maths(units)))
    return remarks


class FamilyView(View):
    follows_cursor = True
    aspect_ratio = 2.6

    def summary(self, state: RenderState) -> str:
        family = _family_name(state)
        if state[SHOW] == "derivation":
            return tr("{family}: click for the next line", family=family)
        if follows_fit(state) and not state.scene.is_canvas_hidden:
            return Notation(tr(r"{family}: drag $\eta$, or point at the fit", family=family))
        return Notation(tr(r"{family}: drag $\eta$", family=family))

    def description(self, state: RenderState, shown: FamilyState) -> str:
        if state[SHOW] == "derivation":
            return f"{_family_name(state)}. {formulae.derivation(state, shown).description}"
        is_product = state[SHOW] == "product"
        numbers = product.description(shown) if is_product else in_words(_moments(shown))
        return f"{_family_name(state)}. {spoken(_source(state, shown))} {numbers}"

    def options(self, state: RenderState) -> list[Option]:
        family = eta.shown_family(state)
        has_dispersion = family == state.fit.problem.family and family.has_dispersion
        own = {"derivation": [formulae.LINE], "product": []}
        return [SHOW, FAMILY, *own.get(state[SHOW], [charts.NOISE] * has_dispersion)]

    def main_option(self, state: RenderState, shown: FamilyState) -> Option:
        if state[SHOW] == "derivation":
            derivation = formulae.derivation(state, shown)
            setting = replace(formulae.LINE.setting, slider=(1, len(derivation.lines)))
            return Option(formulae.LINE.key, setting, derivation.shown)
        family = shown.distribution.family
        low, high = (distributions.nearest_eta(family, shown.etas, end) for end in shown.etas)
        setting = replace(
            ETA.setting,
            english_label=tr_noop("Natural parameter"),
            symbol=r"\eta",
            slider=(low, high),
        )
        return Option(ETA.key, setting, shown.distribution.eta)

    def on_pointer_moved(self, state: RenderState, scene: Scene) -> Scene:
        options = dict(scene.look.options)
        was_dragged = options.pop(ETA.key, None) is not None
        return scene.looking(options=options) if was_dragged and follows_fit(state) else scene

    def request(self, state: RenderState) -> Job:
        probe = probe_of(state.scene, state.cursor) if follows_fit(state) else None
        family = eta.shown_family(state)
        return Job(eta.family_state, state.snapshot.shown, family, probe, state[ETA])

    def draw(self, state: RenderState, shown: FamilyState) -> list[Block]:
        if state[SHOW] == "derivation":
            return [formulae.derivation(state, shown)]
        source, remarks = _source(state, shown), _remarks(state, shown)
        notes = [caption(Notation(each)) for each in (source, *remarks)]
        if state[SHOW] == "product":
            is_lost = shown.source == "too far"  # otherwise its track says what η is
            return [product.figure(state, shown, notes if is_lost else notes[1:])]
        density = replace(charts.density_chart(state, shown), title=_family_name(state))
        panels: list[tuple[Block, PanelShape]] = [
            (charts.log_partition_chart(shown), PanelShape(1.3, 2, (140, 100))),
            (density, PanelShape(1.1, 1, (120, 100))),
        ]
        if state[SHOW] == "moments":
            return [Figure(panels, [_moments(shown)], notes)]
        responses = ResponsiveLayout(lambda *_: [charts.response_chart(state, shown)])
        panels.append((responses, PanelShape(1.6, 0, (230, 140))))
        return [Figure(panels, [_moments(shown)], notes, _formulae(state, shown))]


VIEW = FamilyView()
