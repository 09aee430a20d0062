"""Infers from a sample of each column what it holds, and how its numbers are written."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from glmviz.tables.cells import is_date, is_missing, read_number, read_span
from glmviz.tables.chunks import Chunk
from glmviz.tables.dates import year_months
from glmviz.text import quoted, tr

Kind = Literal["number", "date", "text"]

_TIME_NAME = (
    r"(?i)date|datum|day|time|month\b|monat\b|period|yyyy|fecha|일자|날짜|기간|시점|[년연]월|年月"
)
_YEAR_MONTH = r"(18|19|20)\d\d\.(0?[1-9]|1[0-2])"


class Options(NamedTuple):
    """The keywords of `parse_table`."""

    delimiter: str | None = None
    header: int | None = None
    decimal: str | None = None
    day_first: bool | None = None
    missing: tuple[str, ...] = ()


class Format(NamedTuple):
    """How a column's cells are written."""

    sample: list[str]  # without the missing cells
    kind: Kind
    unit: str = ""  # written beside the numbers
    decimal: str = ""  # empty until it is known
    decimal_is_guess: bool = False
    ambiguous: str = ""  # a cell such as 1,234 that reads both ways
    parse: Callable[[str], float | None] | None = None  # in place of the usual one for its kind
    notes: tuple[str, ...] = ()


def infer_formats(
    chunks: list[Chunk], names: dict[int, str], options: Options, delimiter: str
) -> dict[int, Format]:
    """The format of each named column. One whose cells prove a decimal mark helps the others."""
    formats = {j: _infer_format(chunks, j, name, options) for j, name in names.items()}
    proven = {column.decimal for column in formats.values() if column.decimal}
    for j, column in formats.items():
        given = options.decimal or column.decimal
        mark, is_guess = (given, False) if given else _guess_decimal(column, proven, delimiter)
        formats[j] = column._replace(decimal=mark, decimal_is_guess=is_guess)
    return formats


def _sample(chunks: list[Chunk], j: int, missing: tuple[str, ...]) -> list[tuple[str, str | None]]:
    """Cells from all through a column, each with its unit if it is typed and None if it is text."""
    sample = []
    chosen = chunks[:: len(chunks) // 4 + 1]
    for chunk in chosen:
        cells = chunk.column(j)
        rows = [i for i, cell in enumerate(cells) if cell]
        wanted = max(5, min(200, 20_000 // chunk.width) // len(chosen))
        for i in rows[:: len(rows) // wanted + 1]:
            if not is_missing(cell := cells[i].strip()) and cell not in missing:
                units = [unit for unit, values in chunk.typed.items() if not np.isnan(values[i, j])]
                sample.append((cell, units[0] if units else None))
    return sample


def _infer_format(chunks: list[Chunk], j: int, name: str, options: Options) -> Format:
    cells = _sample(chunks, j, options.missing)
    sample = [cell for cell, _ in cells]
    if len(set(sample)) > 1 and all(map(read_span, sample)):
        note = tr("In {name}, a span of two years counts as its first.", name=quoted(name))
        return Format(sample, "number", parse=read_span, notes=(note,))
    if _are_numeric_dates(sample, name):
        return Format(sample, "date")
    if options.decimal is None and sample and all(re.fullmatch(_YEAR_MONTH, c) for c in sample):
        every = dict.fromkeys(cell.strip() for chunk in chunks for cell in chunk.column(j))
        distinct = [cell for cell in every if not (is_missing(cell) or cell in options.missing)]
        if all(re.fullmatch(_YEAR_MONTH, cell) for cell in distinct):
            return _year_month_format(sample, distinct, name)
    units = Counter(unit for _, unit in cells if unit is not None)
    marks: Counter[str] = Counter()
    ambiguous, dates = "", units.pop("date", 0)
    for cell in (cell for cell, unit in cells if unit is None):
        point, comma = read_number(cell, "."), read_number(cell, ",")
        if number := point or comma:
            units[number[1]] += 1
            if not (point and comma):
                marks["." if point else ","] += 1
            elif point != comma:
                ambiguous = ambiguous or cell
        else:
            dates += is_date(cell)
    unit = max(units, key=units.__getitem__, default="")
    numbers = units[unit] + (units[""] if unit else 0)
    if unit and 5 * (units.total() - numbers) > numbers:  # 1st and 2nd, or grams and kilos
        numbers = 0
    if 2 * max(numbers, dates) < len(sample):
        return Format(sample, "text")
    if dates > numbers:
        return Format(sample, "date")
    decimal = max(marks, key=marks.__getitem__, default="")
    return Format(sample, "number", unit, decimal, ambiguous=ambiguous)


def _year_month_format(sample: list[str], distinct: list[str], name: str) -> Format:
    """Cells such as 2021.07 are months if they are named so, span years or come in order."""
    spans_years, is_named = len({cell[:4] for cell in distinct}) > 1, re.search(_TIME_NAME, name)
    name, cell = quoted(name), quoted(sample[0])
    if months := year_months(distinct):
        days = [day or 0 for day in months.values()]
        are_in_order = len(days) > 2 and sorted(days) in (days, days[::-1])
        if is_named or (len({cell[5:] for cell in distinct}) > 1 and (spans_years or are_in_order)):
            note = tr(
                "In {name}, {cell} was read as a year and a month. Set the decimal mark if it "
                "is a plain number.",
                name=name,
                cell=cell,
            )
            return Format(sample, "date", parse=lambda c: months.get(c.strip()), notes=(note,))
    note = tr(
        "In {name}, {cell} was read as a number. If it is a year and a month or quarter, "
        "write it as 2024-01 or 2024Q1.",
        name=name,
        cell=cell,
    )
    notes = (note,) if is_named or spans_years or months else ()
    return Format(sample, "number", decimal=".", notes=notes)


def _are_numeric_dates(sample: list[str], name: str) -> bool:
    """Whether cells that would pass for numbers are dates, as 01.2024, 202401 and 20240131 are."""
    are_compact = sample and re.search(_TIME_NAME, name) and all(map(str.isdecimal, sample))
    has_month_first = re.search(r"(?m)^0\d\.\d{4}$", "\n".join(sample))
    return bool(are_compact or has_month_first) and all(map(is_date, sample))


def _guess_decimal(column: Format, proven: set[str], delimiter: str) -> tuple[str, bool]:
    """The decimal mark of a column whose cells do not prove it, and whether it is in doubt."""
    if len(proven) == 1:
        return min(proven), min(proven) not in column.ambiguous
    if "," in column.ambiguous:
        return "," if delimiter in "; " else ".", True
    if column.ambiguous and any(re.fullmatch(r"[1-9]\d\d", cell) for cell in column.sample):
        return "," if delimiter == ";" else ".", True  # beside 987, 1.234 may be a thousand
    return ".", delimiter == ";" or bool(proven)
