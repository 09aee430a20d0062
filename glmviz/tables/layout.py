"""Finds the table in a file's first rows: its header, its units and where its data start."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.plurals import counted
from glmviz.tables.cells import is_missing, is_value
from glmviz.tables.headings import is_numbered_header, is_types, is_units, join_words, uncomment
from glmviz.tables.limits import MAX_COLUMNS
from glmviz.tables.rows import Row, filled, is_comment
from glmviz.tables.wording import quoted

SAMPLED_COLUMNS = 100


class Layout(NamedTuple):
    start: int  # the first row that may be data
    headings: Row  # one a column, empty where the file gives none
    units: Row
    row_names: bool  # the header has no cell for the first column, as R writes it
    typed: frozenset[int]  # the columns of numbers or dates
    notes: list[str]


def is_lined_up_with_tabs(rows: list[Row]) -> bool:
    """Whether the empty cells between tabs are padding: only without them are the rows alike."""
    rows = [row for row in rows if any(row) and not is_comment(row, False)]
    is_ragged = len(set(map(len, rows))) > 1
    without_gaps = {len(row) - row.count("") for row in rows}
    has_spaces = any(" " in cell for row in rows for cell in row)
    has_gaps = any("" in row[: filled(row)] for row in rows)
    return is_ragged and has_gaps and len(without_gaps) == 1 and not has_spaces


def lies_on_its_side(rows: list[Row]) -> bool:
    """Whether two or three rows each hold a name and then many values, as in a school book."""
    if not (len(rows) in (2, 3) and len(set(map(len, rows))) == 1 and len(rows[0]) > 2 * len(rows)):
        return False
    if len(rows) == 3 and is_numbered_header(rows[0], rows[1:]):
        return False
    return all(
        not (is_value(name) or is_missing(name))
        and any(map(is_value, cells))
        and all(is_value(cell) or is_missing(cell) for cell in cells)
        for name, *cells in rows
    )


def find_layout(rows: list[Row], lines: list[str], delimiter: str, header: int | None) -> Layout:
    """`header` is the header's row counted from 1, 0 for none, or None to look for it."""
    if header is not None and not 0 <= header <= len(rows):
        raise InputError(f"The header cannot be row {header}: choose from 0 (none) to {len(rows)}.")
    head = _Head([[cell.strip() for cell in row] for row in rows], delimiter)
    if delimiter == " ":
        for i in range(min(head.first, len(lines))):
            head.rows[i] = join_words(head.rows[i], lines[i], head.width)
    at = head.find_header() if header is None else header - 1 if header else None
    return head.without_header(from_top=header == 0) if at is None else head.under_header(at)


