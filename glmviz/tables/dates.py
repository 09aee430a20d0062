"""The ways in which people write a date."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache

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
_YEAR_FIRST = (
    r"(\d{4}|\d\d(?=[년年]))(?:[-/]|[.년年] ?(?!\d/))(\d\d?)"  # 2021.2/4 is a quarter
    r"(?:(?:[-/]|[.월月] ?)(\d\d?))? ?[.일日월月]?"
)
# With a last point, 21. 7. 25. is Korean or Hungarian, unless the day is known to come first.
SHORT_YEAR_FIRST = r"(\d\d)\. ?(\d\d?)\. ?(\d\d?)\.(?!\d)"
_YEAR_LAST = r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)\.?"
# Each group is named for its period. A number after the name only keeps the names apart.
_PERIOD = (
    r"(?P<year>\d{4})(?:[-./ ]?[QT](?P<quarter>[1-4])|[- ]?M(?P<month>\d\d?)"
    r"|[- ]?[HS](?P<half>[12])|\. ?(?P<half2>[12])/2"
    r"|[-.년年 ] ?第?(?P<quarter2>[1-4])(?:/4|(?:/4)? ?(?:Q|분기|季度|四半期)))"
)
_PERIOD_FIRST = (
    r"(?:[QT](?P<quarter>[1-4])[- /]|(?P<quarter2>[1-4])(?:Q[- ]?|\. Quartal )"
    r"|(?P<month>\d\d?)[-/.])(?P<year>(?:19|20)\d\d)"
)
_MONTHS_IN = {"half": 6, "quarter": 3, "month": 1}
COMPACT_DATE = r"((?:19|20)\d\d)(\d\d)(\d\d)?"
_MONTH = r"(?P<month>[^\W\d_]{3,10})\.?"
_NAMED_MONTH = rf"(?:(?P<day>\d\d?)\.?[- /]?)?{_MONTH}[- /]?(?P<year>\d{{4}}|\d\d)"
_NAMED_MONTH_FIRST = rf"{_MONTH}[- /]?(?P<day>\d\d?),?[- /](?P<year>\d{{4}}|\d\d)"
_NAMED_MONTH_AFTER_YEAR = rf"(?P<year>\d{{4}})[- /]{_MONTH}(?:[- /](?P<day>\d\d?))?"
_WEEKDAY = r"^[^\W\d_]{2,10}\.?,? (?=.*[^\W\d_]{3})"  # a word before the month's name
_SMALL_WORDS = r"(?<=\d)(st|nd|rd|th)\b| (de|of)(?= )"  # as in 1st of May, and 1 de mayo
_LOCAL_EPOCH, _EPOCH = datetime(1970, 1, 1), datetime(1970, 1, 1, tzinfo=UTC)
_CENTURY = 36_525  # days, when it takes in 29 February 2000
_DAY = timedelta(days=1)


def days_since_1970(cell: str, day_first: bool) -> float | None:
    """None unless the cell is a date. A time without a zone counts as UTC."""
    if not 6 <= len(cell) <= 50:
        return None
    if cell[4] == "-":
        with suppress(ValueError):  # the usual spelling, read several times quicker
            moment = datetime.fromisoformat(cell)
            return (moment - (_EPOCH if moment.tzinfo else _LOCAL_EPOCH)) / _DAY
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
    parts = _year_month_day(cell, day_first)
    if parts is None:
        return None
    year, month, day = map(int, parts)
    if len(parts[0]) == 2:
        year = _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100
    try:
        return (datetime(year, month, day) - _LOCAL_EPOCH).days + seconds / 86400
    except ValueError:
        return None


def _year_month_day(text: str, day_first: bool) -> tuple[str, str, str] | None:
    if text[-1:] == "." and not day_first and (match := re.fullmatch(SHORT_YEAR_FIRST, text)):
        return match[1], match[2], match[3]
    if match := re.fullmatch(_YEAR_FIRST, text):
        return match[1], match[2], match[3] or "1"
    if match := re.fullmatch(_YEAR_LAST, text):
        return (match[4], match[3], match[1]) if day_first else (match[4], match[1], match[3])
    if match := re.fullmatch(COMPACT_DATE, text):
        return match[1], match[2], match[3] or "1"
    if match := re.fullmatch(_PERIOD, text) or re.fullmatch(_PERIOD_FIRST, text):
        period, number = next((p, n) for p, n in match.groupdict().items() if n and p != "year")
        return match["year"], str((int(number) - 1) * _MONTHS_IN[period.rstrip("2")] + 1), "1"
    return _with_named_month(re.sub(_WEEKDAY, "", re.sub(_SMALL_WORDS, "", text)))


def year_months(cells: Collection[str]) -> dict[str, float] | None:
    """The day of each cell, if all are year.month, as 2021.09 and 2021.10 are."""
    parts = {cell: cell.partition(".") for cell in cells}
    months = {month for _, _, month in parts.values()}
    if any(month.startswith("0") for month in months) or months <= {"1", "11", "12"}:
        spelled = {"1": "10"}  # a spreadsheet has dropped October's zero
        if months & set("23456789"):
            return None
    elif "10" in months:
        spelled = {}
    else:
        return None  # 2021.1 may be a tenth, January, October or a quarter
    days = {
        cell: days_since_1970(f"{year}-{spelled.get(month, month)}", False)
        for cell, (year, _, month) in parts.items()
    }
    known = {cell: day for cell, day in days.items() if day is not None}
    return known if len(known) == len(days) else None


def _with_named_month(text: str) -> tuple[str, str, str] | None:
    for form in (_NAMED_MONTH, _NAMED_MONTH_FIRST, _NAMED_MONTH_AFTER_YEAR):
        match = re.fullmatch(form, text)
        # "Jan 24" could be a day or a year.
        if match and (match["day"] or len(match["year"]) == 4):
            month = month_number(match["month"])
            return (match["year"], str(month), match["day"] or "1") if month else None
    return None


@lru_cache(maxsize=256)
def month_number(word: str) -> int | None:
    """From 1, if the word is a month's name, or three or more letters that start only one."""
    start = f" {word.lower()}"
    found = [number for number, names in enumerate(_MONTHS, 1) if start in f" {names}"]
    return found[0] if len(word) >= 3 and len(found) == 1 else None


def closed_up(days: NDArray[np.float64]) -> NDArray[np.float64] | None:
    """With the fewer of the dates moved by a century, if that brings them all closer together."""
    known = np.sort(days[~np.isnan(days)])
    gaps = np.diff(known)
    if not len(gaps) or gaps.max() <= _CENTURY - np.ptp(known):
        return None
    early = int(gaps.argmax()) + 1
    is_early = days < known[early]
    if 2 * early < len(known):
        return np.where(is_early, days + _CENTURY, days)
    return np.where(is_early, days, days - _CENTURY)
