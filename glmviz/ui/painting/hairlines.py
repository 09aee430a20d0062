"""A wide line as several hairlines side by side, which Qt draws much faster."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from PySide6.QtGui import QPolygonF

from glmviz.numerics.arrays import Array
from glmviz.ui.painting.primitives import polygon, polygon_through

MAX_WIDTH = 6  # device pixels; for a wider line, Qt's stroker is as fast
MAX_TRANSLUCENT_WIDTH = 2  # for a dashed or translucent one, more than two hairlines would show
_SHARES = np.linspace(0, 1, 24)
_SIDES = np.array([[1.0], [-1.0]])


def can_draw(width: float, is_solid: bool) -> bool:
    return width <= (MAX_WIDTH if is_solid else MAX_TRANSLUCENT_WIDTH)


def polygons(
    x: Array, y: Array, width: float, pixel_ratio: float, is_solid: bool, is_dashed: bool
) -> Iterator[tuple[QPolygonF, bool]]:
    """The hairlines of a line `width` device pixels wide, each with whether to antialias it."""
    if width <= 1 or len(x) < 2:
        yield polygon(x, y), True
        return
    line, offset = x + 1j * y, (width - 1) / (2 * pixel_ratio)
    if is_solid and len(line) == 2:  # along one long step, Qt's hairlines drift apart
        line = line[0] + (line[1] - line[0]) * _SHARES
    directions = line[1:] - line[:-1]
    directions /= np.abs(directions) + 1e-12
    bisectors = (directions[1:] + directions[:-1]) / 2
    tangents = np.concatenate([directions[:1], bisectors, directions[-1:]])
    if is_solid and np.abs(tangents).min() < 0.96:
        # Parallel curves would be too close at a corner, so shift whole copies round a circle.
        centre, copies = polygon(x, y), 2 + round(4 * offset * pixel_ratio)
        for shift in (offset * np.exp(2j * np.pi * np.arange(copies) / copies)).tolist():
            yield centre.translated(shift.real, shift.imag), True
        if offset * pixel_ratio > 0.6:
            yield centre, True
        return
    normals = 1j * tangents
    if is_solid:  # the inside needs no antialiasing, if its lines are close enough to leave no gap
        yield _joined(line + _inner_shifts(offset, pixel_ratio) * normals), False
    sides = line + (offset * _SIDES) * normals
    for part in sides[:, None] if is_dashed else [sides]:
        yield _joined(part), True


@lru_cache(maxsize=32)
def _inner_shifts(offset: float, pixel_ratio: float) -> Array:
    """A column of how far from the line's centre each of its inner hairlines lies."""
    inner = max(offset * pixel_ratio - 0.4, 0.0)
    return np.linspace(-inner, inner, 1 + math.ceil(2 * inner / 0.72))[:, None] / pixel_ratio


def _joined(lines: Array) -> QPolygonF:
    """The rows as one polyline, with every other row reversed."""
    lines[1::2] = lines[1::2, ::-1]
    return polygon_through(lines)
