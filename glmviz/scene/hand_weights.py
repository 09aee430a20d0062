"""Weights set by hand, which a scene shows in place of its optimum.

They multiply the basis, and give the score in the data's units, so that no point's move can
change the curve that they draw. A multiclass model has a row a class, end to end.
"""

import numpy as np

from glmviz.fitting import Problem
from glmviz.numerics.arrays import Array
from glmviz.scene.points import LARGEST
from glmviz.scene.scene import Scene
from glmviz.scene.split import split
from glmviz.text import tr_noop

RESET = tr_noop("Back to the best fit")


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


def _task(scene: Scene, problem: Problem) -> object:
    """What weights are set for: a model, on these inputs, and no learning run. Not the axes."""
    logged = [column.axis.is_log for column in scene.inputs]
    data = problem.frame.inputs, logged, scene.model.response_scale(problem.frame)
    return scene.model.replace(inputs=1), data, len(problem.data) > 0, scene.look.step is None


def _is_same_task(before: Scene, after: Scene) -> bool:
    old, new = split(before), split(after)
    # A class may be renamed, or renumbered when the canvas changes its form.
    is_same_form = before.model.inputs == after.model.inputs
    has_same_classes = old.classes == new.classes or (is_same_form and old.labels == new.labels)
    is_same_source = after.source in (before.source, None)
    return (
        has_same_classes
        and is_same_source
        and _task(before, old.problem) == _task(after, new.problem)
    )


def without_stale(before: Scene, after: Scene) -> Scene:
    """`after`, an edit of `before`, less any weights that it has carried over to another task."""
    is_carried = after.weights is not None and after.weights is before.weights
    return reset(after) if is_carried and not _is_same_task(before, after) else after
