"""Splits a scene's points into a model's training set, its test set, and unusable points."""

from dataclasses import dataclass

import numpy as np

from glmviz.fitting import Data, Model, Problem
from glmviz.fitting.data import InputNames, precision_weights
from glmviz.numerics.arrays import Array
from glmviz.scene import Points, Scene
from glmviz.scene.columns import class_numbers, input_matrix, response_values
from glmviz.scene.points import present
from glmviz.scene.slice import nearest_level
from glmviz.tables.classes import class_order
from glmviz.tables.limits import MAX_CLASSES
from glmviz.text import tr


@dataclass(frozen=True, eq=False, slots=True)
class Split:
    problem: Problem
    test: Data  # a test point of a class that the fit has never seen has y = −1
    rows: Array | slice  # the training points' indices in the scene
    test_rows: Array
    labels: tuple[int, ...]  # the scene's label for each of the model's classes
    classes: tuple[str, ...]  # and its name
    outside: int  # points outside the family's support
    unused_rows: Array  # training points past the scene's `training_size`


def is_supported(points: Points, model: Model) -> Array:
    if model.family is None or model.is_classifier:
        return np.ones(len(points), dtype=bool)
    return model.family.supports(points.y if points.response is None else points.response)


def rounding_note(scene: Scene) -> str:
    """A note if a classifier reads classes off the vertical axis, and rounds some; else empty."""
    if not scene.has_classes or scene.has_labels:
        return ""
    y, highest = scene.points.y, max(len(scene.names.levels) - 1, 1)
    if (y == nearest_level(y, highest + 1)).all():
        return ""
    if highest == 1 and scene.model.family:
        return tr("The S-curve needs y = 0 or 1, so each point is read as the nearer of the two.")
    return tr("Each point is read as the class that it lies nearest to.")


def _classes(scene: Scene, rows: Array | slice) -> tuple[list[int], Array]:
    """The scene's label for each of the model's classes; and each point's number among them."""
    names, y = scene.class_names, class_numbers(scene)
    if scene.has_labels:
        labels = sorted(present(y[rows]), key=lambda label: class_order(names[label]))
    else:  # an S-curve runs from y = 0 to y = 1, whichever of them occur
        labels = present(y[rows]) if len(names) > 2 else list(range(len(names)))
    if labels == list(range(len(labels))) and y.max(initial=0) < len(labels):
        return labels, y
    numbers = np.full(MAX_CLASSES, -1, dtype=np.int8)
    numbers[labels] = range(len(labels))
    return labels, numbers[y]


def split(scene: Scene, model: Model | None = None) -> Split:
    points, model = scene.points, model or scene.model
    size, scene = scene.training_size, scene.replace(model=model)
    usable = is_supported(points, model)
    outside = len(points) - int(np.count_nonzero(usable))
    test_rows = (points.test & usable).nonzero()[0]
    rows = (usable & ~points.test).nonzero()[0] if outside or len(test_rows) else slice(None)
    unused_rows = test_rows[:0]
    if size is not None:
        every = np.arange(len(points))[rows]
        rows, unused_rows = every[:size], every[size:]

    if scene.has_classes:
        labels, y = _classes(scene, rows)
        model = model.for_classes(len(labels))
    else:
        labels, y = [0, 1] if model.is_classifier else [], response_values(scene)
    weights = points.weight
    if weights is not None and scene.role == "sd":
        weights = precision_weights(weights, rows)
    data = Data(input_matrix(scene), y, len(labels), weights)
    levels = tuple(column.axis.levels for column in scene.inputs)
    problem = Problem(
        model, scene.frame_for(), data[rows], names=InputNames(scene.input_titles, levels)
    )
    names = scene.class_names
    classes = tuple(names[label] for label in labels)
    test = data[test_rows]
    return Split(problem, test, rows, test_rows, tuple(labels), classes, outside, unused_rows)
