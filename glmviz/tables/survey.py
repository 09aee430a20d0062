"""Judges from a sample of a column's cells what it holds, and how its numbers are written."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from glmviz.tables.body import Block
from glmviz.tables.cells import is_date, is_missing, read_number, read_span
from glmviz.tables.dates import COMPACT_DATE, year_months

Kind = Literal["number", "date", "text"]

_NAMES_A_TIME = (
    r"(?i)date|datum|day|time|month\b|monat\b|period|yyyy|fecha|일자|날짜|기간|시점|[년연]월|年月"
)
_YEAR_MONTH = r"(18|19|20)\d\d\.(0?[1-9]|1[0-2])"


class Survey(NamedTuple):
    """What a sample of a column's cells shows."""

    sample: list[str]  # without the missing cells
    kind: Kind
    unit: str  # written beside the numbers
    decimal: str | None  # the decimal mark, if the cells prove it
    doubtful: str | None  # a cell such as 1,234 that reads both ways
    has_spans: bool = False  # years such as 2009-10
    months: dict[str, float] | None = None  # the day of each cell, if they are year.month
    may_be_months: bool = False


def survey(
    blocks: list[Block],
    index: int,
    width: int,
    heading: str,
    missing: tuple[str, ...],
    given_decimal: str | None,
) -> Survey:
    """Look at cells from all through the column."""
    sample: list[str] = []
    chosen = blocks[:: len(blocks) // 4 + 1]
    for block in chosen:
        cells = [cell for cell in block.cells(index) if cell]
        wanted = max(5, min(200, 20_000 // width) // len(chosen))
        spread = cells[:: len(cells) // wanted + 1]
        sample += [cell.strip() for cell in spread if not is_missing(cell)]
    if missing:
        sample = [cell for cell in sample if cell not in missing]
    if len(set(sample)) > 1 and all(map(read_span, sample)):
        return Survey(sample, "number", "", None, None, has_spans=True)
    if _are_dates_in_disguise(sample, heading):
        return Survey(sample, "date", "", None, None)
    if given_decimal is None and sample and all(re.fullmatch(_YEAR_MONTH, c) for c in sample):
        cells = [cell.strip() for block in blocks for cell in block.cells(index)]
        distinct = [c for c in dict.fromkeys(cells) if not (is_missing(c) or c in missing)]
        if all(re.fullmatch(_YEAR_MONTH, cell) for cell in distinct):
            return _survey_of_months(sample, distinct, heading)
    units: Counter[str] = Counter()
    marks: Counter[str] = Counter()
    doubtful, dates = None, 0
    for cell in sample:
        point, comma = read_number(cell, "."), read_number(cell, ",")
        if number := point or comma:
            units[number[1]] += 1
            if not (point and comma):
                marks["." if point else ","] += 1
            elif point != comma:
                doubtful = doubtful or cell
        else:
            dates += is_date(cell)
    unit = max(units, key=units.__getitem__, default="")
    numbers = units[unit] + (units[""] if unit else 0)
    if unit and 5 * (units.total() - numbers) > numbers:  # 1st and 2nd, or grams and kilos
        numbers = 0
    kind: Kind = "text"
    if 2 * max(numbers, dates) >= len(sample):
        kind = "date" if dates > numbers else "number"
    decimal = max(marks, key=marks.__getitem__, default=None)
    if kind != "number":
        return Survey(sample, kind, "", None, None)
    return Survey(sample, kind, unit, decimal, doubtful)


def _survey_of_months(sample: list[str], distinct: list[str], heading: str) -> Survey:
    """Cells such as 2021.07 are months if they are named so, span years or come in order."""
    spans_years = len({cell[:4] for cell in distinct}) > 1
    is_named = bool(re.search(_NAMES_A_TIME, heading))
    if months := year_months(distinct):
        days = list(months.values())
        are_in_order = len(days) > 2 and sorted(days) in (days, days[::-1])
        varies = len({cell[5:] for cell in distinct}) > 1
        if (varies and (spans_years or are_in_order)) or is_named:
            return Survey(sample, "date", "", None, None, months=months)
    return Survey(
        sample, "number", "", ".", None, may_be_months=is_named or spans_years or bool(months)
    )


def _are_dates_in_disguise(sample: list[str], heading: str) -> bool:
    """Whether cells that would pass for numbers are dates, as 01.2024, 202401 and 20240131 are."""
    if re.search(r"(?m)^0\d\.\d{4}$", "\n".join(sample)):
        return all(map(is_date, sample))
    return bool(sample and re.search(_NAMES_A_TIME, heading)) and all(
        re.fullmatch(COMPACT_DATE, cell) and is_date(cell) for cell in sample
    )


def guess_decimal(found: Survey, proven: set[str], delimiter: str) -> tuple[str, bool]:
    """The decimal mark of a column whose cells do not prove it, and whether it is a guess."""
    doubtful = found.doubtful or ""
    if len(proven) == 1:
        mark = min(proven)
        return mark, mark not in doubtful
    if "," in doubtful:
        return "," if delimiter in "; " else ".", True
    if doubtful and any(re.fullmatch(r"[1-9]\d\d", cell) for cell in found.sample):
        return "," if delimiter == ";" else ".", True  # beside 987, 1.234 may be a thousand
    return ".", delimiter == ";" or bool(proven)
