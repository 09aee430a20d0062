"""Scenes made from lists, arrays and pandas columns."""

from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

import numpy as np

from glmviz.errors import InputError
from glmviz.models.data import Array
from glmviz.models.model import KINDS
from glmviz.plurals import counted
from glmviz.scene.flags import FLAGS
from glmviz.scene.importing import from_columns
from glmviz.scene.points import MOST_CLASSES, MOST_POINTS
from glmviz.scene.scene import Axis, Scene
from glmviz.tables.classes import ONE_INPUT_TO_REGRESS, are_measurements, encode_classes


class FromArrays(NamedTuple):
    scene: Scene
    skipped: int
    class_values: Array | None  # each class as the caller wrote it, in class order


def _array(values: Any, name: str) -> Array:
    """`values` as NumPy holds them, with None for every kind of gap that is not a NaN."""
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        values = values.tolist()
    # NumPy would turn the NaN in a list of names into the name "nan".
    is_text = isinstance(values, list | tuple) and any(isinstance(v, str) for v in values[:100])
    try:
        array = np.asarray(values, dtype=object if is_text else None)
    except ValueError as error:
        raise InputError(f"the rows of {name} differ in length") from error
    if array.dtype.kind != "O":
        return array
    gaps = values.isna() if hasattr(values, "isna") else np.vectorize(_is_gap, "?")(array)
    return np.where(gaps, np.array(None), array)


def _is_gap(value: Any) -> bool:
    # Compared with itself, NaN is unequal and pandas' NA is NA.
    return value is None or ((same := value == value) is not True and same is not np.True_)


def _days(value: Any) -> Any:
    """Dates count as days since 1970-01-01 UTC, as in a table, and lengths of time as days."""
    if isinstance(value, datetime):
        value = value - datetime(1970, 1, 1, tzinfo=UTC if value.tzinfo else None)
    elif isinstance(value, date):
        value = value - date(1970, 1, 1)
    return value / timedelta(days=1) if isinstance(value, timedelta) else value


def numbers(values: Any, name: str) -> Array:
    """Floats, with NaN for what is missing."""
    if len(getattr(values, "columns", ())):  # a data frame, whose columns each have their own type
        return np.column_stack([numbers(column, name) for _, column in values.items()])
    array = _array(values, name)
    try:
        if array.dtype.kind == "O":
            array = np.vectorize(_days, "O")(array)
        if array.dtype.kind == "M":
            array = array - np.datetime64("1970-01-01")
        if array.dtype.kind == "m":
            return array / np.timedelta64(1, "D")
        if array.dtype.kind == "c":
            raise TypeError("they are complex")
        return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be numbers: {error}") from error


def inputs_of(x: Any) -> Array:
    """A row a point."""
    inputs = numbers(x, "x")
    if inputs.ndim < 2:
        return inputs.reshape(-1, 1)
    if inputs.ndim > 2 or inputs.shape[1] not in (1, 2):
        raise InputError(f"x must have a row a point and one or two columns, not {inputs.shape}")
    return inputs


def _axes(values: Any, number: int) -> list[Axis]:
    """Only pandas columns have names."""
    columns = [column for _, column in values.items()] if hasattr(values, "columns") else [values]
    if not hasattr(columns[0], "dtype") or len(columns) != number:
        return [Axis()] * number
    return [Axis(str(getattr(c, "name", "") or ""), "", c.dtype.kind == "M") for c in columns]


def _looks_like_classes(response: Array) -> bool:
    """Words, true and false, or 0 and 1."""
    if response.dtype.kind in "bUS" or (
        response.dtype.kind == "O" and any(isinstance(v, str) for v in response[:100])
    ):
        return True
    zeros, ones = np.count_nonzero(response == 0), np.count_nonzero(response == 1)
    return bool(zeros and ones and zeros + ones == np.count_nonzero(~_is_missing(response)))


def _is_missing(array: Array) -> Array:
    match array.dtype.kind:
        case "O":
            return (array == np.array(None)) | (array == "")
        case "U":
            return array == ""
    return array != array


def _check_rows_pair_up(x: Any, y: Any) -> None:
    """pandas columns that were sorted or filtered apart would pair each x with another's y."""
    if not (hasattr(x, "iloc") and hasattr(y, "iloc")) or x.index.equals(y.index):
        return
    # A column made from a plain array is labelled 0, 1, 2, …, which says nothing.
    is_unlabelled = any(list(each.index) == list(range(len(each))) for each in (x, y))
    if not is_unlabelled or set(x.index) == set(y.index):
        raise InputError(
            "the indexes of x and y differ, so their rows may not belong together: "
            "align them, or pass y.to_numpy() to pair them by position"
        )


def from_arrays(x: Any, y: Any, kind: str | None) -> FromArrays:
    """`kind` names the model, or is None to choose one. Rows with a gap are left out."""
    inputs, response = inputs_of(x), _array(y, "y")
    if response.shape not in ((len(inputs),), (len(inputs), 1)):
        points = counted(len(inputs), "point")
        raise InputError(f"x has {points}, but y has the shape {response.shape}")
    if len(inputs) > MOST_POINTS:
        raise InputError(f"{len(inputs):,} points is past the limit of {MOST_POINTS:,}")
    _check_rows_pair_up(x, y)
    if kind is not None:
        has_classes = KINDS[FLAGS["model"].checked("model", kind)].has_classes
    else:
        has_classes = inputs.shape[1] == 2 or _looks_like_classes(response.ravel())
    if not has_classes:
        response = numbers(y, "y")
    response = response.ravel()
    missing = _is_missing(response)
    if (gaps := np.isnan(inputs)).any():
        missing = missing | gaps.any(axis=1)
    if skipped := int(np.count_nonzero(missing)):
        inputs, response = inputs[~missing], response[~missing]

    classes, values = None, None
    if has_classes:
        if kind is None and response.dtype.kind == "f" and are_measurements(response):
            raise InputError(
                f"two inputs need classes, and y does not hold up to {MOST_CLASSES} classes. "
                + ONE_INPUT_TO_REGRESS
            )
        codes, classes = encode_classes(response)
        values = response[[(codes == code).argmax() for code in range(len(classes))]]
        response = codes
        if kind == "logistic" and len(classes) > 2:
            raise InputError(f"logistic takes two classes, not {len(classes)}: try softmax")
        if kind is None and len(classes) > 2 and inputs.shape[1] == 1:
            raise InputError(f"y has {len(classes)} classes: that needs softmax, on two inputs")
        kind = kind or ("logistic" if len(classes) <= 2 else "softmax")
    axes = _axes(x, inputs.shape[1]) + _axes(y, 1)
    scene = from_columns(inputs, response, classes, kind or "linear", axes)
    return FromArrays(scene, skipped, values)
