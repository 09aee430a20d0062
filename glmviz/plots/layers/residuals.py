"""A stick from each point to the curve."""

from glmviz.analysis.data_space.curves import residual_sticks
from glmviz.analysis.job import Job
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.layers.layer import Layer, has_curve
from glmviz.plots.marks import Mark, Segments

RESIDUALS = switch("residuals", "Residuals", "A stick from each point to the curve", False)


class ResidualsLayer(Layer):
    def applies(self, state: RenderState) -> bool:
        return has_curve(state)

    def options(self, state: RenderState) -> list[Option]:
        return [RESIDUALS]

    def request(self, state: RenderState) -> Job | None:
        return (
            Job(residual_sticks, state.snapshot.shown, state.viewport) if state[RESIDUALS] else None
        )

    def draw(self, state: RenderState, sticks: tuple[Array, Array, Array] | None) -> list[Mark]:
        if sticks is None:
            return []
        x, low, high = sticks
        width = 2.0 if len(x) <= 100 else 1.0
        return [
            Segments(x, low, x, high, colour="train", width=width, alpha=0.7, label="residuals")
        ]
