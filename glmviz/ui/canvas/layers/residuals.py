"""A stick from each point to the curve."""

from glmviz.analysis.curves import residual_sticks
from glmviz.models.data import Array
from glmviz.ui.canvas.layers.layer import Layer, has_curve
from glmviz.ui.drawing.marks import Mark, Sticks
from glmviz.ui.presenter import Moment, Option, switch
from glmviz.ui.scheduler import Job

RESIDUALS = switch("residuals", "Residuals", "A stick from each point to the curve", False)


class ResidualsLayer(Layer):
    def applies(self, now: Moment) -> bool:
        return has_curve(now)

    def options(self, now: Moment) -> list[Option]:
        return [RESIDUALS]

    def request(self, now: Moment) -> Job | None:
        return Job(residual_sticks, now.snapshot.shown, now.view) if now[RESIDUALS] else None

    def draw(self, now: Moment, sticks: tuple[Array, Array, Array] | None) -> list[Mark]:
        if sticks is None:
            return []
        x, low, high = sticks
        width = 2.0 if len(x) <= 100 else 1.0
        return [Sticks(x, low, x, high, colour="train", width=width, alpha=0.7, label="residuals")]
