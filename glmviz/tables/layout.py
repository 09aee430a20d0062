"""Finds the table in a file's first rows: its header, its units and where its data start."""

import re
from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.plurals import counted
from glmviz.tables.cells import is_missing, is_value
from glmviz.tables.header import find_header, header_after_settings, headings_of
from glmviz.tables.headings import is_numbered_header, is_rule, is_types, is_units, join_words
from glmviz.tables.rows import Row, filled
from glmviz.tables.shape import Shape
from glmviz.tables.wording import quoted

_MOST_STACKED = 5  # rows of a header above its main one, and again below it


class Layout(NamedTuple):
    start: int  # the first row that may be data
    headings: Row  # one a column, empty where the file gives none
    header_rows: list[Row]  # as wide as `headings`: that row, and those stacked above and below
    units: Row
    row_names: bool  # the header has no cell for the first column, as R writes it
    typed: frozenset[int]  # the columns of numbers or dates
    notes: list[str]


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
    shape = Shape([[cell.strip() for cell in row] for row in rows], lines, delimiter)
    if header is None and (top := header_after_settings(shape)) is not None:
        shape.measure(top)
    if delimiter == " ":
        for i in range(min(shape.first, len(lines))):
            shape.rows[i] = join_words(shape.rows[i], lines[i], shape.width)
    at = find_header(shape) if header is None else header - 1 if header else None
    return _without_header(shape, from_top=header == 0) if at is None else _under_header(shape, at)


def _without_header(shape: Shape, from_top: bool) -> Layout:
    rows = shape.rows
    lengths = Counter(len(rows[i]) for i in shape.body or shape.live)
    width = max(lengths, key=lambda length: (lengths[length], length), default=0)

    def is_title(i: int) -> bool:
        if i >= shape.first:  # a first line may give the counts of rows and columns
            return len(rows[i]) < width and {len(rows[k]) for k in shape.live[1:]} == {width}
        is_words = not shape.values[i] and bool(shape.words[i] & shape.typed)
        return len(rows[i]) != width or is_words or shape.is_setting(i)

    titles = [] if from_top else list(takewhile(is_title, shape.live))
    notes = ["The table has no header, so its first row is data."]
    notes += _note(shape, titles, "Not read as data: {} above the table")
    start = titles[-1] + 1 if titles else 0
    return Layout(start, [""] * width, [], [""] * width, False, shape.typed, notes)


def _under_header(shape: Shape, at: int) -> Layout:
    rows, headings = shape.rows, headings_of(shape, at)
    above, below = _stacked_above(shape, at, len(headings)), _remarks_below(shape, at)
    lower = [rows[i] for i in below if not (shape.values[i] or is_rule(rows[i]))]
    lower = [row for row in lower if not is_types(row)]
    stack = [*(rows[i] for i in above), headings, *lower]
    # A single row under a header that names every column holds units, known or not.
    is_complete = len(stack) == 2 and len(set(headings)) == len(headings)
    units = next((row for row in lower if is_complete or is_units(row)), [])
    units = ["" if is_missing(u) else re.sub(r"^[(\[](.*)[)\]]$", r"\1", u) for u in units]

    start = max([at, *below]) + 1
    notes = _note(shape, [i for i in shape.live if i < at], "Not read as data: {} above the header")
    notes += _note(shape, below, "Not read as data: {} of units or remarks below the header")
    if shape.values.get(at) or at in shape.numbered or headings != rows[at]:
        notes.append(f"The row {quoted(' '.join(rows[at]))} was read as the header.")
    labelled = [i for i in range(start, shape.first) if shape.is_labelled(i)]
    notes += _note(shape, labelled, "Read as data: {} that may be settings")

    if row_names := _lacks_first_heading(shape, at, len(headings)):
        headings, units, *stack = (["", *row] for row in (headings, units, *stack))
    units, *stack = ((row + [""] * len(headings))[: len(headings)] for row in (units, *stack))
    return Layout(start, headings, stack, units, row_names, shape.typed, notes)


def _stacked_above(shape: Shape, at: int, width: int) -> list[int]:
    """The rows of the header that lie directly above its main one. A title is none of them."""

    def is_stacked(i: int) -> bool:
        row = shape.rows[i]
        is_wide = 1 < filled(row) <= width and len(row) >= width - 1
        return i in shape.values and is_wide and not shape.is_setting(i)

    upward = reversed(range(max(at - _MOST_STACKED, shape.top), at))
    return sorted(takewhile(is_stacked, upward))


def _remarks_below(shape: Shape, at: int) -> list[int]:
    """The rows just under the header that hold units, types, more names or a rule, and not data."""
    later = [i for i in shape.live if i > at]

    def is_remark(i: int) -> bool:
        row = shape.rows[i]
        if shape.values[i] & shape.typed:
            return shape.is_assignment(i)
        if i != later[0] and not any(row[j] for j in shape.typed if j < len(row)):
            return True
        if is_rule(row):  # dashes mean "no unit", unless the data use them for "no value"
            return not any("-" in shape.rows[other] for other in later if other > i)
        return bool(shape.words[i] & shape.typed)

    return list(takewhile(is_remark, later[:_MOST_STACKED]))


def _note(shape: Shape, rows: list[int], what: str) -> list[str]:
    """`what` has a gap for the count of `rows`. There is no note if there are none."""
    if not rows:
        return []
    example = quoted(" ".join(shape.rows[rows[0]]))
    return [f"{what.format(counted(len(rows), 'row'))}, starting {example}."]


def _lacks_first_heading(shape: Shape, at: int, headings: int) -> bool:
    """Whether the rows are longer than the header by a name each. Other long rows are refused."""
    valued = [shape.rows[i] for i in shape.body if i > at]
    if shape.width <= headings or 2 * sum(len(row) > headings for row in valued) <= len(valued):
        return False
    data = [row for row in valued if filled(row) == shape.width]
    if shape.width > headings + 1 or not _has_row_names(data, shape.delimiter):
        raise InputError(
            f"The header has {counted(headings, 'cell')} but the rows below it have "
            f"{shape.width}, so it is ambiguous which cell is in which column. Give each "
            "column one name; between commas, a number with a comma needs quotes."
        )
    return True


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
