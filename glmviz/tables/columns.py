"""A table's column, converted to numbers, dates or labels."""

import math
import re
import unicodedata
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glmviz.checkpoints import checkpoint
from glmviz.errors import AmbiguousInputError
from glmviz.tables.cells import (
    OTHER_MARK,
    for_float,
    is_missing,
    is_no_label,
    plain,
    read_date,
    read_number,
)
from glmviz.tables.chunks import Array, Chunk
from glmviz.tables.classes import class_name
from glmviz.tables.dates import SHORT_YEAR_FIRST, unwrap_century
from glmviz.tables.formats import Format, Kind, Options
from glmviz.tables.missing import MissingCodes, code_values, find_codes
from glmviz.text import quoted, tr, tr_noop

_REMEMBERED = 2**16  # different cells of a column
_DATE_NAME = r"(?i)^(day|when)$|(^|[\W_])(date|datum|fecha|날짜|일자)($|[\W_])"
# Beside 1.2M, a bare 950000 is on another scale.
_SCALES = {"%", "‰", "k", "K", "M", "B", "bn", "mn", "Mio", "Mrd", "万", "만"}

_AMBIGUOUS_NUMBER = {  # by the decimal mark
    ".": tr_noop(
        "In {name}, {cell} is ambiguous: it was read as {value:g}, with a decimal point. Set the "
        "decimal mark if that is wrong."
    ),
    ",": tr_noop(
        "In {name}, {cell} is ambiguous: it was read as {value:g}, with a decimal comma. Set the "
        "decimal mark if that is wrong."
    ),
}
_MIXED_MARKS = {
    ".": tr_noop(
        "{name} was read with a decimal point, except in cells such as {cell}, which can only be "
        "read the other way."
    ),
    ",": tr_noop(
        "{name} was read with a decimal comma, except in cells such as {cell}, which can only be "
        "read the other way."
    ),
}


class Parsed(NamedTuple):
    """A column's values, with NaN where there is none."""

    values: Array
    unreadable: list[str]  # cells that are neither a value nor a mark for a missing one
    notes: list[str]


def _day_first_advantage(convert: Callable[[bool], Parsed], sample: list[str]) -> int:
    """Above zero if more dates can be read with the day first, and below if with the month.

    A 13th or later in the sample usually settles it, and then the column is read only one way.
    """
    for day_first in (True, False):
        other_fails = any(read_date(cell, not day_first) is None for cell in sample)
        if other_fails and not convert(day_first).unreadable:
            return 1 if day_first else -1
    return len(convert(False).unreadable) - len(convert(True).unreadable)


