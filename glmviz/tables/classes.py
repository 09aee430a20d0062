"""Turns labels into class numbers and sorted class names."""

import math
from collections.abc import Sequence
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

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


def as_spelled_in(names: Sequence[str], name: str) -> str:
    """`name` as `names` has it, if it does. macOS spells a Hangul syllable or an é in parts."""
    if name in names:
        return name
    composed = normalize("NFC", name)
    return next((each for each in names if normalize("NFC", each) == composed), name)


def sort_classes(codes: NDArray[np.intp], names: Sequence[str]) -> Classes:
    """The classes that occur among `codes`, which are indices into `names`."""
    present = np.flatnonzero(np.bincount(codes)).tolist()
    present.sort(key=lambda code: class_order(names[code]))
    if present == list(range(len(names))):
        return codes, tuple(names)
    numbers = np.zeros(len(names), np.intp)
    numbers[present] = range(len(present))
    return numbers[codes], tuple(names[code] for code in present)
