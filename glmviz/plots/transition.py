"""The marks part of the way from one picture to the next.

A mark that has a counterpart moves to it. Any other fades out or in.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import singledispatch
from typing import Any

import numpy as np

from glmviz.fitting import Rect
from glmviz.numerics.arrays import Array
from glmviz.plots.marks import Arrow, Band, Line, LineMark, Mark, Marker

PLACES = 80  # along each piece of a boundary that is moving
Ends = dict[str, tuple[Any, Any]]  # the fields that move: each one's old and new values


def tween(
    old: Sequence[Mark], new: Sequence[Mark], viewport: Rect
) -> Callable[[float], list[Mark]]:
    """A function that gives the marks at any share of the way, from 0 to 1."""
    leaving, moves = list(old), []
    for mark in new:
        alike = [each for each in leaving if _kind(each) == _kind(mark)]
        if twins := [each for each in alike if _is_same(each, mark)]:
            leaving.remove(twins[0])
            moves.append((mark, Ends()))
        elif alike and (ends := _ends(mark, alike[0], viewport)):
            leaving.remove(alike[0])
            moves.append((mark, ends | {"alpha": (alike[0].alpha, mark.alpha)}))
        else:
            moves.append((mark, {"alpha": (0.0, mark.alpha)}))
    for mark in leaving:  # at its old height in the stack
        moves.insert(old.index(mark), (mark, {"alpha": (mark.alpha, 0.0)}))

    return lambda share: [_between(mark, ends, share) for mark, ends in moves]


def _between(mark: Mark, ends: Ends, share: float) -> Mark:
    fields: dict[str, Any] = {name: a + share * (b - a) for name, (a, b) in ends.items()}
    return replace(mark, **fields)


def _kind(mark: Mark) -> object:
    """What a mark shares with its counterpart."""
    is_thin = isinstance(mark, LineMark) and mark.width <= 1
    return type(mark), mark.colour, is_thin, *map(vars(mark).get, ("dash", "shape"))


def _is_same(one: Mark, other: Mark) -> bool:
    return _are_equal([*vars(one).values()], [*vars(other).values()])


def _are_equal(one: Any, other: Any) -> bool:
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_are_equal, one, other))
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return np.array_equal(one, other, equal_nan=True)
    return bool(one == other)


@singledispatch
def _ends(new: Mark, old: Any, viewport: Rect) -> Ends | None:
    """None if it cannot move from one to the other."""
    return None


@_ends.register
def _marker_ends(new: Marker, old: Marker, viewport: Rect) -> Ends:
    return {"x": (old.x, new.x), "y": (old.y, new.y)}


@_ends.register
def _arrow_ends(new: Arrow, old: Arrow, viewport: Rect) -> Ends:
    tails, tips = np.array([[old.tail, new.tail], [old.tip, new.tip]])
    return {"tail": (tails[0], tails[1]), "tip": (tips[0], tips[1])}


@_ends.register
def _band_ends(new: Band, old: Band, viewport: Rect) -> Ends:
    return {
        "low": _curve_ends(old.x, old.low, new.x, new.low, viewport),
        "high": _curve_ends(old.x, old.high, new.x, new.high, viewport),
    }


@_ends.register
def _line_ends(new: Line, old: Line, viewport: Rect) -> Ends | None:
    if old.y.shape[:-1] != new.y.shape[:-1] or not (len(old.x) and len(new.x)):
        return None
    are_curves = all((np.diff(line.x) >= 0).all() for line in (old, new))
    if are_curves and (old.x[0], old.x[-1]) == (new.x[0], new.x[-1]):
        return {"y": _curve_ends(old.x, old.y, new.x, new.y, viewport)}
    return _boundary_ends(old, new, viewport) if new.y.ndim == 1 else None


def _curve_ends(
    old_x: Array, old: Array, x: Array, new: Array, viewport: Rect
) -> tuple[Array, Array]:
    """Both over the new x. A wild curve is cut short, or it would cross the plot in no time."""
    old = np.apply_along_axis(lambda y: np.interp(x, old_x, y), -1, old)
    limits = viewport.grown(3)
    return old.clip(limits.bottom, limits.top), new.clip(limits.bottom, limits.top)


def _boundary_ends(old: Line, new: Line, viewport: Rect) -> Ends | None:
    """Each new piece comes from the nearest old one, if there are as many of each."""
    size = viewport.horizontal.half, viewport.vertical.half
    before, after = (_pieces(line.x / size[0] + 1j * (line.y / size[1])) for line in (old, new))
    if len(before) != len(after) or not after:
        return None
    parts = []
    for piece in after:
        ways = [(n, way) for n, each in enumerate(before) for way in _ways_along(each)]
        number, start = min(ways, key=lambda way: np.abs(way[1] - piece).sum())
        del before[number]
        parts += [np.array([start, piece]), np.full((2, 1), complex(np.nan, np.nan))]
    first, last = np.concatenate(parts, axis=1)
    return {
        "x": (size[0] * first.real, size[0] * last.real),
        "y": (size[1] * first.imag, size[1] * last.imag),
    }


def _pieces(line: Array) -> list[Array]:
    """The parts between its NaNs, each as evenly spaced places."""
    pieces = []
    for part in np.split(line, np.isnan(line).nonzero()[0]):
        if len(part := part[~np.isnan(part)]) > 1:
            distances = np.append(0, np.abs(np.diff(part)).cumsum())
            pieces.append(np.interp(np.linspace(0, distances[-1], PLACES), distances, part))
    return pieces


def _ways_along(piece: Array) -> list[Array]:
    """It forwards and backwards, and from several starts if it is a loop."""
    if piece[0] != piece[-1]:
        return [piece, piece[::-1]]
    loops = [np.r_[piece[n:-1], piece[: n + 1]] for n in range(0, PLACES, 5)]
    return loops + [loop[::-1] for loop in loops]
