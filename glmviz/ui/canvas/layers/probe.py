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
        if not now.model.classifies:
            return [Rule(x=x, colour="step", dash="dot", label="probe")]
        return [
            Dots(x, y, 13, ring=2.5, colour="step", label="probe"),
            Dots(x, y, 3, colour="step"),
        ]
