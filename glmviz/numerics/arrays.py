"""The type of a NumPy array."""

from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]


def total(values: Array, weights: Array | None) -> float:
    """The sum of the values, each times its weight if there are weights."""
    return float(values.sum() if weights is None else weights @ values)
