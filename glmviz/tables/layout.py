"""Finds the table in a file's first rows: its header, its units and where its data start."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.tables.cells import is_missing, is_value, is_word
from glmviz.tables.header import Head, find_header, header_after_settings, headings_of
from glmviz.tables.headings import is_numeric_header, is_types_row, is_units_row
from glmviz.tables.rows import Row, filled_length
from glmviz.text import quoted, tr, tr_plural

_MAX_STACKED = 5  # rows of a header above its main one, and again below it


class Layout(NamedTuple):
    """Where a table's data start, and what its header says."""

    start: int  # the first row that may be data
    headings: Row  # one a column, empty where the file gives none
    header_rows: list[Row]  # as wide as `headings`: that row, and those stacked above and below
    units: Row
    has_row_names: bool  # the header has no cell for the first column, as R writes it
    value_columns: frozenset[int]  # the columns of numbers or dates
    notes: list[str]


def is_transposed(rows: list[Row]) -> bool:
    """Whether two or three rows each hold a name and then many values, as in a school book."""
    if not (len(rows) in (2, 3) and len(set(map(len, rows))) == 1 and len(rows[0]) > 2 * len(rows)):
        return False
    if len(rows) == 3 and is_numeric_header(rows[0], rows[1:]):
        return False
    return all(
        is_word(name) and any(map(is_value, cells)) and not any(map(is_word, cells))
        for name, *cells in rows
    )


def find_layout(rows: list[Row], lines: list[str], delimiter: str, header: int | None) -> Layout:
    """The layout. `header` is the header's row from 1, 0 for none, or None to look for it."""
    if header is not None and not 0 <= header <= len(rows):
        raise InputError(
            tr(
                "The header cannot be row {header}: choose from 0 (none) to {count}.",
                header=header,
                count=len(rows),
            )
        )
    head = Head(rows, lines, delimiter)
    if header is None and (top := header_after_settings(head)) is not None:
        head.find_data(top)
    if delimiter == " ":
        for i in range(min(head.data_start, len(lines))):
            head.rows[i] = _join_words(head.rows[i], lines[i], head.width)
    at = find_header(head) if header is None else header - 1 if header else None
    return _without_header(head, from_top=header == 0) if at is None else _under_header(head, at)


def _without_header(head: Head, from_top: bool) -> Layout:
    rows = head.rows
    lengths = Counter(len(rows[i]) for i in head.data_rows or head.content)
    width = max(lengths, key=lambda length: (lengths[length], length), default=0)

    def is_title(i: int) -> bool:
        if i >= head.data_start:  # a first line may give the counts of rows and columns
            return len(rows[i]) < width and {len(rows[k]) for k in head.content[1:]} == {width}
        is_words = not head.values[i] and bool(head.words[i] & head.value_columns)
        is_setting = rows[i][0].endswith(":") or head.is_setting(i)
        return len(rows[i]) != width or is_words or is_setting or head.is_title(i)

    titles = [] if from_top else list(takewhile(is_title, head.content))
    notes = [tr("The table has no header, so its first row is data.")]
    if titles:
        notes.append(
            tr_plural(
                "Not read as data: {count:,} row above the table, starting {row}.",
                "Not read as data: {count:,} rows above the table, starting {row}.",
                len(titles),
                row=_first(head, titles),
            )
        )
    start = titles[-1] + 1 if titles else 0
    return Layout(start, [""] * width, [], [""] * width, False, head.value_columns, notes)