@dataclass(frozen=True, eq=False)
class Column:
    """One column. Its cells are converted when they are first asked for, and only once."""

    name: str
    unit: str
    heading: str  # as the file has it; empty if it has none
    aliases: tuple[str, ...]  # each of its cells in the header, which may have several rows
    index: int = field(repr=False)
    format: Format = field(repr=False)
    chunks: list[Chunk] = field(repr=False)
    options: Options = field(repr=False)
    mentioned_codes: frozenset[float] = field(repr=False)  # in the text above the data

    @property
    def kind(self) -> Kind:
        return self.format.kind

    @cached_property
    def parsed(self) -> Parsed:
        """The column as numbers; dates count as days since 1970-01-01."""
        if self.format.parse:
            return self._convert(self.format.parse, units=())
        if self.kind == "date":
            return self._dates()
        values, unreadable, notes = self._numbers
        if self.codes.values:
            values = np.where(np.isin(values, self.codes.values), np.nan, values)
        return Parsed(values, unreadable, [*notes, *self.codes.notes])

    @cached_property
    def codes(self) -> MissingCodes:
        """The numbers in it that mark a missing value."""
        named = code_values(self.options.missing, self.format.decimal)
        if self.kind != "number" or self.format.parse:
            return MissingCodes(named, [])
        return find_codes(self.name, self._numbers.values, named, self.mentioned_codes)

    @cached_property
    def labels(self) -> tuple[NDArray[np.intp], list[str]]:
        """Each row's index in a list of labels, or -1 if it has none, and that list."""
        seen: dict[str, int] = {}
        rows = [np.zeros(0, np.intp)]
        for cells in (chunk.column(self.index) for chunk in self.chunks):
            rows.append(np.array([seen.setdefault(cell, len(seen)) for cell in cells], np.intp))
        has_plus = "+" in map(str.strip, seen)  # then a dash is the other class
        names: dict[str, int] = {}
        missing = {*self.options.missing, *map(class_name, self.codes.values)}
        codes = []
        for label in map(self.label_of, seen):
            checkpoint()
            is_mark = is_no_label(label) if self.kind == "text" else is_missing(label)
            is_absent = label in missing or (is_mark and not (has_plus and label == "-"))
            codes.append(-1 if is_absent else names.setdefault(label, len(names)))
        return np.array(codes, np.intp)[np.concatenate(rows)], list(names)

    def label_of(self, cell: str) -> str:
        """A cell as a class name. 1 and 1.0 are one class, but (1) and 1- are not negative."""
        label = unicodedata.normalize("NFC", cell.strip())
        is_typed = any(chunk.typed for chunk in self.chunks[:1]) and "," not in label
        decimal = "." if is_typed else self.format.decimal
        number = None if label.endswith((")", "-")) else read_number(label, decimal)
        if number and not number[1] and abs(number[0]) < 2**53:  # or long codes would merge
            return class_name(number[0])
        return label

    @cached_property
    def _numbers(self) -> Parsed:
        """The numbers, with the missing-value codes still among them."""
        decimal, ambiguous, name = self.format.decimal, self.format.ambiguous, quoted(self.name)
        units = {plain(self.unit)} if self.format.unit in _SCALES else {plain(self.unit), ""}
        others: list[str] = []

        def parse(cell: str) -> float | None:
            number = read_number(cell, decimal)
            if not number and (number := read_number(cell, OTHER_MARK[decimal])):
                others.append(cell)
            return number[0] if number and (number[1] in units or number[0] == 0) else None

        parsed = self._convert(parse, units)
        if ambiguous and (self.format.decimal_is_guess or others):
            note = tr(_AMBIGUOUS_NUMBER[decimal])
            cell, value = quoted(ambiguous), parse(ambiguous) or 0
            parsed.notes.append(note.format(name=name, cell=cell, value=value))
        elif others:
            parsed.notes.append(tr(_MIXED_MARKS[decimal], name=name, cell=quoted(others[0])))
        # A spreadsheet counts days from 1900, and these are the years 1970 to 2064.
        values = parsed.values
        if re.search(_DATE_NAME, self.name) and np.any((values > 25_569) & (values < 60_000)):
            parsed.notes.append(
                tr(
                    "{name} was read as plain numbers. If they are a spreadsheet's day numbers, "
                    "format them there as dates.",
                    name=name,
                )
            )
        return parsed

    def _dates(self) -> Parsed:
        parsed = self._dates_in_best_order()
        has_full_years = any(re.search(r"\d{4}", cell) for cell in self.format.sample)
        if has_full_years or (values := unwrap_century(parsed.values)) is None:
            return parsed
        parsed.notes.append(
            tr(
                "In {name}, the century is ambiguous: the dates were put as close together as "
                "they can be. Write the years in full if that is wrong.",
                name=quoted(self.name),
            )
        )
        return parsed._replace(values=values)

    def _dates_in_best_order(self) -> Parsed:
        """The dates with the day or the month first, whichever reads more of them."""

        @cache
        def convert(day_first: bool) -> Parsed:
            return self._convert(partial(read_date, day_first=day_first), units={"date"})

        # The cells that may start with either the day or the month.
        cells = [cell for cell in self.format.sample if re.match(r"\d\d?[-/.] ?\d", plain(cell))]
        if self.options.day_first is not None or not cells:
            return convert(self.options.day_first is not False)
        advantage = _day_first_advantage(convert, cells)
        name, date = quoted(self.name), quoted(cells[0])
        if re.match(SHORT_YEAR_FIRST, plain(cells[0])) and advantage <= 0:
            note = tr(
                "In {name}, the year in {date} is ambiguous: it was taken to come first. Say "
                "so if the day comes first.",
                name=name,
                date=date,
            )
            return convert(False)._replace(notes=[note])
        parsed = convert(advantage >= 0)
        if re.fullmatch(r"\d\d(\D\d\d\D|\. \d\d?\. )\d\d\.?( .*)?", cells[0]):
            parsed.notes.append(
                tr(
                    "In {name}, the year in {date} is ambiguous: it was taken to come last.",
                    name=name,
                    date=date,
                )
            )
        if advantage or np.array_equal(parsed.values, convert(False).values, equal_nan=True):
            return parsed
        example = next((c for c in cells if read_date(c, True) != read_date(c, False)), cells[0])

        if "." not in example[:3]:  # nobody writes month.day.year
            question = tr(
                "In {name}, dates such as {example} are ambiguous: say whether the day or the "
                "month comes first.",
                name=name,
                example=quoted(example),
            )
            raise AmbiguousInputError(question, tr("--day-first or --no-day-first"))
        parsed.notes.append(
            tr(
                "In {name}, dates such as {example} are ambiguous: they were read with the day "
                "first.",
                name=name,
                example=quoted(example),
            )
        )
        return parsed

    def _convert(self, parse: Callable[[str], float | None], units: Collection[str]) -> Parsed:
        """Typed cells in one of `units` keep their values, and `parse` reads the others."""
        decimal, missing, j = self.format.decimal, self.options.missing, self.index
        parts, unreadable = [np.zeros(0)], []
        parse = lru_cache(_REMEMBERED)(parse)  # dates and the marks for gaps come again and again

        def parse_cell(cell: str) -> float:
            is_code = missing and cell.strip() in missing
            value = math.nan if is_code else parse(cell)
            if value is None and not is_missing(cell):
                unreadable.append(cell)
            return math.nan if value is None else value

        def parse_cells(cells: list[str]) -> list[float]:
            if "" not in units or (bare := for_float(cells, decimal, self.unit)) is None:
                return list(map(parse_cell, cells))
            floats = map(float, bare)
            values: list[float] = []
            while len(values) < len(cells):
                try:
                    values.extend(floats)
                except ValueError:  # those before it are kept, and `floats` goes on after it
                    values.append(parse_cell(cells[len(values)]))
            return values

        for chunk in self.chunks:
            if chunk.numbers is not None and "" in units and (chunk.typed or decimal == "."):
                values = chunk.numbers[:, j]
            elif typed := [chunk.typed[unit][:, j] for unit in units if unit in chunk.typed]:
                values, cells = np.fmax.reduce(typed), chunk.column(j)  # fmax ignores NaN
                rest = np.flatnonzero(np.isnan(values)).tolist()
                values[rest] = parse_cells([cells[i] for i in rest])
            else:
                values = np.array(parse_cells(chunk.column(j)))
            parts.append(values)
        values = np.concatenate(parts)
        values[np.isinf(values)] = np.nan
        return Parsed(values, unreadable, list(self.format.notes))
