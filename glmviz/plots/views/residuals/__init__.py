"""Where the fit goes wrong: residuals and their histogram, or the confusion matrix and ROC."""

from functools import partial

from glmviz.analysis.job import Job
from glmviz.analysis.statistics.confusion import Confusion, confusion
from glmviz.analysis.statistics.residuals import MAX_DRAWN, Residuals, residuals
from glmviz.plots.blocks import Block
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.responsive import ResponsiveLayout
from glmviz.plots.views.residuals import classification, regression
from glmviz.plots.views.residuals.counted import COUNTED, has_tests, of_tests
from glmviz.plots.views.residuals.regression import SCALED, can_scale
from glmviz.plots.views.view import Need, View, caption, need_points


class ResidualsView(View):
    def need(self, state: RenderState) -> Need | None:
        return need_points(state)

    def options(self, state: RenderState) -> list[Option]:
        return [COUNTED] * has_tests(state) + [SCALED] * can_scale(state)

    def request(self, state: RenderState) -> Job:
        if state.model.is_classifier:
            return Job(confusion, state.snapshot.shown, of_tests(state))
        return Job(
            residuals, state.snapshot.shown, of_tests(state), can_scale(state) and state[SCALED]
        )

    def draw(self, state: RenderState, found: Residuals | Confusion) -> list[Block]:
        if isinstance(found, Confusion):
            hint = "Hover a cell or the curve." if found.roc else "Hover a cell to see its points."
            says = caption("Mistakes lie off the diagonal.", hint)
            return [says, ResponsiveLayout(partial(classification.arrange, state, found))]
        return [
            _about_residuals(state, found),
            ResponsiveLayout(partial(regression.arrange, state, found)),
        ]


def _about_residuals(state: RenderState, found: Residuals) -> Block:
    if not len(state.fit.data):
        return caption("The posterior has met no training point yet.")
    if not len(found.rows):
        return caption("The residuals are too large for a computer to hold.")
    if found.expected is None:
        return caption("There is too little scatter left to fit the noise. Add points.")
    thinned = " Marks that would overlap are drawn once." if len(found.rows) > MAX_DRAWN else ""
    return caption(f"A good fit leaves no pattern.{thinned}", "Hover to light up the points.")


VIEW = ResidualsView()
