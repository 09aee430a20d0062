"""Edits to the points and the drawings: each takes a scene and gives a new one."""

from collections.abc import Collection
from typing import Any

import numpy as np

from glmviz.errors import InputError
from glmviz.fitting import Model, Rect
from glmviz.fitting.limits import check
from glmviz.numerics.arrays import Array
from glmviz.scene.annotations import Annotation, within_limits
from glmviz.scene.columns import (
    arranged,
    inputs_of,
    measured,
    response_of,
    response_values,
    with_models_in_limits,
)
from glmviz.scene.points import LARGEST, MAX_POINTS, Points, check_size
from glmviz.scene.scene import MARGIN, Column, Names, Scene
from glmviz.scene.slice import nearest_level
from glmviz.scene.teaching import opening_frame
from glmviz.text import tr


def class_count(scene: Scene) -> int:
    """How many classes a classifier must tell apart; 0 for a regression."""
    if not scene.model.is_classifier:
        return 0
    return len(scene.points.labels_present() if scene.has_labels else scene.names.levels)


def with_points(scene: Scene, points: Points) -> Scene:
    """Set the points, and change the model if it cannot take so many classes.

    It refuses points or classes that would take a model on show past a limit.
    """
    scene = scene.replace(points=points)
    classes = class_count(scene)
    scene = scene.replace(model=scene.model.for_classes(classes))
    for model in {scene.model, *(panel.model for panel in scene.panels)}:
        check(model.for_classes(classes), scene.frame_for(), classes, len(points))
    return scene


def possible_response(scene: Scene, response: Any, weight: Any = None) -> Array:
    """The nearest response that the model can give: a class's number, or a whole count.

    Where the points have trials or an exposure, `weight` is theirs, and the count is out of it.
    """
    response, family = np.asarray(response, dtype=float), scene.model.family
    if scene.has_classes:
        return nearest_level(response, max(len(scene.names.levels), 2))
    if family is None or not family.is_discrete:
        return response
    amount = 1.0 if weight is None else weight
    highest = 1 if scene.model.is_classifier else None
    return np.clip(np.round(response * amount) / amount, 0, highest) + 0.0


def snapped(scene: Scene, y: Any, weight: Any = None) -> Array:
    """The nearest height at which a point can stand."""
    if scene.model.has_two_inputs:
        return nearest_level(np.asarray(y, dtype=float), len(scene.names.vertical.levels))
    return possible_response(scene, y, weight)


def default_weight(scene: Scene) -> float | None:
    """The error bar, trials or exposure of a new point: the median of those there, or 1."""
    if (weight := scene.points.weight) is None:
        return None
    return float(np.quantile(weight, 0.5, method="lower")) if len(weight) else 1.0


def add(
    scene: Scene, x: Any, y: Any, label: int = 0, test: bool = False, response: Any = None
) -> Scene:
    """Add points on the slice. On a heat map they have this `response`, or the frame's middle."""
    x, weight, others = np.array(x, dtype=float, ndmin=1), default_weight(scene), None
    if scene.others:
        others = np.tile(np.take(scene.slice.values, scene.hidden), (len(x), 1))
    if scene.is_heat_map:
        response = scene.response.scale.centre if response is None else response
        response = possible_response(scene, response, weight)
    new = Points.at(
        nearest_level(x, len(scene.names.horizontal.levels)),
        snapped(scene, y, weight),
        label if scene.has_labels else 0,
        test,
        others,
        response if scene.is_heat_map else None,
        weight,
    )
    if (count := len(scene.points) + len(new)) > MAX_POINTS:
        raise InputError(tr("A scene holds at most {limit:,} points.", limit=MAX_POINTS))
    check_size(count, new.width)
    return with_points(scene, scene.points.joined(new))


