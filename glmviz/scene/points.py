"""The data set on the canvas. It is immutable: every change returns new points."""

from typing import Any

import numpy as np

from glmviz.errors import InputError
from glmviz.numerics.arrays import Array
from glmviz.tables.limits import MAX_ROWS

MAX_POINTS = MAX_ROWS
LARGEST = 1e100  # so that squares, and sums of squares, stay finite


class Points:
    __slots__ = ("label", "test", "x", "y")

    def __init__(self, x: Array, y: Array, label: Array, test: Array) -> None:
        self.x, self.y = x, y
        self.label = label  # the class, from 0
        self.test = test  # true where a point is held out of the fit

    @classmethod
    def at(cls, x: Any = (), y: Any = (), label: Any = 0, test: Any = False) -> "Points":
        """Points from checked values. A single label or test flag applies to them all."""
        x, y = np.array(x, dtype=float, ndmin=1), np.array(y, dtype=float, ndmin=1)
        if len(x) > MAX_POINTS:
            raise InputError(f"{len(x):,} points is past the limit of {MAX_POINTS:,}")
        if len(x) != len(y) or any(np.ndim(each) and len(each) != len(x) for each in (label, test)):
            raise InputError("the points' lists differ in length")
        if len(x) and not (np.abs(x).max() <= LARGEST and np.abs(y).max() <= LARGEST):
            raise InputError(f"every coordinate must be a number between ±{LARGEST:g}")
        return cls(x, y, np.full(len(x), label, np.uint8), np.full(len(x), test, bool))

    @property
    def columns(self) -> tuple[Array, Array, Array, Array]:
        return self.x, self.y, self.label, self.test

    def __len__(self) -> int:
        return len(self.x)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Points) and all(
            mine is theirs or np.array_equal(mine, theirs)
            for mine, theirs in zip(self.columns, other.columns, strict=True)
        )

    def __getitem__(self, rows: Array | slice) -> "Points":
        return Points(*(column[rows] for column in self.columns))

    def joined(self, *others: "Points") -> "Points":
        parts = zip(self.columns, *(other.columns for other in others), strict=True)
        return Points(*(np.concatenate(part) for part in parts))

    def changed(self, rows: Array, **columns: Any) -> "Points":
        """A copy with new values at `rows`, such as `x=…`. The other columns are shared."""
        copies = {name: getattr(self, name).copy() for name in columns}
        for name, values in columns.items():
            copies[name][rows] = values
        return Points(**{name: getattr(self, name) for name in self.__slots__} | copies)

    def labels_present(self) -> list[int]:
        highest = int(self.label.max(initial=0))
        return [label for label in range(highest + 1) if np.count_nonzero(self.label == label)]