class _Head:
    """A file's first rows, and which of their cells are values and which are words."""

    def __init__(self, rows: list[Row], delimiter: str) -> None:
        self.rows, self.delimiter = rows, delimiter
        # Rows go by their numbers. The live ones are neither blank nor comments.
        self.live = [i for i, row in enumerate(rows) if any(row) and not is_comment(row, False)]
        self.values: dict[int, set[int]] = {}
        self.words: dict[int, set[int]] = {}
        for i in self.live:
            cells = rows[i][:SAMPLED_COLUMNS]
            self.values[i] = {j for j, cell in enumerate(cells) if is_value(cell)}
            others = set(range(len(cells))) - self.values[i]
            self.words[i] = {j for j in others if not is_missing(cells[j])}

        # Titles and export details come first, so the later rows show the table's shape.
        valued = [i for i in self.live if self.values[i]]
        self.body = valued[len(valued) // 3 :]
        votes: Counter[int] = Counter()
        widths: Counter[int] = Counter()
        for i in self.body:
            votes.update(self.values[i])
            votes.subtract(self.words[i])
            widths[filled(rows[i])] += len(self.values[i])
        # Typed columns hold numbers or dates, and `first` is the first row that looks like data.
        self.typed = frozenset(j for j, vote in votes.items() if vote > 0)
        self.width = max(widths, key=lambda width: (widths[width], width), default=0)
        self.first = next(filter(self._is_data, self.live), valued[0] if valued else len(rows))

    def _is_data(self, i: int) -> bool:
        found, words = len(self.values[i] & self.typed), len(self.words[i] & self.typed)
        return found > words and 2 * found > len(self.typed) and self.rows[i][0][-1:] != ":"

    def find_header(self) -> int | None:
        """The fullest row of words above the data; of several, the lowest that is not units."""
        rows, width, first = self.rows, self.width, self.first
        fewest = max(min(width, 2), width - 1 if self.delimiter == " " else width // 2)
        most = width if self.delimiter == " " and width else MAX_COLUMNS
        wide = [
            i
            for i in self.live
            if i < first
            and fewest <= filled(rows[i]) <= most
            and (self.words[i] & self.typed or not self.typed)
        ]

        def merit(i: int) -> tuple[int, bool, int]:
            names = len(set(rows[i]) - {""}) + (not rows[i][0])  # row names go without a heading
            return min(names, width or names), not self.values[i], i if width else -i

        if names := [i for i in wide if not (i - 1 in wide and is_units(rows[i]))]:
            return max(names, key=merit)
        if first < len(rows) and is_numbered_header(rows[first], rows[first + 1 : first + 6]):
            return first
        # NumPy and gnuplot write the header as a comment.
        for i in reversed(range(first)):
            cells = uncomment(rows[i])
            if (
                i not in self.values
                and filled(cells) == width > 0
                and not any(map(is_value, cells))
            ):
                return i
        return None

    def without_header(self, from_top: bool) -> Layout:
        lengths = Counter(len(self.rows[i]) for i in self.body or self.live)
        width = max(lengths, key=lambda length: (lengths[length], length), default=0)

        def is_title(i: int) -> bool:
            row = self.rows[i]
            if i >= self.first or from_top:
                return False
            return len(row) != width or (not self.values[i] and bool(self.words[i] & self.typed))

        titles = list(takewhile(is_title, self.live))
        notes = ["The table has no header, so its first row is data."]
        notes += self._left_out(titles, "above the table")
        start = titles[-1] + 1 if titles else 0
        return Layout(start, [""] * width, [""] * width, False, self.typed, notes)

    def under_header(self, at: int) -> Layout:
        rows = self.rows
        headings = rows[at] if at in self.values else uncomment(rows[at])
        below: list[int] = []
        for i in [i for i in self.live if i > at][:3]:
            if not self._is_remark(i, follows_remark=bool(below)):
                break
            below.append(i)
        units = rows[below[0]] if below and not is_types(rows[below[0]]) else []
        units = ["" if is_missing(u) else re.sub(r"^[(\[](.*)[)\]]$", r"\1", u) for u in units]

        valued = [rows[i] for i in self.body if i > at]
        data = [row for row in valued if filled(row) == self.width]
        longer = sum(len(row) > len(headings) for row in valued)
        row_names = self.width > len(headings) and 2 * longer > len(valued)
        if row_names:
            if self.width > len(headings) + 1 or not _has_row_names(data, self.delimiter):
                raise InputError(
                    f"The header has {counted(len(headings), 'cell')} but the rows below it have "
                    f"{self.width}, so it is ambiguous which cell is in which column. Give each "
                    "column one name; between commas, a number with a comma needs quotes."
                )
            headings, units = ["", *headings], ["", *units]
        notes = self._left_out([i for i in self.live if i < at], "above the header")
        notes += self._left_out(below, "of units or remarks below the header")
        if self.values.get(at):
            notes.append(f"The row {quoted(' '.join(rows[at]))} was read as the header.")
        units = (units + [""] * len(headings))[: len(headings)]
        return Layout(max([at, *below]) + 1, headings, units, row_names, self.typed, notes)

    def _is_remark(self, i: int, follows_remark: bool) -> bool:
        """Whether a row just under the header holds units, types or a rule, and not data."""
        row = self.rows[i]
        if self.values[i] & self.typed:
            return False
        if follows_remark and not any(row[j] for j in self.typed if j < len(row)):
            return True
        # Dashes mean "no unit", unless the data use them for "no value".
        if all(re.fullmatch(r"(:?[-=]+:?)?", cell) for cell in row):
            return not any("-" in self.rows[other] for other in self.live if other > i)
        return bool(self.words[i] & self.typed)

    def _left_out(self, indices: list[int], where: str) -> list[str]:
        if not indices:
            return []
        example = quoted(" ".join(self.rows[indices[0]]))
        return [f"Not read as data: {counted(len(indices), 'row')} {where}, starting {example}."]


def _has_row_names(data: list[Row], delimiter: str) -> bool:
    """Whether each row starts with a name of its own, as R writes them."""
    names = [row[0] for row in data]
    if len(set(names)) < len(names):
        return False
    if not any(map(is_value, names)):
        return True
    if not all(re.fullmatch(r"\d{1,9}", name) for name in names):
        return False
    # Between commas, 1,2.5,3 has a row name, but 1,2,5 may as well be 1 and 2,5.
    counts_up = all(int(b) == int(a) + 1 for a, b in pairwise(names))
    has_points = any("." in cell for row in data for cell in row)
    return delimiter != "," or has_points or (counts_up and not all(map(is_value, data[0])))
