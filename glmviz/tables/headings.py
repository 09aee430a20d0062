"""What a single row above the data holds: names, units or types."""

import re
from itertools import takewhile

from glmviz.tables.cells import is_missing, is_value, plain
from glmviz.tables.rows import Row, filled

_UNIT = (
    r"[(\[].*[)\]]|.{0,6}[/°%‰^$€£¥].{0,6}|[kMGcmμunp]?(?:m|g|s|l|L|V|A|W|Wh|J|N|Pa|Hz|mol|Ω|bar)\d?"
    r"|[CFKhd]|dB|(?i:min|sec|hr|yr|day|year|hour|second|minute|met(?:er|re)|volt|degree|count"
    r"|unit|lb|ft|in|mph|rpm|pp[mb]|psi|deg ?[CF]?|rad|percent|usd|eur|gbp|a\.u\.)s?"
)
_YEAR = r"(19|20)\d\d"
_TYPE = r"[cdst]|continuous|discrete|string|numeric|float\d*|int\d*|double|text|<\w+>"


def name_key(name: str) -> str:
    """A name without its case, spacing or brackets."""
    return re.sub(r"[\s_.:()\[\]]|(?<=\w)-", "", plain(name).casefold())


def split_unit(heading: str) -> tuple[str, str]:
    """`Time (s)` is a name and a unit; `log(y)` is only a name."""
    match = re.fullmatch(r"(.*?\S)( ?)[(\[（]([^()\[\]]{1,20})[)\]）]", heading[:300])
    if match and (match[2] or _is_unit(match[3])):
        return match[1], match[3].strip()
    return heading, ""


def is_numbered_header(row: Row, below: list[Row]) -> bool:
    """Whether a row is `country, 2019, 2020`, `dose, 10, 20` or pandas' `0, 1, 2`, over data."""
    row = row[: filled(row)]
    start = len(list(takewhile(lambda cell: not is_value(cell), row)))
    rest = row[start:]
    if len(rest) < 2 or not all(re.fullmatch(r"\d{1,4}", cell) for cell in rest):
        return False
    numbers = list(map(int, rest))
    under = [cell for other in below for cell in other[start : start + 1]]
    if numbers == list(range(len(rest))) and not any(row[:start]):
        # Alone, 0, 1 is as likely to be the first point.
        are_measured = all(not c.isdecimal() for other in below for c in other[:2])
        return start == 1 or (len(rest) > 2 and bool(below) and are_measured)
    if not start or numbers != sorted(set(numbers)):
        return False
    if all(re.fullmatch(_YEAR, cell) for cell in rest):
        return not any(re.fullmatch(_YEAR, cell) for cell in under)
    corners = [other[0] for other in below if other]
    return not is_missing(row[0]) and bool(corners) and all(map(is_value, corners))


def _is_unit(cell: str) -> bool:
    return bool(re.fullmatch(_UNIT, plain(cell)))


def is_units(row: Row) -> bool:
    """Whether a row gives the columns' units, or their types."""
    cells = [cell for cell in row if not is_missing(cell)]
    return 2 * sum(map(_is_unit, cells)) > len(cells) or is_types(row)


def is_types(row: Row) -> bool:
    """Whether a row gives the columns' types, as Orange and R's tibbles do."""
    return all(re.fullmatch(_TYPE, cell) for cell in row) and not all(map(_is_unit, row))


def uncomment(row: Row) -> Row:
    return [row[0].lstrip("#/% ") or row[0], *row[1:]] if row else row


def join_words(row: Row, line: str, width: int) -> Row:
    """Where spaces separate the cells, `Time (s)` or `# x` is still one heading."""
    if len(row) > width and line.split() == row:
        for gap in (r"(?<![#%/])\s+(?![(\[\s])", r"(?<![#%/\s])(?:\s\s+|\t)"):
            if len(headings := re.split(gap, line.strip())) == width:
                return headings
    return row
