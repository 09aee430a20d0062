"""Finds the table in a file's first rows: its header, its units and where its data start."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from glmviz.errors import InputError
from glmviz.tables.cells import is_date, is_missing, is_value, plain
from glmviz.tables.text import COMMENT_MARKS, Row
from glmviz.tables.wording import counted, quoted

# Left to `re` to compile on first use.
_UNIT = (
    r"[(\[].*[)\]]|.{0,6}[/°%‰^$€£¥].{0,6}|[kMGcmμunp]?(?:m|g|s|l|L|V|A|W|Wh|J|N|Pa|Hz|mol|Ω|bar)\d?"
    r"|[CFKhd]|dB|(?i:min|sec|hr|yr|day|year|hour|second|minute|met(?:er|re)|volt|degree|count"
    r"|unit|lb|ft|in|mph|rpm|pp[mb]|psi|deg ?[CF]?|rad|percent|usd|eur|gbp|a\.u\.)s?"
)
_TYPE = r"[cdst]|continuous|discrete|string|numeric|float\d*|int\d*|double|text|<\w+>"


@dataclass(frozen=True)
class Layout:
    start: int  # the first row that may be data
    headings: Row  # one a column, empty where the file gives none
    units: Row
    row_names: bool  # the header has no cell for the first column, as R writes it
    typed: frozenset[int]  # the columns of numbers or dates
    notes: tuple[str, ...]


def filled(row: Row) -> int:
    """The row's length without the blank cells at its end."""
    length = len(row)
    while length and not row[length - 1].strip():
        length -= 1
    return length


def is_comment(row: Row, first_is_typed: bool) -> bool:
    """Whether a row is a comment. `#N/A` and a label such as `#3` start rows of data."""
    first = row[0].strip() if row else ""
    if not first.startswith(COMMENT_MARKS) or (
        len(first) > 1 and first.strip("#") and is_missing(first)
    ):
        return False
    return first_is_typed or not (re.fullmatch(r"#\w+", first) and any(map(is_value, row[1:])))


def split_unit(heading: str) -> tuple[str, str]:
    """`Time (s)` is a name and a unit; `log(y)` is only a name."""
    match = re.fullmatch(r"(.*?\S)( ?)[(\[（]([^()\[\]]{1,20})[)\]）]", heading[:300])
    if match and (match[2] or _is_unit(match[3])):
        return match[1], match[3].strip()
    return heading, ""


