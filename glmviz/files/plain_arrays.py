"""A problem straight from NumPy arrays that need no reading.

On many inputs, building a scene takes longer than the fit. Anything that calls for a choice, a note
or a refusal is left to `arrays.from_arrays`.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from glmviz.fitting import KINDS, Data, Frame, Model, Problem
from glmviz.fitting.data import scale_over
from glmviz.fitting.limits import MAX_INPUTS
from glmviz.fitting.registry import DEFAULT_REGRESSION
from glmviz.models.bases.scale import Scale
from glmviz.numerics.qr import BLOCK
from glmviz.scene.points import LARGEST, MAX_POINTS, MAX_VALUES
from glmviz.scene.teaching import default_centres
from glmviz.tables.limits import MAX_CLASSES


def is_plain(array: Any) -> bool:
    """Whether it is a bare array of real numbers: no names, no mask and no dates."""
    return type(array) is np.ndarray and array.dtype.kind in "fiu"


def plain_problem(x: Any, y: Any, flags: Mapping[str, Any]) -> Problem | None:
    """The problem that the scene of these arrays would pose, or None if they are not plain."""
    if not (is_plain(x) and is_plain(y) and x.ndim in (1, 2) and y.shape == x.shape[:1]):
        return None
    points, inputs = len(y), x.size // max(len(y), 1)
    if not 0 < inputs <= MAX_INPUTS or points > min(MAX_POINTS, MAX_VALUES // (inputs + 1)):
        return None
    if flags.get("model") is None and len(set(y[: 3 * MAX_CLASSES].tolist())) > MAX_CLASSES:
        flags = {**flags, "model": DEFAULT_REGRESSION}  # too many values to be classes
    if (model := _model(flags, inputs)) is None:
        return None
    columns = np.empty((inputs + 1, points))
    for at in range(0, points, BLOCK):  # a block's rows stay in the processor's cache
        columns[:-1, at : at + BLOCK] = x[at : at + BLOCK].T
    columns[-1] = y
    lows, highs = columns.min(axis=1).tolist(), columns.max(axis=1).tolist()
    if not all(-LARGEST <= end <= LARGEST for end in lows + highs):  # a gap fails this too
        return None
    *scales, response = map(scale_over, lows, highs)
    data = Data(columns[:-1].T, columns[-1])
    if model.is_classifier:
        classes, response = int(highs[-1]) + 1, Scale()
        if lows[-1] or not (1 < classes <= MAX_CLASSES and KINDS[model.kind].takes(classes)):
            return None
        data = Data(data.X, y.astype(np.uint8), classes)
        if (data.y != y).any() or not all((data.y == k).any() for k in range(1, classes - 1)):
            return None
    elif model.family and not model.family.supports(np.array(lows[-1])):
        return None
    return Problem(model, Frame(tuple(scales), response), data)


def _model(flags: Mapping[str, Any], inputs: int) -> Model | None:
    """The model, if the keywords name one with a likelihood and only set what it uses."""
    settings = {name: value for name, value in flags.items() if value is not None}
    kind = settings.pop("model", None)
    if not (isinstance(kind, str) and kind in KINDS and KINDS[kind].has_likelihood):
        return None
    if not settings.keys() <= {*Model.__struct_fields__} - {"kind", "inputs"}:
        return None
    shown = min(inputs, 2) if KINDS[kind].is_classifier else 1
    model = Model(kind, shown, centres=default_centres(inputs))
    if not settings:
        return model
    model = model.replace(**settings)
    return model if settings.keys() <= {*model.settings_in_use()} else None
