"""What a model is fitted to: points, and the frame that sets their units."""

from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array


@dataclass(frozen=True, eq=False, slots=True)
class Data:
    """Training points. `y` is the response, or a class number from 0 if there are classes.

    A row's weight multiplies its loss. It is above zero, and is one of these:

    | The row has | Its weight | Its y |
    | an error bar | 1/sd², scaled to a mean of 1 over the training points | as measured |
    | trials | their number | the share in the last of two classes, as a float |
    | an exposure | the exposure | the rate: count / exposure |
    """

    X: Array  # N × D: a row a point, a column an input. A category holds its level, from 0
    y: Array
    classes: int = 0
    weights: Array | None = None  # None is 1 for every row

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: Array | slice) -> "Data":
        weights = None if self.weights is None else self.weights[rows]
        return Data(self.X[rows], self.y[rows], self.classes, weights)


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


def _extent(values: Array) -> tuple[float, float]:
    low, high = float(values.min()), float(values.max())
    if high - low > 1e-300:
        return low, high
    margin = abs(low) / 10 if abs(low) > 1e-290 else 1.0
    return low - margin, high + margin
