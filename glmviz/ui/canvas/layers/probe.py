"""The pinned probe, which the scores and family views read when there is no cursor."""

from glmviz.ui.canvas.layers.layer import Layer
from glmviz.ui.drawing.marks import Dots, Mark, Rule
from glmviz.ui.presenter import Moment


class ProbeLayer(Layer):
    is_over_points = True

    def applies(self, now: Moment) -> bool:
        return now.scene.look.probe is not None

    def draw(self, now: Moment, _: None) -> list[Mark]:
        assert now.scene.look.probe is not None
        x, y = now.scene.look.probe
        # In ink, since every colour already stands for a class, a pin or a curve.
        ring: list[Mark] = [Dots(x, y, 17, ring=2.5, label="probe"), Dots(x, y, 2.5)]
        if now.model.classifies:
            return ring
        if now.model.has_classes:  # the ring says which point's label is read
            return [Rule(x=x, dash="dot"), *ring]
        return [Rule(x=x, dash="dot", label="probe")]
