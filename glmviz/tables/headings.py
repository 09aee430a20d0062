"""Column names and units, and the kinds of row that a header has."""

import re
from collections import Counter
from itertools import accumulate, takewhile

from glmviz.tables.cells import is_missing, is_value, plain
from glmviz.tables.rows import Row, filled_length

_UNIT = (
    r"[(\[].*[)\]]|.{0,6}[/°%‰^$€£¥].{0,6}|[kMGcmμunp]?(?:m|g|s|l|L|V|A|W|Wh|J|N|Pa|Hz|mol|Ω|bar)\d?"
    r"|[CFKhd]|dB|(?i:min|sec|hr|yr|day|year|hour|second|minute|met(?:er|re)|volt|degree|count"
    r"|unit|lb|ft|in|mph|rpm|pp[mb]|psi|deg ?[CF]?|rad|percent|usd|eur|gbp|a\.u\.)s?"
)
_YEAR = r"(19|20)\d\d"
_TYPE = (
    r"[cdst]|continuous|discrete|string|numeric|number|integer|real|nominal"
    r"|float\d*|int\d*|double|text|<\w+>"
)

# A column's name, its unit, its cell in the header's main row, and its cells in all the rows.
ColumnName = tuple[str, str, str, tuple[str, ...]]


def column_names(headings: Row, header_rows: list[Row], order: list[int]) -> list[ColumnName]:
    """A different name for each of the columns in `order`. `header_rows` are all the header's."""
    headings, *header_rows = ([" ".join(c.split()) for c in r] for r in (headings, *header_rows))
    counts, short_counts = Counter(headings), Counter(split_unit(each)[0] for each in headings)
    # A merged cell is saved in its first column, so the upper rows are filled to the right.
    upper, last = header_rows[:-1], header_rows[-1:]
    filled = [list(accumulate(row, lambda left, cell: str(cell or left))) for row in upper] + last
    names: dict[str, ColumnName] = {}
    for number, j in enumerate(order, 1):
        heading = headings[j]
        name, unit = split_unit(heading)
        if short_counts[name] > 1:
            name, unit = heading, ""
        whole = " ".join(dict.fromkeys(row[j] for row in filled if row[j]))
        own = [row[j] for row in header_rows if row[j]]
        if own and (counts[heading] > 1 or not heading):
            name = whole
        name = name or f"column {number}"
        while name in names:
            name += f" (column {number})"
        cells = [heading, *own, *(split_unit(cell)[0] for cell in own), *[whole] * bool(own)]
        names[name] = name, unit, heading, tuple(dict.fromkeys(filter(None, cells)))
    return list(names.values())


def name_key(name: str) -> str:
    """A name without its case, spacing or brackets."""
    return re.sub(r"[\s_.:()\[\]]|(?<=\w)-", "", plain(name).casefold())


def split_unit(heading: str) -> tuple[str, str]:
    """The name and the unit of `Time (s)`. `log(y)` is only a name."""
    match = re.fullmatch(r"(.*?\S)( ?)[(\[（]([^()\[\]]{1,20})[)\]）]", heading[:300])
    has_unit = match and (match[2] or _is_unit(match[3]))
    return (match[1], match[3].strip()) if match and has_unit else (heading, "")


def is_numeric_header(row: Row, below: list[Row]) -> bool:
    """Whether a row is `country, 2019, 2020`, `dose, 10, 20` or pandas' `0, 1, 2`, over data."""
    row = row[: filled_length(row)]
    start = len(list(takewhile(lambda cell: not is_value(cell), row)))
    rest = row[start:]
    if len(rest) < 2 or not all(re.fullmatch(r"\d{1,4}(\.\d+)?", cell) for cell in rest):
        return False
    numbers = list(map(float, rest))
    under = [cell for other in below for cell in other[start : start + 1]]
    if numbers == list(range(len(rest))) and not any(row[:start]):
        # Alone, 0, 1 is as likely to be the first point.
        are_measured = all(not c.isdecimal() for other in below for c in other[:2])
        return start == 1 or (len(rest) > 2 and bool(below) and are_measured)
    if not start or sorted(set(numbers)) not in (numbers, numbers[::-1]):
        return False
    if all(re.fullmatch(_YEAR, cell) for cell in rest):
        return not any(re.fullmatch(_YEAR, cell) for cell in under)
    corners = [cell for other in below for cell in other[start - 1 : start]]
    return not is_missing(row[start - 1]) and bool(corners) and all(map(is_value, corners))


def _is_unit(cell: str) -> bool:
    return bool(re.fullmatch(_UNIT, plain(cell)))


def is_units_row(row: Row) -> bool:
    """Whether a row gives the columns' units, or their types."""
    cells = [cell for cell in row if not is_missing(cell)]
    return 2 * sum(map(_is_unit, cells)) > len(cells) or is_types_row(row)


def is_types_row(row: Row) -> bool:
    """Whether a row gives the columns' types, as Orange and R's tibbles do."""
    return all(re.fullmatch(_TYPE, cell) for cell in row) and not all(map(_is_unit, row))
