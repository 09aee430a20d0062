"""What a model is fitted to: points, and the frame that sets their units."""

from dataclasses import dataclass

import msgspec

from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array


@dataclass(frozen=True, eq=False, slots=True)
class Data:
    """Training points. `y` is the response, or a class number from 0 if there are classes."""

    X: Array  # N × D: a row a point, a column an input
    y: Array
    classes: int = 0

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: Array | slice) -> "Data":
        return Data(self.X[rows], self.y[rows], self.classes)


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
