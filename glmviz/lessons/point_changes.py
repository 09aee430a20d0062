"""Which edits would turn one scene's points into another's."""

from collections.abc import Set
from itertools import combinations
from typing import NamedTuple

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.scene import Scene
from glmviz.scene.columns import class_numbers, input_matrix, response_values

EDITS = ("move-points", "classes", "row-weights", "add-points", "remove-points")
# Generated points may differ in their last digit from one computer to another.
GRID = 2.0**-24  # of the frame's half-width: the precision to which points are compared


class Rows(NamedTuple):
    """Points as a row each, whichever inputs are on the axes. Order matters to a learning run."""

    places: Array  # the inputs, and a numeric response
    classes: Array
    weights: Array

    def same_as(self, other: "Rows") -> bool:
        return all(map(np.array_equal, self, other))


def rows_of(scene: Scene, are_test: bool) -> Rows:
    points, values, columns = scene.points, [*input_matrix(scene).T], [*scene.inputs]
    nothing = np.zeros(len(points))
    if not scene.has_classes:
        values, columns = [*values, response_values(scene)], [*columns, scene.response_column]
    with np.errstate(all="ignore"):
        places = [
            np.rint((each - column.low) / (GRID * (column.scale.half or 1.0))) + 0.0
            for each, column in zip(values, columns, strict=True)
        ]
    classes = class_numbers(scene).astype(float) if scene.has_classes else nothing
    weights = nothing if points.weight is None else points.weight
    chosen = points.test == are_test
    return Rows(np.column_stack(places)[chosen], classes[chosen, None], weights[chosen, None])


def further_edits(old: Rows, new: Rows, allowed: Set[str]) -> tuple[str, ...]:
    """The fewest kinds of edit, besides those allowed, that turn `old` into `new`."""
    others = [edit for edit in EDITS if edit not in allowed]
    subsets = (each for count in range(len(others) + 1) for each in combinations(others, count))
    return next(each for each in subsets if _can_reach(old, new, {*allowed, *each}))


def _can_reach(old: Rows, new: Rows, edits: Set[str]) -> bool:
    """Points keep their order, and new ones come last."""
    adds, removes = "add-points" in edits, "remove-points" in edits
    if adds and removes:
        return True
    before, after = (_unchanging(rows, edits) for rows in (old, new))
    if removes and len(after) < len(before):
        remaining = map(bytes, before)
        return all(row in remaining for row in map(bytes, after))  # a subsequence
    return np.array_equal(before, after[: len(before)] if adds else after)


def _unchanging(rows: Rows, edits: Set[str]) -> Array:
    """The columns that these edits leave alone."""
    kept = [part for part, edit in zip(rows, EDITS, strict=False) if edit not in edits]
    return np.ascontiguousarray(np.hstack([np.zeros_like(rows.classes), *kept]))
