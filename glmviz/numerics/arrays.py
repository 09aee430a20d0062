"""The type of a NumPy array, and small functions of one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def total(values: Array, weights: Array | None) -> float:
    """The sum of the values, each times its weight if there are weights."""
    return float(values.sum() if weights is None else weights @ values)


def unlogged(logs: Array) -> Array:
    """The values with these logarithms. One that had 13 digits or fewer is exactly as it was."""
    values = np.exp(logs)
    rounded = np.array([float(f"{value:.13g}") for value in values.tolist()])
    with np.errstate(divide="ignore"):
        return np.where(np.log(rounded) == logs, rounded, values)
