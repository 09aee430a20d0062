"""A classifier's tinted regions, its boundary and its probability contours."""

import numpy as np

from glmviz.analysis import Job
from glmviz.analysis.data_space.regions import LEVELS, Regions, regions
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Layer, Option, RenderState, switch
from glmviz.plots.layers.curve import BY_HAND, MAX_NAME, SAMPLES, sample_line
from glmviz.plots.marks import Area, Heatmap, LabelStyle, Line, Mark, Region
from glmviz.plots.theme import class_colour, tint_colour
from glmviz.text import Notation, maths, shortened, tr, tr_noop

CONTOUR_LABEL = LabelStyle(11, is_on_line=True)
CONTOURS = switch(
    "contours",
    tr_noop("Contours"),
    tr_noop("Where the likeliest class has these probabilities"),
    True,
)


class RegionsLayer(Layer):
    def applies(self, state: RenderState) -> bool:
        return state.scene.has_labels

    def options(self, state: RenderState) -> list[Option]:
        return [CONTOURS] * state.model.has_likelihood + [SAMPLES] * state.model.has_posterior

    def request(self, state: RenderState) -> Job:
        contours, samples = state[CONTOURS], state[SAMPLES] and not state.snapshot.shown.is_by_hand
        return Job(
            regions, state.fit, state.viewport, state.slice, state.scene.seed, contours, samples
        )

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
        # The topmost mark is the first in the key.
        marks += [_named_area(state, k, result.winners == k) for k in reversed(range(len(colours)))]
        for level, dash, line in zip(LEVELS, ("dot", "dash"), result.contours, strict=False):
            if len(line):
                label = tr("{level:.0%} sure", level=level)
                marks.append(
                    Line(
                        *line.T,
                        colour="secondary",
                        width=1.0,
                        alpha=0.5,
                        dash=dash,
                        label=label,
                        label_style=CONTOUR_LABEL,
                    )
                )
        marks += [sample_line(state, number, *line.T) for number, line in enumerate(result.samples)]
        if len(result.boundary):
            style = LabelStyle(is_bold=True)
            label = tr(BY_HAND) if state.snapshot.shown.is_by_hand else tr("boundary")
            marks.append(Line(*result.boundary.T, width=2.5, label=label, label_style=style))
        return marks


def _named_area(state: RenderState, number: int, is_inside: Array) -> Area:
    """The region of the model's class `number`. Of two classes, it says which is predicted."""
    split = state.snapshot.shown.split
    label, name = split.labels[number], shortened(split.classes[number], MAX_NAME)
    value = prediction = ""
    if len(split.labels) == 2 and not split.problem.is_multiclass:
        value = maths(f"{state.letters.target} = {number}")
        prediction = Notation(tr("predicts {value}", value=value))
    title, detail = name, prediction
    if label >= len(state.scene.names.classes) or name == str(number):  # it has no name of its own
        name = value or tr("class {name}", name=name)
        title, detail = prediction or name, ""
    style = LabelStyle(14, is_bold=True, is_minor=False)
    return Area(
        is_inside,
        label,
        name,
        colour=class_colour(label),
        label=title,
        detail=detail,
        label_style=style,
    )
