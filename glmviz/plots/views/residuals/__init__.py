"""Where the fit goes wrong: residuals and their histogram, or the confusion matrix and ROC."""

from functools import partial

from glmviz.analysis import Job
from glmviz.analysis.statistics.confusion import Confusion, confusion
from glmviz.analysis.statistics.residuals import MAX_DRAWN, Residuals, residuals
from glmviz.fitting import Setting
from glmviz.plots.blocks import Block, ResponsiveLayout
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.views.residuals import classification, regression
from glmviz.plots.views.view import Need, View, caption, need_points

_HELP = "Which points the histogram, the matrix and the ROC curve are made of"
_SUBSETS = {"training": "Training", "test": "Test"}
SUBSET = Option("residuals-of", Setting("Points", _HELP, str, choices=_SUBSETS), "training")


def _subset(state: RenderState) -> str:
    """The points that are counted: "training", "test", or "" if there are no test points."""
    return state[SUBSET] if len(state.snapshot.shown.test.data) else ""


class ResidualsView(View):
    def need(self, state: RenderState) -> Need | None:
        return need_points(state)

    def options(self, state: RenderState) -> list[Option]:
        return [SUBSET] * bool(_subset(state)) + [regression.SCALED] * regression.can_scale(state)

    def request(self, state: RenderState) -> Job:
        shown, of_tests = state.snapshot.shown, _subset(state) == "test"
        if state.model.is_classifier:
            return Job(confusion, shown, of_tests)
        return Job(residuals, shown, of_tests, regression.is_scaled(state))

    def draw(self, state: RenderState, result: Residuals | Confusion) -> list[Block]:
        split, subset = state.snapshot.shown.split, _subset(state)
        if isinstance(result, Confusion):
            hint = "Hover a cell or the curve." if result.roc else "Hover a cell to see its points."
            arrange = partial(classification.arrange, split, result, subset)
            return [caption("Mistakes lie off the diagonal.", hint), ResponsiveLayout(arrange)]
        arrange = partial(regression.arrange, state, result, subset)
        return [_caption(state, result), ResponsiveLayout(arrange)]


def _caption(state: RenderState, result: Residuals) -> Block:
    if not len(state.fit.data):
        return caption("The posterior has met no training point yet.")
    if not len(result.rows):
        return caption("The residuals are too large for a computer to hold.")
    if result.expected is None:
        return caption("There is too little scatter left to fit the noise. Add points.")
    thinned = " Marks that would overlap are drawn once." if len(result.rows) > MAX_DRAWN else ""
    return caption(f"A good fit leaves no pattern.{thinned}", "Hover to light up the points.")


VIEW = ResidualsView()
