"""What a model is fitted to: points, and the frame that sets their units."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import msgspec
import numpy as np

from glmviz.models.bases.scale import Scale
from glmviz.models.bases.terms import Levels
from glmviz.models.families.family import counts_of
from glmviz.numerics.arrays import Array, total
from glmviz.text import SUBSCRIPTS


@dataclass(frozen=True, eq=False, slots=True)
class Data:
    """Training points. `y` is the response, or a class number from 0 if there are classes.

    A row's weight multiplies its loss (the perceptron has none). It is above zero:

    - With an error bar, `precision_weights`. y is as measured.
    - With trials, their number. y is the share of them in the last of two classes, as a float.
    - With an exposure, the exposure. y is the rate: the count over the exposure.
    """

    X: Array  # N × D: a row a point, a column an input. A category holds its level, from 0
    y: Array
    classes: int = 0
    weights: Array | None = None  # None is 1 for every row

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: Array | slice) -> "Data":
        weights = None if self.weights is None else self.weights[rows]
        # Each input's column stays in one piece.
        X = self.X[rows] if isinstance(rows, slice) else np.asfortranarray(self.X[rows])
        return Data(X, self.y[rows], self.classes, weights)

    @property
    def total_weight(self) -> float:
        return len(self) if self.weights is None else float(self.weights.sum())

    def average(self, values: Array) -> float:
        """The weighted mean of a value for each row."""
        return total(values, self.weights) / self.total_weight

    @property
    def has_shares(self) -> bool:
        """Whether y is the share of each row's trials that fall in the last class."""
        return self.weights is not None and self.classes == 2 and self.y.dtype.kind == "f"

    def outcomes(self) -> tuple["Data", Array]:
        """With each share as a row of failures and a row of successes; and each one's old row."""
        if self.weights is None or not self.has_shares:
            return self, np.arange(len(self))
        successes = counts_of(self.y, self.weights)
        counts = np.column_stack([self.weights - successes, successes])
        rows, y = counts.nonzero()
        return Data(self.X[rows], y, 2, counts[rows, y]), rows


def precision_weights(sd: Array, training: Array | slice = slice(None)) -> Array:
    """The weights for error bars: 1/sd², scaled to a mean of 1 over the `training` rows."""
    if not len(used := sd[training]):
        used = np.append(sd, 1.0)[:1]
    # Ratios cannot overflow, and the floor keeps the widest bar's row among the points.
    weights = np.square(np.clip(used.min() / sd, 1e-100, 1e100))
    return weights / np.square(used.min() / used).mean()


class Frame(NamedTuple):
    """What sets the units that penalties, priors and learning rates act in."""

    inputs: tuple[Scale | int, ...] = (Scale(),)  # each one's scale, or its number of levels
    response: Scale = Scale()

    @classmethod
    def of(cls, rect: "Rect", inputs: int) -> "Frame":
        """Of a rectangle whose axes are two inputs, or one input and the response."""
        if inputs == 2:
            return cls((rect.horizontal, rect.vertical))
        return cls((rect.horizontal,), rect.vertical)

    @property
    def numeric_inputs(self) -> int:
        return sum(isinstance(each, Scale) for each in self.inputs)

    def rect(self, horizontal: int = 0, vertical: int = 1) -> "Rect":
        """The rectangle of two inputs. The response counts as the input after the last."""
        axes = (*self.inputs, self.response)
        return Rect(*_ends(axes[horizontal]), *_ends(axes[vertical]))


class InputNames(NamedTuple):
    """What a fit's messages call the inputs, and the levels of those that are categories."""

    inputs: Sequence[str] = ()
    levels: Levels = ()

    def of_input(self, number: int) -> str:
        return self.inputs[number] if self.inputs else f"x{number + 1}".translate(SUBSCRIPTS)

    def of_level(self, number: int, level: int) -> str:
        return self.levels[number][level] if self.levels and self.levels[number] else str(level)


def _ends(axis: Scale | int) -> tuple[float, float]:
    if isinstance(axis, Scale):
        return axis.centre - axis.half, axis.centre + axis.half
    return -0.5, axis - 0.5


class Rect(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A rectangle in the data's units: a scene's frame, or a viewport."""

    left: float = -1.0
    right: float = 1.0
    bottom: float = -1.0
    top: float = 1.0

    @classmethod
    def around(cls, x: Array, y: Array) -> "Rect":
        return cls(*_extent(x), *_extent(y)) if len(x) else cls()

    @property
    def horizontal(self) -> Scale:
        return Scale((self.left + self.right) / 2, (self.right - self.left) / 2)

    @property
    def vertical(self) -> Scale:
        return Scale((self.bottom + self.top) / 2, (self.top - self.bottom) / 2)

    def grown(self, factor: float) -> "Rect":
        (x, wide), (y, high) = self.horizontal, self.vertical
        return Rect(x - factor * wide, x + factor * wide, y - factor * high, y + factor * high)

    def holds(self, x: Array, y: Array) -> Array:
        return (x >= self.left) & (x <= self.right) & (y >= self.bottom) & (y <= self.top)


def scale_over(low: float, high: float) -> Scale:
    """The scale of the frame round values that run from `low` to `high`."""
    low, high = _widened(low, high)
    return Scale((low + high) / 2, (high - low) / 2)


def _extent(values: Array) -> tuple[float, float]:
    return _widened(float(values.min()), float(values.max()))


def _widened(low: float, high: float) -> tuple[float, float]:
    if high - low > 1e-300:
        return low, high
    margin = abs(low) / 10 if abs(low) > 1e-290 else 1.0
    return low - margin, high + margin
