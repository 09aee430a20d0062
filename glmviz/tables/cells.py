"""Reads one cell as a missing value, a number or a date."""

import re
import unicodedata

from glmviz.errors import InputError
from glmviz.tables.dates import days_since_1970, month_number
from glmviz.text import quoted, tr

# Marks that mean "no value" in any column. Case matters here: Na is sodium, and may be a class.
NO_LABEL = frozenset({
    "", "NA", "na", "N/A", "n/a", "N.A.", "n.a.", "NaN", "nan", "NAN", "NaT", "<NA>", "NULL",
    "null", "\\N", "?", ".", "..", "...", "…", "-", "--", "---", "–", "—", "*", "**", "***",
    "#N/A", "#NV", "#N/D", "#N/B", "#Н/Д",
})  # fmt: skip
_SPREADSHEET_ERROR = r"#[^\sa-z]{2,12}[!?]"  # #DIV/0! and #NAME?, in any language
_NO_NUMBER = {mark.lower() for mark in NO_LABEL} | {"none", "nil", "missing", "n.d.", "-nan", ":"}
_NO_NUMBER |= {"inf", "+inf", "-inf", "infinity", "-infinity", "∞", "-∞"}

OTHER_MARK = {".": ",", ",": "."}
_SIGNS = str.maketrans("−–‐‑’٫", "----'.")
_CURRENCY = r"(?:[A-Z]{0,2}\$|[£¥฿₠-₿]|CHF|EUR|USD|GBP|JPY|KRW|INR|CAD|AUD|CNY|Fr\.|Rs\.?|kr\.?)"
_CURRENCY_SIGNS = "$", "€", "£", "¥", "₩", "₹"
# The patterns are left to `re` to compile on first use, which keeps the import quick.
_NUMBER = {
    point: (
        rf"(?P<sign>[-+]?) ?(?P<currency>{_CURRENCY}?) *(?P<inner>-?)(?=[{point}]?\d)"
        # Thousands come in threes, or in twos and a last three as in India.
        rf"(?P<whole>[1-9]\d{{0,2}}(?:[{comma} ']\d{{3}})+"
        rf"|[1-9]\d?(?:[{comma}]\d\d)+[{comma}]\d{{3}}"
        rf"|\d*)(?:[{point}](?:-$|(?P<part>\d+|$|(?=[eE]))))?"  # 12.– is twelve francs
        r"(?:[eEdD](?P<power>[-+]?\d+))?(?P<after>-?)"
        rf" ?(?P<unit>{_CURRENCY}|[%‰°]|°?[^\W\d_]{{1,4}}[23]?(?:/[^\W\d_]{{1,3}}[23]?)?)?"
    )
    for point, comma in OTHER_MARK.items()
}
_PERIOD = r"\d{4}([ .]?[QTHS][1-4]|\.\d\d? ?(Q|분기|[월月]))"
_ACCOUNTING_ZERO = rf"({_CURRENCY}) *-|- *({_CURRENCY})"
_ACCOUNTING_MINUS = rf"(?:({_CURRENCY}) *)?\((.*)\)(?: ?({_CURRENCY}))?"


def plain(cell: str) -> str:
    """The cell with full-width digits, no-break spaces and typographic signs made ordinary."""
    if not cell.isascii():
        # A raised digit is a power or a footnote, never one more digit.
        cell = re.sub(r"(?<=\d)(?=[⁰¹²³⁴-⁹¼-¾])", "^", cell)
        cell = unicodedata.normalize("NFKC", cell).translate(_SIGNS)
    return cell.strip()


def is_no_label(cell: str) -> bool:
    """Whether a cell, already stripped, stands for no value even in a column of text."""
    return cell in NO_LABEL or (cell[0] == "#" and bool(re.fullmatch(_SPREADSHEET_ERROR, cell)))


