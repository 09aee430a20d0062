"""Changes the kind of model for a data set whose response must keep its meaning."""

import math

import numpy as np

from glmviz.errors import InputError
from glmviz.scene import Column, Scene
from glmviz.scene.columns import Series, arranged, inputs_of, measured, response_of
from glmviz.scene.points import LARGEST
from glmviz.tables.classes import class_name
from glmviz.tables.limits import MAX_CLASSES
from glmviz.tables.weighting import check_model
from glmviz.text import listed, tr


def with_kind(scene: Scene, kind: str) -> Scene:
    """The scene with another kind of model, or an InputError that says why it does not suit."""
    old, model = scene.model, scene.model.replace(kind=kind)
    if scene.role:
        check_model(scene.role, kind)
    if model.is_classifier == old.is_classifier or (scene.is_plain and not old.has_two_inputs):
        return scene.replace(model=model)
    response = (_as_classes if model.is_classifier else _as_numbers)(response_of(scene))
    changed = scene.replace(model=model, source=None)
    return arranged(changed, inputs_of(scene), response, scene.shown).looking(view=None)


def _as_classes(response: Series) -> Series:
    values, numbers = np.unique(response.values, return_inverse=True)
    if len(values) > MAX_CLASSES or (values % 1).any():
        raise InputError(
            tr(
                "A classifier needs a response of at most {limit} whole numbers or names. Choose "
                "another column as the response, or clear the points.",
                limit=MAX_CLASSES,
            )
        )
    names = tuple(map(class_name, values.tolist())) or ("0", "1")
    axis = response.column.axis.replace(levels=names)
    return Series(Column(axis, 0.0, max(len(names) - 1.0, 1.0)), numbers)


def _as_numbers(response: Series) -> Series:
    axis = response.column.axis
    values = np.array(list(map(_number, axis.levels)))
    if not (np.abs(values) <= LARGEST).all():
        raise InputError(
            tr(
                "A regression needs a response of numbers, and this one has the classes "
                "{classes}. Choose another column as the response, or clear the points.",
                classes=listed(axis.levels),
            )
        )
    return measured(axis.replace(levels=()), values[response.values])


def _number(name: str) -> float:
    try:
        return float(name)
    except ValueError:
        return math.nan
