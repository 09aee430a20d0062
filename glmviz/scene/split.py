"""Splits a scene's points into a model's training set, its test set, and unusable points."""

from dataclasses import dataclass

import numpy as np

from glmviz.fitting import Data, Model, Problem
from glmviz.numerics.arrays import Array
from glmviz.scene import Points, Scene
from glmviz.tables.classes import class_order
from glmviz.tables.limits import MAX_CLASSES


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
    return model.family.supports(points.y)


def rounding_note(scene: Scene) -> str:
    """A note if a classifier of one input rounds some responses to 0 or 1; else empty."""
    model, y = scene.model, scene.points.y
    if model.is_classifier and not model.has_two_inputs and ((y != 0) & (y != 1)).any():
        return "The S-curve needs y = 0 or 1, so each point is read as the nearer of the two."
    return ""


def split(scene: Scene, model: Model | None = None) -> Split:
    points, model = scene.points, model or scene.model
    usable = is_supported(points, model)
    outside = len(points) - int(np.count_nonzero(usable))
    test_rows = (points.test & usable).nonzero()[0]
    rows = (usable & ~points.test).nonzero()[0] if outside or len(test_rows) else slice(None)
    unused_rows = test_rows[:0]
    if (size := scene.training_size) is not None:
        every = np.arange(len(points))[rows]
        rows, unused_rows = every[:size], every[size:]

    labels: list[int] = []
    classes: tuple[str, ...] = ()
    if model.has_two_inputs:
        names = scene.names.every_class()
        labels = sorted(points[rows].labels_present(), key=lambda label: class_order(names[label]))
        classes = tuple(names[label] for label in labels)
        y = points.label
        if labels != list(range(len(labels))) or len(test_rows):
            numbers = np.full(MAX_CLASSES, -1, dtype=np.int8)
            numbers[labels] = range(len(labels))
            y = numbers[y]
        model = model.for_classes(len(labels))
        data = Data(np.array([points.x, points.y]).T, y, len(labels))
    elif model.is_classifier:
        classes = scene.names.levels
        labels = list(range(len(classes)))
        rounded = (points.y >= 0.5) & (len(classes) > 1)
        data = Data(points.x[:, None], rounded.view(np.uint8), len(classes))
    else:
        data = Data(points.x[:, None], points.y)
    problem = Problem(model, scene.frame_for(model), data[rows])
    test = data[test_rows]
    return Split(problem, test, rows, test_rows, tuple(labels), classes, outside, unused_rows)
