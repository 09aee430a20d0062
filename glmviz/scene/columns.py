"""Takes a scene's data apart into its inputs and its response, and arranges them on the axes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from glmviz.fitting import Model, Rect
from glmviz.fitting.limits import within_limits
from glmviz.numerics.arrays import Array
from glmviz.scene.points import Points, check_size, present
from glmviz.scene.scene import Axis, Column, Names, Scene
from glmviz.tables.classes import class_order
from glmviz.tables.variables import Variable
from glmviz.text import tr, tr_noop

_LOWERED = {
    "degree": tr_noop("The degree went from {old} to {new}, the highest that these inputs allow."),
    "centres": tr_noop("The centres went from {old} to {new}, the most that these inputs allow."),
}


class Series(NamedTuple):
    """A column and its value at each point. A response of classes has them as its levels."""

    column: Column
    values: Array


def input_values(scene: Scene) -> list[Array]:
    """Each input's values, in the given order. None is copied."""
    return _in_order(scene.points, scene.shown)


def input_matrix(scene: Scene) -> Array:
    """X: a row a point, and a column an input."""
    return matrix_of(scene.points, scene.shown)


def matrix_of(points: Points, shown: tuple[int, ...]) -> Array:
    """X, of points whose coordinates are the inputs of the numbers `shown`."""
    values = _in_order(points, shown)
    return values[0][:, None] if len(values) == 1 else np.array(values).T


def _in_order(points: Points, shown: tuple[int, ...]) -> list[Array]:
    values = [] if points.others is None else list(points.others.T)
    for number in sorted(shown):
        values.insert(number, points.x if number == shown[0] else points.y)
    return values


def response_values(scene: Scene) -> Array:
    """The response as it is stored: the labels, the heat map's column, or the points' heights."""
    points = scene.points
    if points.response is not None:
        return points.response
    return points.label if scene.model.has_two_inputs else points.y


def class_numbers(scene: Scene) -> Array:
    """Each point's index in `scene.class_names`."""
    if scene.has_labels:
        return scene.points.label
    y, count = scene.points.y, len(scene.names.levels)
    if count == 2:
        return (y >= 0.5).view(np.uint8)
    return np.clip(y + 0.5, 0, count - 1).astype(np.uint8)


def inputs_of(scene: Scene) -> list[Series]:
    return list(map(Series, scene.inputs, input_values(scene)))


def response_of(scene: Scene) -> Series:
    column = scene.response_column
    if not scene.has_classes:
        return Series(column, response_values(scene))
    names = scene.names.classes if scene.has_labels else scene.names.levels
    numbers = class_numbers(scene)
    names = scene.class_names[: max(len(names), int(numbers.max(initial=0)) + 1, 1)]
    return Series(column.replace(axis=column.axis.replace(levels=names)), numbers)


def measured(axis: Axis, values: Array) -> Series:
    """The values, with a frame round them."""
    if count := len(axis.levels):
        return Series(Column(axis, -0.5, count - 0.5), values)
    extent = Rect.around(values, values[:1])
    return Series(Column(axis, extent.left, extent.right), values)


def typical(series: Series) -> float:
    """The commonest level, or the median."""
    column, values = series
    if column.axis.levels:
        return float(np.bincount(values.astype(np.intp), minlength=1).argmax())
    if not len(values):
        return column.scale.centre
    # One partition is several times as quick as the three that np.median makes.
    middle = len(values) // 2
    ordered = np.partition(values, middle)
    return float(ordered[middle] + ordered[: len(values) - middle].max()) / 2


def _in_class_order(response: Series) -> Series:
    """Classes as the vertical axis has them: those that occur, in the order of the fit's."""
    (column, labels), names = response, response.column.axis.levels
    kept = sorted(present(labels) or range(len(names)), key=lambda label: class_order(names[label]))
    numbers = np.zeros(len(names), np.uint8)
    numbers[kept] = range(len(kept))
    axis = column.axis.replace(levels=tuple(names[label] for label in kept))
    return Series(Column(axis, 0.0, max(len(kept) - 1.0, 1.0)), numbers[labels])


def arranged(
    scene: Scene, inputs: Sequence[Series], response: Series, shown: tuple[int, ...]
) -> Scene:
    """The scene with these columns, and with the inputs of the numbers `shown` on its axes."""
    check_size(len(response.values), len(inputs) + 1 + (scene.weighting is not None))
    is_curve, has_classes = len(shown) == 1, bool(response.column.axis.levels)
    if is_curve and has_classes and scene.model.has_two_inputs:
        response = _in_class_order(response)
    classes, axis = response.column.axis.levels, response.column.axis.replace(levels=())
    response = Series(response.column.replace(axis=axis, typical=None), response.values)
    (across, x), (up, y) = inputs[shown[0]], response if is_curve else inputs[shown[1]]
    others = [each for number, each in enumerate(inputs) if number not in shown]

    has_labels = has_classes and not is_curve
    points = scene.points.replace(
        x=np.ascontiguousarray(x),
        y=np.ascontiguousarray(y, dtype=float),
        label=response.values.astype(np.uint8) if has_labels else np.zeros(len(x), np.uint8),
        others=np.array([each.values for each in others]).T if others else None,
        response=None if is_curve or has_classes else response.values,
    )
    names = Names(across.axis, up.axis)
    if has_classes:
        names = names.replace(levels=classes) if is_curve else names.replace(classes=classes)
    scene = scene if len(shown) == scene.model.inputs else _in_other_form(scene)
    return scene.replace(
        points=points,
        frame=Rect(across.low, across.high, up.low, up.high),
        names=names,
        on_axes=() if shown == (0, 1)[: len(shown)] else shown,
        others=tuple(map(off_axes, others)),
        response=Column() if is_curve else Column(axis) if has_classes else response.column,
    )


def off_axes(series: Series) -> Column:
    """Its column, with the typical value at which the slice starts."""
    column = series.column
    return column.replace(typical=typical(series)) if column.typical is None else column


def _with_each_model(scene: Scene, change: Callable[[Model], Model]) -> Scene:
    comparison = scene.comparison and scene.comparison.replace(
        panels=tuple(panel.replace(model=change(panel.model)) for panel in scene.comparison.panels)
    )
    return scene.replace(
        model=change(scene.model),
        preset=scene.preset and change(scene.preset),
        pins=tuple(map(change, scene.pins)),
        comparison=comparison,
    )


def _in_other_form(scene: Scene) -> Scene:
    """Every model changes between one shown input and two, so pins that were hidden stay so."""
    scene = _with_each_model(scene, lambda model: model.replace(inputs=3 - model.inputs))
    return scene.replace(other_model=None)


def with_models_in_limits(scene: Scene) -> Scene:
    """Lower any degree, or number of centres, that is too high for the scene's inputs."""
    classes = len(response_of(scene).column.axis.levels)
    return _with_each_model(
        scene, lambda m: within_limits(m, scene.frame_for(m), classes, len(scene.points))
    )


def lowering_note(before: Scene, after: Scene) -> str:
    """What `with_models_in_limits` did to the model in an edit; empty if it did nothing."""
    for setting, sentence in _LOWERED.items():
        old, new = getattr(before.model, setting), getattr(after.model, setting)
        if new < old:
            return tr(sentence, old=old, new=new)
    return ""


def axis_of(variable: Variable) -> Axis:
    name, unit, is_date, levels, is_log = variable
    return Axis(name, unit, is_date, levels or (), is_log)
