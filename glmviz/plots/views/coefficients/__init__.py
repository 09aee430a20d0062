"""A bar for each weight. Dragging one sets it by hand, to try to beat the fit."""

from functools import partial

from glmviz.analysis import Job
from glmviz.analysis.notation.terms import has_named_terms
from glmviz.analysis.weight_space.coefficients import Coefficients, coefficients
from glmviz.plots.blocks import Block, Column, ResponsiveLayout, Row, Statistic, Statistics
from glmviz.plots.drawing import RenderState
from glmviz.plots.figure import statistics_scale
from glmviz.plots.views.coefficients import rows, wording
from glmviz.plots.views.coefficients.bars import bar_chart, can_drag
from glmviz.plots.views.view import LETTER_WIDTH, Need, Offer, View, caption, need_points
from glmviz.scene import hand_weights
from glmviz.scene.band_level import level_of
from glmviz.text import spoken, text_length, tr

# In pixels.
LOSSES_WIDTH = 350  # in which the losses, named in full, never wrap
AMPLE_HEIGHT = 200  # from which the key may take several lines


def _arrange(state: RenderState, result: Coefficients, width: float, height: float) -> list[Block]:
    """The text gives way to the chart. Its height depends on the size, never on a number."""
    chart: Block = ResponsiveLayout(partial(rows.arrange, state, result))
    if not has_named_terms(state.scene):
        chart = bar_chart(state, result, width)
    full_key = wording.key(state, result)
    losses = wording.losses(state, result, is_brief=width < LOSSES_WIDTH)
    losses.scale = statistics_scale(width, height)
    spare = width - losses.scale * LOSSES_WIDTH
    keys = [full_key] if height >= AMPLE_HEIGHT else [full_key, wording.key(state, result, True)]
    if not full_key:
        return [losses, chart]
    for key in keys:
        if LETTER_WIDTH * text_length(spoken(key)) + 40 <= spare:
            beside = Column([Statistics([Statistic(key, "")])], spare)
            return [Row([Column([losses], width - spare), beside]), chart]
    is_full = height >= AMPLE_HEIGHT or LETTER_WIDTH * text_length(spoken(full_key)) <= width
    return [losses, chart, caption(full_key if is_full else keys[-1])]


class CoefficientsView(View):
    aspect_ratio = 2.6

    def need(self, state: RenderState) -> Need | None:
        return need_points(state)

    def summary(self, state: RenderState) -> str:
        if not can_drag(state):
            return tr("Each point narrows the intervals")
        if state.snapshot.trace:
            return tr("Drag one to choose where learning starts")
        if state.model.has_two_inputs and not state.scene.is_heat_map:
            return tr("Drag one, and the boundary follows")
        if len(state.scene.inputs) > 1:
            return tr("Drag one, and the fit follows")
        return tr("Drag one, and the curve follows")

    def description(self, state: RenderState, result: Coefficients) -> str:
        return wording.description(state, result)

    def offers(self, state: RenderState) -> tuple[Offer, ...]:
        return (
            Offer(tr(hand_weights.RESET), hand_weights.reset),
        ) * state.snapshot.shown.is_by_hand

    def request(self, state: RenderState) -> Job:
        best, shown = state.snapshot.best, state.snapshot.shown
        return Job(
            coefficients, best, shown, wording.shows_data_units(state), level_of(state.scene)
        )

    def draw(self, state: RenderState, result: Coefficients) -> list[Block]:
        return [ResponsiveLayout(partial(_arrange, state, result))]


VIEW = CoefficientsView()
