"""Reads a whole column as numbers, dates or labels, under one convention."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glmviz.pause import checkpoint
from glmviz.tables.body import Block
from glmviz.tables.cells import (
    OTHER_MARK,
    is_missing,
    is_no_label,
    plain,
    read_date,
    read_number,
    read_span,
)
from glmviz.tables.classes import class_name
from glmviz.tables.dates import SHORT_YEAR_FIRST, closed_up
from glmviz.tables.missing import FoundCodes, code_values, find_codes
from glmviz.tables.survey import Kind, Survey
from glmviz.tables.wording import OpenQuestion, quoted

_NAMES_A_DATE = r"(?i)^(day|when)$|(^|[\W_])(date|datum|fecha|날짜|일자)($|[\W_])"
# Beside 1.2M, a bare 950000 is on another scale.
_SCALES = {"%", "‰", "k", "K", "M", "B", "bn", "mn", "Mio", "Mrd", "万", "만"}


class Reading(NamedTuple):
    """A column's values, NaN where there is none."""

    values: NDArray[np.float64]
    unreadable: list[str]  # cells that are neither a value nor a mark for a missing one
    notes: list[str]


class Conventions(NamedTuple):
    """How a column's cells are written."""

    decimal: str
    decimal_is_guess: bool
    day_first: bool | None
    missing: tuple[str, ...]  # the missing-value codes that the user named
    mentioned: frozenset[float]  # likely codes that the file mentions above its data


