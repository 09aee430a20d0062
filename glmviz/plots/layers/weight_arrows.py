"""A classifier's weights as arrows: one for each class, pointing the way that its score rises."""

import numpy as np

from glmviz.analysis.learning import Plane, input_plane, plane_of
from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Layer, Option, RenderState, switch
from glmviz.plots.layers.learning import VECTOR_LABEL
from glmviz.plots.marks import Arrow, Dots, LabelStyle, Mark, Segments
from glmviz.plots.theme import class_colour, text_colour
from glmviz.text import Notation, literal, maths, number, shortened, tr, tr_noop

ARROWS = switch(
    "arrows",
    tr_noop("Arrows"),
    tr_noop("Each class's weights on the two inputs, as an arrow"),
    False,
)


class WeightArrowsLayer(Layer):
    is_over_points = True

    def applies(self, state: RenderState) -> bool:
        """The perceptron's run between two classes has its own arrow."""
        if not (state.scene.has_labels and state.has_fit):
            return False
        return input_plane(state.snapshot) is not None and plane_of(state.snapshot) is None

    def options(self, state: RenderState) -> list[Option]:
        return [ARROWS]

    def draw(self, state: RenderState, _: None) -> list[Mark]:
        if not state[ARROWS] or (own := input_plane(state.snapshot)) is None:
            return []
        # The canvas has one scale in the plane's units, so only there are right angles kept.
        frame, model = state.scene.frame, state.model
        plane = Plane(frame.horizontal, frame.vertical) if model.has_likelihood else own
        stretch = np.array([0, plane[0].half / own[0].half, plane[1].half / own[1].half])
        theta = np.atleast_2d(state.fit.weights) * stretch
        # The best fit's arrows set the scale too, so that those of a run are seen to grow.
        longest = max(map(_longest, (theta, state.snapshot.best.fit.weights * stretch)))
        room = min(frame.horizontal.half / plane[0].half, frame.vertical.half / plane[1].half)
        if not 1e-100 < longest / room < 1e100:
            return []
        shrink = 1.0 if 0.3 < longest / room <= 1 else _round_up(longest / room)
        marks: list[Mark] = []
        for row, (colour, name) in zip(theta, _names(state), strict=True):
            if not row.any():  # it has no direction, and its label would only crowd the origin
                continue
            ends, colour = (plane.origin, plane.tip(row / shrink)), text_colour(colour)
            # An outline keeps it apart from the points of its own colour.
            shaft = *plane.origin, *plane.tip(0.88 * row / shrink)
            marks.insert(0, Segments(*shaft, colour="background", width=6.5))
            marks.append(Arrow(*ends, colour=colour, width=4, label=name, label_style=VECTOR_LABEL))
        scale = "" if shrink == 1 else tr("arrows ÷ {shrink}", shrink=number(shrink))
        detail = "" if plane == own else tr("in frame units")
        tail = Dots(
            *plane.origin, 3.5, label=Notation(scale or tr("arrows") * bool(detail)), detail=detail
        )
        tail.label_style = LabelStyle(colour="secondary", is_minor=False)
        return [*marks, tail] if marks else []


def _longest(theta: Array) -> float:
    return float(np.linalg.norm(theta, axis=-1).max())


def _round_up(value: float) -> float:
    """To a number that is easy to divide by."""
    power = 10.0 ** np.floor(np.log10(value))
    return float(power * next(n for n in (1, 1.5, 2, 3, 4, 5, 6, 8, 10, 15) if power * n >= value))


def _names(state: RenderState) -> list[tuple[str, str]]:
    """Each arrow's colour and label."""
    split, weights = state.snapshot.shown.split, state.symbols.letters.weights
    if state.fit.coefficients.ndim == 1:
        return [("step", maths(weights))]
    return [
        (class_colour(label), maths(rf"{weights}_{{\text{{{literal(shortened(name, 12))}}}}}"))
        for label, name in zip(split.labels, split.classes, strict=True)
    ]