def _under_header(head: Head, at: int) -> Layout:
    rows, headings = head.rows, headings_of(head, at)
    upward = reversed(range(max(at - _MAX_STACKED, head.top), at))
    above = sorted(takewhile(lambda i: _is_stacked(head, i, len(headings)), upward))
    below = _remarks_below(head, at)
    lower = [rows[i] for i in below if not (head.values[i] or _is_rule(rows[i]))]
    lower = [row for row in lower if not is_types_row(row)]
    stack = [*(rows[i] for i in above), headings, *lower]
    # A single row under a header that names every column holds units, known or not.
    is_complete = len(stack) == 2 and len(set(headings)) == len(headings)
    units = next((row for row in lower if is_complete or is_units_row(row)), [])
    units = ["" if is_missing(u) else re.sub(r"^[(\[](.*)[)\]]$", r"\1", u) for u in units]

    start = max([at, *below]) + 1
    titles = [i for i in head.content if i < at]
    notes = []
    if titles:
        notes.append(
            tr_plural(
                "Not read as data: {count:,} row above the header, starting {row}.",
                "Not read as data: {count:,} rows above the header, starting {row}.",
                len(titles),
                row=_first(head, titles),
            )
        )
    if below:
        notes.append(
            tr_plural(
                "Not read as data: {count:,} row of units or remarks below the header, starting "
                "{row}.",
                "Not read as data: {count:,} rows of units or remarks below the header, starting "
                "{row}.",
                len(below),
                row=_first(head, below),
            )
        )
    may_be_title = head.is_split_text(at) and not all(map(any, rows[start : start + 1]))
    if head.values.get(at) or at in head.numeric_headers or headings != rows[at] or may_be_title:
        notes.append(tr("The row {row} was read as the header.", row=_first(head, [at])))
    if labelled := [i for i in range(start, head.data_start) if head.is_labelled(i)]:
        notes.append(
            tr_plural(
                "Read as data: {count:,} row that may be settings, starting {row}.",
                "Read as data: {count:,} rows that may be settings, starting {row}.",
                len(labelled),
                row=_first(head, labelled),
            )
        )

    if row_names := _lacks_first_heading(head, at, len(headings)):
        headings, units, *stack = (["", *row] for row in (headings, units, *stack))
    units, *stack = ((row + [""] * len(headings))[: len(headings)] for row in (units, *stack))
    return Layout(start, headings, stack, units, row_names, head.value_columns, notes)


def _is_stacked(head: Head, i: int, width: int) -> bool:
    """Whether a row above the main header is part of the header. A title is not."""
    is_wide = 1 < filled_length(head.rows[i]) <= width and len(head.rows[i]) >= width - 1
    return i in head.values and is_wide and not (head.is_setting(i) or head.is_title(i))


def _remarks_below(head: Head, at: int) -> list[int]:
    """The rows just under the header that hold units, types, more names or a rule, and not data."""
    later = [i for i in head.content if i > at]

    def is_remark(i: int) -> bool:
        row = head.rows[i]
        if head.values[i] & head.value_columns:
            return head.is_assignment(i)
        if i != later[0] and not any(row[j] for j in head.value_columns if j < len(row)):
            return True
        if _is_rule(row):  # dashes mean "no unit", unless the data use them for "no value"
            return not any("-" in head.rows[other] for other in later if other > i)
        return bool(head.words[i] & head.value_columns)

    return list(takewhile(is_remark, later[:_MAX_STACKED]))


def _first(head: Head, rows: list[int]) -> str:
    """The first of these rows, as a note quotes it."""
    return quoted(" ".join(head.rows[rows[0]]))


def _is_rule(row: Row) -> bool:
    """Whether a row is a line of dashes, as under a Markdown header."""
    return all(re.fullmatch(r"(:?[-=]+:?)?", cell) for cell in row)


def _join_words(row: Row, line: str, width: int) -> Row:
    """A row split at spaces, with headings such as `Time (s)` and `# x` made one cell again."""
    if len(row) > width and line.split() == row:
        for gap in (r"(?<![#%/])\s+(?![(\[\s])", r"(?<![#%/\s])(?:\s\s+|\t)"):
            if len(headings := re.split(gap, line.strip())) == width:
                return headings
    return row


def _lacks_first_heading(head: Head, at: int, headings: int) -> bool:
    """Whether the rows are longer than the header by a name each. Other long rows are refused."""
    valued = [head.rows[i] for i in head.data_rows if i > at]
    if head.width <= headings or 2 * sum(len(row) > headings for row in valued) <= len(valued):
        return False
    data = [row for row in valued if filled_length(row) == head.width]
    if head.width > headings + 1 or not _has_row_names(data, head.delimiter):
        raise InputError(
            tr_plural(
                "The header has {count:,} cell but the rows below it have {width}, so it is "
                "ambiguous which cell is in which column. Give each column one name; between "
                "commas, a number with a comma needs quotes.",
                "The header has {count:,} cells but the rows below it have {width}, so it is "
                "ambiguous which cell is in which column. Give each column one name; between "
                "commas, a number with a comma needs quotes.",
                headings,
                width=head.width,
            )
        )
    return True


def _has_row_names(data: list[Row], delimiter: str) -> bool:
    """Whether each row starts with a name of its own, as R writes them."""
    names = [row[0] for row in data]
    if len(set(names)) < len(names):
        return False
    if not all(re.fullmatch(r"\d{1,9}", name) for name in names):
        return not any(map(is_value, names))
    # Between commas, 1,2.5,3 has a row name, but 1,2,5 may as well be 1 and 2,5.
    counts_up = all(int(b) == int(a) + 1 for a, b in pairwise(names))
    has_points = any("." in cell for row in data for cell in row)
    return delimiter != "," or has_points or (counts_up and not all(map(is_value, data[0])))
