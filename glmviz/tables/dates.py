"""Parses the usual ways of writing a date."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

# In English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = (
    "january januar jänner janvier enero gennaio janeiro januari",
    "february februar février febrero febbraio fevereiro februari",
    "march märz mrz mars marzo março maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio maio mei",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august août agosto augustus",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember décembre diciembre dicembre dezembro",
)
_FIRST_SHORT_YEAR = 1940  # a year of two digits lies in the century that starts here
_CLOCK = (
    r"(?i)[ T,]+(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)?"
    r" ?(?:Z|UTC|GMT|([-+]\d\d):?(\d\d)?)?$"
)
# With a last point, 21. 7. 25. is Korean or Hungarian, unless the day is known to come first.
SHORT_YEAR_FIRST = r"(?P<year>\d\d)\. ?(?P<month>\d\d?)\. ?(?P<day>\d\d?)\.(?!\d)"
_FIELDS = {
    "%Y": r"(?P<year>\d{4})",
    "%y": r"(?P<year>\d{4}|\d\d)",
    "%C": r"(?P<year>(?:19|20)\d\d)",
    "%m": r"(?P<month>\d\d?)",
    "%d": r"(?P<day>\d\d?)",
    "%q": r"(?P<quarter>[1-4])",
    "%h": r"(?P<half>[12])",
    "%a": r"(?:[^\W\d_]{2,10}\.?,? )??",  # a weekday
    "%b": r"(?P<name>[^\W\d_]{3,10})\.?",
    "%o": r"(?:st|nd|rd|th)?",
    "%_": r"(?: de | of |[- /])",
}
_FORMS = (
    r"(?P<year>\d{4}|\d\d(?=[년年]))(?:[-/]|[.년年] ?(?!\d/))%m"  # 2021.2/4 is a quarter
    r"(?:(?:[-/]|[.월月] ?)%d)? ?[.일日월月]?",
    r"%C(?P<month>\d\d)(?P<day>\d\d)?",
    r"%Y[- ]?M%m",
    r"%m[-/.]%C",
    r"%Y(?:[-./ ]?[QT]|[-.년年 ] ?第?(?=\d\D))%q(?:/4)? ?(?:Q|분기|季度|四半期)?",
    r"[QT]%q[- /]%C",
    r"%q(?:Q[- ]?|\. Quartal )%C",
    r"%Y(?:[- ]?[HS]|\. ?(?=\d/))%h(?:/2)?",
    r"%a%d%o\.?%_?%b%_?%y",
    r"%a%b%_?%Y",  # "Jan 24" could be a day or a year
    r"%a%b%_?%d%o,?%_%y",
    r"%a%Y%_%b(?:%_%d%o)?",
)
_DAY_FIRST = (r"%d([-/.]) ?%m\2 ?%y\.?", *_FORMS)
_MONTH_FIRST = (SHORT_YEAR_FIRST, r"%m([-/.]) ?%d\2 ?%y\.?", *_FORMS)
_LOCAL_EPOCH, _EPOCH = datetime(1970, 1, 1), datetime(1970, 1, 1, tzinfo=UTC)
_CENTURY = 36_525  # days, when it takes in 29 February 2000
_DAY = timedelta(days=1)


def days_since_1970(cell: str, day_first: bool) -> float | None:
    """The cell's date in days, or None. A time without a zone counts as UTC."""
    if not 6 <= len(cell) <= 50:
        return None
    if cell[4] == "-":
        with suppress(ValueError):  # the usual spelling, read several times quicker
            parsed = datetime.fromisoformat(cell)
            return (parsed - (_EPOCH if parsed.tzinfo else _LOCAL_EPOCH)) / _DAY
    seconds = 0.0
    if cell[-1] == ")":
        cell = re.sub(r" ?\(?[pe]\)$", "", cell)  # provisional, or estimated
    if "오" in cell:
        cell = re.sub(r"(오전|오후) ?(.*)", lambda m: m[2] + ("am", "pm")[m[1] == "오후"], cell)
    if clock := ":" in cell and re.search(_CLOCK, cell):
        cell = cell[: clock.start()]
        hour, minute, second, half, zone, zone_minutes = clock.groups("")
        if int(hour) > 24 or int(minute) > 59:
            return None
        hours = int(hour) % 12 + 12 * (half.lower() == "pm") if half else int(hour)
        minutes = int(minute) - (int(zone[0] + zone_minutes) if zone_minutes else 0)
        seconds = (hours - int(zone or 0)) * 3600 + minutes * 60
        seconds += float(second.replace(",", ".") or 0)
    for form in _compiled_forms(day_first):
        if match := form.fullmatch(cell):
            days = _days_of(match.groupdict())
            return None if days is None else days + seconds / 86400
    return None


@cache
def _compiled_forms(day_first: bool) -> list[re.Pattern[str]]:
    forms = _DAY_FIRST if day_first else _MONTH_FIRST
    return [re.compile(re.sub("%.", lambda code: _FIELDS[code[0]], form)) for form in forms]


def _days_of(fields: dict[str, str]) -> int | None:
    """The days to the date with these fields. A period counts from its first day."""
    year = int(fields["year"])
    if len(fields["year"]) == 2:
        year = _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100
    if "month" in fields:
        month = int(fields["month"])
    elif "name" in fields:
        month = month_number(fields["name"]) or 0
    else:
        month = 3 * int(fields.get("quarter") or 2 * int(fields["half"]) - 1) - 2
    try:
        return (datetime(year, month, int(fields.get("day") or 1)) - _LOCAL_EPOCH).days
    except ValueError:
        return None


def year_months(cells: Collection[str]) -> dict[str, float | None] | None:
    """The day of each cell such as 2021.09 or 2021.10, unless the months could be other numbers."""
    months = {cell[5:] for cell in cells}
    is_padded = any(month.startswith("0") for month in months) or months <= {"1", "11", "12"}
    if months & set("23456789") if is_padded else "10" not in months:
        return None  # 2021.1 may be a tenth, January, October or a quarter
    # Among padded months, 2021.1 is an October whose zero a spreadsheet has dropped.
    return {c: days_since_1970(c.ljust(7, "0") if is_padded else c, False) for c in cells}


@lru_cache(maxsize=256)
def month_number(word: str) -> int | None:
    """The number of the only month whose name starts with these three or more letters."""
    start = f" {word.lower()}"
    matches = [number for number, names in enumerate(_MONTHS, 1) if start in f" {names}"]
    return matches[0] if len(word) >= 3 and len(matches) == 1 else None


def unwrap_century(days: NDArray[np.float64]) -> NDArray[np.float64] | None:
    """The dates with a minority moved by a century, if that brings all closer; else None."""
    known = np.sort(days[~np.isnan(days)])
    gaps = np.diff(known)
    if not len(gaps) or gaps.max() <= _CENTURY - np.ptp(known):
        return None
    early = int(gaps.argmax()) + 1
    joined = np.where(days < known[early], days + _CENTURY, days)
    return joined if 2 * early < len(known) else joined - _CENTURY
