"""The user's pen strokes, arrows and text labels."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.plots.drawing import Layer, RenderState
from glmviz.plots.marks import Arrow, LineMark, Mark
from glmviz.plots.theme import HEADING
from glmviz.scene.annotations import MAX_ANNOTATIONS, Annotation, PenArrow, PenStroke, Position

COLOUR, WIDTH, TEXT_SIZE = "ink", 3.0, HEADING


@dataclass(eq=False)
class InkLine(LineMark):
    """A polyline with round ends."""

    x: Array
    y: Array


@dataclass(eq=False)
class InkText(Mark):
    """Literal text, with the middle of its left edge at `position`."""

    position: Position
    text: str


def smoothed(path: Array) -> Array:
    """The path with its corners cut twice, as Chaikin's algorithm does. Its ends stay put."""
    for _ in range(2):
        cuts = path[:-1, None] + np.diff(path, axis=0)[:, None] * [[0.25], [0.75]]
        path = np.vstack([path[0], cuts.reshape(-1, 2), path[-1]])
    return path


@lru_cache(maxsize=MAX_ANNOTATIONS)  # the same mark again needs no repaint
def mark_of(annotation: Annotation) -> Mark:
    colour = "secondary" if annotation.is_given else COLOUR  # so that a sketch stands out
    if isinstance(annotation, PenStroke):
        return InkLine(*smoothed(np.array(annotation.path)).T, colour=colour, width=WIDTH)
    if isinstance(annotation, PenArrow):
        return Arrow(annotation.tail, annotation.tip, colour=colour, width=WIDTH)
    return InkText(annotation.position, annotation.text, colour=colour)


class AnnotationsLayer(Layer):
    follows_zoom = False
    is_over_points = True

    def draw(self, state: RenderState, _: None) -> list[Mark]:
        return list(map(mark_of, state.scene.annotations))
