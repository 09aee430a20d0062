"""A sketched answer, as pen strokes on a scene."""

import math

import numpy as np

from glmviz.homework.work import MAX_POSITIONS, MAX_STROKES, Stroke
from glmviz.plots.drawn_points import positions
from glmviz.plots.viewport import visible
from glmviz.scene import Scene
from glmviz.scene.annotations import MAX_ANNOTATIONS, PenStroke, TextLabel, position_at

Sketch = tuple[Stroke, ...]
# As shares of the canvas: the room that a label takes, and how far it stands from its stroke.
LABEL_WIDTH, LABEL_GAP = 0.12, 0.07
MAX_AVOIDED = 300  # points, and positions of the sketch


def sketch_in(scene: Scene, page: Scene) -> Sketch:
    """The strokes that have been drawn on the page. A dot, as a stray click leaves, is not one."""
    strokes = [each for each in scene.annotations if isinstance(each, PenStroke)]
    paths = [each.path for each in strokes if each.path[1:] and each not in page.annotations]
    return tuple(path[:: math.ceil(len(path) / MAX_POSITIONS)] for path in paths[-MAX_STROKES:])


def with_sketch(scene: Scene, sketch: Sketch, label: str = "") -> Scene:
    """The scene with the sketch laid over it, unless it is there already."""
    strokes = [PenStroke(path) for path in sketch if PenStroke(path) not in scene.annotations]
    if not strokes:
        return scene
    labels = [_label(scene, sketch, label)] if label else []
    return scene.replace(annotations=(*scene.annotations, *strokes, *labels)[-MAX_ANNOTATIONS:])


def _label(scene: Scene, sketch: Sketch, text: str) -> TextLabel:
    """A label beside the sketch, in view, and as clear of it and of the points as may be."""
    view = visible(scene, 4, 3)
    corner = np.array([view.left, view.bottom])
    size = np.array([view.right, view.top]) - corner
    drawn, points = (
        (each[:: len(each) // MAX_AVOIDED + 1] - corner) / size
        for each in (np.vstack(sketch), np.column_stack(positions(scene, None)))
    )
    steps = [0, LABEL_GAP], [0, -LABEL_GAP], [LABEL_WIDTH, 0], [-LABEL_WIDTH, 0]
    centres = np.vstack([drawn + step for step in steps]).clip(0.12, 0.88)
    apart = np.abs(centres[:, None] - np.vstack([drawn, points])) / [LABEL_WIDTH, LABEL_GAP]
    apart = np.nan_to_num(apart.max(axis=2), nan=np.inf)
    # Clear of the sketch first, and then of the points.
    to_sketch, to_points = apart[:, : len(drawn)].min(1), apart[:, len(drawn) :].min(1, initial=3)
    centre = centres[np.argmax(10 * to_sketch.clip(max=0.8) + to_points)]
    return TextLabel(position_at(*(corner + (centre - [LABEL_WIDTH / 2, 0]) * size)), text)
