"""A classifier's tinted regions, its boundary and its probability contours."""

import numpy as np

from glmviz.analysis.regions import LEVELS, Regions, regions
from glmviz.ui.canvas.layers.layer import SAMPLES, Layer, sample_colour
from glmviz.ui.drawing.marks import Line, Mark, Region, Tint
from glmviz.ui.presenter import Moment, Option, switch
from glmviz.ui.scheduler import Job
from glmviz.ui.theme import class_colour

CONTOURS = switch("contours", "Contours", "Where the likeliest class has these probabilities", True)
STAIN = 0.36  # of a class's colour, where it is certain


class RegionsLayer(Layer):
    def applies(self, now: Moment) -> bool:
        return now.model.classifies

    def options(self, now: Moment) -> list[Option]:
        return [CONTOURS] * now.model.has_likelihood + [SAMPLES] * now.model.has_posterior

    def request(self, now: Moment) -> Job:
        return Job(regions, now.fit, now.view, now.scene.seed, now[CONTOURS], now[SAMPLES])

    def draw(self, now: Moment, found: Regions) -> list[Mark]:
        colours = [class_colour(label) for label in now.snapshot.shown.split.labels]
        marks: list[Mark] = [
            Region(outlines, is_opaque=True, colour=colour, alpha=0.7 * STAIN, is_ground=True)
            for outlines, colour in zip(found.outlines, colours, strict=False)
        ]
        if (p := found.probabilities) is not None:
            # The likeliest class's colour, as deep as its lead: a toss-up is bare paper.
            lead = p * np.maximum(2 * p - 1, 0) if len(p) == 2 else p**3
            marks.append(Tint(lead, colours, found.grid.over, alpha=STAIN, is_ground=True))
        if len(found.contours):
            label = f"p = {' and '.join(map(str, LEVELS))}"
            marks.append(Line(*found.contours.T, width=1.0, alpha=0.75, dash="dash", label=label))
        for number, line in enumerate(found.samples):
            colour, label = sample_colour(now, number, "curve"), "" if number else "samples"
            marks.append(Line(*line.T, colour=colour, width=1.0, label=label))
        if len(found.boundary):
            marks.append(Line(*found.boundary.T, width=3.0, label="boundary"))
        return marks
