"""Computes the preview of a table. It runs on a worker, so it uses no Qt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from glmviz import tables
from glmviz.errors import InputError
from glmviz.files import importing
from glmviz.files.importing import Imported
from glmviz.files.table_columns import choice_of
from glmviz.fitting.limits import check
from glmviz.fitting.registry import DEFAULT_REGRESSION
from glmviz.scene import Scene, edits
from glmviz.scene.split import is_supported
from glmviz.tables import Choice, Table
from glmviz.text import tr, tr_plural

FIRST_ROWS = 20
MAX_PLOTTED = 2000


@dataclass(frozen=True)
class TableInput:
    """A file or pasted text, and the options that override the reader's guesses."""

    source: Path | str
    overrides: dict[str, Any] = field(default_factory=dict)

    @property
    def title(self) -> str:
        if isinstance(self.source, Path):
            return tr("Read {name}", name=self.source.name)
        return tr("Read pasted cells")

    def read(self) -> Table:
        if isinstance(self.source, Path):
            return tables.read_table(self.source, **self.overrides)
        return tables.parse_table(self.source, **self.overrides)


Accept = Callable[[Imported, TableInput | None], object]  # takes the points that the user chose
Change = Callable[[Table, Choice], Choice]


@dataclass(frozen=True, eq=False)
class Preview:
    table: Table
    choice: Choice
    rows: list[list[str]]
    notes: list[str]  # the first says how many points there are, or why there are none
    imported: Imported | None = None
    plotted: Scene | None = None  # with no more points than a small plot needs


def column_names(table: Table) -> list[str]:
    return [f"{c.name} ({c.unit})" if c.unit else c.name for c in table.columns]


def of_input(origin: TableInput, before: Preview | None, scene: Scene | None = None) -> Preview:
    """Read a table and preview it. If its columns are those of `before`, so is the choice.

    A table with all of the columns of `scene`, such as its copied points, opens as that has them.
    """
    table = origin.read()
    if before and _column_types(before.table) == _column_types(table):
        return of_choice(table, before.choice)
    if scene and not scene.is_plain and (choice := choice_of(scene, table)):
        return of_choice(table, choice)
    try:
        return of_choice(table, tables.choose_columns(table))
    except InputError as error:
        last = len(table.columns) - 1
        return _without_points(table, Choice((0,), last, DEFAULT_REGRESSION), error)


def _column_types(table: Table) -> list[tuple[str, str]]:
    return [(column.name, column.kind) for column in table.columns]


def of_changes(table: Table, choice: Choice, changes: Sequence[Change]) -> Preview:
    for change in changes:
        choice = change(table, choice)
    return of_choice(table, replace(choice, notes=()))


def of_choice(table: Table, choice: Choice) -> Preview:
    try:
        imported = importing.from_table(table, choice)
        scene = imported.scene
        check(scene.model, scene.frame_for(), edits.class_count(scene), len(scene.points))
    except InputError as error:
        return _without_points(table, choice, error)
    points, model = scene.points, scene.model
    notes = [_count_note(len(points), imported.skipped), *imported.notes]
    if outside := len(points) - int(np.count_nonzero(is_supported(points, model))):
        notes.append(
            tr_plural(
                "{model} cannot use the response of {count:,} point.",
                "{model} cannot use the response of {count:,} points.",
                outside,
                model=model.label,
            )
        )
    if len(points) > MAX_PLOTTED:
        points = points[np.random.default_rng(0).choice(len(points), MAX_PLOTTED, replace=False)]
    usable = imported if len(points) else None
    return Preview(
        table, choice, table.preview(FIRST_ROWS), notes, usable, scene.replace(points=points)
    )


def _count_note(count: int, skipped: int) -> str:
    points = tr_plural("{count:,} point", "{count:,} points", count)
    if not skipped:
        return tr("{points}; no rows skipped.", points=points)
    return tr_plural(
        "{points}; {count:,} row skipped.",
        "{points}; {count:,} rows skipped.",
        skipped,
        points=points,
    )


def _without_points(table: Table, choice: Choice, error: InputError) -> Preview:
    return Preview(table, choice, table.preview(FIRST_ROWS), [str(error), *table.notes])
