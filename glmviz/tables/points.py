"""Extracts the chosen columns of a table as points, with notes on the rows that are skipped."""

import re
from dataclasses import replace

import numpy as np

from glmviz.errors import InputError
from glmviz.fitting import KINDS
from glmviz.fitting.limits import MAX_LEVELS
from glmviz.numerics.arrays import Array
from glmviz.tables.assembly import Extract, assemble
from glmviz.tables.choice import Choice, check_choice
from glmviz.tables.columns import Column
from glmviz.tables.dates import month_number
from glmviz.tables.limits import MAX_CLASSES
from glmviz.tables.reader import Table
from glmviz.tables.totals import find_sum_row
from glmviz.tables.variables import Values, Variable, labelled, too_many_levels
from glmviz.tables.weighting import WEIGHTINGS, role_of_heading
from glmviz.text import listed, quoted, tr, tr_plural


def extract(table: Table, choice: Choice) -> Extract:
    """The rows that have a value in every chosen column."""
    check_choice(table, choice)
    columns = [table.columns[j] for j in choice.columns]
    inputs = [read_input(table, j, j in choice.category, j in choice.log) for j in choice.x]
    target, weights = table.columns[choice.y], None
    if KINDS[choice.model].is_classifier and not choice.weights:
        if not any(np.isnan(each.values).any() for each in inputs):
            _check_sampled_classes(target, table.rows)
        response = labelled(target.name, *target.labels, target.unit)
    else:
        response = _numbers(target)
    if choice.weights:
        weights = choice.weights[0], _numbers(columns[-1])
    chosen = [*inputs, response, *(weights[1:] if weights else ())]

    notes, keep = list(choice.notes), np.ones(table.rows - table.ragged_rows, bool)
    for column, (variable, values) in zip(columns, chosen, strict=True):
        is_numeric = variable.levels is None
        notes += column.parsed.notes if is_numeric else column.codes.notes
        if count := int(np.count_nonzero(is_missing := np.isnan(values) & keep)):
            notes.append(_skipped_note(count, column, is_numeric))
            keep &= ~is_missing
    notes += _skip_totals([each for each in chosen if each.variable.levels is None], keep)
    points = assemble(inputs, response, weights, choice.model, keep)
    notes += [*points.notes, *_unused_weights_notes(table, choice, points)]
    return replace(points, skipped=table.rows - len(points.rows), notes=tuple(dict.fromkeys(notes)))


def read_input(table: Table, index: int, is_category: bool = False, is_log: bool = False) -> Values:
    """A whole column as an input. `variables.as_input` then takes some of its rows."""
    column = table.columns[index]
    if not (is_category or column.kind == "text"):
        variable, values = _numbers(column)
    elif not is_category and (is_log or _are_short_dates(column)):
        raise _text_error(column)
    # Counting a million names takes seconds, and skipped rows will not hide so many.
    elif len(examples := list(dict.fromkeys(column.format.sample))) > 3 * MAX_LEVELS:
        raise too_many_levels(column.name, examples)
    else:
        variable, values = labelled(column.name, *column.labels, column.unit)
    return Values(variable._replace(is_log=is_log), values)


def _numbers(column: Column) -> Values:
    if column.kind == "text":
        raise _text_error(column)
    return Values(Variable(column.name, column.unit, column.kind == "date"), column.parsed.values)


def _are_short_dates(column: Column) -> bool:
    """Whether its cells are such as 1-Jan or Jan-24, which would pass for levels."""
    matches = (re.fullmatch(r"\d+\W*([^\W\d]+)|([^\W\d]+)\W*\d+", c) for c in column.format.sample)
    return all(match and month_number(match[1] or match[2]) for match in matches)


def _text_error(column: Column) -> InputError:
    sample = column.format.sample
    has_month = any(map(month_number, re.findall(r"[^\W\d]+", sample[0])))
    hints = [tr("A date needs its year in full, as in 2024-01-31.")] if has_month else []
    fault = tr(
        "The column {name} holds text ({cells}) where numbers are needed.",
        name=quoted(column.name),
        cells=_examples(sample),
    )
    return InputError(" ".join([fault, *hints]))


def _skip_totals(numeric: list[Values], keep: Array) -> list[str]:
    """Take a last row that sums every column out of `keep`. Returns notes on rows that are sums."""
    kept = [values if keep.all() else values[keep] for _, values in numeric]
    sums = [find_sum_row(values) for values in kept]
    if len(kept) > 1 and set(sums) == {len(kept[0]) - 1}:
        keep[np.flatnonzero(keep)[-1]] = False
        return [tr("Skipped the last row of numbers, which holds the totals of those above it.")]
    return [
        tr(
            "In {name}, {value:.12g} is the sum of the other values. It was read as data: if its "
            "row is a total, delete it.",
            name=quoted(variable.name),
            value=values[row],
        )
        for (variable, _), values, row in zip(numeric, kept, sums, strict=True)
        if row is not None
    ]


def _unused_weights_notes(table: Table, choice: Choice, points: Extract) -> list[str]:
    """Notes on the columns whose names and values suggest error bars, trials or exposure."""
    family, y = KINDS[choice.model].family, points.response
    if choice.weights or points.classes is not None or family is None or not len(y):
        return []
    notes = []
    for j, column in enumerate(table.columns):
        role = role_of_heading(column.name)
        if role is None or j in choice.columns or column.kind != "number":
            continue
        amounts, are_counts = column.parsed.values[points.rows], y.min() >= 0 and not (y % 1).any()
        is_plausible = {
            "sd": family.weighted_by == "sd",
            "trials": are_counts and (y <= amounts).all() and not (amounts % 1).any(),
            "exposure": are_counts,
        }
        if is_plausible[role] and not (amounts < 0).any():
            notes.append(tr(WEIGHTINGS[role].hint, name=quoted(column.name)))
    return notes


def _skipped_note(rows: int, column: Column, is_numeric: bool) -> str:
    name = quoted(column.name)
    if is_numeric and (cells := column.parsed.unreadable):
        return tr_plural(
            "Skipped {count:,} row with no value in {name}; {cells} there could not be read: "
            "{examples}.",
            "Skipped {count:,} rows with no value in {name}; {cells} there could not be read: "
            "{examples}.",
            rows,
            name=name,
            cells=tr_plural("{count:,} cell", "{count:,} cells", len(cells)),
            examples=_examples(cells),
        )
    if not is_numeric and any("NA" in chunk.column(column.index) for chunk in column.chunks):
        return tr_plural(
            'Skipped {count:,} row with no value in {name}; "NA" means no value, so rename it '
            "if it is a class or a level.",
            'Skipped {count:,} rows with no value in {name}; "NA" means no value, so rename '
            "it if it is a class or a level.",
            rows,
            name=name,
        )
    return tr_plural(
        "Skipped {count:,} row with no value in {name}.",
        "Skipped {count:,} rows with no value in {name}.",
        rows,
        name=name,
    )


def _examples(cells: list[str]) -> str:
    return listed(list(dict.fromkeys(cells[:1000]))[:3])


def _check_sampled_classes(column: Column, rows: int) -> None:
    """Refuse a sample with far too many classes, since counting a million takes seconds."""
    if rows > 100_000 and len(set(column.format.sample)) > 10 * MAX_CLASSES:
        name = quoted(column.name)
        raise InputError(
            tr(
                "The column {name} is past the limit of {limit} classes.",
                name=name,
                limit=MAX_CLASSES,
            )
        )
