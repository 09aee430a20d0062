"""Reads lists, arrays and data frames as columns of numbers or labels, without importing pandas."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta
from typing import Any

import numpy as np

from glmviz.errors import InputError
from glmviz.fitting.limits import MAX_LEVELS
from glmviz.numerics.arrays import Array
from glmviz.tables.cells import is_missing
from glmviz.tables.classes import class_name
from glmviz.tables.limits import MAX_CLASSES
from glmviz.tables.missing import code_values
from glmviz.tables.variables import Values, Variable, labelled
from glmviz.text import quoted, tr

Named = tuple[str, Any]  # a column's name, which is empty if it has none, and its values
_ISO_DATE = r"\d{4}-\d\d-\d\d"
_MAX_LABELS = 10_000  # more are refused without being spelled out, which takes seconds


def columns_of(x: Any) -> list[Named]:
    """The columns of a data frame, a dictionary, one input's values, or a row a point."""
    if isinstance(x, Mapping) or (hasattr(x, "columns") and hasattr(x, "items")):
        return [(str(name), values) for name, values in x.items()]
    if isinstance(x, list | tuple) and x and all(isinstance(row, Mapping) for row in x):
        keys = dict.fromkeys(key for row in x for key in row)
        return [(str(key), [row.get(key) for row in x]) for key in keys]
    fields = getattr(x, "column_names", None) or getattr(x, "columns", None)  # Arrow and Polars
    if fields := fields or getattr(getattr(x, "dtype", None), "names", None):
        return [(str(name), x[name]) for name in fields]
    if hasattr(x, "name") or hasattr(x, "categories"):  # its own type says what it holds
        return [(name_of(x), x)]
    array = as_array(x, "x")
    if array.ndim > 2:
        raise InputError(
            tr("x must have a row a point and a column an input, not {shape}", shape=array.shape)
        )
    return [("", column) for column in (array.T if array.ndim == 2 else [array.ravel()])]


def name_of(values: Any) -> str:
    """The name of a pandas column, or of a data frame's only one."""
    names = list(getattr(values, "columns", [getattr(values, "name", None)]))
    return names[0] if len(names) == 1 and isinstance(names[0], str) else ""


def unnamed(index: int, inputs: int) -> str:
    """What messages call an input that has no name."""
    return "x" if inputs == 1 else f"x{index + 1}"


def as_array(values: Any, name: str) -> Array:
    """`values` as NumPy holds them, with None for every missing value that is not a NaN."""
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        values = values.tolist()
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(tr("the rows of {name} differ in length", name=name)) from error
    if array.dtype.kind == "U" and isinstance(values, list | tuple):
        array = np.asarray(values, object)  # or a NaN among names would be the name "nan"
    if array.dtype.kind == "O":
        is_na = values.isna() if hasattr(values, "isna") else np.vectorize(_is_na, "?")(array)
        array = np.where(is_na, np.array(None), array)
    return array


def _is_na(value: Any) -> bool:
    # Compared with itself, NaN is unequal and pandas' NA is NA.
    return value is None or ((same := value == value) is not True and same is not np.True_)


def _days(value: Any) -> Any:
    """A date as days since 1970-01-01 UTC, as in a table, or a length of time as days."""
    if isinstance(value, str) and re.match(_ISO_DATE, value):  # as `read_csv` leaves them
        value = datetime.fromisoformat(value)
    if isinstance(value, datetime):
        value = value - datetime(1970, 1, 1, tzinfo=UTC if value.tzinfo else None)
    elif isinstance(value, date):
        value = value - date(1970, 1, 1)
    return value / timedelta(days=1) if isinstance(value, timedelta) else value


def read_numbers(values: Any, name: str, codes: tuple[str, ...] = ()) -> Values:
    """A column of numbers or dates. `codes` mark gaps."""
    if type(values) is np.ndarray and values.dtype == float and values.ndim == 1 and not codes:
        return Values(Variable(name), values)
    array = as_array(values, name).ravel()
    if codes and array.dtype.kind in "iuf":
        # One at a time, so that each is compared at the array's own precision.
        array = np.where(np.any([array == c for c in code_values(codes)], axis=0), np.nan, array)

    samples = array[:100] if array.dtype.kind in "OUT" else ()
    is_date = array.dtype.kind == "M" or any(re.match(_ISO_DATE, str(each)) for each in samples)

    def convert(value: Any) -> Any:
        is_gap = (isinstance(value, str) and is_missing(value)) or class_name(value) in codes
        return None if is_gap else _days(value)

    try:
        if array.dtype.kind in "OUT":
            array = np.vectorize(convert, "O")(array)
        if array.dtype.kind == "M":
            array = array - np.datetime64("1970-01-01")
        if array.dtype.kind == "m":
            array = array / np.timedelta64(1, "D")
        if array.dtype.kind == "c":
            raise TypeError(tr("they are complex"))
        numbers = array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(tr("{name} must be numbers: {error}", name=name, error=error)) from error
    return Values(Variable(name, is_date=is_date), numbers)


