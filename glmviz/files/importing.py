"""Scenes made from tables, the gallery and generators."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from glmviz import tables
from glmviz.errors import InputError
from glmviz.fitting import KINDS, Model
from glmviz.resources import ASSETS
from glmviz.scene import Column, Names, Points, Scene, Weighting, edits, generators, teaching
from glmviz.scene.columns import Series, arranged, axis_of, measured
from glmviz.scene.flags import apply_flags, plain_model
from glmviz.scene.points import LARGEST
from glmviz.tables.weighting import WEIGHTINGS, Role, suitable_models
from glmviz.text import quoted, tr

FEW_LEVELS = 6  # a category with no more than these colours a table's points from the start
_GALLERY = ASSETS / "gallery"  # written by `scripts/export_gallery.py`


class GallerySet(msgspec.Struct, frozen=True):
    """A bundled data set, with the columns and the model that it opens with."""

    english_title: str = msgspec.field(name="title")
    x: tuple[str, ...]
    y: str
    model: str
    english_credit: str = msgspec.field(name="credit")
    settings: dict[str, str | int | float] = {}  # as `glmviz.fit` names them
    weights: dict[Role, str] = {}  # the column of error bars, trials or exposure

    @property
    def title(self) -> str:
        return tr(self.english_title)

    @property
    def credit(self) -> str:
        return tr(self.english_credit)

    def choice(
        self, table: tables.Table, model: str | None, columns: dict[str, Any]
    ) -> tables.Choice:
        """The user's model and columns, and the set's own where they go with those."""
        kind = model or self.model
        own = {role: c for role, c in self.weights.items() if kind in suitable_models(role)}
        has_same_task = KINDS[kind].task == KINDS[self.model].task
        # Successes and counts mean little without their trials or exposure.
        if "y" not in columns and (own or (has_same_task and "x" not in columns)):
            model, columns = kind, {"x": self.x, "y": self.y, **columns}
            columns.update(() if columns.keys() & WEIGHTINGS else own.items())
        return tables.choose_columns(table, model=model, **columns)


def path_of(name: str) -> Path:
    return _GALLERY / f"{name}.csv"


GALLERY = msgspec.toml.decode((_GALLERY / "gallery.toml").read_bytes(), type=dict[str, GallerySet])


@dataclass(frozen=True)
class Imported:
    """A scene, with notes for the user and the table that it came from, if any."""

    scene: Scene
    skipped: int = 0
    notes: tuple[str, ...] = ()
    table: tables.Table | None = None
    choice: tables.Choice | None = None


def from_columns(data: tables.Extract, kind: str) -> Scene:
    """A scene of a table's points, with the command line's defaults.

    Classes on two or more numeric inputs are shown on the first two. Anything else is a curve.
    """
    *axes, y_axis = map(axis_of, data.variables)
    role, amounts = data.weights or (None, None)
    weight = amounts.values if amounts else None
    y = data.response if weight is None or role == "sd" else data.response / weight
    inputs = list(map(measured, axes, data.inputs.T))
    response = measured(y_axis, y)
    for number, (column, values) in enumerate([*inputs, response], 1):
        if not max(-column.low, column.high) <= LARGEST and np.abs(values).max() > LARGEST:
            name = column.axis.name or (
                tr("input {number}", number=number) if number <= len(inputs) else "y"
            )
            raise InputError(
                tr(
                    "{name} has a coordinate that is not between ±{limit:g}.",
                    name=quoted(name),
                    limit=LARGEST,
                )
            )
    points = Points.at(data.inputs[:, 0], y, others=data.inputs[:, 1:], weight=weight)
    if is_classifier := KINDS[kind].is_classifier:
        y_axis = y_axis if y_axis.levels or role else y_axis.replace(levels=Names().levels)
        response = Series(Column(y_axis, 0.0, max(len(y_axis.levels) - 1.0, 1.0)), y)

    numeric = [number for number, axis in enumerate(axes) if not axis.levels]
    shown = tuple(numeric[: 2 if is_classifier and not role else 1]) or (0,)
    model = Model(centres=teaching.default_centres(len(numeric))).replace(
        kind=kind, inputs=len(shown)
    )
    scene = Scene(
        points.replace(source_row=data.rows.astype(np.int32)),
        model=model,
        preset=model,
        weighting=Weighting(role, amounts.variable.name) if role and amounts else None,
    )
    scene = arranged(scene, inputs, response, shown)
    if role == "sd":  # the bars reach past the frame
        scene = edits.show_everything(scene)
    few = (number for number in scene.colourable if len(axes[number].levels) <= FEW_LEVELS)
    return scene.looking(colour_by=next(few, None))


def from_table(table: tables.Table, choice: tables.Choice) -> Imported:
    data = tables.extract(table, choice)
    scene = from_columns(data, choice.model)
    scene = scene.replace(points=scene.points.from_table(table))
    return Imported(scene, data.skipped, (*table.notes, *data.notes), table, choice)


def from_name(name: str, model: str | None = None, **columns: Any) -> Imported:
    """A generator's points, or a gallery set. `columns` are keywords of `choose_columns`."""
    columns = {key: value for key, value in columns.items() if value}
    if name in generators.GENERATORS:
        if columns:
            raise InputError(tr("{name} is generated, so it has no columns to choose", name=name))
        generator = generators.GENERATORS[name]
        empty = Scene(model=plain_model(generator.kind, generator.inputs))
        return Imported(generators.generate(empty, name))
    if name not in GALLERY:
        known = ", ".join([*generators.GENERATORS, *GALLERY])
        raise InputError(
            tr("there is no data called {name!r}; there are {known}", name=name, known=known)
        )
    table = tables.parse_table(path_of(name).read_text(encoding="utf-8"), delimiter=",")
    return from_table(table, GALLERY[name].choice(table, model, columns))


def for_window(imported: Imported, name: str) -> Imported:
    """The generator or gallery set called `name`, with the settings that the window opens it in."""
    scene = imported.scene
    if scene.source:
        scene = generators.generate_typical(scene, name)
    if scene.model.is_classifier or scene.source:
        scene = scene.replace(model=teaching.opening_model(scene.model.kind, scene.model.inputs))
    if name in GALLERY and scene.model.kind == GALLERY[name].model:
        scene = apply_flags(scene, GALLERY[name].settings)
    return replace(imported, scene=scene.replace(preset=scene.model) if scene.preset else scene)