def find_layout(rows: list[Row], delimiter: str, header: int | None) -> Layout:
    """`header` is the header's row counted from 1, 0 for none, or None to look for it."""
    rows = [[cell.strip() for cell in row] for row in rows]
    live = [i for i, row in enumerate(rows) if any(row) and not is_comment(row, False)]
    values = {i: {j for j, cell in enumerate(rows[i][:100]) if is_value(cell)} for i in live}
    words = {
        i: {j for j, cell in enumerate(rows[i][:100]) if not is_missing(cell)} - values[i]
        for i in live
    }
    # Titles and export details come first, so the later rows show the table's shape.
    body = [i for i in live if values[i]]
    body = body[len(body) // 3 :]
    votes = Counter(j for i in body for j in values[i])
    votes.subtract(j for i in body for j in words[i])
    typed = frozenset(j for j, vote in votes.items() if vote > 0)
    widths: Counter[int] = Counter()
    for i in body:
        widths[filled(rows[i])] += len(values[i])
    width = max(widths, key=lambda w: (widths[w], w), default=0)

    def is_data(i: int) -> bool:
        found = len(values[i] & typed)
        return found > len(words[i] & typed) and 2 * found > len(typed) and rows[i][0][-1:] != ":"

    first = next(filter(is_data, live), body[0] if body else len(rows))
    if header is not None and not 0 <= header <= len(rows):
        raise InputError(f"The header cannot be row {header}: choose from 0 (none) to {len(rows)}.")
    if delimiter == " ":
        rows[:first] = [_join_units(row, width) for row in rows[:first]]
    if header is None:
        above = [i for i in live if i < first and (words[i] & typed or not typed)]
        at = _find_header(rows, above, values, width, first)
    else:
        at = header - 1 if header else None

    if at is None:
        start = (
            0
            if header == 0
            else next((i for i in live if values[i] & typed and filled(rows[i]) > 1), first)
        )
        start = min(start, first)
        # A first row of missing values is still a row.
        while start - 1 in words and not words[start - 1] & typed and len(rows[start - 1]) >= width:
            start -= 1
        width = max([width, *(filled(rows[i]) for i in body if delimiter != " ")])
        notes = ["The table has no header, so its first row is data."] if live else []
        notes += _left_out([rows[i] for i in live if i < start], "above the table")
        return Layout(start, [""] * width, [""] * width, False, typed, tuple(notes))

    headings = _uncomment(rows[at]) if at not in live else rows[at]
    below: list[int] = []  # rows between the header and the data, such as units
    for i in (i for i in live if i > at):
        blank = bool(below) and not any(rows[i][j] for j in typed if j < len(rows[i]))
        rule = all(re.fullmatch(r"(:?[-=]{3,}:?)?", cell) for cell in rows[i])
        if values[i] & typed or len(below) == 3 or not (words[i] & typed or blank or rule):
            break
        below.append(i)
    units = rows[below[0]] if below and not _is_types(rows[below[0]]) else []
    units = ["" if is_missing(unit) else re.sub(r"^[(\[](.*)[)\]]$", r"\1", unit) for unit in units]

    data = [rows[i] for i in body if i > at]
    row_names = width == len(headings) + 1 and _has_row_names(data, width, delimiter)
    if row_names:
        headings, units = ["", *headings], ["", *units]
    elif width > len(headings) and data:
        raise InputError(
            f"The header has {counted(len(headings), 'cell')} but the rows below it have {width}, "
            "so it is ambiguous which cell is in which column. "
            + (
                "Decimal commas need quotes, or semicolons between cells."
                if delimiter == ","
                else "Give each column one name."
            )
        )
    notes = _left_out([rows[i] for i in live if i < at], "above the header")
    notes += _left_out([rows[i] for i in below], "of units or remarks below the header")
    if values.get(at):
        notes.append(
            f"The row {quoted(' '.join(rows[at]))} holds numbers but was read as the header."
        )
    units = (units + [""] * len(headings))[: len(headings)]
    return Layout(max([at, *below]) + 1, headings, units, row_names, typed, tuple(notes))


def _find_header(
    rows: list[Row], above: list[int], values: dict[int, set[int]], width: int, first: int
) -> int | None:
    """The fullest row of words above the data; of several, the lowest that is not units."""

    def fullness(i: int) -> tuple[int, bool]:
        return min(len(set(rows[i]) - {""}), width or len(rows[i])), not values[i]

    def is_units(i: int) -> bool:
        cells = [cell for cell in rows[i] if not is_missing(cell)]
        unit_like = 2 * sum(map(_is_unit, cells)) > len(cells) or _is_types(rows[i])
        return unit_like and i - 1 in wide

    wide = [i for i in above if filled(rows[i]) >= max(min(width, 2), width // 2)]
    if names := [i for i in wide if not is_units(i)]:
        return max(names, key=lambda i: (fullness(i), i if width else -i))
    if first < len(rows) and _is_numbered_header(rows[first], rows[first + 1 : first + 6]):
        return first
    # NumPy and gnuplot write the header as a comment.
    for i in reversed(range(first)):
        if i not in values and any(rows[i]):
            cells = _uncomment(rows[i])
            if filled(cells) == width and not all(map(is_value, cells)):
                return i
    return None


def _is_numbered_header(row: Row, below: list[Row]) -> bool:
    """Whether a row is `country, 2019, 2020` over other numbers, or pandas' ` , 0, 1`."""
    rest = row[1:]
    if (
        len(rest) < 2
        or is_value(row[0])
        or not all(re.fullmatch(r"\d{1,4}", cell) for cell in rest)
    ):
        return False
    if not row[0] and rest == [str(j) for j in range(len(rest))]:
        return True
    years = [int(cell) for cell in rest]
    more_years = any(re.fullmatch(r"(19|20)\d\d", cell) for other in below for cell in other[1:2])
    return years == sorted(set(years)) and years[0] >= 1900 and years[-1] < 2100 and not more_years


def _has_row_names(data: list[Row], width: int, delimiter: str) -> bool:
    names = [row[0] for row in data]
    if len(set(names)) < len(names) or any(len(row) < width for row in data):
        return False
    if not any(map(is_value, names)):
        return True
    if delimiter == ",":  # 1,2,5 may as well be 1 and 2,5
        split = (
            a.lstrip("-").isdigit() and b.isdigit()
            for row in data[:1]
            for a, b in pairwise(row[1:])
        )
        if any(split) or names != [
            str(int(names[0]) + i) for i in range(len(names)) if names[0].isdecimal()
        ]:
            return False
    return all(map(str.isdecimal, names)) or (all(map(is_date, names)) and ":" not in data[0][1])


def _is_unit(cell: str) -> bool:
    return bool(re.fullmatch(_UNIT, plain(cell)))


def _is_types(row: Row) -> bool:
    """Whether a row gives the columns' types, as Orange and R's tibbles do."""
    return all(re.fullmatch(_TYPE, cell) for cell in row) and not all(map(_is_unit, row))


def _uncomment(row: Row) -> Row:
    return [row[0].lstrip("#/% ") or row[0], *row[1:]] if row else row


def _join_units(row: Row, width: int) -> Row:
    """Where spaces separate the cells, `Time (s)` is still one heading, and `#` is none."""
    if len(row) > 1 and row[0] in ("#", "//", "%") and len(row) != width:
        row = [f"{row[0]} {row[1]}", *row[2:]]
    joined: Row = []
    for cell in row:
        if len(row) > width and joined and cell.startswith(("(", "[")):
            joined[-1] += f" {cell}"
        else:
            joined.append(cell)
    return joined


def _left_out(rows: list[Row], where: str) -> list[str]:
    if not rows:
        return []
    example = quoted(" ".join(rows[0]))
    return [f"Not read as data: {counted(len(rows), 'row')} {where}, starting {example}."]
