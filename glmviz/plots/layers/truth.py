"""The curve that generated the points, or the boundary between their classes."""

import numpy as np

from glmviz.analysis.data_space.truth import true_boundary
from glmviz.analysis.job import Job
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Option, RenderState, switch
from glmviz.plots.layers.layer import Layer
from glmviz.plots.marks import Line, Mark
from glmviz.scene.generators import extent_of, truth_of

TRUTH = switch(
    "truth", "Truth", "The curve that the points are drawn about, or the best boundary", True
)


class TruthLayer(Layer):
    def applies(self, state: RenderState) -> bool:
        """Whether the source suits the model: a curve for one input, or classes for two."""
        source = state.scene.source
        return source is not None and state.model.has_two_inputs == (truth_of(source) is None)

    def options(self, state: RenderState) -> list[Option]:
        return [TRUTH]

    def request(self, state: RenderState) -> Job | None:
        if not (state[TRUTH] and state.model.has_two_inputs and (source := state.scene.source)):
            return None
        return Job(true_boundary, source.name, source.noise, state.viewport)

    def draw(self, state: RenderState, boundary: Array | None) -> list[Mark]:
        source = state.scene.source
        if boundary is not None:
            x, y, label = boundary[:, 0], boundary[:, 1], "true boundary"
        elif state[TRUTH] and source and (truth := truth_of(source)):
            (left, right), viewport = extent_of(source), state.viewport
            if viewport.left < right and left < viewport.right:  # so that zooming finds no corners
                left, right = max(left, viewport.left), min(right, viewport.right)
            x = np.linspace(left, right, 400)
            y, label = truth(x), "truth"
        else:
            return []
        return [Line(x, y, colour="truth", width=2.8, dash="dash", label=label)]
