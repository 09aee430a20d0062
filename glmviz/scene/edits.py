"""Edits to the points and the drawings: each takes a scene and gives a new one."""

from collections.abc import Collection
from typing import Any

import numpy as np

from glmviz.errors import InputError
from glmviz.fitting import Model, Rect
from glmviz.numerics.arrays import Array
from glmviz.scene.annotations import Annotation, within_limits
from glmviz.scene.points import LARGEST, MAX_POINTS, Points
from glmviz.scene.scene import MARGIN, Scene


def with_points(scene: Scene, points: Points) -> Scene:
    """Set the points, and change the model if it cannot take so many classes."""
    model = scene.model
    if model.has_two_inputs and model.family:
        model = model.for_classes(len(points.labels_present()))
    return scene.replace(points=points, model=model)


def snapped(model: Model, y: Any) -> Array:
    """y rounded to a value that a discrete family can give: a whole count, or 0 or 1."""
    if model.has_two_inputs or model.family is None or not model.family.is_discrete:
        return np.asarray(y, dtype=float)
    return np.clip(np.round(y), 0, 1 if model.is_classifier else None) + 0.0


def add(scene: Scene, x: Any, y: Any, label: int = 0, test: bool = False) -> Scene:
    """Add points. With one input, they belong to the first class."""
    label = label if scene.model.has_two_inputs else 0
    new = Points.at(x, snapped(scene.model, y), label, test)
    if len(scene.points) + len(new) > MAX_POINTS:
        raise InputError(f"A scene holds at most {MAX_POINTS:,} points.")
    return with_points(scene, scene.points.joined(new))


def move(scene: Scene, rows: Array, x: Any, y: Any) -> Scene:
    x, y = np.clip(x, -LARGEST, LARGEST), np.clip(y, -LARGEST, LARGEST)
    return scene.replace(points=scene.points.changed(rows, x=x, y=y))


def remove(scene: Scene, rows: Array) -> Scene:
    keep = np.ones(len(scene.points), dtype=bool)
    keep[rows] = False
    return scene.replace(points=scene.points[keep])


def relabel(scene: Scene, rows: Array, label: int) -> Scene:
    return with_points(scene, scene.points.changed(rows, label=label))


def mark_as_test(scene: Scene, rows: Array, test: bool) -> Scene:
    return scene.replace(points=scene.points.changed(rows, test=test))


def hold_out(scene: Scene, share: float) -> Scene:
    """Make a seeded share of the points the test points. A larger share only adds to them."""
    count = len(scene.points)
    test = np.random.default_rng(scene.seed).permutation(count) < round(share * count)
    return scene.replace(points=scene.points.changed(np.arange(count), test=test))


def clear(scene: Scene) -> Scene:
    """Remove the data set, and with it what was drawn over it or set by hand for it."""
    return scene.replace(points=Points.at(), source=None, weights=None, annotations=())


def annotate(scene: Scene, number: int, annotation: Annotation | None) -> Scene:
    """Set the drawing of this number, which may be one past the last. None removes it."""
    annotations = list(scene.annotations)
    annotations[number : number + 1] = [annotation] if annotation else []
    return scene.replace(annotations=within_limits(annotations))


def remove_annotations(scene: Scene, numbers: Collection[int]) -> Scene:
    kept = (each for number, each in enumerate(scene.annotations) if number not in numbers)
    return scene.replace(annotations=tuple(kept))


def clear_annotations(scene: Scene) -> Scene:
    return scene.replace(annotations=())


def show_everything(scene: Scene) -> Scene:
    """Reset the view, and widen it if it does not hold every point."""
    points, frame = scene.points, scene.frame
    if frame.grown(MARGIN - 0.03).holds(points.x, points.y).all():
        return scene.looking(view=None)
    x = min(frame.left, float(points.x.min())), max(frame.right, float(points.x.max()))
    y = min(frame.bottom, float(points.y.min())), max(frame.top, float(points.y.max()))
    return scene.looking(view=Rect(*x, *y).grown(MARGIN))


def refit_frame(scene: Scene) -> Scene:
    """Set the frame to the points' extent, which moves the centres and rescales the penalties."""
    if not len(scene.points):
        return scene
    return scene.replace(frame=Rect.around(scene.points.x, scene.points.y)).looking(view=None)
