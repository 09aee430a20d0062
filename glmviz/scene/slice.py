"""The line or plane through the inputs' space that the canvas shows."""

from typing import NamedTuple

import numpy as np

from glmviz.numerics.arrays import Array


class Slice(NamedTuple):
    shown: tuple[int, ...] = (0,)  # the inputs on the axes, horizontal first, by number from 0
    values: tuple[float, ...] = (0.0,)  # at which each input is held; 0 for those that are shown
    levels: tuple[int, ...] = (0,)  # how many each shown input has; 0 if it is numeric

    def inputs(self, places: Array) -> Array:
        """X at places on the canvas: a vector of x, or a row (x, y) for each.

        y counts only if it is an input. A category on an axis takes its nearest level.
        """
        places = places[:, None] if places.ndim == 1 else places
        X = np.empty((len(places), len(self.values)), order="F")
        X[:] = self.values
        for number, levels, values in zip(self.shown, self.levels, places.T, strict=False):
            X[:, number] = nearest_level(values, levels)
        return X

    def at(self, number: int, value: float) -> "Slice":
        """The parallel slice on which this input has another value."""
        return self._replace(values=(*self.values[:number], value, *self.values[number + 1 :]))

    @property
    def is_whole(self) -> bool:
        """Whether every input is on an axis, so that every point lies on the slice."""
        return len(self.shown) == len(self.values)


def nearest_level(values: Array, levels: int) -> Array:
    """The values as numbers of so many levels; or as they are, if there are no levels."""
    return np.clip(np.round(values), 0, levels - 1) + 0.0 if levels else values
