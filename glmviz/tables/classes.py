"""Turns labels into class numbers and sorted class names."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glmviz.errors import InputError
from glmviz.tables.limits import MAX_CLASSES


def class_order(name: str) -> tuple[bool, float, str]:
    """The sort key of a class name: numbers first, by value, then text."""
    try:
        value = math.nan if "_" in name else float(name)  # Python would read 1_0 as ten
    except ValueError:
        value = math.nan
    return (False, value, name) if math.isfinite(value) else (True, 0.0, name)


def class_name(label: object) -> str:
    """A label as text, with 1 and 1.0 spelled alike."""
    if isinstance(label, float | np.floating) and label.is_integer() and abs(float(label)) < 1e16:
        return str(int(label))
    return label.decode(errors="replace") if isinstance(label, bytes) else str(label)


def encode_classes(values: NDArray[Any]) -> tuple[NDArray[np.intp], tuple[str, ...]]:
    """Each label's class number, and the sorted class names. No label may be missing."""
    if values.size == 0:
        return np.zeros(0, np.intp), ()
    if values.dtype.kind in "iub":
        low, high = int(values.min()), int(values.max())
        if low >= -1024 and high <= 1024:
            return _encode_small_integers(values, min(low, 0))
    if values.dtype.kind == "O":
        values = np.array([class_name(label) for label in values], np.dtypes.StringDType())
    labels, codes = np.unique(values, return_inverse=True)
    _check_count(len(labels))
    names = [class_name(label) for label in labels]
    ordered = tuple(sorted(names, key=class_order))
    return np.array([ordered.index(name) for name in names], np.intp)[codes], ordered


def _encode_small_integers(
    values: NDArray[Any], low: int
) -> tuple[NDArray[np.intp], tuple[str, ...]]:
    """`encode_classes` without a sort, since the usual labels are encoded on every fit."""
    shifted = np.subtract(values, low, dtype=np.intp)
    present = np.bincount(shifted) > 0
    labels = (present.nonzero()[0] + low).tolist()
    _check_count(len(labels))
    names = tuple(map(str, map(bool, labels) if values.dtype.kind == "b" else labels))
    return shifted if len(labels) == len(present) else (present.cumsum() - 1)[shifted], names


def _check_count(count: int) -> None:
    if count > MAX_CLASSES:
        raise InputError(f"There are {count:,} classes, past the limit of {MAX_CLASSES} classes.")