def distinct(values: Any, name: str) -> tuple[Array, Array]:
    """Each row's index among the distinct values, or -1 for a gap; and those values."""
    try:
        return _distinct(values, name)
    except TypeError as error:  # a list, say, cannot be hashed
        raise InputError(tr("{name} must hold one word or number a row", name=name)) from error


def _distinct(values: Any, name: str) -> tuple[Array, Array]:
    if hasattr(values, "factorize") and values.dtype.kind not in "iub":  # pandas' own is quicker
        codes, found = values.factorize()
        return codes, np.asarray(found)
    array = as_array(values, name).ravel()
    if array.dtype.kind == "O":
        seen: dict[Any, int] = {}
        rows = [-1 if each is None else seen.setdefault(each, len(seen)) for each in array]
        return np.array(rows, np.intp), np.fromiter(seen, object)
    is_whole = array.dtype.kind in "iub" and array.size and array.dtype != np.uint64
    if is_whole and (high := int(array.max())) - (low := int(array.min())) < 100:
        # The usual labels need no sort, which would add a tenth to a large fit.
        found = (low + np.arange(high - low + 1)).astype(array.dtype)
        return np.subtract(array, low, dtype=np.intp), found
    found = np.unique(array)
    return np.where(array != array, -1, np.searchsorted(found, array)), found[found == found]


def read_labels(values: Any, name: str, codes: tuple[str, ...] = ()) -> tuple[Values, Array]:
    """A column of classes or levels, and each label as the caller wrote it."""
    rows, found = distinct(values, name)
    if len(found) > _MAX_LABELS:
        raise InputError(
            tr(
                "{name} has {count:,} different values, which is past the limits of {limit} "
                "classes and {levels} levels to a category.",
                name=quoted(name),
                count=len(found),
                limit=MAX_CLASSES,
                levels=MAX_LEVELS,
            )
        )
    gaps = {"", *codes, *map(class_name, code_values(codes))}
    names = list(map(_label, found))
    originals = {label: i for i, label in enumerate(names) if label not in gaps}
    if len(originals) < len(names):  # some are gaps, or are spelled alike, as 1 and "1" are
        numbers = {label: number for number, label in enumerate(originals)}
        rows = np.array([*(numbers.get(label, -1) for label in names), -1])[rows]
    return labelled(name, rows, list(originals)), found[list(originals.values())]


def _label(value: Any) -> str:
    """A value as text. Each type of date is spelled alike, and without a time at midnight."""
    if isinstance(value, date | np.datetime64):
        return re.sub(r"( 00:00:00)?(\.0+)?$", "", str(value).replace("T", " "))
    return class_name(value)


def holds_words(values: Any, name: str, codes: tuple[str, ...] = ()) -> bool:
    """Whether some of its values are text that is not a number, a date or a mark for a gap."""
    dtype = getattr(values, "dtype", None)
    if getattr(dtype, "kind", "O") not in "OUST":
        return False
    words = (each for each in distinct(values, name)[1] if isinstance(each, str | bytes))
    return any(_is_word(text) for text in map(class_name, words) if text not in codes)


def _is_word(text: str) -> bool:
    try:
        float(_days(text))
    except ValueError:
        return not is_missing(text)
    return "_" in text  # Python would read 1_0 as ten


def is_categorical(values: Any) -> bool:
    """Whether a data frame's column is declared to be a category, or holds true and false."""
    if isinstance(values, np.ndarray):  # a truth table is a grid of points
        return False
    dtype = str(getattr(values, "dtype", "")).lower()
    if dtype == "object":
        return any(isinstance(each, bool) for each in np.asarray(values)[:100])
    return dtype.startswith(("categor", "enum", "bool"))
