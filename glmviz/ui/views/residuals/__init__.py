"""Where the fit goes wrong: residuals and their histogram, or the confusion matrix and ROC."""

from functools import partial

from glmviz.analysis.confusion import Confusion, confusion
from glmviz.analysis.residuals import MOST_DRAWN, Residuals, residuals
from glmviz.ui.drawing.blocks import Block
from glmviz.ui.drawing.roomwise import Roomwise
from glmviz.ui.presenter import Moment, Option
from glmviz.ui.scheduler import Job
from glmviz.ui.views.residuals import classification, regression
from glmviz.ui.views.residuals.counted import COUNTED, has_tests, of_tests
from glmviz.ui.views.residuals.regression import SCALED, can_scale
from glmviz.ui.views.view import Need, View, caption, need_points


class ResidualsView(View):
    def need(self, now: Moment) -> Need | None:
        return need_points(now)

    def options(self, now: Moment) -> list[Option]:
        return [COUNTED] * has_tests(now) + [SCALED] * can_scale(now)

    def request(self, now: Moment) -> Job:
        if now.model.has_classes:
            return Job(confusion, now.snapshot.shown, of_tests(now))
        return Job(residuals, now.snapshot.shown, of_tests(now), can_scale(now) and now[SCALED])

    def draw(self, now: Moment, found: Residuals | Confusion) -> list[Block]:
        if isinstance(found, Confusion):
            hint = "Hover a cell or the curve." if found.roc else "Hover a cell to see its points."
            says = caption("Mistakes lie off the diagonal.", hint)
            return [says, Roomwise(partial(classification.arrange, now, found))]
        return [_about_residuals(now, found), Roomwise(partial(regression.arrange, now, found))]


def _about_residuals(now: Moment, found: Residuals) -> Block:
    if not len(now.fit.data):
        return caption("The posterior has met no training point yet.")
    if not len(found.rows):
        return caption("The residuals are too large for a computer to hold.")
    if found.expected is None:
        return caption("There is too little scatter left to fit the noise. Add points.")
    thinned = " Marks that would overlap are drawn once." if len(found.rows) > MOST_DRAWN else ""
    return caption(f"A good fit leaves no pattern.{thinned}", "Hover to light up the points.")


VIEW = ResidualsView()