def is_missing(cell: str) -> bool:
    """Whether a cell in a column of numbers or dates stands for no value."""
    cell = cell.strip()
    is_mark = cell.lower() in _NO_NUMBER and cell != "Na"
    return is_mark or is_no_label(cell) or not cell.strip("*#-")


def read_number(cell: str, decimal: str) -> tuple[float, str] | None:
    """The number and the unit written beside it, if the cell is one under this decimal mark."""
    cell = plain(cell)
    if cell.removeprefix("-").replace(decimal, "", 1).isdecimal():
        return float(cell.replace(",", ".")), ""
    whole, _, part = cell.removeprefix("-").partition(OTHER_MARK[decimal])
    if whole.isdecimal() and part.isdecimal() and len(part) != 3:  # so it marks no thousands
        return None
    if ":" in cell and (clock := re.fullmatch(r"(\d{1,6}):([0-5]\d):([0-5]\d(?:[.,]\d+)?)", cell)):
        return int(clock[1]) * 3600 + int(clock[2]) * 60 + float(clock[3].replace(",", ".")), "s"
    if re.fullmatch(_PERIOD, cell):  # a date, not a unit
        return None
    if "-" in cell and (zero := re.fullmatch(_ACCOUNTING_ZERO, cell)):
        return 0.0, zero[1] or zero[2]
    if bracketed := ")" in cell and re.fullmatch(_ACCOUNTING_MINUS, cell):
        cell = "".join(bracketed.groups(""))
    match = len(cell) < 400 and re.fullmatch(_NUMBER[decimal], cell)
    if not match:
        return None
    sign, currency, inner, whole, part, power, after, unit = match.groups("")
    signs = sign + inner + after + ("-" if bracketed else "")
    # 1-Jan and 5-HT are not negative, and 1 Jan is not one of anything.
    if len(signs) > 1 or (after and unit.isalpha() and not re.fullmatch(_CURRENCY, unit)):
        return None
    if unit.istitle() and not part and month_number(unit):
        return None
    if not whole.isdigit():
        whole = re.sub(r"\D", "", whole)
    return float(f"{signs}{whole}.{part}0e{power or 0}"), currency + unit


def for_float(cells: list[str], decimal: str, unit: str) -> list[str] | None:
    """The cells with a decimal point, and without thousands marks or the `unit`, if that is money.

    `float` reads these many times as quickly as `read_number` reads the cells. None if it could
    read one as another number.
    """
    text, mark = "\0".join(cells), OTHER_MARK[decimal]
    sign = unit if unit in _CURRENCY_SIGNS else ""
    if "_" in text or not cells:  # Python would read 1_0 as ten
        return None
    if mark in text or (sign and sign in text):
        number = rf"(?:[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})++|\d++)(?:[{decimal}]\d++)?"
        money = rf"|{re.escape(sign)}{number}|{number} ?{re.escape(sign)}" if sign else ""
        cell = rf"[^\0{mark}{sign}]*+|-?(?:{number}{money})"
        if not re.fullmatch(rf"(?:(?:{cell})\0)*+", f"{text}\0"):
            return None
    bare = text.replace(mark, "").replace(sign, "").replace(",", ".")
    return cells if bare == text else bare.split("\0")


def read_date(cell: str, day_first: bool) -> float | None:
    """Days since 1970-01-01, if the cell is a date."""
    return days_since_1970(plain(cell), day_first)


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
        raise InputError(
            tr("{text} could be two dates. Write it as 2024-01-31.", text=quoted(text))
        )
    return next(iter(readings), None)


def is_date(cell: str) -> bool:
    """Whether the cell is a date, in either order of day and month."""
    return read_date(cell, True) is not None or read_date(cell, False) is not None


def is_value(cell: str) -> bool:
    """Whether the cell is a number or a date under any convention."""
    return bool(read_number(cell, ".") or read_number(cell, ",")) or is_date(cell)


def is_word(cell: str) -> bool:
    """Whether the cell is text: neither a value nor the mark for a missing one."""
    return not (is_value(cell) or is_missing(cell))
