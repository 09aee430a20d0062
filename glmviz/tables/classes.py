"""Turns labels into class numbers and sorted class names."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glmviz.errors import InputError
from glmviz.tables.limits import MAX_CLASSES

Classes = tuple[NDArray[np.intp], tuple[str, ...]]  # each row's class number, and the sorted names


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


def encode_classes(values: NDArray[Any]) -> Classes:
    """The classes of these labels, none of which may be missing."""
    if values.dtype.kind == "O":
        values = np.array([class_name(label) for label in values], np.dtypes.StringDType())
    is_whole = values.dtype.kind in "iub" and values.size and values.dtype != np.uint64
    if is_whole and (high := int(values.max())) - (low := int(values.min())) < MAX_CLASSES:
        # The usual labels need no sort, which would add a tenth to a large fit.
        labels = (low + np.arange(high - low + 1)).astype(values.dtype)
        codes = np.subtract(values, low, dtype=np.intp)
    else:
        labels, codes = np.unique(values, return_inverse=True)
    if (count := len(labels)) > MAX_CLASSES:
        raise InputError(f"There are {count:,} classes, past the limit of {MAX_CLASSES} classes.")
    return sort_classes(codes, [class_name(label) for label in labels])


def sort_classes(codes: NDArray[np.intp], names: Sequence[str]) -> Classes:
    """The classes that occur among `codes`, which are indices into `names`."""
    present = np.flatnonzero(np.bincount(codes)).tolist()
    present.sort(key=lambda code: class_order(names[code]))
    numbers = np.zeros(len(names), np.intp)
    numbers[present] = range(len(present))
    return numbers[codes], tuple(names[code] for code in present)
