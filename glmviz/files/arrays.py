"""Scenes made from lists, arrays and data frames."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np

from glmviz.errors import InputError
from glmviz.files import array_columns
from glmviz.files.array_columns import Named, as_array, read_labels, read_numbers
from glmviz.files.importing import from_columns
from glmviz.fitting import KINDS
from glmviz.numerics.arrays import Array
from glmviz.scene import Scene
from glmviz.scene.flags import FLAGS
from glmviz.scene.points import MAX_POINTS
from glmviz.tables.assembly import assemble, check_input_count
from glmviz.tables.classes import as_spelled_in
from glmviz.tables.limits import MAX_CLASSES
from glmviz.tables.missing import spelled_codes
from glmviz.tables.response import Response, choose_model
from glmviz.tables.variables import Values, Variable
from glmviz.tables.weighting import WEIGHTINGS, check_model, only_one
from glmviz.text import listed, quoted, tr, tr_plural

KEYWORDS = ("missing", "category", "log", *WEIGHTINGS)  # those that say how to read the data


class FromArrays(NamedTuple):
    scene: Scene
    skipped: int = 0
    class_values: Array | None = None  # each class as the caller wrote it, in class order
    inputs: tuple[Variable, ...] = ()  # with empty names if they came without any
    other_names: tuple[str, ...] = ()  # of the response and the weights
    notes: tuple[str, ...] = ()


def from_arrays(x: Any, y: Any, keywords: Mapping[str, Any]) -> FromArrays:
    """A scene of the complete rows. `keywords` may name the model, and hold any of KEYWORDS."""
    codes, weighting = spelled_codes(keywords.get("missing")), only_one(keywords)
    every = array_columns.columns_of(x)
    given = {"y": y, **dict([weighting] if weighting else [])}
    others = {key: _named(key, value, every) for key, value in given.items()}
    taken = [others[key][0] for key, value in given.items() if isinstance(value, str)]
    columns = [column for column in every if column[0] not in taken]
    check_input_count(len(columns))
    inputs = _read_inputs(columns, keywords, codes)
    size = len(inputs[0].values)
    if weighting and isinstance(weighting[1], Real) and not isinstance(weighting[1], bool):
        others[weighting[0]] = "", np.full(size, weighting[1])
    for key, (_, values) in others.items():
        _check_rows_pair_up(x, size, key, values)

    (y_name, y), kind, weights = others["y"], keywords.get("model"), None
    notes: tuple[str, ...] = ()
    if weighting:
        role, (name, values) = weighting[0], others[weighting[0]]
        weights = role, read_numbers(values, name or role, codes)
        kind = WEIGHTINGS[role].default_model if kind is None else kind
    elif kind is None:
        kind, notes = choose_model(_as_response(y, y_name or "y", codes), len(inputs))
    kind, labels = FLAGS["model"].checked("model", kind), None
    if weights:
        check_model(weights[0], kind)
    if KINDS[kind].is_classifier and not weights:
        response, labels = read_labels(y, y_name or "y", codes)
    else:
        response = read_numbers(y, y_name or "y", codes)

    points = assemble(inputs, response, weights, kind)
    if labels is not None:
        labels = labels[[(response.variable.levels or ()).index(c) for c in points.classes or ()]]
    names = [name for name, _ in columns]
    known = tuple(Variable(n, *each[1:]) for n, each in zip(names, points.variables, strict=False))
    # The names that were made up for messages, and pandas' 0, 1, 2, are not for the axes.
    is_numbered = names == list(map(str, range(len(names))))
    axes = [each._replace(name="") for each in known] if is_numbered else known
    variables = (*axes, points.variables[-1]._replace(name=y_name))
    scene = from_columns(replace(points, variables=variables), kind)
    other_names = tuple(name for name, _ in others.values())
    return FromArrays(scene, points.skipped, labels, known, other_names, notes + points.notes)


def _named(keyword: str, value: Any, columns: list[Named]) -> Named:
    """The values that a keyword gives, or the column of x that it names."""
    if isinstance(value, str):
        return columns[_find(keyword, value, columns)]
    return array_columns.name_of(value), value


def _find(keyword: str, key: Any, columns: list[Named]) -> int:
    """The index of the column with this name, or else with this number from 1."""
    names = [name for name, _ in columns]
    if key != "" and (name := as_spelled_in(names, str(key))) in names:
        return names.index(name)
    if isinstance(key, Integral) and not isinstance(key, bool) and 1 <= int(key) <= len(names):
        return int(key) - 1
    if isinstance(key, str):
        named = tr("{keyword}= names no column of x with {key!r}: the columns are {names}")
        unnamed = tr("{keyword}= names no column of x with {key!r}: the columns have no names")
    else:
        named = tr(
            "{keyword}= names no column of x with {key!r}: the columns are {names}, and are "
            "numbered from 1 to {count}"
        )
        unnamed = tr(
            "{keyword}= names no column of x with {key!r}: the columns have no names, and are "
            "numbered from 1 to {count}"
        )
    message = named if all(names) else unnamed
    raise InputError(
        message.format(keyword=keyword, key=key, names=listed(names), count=len(names))
    )


def _find_all(keyword: str, keys: Any, columns: list[Named]) -> set[int]:
    """The indices of one column or several; True stands for them all."""
    if keys is None or isinstance(keys, bool):
        return set(range(len(columns) if keys else 0))
    is_one = isinstance(keys, str) or not isinstance(keys, Iterable)
    return {_find(keyword, key, columns) for key in ([keys] if is_one else keys)}


def _read_inputs(
    columns: list[Named], keywords: Mapping[str, Any], codes: tuple[str, ...]
) -> list[Values]:
    names = [name for name, _ in columns]
    for name in (name for name in names if name and names.count(name) > 1):
        raise InputError(
            tr("x has two columns called {name}: rename or drop one", name=quoted(name))
        )
    categories, logs = (_find_all(key, keywords.get(key), columns) for key in ("category", "log"))
    inputs = []
    for j, (name, values) in enumerate(columns):
        name = name or array_columns.unnamed(j, len(columns))
        is_declared = j in categories or array_columns.is_categorical(values)
        if is_declared or array_columns.holds_words(values, name, codes):
            column = read_labels(values, name, codes)[0]
        else:
            column = read_numbers(values, name, codes)
        is_log = j in logs
        inputs.append(
            Values(column.variable._replace(is_log=True), column.values) if is_log else column
        )
    if len({len(each.values) for each in inputs}) > 1:
        raise InputError(tr("the inputs differ in length"))
    if (size := len(inputs[0].values)) > MAX_POINTS:
        raise InputError(
            tr("{points:,} points is past the limit of {limit:,}", points=size, limit=MAX_POINTS)
        )
    return inputs


def _as_response(y: Any, name: str, codes: tuple[str, ...]) -> Response:
    """A summary of y for the choice of a model."""
    array = as_array(y, name).ravel()
    # Most responses show at once that they have too many values to be classes.
    labels, rows = _labels(array[: 3 * MAX_CLASSES], name, codes)
    if len(labels) <= MAX_CLASSES and len(array) > 3 * MAX_CLASSES:
        labels, rows = _labels(array, name, codes)
    is_text = array.dtype.kind in "bUST" or (
        array.dtype.kind == "O"
        and any(isinstance(each, str | bool) and each not in codes for each in array[:100])
    )
    return Response(name, labels, rows, is_text)


def _labels(array: Array, name: str, codes: tuple[str, ...]) -> tuple[list[str], int]:
    """The labels that occur in it, and the number of rows that have one."""
    variable, numbers = read_labels(array, name, codes)[0]
    counts = np.bincount(numbers[numbers >= 0].astype(np.intp))
    return [(variable.levels or ())[i] for i in np.flatnonzero(counts)], int(counts.sum())


def _check_rows_pair_up(x: Any, size: int, key: str, values: Any) -> None:
    """Refuse a column of another length, or pandas columns that were sorted or filtered apart."""
    shape = values.shape if hasattr(values, "shape") else as_array(values, key).shape
    if shape not in ((size,), (size, 1)):
        raise InputError(
            tr_plural(
                "x has {count:,} point, but {key} has the shape {shape}",
                "x has {count:,} points, but {key} has the shape {shape}",
                size,
                key=key,
                shape=shape,
            )
        )
    if not (hasattr(x, "iloc") and hasattr(values, "iloc")) or x.index.equals(values.index):
        return
    # A column made from a plain array is labelled 0, 1, 2, …, which says nothing.
    is_unlabelled = any(list(each.index) == list(range(size)) for each in (x, values))
    if not is_unlabelled or set(x.index) == set(values.index):
        raise InputError(
            tr(
                "the indexes of x and {key} differ, so their rows may not belong together: align "
                "them, or pass {key}.to_numpy() to pair them by position",
                key=key,
            )
        )
