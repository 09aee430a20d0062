"""Round numbers and dates along an axis."""

import math
from functools import lru_cache

import numpy as np

from glmviz.analysis.contours import round_step as round_step
from glmviz.text import number

Ticks = tuple[tuple[float, str], ...]


def _multiples(low: float, high: float, step: float) -> list[float]:
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    return [k * step for k in range(first, last + 1)]


@lru_cache(maxsize=256)
def ticks(low: float, high: float, max_intervals: int, kind: str = "number") -> Ticks:
    """Round values and their labels. `kind` is "number", "whole" or "date" (days since 1970)."""
    min_step = (high - low) / max(max_intervals, 2)
    if kind == "date" and low > -700_000 and high < 2_900_000 and min_step > 1e-5:
        return _dates(low, high, min_step)
    step = max(round_step(min_step), 1.0) if kind == "whole" else round_step(min_step)
    values = _multiples(low, high, step)
    decimals, largest = -math.floor(math.log10(step) + 1e-9), max(abs(low), abs(high))
    if decimals > 5 > largest * 1e4 or (decimals < -3 and largest >= 1e6):
        digits = math.ceil(math.log10(largest / step)) + 1
        return tuple((value, number(value, digits)) for value in values)
    places = max(decimals, 0)
    return tuple((value, _plain(value, places)) for value in values)


def _plain(value: float, places: int) -> str:
    """The number without trailing zeros."""
    text = f"{value + 0.0:.{places}f}".replace("-", "−")
    return text.rstrip("0").rstrip(".") if places else text


def _dates(low: float, high: float, min_step: float) -> Ticks:
    if min_step > 183:
        unit, step = "Y", max(round_step(min_step / 365.25), 1)
    elif min_step > 14:
        unit, step = "M", next(months for months in (1, 2, 3, 6) if months * 30.5 >= min_step)
    elif min_step > 0.5:
        unit, step = "D", next(days for days in (1, 2, 7, 14) if days >= min_step)
    else:
        sizes = (1, 5, 15, 60, 300, 900, 3600, 10800, 21600, 43200)
        unit, step = "s", next(seconds for seconds in sizes if seconds >= min_step * 86400)
    ends = (np.array([low, high]) * 86400).astype("datetime64[s]").astype(f"datetime64[{unit}]")
    first, last = ends.astype(float).tolist()
    dates = np.array(_multiples(first, last, step)).astype(np.int64).astype(ends.dtype)
    days = (dates.astype("datetime64[s]").astype(float) / 86400).tolist()
    labels = [str(date).removesuffix("T00:00:00").split("T")[-1] for date in dates]
    return tuple((at, text) for at, text in zip(days, labels, strict=True) if low <= at <= high)


def horizontal_ticks(
    low: float, high: float, length: float, character_width: float, kind: str
) -> Ticks:
    """As many ticks as fit on a horizontal axis of `length` pixels without overlapping labels."""
    chosen = ticks(low, high, int(length / (9 * character_width)), kind)
    if len(chosen) < 3:  # too few to give a scale
        chosen = ticks(low, high, max(min(int(length / (4 * character_width)), 5), 4), kind)
    longest = max((len(label) for _, label in chosen), default=0)
    if longest <= 6:
        return chosen
    return ticks(low, high, int(length / ((longest + 4) * character_width)), kind)
