"""Weights set by hand, which a scene shows in place of its optimum.

They multiply the basis, and give the score in the data's units, so that no point's move can
change the curve that they draw. A multiclass model has a row a class, end to end.
"""

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.scene.points import LARGEST
from glmviz.scene.scene import Scene
from glmviz.scene.split import split

RESET = "Back to the best fit"


def set_weights(scene: Scene, weights: Array) -> Scene:
    return scene.replace(weights=tuple(weights.clip(-LARGEST, LARGEST).ravel().tolist()))


def set_weight(scene: Scene, weights: Array, number: int) -> Scene:
    """Set one weight to its value in `weights`. The rest are used only if the scene has none."""
    is_set = scene.weights is not None and len(scene.weights) == len(weights)
    own = np.array(scene.weights if is_set else weights)
    own[number] = weights[number]
    return set_weights(scene, own)


def reset(scene: Scene) -> Scene:
    return scene.replace(weights=None)


def _task(scene: Scene) -> object:
    """What weights are set for: a model, on a data set with these classes, and no learning run."""
    points = split(scene)
    data = scene.source, scene.frame, points.classes, len(points.problem.data) > 0
    return scene.model, data, scene.look.step is None


def without_stale(before: Scene, after: Scene) -> Scene:
    """`after`, an edit of `before`, less any weights that it has carried over to another task."""
    is_carried = after.weights is not None and after.weights is before.weights
    return reset(after) if is_carried and _task(after) != _task(before) else after
