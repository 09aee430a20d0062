"""Computes the preview of a table. It runs on a worker, so it uses no Qt."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from glmviz import tables
from glmviz.errors import InputError
from glmviz.files import importing
from glmviz.files.importing import Imported
from glmviz.fitting.registry import DEFAULT_REGRESSION
from glmviz.scene import Points
from glmviz.scene.split import is_supported
from glmviz.tables import Choice, Table
from glmviz.text import counted

FIRST_ROWS = 20
MAX_PLOTTED = 2000


@dataclass(frozen=True)
class TableInput:
    """A file or pasted text, and the options that override the reader's guesses."""

    source: Path | str
    overrides: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.source.name if isinstance(self.source, Path) else "pasted cells"

    def read(self) -> Table:
        if isinstance(self.source, Path):
            return tables.read_table(self.source, **self.overrides)
        return tables.parse_table(self.source, **self.overrides)


Accept = Callable[[Imported, TableInput | None], object]  # takes the points that the user chose


@dataclass(frozen=True, eq=False)
class Preview:
    table: Table
    choice: Choice
    rows: list[list[str]]
    notes: list[str]  # the first says how many points there are, or why there are none
    imported: Imported | None = None
    plotted: Points = field(default_factory=Points.at)


def column_names(table: Table) -> list[str]:
    return [f"{c.name} ({c.unit})" if c.unit else c.name for c in table.columns]


def of_input(origin: TableInput, before: Preview | None) -> Preview:
    """Read a table and preview it. If its columns are those of `before`, so is the choice."""
    table = origin.read()
    if before and _column_types(before.table) == _column_types(table):
        return of_choice(table, before.choice)
    try:
        return of_choice(table, tables.choose_columns(table))
    except InputError as error:
        last = len(table.columns) - 1
        return _without_points(table, Choice((0,), last, DEFAULT_REGRESSION), error)


def _column_types(table: Table) -> list[tuple[str, str]]:
    return [(column.name, column.kind) for column in table.columns]


def of_model(table: Table, kind: str, inputs: int, before: Choice) -> Preview:
    """A preview with columns that suit this model, or else the nearest to those of `before`."""
    try:
        choice = tables.choose_columns(table, model=kind)
    except InputError:
        choice = before
    columns = range(len(table.columns))
    numbers = [j for j in columns if j != choice.y and table.columns[j].kind != "text"]
    x = [*dict.fromkeys([*choice.x, *numbers, *columns]), 0]
    return of_choice(table, Choice(tuple(x[:inputs]), choice.y, kind))


def of_choice(table: Table, choice: Choice) -> Preview:
    try:
        if len({*choice.x, choice.y}) <= len(choice.x):
            raise InputError("One column is chosen twice. Choose a different column for each.")
        imported = importing.from_table(table, choice)
    except InputError as error:
        return _without_points(table, choice, error)
    points, model = imported.scene.points, imported.scene.model
    skipped = counted(imported.skipped, "row") if imported.skipped else "no rows"
    notes = [f"{counted(len(points), 'point')}; {skipped} skipped.", *imported.notes]
    if outside := len(points) - int(np.count_nonzero(is_supported(points, model))):
        notes.append(f"{model.label} cannot use the response of {counted(outside, 'point')}.")
    if len(points) > MAX_PLOTTED:
        points = points[np.random.default_rng(0).choice(len(points), MAX_PLOTTED, replace=False)]
    usable = imported if len(points) else None
    return Preview(table, choice, table.preview(FIRST_ROWS), notes, usable, points)


def _without_points(table: Table, choice: Choice, error: InputError) -> Preview:
    return Preview(table, choice, table.preview(FIRST_ROWS), [str(error), *table.notes])
