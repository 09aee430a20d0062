"""Occam's razor: why the evidence prefers one α, or one model. PRML figures 3.12 to 3.17."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from glmviz.analysis import Job
from glmviz.analysis.occam.data_sets import section
from glmviz.analysis.occam.sweep import ALPHA, held_beta, sweep_alpha
from glmviz.analysis.occam.terms import directions as directions_of
from glmviz.analysis.sweeps import without_parameter
from glmviz.fitting import Setting
from glmviz.fitting.registry import DEFAULT_CLASSIFIER
from glmviz.plots.blocks import Block, Statistics
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure
from glmviz.plots.views import sweeping
from glmviz.plots.views.occam import along_alpha, data_sets, directions
from glmviz.plots.views.view import Need, Offer, View, in_words, need_points
from glmviz.scene import Scene, choices
from glmviz.text import Labels, Notation, tr, tr_noop


class Picture(NamedTuple):
    label: str
    summary: str
    request: Callable[[RenderState], Job]
    figure: Callable[[RenderState, Any], Figure]
    numbers: Callable[[RenderState, Any], Statistics]


def _sweep(state: RenderState, has_test: bool = False) -> Job:
    scene = without_parameter(state.scene, ALPHA)
    return Job(sweep_alpha, scene, held_beta(state.snapshot.best.fit), has_test)


def _of_fit(function: Callable[..., Any], state: RenderState) -> Job:
    return Job(function, state.snapshot.best.fit)


PICTURES = {
    "evidence": Picture(
        tr_noop("Fit and penalty"),
        tr_noop(r"Drag the line to set $\alpha$"),
        partial(_sweep, has_test=True),
        along_alpha.evidence_figure,
        along_alpha.evidence_numbers,
    ),
    "data-sets": Picture(
        tr_noop("Possible data sets"),
        tr_noop("A flexible model spreads its probability thinly"),
        partial(_of_fit, section),
        data_sets.data_sets_figure,
        data_sets.data_sets_numbers,
    ),
    "factor": Picture(
        tr_noop("Occam factor"),
        tr_noop(r"Drag the prior's width to set $\alpha$"),
        partial(_of_fit, directions_of),
        directions.factor_figure,
        directions.factor_numbers,
    ),
    "directions": Picture(
        tr_noop("Directions"),
        tr_noop(r"Drag the line across the bars to set $\alpha$"),
        partial(_of_fit, directions_of),
        directions.directions_figure,
        directions.directions_numbers,
    ),
    "crossing": Picture(
        tr_noop("Effective parameters"),
        tr_noop(r"Drag the line to set $\alpha$"),
        _sweep,
        along_alpha.crossing_figure,
        along_alpha.crossing_numbers,
    ),
    "weights": Picture(
        tr_noop("Weights"),
        tr_noop(r"Drag the line to set $\alpha$"),
        _sweep,
        along_alpha.weights_figure,
        along_alpha.weights_numbers,
    ),
}
_LABELS = {name: picture.label for name, picture in PICTURES.items()}
SHOW = Option(
    "occam-show",
    Setting(tr_noop("Show"), tr_noop("Which picture"), str, choices=Labels(_LABELS)),
    "evidence",
)


def _use_bayes(scene: Scene) -> Scene:
    if not scene.model.has_likelihood:
        scene = choices.choose_model(scene, DEFAULT_CLASSIFIER, scene.model.inputs)
    return choices.set_model(scene, method="bayes")


class OccamView(View):
    aspect_ratio = 1.6

    def summary(self, state: RenderState) -> str:
        return Notation(tr(PICTURES[state[SHOW]].summary))

    def description(self, state: RenderState, result: Any) -> str:
        picture = PICTURES[state[SHOW]]
        return f"{tr(picture.label)}. {in_words(picture.numbers(state, result))}"

    def need(self, state: RenderState) -> Need | None:
        model, fit = state.model, state.snapshot.best.fit
        if not model.has_posterior:
            label = tr("Use Bayes")
            if not model.has_likelihood:
                label = tr("Use logistic regression with Bayes")
            return Need(tr("This view needs a prior on the weights."), (Offer(label, _use_bayes),))
        if need := need_points(state):
            return need
        if not fit.has_covariance:
            return Need(fit.message)
        if state[SHOW] == "data-sets":
            other = (
                Offer(tr("Show fit and penalty"), lambda scene: SHOW.set(scene, SHOW.default)),
            )
            if not model.is_linear_regression:
                return Need(tr("This picture needs linear regression."), other)
            if not fit.features.terms.numeric:
                return Need(
                    tr("This picture needs a numeric input, for models of several sizes."), other
                )
        return None

    def options(self, state: RenderState) -> list[Option]:
        if state[SHOW] == "directions" and directions.count(state) > 2:
            return [*directions.pair_options(state), SHOW]
        if state[SHOW] == "factor" and directions.count(state) > 1:
            return [directions.single_option(state), SHOW]
        return [data_sets.LOG_SCALE, SHOW] if state[SHOW] == "data-sets" else [SHOW]

    def offers(self, state: RenderState) -> tuple[Offer, ...]:
        return sweeping.offer_test_points(state) if state[SHOW] == "evidence" else ()

    def request(self, state: RenderState) -> Job:
        return PICTURES[state[SHOW]].request(state)

    def draw(self, state: RenderState, result: Any) -> list[Block]:
        return [PICTURES[state[SHOW]].figure(state, result)]


VIEW = OccamView()
