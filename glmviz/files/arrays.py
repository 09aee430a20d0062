"""Scenes made from lists, arrays and pandas columns."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from glmviz.errors import InputError
from glmviz.files.importing import from_columns
from glmviz.fitting import KINDS
from glmviz.numerics.arrays import Array
from glmviz.scene import Axis, Scene
from glmviz.scene.flags import FLAGS
from glmviz.scene.points import MAX_POINTS
from glmviz.tables.classes import class_name, encode_classes
from glmviz.tables.limits import MAX_CLASSES
from glmviz.tables.missing import Codes, code_values, spelled_codes
from glmviz.tables.response import Response, check_classes, choose_model
from glmviz.text import counted, listed


class FromArrays(NamedTuple):
    scene: Scene
    skipped: int = 0
    class_values: Array | None = None  # each class as the caller wrote it, in class order
    input_names: tuple[str, ...] = ()  # empty if the inputs came without names
    response_name: str = ""
    notes: tuple[str, ...] = ()


def _array(values: Any, name: str, codes: tuple[str, ...] = ()) -> Array:
    """`values` as NumPy holds them, with None for every missing value that is not a NaN."""
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        values = values.tolist()
    # NumPy would turn the NaN in a list of names into the name "nan".
    is_text = isinstance(values, list | tuple) and any(isinstance(v, str) for v in values[:100])
    try:
        array = np.asarray(values, dtype=object if is_text else None)
    except ValueError as error:
        raise InputError(f"the rows of {name} differ in length") from error
    if array.dtype.kind == "O":
        is_na = values.isna() if hasattr(values, "isna") else np.vectorize(_is_na, "?")(array)
        array = np.where(is_na, np.array(None), array)
    return _without_codes(array, codes) if codes else array


def _is_na(value: Any) -> bool:
    # Compared with itself, NaN is unequal and pandas' NA is NA.
    return value is None or ((same := value == value) is not True and same is not np.True_)


def _days(value: Any) -> Any:
    """A date as days since 1970-01-01 UTC, as in a table, or a length of time as days."""
    if isinstance(value, datetime):
        value = value - datetime(1970, 1, 1, tzinfo=UTC if value.tzinfo else None)
    elif isinstance(value, date):
        value = value - date(1970, 1, 1)
    return value / timedelta(days=1) if isinstance(value, timedelta) else value


def numbers(values: Any, name: str, codes: tuple[str, ...] = ()) -> Array:
    """`values` as floats, with NaN for what is missing."""
    if len(getattr(values, "columns", ())):  # a data frame, whose columns each have their own type
        return np.column_stack([numbers(column, name, codes) for _, column in values.items()])
    array = _array(values, name, codes)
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


def inputs_of(x: Any, codes: tuple[str, ...] = ()) -> Array:
    """x as an N × D array."""
    inputs = numbers(x, "x", codes)
    if inputs.ndim < 2:
        return inputs.reshape(-1, 1)
    if inputs.ndim > 2 or inputs.shape[1] not in (1, 2):
        raise InputError(f"x must have a row a point and one or two columns, not {inputs.shape}")
    return inputs


def _input_names(x: Any) -> tuple[str, ...]:
    if hasattr(x, "columns"):
        return tuple(map(str, x.columns))
    return (x.name,) if isinstance(getattr(x, "name", None), str) else ()


def _named_columns(x: Any, names: tuple[str, ...]) -> list[tuple[str, Any]]:
    """The entries of a data frame, a dict or a row, or a column with its name. Else nothing."""
    if hasattr(x, "_asdict"):  # a named tuple, to which pandas adds the row's label
        return [(name, value) for name, value in x._asdict().items() if name != "Index"]
    if isinstance(x, Mapping) or hasattr(x, "columns"):
        return [(str(name), values) for name, values in x.items()]
    if hasattr(x, "iloc") and _is_row(x, names):
        return [(str(name), value) for name, value in x.items()]
    return [(name, x) for name in _input_names(x)]


def _is_row(series: Any, names: tuple[str, ...]) -> bool:
    """Whether a pandas Series holds one point's inputs, and not one input's values."""
    if len(names) > 1 or not (own := _input_names(series)):
        return len(names) > 1 or all(isinstance(label, str) for label in series.index)
    return own != names and any(name in series.index for name in names)


def inputs_by_name(x: Any, names: tuple[str, ...], response: str) -> Array:
    """A row a point, with the columns in the order of `names` if both they and `x` have names.

    A column called `response` is passed over, so that a whole row of the data can be given.
    """
    named = _named_columns(x, names)
    given = tuple(name for name, _ in named)
    # pandas numbers the columns that have no names.
    has_names = all(each != tuple(map(str, range(len(each)))) for each in (given, names))
    if given == names and not isinstance(x, Mapping) and np.ndim(x) == 2:
        return inputs_of(x)
    if not (has_names or isinstance(x, Mapping) or (named and sorted(given) == sorted(names))):
        return inputs_of(x)
    inputs = f"the inputs are {listed(names)}" if names else "it was fitted to unnamed inputs"
    if unknown := [name for name in given if name not in (*names, response)]:
        raise InputError(f"the fit knows no {listed(unknown)}: {inputs}")
    if not names or any(given.count(name) != 1 for name in names):
        raise InputError(f"x must name each input once: {inputs}")
    columns = [numbers(dict(named)[name], name) for name in names]
    if len({column.size for column in columns}) > 1:
        raise InputError("the inputs differ in length")
    return np.column_stack([column.ravel() for column in columns])


def _axes(values: Any, number: int) -> list[Axis]:
    """An axis for each of `number` columns. Only pandas columns have names."""
    columns = [column for _, column in values.items()] if hasattr(values, "columns") else [values]
    if not hasattr(columns[0], "dtype") or len(columns) != number:
        return [Axis()] * number
    return [Axis(str(getattr(c, "name", "") or ""), "", c.dtype.kind == "M") for c in columns]


def _is_text(response: Array) -> bool:
    """Whether it holds words, or true and false."""
    if response.dtype.kind == "O":
        return any(isinstance(value, str | bool) for value in response[:100])
    return response.dtype.kind in "bUS"


def _as_response(name: str, values: Array) -> Response:
    """A summary of y for the choice of a model. No value may be missing."""
    distinct = set(values[:100].tolist())
    if len(distinct) <= MAX_CLASSES and len(values) > 100:  # or there are too many already
        distinct = set(values.tolist() if values.dtype.kind == "O" else np.unique(values).tolist())
    labels = sorted({class_name(value) for value in islice(distinct, 100)})
    return Response(name, labels, len(values), _is_text(values))


def _without_codes(values: Array, codes: tuple[str, ...]) -> Array:
    """`values` with NaN or None in place of each missing-value code."""
    if values.dtype.kind in "iuf":
        # One at a time, so that each is compared at the array's own precision.
        is_code = np.any([values == code for code in code_values(codes)], axis=0)
        blank = np.nan if values.dtype.kind == "f" else None
    else:
        is_code, blank = np.vectorize(lambda value: class_name(value) in codes, "?")(values), None
    return np.where(is_code, np.array(blank), values) if is_code.any() else values


def _is_missing(array: Array) -> Array:
    if array.dtype.kind == "O":
        return (array == np.array(None)) | (array == "")
    return array == "" if array.dtype.kind == "U" else array != array


def _check_rows_pair_up(x: Any, y: Any) -> None:
    """Refuse pandas columns that were sorted or filtered apart, whose rows would not match."""
    if not (hasattr(x, "iloc") and hasattr(y, "iloc")) or x.index.equals(y.index):
        return
    # A column made from a plain array is labelled 0, 1, 2, …, which says nothing.
    is_unlabelled = any(list(each.index) == list(range(len(each))) for each in (x, y))
    if not is_unlabelled or set(x.index) == set(y.index):
        raise InputError(
            "the indexes of x and y differ, so their rows may not belong together: "
            "align them, or pass y.to_numpy() to pair them by position"
        )


def from_arrays(x: Any, y: Any, kind: str | None, missing: Codes = None) -> FromArrays:
    """A scene of the complete rows. `kind` names the model, or is None to choose one."""
    codes = spelled_codes(missing)
    inputs, response = inputs_of(x, codes), _array(y, "y", codes)
    if response.shape not in ((len(inputs),), (len(inputs), 1)):
        points = counted(len(inputs), "point")
        raise InputError(f"x has {points}, but y has the shape {response.shape}")
    if len(inputs) > MAX_POINTS:
        raise InputError(f"{len(inputs):,} points is past the limit of {MAX_POINTS:,}")
    _check_rows_pair_up(x, y)
    count, response = inputs.shape[1], response.ravel()
    axes = _axes(x, count) + _axes(y, 1)
    name, is_missing = axes[-1].name or "y", _is_missing(response)
    notes: tuple[str, ...] = ()
    if kind is None:
        summary = _as_response(name, response[~is_missing] if is_missing.any() else response)
        kind, notes = choose_model(summary, count)
    is_classifier = KINDS[FLAGS["model"].checked("model", kind)].is_classifier
    if not is_classifier:
        response = numbers(response, "y")
        is_missing = np.isnan(response)
    if (is_nan := np.isnan(inputs)).any():
        is_missing = is_missing | is_nan.any(axis=1)
    if skipped := int(np.count_nonzero(is_missing)):
        inputs, response = inputs[~is_missing], response[~is_missing]

    classes, values = None, None
    if is_classifier:
        try:
            encoded, classes = encode_classes(response)
        except InputError:  # too many, and what they are tells the user more
            check_classes(_as_response(name, response), kind)
            raise
        notes += check_classes(Response(name, classes, len(encoded), _is_text(response)), kind)
        values = response[[(encoded == number).argmax() for number in range(len(classes))]]
        response = encoded
    scene = from_columns(inputs, response, classes, kind, axes)
    return FromArrays(scene, skipped, values, _input_names(x), axes[-1].name, notes)