def move(scene: Scene, rows: Array, x: Any, y: Any) -> Scene:
    """Set the two coordinates that are shown. A category takes its nearest level."""
    x = nearest_level(np.clip(x, -LARGEST, LARGEST), len(scene.names.horizontal.levels))
    y = nearest_level(np.clip(y, -LARGEST, LARGEST), len(scene.names.vertical.levels))
    if scene.role == "trials" and not scene.is_heat_map:
        y = np.clip(y, 0, 1)
    return scene.replace(points=scene.points.changed(rows, x=x, y=y))


def set_input(scene: Scene, rows: Array, number: int, value: Any) -> Scene:
    """Set one input of these points, whether or not it is on an axis."""
    points, levels = scene.points, len(scene.inputs[number].axis.levels)
    value = nearest_level(np.clip(value, -LARGEST, LARGEST), levels)
    if number in scene.shown:
        name = "xy"[scene.shown.index(number)]
        return scene.replace(points=points.changed(rows, **{name: value}))
    assert points.others is not None
    others = points.others.copy(order="F")
    others[rows, scene.hidden.index(number)] = value
    return scene.replace(points=points.replace(others=others))


def set_response(scene: Scene, rows: Array, value: Any) -> Scene:
    """Set a numeric response, whether or not it is on an axis."""
    low, high = (0, 1) if scene.role == "trials" else (-LARGEST, LARGEST)
    name = "response" if scene.is_heat_map else "y"
    return scene.replace(points=scene.points.changed(rows, **{name: np.clip(value, low, high)}))


def set_weight(scene: Scene, rows: Array, value: Any) -> Scene:
    """Set the error bar, trials or exposure of these points. Their share or rate stays."""
    if not np.all(np.greater(value, 0)):
        raise InputError(tr("An error bar, a number of trials or an exposure must be above zero."))
    return scene.replace(points=scene.points.changed(rows, weight=np.minimum(value, LARGEST)))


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


def no_points(model: Model) -> Points:
    """The empty points of a plain scene with this model."""
    return Points.at(response=() if model.has_two_inputs and not model.is_classifier else None)


def clear(scene: Scene) -> Scene:
    """Remove the data set, and with it what was drawn over it or set by hand for it.

    Inputs, categories and row weights go with it, and leave a plain scene.
    """
    model, is_plain = scene.model, scene.is_plain
    scene = scene.replace(points=no_points(model), source=None, weights=None)
    scene = scene.replace(annotations=(), other_drawings=())
    if is_plain:
        return scene
    scene = scene.replace(on_axes=(), others=(), response=Column(), weighting=None, names=Names())
    scene = scene.replace(frame=opening_frame(model))
    return with_models_in_limits(scene.looking(view=None, probe=None, slice={}, colour_by=None))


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
    """Reset the view, and widen it if it does not hold every point and error bar."""
    points, frame = scene.points, scene.frame
    xs, ys = points.x, points.y
    if scene.role == "sd" and not scene.is_heat_map and points.weight is not None:
        xs, ys = np.tile(xs, 2), np.append(ys - points.weight, ys + points.weight)
    if frame.grown(MARGIN - 0.03).holds(xs, ys).all():
        return scene.looking(view=None)
    x = min(frame.left, float(xs.min())), max(frame.right, float(xs.max()))
    y = min(frame.bottom, float(ys.min())), max(frame.top, float(ys.max()))
    return scene.looking(view=Rect(*x, *y).grown(MARGIN))


def refit_frame(scene: Scene) -> Scene:
    """Set the frame to the points' extent, which moves the centres and rescales the penalties."""
    if not len(scene.points):
        return scene
    inputs = [measured(column.axis, values) for column, values in inputs_of(scene)]
    response = response_of(scene)
    if not scene.model.is_classifier or (scene.is_plain and not scene.has_labels):
        response = measured(scene.response_column.axis, response_values(scene))
    refitted = arranged(scene, inputs, response, scene.shown).looking(view=None)
    return refitted.replace(points=scene.points, names=scene.names)
