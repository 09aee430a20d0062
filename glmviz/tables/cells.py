"""What one cell says: nothing, a number or a date."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from glmviz.errors import InputError
from glmviz.tables.wording import quoted

# Marks that mean "no value" in any column. Case matters here: Na is sodium, and may be a class.
NO_LABEL = frozenset({
    "", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "NaN", "nan", "NAN", "NaT", "<NA>", "NULL",
    "null", "\\N", "?", ".", "..", "...", "…", "-", "--", "---", "–", "—", "*", "**", "***",
    "#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!",
})  # fmt: skip
_NO_NUMBER = {mark.lower() for mark in NO_LABEL} | {"none", "nil", "missing", "n.d.", "-nan", ":"}
_NO_NUMBER |= {"inf", "+inf", "-inf", "infinity", "-infinity", "∞", "-∞"}

_SIGNS = str.maketrans("−–‐‑’٫", "----'.")
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₩₹]|CHF|EUR|USD|GBP|JPY|KRW|INR|Fr\.|Rs\.|kr)"
# The patterns are left to `re` to compile on first use, which keeps the import quick.
_NUMBER = {
    point: (
        rf"(?P<sign>[-+]?) ?(?P<currency>{_CURRENCY}?) ?(?P<inner>-?)(?=[{point}]?\d)"
        # Thousands come in threes, or in twos and a last three as in India.
        rf"(?P<whole>[1-9]\d{{0,2}}(?:[{comma} ']\d{{3}})+"
        rf"|[1-9]\d?(?:[{comma}]\d\d)+[{comma}]\d{{3}}"
        rf"|\d*)(?:[{point}](?:-$|(?P<part>\d+|$|(?=[eE]))))?"  # 12.– is twelve francs
        r"(?:[eEdD](?P<power>[-+]?\d+))?(?P<after>-?)"
        rf" ?(?P<unit>{_CURRENCY}|[%‰°]|°?[^\W\d_]{{1,4}}[23]?(?:/[^\W\d_]{{1,3}}[23]?)?)?"
    )
    for point, comma in (".,", ",.")
}

_MONTHS = ["january", "february", "march", "april", "may", "june", "july", "august"]
_MONTHS += ["september", "october", "november", "december"]
_CLOCK = (
    r"(?i)[ T,]+(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)?"
    r" ?(?:Z|UTC|GMT|([-+]\d\d):?(\d\d)?)?$"
)
_YEAR_FIRST = r"(\d{4})(?:[-/]|[.년年] ?)(\d\d?)(?:(?:[-/]|[.월月] ?)(\d\d?))?[.일日월月]?"
_YEAR_LAST = r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)"
_PERIOD = r"(?P<year>\d{4})[- ]?(?:Q(?P<quarter>[1-4])|M(?P<month>\d\d?))"
_PERIOD_FIRST = r"(?:Q(?P<quarter>[1-4])[- /]|(?P<month>\d\d?)[-/.])(?P<year>(?:19|20)\d\d)"
COMPACT_DATE = r"((?:19|20)\d\d)(\d\d)(\d\d)"
_NAMED_MONTH = r"(?:(\d\d?)\.?[- /]?)?([a-z]{3,9})\.?[- /]?(?:(\d\d?),?[- /])?(\d{4}|\d\d)"
_LOCAL_EPOCH, _EPOCH = datetime(1970, 1, 1), datetime(1970, 1, 1, tzinfo=UTC)
_DAY = timedelta(days=1)


def plain(cell: str) -> str:
    """The cell with full-width digits, no-break spaces and typographic signs made ordinary."""
    if not cell.isascii():
        # A raised digit is a power or a footnote, never one more digit.
        cell = re.sub(r"(?<=\d)(?=[⁰¹²³⁴-⁹¼-¾])", "^", cell)
        cell = unicodedata.normalize("NFKC", cell).translate(_SIGNS)
    return cell.strip()


def is_missing(cell: str) -> bool:
    """Whether a cell in a column of numbers or dates stands for no value."""
    cell = cell.strip()
    return (cell.lower() in _NO_NUMBER and cell != "Na") or not cell.strip("*#-")


def read_number(cell: str, decimal: str) -> tuple[float, str] | None:
    """The number and the unit written beside it, if the cell is one under this decimal mark."""
    cell = plain(cell)
    if cell.removeprefix("-").replace(decimal, "", 1).isdecimal():
        return float(cell.replace(",", ".")), ""
    if ":" in cell and (clock := re.fullmatch(r"(\d{1,6}):([0-5]\d):([0-5]\d(?:[.,]\d+)?)", cell)):
        return int(clock[1]) * 3600 + int(clock[2]) * 60 + float(clock[3].replace(",", ".")), "s"
    if re.fullmatch(r"\d{4} ?Q[1-4]", cell):  # a quarter, and Q3 is no unit
        return None
    bracketed = cell.startswith("(") and cell.endswith(")")  # an accountant's minus
    match = len(cell) < 400 and re.fullmatch(_NUMBER[decimal], cell[1:-1] if bracketed else cell)
    if not match:
        return None
    sign, currency, inner, whole, part, power, after, unit = match.groups("")
    signs = sign + inner + after + "-" * bracketed
    if len(signs) > 1:
        return None
    if not whole.isdigit():
        whole = re.sub(r"\D", "", whole)
    return float(f"{signs}{whole}.{part}0e{power or 0}"), currency + unit


def read_date(cell: str, day_first: bool) -> float | None:
    """Days since 1970-01-01, if the cell is a date. A time without a zone counts as UTC."""
    cell = plain(cell)
    if not 6 <= len(cell) <= 50:
        return None
    if cell[4] == "-":
        with suppress(ValueError):  # the usual spelling, read several times quicker
            moment = datetime.fromisoformat(cell)
            return (moment - (_EPOCH if moment.tzinfo else _LOCAL_EPOCH)) / _DAY
    seconds = 0.0
    if clock := ":" in cell and re.search(_CLOCK, cell):
        cell = cell[: clock.start()]
        hour, minute, second, half, zone, zone_minutes = clock.groups("")
        if int(hour) > 24 or int(minute) > 59:
            return None
        hours = int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour)
        minutes = int(minute) - (int(zone[0] + zone_minutes) if zone_minutes else 0)
        seconds = (hours - int(zone or 0)) * 3600 + minutes * 60
        seconds += float(second.replace(",", ".") or 0)
    parts = _year_month_day(cell, day_first)
    if parts is None:
        return None
    year, month, day = map(int, parts)
    if len(parts[0]) == 2:
        year += 2000 if year < 69 else 1900
    try:
        return (datetime(year, month, day) - _LOCAL_EPOCH).days + seconds / 86400
    except ValueError:
        return None


def _year_month_day(text: str, day_first: bool) -> tuple[str, str, str] | None:
    if match := re.fullmatch(_YEAR_FIRST, text):
        return match[1], match[2], match[3] or "1"
    if match := re.fullmatch(_YEAR_LAST, text):
        return (match[4], match[3], match[1]) if day_first else (match[4], match[1], match[3])
    if match := re.fullmatch(COMPACT_DATE, text):
        return match[1], match[2], match[3]
    if match := re.fullmatch(_PERIOD, text) or re.fullmatch(_PERIOD_FIRST, text):
        return match["year"], match["month"] or str(3 * int(match["quarter"]) - 2), "1"
    match = re.fullmatch(_NAMED_MONTH, text.lower())
    # "Jan 24" could be a day or a year.
    if match and (match[1] or match[3] or len(match[4]) == 4):
        for number, month in enumerate(_MONTHS, 1):
            if month.startswith(match[2]):
                return match[4], str(number), match[1] or match[3] or "1"
    return None


def read_span(cell: str) -> int | None:
    """The first year of a financial or school year such as 2009-10."""
    match = re.fullmatch(r"(\d{4})[-/](\d\d|\d{4})", plain(cell))
    return int(match[1]) if match and str(int(match[1]) + 1).endswith(match[2]) else None


def read_typed_date(text: str) -> float | None:
    """A date that someone typed, with no column round it to settle the day and the month."""
    if re.fullmatch(r"\d+\.\d+", text.strip()):  # a number of days
        return None
    readings = {read_date(text, day_first) for day_first in (True, False)} - {None}
    if len(readings) > 1:
        raise InputError(f"{quoted(text)} could be two dates. Write it as 2024-01-31.")
    return next(iter(readings), None)


def is_date(cell: str) -> bool:
    """Whether the cell is a date, in either order of day and month."""
    return read_date(cell, True) is not None or read_date(cell, False) is not None


def is_value(cell: str) -> bool:
    """Whether the cell is a number or a date under any convention."""
    return bool(read_number(cell, ".") or read_number(cell, ",")) or is_date(cell)
