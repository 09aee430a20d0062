"""Numbers, counts and names as text for labels and messages."""

import math
from collections.abc import Sequence
from functools import reduce
from unicodedata import east_asian_width

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.text.translation import tr

SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
UNDEFINED = "–"


def number(value: float | None, digits: int = 3) -> str:
    if value is None or not math.isfinite(value):
        return UNDEFINED
    if 10**digits <= abs(value) < 1e6:
        return f"{value:.0f}".replace("-", "−")
    mantissa, _, power = f"{value + 0.0:.{digits}g}".partition("e")
    if power and 0 < int(power) < 6:
        return number(float(10 ** int(power)) * float(mantissa), digits)
    times = f"×10{str(int(power)).translate(SUPERSCRIPTS)}" if power else ""
    return mantissa.replace("-", "−") + times


def rounded(value: float, digits: int = 3) -> float:
    """The value that `number` writes."""
    return float(f"{value:.0f}" if 10**digits <= abs(value) < 1e6 else f"{value:.{digits}g}")


def digits_within(values: Array, tolerance: Array | float) -> Array:
    """The significant digits, from 3 to 17, that round each value by no more than `tolerance`."""
    with np.errstate(all="ignore"):
        digits = np.ceil(np.floor(np.log10(np.abs(values))) + 1 - np.log10(2 * tolerance))
    return np.asarray(np.fmin(np.fmax(digits, 3), 17), dtype=int)


def to_within(value: float, tolerance: float) -> str:
    """`value` with no more digits than it takes to be that accurate."""
    if abs(value) <= tolerance:
        return "0"
    shortest = next(n for n in range(3, 18) if abs(float(f"{value:.{n}g}") - value) <= tolerance)
    return number(value, shortest)


def percent(share: float | None) -> str:
    if share is None:
        return UNDEFINED
    # Rounding must not claim a perfect score.
    return "100%" if share == 1 else f"{min(100 * share, 99.9):.3g}%"


def vector(values: Array, limit: int = 4) -> str:
    shown = [number(value) for value in values[:limit].tolist()]
    return "(" + ",\u00a0".join(shown + ["…"] * (len(values) > limit)) + ")"


def quoted(text: str) -> str:
    """The user's text in quotation marks, on one line and cut short if it is long."""
    text = " ".join(text[:200].split())
    return f'"{text}"' if len(text) <= 60 else f'"{text[:59]}…"'


def listed(texts: Sequence[str], limit: int = 60) -> str:
    """The first `limit` texts, quoted."""
    shown, rest = ", ".join(map(quoted, texts[:limit])), len(texts) - limit
    return tr("{names} and {count:,} more", names=shown, count=rest) if rest > 0 else shown


def text_length(text: str) -> int:
    """Its width in Latin letters. A Korean, Chinese or Japanese one is as wide as two."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(c) in "WF") for c in text)


def _leading(text: str, letters: int) -> str:
    """As much of its beginning as is that wide."""
    text = text[: max(letters, 0)]
    while text and text_length(text) > letters:
        text = text[:-1]
    return text


def either(names: Sequence[str]) -> str:
    """The names as alternatives: `poisson or gamma`."""
    return reduce(lambda first, last: tr("{first} or {last}", first=first, last=last), names)


def shortened(name: str, letters: int) -> str:
    """A name with its middle cut out, since long names often share their beginning."""
    if text_length(name) <= letters:
        return name
    start = _leading(name, letters // 2) or name[: letters // 2]
    return f"{start}…{_leading(name[::-1], letters - 1 - text_length(start))[::-1]}"


def two_decimals(value: float) -> str:
    """A number to two decimal places where that is short, so that a column of them lines up."""
    if abs(value) < 100:
        return f"{round(value, 2) + 0.0:.2f}".replace("-", "−")
    return number(value, 2 if abs(value) >= 1e6 else 3)


def positive(value: float) -> str:
    """A positive number, such as an exponential, that is never rounded to 0."""
    return "<0.01" if value < 0.005 else two_decimals(value)


def chance(p: float) -> str:
    """A probability that is never rounded to 0 or 1."""
    return ">0.99" if p >= 0.995 else positive(p)
