"""A sketched answer, as pen strokes on a scene."""

import math
from collections.abc import Sequence

import numpy as np

from glmviz.homework.work import MAX_POSITIONS, MAX_STROKES, Stroke
from glmviz.numerics.arrays import Array
from glmviz.plots.drawn_points import positions
from glmviz.plots.viewport import visible
from glmviz.scene import Scene
from glmviz.scene.annotations import MAX_ANNOTATIONS, PenStroke, TextLabel, position_at

Sketch = tuple[Stroke, ...]
# As shares of the canvas: the room that a label takes, and how far it stands from its stroke.
LABEL_WIDTH, LABEL_GAP = 0.12, 0.07
MAX_AVOIDED = 300  # points, and positions of drawings
MIN_POSITIONS = 20  # along a path, so that a straight line is more than its ends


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


def without_sketch(scene: Scene, sketch: Sketch) -> Scene:
    """The scene as it was before `with_sketch`, with any drawings that were made since."""
    strokes, drawn = set(map(PenStroke, sketch)), scene.annotations
    kept = (
        each
        for before, each in zip((None, *drawn), drawn, strict=False)
        if each not in strokes and not (before in strokes and isinstance(each, TextLabel))
    )
    return scene.replace(annotations=tuple(kept))


def _label(scene: Scene, sketch: Sketch, text: str) -> TextLabel:
    """A label beside the sketch, in view, and as clear of all drawings and points as may be."""
    view = visible(scene, 4, 3)
    corner = np.array([view.left, view.bottom])
    size = np.array([view.right, view.top]) - corner
    paths = [
        (each.position,) if isinstance(each, TextLabel) else each.path for each in scene.annotations
    ]
    own, drawn, points = (
        (each[:: len(each) // MAX_AVOIDED + 1] - corner) / size
        for each in (_along(sketch), _along([*sketch, *paths]), np.c_[positions(scene, None)])
    )
    steps = [0, LABEL_GAP], [0, -LABEL_GAP], [LABEL_WIDTH, 0], [-LABEL_WIDTH, 0]
    centres = np.vstack([own + step for step in steps]).clip(0.12, 0.88)
    apart = np.abs(centres[:, None] - np.vstack([drawn, points])) / [LABEL_WIDTH, LABEL_GAP]
    apart = np.nan_to_num(apart.max(axis=2), nan=np.inf)
    # Clear of the drawings first, and then of the points.
    to_drawn, to_points = apart[:, : len(drawn)].min(1), apart[:, len(drawn) :].min(1, initial=3)
    centre = centres[np.argmax(10 * to_drawn.clip(max=0.8) + to_points)]
    return TextLabel(position_at(*(corner + (centre - [LABEL_WIDTH / 2, 0]) * size)), text)


def _along(paths: Sequence[Stroke]) -> Array:
    """Positions along these paths, a row each."""
    filled = (
        np.linspace(path[:-1], path[1:], math.ceil(MIN_POSITIONS / len(path)), endpoint=False)
        for path in paths
    )
    return np.vstack([*(each.reshape(-1, 2) for each in filled), *(path[-1] for path in paths)])
