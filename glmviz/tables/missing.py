"""Numbers that stand for a missing value, such as -999."""

import re
from collections.abc import Iterable, Set
from numbers import Real
from typing import NamedTuple

import numpy as np

from glmviz.errors import InputError
from glmviz.tables.cells import OTHER_MARK, read_number
from glmviz.tables.chunks import Array
from glmviz.tables.classes import class_name
from glmviz.text import quoted, tr, tr_plural

Codes = str | float | Iterable[str | float] | None

# Runs of nines, well logs' -999.25, the ends of a 16-bit integer, and netCDF's fill value.
_USUAL_CODE = r"-9|-?9\.99+|-?99+(\.9+)?|-999\.25|-?3276[78]|65535|9\.969\d*e\+36|-?1e\+[2-9]\d"
_MAX_CODES = 3


class MissingCodes(NamedTuple):
    """A column's missing-value codes, and notes on those that are in doubt."""

    values: list[float]
    notes: list[str]


def spelled_codes(missing: Codes) -> tuple[str, ...]:
    """One code or several, each as text."""
    if missing is None:
        return ()
    codes = [missing] if isinstance(missing, str) or not isinstance(missing, Iterable) else missing
    codes = list(codes)
    if not all(isinstance(code, str | Real) for code in codes):
        raise InputError(
            tr(
                "missing must be a number, a word or a list of them, not {missing!r}",
                missing=missing,
            )
        )
    return tuple(class_name(code).strip() for code in codes)


def code_values(codes: Iterable[str], decimal: str = ".") -> list[float]:
    """Those of the codes that are numbers, so that -999 also marks -999.0."""
    numbers = (read_number(c, decimal) or read_number(c, OTHER_MARK[decimal]) for c in codes)
    return [number[0] for number in numbers if number]


def _is_usual_code(value: float) -> bool:
    return bool(re.fullmatch(_USUAL_CODE, class_name(value)))


def mentioned_codes(rows: list[list[str]]) -> frozenset[float]:
    """The usual codes that appear in these rows, as in "Gaps are written as -99.99"."""
    words = re.findall(r"(?<![\w.,])[-−]?\d[\d.,]*(?<=\d)", " ".join(map(" ".join, rows)))
    return frozenset(filter(_is_usual_code, code_values(set(words))))


def _is_code(end: float, values: Array) -> bool:
    """Whether an extreme value is far from the rest, and is a usual code or is repeated."""
    is_usual = _is_usual_code(end)
    if not (is_usual or (end.is_integer() and len(np.unique(values[:1000])) > 5)):
        return False  # a few whole numbers are classes
    rest = values[values != end]
    if len(rest) < 2 or (not is_usual and len(values) - len(rest) < 2):
        return False
    low, high = float(rest.min()), float(rest.max())
    gap = max(low - end, end - high)
    return end < 0 <= low or gap > (high - low) / (2 if is_usual else 1)


def find_codes(name: str, values: Array, named: list[float], mentioned: Set[float]) -> MissingCodes:
    """The `named` codes, and each likely one that the file has `mentioned`. Others get a note."""
    codes = MissingCodes(named.copy(), [])
    values = values[~(np.isnan(values) | np.isin(values, named))]
    for _ in range(_MAX_CODES):
        ends = (float(values.min()), float(values.max())) if len(values) > 2 else ()
        if (code := next((end for end in ends if _is_code(end, values)), None)) is None:
            break

        if code in mentioned:
            codes.values.append(code)
            codes.notes.append(
                tr(
                    "In {name}, {code} was taken for a gap, as the text above the data has it.",
                    name=quoted(name),
                    code=class_name(code),
                )
            )
        else:
            codes.notes.append(
                tr_plural(
                    "In {name}, {code} stands apart from the other values, in {count:,} row. It "
                    "was read as a number: if it marks a gap, name it as the missing-value code.",
                    "In {name}, {code} stands apart from the other values, in {count:,} rows. It "
                    "was read as a number: if it marks a gap, name it as the missing-value code.",
                    int(np.count_nonzero(values == code)),
                    name=quoted(name),
                    code=class_name(code),
                )
            )
        values = values[values != code]
    return codes
