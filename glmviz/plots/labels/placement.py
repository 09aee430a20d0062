"""The geometry of placing labels. It is in pixels, and a position is the complex number x + iy."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from glmviz.numerics.arrays import Array

NOWHERE = np.empty(0, complex)
LINE_SPACING, MAX_LINE_SAMPLES = 9, 500  # of the places at which a line counts as an obstacle
POINT_COST = 4  # covering a point is as bad as covering this many of a line's places
FORBIDDEN = 10**6
WORD_GAP = 16  # between labels side by side, which any closer would read as one
FAINT = 0.7  # the alpha of a line that a label may lie over
_SIDES = np.array([[-1, 1], [1, -1]], complex)


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def around(cls, centre: complex, size: complex) -> "Box":
        corner = centre - size / 2
        return cls(round(corner.real), round(corner.imag), size.real, size.imag)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def size(self) -> complex:
        return complex(self.width, self.height)

    @property
    def centre(self) -> complex:
        return complex(self.left, self.top) + self.size / 2

    def holds(self, places: Array) -> Array:
        return _within(places - self.centre, self.size)

    def at(self, shares: Array, size: complex) -> Array:
        """The centres of a label of this size, slid from 0 to 1 across the box, and down it."""
        room = self.size - size
        centres: Array = shares.real * room.real + 1j * room.imag * shares.imag
        return centres + complex(self.left, self.top) + size / 2

    def inset(self, margin: float) -> "Box":
        left, top, width, height = self
        return Box(left + margin, top + margin, width - 2 * margin, height - 2 * margin)


def _within(offsets: Array, size: complex | Array) -> Array:
    """Whether each offset from the centre of a box of this size is inside it."""
    inside: Array = np.abs(offsets.real) <= size.real / 2
    inside &= np.abs(offsets.imag) <= size.imag / 2
    return inside


def _count_within(places: Array, centres: list[complex], size: complex) -> list[int]:
    """How many of the places lie in a box of this size about each centre."""
    if not len(places):
        return [0] * len(centres)
    counts: list[int] = _within(places - np.array(centres)[:, None], size).sum(axis=1).tolist()
    return counts


def stacked(tops: Sequence[float], heights: Sequence[float], top: float, end: float) -> list[float]:
    """The tops of a column of labels, kept in order and moved least so that none overlap.

    This is isotonic regression, by pooling adjacent violators.
    """
    offsets = np.cumsum([0, *heights]).tolist()
    pools: list[list[float]] = []
    for wanted, offset in zip(tops, offsets, strict=False):
        pools.append([wanted - offset])
        while len(pools) > 1 and _mean(pools[-2]) > _mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    starts = [max(min(_mean(pool), end - offsets[-1]), top) for pool in pools for _ in pool]
    return [start + offset for start, offset in zip(starts, offsets, strict=False)]


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)


def along(line: Array, bounds: Box) -> tuple[Array, Array]:
    """Evenly spaced places on a polyline within `bounds`, and its unit direction at each."""
    if len(line) > 2:  # so that a wild curve's length is mostly what shows
        line = line.real + 1j * np.minimum(
            np.maximum(line.imag, bounds.top - 50), bounds.bottom + 50
        )
    steps = line[1:] - line[:-1]
    lengths = np.fmax(np.abs(steps), 0)  # a gap has none
    ends = lengths.cumsum()
    if not (len(ends) and 0 < ends[-1] < np.inf):
        return NOWHERE, NOWHERE
    spacing = max(LINE_SPACING, ends[-1] / MAX_LINE_SAMPLES)
    # None is at an end, where rounding would decide whether it is within the bounds.
    distances = np.arange(spacing / 2, ends[-1] - 0.01, spacing)
    step = ends.searchsorted(distances, "right")
    directions = steps[step] / lengths[step]
    places = line[step + 1] - directions * (ends[step] - distances)
    shown = bounds.holds(places)
    return places[shown], directions[shown]


def both_sides(normals: Array) -> Array:
    """Each normal and its opposite, with the one that points up or to the right first."""
    sides: Array = _SIDES.take(normals.real >= normals.imag, axis=0) * normals[:, None]
    return sides.ravel()


def beside(anchors: Array | complex, directions: Array, gap: float | Array, size: complex) -> Array:
    """The centres of a label whose nearest edge or corner is `gap` from each anchor."""
    sides = np.minimum(np.maximum((6 * directions).view(float), -1), 1).reshape(-1, 2)
    centres: Array = anchors + gap * directions + sides @ [size.real / 2, 0.5j * size.imag]
    return centres


def nearest(places: Array, others: Array) -> Array:
    """The distance from each place to the nearest of the others.

    |a − b|² = |a|² − 2a·b + |b|², so one product of matrices does most of the work.
    """
    a, b = places.view(float).reshape(-1, 2), others.view(float).reshape(-1, 2)
    squares = (-2 * a) @ b.T
    squares += np.square(others.real) + np.square(others.imag)
    distances: Array = np.sqrt(np.abs(squares.min(axis=1) + np.abs(places) ** 2))
    return distances


class Placer:
    """Places labels one by one: inside `bounds`, off each other, and over as little as it can."""

    def __init__(self, bounds: Box, points: Array, point_radius: float) -> None:
        self.bounds, self.taken = bounds, list[Box]()
        self._points, self._point_size = points, 2 * point_radius * (1 + 1j)

    def place(
        self,
        centres: Array,
        size: complex,
        lines: Array = NOWHERE,
        may_cross: bool = True,
        may_cover: bool = True,
    ) -> tuple[Box, bool] | None:
        """The first of the best candidates, and whether it covers anything. None if none will do.

        `lines` are places on the lines to avoid, which it covers only if it `may_cross` them.
        It covers points only if it `may_cover` them.
        """
        free = (centre for centre in centres.tolist() if self._is_free(centre, size))
        best, least = None, FORBIDDEN
        # Usually one of the first few is clear, and the rest need not be tried.
        while least and (batch := list(islice(free, 3 if best is None else None))):
            crossed = _count_within(lines, batch, size + 4 + 2j)
            covered = _count_within(self._points, batch, size + self._point_size)
            for centre, on_lines, on_points in zip(batch, crossed, covered, strict=True):
                cost = on_points * (POINT_COST if may_cover else FORBIDDEN)
                cost += on_lines * (1 if may_cross else FORBIDDEN)
                if best is None or cost < least:
                    best, least = centre, cost
        if best is None or least >= FORBIDDEN:
            return None
        self.taken.append(Box.around(best, size))
        return self.taken[-1], bool(least)

    def _is_free(self, centre: complex, size: complex) -> bool:
        """Whether a label there is within the bounds, and clear of the others."""
        start, end = centre - size / 2, centre + size / 2
        left, top, width, height = self.bounds
        if not (
            left <= start.real <= end.real <= left + width
            and top <= start.imag <= end.imag <= top + height
        ):
            return False
        left, right = start.real - WORD_GAP, end.real + WORD_GAP
        top, bottom = start.imag - 2, end.imag + 2
        for x, y, w, h in self.taken:
            if left < x + w and x < right and top < y + h and y < bottom:
                return False
        return True
