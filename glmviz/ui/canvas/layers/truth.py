"""The curve that generated the points, or the boundary between their classes."""

import numpy as np

from glmviz.analysis.truth import true_boundary
from glmviz.models.data import Array
from glmviz.scene.generators import extent_of, truth_of
from glmviz.ui.canvas.layers.layer import Layer
from glmviz.ui.drawing.marks import Line, Mark
from glmviz.ui.presenter import Moment, Option, switch
from glmviz.ui.scheduler import Job

TRUTH = switch(
    "truth", "Truth", "The curve that the points are drawn about, or the best boundary", True
)


class TruthLayer(Layer):
    def applies(self, now: Moment) -> bool:
        """A curve means nothing to a classifier, nor a boundary to a regression."""
        source = now.scene.source
        return source is not None and now.model.classifies == (truth_of(source) is None)

    def options(self, now: Moment) -> list[Option]:
        return [TRUTH]

    def request(self, now: Moment) -> Job | None:
        if not (now[TRUTH] and now.model.classifies and (source := now.scene.source)):
            return None
        return Job(true_boundary, source.name, source.noise, now.view)

    def draw(self, now: Moment, boundary: Array | None) -> list[Mark]:
        source = now.scene.source
        if boundary is not None:
            x, y, label = boundary[:, 0], boundary[:, 1], "true boundary"
        elif now[TRUTH] and source and (truth := truth_of(source)):
            left, right = extent_of(source)
            if now.view.left < right and left < now.view.right:  # so that zooming finds no corners
                left, right = max(left, now.view.left), min(right, now.view.right)
            x = np.linspace(left, right, 400)
            y, label = truth(x), "truth"
        else:
            return []
        return [Line(x, y, colour="truth", width=2.8, dash="dash", label=label)]
