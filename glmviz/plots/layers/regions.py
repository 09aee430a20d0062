"""A classifier's tinted regions, its boundary and its probability contours."""

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.data_space.regions import LEVELS, Regions, regions
from glmviz.plots.drawing import Layer, Option, RenderState, switch
from glmviz.plots.layers.curve import SAMPLES, sample_colour
from glmviz.plots.marks import Heatmap, Line, Mark, Region
from glmviz.plots.theme import class_colour, tint_colour

CONTOURS = switch("contours", "Contours", "Where the likeliest class has these probabilities", True)


class RegionsLayer(Layer):
    def applies(self, state: RenderState) -> bool:
        return state.model.has_two_inputs

    def options(self, state: RenderState) -> list[Option]:
        return [CONTOURS] * state.model.has_likelihood + [SAMPLES] * state.model.has_posterior

    def request(self, state: RenderState) -> Job:
        contours, samples = state[CONTOURS], state[SAMPLES]
        return Job(regions, state.fit, state.viewport, state.scene.seed, contours, samples)

    def draw(self, state: RenderState, result: Regions) -> list[Mark]:
        colours = [tint_colour(class_colour(label)) for label in state.snapshot.shown.split.labels]
        marks: list[Mark] = [
            Region(outlines, colour=colour, is_under_grid=True)
            for outlines, colour in zip(result.outlines, colours, strict=False)
        ]
        if (p := result.probabilities) is not None:
            # The likeliest class's colour, as deep as its lead: a tie has no tint.
            lead = p * np.maximum(2 * p - 1, 0) if len(p) == 2 else p**3
            marks.append(Heatmap(lead, colours, result.grid.over, is_under_grid=True))
        if len(result.contours):
            label = f"p = {' and '.join(map(str, LEVELS))}"
            marks.append(Line(*result.contours.T, width=1.0, alpha=0.75, dash="dash", label=label))
        for number, line in enumerate(result.samples):
            colour, label = sample_colour(state, number, "curve"), "" if number else "samples"
            marks.append(Line(*line.T, colour=colour, width=1.0, label=label))
        if len(result.boundary):
            marks.append(Line(*result.boundary.T, width=3.0, label="boundary"))
        return marks
