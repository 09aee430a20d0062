"""Contour lines and filled contours of values on a grid."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from glmviz.fitting import Rect
from glmviz.models.bases.scale import Scale
from glmviz.numerics.arrays import Array

if TYPE_CHECKING:
    from contourpy import ContourGenerator

NO_LINES = np.empty((0, 2))
SQUARE = np.array([(-1, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)])  # its closed outline


class Grid:
    """Evenly spaced places over a rectangle, corners included. Values are in row-major order."""

    def __init__(self, over: Rect, columns: int, rows: int) -> None:
        self.over, self.shape = over, (rows, columns)
        x, y = np.linspace(over.left, over.right, columns), np.linspace(over.bottom, over.top, rows)
        self.x, self.y = np.meshgrid(x, y)

    @property
    def places(self) -> Array:
        """The (x, y) of every place, as rows."""
        return np.array([self.x.ravel(), self.y.ravel()]).T

    def _tracer(self, values: Array) -> "ContourGenerator":
        import contourpy  # on first use, to keep the launch quick

        if not np.abs(values).max() < 1e300:  # or if any is NaN
            values = np.fmin(np.fmax(values, -1e300), 1e300)
        # The class itself, since the usual factory's checks take longer than the tracing.
        return contourpy.SerialContourGenerator(
            self.x,
            self.y,
            values.reshape(self.shape),
            None,  # type: ignore[arg-type]  # no mask
            corner_mask=False,
            line_type=contourpy.LineType.ChunkCombinedNan,
            fill_type=contourpy.FillType.ChunkCombinedOffset,
            quad_as_tri=False,
            z_interp=contourpy.ZInterp.Linear,
        )

    def lines(self, values: Array, *levels: float) -> Array:
        """The contours at `levels`, as rows of (x, y) with a row of NaN between lines."""
        return joined(self.each_contour(values, levels))

    def each_contour(self, values: Array, levels: Sequence[float]) -> list[Array]:
        tracer = self._tracer(values)
        found = (tracer.lines(level)[0][0] for level in levels)
        return [NO_LINES if line is None else line for line in found]

    def region(self, values: Array, least: float) -> list[Array]:
        """The closed outlines of where the values exceed `least`, holes included."""
        (points,), (offsets,) = self._tracer(values).filled(least, np.inf)  # type: ignore[misc]
        return [] if points is None else np.split(points, offsets[1:-1])  # type: ignore[index]

    def bands(self, values: Array, levels: list[float]) -> Iterator[tuple[int, Array, list[int]]]:
        """Each band between levels: its number, its outlines' points, and where each one starts."""
        tracer = self._tracer(values)
        for number, (low, high) in enumerate(pairwise(levels)):
            filled: Any = tracer.filled(low, high) if low < high else ([None], [None])
            (points,), (offsets,) = filled
            if points is not None:
                yield number, points, offsets.tolist()


def round_step(min_step: float) -> float:
    """The smallest of 1, 2, 5, 10, 20, … (or their tenths) that is at least `min_step`."""
    power = 10.0 ** math.floor(math.log10(min_step))
    return next(power * each for each in (1, 2, 5, 10) if power * each >= min_step * (1 - 1e-9))


def contour_step(response: Scale) -> float:
    """The round distance between a response's contours: four to nine span its frame."""
    return round_step(response.half / 4.5)


def contour_levels(response: Scale, values: Array) -> list[float]:
    """The multiples of the step that the values cross, in the frame or within half of it."""
    (centre, half), step = response, contour_step(response)
    low = max(centre - 2 * half, float(np.fmin.reduce(values, initial=np.inf)) + 1e-6 * step)
    high = min(centre + 2 * half, float(np.fmax.reduce(values, initial=-np.inf)) - 1e-6 * step)
    if not low < high:
        return []
    return [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]


def circle(sides: int) -> Array:
    """The unit circle's closed outline, as rows of (x, y)."""
    turn = np.linspace(0, 2 * np.pi, sides + 1)
    return np.column_stack([np.cos(turn), np.sin(turn)])


def joined(lines: Sequence[Array | None]) -> Array:
    """Several lines as one array, with a row of NaN between them."""
    gap = np.full((1, 2), np.nan)
    parts = [part for line in lines if line is not None and len(line) for part in (gap, line)]
    return np.concatenate(parts[1:]) if parts else NO_LINES
