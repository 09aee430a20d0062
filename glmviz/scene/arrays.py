"""Scenes made from lists, arrays and pandas columns."""

from typing import Any, NamedTuple

import numpy as np

from glmviz.errors import InputError
from glmviz.models.data import Array
from glmviz.models.model import KINDS
from glmviz.scene.flags import FLAGS
from glmviz.scene.importing import from_columns
from glmviz.scene.points import MOST_POINTS
from glmviz.scene.scene import Axis, Scene
from glmviz.tables import encode_classes


class FromArrays(NamedTuple):
    scene: Scene
    skipped: int
    class_values: Array | None  # each class as the caller wrote it, in class order


def _is_missing(values: Any, array: Array) -> Array:
    if hasattr(values, "isna"):  # pandas knows its own marks
        return np.asarray(values.isna())
    if array.dtype.kind == "O":
        return np.array([v is None or v != v for v in array.flat], bool).reshape(array.shape)
    return array != array


def numbers(values: Any, name: str) -> Array:
    """Floats, with NaN for what is missing. Dates count as days since 1970-01-01."""
    if hasattr(values, "columns"):  # a data frame, whose columns each have their own type
        return np.column_stack([numbers(column, name) for _, column in values.items()])
    try:
        array = (
            np.ma.filled(values.astype(float), np.nan) if _is_masked(values) else np.asarray(values)
        )
        if array.dtype.kind == "O":
            array = np.where(_is_missing(values, array), np.array(None), array)
            if any(hasattr(value, "isoformat") for value in array.flat[:100]):
                array = array.astype("datetime64[us]")
        if array.dtype.kind == "M":
            return (array - np.datetime64("1970-01-01")) / np.timedelta64(1, "D")
        if array.dtype.kind == "c":
            raise TypeError("they are complex")
        return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be numbers: {error}") from error


def _is_masked(values: Any) -> bool:
    return isinstance(values, np.ndarray) and hasattr(values, "mask")


def inputs_of(x: Any) -> Array:
    """A row a point."""
    inputs = numbers(x, "x")
    if inputs.ndim < 2:
        return inputs.reshape(-1, 1)
    if inputs.ndim > 2 or inputs.shape[1] not in (1, 2):
        raise InputError(f"x must have a row a point and one or two columns, not {inputs.shape}")
    return inputs


def _axes(values: Any, count: int) -> list[Axis]:
    columns = [column for _, column in values.items()] if hasattr(values, "columns") else [values]
    if not hasattr(columns[0], "dtype") or len(columns) != count:
        return [Axis()] * count
    return [Axis(str(getattr(c, "name", "") or ""), "", c.dtype.kind == "M") for c in columns]


def _looks_like_classes(response: Array) -> bool:
    if response.dtype.kind in "iuf":
        return set(np.unique(response[response == response]).tolist()) == {0, 1}
    return response.dtype.kind in "bUS" or any(isinstance(v, str) for v in response[:100])


def from_arrays(x: Any, y: Any, kind: str | None) -> FromArrays:
    inputs = inputs_of(x)
    # NumPy would turn the NaN in a list of names into the name "nan".
    is_text = isinstance(y, list | tuple) and any(isinstance(v, str) for v in y[:100])
    response = np.asarray(y, dtype=object if is_text else None)
    if response.shape not in ((len(inputs),), (len(inputs), 1)):
        raise InputError(f"x has {len(inputs)} points, but y has the shape {response.shape}")
    if len(inputs) > MOST_POINTS:
        raise InputError(f"{len(inputs):,} points is past the limit of {MOST_POINTS:,}")
    if kind is not None:
        has_classes = KINDS[FLAGS["model"].checked("model", kind)].has_classes
    else:
        has_classes = inputs.shape[1] == 2 or _looks_like_classes(response.ravel())
    if not has_classes:
        response = numbers(y, "y")
    missing = (_is_missing(y, response) if has_classes else np.isnan(response)).ravel()
    response = response.ravel()
    if (gaps := np.isnan(inputs)).any():
        missing = missing | gaps.any(axis=1)
    if skipped := int(np.count_nonzero(missing)):
        inputs, response = inputs[~missing], response[~missing]

    classes, values = None, None
    if has_classes:
        codes, classes = encode_classes(response)
        values = response[[(codes == code).argmax() for code in range(len(classes))]]
        response = codes
        if kind == "logistic" and len(classes) > 2:
            raise InputError(f"logistic takes two classes, not {len(classes)}: try softmax")
        kind = kind or ("logistic" if len(classes) <= 2 else "softmax")
    axes = _axes(x, inputs.shape[1]) + _axes(y, 1)
    scene = from_columns(inputs, response, classes, kind or "linear", axes)
    return FromArrays(scene, skipped, values)
