"""A bar for each weight. Dragging one sets it by hand, to try to beat the fit."""

from glmviz.analysis import Job
from glmviz.analysis.weight_space.coefficients import Coefficients, coefficients
from glmviz.plots.blocks import Block, Column, ResponsiveLayout, Row
from glmviz.plots.drawing import RenderState
from glmviz.plots.views.coefficients import wording
from glmviz.plots.views.coefficients.bars import bar_chart, can_drag
from glmviz.plots.views.view import Need, Offer, View, caption, need_points
from glmviz.scene import hand_weights

LOSSES_WIDTH = 320  # pixels, in which they never wrap


class CoefficientsView(View):
    aspect_ratio = 2.6

    def need(self, state: RenderState) -> Need | None:
        return need_points(state)

    def summary(self, state: RenderState) -> str:
        if not can_drag(state):
            return "Each point narrows the intervals"
        if state.snapshot.trace:
            return "Drag one to choose where learning starts"
        if state.model.has_two_inputs:
            return "Drag one, and the boundary follows"
        return "Drag one, and the curve follows"

    def description(self, state: RenderState, result: Coefficients) -> str:
        return wording.description(state, result)

    def offers(self, state: RenderState) -> tuple[Offer, ...]:
        return (Offer(hand_weights.RESET, hand_weights.reset),) * state.snapshot.shown.is_by_hand

    def request(self, state: RenderState) -> Job:
        return Job(coefficients, state.snapshot.best, state.snapshot.shown)

    def draw(self, state: RenderState, result: Coefficients) -> list[Block]:
        losses, key = wording.losses(state, result), caption(wording.key(state, result))

        def arrange(width: float, height: float) -> list[Block]:
            chart = bar_chart(state, result, width)
            if width < 2.2 * LOSSES_WIDTH:
                return [losses, chart, key] if key.text else [losses, chart]
            return [
                Row([Column([losses], LOSSES_WIDTH), Column([key], width - LOSSES_WIDTH)]),
                chart,
            ]

        return [ResponsiveLayout(arrange)]


VIEW = CoefficientsView()
