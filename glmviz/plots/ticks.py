"""Round numbers and dates along an axis."""

import math
from functools import lru_cache

import numpy as np

from glmviz.text.numbers import number

Ticks = tuple[tuple[float, str], ...]


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20, … (or their tenths) that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= least * (1 - 1e-9))


def _multiples(low: float, high: float, step: float) -> list[float]:
    return [
        k * step for k in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ]


@lru_cache(maxsize=256)
def ticks(low: float, high: float, most: int, kind: str = "number") -> Ticks:
    """At most about `most`. `kind` is "number", "whole" or "date" (days since 1970-01-01)."""
    least = (high - low) / max(most, 2)
    if kind == "date" and low > -700_000 and high < 2_900_000 and least > 1e-5:
        return _dates(low, high, least)
    step = max(round_step(least), 1.0) if kind == "whole" else round_step(least)
    values = _multiples(low, high, step)
    decimals, largest = -math.floor(math.log10(step) + 1e-9), max(abs(low), abs(high))
    if decimals > 5 > largest * 1e4 or (decimals < -3 and largest >= 1e6):
        digits = math.ceil(math.log10(largest / step)) + 1
        return tuple((value, number(value, digits)) for value in values)
    return tuple(
        (value, f"{value + 0.0:.{max(decimals, 0)}f}".replace("-", "−")) for value in values
    )


def _dates(low: float, high: float, least: float) -> Ticks:
    if least > 183:
        unit, step = "Y", max(round_step(least / 365.25), 1)
    elif least > 14:
        unit, step = "M", next(months for months in (1, 2, 3, 6) if months * 30.5 >= least)
    elif least > 0.5:
        unit, step = "D", next(days for days in (1, 2, 7, 14) if days >= least)
    else:
        sizes = (1, 5, 15, 60, 300, 900, 3600, 10800, 21600, 43200)
        unit, step = "s", next(seconds for seconds in sizes if seconds >= least * 86400)
    ends = (np.array([low, high]) * 86400).astype("datetime64[s]").astype(f"datetime64[{unit}]")
    first, last = ends.astype(float).tolist()
    moments = np.array(_multiples(first, last, step)).astype(np.int64).astype(ends.dtype)
    days = (moments.astype("datetime64[s]").astype(float) / 86400).tolist()
    labels = [str(moment).removesuffix("T00:00:00").split("T")[-1] for moment in moments]
    return tuple((at, text) for at, text in zip(days, labels, strict=True) if low <= at <= high)


def spaced_ticks(low: float, high: float, length: float, letter: float, kind: str) -> Ticks:
    """For a level axis, `length` pixels long: as many as leave their labels clear of each other."""
    found = ticks(low, high, int(length / (9 * letter)), kind)
    if len(found) < 2:  # one alone gives no scale
        found = ticks(low, high, 4, kind)
    longest = max((len(label) for _, label in found), default=0)
    return found if longest <= 6 else ticks(low, high, int(length / ((longest + 4) * letter)), kind)
