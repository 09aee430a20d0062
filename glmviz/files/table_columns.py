"""Which columns of its table a scene holds, and which others it could take as inputs."""

import numpy as np

from glmviz.numerics.arrays import Array
from glmviz.scene import Axis, Scene
from glmviz.scene.columns import inputs_of, response_of
from glmviz.scene.points import NO_SOURCE
from glmviz.tables import Choice, Table
from glmviz.tables.columns import Column

COMPARED = 200  # points, to recognise a column by


def typed_response(scene: Scene, response: Array, weight: Array | None) -> Array:
    """The response as a table has it: with trials or an exposure, a count and not a share."""
    return response if weight is None or scene.role == "sd" else response * weight


def unused_columns(scene: Scene) -> list[int]:
    """The columns of the points' table that are neither inputs nor the response."""
    if (table := scene.points.table) is None:
        return []
    used = _source_columns(scene, table)
    return [j for j in range(len(table.columns)) if j not in used]


def choice_of(scene: Scene, table: Table) -> Choice | None:
    """The scene's model and columns as a choice from `table`; None if any is not in it."""
    found = _source_columns(scene, table)
    *x, y = known = [j for j in found if j is not None] or [0]
    if len(known) < len(found):
        return None
    names, weights = [column.name for column in table.columns], None
    if scene.weighting:
        if scene.weighting.name not in names:
            return None
        weights = scene.weighting.role, names.index(scene.weighting.name)
    axes = dict(zip(x, (column.axis for column in scene.inputs), strict=True))
    category = tuple(j for j in x if axes[j].levels and table.columns[j].kind != "text")
    log = tuple(j for j in x if axes[j].is_log)
    return Choice(tuple(x), y, scene.model.kind, (), category, log, weights)


def _source_columns(scene: Scene, table: Table) -> list[int | None]:
    """The column of each input, and then of the response.

    The user may have renamed one, so in the points' own table it is known by its values.
    """
    points, names = scene.points, [column.name for column in table.columns]
    source_row = points.source_row if points.table is table else None
    source_row = np.empty(0, int) if source_row is None else source_row
    some = np.flatnonzero(source_row != NO_SOURCE)[:COMPARED]
    column, response = response_of(scene)
    series = [*inputs_of(scene), (column, typed_response(scene, response, points.weight))]
    found: list[int | None] = []
    for column, values in series:
        named = [j for j, name in enumerate(names) if name == column.axis.name]
        candidates = (
            [*named, *(j for j in range(len(names)) if j not in found)] if len(some) else []
        )
        same = (
            j
            for j in candidates
            if _holds(table.columns[j], source_row[some], column.axis, values[some])
        )
        found.append(next(same, named[0] if named else None))
    return found


def _holds(column: Column, rows: Array, axis: Axis, values: Array) -> bool:
    """Whether most of the values are the column's at these rows. Some may have been dragged."""
    if axis.levels:  # whose names may have changed too, so only the grouping counts
        codes = column.labels[0][rows].tolist()
        level_of = dict(zip(codes, values.tolist(), strict=True))
        is_same = np.equal([level_of[code] for code in codes], values)
        return len(level_of) == len(set(level_of.values())) and bool(is_same.mean() > 0.9)
    if column.kind == "text":
        return False
    values = np.exp(np.minimum(values, 709)) if axis.is_log else values
    return bool(np.isclose(column.parsed.values[rows], values, 1e-12, 0).mean() > 0.9)
