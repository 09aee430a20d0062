"""The curve that generated the points."""

import numpy as np

from glmviz.scene.generators import extent_of, truth_of
from glmviz.ui.canvas.layers.layer import Layer
from glmviz.ui.drawing.marks import Line, Mark
from glmviz.ui.presenter import Moment, Option, switch

TRUTH = switch("truth", "Truth", "The curve that the points are drawn about", True)


class TruthLayer(Layer):
    def applies(self, now: Moment) -> bool:
        return not now.model.classifies and truth_of(now.scene.source) is not None

    def options(self, now: Moment) -> list[Option]:
        return [TRUTH]

    def draw(self, now: Moment, _: None) -> list[Mark]:
        source = now.scene.source
        if not (now[TRUTH] and source and (truth := truth_of(source))):
            return []
        x = np.linspace(*extent_of(source), 400)
        return [Line(x, truth(x), colour="truth", width=2.6, dash="dash", label="truth")]
