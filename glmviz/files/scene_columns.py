"""Checks that a scene file's points agree with what it says of its inputs and its response."""

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.scene import Column, Scene
from glmviz.scene.columns import inputs_of, off_axes, response_values
from glmviz.scene.points import LARGEST
from glmviz.scene.slice import nearest_level
from glmviz.tables.weighting import suitable_models
from glmviz.text import tr


def inconsistency(scene: Scene) -> str:
    """The first thing that is wrong, in words; empty if nothing is."""
    return _in_layout(scene) or _in_values(scene)


def _in_layout(scene: Scene) -> str:
    points, shown, count = scene.points, scene.shown, scene.model.inputs + len(scene.others)
    others = 0 if points.others is None else points.others.shape[1]
    problems = {
        tr("its axes do not show its inputs"): len(shown) != scene.model.inputs
        or len(set(shown) & set(range(count))) != len(shown),
        tr("its points do not have its inputs"): others != len(scene.others),
        tr("its points' response does not suit its model"): scene.is_heat_map
        != (points.response is not None),
        tr("its points' weights do not match its weighting"): (points.weight is None)
        != (scene.weighting is None),
        tr("its weighting does not suit its model"): scene.role
        and scene.model.kind not in suitable_models(scene.role),
        tr("a generator cannot have made its columns"): scene.source and not scene.is_plain,
        tr("it keeps drawings for axes that it cannot have"): any(
            len(each.shown) != len(each.logged) or not set(each.shown) <= set(range(count))
            for each in scene.other_drawings
        ),
    }
    return next(filter(problems.get, problems), "")


def _in_values(scene: Scene) -> str:
    inputs, response, moved = inputs_of(scene), scene.response_column.axis, scene.look.slice
    for number, (column, values) in enumerate(inputs):
        axis, held = column.axis, np.array([column.typical or 0.0, moved.get(number, 0.0)])
        problems: dict[str, object] = {
            tr("input {number} is a category, and a date or a logarithm"): axis.levels
            and (axis.is_log or axis.is_date),
            tr("input {number} needs two or more different levels"): axis.levels
            and len(set(axis.levels)) < max(len(axis.levels), 2),
            tr("input {number} has a value that is none of its levels"): axis.levels
            and any((nearest_level(v, len(axis.levels)) != v).any() for v in (values, held)),
            tr("input {number} has a slice that is too far away"): not np.abs(held).max()
            <= 10 * LARGEST,
            tr("input {number} has no usable frame"): number in scene.hidden
            and not _has_frame(column, values),
        }
        if problem := next(filter(problems.get, problems), None):
            return problem.format(number=number + 1)
    y = response_values(scene)
    problems = {
        tr("its response is marked as a category or a logarithm"): response.levels
        or response.is_log,
        tr("its response has no usable frame"): not _has_frame(
            scene.response, y[: len(y) * scene.is_heat_map]
        ),
        tr("a share of trials is not between 0 and 1"): scene.role == "trials"
        and (len(scene.names.levels) != 2 or ((y < 0) | (y > 1)).any()),
    }
    return next(filter(problems.get, problems), "")


def _has_frame(column: Column, values: Array) -> bool:
    """Whether its side of the frame is neither too large, nor too narrow for these values."""
    half, reach = column.scale.half, max(abs(column.low), abs(column.high))
    is_wide = half * LARGEST >= 1 or np.abs(values).max(initial=0) <= half * LARGEST
    return bool(half >= 1e-290 and reach <= 10 * LARGEST and is_wide)


def with_typical_values(scene: Scene) -> Scene:
    """The scene, with the median or the commonest level for each input that the file gave none."""
    inputs = inputs_of(scene)
    return scene.replace(others=tuple(off_axes(inputs[number]) for number in scene.hidden))
