"""One chosen column, from a table or from Python: numbers, their logarithms, or a category."""

from typing import NamedTuple

import numpy as np

from glmviz.errors import InputError
from glmviz.fitting.limits import MAX_LEVELS
from glmviz.numerics.arrays import Array
from glmviz.tables.cells import plain
from glmviz.tables.classes import sort_classes
from glmviz.text import listed, quoted, tr, tr_plural


class Variable(NamedTuple):
    """What a column's values mean."""

    name: str
    unit: str = ""
    is_date: bool = False
    levels: tuple[str, ...] | None = None  # if it has these, a value is an index into them
    is_log: bool = False


class Values(NamedTuple):
    """A column with a value for every row of its source, or NaN for a gap. None is logged yet."""

    variable: Variable
    values: Array


def labelled(name: str, codes: Array, labels: list[str], unit: str = "") -> Values:
    """A column of labels, from each row's index in `labels`, or -1 for a gap."""
    values = np.where(codes < 0, np.nan, codes) if codes.min(initial=0) < 0 else codes
    return Values(Variable(name, unit, levels=tuple(labels)), values)


def refuse_rows(column: Values, is_bad: Array, reason: str) -> None:
    """Raise an InputError that names the first bad row, if there is one."""
    if count := int(np.count_nonzero(is_bad)):
        row = int(is_bad.argmax())
        name, value = quoted(column.variable.name), column.values[row]
        found = tr("{name} is {value:.12g} in data row {row}.", name=name, value=value, row=row + 1)
        more = tr_plural(
            "This applies to {count:,} row in all.", "This applies to {count:,} rows in all.", count
        )
        raise InputError(" ".join([found, reason, *[more] * (count > 1)]))


def too_many_levels(name: str, examples: list[str]) -> InputError:
    return InputError(
        tr(
            "{name} has more than {limit} different values, such as {examples}, which is past the "
            "limit of {limit} levels to a category. Leave out a column of names or IDs, and "
            "merge rare levels.",
            name=quoted(name),
            limit=MAX_LEVELS,
            examples=listed(examples[:3]),
        )
    )


def sorted_levels(column: Values, keep: Array) -> Values:
    """The rows to `keep`, numbered by the sorted levels that occur in them."""
    variable, values = column
    codes = (values if keep.all() else values[keep]).astype(np.intp, copy=False)
    codes, levels = sort_classes(codes, variable.levels or ())
    return Values(variable._replace(levels=levels), codes.astype(float))


def as_input(column: Values, keep: Array) -> tuple[Values, list[str]]:
    """The rows to `keep` as a model takes them, logged or as levels' numbers; and notes."""
    variable, values = column
    if variable.levels is not None:
        return _as_category(column, keep)
    if variable.is_log:
        return Values(variable, logarithms(column, keep)), []
    return Values(variable, values if keep.all() else values[keep]), []


def logarithms(column: Values, keep: Array) -> Array:
    """ln x of the rows to `keep`."""
    if column.variable.is_date:
        raise InputError(
            tr("{name} holds dates, which have no logarithm.", name=quoted(column.variable.name))
        )
    refuse_rows(
        column, keep & (column.values <= 0), tr("Only a number above zero has a logarithm.")
    )
    return np.log(column.values[keep])


def _as_category(column: Values, keep: Array) -> tuple[Values, list[str]]:
    name = quoted(column.variable.name)
    if column.variable.is_log:
        raise InputError(tr("{name} is a category, so it has no logarithm.", name=name))
    variable, codes = category = sorted_levels(column, keep)
    if not (levels := variable.levels):  # there are no rows
        return Values(variable._replace(levels=None), codes), []
    if len(levels) > MAX_LEVELS:
        raise too_many_levels(variable.name, list(levels))
    if len(levels) == 1:
        raise InputError(
            tr(
                "{name} is {level} in every row that is used, and a category needs two levels. "
                "Leave it out.",
                name=name,
                level=quoted(levels[0]),
            )
        )
    notes = []
    if alike := spelled_alike(levels):
        notes.append(
            tr(
                "In {name}, levels spelled almost alike were kept apart: {levels}.",
                name=name,
                levels=listed(alike),
            )
        )
    return category, notes


def spelled_alike(names: tuple[str, ...]) -> list[str]:
    """The names that differ from another only in case, spacing, width or a final full stop."""
    keys = ["".join(plain(name).casefold().split()).rstrip(".") for name in names]
    return [name for name, key in zip(names, keys, strict=True) if keys.count(key) > 1]
