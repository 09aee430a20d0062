"""Extracts the chosen columns of a table as points, with notes on the rows that are skipped."""

import re
from dataclasses import dataclass

import numpy as np

from glmviz.errors import InputError
from glmviz.fitting import KINDS
from glmviz.tables.cells import plain
from glmviz.tables.choice import Choice, check_input_count
from glmviz.tables.chunks import Array
from glmviz.tables.classes import sort_classes
from glmviz.tables.columns import Column
from glmviz.tables.dates import month_number
from glmviz.tables.limits import MAX_CLASSES
from glmviz.tables.reader import Table
from glmviz.tables.response import Response, check_classes
from glmviz.tables.totals import find_sum_row
from glmviz.text import counted, listed, quoted


@dataclass(frozen=True, eq=False)
class Extract:
    """The points of a table."""

    inputs: Array  # N × D
    response: Array  # N; for a classifier, the index in `classes`
    classes: tuple[str, ...] | None
    skipped: int
    notes: tuple[str, ...]


def extract(table: Table, choice: Choice) -> Extract:
    """The rows that have a value in every chosen column."""
    check_input_count(choice.model, len(choice.x))
    classify = KINDS[choice.model].is_classifier
    target = table.columns[choice.y]
    numeric = [table.columns[j] for j in choice.x] + ([] if classify else [target])
    values = [_numbers(column) for column in numeric]
    notes = [*choice.notes, *(note for column in numeric for note in column.parsed.notes)]
    missing = [(column, np.isnan(numbers)) for column, numbers in zip(numeric, values, strict=True)]
    if classify:
        if not any(is_missing.any() for _, is_missing in missing):
            _check_sampled_classes(target, table.rows)
        notes += target.codes.notes
        missing.append((target, target.labels[0] < 0))

    keep = np.ones(table.rows - table.ragged_rows, bool)
    for column, is_missing in missing:
        if count := np.count_nonzero(is_missing & keep):
            notes.append(_skipped_note(int(count), column, is_numeric=column in numeric))
            keep &= ~is_missing
    if not keep.all():
        values = [numbers[keep] for numbers in values]
    sums = [find_sum_row(numbers) for numbers in values]
    if len(values) > 1 and set(sums) == {len(values[0]) - 1}:
        notes.append("Skipped the last row of numbers, which holds the totals of those above it.")
        keep[np.flatnonzero(keep)[-1]] = False
        values = [numbers[:-1] for numbers in values]
    else:
        notes += [
            f"In {quoted(column.name)}, {numbers[row]:.12g} is the sum of the other values. It was "
            "read as data: if its row is a total, delete it."
            for column, numbers, row in zip(numeric, values, sums, strict=True)
            if row is not None
        ]

    inputs, response, classes = np.column_stack(values[: len(choice.x)]), values[-1].copy(), None
    if classify:
        codes, classes = sort_classes(target.labels[0][keep], target.labels[1])
        response, is_text = codes.astype(float), target.kind == "text"
        notes += check_classes(Response(target.name, classes, len(response), is_text), choice.model)
        if len({plain(name).casefold().rstrip(".") for name in classes}) < len(classes):
            notes.append(f"Classes spelled almost alike were kept apart: {listed(classes)}.")
    return Extract(inputs, response, classes, table.rows - len(inputs), tuple(dict.fromkeys(notes)))


def _skipped_note(rows: int, column: Column, is_numeric: bool) -> str:
    note = f"Skipped {counted(rows, 'row')} with no value in {quoted(column.name)}"
    if is_numeric and (cells := column.parsed.unreadable):
        return f"{note}; {counted(len(cells), 'cell')} there could not be read: {_examples(cells)}."
    if not is_numeric and any("NA" in chunk.column(column.index) for chunk in column.chunks):
        return f'{note}; "NA" means no value, so rename it if it is a class.'
    return f"{note}."


def _examples(cells: list[str]) -> str:
    return listed(list(dict.fromkeys(cells[:1000]))[:3])


def _check_sampled_classes(column: Column, rows: int) -> None:
    """Refuse a sample with far too many classes, since counting a million takes seconds."""
    if rows > 100_000 and len(set(column.format.sample)) > 10 * MAX_CLASSES:
        name = quoted(column.name)
        raise InputError(f"The column {name} is past the limit of {MAX_CLASSES} classes.")


def _numbers(column: Column) -> Array:
    if column.kind == "text":
        sample = column.format.sample
        has_month = any(map(month_number, re.findall(r"[^\W\d]+", sample[0])))
        hint = " A date needs its year in full, as in 2024-01-31." if has_month else ""
        raise InputError(
            f"The column {quoted(column.name)} holds text ({_examples(sample)}) where numbers are "
            f"needed.{hint}"
        )
    return column.parsed.values
