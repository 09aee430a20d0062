"""Undo differences. Each stores only the range of points that its edit changed."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from glmviz.scene import Points, Scene

MAX_BYTES = 200_000_000  # of points in one undo history; a million take 18 MB
MAX_CHANGES = 10_000


@dataclass(frozen=True)
class Change:
    """The difference from one scene to another: the target, less the points that they share."""

    name: str
    target: Scene  # its points are only those between the shared head and tail
    head: int
    tail: int
    replaces: bool  # the two are different scenes, not one before and after an edit

    @classmethod
    def between(cls, name: str, source: Scene, target: Scene, replaces: bool) -> "Change":
        old, new = source.points, target.points
        if old.layout != new.layout or old.table is not new.table:
            return cls(name, target, 0, 0, replaces)
        shared = min(len(old), len(new))
        head = shared if old is new else _common_prefix(old[:shared], new[:shared])
        tail = _common_prefix(old[::-1][: shared - head], new[::-1][: shared - head])
        # Picked by index, which copies: a slice would keep the whole of each array alive.
        changed = new[np.arange(head, len(new) - tail)]
        return cls(name, target.replace(points=changed), head, tail, replaces)

    @cached_property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in self.target.points.arrays.values())

    def covers(self, other: "Change") -> bool:
        """Whether it overwrites every point that `other` does."""
        return self.head <= other.head and self.tail <= other.tail

    def applied_to(self, scene: Scene) -> Scene:
        """The target scene. It keeps `scene`'s look, but for what belongs to other axes."""
        points, middle = scene.points, self.target.points
        if not self.head and not self.tail:
            points = middle
        elif len(middle) or self.head + self.tail != len(points):
            points = points[: self.head].joined(middle, points[len(points) - self.tail :])
        look, old = scene.look, self.target.look
        if scene.frame != self.target.frame:
            look = look.replace(view=old.view)
        if _arrangement(scene) != _arrangement(self.target):
            look = look.replace(view=old.view, probe=old.probe)
            look = look.replace(slice=old.slice, colour_by=old.colour_by)
        return self.target.replace(points=points, look=look)


def _arrangement(scene: Scene) -> object:
    """What gives their meaning to a place on the canvas, and to the slice."""
    if scene.is_plain:
        return None
    axes = [(column.axis.levels, column.axis.is_log) for column in scene.inputs]
    return scene.shown, axes, [(column.low, column.high) for column in scene.others]


def trim(undos: list[Change]) -> None:
    """Bring an undo history, oldest first, within its limits.

    Where it can, it drops an edit that the one before it covers: one Undo then takes back both,
    and the oldest scene stays within reach.
    """
    del undos[:-MAX_CHANGES]
    while len(undos) > 1 and sum(change.nbytes for change in undos) > MAX_BYTES:
        savings = [
            newer.nbytes if older.covers(newer) and not (older.replaces or newer.replaces) else 0
            for older, newer in pairwise(undos[:-1])
        ]
        del undos[1 + savings.index(max(savings)) if any(savings) else 0]


def _common_prefix(one: Points, other: Points) -> int:
    """The number of leading points that are equal."""
    differs = np.zeros(len(one), dtype=bool)
    for a, b in zip(one.arrays.values(), other.arrays.values(), strict=True):
        differs |= a != b if a.ndim == 1 else (a != b).any(axis=1)
    return int(differs.argmax()) if differs.any() else len(one)