@dataclass(frozen=True, eq=False)
class Column:
    """One column. Its cells are converted when they are first asked for, and only once."""

    name: str
    unit: str
    kind: Kind
    heading: str  # as the file has it; empty if it has none
    aliases: tuple[str, ...]  # each of its cells in the header, which may have several rows
    survey: Survey = field(repr=False)
    blocks: list[Block] = field(repr=False)
    index: int = field(repr=False)
    conventions: Conventions = field(repr=False)

    @cached_property
    def reading(self) -> Reading:
        """The column as numbers; dates count as days since 1970-01-01."""
        if self.survey.has_spans:
            note = f"In {quoted(self.name)}, a span of two years counts as its first."
            return Reading(*self._convert(read_span, quick=False), [note])
        if months := self.survey.months:
            note = (
                f"In {quoted(self.name)}, {quoted(self.survey.sample[0])} was read as a year and "
                "a month. Set the decimal mark if it is a plain number."
            )
            return Reading(*self._convert(lambda c: months.get(c.strip()), quick=False), [note])
        if self.kind == "date":
            return self._in_one_stretch(self._read_dates())
        values, unreadable, notes = self._numbers
        if self.codes.values:
            values = np.where(np.isin(values, self.codes.values), np.nan, values)
        return Reading(values, unreadable, [*notes, *self.codes.notes])

    @cached_property
    def codes(self) -> FoundCodes:
        """The numbers in it that mark a gap."""
        named = code_values(self.conventions.missing, self.conventions.decimal)
        if self.kind != "number" or self.survey.has_spans:
            return FoundCodes(named, [])
        return find_codes(self.name, self._numbers.values, named, self.conventions.mentioned)

    @cached_property
    def labels(self) -> tuple[NDArray[np.intp], list[str]]:
        """Each row's place in a list of labels, or -1 if it has none, and that list."""
        seen: dict[str, int] = {}
        codes = [
            np.array(
                [seen.setdefault(cell, len(seen)) for cell in block.cells(self.index)], np.intp
            )
            for block in self.blocks
        ]
        has_plus = "+" in map(str.strip, seen)  # then a dash is the other class
        names: dict[str, int] = {}
        gaps = {*self.conventions.missing, *map(class_name, self.codes.values)}
        places = []
        for cell in seen:
            checkpoint()
            label = self.label_of(cell)
            is_absent = is_no_label(label) if self.kind == "text" else is_missing(label)
            is_absent &= not (has_plus and label == "-")
            places.append(-1 if is_absent or label in gaps else names.setdefault(label, len(names)))
        rows = np.concatenate([np.zeros(0, np.intp), *codes])
        return np.array(places, np.intp)[rows], list(names)

    def label_of(self, cell: str) -> str:
        """1 and 1.0 are one label. (1) and 1- stay as they are, since a label is no debt."""
        label = unicodedata.normalize("NFC", cell.strip())
        number = (
            None if label.endswith((")", "-")) else read_number(label, self.conventions.decimal)
        )
        if number and not number[1] and abs(number[0]) < 2**53:  # or long codes would merge
            return class_name(number[0])
        return label

    @cached_property
    def _numbers(self) -> Reading:
        """With the missing-value codes still among them."""
        decimal = self.conventions.decimal
        units = {plain(self.unit)} if self.survey.unit in _SCALES else {plain(self.unit), ""}
        others: list[str] = []

        def read(cell: str) -> float | None:
            number = read_number(cell, decimal)
            if not number and (number := read_number(cell, OTHER_MARK[decimal])):
                others.append(cell)
            return number[0] if number and (number[1] in units or number[0] == 0) else None

        values, unreadable = self._convert(read, quick="" in units)
        notes = []
        mark = "point" if decimal == "." else "comma"
        if self.survey.doubtful and (self.conventions.decimal_is_guess or others):
            notes.append(
                f"In {quoted(self.name)}, {quoted(self.survey.doubtful)} is ambiguous: it was read "
                f"as {read(self.survey.doubtful) or 0:g}, with a decimal {mark}. "
                "Set the decimal mark if that is wrong."
            )
        elif others:
            notes.append(
                f"{quoted(self.name)} was read with a decimal {mark}, except in cells such as "
                f"{quoted(others[0])}, which can only be read the other way."
            )
        # A spreadsheet counts days from 1900, and these are the years 1970 to 2064.
        if re.search(_NAMES_A_DATE, self.name) and np.any((values > 25_569) & (values < 60_000)):
            notes.append(
                f"{quoted(self.name)} was read as plain numbers. If they are a spreadsheet's day "
                "numbers, format them there as dates."
            )
        if self.survey.may_be_months:
            notes.append(
                f"In {quoted(self.name)}, {quoted(self.survey.sample[0])} was read as a number. "
                "If it is a year and a month or quarter, write it as 2024-01 or 2024Q1."
            )
        return Reading(values, unreadable, notes)

    def _in_one_stretch(self, dates: Reading) -> Reading:
        """Years of two digits that run 38, 39, 40 go on, and do not leap back a century."""
        has_full_years = any(re.search(r"\d{4}", cell) for cell in self.survey.sample)
        if has_full_years or (values := closed_up(dates.values)) is None:
            return dates
        note = (
            f"In {quoted(self.name)}, the century is ambiguous: the dates were put as close "
            "together as they can be. Write the years in full if that is wrong."
        )
        return Reading(values, dates.unreadable, [*dates.notes, note])

    def _read_dates(self) -> Reading:
        def under(day_first: bool) -> tuple[NDArray[np.float64], list[str]]:
            return self._convert(lambda cell: read_date(cell, day_first), quick=False)

        either = [cell for cell in self.survey.sample if re.match(r"\d\d?[-/.] ?\d", plain(cell))]
        if (given := self.conventions.day_first) is not None or not either:
            return Reading(*under(given is not False), [])
        days, months = under(True), under(False)
        year_doubt = f"In {quoted(self.name)}, the year in {quoted(either[0])} is ambiguous"
        if re.match(SHORT_YEAR_FIRST, plain(either[0])) and len(months[1]) <= len(days[1]):
            note = f"{year_doubt}: it was taken to come first. Say so if the day comes first."
            return Reading(*months, [note])
        notes = []
        if re.fullmatch(r"\d\d(\D\d\d\D|\. \d\d?\. )\d\d\.?( .*)?", either[0]):
            notes.append(f"{year_doubt}: it was taken to come last.")
        if len(days[1]) != len(months[1]):  # a 13th or later settles it
            return Reading(*min(days, months, key=lambda reading: len(reading[1])), notes)
        if np.array_equal(days[0], months[0], equal_nan=True):
            return Reading(*days, notes)
        example = next((c for c in either if read_date(c, True) != read_date(c, False)), either[0])
        doubt = f"In {quoted(self.name)}, dates such as {quoted(example)} are ambiguous"
        if "." in example[:3]:  # nobody writes month.day.year
            return Reading(*days, [*notes, f"{doubt}: they were read with the day first."])
        raise OpenQuestion(
            f"{doubt}: say whether the day or the month comes first.",
            "--day-first or --no-day-first",
        )

    def _convert(
        self, read: Callable[[str], float | None], quick: bool
    ) -> tuple[NDArray[np.float64], list[str]]:
        decimal, missing = self.conventions.decimal, self.conventions.missing
        parts = [np.zeros(0)]
        unreadable = []

        def read_slowly(cell: str) -> float:
            if missing and cell.strip() in missing:
                return math.nan
            value = read(cell)
            if value is None and not is_missing(cell):
                unreadable.append(cell)
            return math.nan if value is None else value

        for block in self.blocks:
            if quick and block.numbers is not None and decimal == ".":
                parts.append(block.numbers[:, self.index])
                continue
            cells = block.cells(self.index)
            text = "\0".join(cells)
            # Where the only mark is the decimal one, Python's own `float` reads most cells.
            if quick and "_" not in text and OTHER_MARK[decimal] not in text:
                numbers = []
                for cell, spelled in zip(cells, text.replace(",", ".").split("\0"), strict=True):
                    try:
                        numbers.append(float(spelled))
                    except ValueError:
                        numbers.append(read_slowly(cell))
                parts.append(np.array(numbers))
            else:
                parts.append(np.array([read_slowly(cell) for cell in cells]))
        values = np.concatenate(parts)
        values[np.isinf(values)] = np.nan
        return values, unreadable
