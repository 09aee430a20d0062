"""Numbers as text."""

import math

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.text.notation import SUPERSCRIPTS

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


def digits_within(values: Array, tolerance: Array | float) -> Array:
    """The significant digits, from 3 to 17, that round each value by no more than `tolerance`."""
    with np.errstate(all="ignore"):
        digits = np.ceil(np.floor(np.log10(np.abs(values))) + 1 - np.log10(2 * tolerance))
    return np.fmin(np.fmax(digits, 3), 17).astype(int)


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


def weighted_sum(weights: list[float], terms: list[str], digits: list[int]) -> str:
    """A sum such as "0.82 − 1.27x", without its zero terms. Lines break only between terms."""
    parts = []
    for weight, term, precision in zip(weights, terms, digits, strict=True):
        if weight:
            magnitude = number(abs(weight), precision)
            space = " " if term and ("×" in magnitude or "(" in term) else ""
            parts.append(f"{'−' if weight < 0 else '+'} {magnitude}{space}{term}")
    if not parts:
        return "0"
    parts[0] = parts[0].replace("− ", "−", parts[0][0] == "−").removeprefix("+ ")
    return " ".join(part.replace(" ", "\u00a0") for part in parts)
