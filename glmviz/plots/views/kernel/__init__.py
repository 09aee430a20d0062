"""The equivalent kernel: how much each point counts in a prediction. PRML figures 3.10 and 3.11."""

from functools import partial

from glmviz.analysis import Job
from glmviz.analysis.probing import kernel
from glmviz.analysis.probing.kernel import Kernel
from glmviz.fitting import Setting
from glmviz.plots.blocks import Block
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.figure import Figure, PanelShape
from glmviz.plots.views.kernel import charts, wording
from glmviz.plots.views.linear_only import need_linear_regression
from glmviz.plots.views.view import Need, Offer, View, in_words, need_points
from glmviz.scene import choices
from glmviz.text import Labels, Notation, maths, tr, tr_noop

_CHOICES = {
    "both": tr_noop("Curve and image"),
    "curve": tr_noop("Curve"),
    "slices": tr_noop("Three slices"),
}
SHOW = Option(
    "kernel-show",
    Setting(tr_noop("Show"), tr_noop("Which picture of it"), str, choices=Labels(_CHOICES)),
    "both",
)
_CURVE = PanelShape(2.0, 1, (190, 100), max_stretch=3.0)
_IMAGE = PanelShape(1.1, 0, (190, 150), max_stretch=1.0)
_PLANE = PanelShape(1.15, max_stretch=1.3)


def _has_slices(state: RenderState) -> bool:
    return not state.model.has_two_inputs and state[SHOW] == "slices"


class KernelView(View):
    follows_cursor = follows_zoom = True

    def summary(self, state: RenderState) -> str:
        if _has_slices(state):
            return tr("Each slice is one row of the image")
        return Notation(
            tr("How much each point counts at {input}", input=maths(state.letters.input))
        )

    def description(self, state: RenderState, result: Kernel) -> str:
        return in_words(wording.statistics(state, result))

    def need(self, state: RenderState) -> Need | None:
        model = state.model
        if not model.is_linear_regression:
            text = tr("Only linear regression predicts a weighted sum of the targets.")
            return need_linear_regression(state.scene, text)
        if not model.is_quadratic:
            text = tr(
                "Under this penalty, the prediction is not a fixed weighted sum of the targets."
            )
            return Need(text, (Offer(tr("Use ridge"), partial(choices.set_model, method="ridge")),))
        return None if state.snapshot.best.fit.has_covariance else need_points(state)

    def options(self, state: RenderState) -> list[Option]:
        return [] if state.model.has_two_inputs else [SHOW]

    def request(self, state: RenderState) -> Job:
        probe = kernel.kernel_probe(state.scene, state.cursor)
        inputs = kernel.smoother(state.snapshot), probe, state.viewport, state.slice
        if state.model.has_two_inputs:
            return Job(kernel.kernel_on_plane, *inputs)
        return Job(kernel.kernel_on_line, *inputs, state[SHOW] != "curve", _has_slices(state))

    def draw(self, state: RenderState, result: Kernel) -> list[Block]:
        panels: list[tuple[Block, PanelShape]]
        if state.model.has_two_inputs:
            panels = [(charts.plane(state, result), _PLANE)]
        elif _has_slices(state):
            panels = [
                (charts.slices(state, result), PanelShape(1.3, 1, max_stretch=1.5)),
                (charts.image(state, result), _IMAGE),
            ]
            return [Figure(panels, notes=wording.image_notes(result))]
        else:
            panels = [(charts.curve(state, result), _CURVE)]
            panels += [(charts.image(state, result), _IMAGE)] if result.image else []
        text = [wording.statistics(state, result), *wording.warnings(state, result)]
        return [Figure(panels, text, wording.notes(state, result))]


VIEW = KernelView()
