"""Prepares polylines, in pixels, for Qt."""

import math

import numpy as np
from pyqtgraph.functions import arrayToQPolygonF
from PySide6.QtGui import QPolygonF

from glmviz.numerics.arrays import Array


def polygon(x: Array, y: Array) -> QPolygonF:
    found: QPolygonF = arrayToQPolygonF(x, y) if len(x) else QPolygonF()
    return found


def split_at_nan(x: Array, y: Array) -> list[tuple[Array, Array]]:
    """The parts of a line between its NaNs."""
    if not math.isnan(x @ y):
        return [(x, y)] if len(x) > 1 else []
    gaps = np.isnan(x + y).nonzero()[0].tolist()
    ends = zip([-1, *gaps], [*gaps, len(x)], strict=True)
    return [(x[a + 1 : b], y[a + 1 : b]) for a, b in ends if b - a > 2]


def simplified(x: Array, y: Array) -> tuple[Array, Array]:
    """The line without those vertices that move it by less than about a tenth of a pixel."""
    if len(x) < 16:
        return x, y
    steps = (x[1:] - x[:-1]) + 1j * (y[1:] - y[:-1])
    lengths, turns = np.abs(steps), np.abs(np.angle(steps[1:] * steps[:-1].conj()))
    # A chord's distance from its arc is its length times the angle, over eight.
    needed = np.floor(np.sqrt((turns + 1e-5) * (lengths[1:] + lengths[:-1]) * 0.6).cumsum())
    keep = np.ones(len(x), dtype=bool)
    keep[2:-1] = (needed[1:] != needed[:-1]) | (turns[1:] > 0.2) | (lengths[1:-1] == 0)
    return x[keep], y[keep]
