"""The pinned probe, which the scores and family views read when there is no cursor."""

from glmviz.plots.drawing import RenderState
from glmviz.plots.layers.layer import Layer
from glmviz.plots.marks import Dots, Mark, Rule


class ProbeLayer(Layer):
    is_over_points = True

    def applies(self, state: RenderState) -> bool:
        return state.scene.look.probe is not None

    def draw(self, state: RenderState, _: None) -> list[Mark]:
        assert state.scene.look.probe is not None
        x, y = state.scene.look.probe
        # In the foreground colour, since every colour already stands for a class, a pin or a curve.
        ring: list[Mark] = [Dots(x, y, 17, ring=2.5, label="probe"), Dots(x, y, 2.5)]
        if state.model.has_two_inputs:
            return ring
        if state.model.is_classifier:  # the ring says which point's label is read
            return [Rule(x=x, dash="dot"), *ring]
        return [Rule(x=x, dash="dot", label="probe")]
