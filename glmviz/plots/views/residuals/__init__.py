"""Where the fit goes wrong: residuals and their histogram, or the confusion matrix and ROC."""

from functools import partial

from glmviz.analysis import Job
from glmviz.analysis.notation.formulae import ROW_WEIGHTS
from glmviz.analysis.statistics.confusion import Confusion, confusion
from glmviz.analysis.statistics.residuals import MAX_DRAWN, Residuals, residuals
from glmviz.fitting import Setting
from glmviz.plots.blocks import Block, ResponsiveLayout, Statistic, Statistics
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.views.residuals import classification, regression
from glmviz.plots.views.view import Need, View, caption, in_words, need_points, warning
from glmviz.text import Labels, Notation, number, tr, tr_noop, tr_plural

_HELP = tr_noop("Which points the histogram, the matrix and the ROC curve are made of")
_SUBSETS = {"training": tr_noop("Training"), "test": tr_noop("Test")}
SUBSET = Option(
    "residuals-of", Setting(tr_noop("Points"), _HELP, str, choices=Labels(_SUBSETS)), "training"
)
_ERRORS = {"": "RMSE", "training": tr_noop("Training RMSE"), "test": tr_noop("Test RMSE")}
_WEIGHTS = {
    "sd": ROW_WEIGHTS["sd"],
    "exposure": tr_noop("These are residuals of the counts: each rate is times its exposure."),
}


def _subset(state: RenderState) -> str:
    """The points that are counted: "training", "test", or "" if there are no test points."""
    return state[SUBSET] if len(state.snapshot.shown.test.data) else ""


class ResidualsView(View):
    aspect_ratio = 2.4

    def summary(self, state: RenderState) -> str:
        if state.model.is_classifier:
            return tr("Point at a cell to find its points")
        return tr("A good fit leaves no pattern")

    def description(self, state: RenderState, result: Residuals | Confusion) -> str:
        if isinstance(result, Confusion):
            split = state.snapshot.shown.split
            return in_words(classification.statistics(split, result, _subset(state)))
        if not len(result.rows):
            return _why_no_noise(state, result)
        low, high = number(result.values.min()), number(result.values.max())
        return tr_plural(
            "{count:,} residual, from {low} to {high}.",
            "{count:,} residuals, from {low} to {high}.",
            len(result.rows),
            low=low,
            high=high,
        )

    def need(self, state: RenderState) -> Need | None:
        return need_points(state)

    def options(self, state: RenderState) -> list[Option]:
        return (
            [SUBSET] * bool(_subset(state))
            + [regression.AGAINST] * regression.has_choice(state)
            + [regression.SCALED] * regression.can_scale(state)
        )

    def request(self, state: RenderState) -> Job:
        shown, of_tests = state.snapshot.shown, _subset(state) == "test"
        if state.model.is_classifier:
            return Job(confusion, shown, of_tests)
        return Job(
            residuals, shown, of_tests, regression.is_scaled(state), regression.against(state)
        )

    def draw(self, state: RenderState, result: Residuals | Confusion) -> list[Block]:
        split, subset = state.snapshot.shown.split, _subset(state)
        if isinstance(result, Confusion):
            return [classification.figure(split, result, subset)]
        text = warning(_why_no_noise(state, result))
        notes = _error(state, subset)
        notes += [caption(tr("Marks that would overlap are drawn once."))] * (
            len(result.rows) > MAX_DRAWN
        )
        notes += [caption(Notation(tr(_WEIGHTS[role])))] if (role := state.scene.role) else []
        charts = ResponsiveLayout(partial(regression.arrange, state, result, subset))
        return [Figure([(charts, PanelShape(2.2, max_stretch=4))], text, notes)]


def _error(state: RenderState, subset: str) -> list[Block]:
    """The RMSE of the histogram's points, where the residuals have one spread."""
    shown = state.snapshot.shown
    on = shown.test if subset == "test" else shown.train
    if not state.model.is_linear_regression or on.rmse is None:
        return []
    return [Statistics([Statistic(tr(_ERRORS[subset]), number(0.0 if on.is_exact else on.rmse))])]


def _why_no_noise(state: RenderState, result: Residuals) -> str:
    if not len(state.fit.data):
        return tr("The posterior has met no training point yet.")
    if not len(result.rows):
        return tr("The residuals are too large for a computer to hold.")
    return tr("There is too little scatter left to fit the noise.") * (result.expected is None)


VIEW = ResidualsView()
