"""The inputs to predict at, from Python or from --at, read as those of the fit were."""

import csv
import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from glmviz.errors import InputError
from glmviz.files.array_columns import Named, columns_of, read_labels, read_numbers, unnamed
from glmviz.files.plain_arrays import is_plain
from glmviz.numerics.arrays import Array
from glmviz.tables.assembly import stacked
from glmviz.tables.cells import plain, read_number, read_typed_date
from glmviz.tables.classes import as_spelled_in, class_name
from glmviz.tables.variables import Variable, logarithms
from glmviz.text import listed, quoted, tr, tr_plural

_TRUTH = {"0": "False", "1": "True"}


def from_python(x: Any, inputs: Sequence[Variable], other_names: Sequence[str]) -> Array:
    """A row a point. Columns go by name if both they and `inputs` have names.

    Those with `other_names` are passed over, so that a whole row of the data can be given.
    """
    are_numbers = not any(each.levels or each.is_log for each in inputs)
    if are_numbers and is_plain(x) and x.shape[1:] == (len(inputs),):
        return x.astype(float, copy=False)
    columns = _matched_columns(x, [each.name for each in inputs], other_names)
    if len(columns) == 1 < len(inputs) and len(columns[0]) in (0, len(inputs)):
        row = list(columns[0])  # a single point, or none
        columns = [row[j : j + 1] for j in range(len(inputs))]
    if len(columns) != len(inputs):
        raise InputError(
            tr_plural(
                "x must have {count:,} column, as it had when it was fitted",
                "x must have {count:,} columns, as it had when it was fitted",
                len(inputs),
            )
        )
    numbers = [_encoded(*pair) for pair in zip(columns, _with_names(inputs), strict=True)]
    # A single value, such as one level beside a grid of numbers, holds for every row.
    lengths = {len(n) for n, c in zip(numbers, columns, strict=True) if len(n) != 1 or np.ndim(c)}
    if len(lengths) > 1:
        raise InputError(tr("the inputs differ in length"))
    return stacked([np.broadcast_to(each, max(lengths, default=1)) for each in numbers])


def from_texts(texts: Sequence[str], inputs: Sequence[Variable]) -> Array:
    """A row for each text, which has the inputs' values between commas."""
    inputs = _with_names(inputs)
    rows = [_read_row(text, inputs) for text in texts]
    return np.array(rows).reshape(len(texts), len(inputs))


def _with_names(inputs: Sequence[Variable]) -> list[Variable]:
    return [v._replace(name=v.name or unnamed(j, len(inputs))) for j, v in enumerate(inputs)]


def _read_row(text: str, inputs: Sequence[Variable]) -> list[float]:
    levels = inputs[0].levels or ()
    is_one_level = len(inputs) == 1 and as_spelled_in(levels, text) in levels
    cells = (
        [text]
        if is_one_level
        else next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True))
    )
    if len(cells) != len(inputs):
        raise InputError(
            tr_plural(
                "--at needs {count:,} value, for {names}, not {text!r}. Commas go between "
                "values, and double quotes round one that has a comma.",
                "--at needs {count:,} values, for {names}, not {text!r}. Commas go between "
                "values, and double quotes round one that has a comma.",
                len(inputs),
                names=listed([v.name for v in inputs]),
                text=text,
            )
        )
    return list(map(_read_cell, cells, inputs))


def _read_cell(cell: str, variable: Variable) -> float:
    if variable.levels is not None:
        return _level_number(cell, variable)
    value = math.nan
    day = read_typed_date(cell) if variable.is_date else None
    with suppress(ValueError):
        value = float(plain(cell)) if day is None else day
    if not math.isfinite(value):
        fault = tr(
            "--at needs a number for {name}, not {cell!r}.", name=quoted(variable.name), cell=cell
        )
        raise InputError(
            " ".join([fault, *[tr("A date is written 2024-01-31.")] * variable.is_date])
        )
    if variable.is_log and value <= 0:
        raise InputError(
            tr("--at needs {name} above zero, to take its logarithm.", name=quoted(variable.name))
        )
    return math.log(value) if variable.is_log else value


def _level_number(label: str, variable: Variable) -> int:
    """The index of a level, which may be spelled another way, as 6.0 is for 6."""
    levels = variable.levels or ()

    number = read_number(label, ".")
    spelled = class_name(number[0]) if number and not number[1] else label.strip()
    for each in (label, spelled, _TRUTH.get(spelled, label)):
        if (level := as_spelled_in(levels, each)) in levels:
            return levels.index(level)
    raise InputError(
        tr(
            "{name} had no level {label} when it was fitted. Its levels are {levels}.",
            name=quoted(variable.name),
            label=quoted(label),
            levels=listed(levels),
        )
    )


def _encoded(values: Any, variable: Variable) -> Array:
    """Numbers, their logarithms or levels' numbers, with NaN for a gap."""
    if variable.levels is None:
        column = read_numbers(values, variable.name)
        return (
            logarithms(column, np.ones(len(column.values), bool))
            if variable.is_log
            else column.values
        )
    found, codes = read_labels(values, variable.name)[0]
    rows = np.nan_to_num(codes, nan=-1).astype(np.intp)
    numbers = np.full(len(labels := found.levels or ()) + 1, np.nan)
    for i in np.flatnonzero(np.bincount(rows[rows >= 0])):
        numbers[i] = _level_number(labels[i], variable)
    return numbers[rows]


def _named_columns(x: Any, names: list[str]) -> list[Named]:
    """As `columns_of`, but `x` may also be one row of a data frame."""
    if hasattr(x, "_asdict"):  # a named tuple, to which pandas adds the row's label
        return [(name, value) for name, value in x._asdict().items() if name != "Index"]
    if hasattr(x, "iloc") and not hasattr(x, "columns") and _is_row(x, names):
        return [(str(name), value) for name, value in x.items()]
    return columns_of(x)


def _is_row(series: Any, names: list[str]) -> bool:
    """Whether a pandas Series holds one point's inputs, and not one input's values."""
    if len(names) > 1 or not isinstance(series.name, str):
        return len(names) > 1 or all(isinstance(label, str) for label in series.index)
    return [series.name] != names and names[0] in series.index


def _matched_columns(x: Any, names: list[str], other_names: Sequence[str]) -> list[Any]:
    """The columns of `x`, in the order of `names` if both have names."""
    known = (*names, *other_names)
    named = [(as_spelled_in(known, name), values) for name, values in _named_columns(x, names)]
    given = [name for name, _ in named]
    # pandas numbers the columns that have no names.
    has_names = all(any(n and n != str(j) for j, n in enumerate(each)) for each in (given, names))
    if not (has_names or isinstance(x, Mapping) or (all(names) and sorted(given) == sorted(names))):
        return [values for _, values in named]
    unknown = [name for name in given if name not in known]
    if unknown and all(names):
        raise InputError(
            tr(
                "the fit knows no {unknown}: the inputs are {names}",
                unknown=listed(unknown),
                names=listed(names),
            )
        )
    if unknown:
        raise InputError(
            tr(
                "the fit knows no {unknown}: it was fitted to unnamed inputs",
                unknown=listed(unknown),
            )
        )
    if any(given.count(name) != 1 for name in names):
        if all(names):
            raise InputError(
                tr("x must name each input once: the inputs are {names}", names=listed(names))
            )
        raise InputError(tr("x must name each input once: it was fitted to unnamed inputs"))
    return [dict(named)[name] for name in names]
