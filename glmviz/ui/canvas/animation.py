"""Moves the canvas's marks to their new places after a change of model or step."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

from glmviz.fitting import Rect
from glmviz.plots.marks import Mark
from glmviz.plots.transition import tween

DURATION = 0.15  # seconds


class Stack(NamedTuple):
    """The canvas's marks, from the bottom up."""

    under_grid: list[Mark]
    under: list[Mark]  # the points
    over: list[Mark]


class Frame(NamedTuple):
    """What to paint. `under_grid` is opaque, so the new one fades in over the old."""

    marks: Stack
    old_under_grid: list[Mark] | None = None  # None, unless it is moving
    share: float = 1.0


class Animation:
    """It starts when a picture with a new `subject` is first painted.

    That is after the edit has ended, so a click can be told from a drag that is still going on.
    """

    def __init__(self, is_dragging: Callable[[], bool]) -> None:
        self.subject: object = None  # what the marks show; only a change of this is animated
        self.clock = time.perf_counter
        self._is_dragging = is_dragging
        self._painted: tuple[object, Rect, Stack] | None = None
        self._changed_at = -math.inf
        self._moves: tuple[Stack, Stack, list[Callable[[float], list[Mark]]]] | None = None

    def finish(self) -> bool:
        """Skips to the end of any change so far. Returns whether the picture was part way there."""
        was_moving, self._moves, self._changed_at = self._moves is not None, None, -math.inf
        self._painted = self._painted and (self.subject, *self._painted[1:])
        return was_moving

    def frame(self, marks: Stack, viewport: Rect) -> Frame:
        now, before, self._painted = self.clock(), self._painted, (self.subject, viewport, marks)
        if before and before[0] != self.subject:
            # Changes that come faster than this are an animation of their own.
            is_rapid, self._changed_at = now - self._changed_at < DURATION, now
            self._moves = None
            if not (is_rapid or self._is_dragging() or _has_jumped(before[1], viewport)):
                self._start(before[2], marks, viewport)
        progress = (now - self._changed_at) / DURATION
        if self._moves is None or progress >= 1 or self._is_dragging():
            self._moves = None
            return Frame(marks)
        if marks is not self._moves[1]:  # a slow layer has arrived
            self._start(self._moves[0], marks, viewport)
        # Quick at first, so that the click is answered at once.
        return self._frame_at(1 - (1 - progress) ** 2)

    def _frame_at(self, share: float) -> Frame:
        assert self._moves is not None
        old, new, (under, over) = self._moves
        return Frame(Stack(new.under_grid, under(share), over(share)), old.under_grid, share)

    def _start(self, old: Stack, new: Stack, viewport: Rect) -> None:
        moves = [tween(old.under, new.under, viewport), tween(old.over, new.over, viewport)]
        self._moves = old, new, moves


class SteppedAnimation(Animation):
    """For a film: the marks are `share` of the way from those last painted with a share of 1."""

    def __init__(self) -> None:
        super().__init__(lambda: False)
        self.share = 1.0
        self._settled: Stack | None = None

    def would_move(self, marks: Stack, dx: float, dy: float) -> bool:
        """Whether any mark has further to go than these lengths, in the data's units."""
        old, new = ([*each.under, *each.over] for each in (self._settled or marks, marks))
        pairs = zip(old, new, strict=True)
        return len(old) != len(new) or not all(a.looks_like(b, dx, dy) for a, b in pairs)

    def frame(self, marks: Stack, viewport: Rect) -> Frame:
        if self._settled is None or self.share >= 1:
            self._settled, self._moves = marks, None
            return Frame(marks)
        if self._moves is None:
            self._start(self._settled, marks, viewport)
        return self._frame_at(self.share)


def _has_jumped(before: Rect, after: Rect) -> bool:
    """Whether the axes have changed so much that the old marks would mean nothing on them."""
    sides = (before.horizontal, after.horizontal), (before.vertical, after.vertical)
    return any(abs(a.centre - b.centre) + abs(a.half - b.half) > b.half / 2 for a, b in sides)
