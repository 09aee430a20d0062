"""Extracts the chosen columns of a table as points, with notes on the rows that are skipped."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from glmviz.errors import InputError
from glmviz.fitting.registry import KINDS
from glmviz.tables.blocks import Array
from glmviz.tables.cells import plain
from glmviz.tables.choice import Choice, check_input_count
from glmviz.tables.classes import class_order
from glmviz.tables.columns import Column
from glmviz.tables.dates import month_number
from glmviz.tables.limits import MAX_CLASSES
from glmviz.tables.reader import Table
from glmviz.tables.response import Response, check_classes
from glmviz.tables.totals import find_sum_row
from glmviz.text.formatting import counted, listed, quoted


@dataclass(frozen=True, eq=False)
class Extract:
    """The points of a table."""

    inputs: Array  # (N, d)
    response: Array  # (N,); for a classifier, the index in `classes`
    classes: tuple[str, ...] | None
    skipped: int
    notes: tuple[str, ...]


def extract(table: Table, choice: Choice) -> Extract:
    """The rows that have a value in every chosen column."""
    check_input_count(choice.model, len(choice.x))
    classify = KINDS[choice.model].is_classifier
    target = table.columns[choice.y]
    measured = [table.columns[j] for j in choice.x] + ([] if classify else [target])
    values = [_numbers(column) for column in measured]
    notes = [*choice.notes, *(note for column in measured for note in column.parsed.notes)]
    gaps = [(column, np.isnan(found)) for column, found in zip(measured, values, strict=True)]
    if classify:
        if not any(gap.any() for _, gap in gaps):
            _check_sampled_classes(target, table.rows)
        notes += target.codes.notes
        gaps.append((target, target.labels[0] < 0))

    keep = np.ones(table.rows - table.ragged_rows, bool)
    for column, gap in gaps:
        if lost := np.count_nonzero(gap & keep):
            notes.append(_skipped_note(int(lost), column, is_measured=column in measured))
            keep &= ~gap
    if not keep.all():
        values = [found[keep] for found in values]
    sums = [find_sum_row(found) for found in values]
    if len(values) > 1 and set(sums) == {len(values[0]) - 1}:
        notes.append("Skipped the last row of numbers, which holds the totals of those above it.")
        keep[np.flatnonzero(keep)[-1]] = False
        values = [found[:-1] for found in values]
    else:
        notes += [
            f"In {quoted(column.name)}, {found[row]:.12g} is the sum of the other values. It was "
            "read as data: if its row is a total, delete it."
            for column, found, row in zip(measured, values, sums, strict=True)
            if row is not None
        ]

    inputs = np.column_stack(values[: len(choice.x)])
    classes = None
    if classify:
        response, classes = _classes(target, keep)
        is_text = target.kind == "text"
        notes += check_classes(Response(target.name, classes, len(response), is_text), choice.model)
        if len({plain(name).casefold().rstrip(".") for name in classes}) < len(classes):
            notes.append(f"Classes spelled almost alike were kept apart: {listed(classes)}.")
    else:
        response = values[-1].copy()
    return Extract(inputs, response, classes, table.rows - len(inputs), tuple(dict.fromkeys(notes)))


def _skipped_note(rows: int, column: Column, is_measured: bool) -> str:
    note = f"Skipped {counted(rows, 'row')} with no value in {quoted(column.name)}"
    if is_measured and (odd := column.parsed.unreadable):
        return f"{note}; {counted(len(odd), 'cell')} there could not be read: {_examples(odd)}."
    if not is_measured and any("NA" in block.column(column.index) for block in column.blocks):
        return f'{note}; "NA" means no value, so rename it if it is a class.'
    return f"{note}."


def _examples(cells: list[str]) -> str:
    return listed(list(dict.fromkeys(cells[:1000]))[:3])


def _check_sampled_classes(column: Column, rows: int) -> None:
    """Refuse a sample with far too many classes, since counting a million takes seconds."""
    if rows > 100_000 and len(set(column.format.sample)) > 10 * MAX_CLASSES:
        raise InputError(
            f"The column {quoted(column.name)} is past the limit of {MAX_CLASSES} classes."
        )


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


def _classes(column: Column, keep: NDArray[np.bool_]) -> tuple[Array, tuple[str, ...]]:
    codes, names = column.labels
    codes = codes[keep]
    present = np.flatnonzero(np.bincount(codes)).tolist()
    present.sort(key=lambda code: class_order(names[code]))
    places = np.zeros(len(names))
    places[present] = range(len(present))
    return places[codes], tuple(names[code] for code in present)
