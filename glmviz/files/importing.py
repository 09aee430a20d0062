"""Scenes made from tables, the gallery and generators."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from glmviz import tables
from glmviz.errors import InputError
from glmviz.fitting import KINDS, Rect
from glmviz.numerics.arrays import Array
from glmviz.resources import ASSETS
from glmviz.scene import Axis, Names, Points, Scene, generators, teaching
from glmviz.scene.flags import apply_flags, plain_model

_GALLERY = ASSETS / "gallery"  # written by `scripts/export_gallery.py`


class GallerySet(msgspec.Struct, frozen=True):
    """A bundled data set, with the columns and the model that it opens with."""

    title: str
    x: tuple[str, ...]
    y: str
    model: str
    credit: str
    settings: dict[str, str | int | float] = {}  # as `glmviz.fit` names them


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


def from_columns(
    X: Array, y: Array, classes: tuple[str, ...] | None, kind: str, axes: Sequence[Axis]
) -> Scene:
    """A scene with the command line's defaults. `axes` describes each input and then y."""
    model = plain_model(kind, X.shape[1])
    columns = [*X.T, y]  # with two inputs, y is the points' labels
    points, names = Points.at(*columns), Names(axes[0], axes[1])
    if classes:
        names = names.replace(**{"classes" if model.has_two_inputs else "levels": classes})
    frame = Rect.around(points.x, points.y)
    if model.is_classifier and not model.has_two_inputs:
        frame = Rect(frame.left, frame.right, 0.0, 1.0)
    return Scene(points, frame, model, preset=model, names=names)


def from_table(table: tables.Table, choice: tables.Choice) -> Imported:
    data = tables.extract(table, choice)
    columns = [table.columns[number] for number in (*choice.x, choice.y)]
    axes = [Axis(column.name, column.unit, column.kind == "date") for column in columns]
    scene = from_columns(data.inputs, data.response, data.classes, choice.model, axes)
    return Imported(scene, data.skipped, (*table.notes, *data.notes), table, choice)


def from_name(
    name: str, x: Sequence[str] | None = None, y: str | None = None, kind: str | None = None
) -> Imported:
    """A generator's points, or a gallery set, whose other columns can be chosen."""
    if name in generators.GENERATORS:
        if x or y:
            raise InputError(f"{name} is generated, so it has no columns to choose")
        generator = generators.GENERATORS[name]
        empty = Scene(model=plain_model(generator.kind, generator.inputs))
        return Imported(generators.generate(empty, name))
    if name not in GALLERY:
        known = ", ".join([*generators.GENERATORS, *GALLERY])
        raise InputError(f"there is no data called {name!r}; there are {known}")
    entry = GALLERY[name]
    table = tables.parse_table(path_of(name).read_text(encoding="utf-8"), delimiter=",")
    if not (x or y) and (kind is None or len(entry.x) in KINDS[kind].labels):
        x, y, kind = entry.x, entry.y, kind or entry.model
    return from_table(table, tables.choose_columns(table, x, y, kind))


def for_window(imported: Imported, name: str) -> Imported:
    """The generator or gallery set called `name`, with the settings that the window opens it in."""
    scene = imported.scene
    if scene.model.is_classifier or scene.source:
        scene = scene.replace(model=teaching.opening_model(scene.model.kind, scene.model.inputs))
    if name in GALLERY and scene.model.kind == GALLERY[name].model:
        scene = apply_flags(scene, GALLERY[name].settings)
    return replace(imported, scene=scene.replace(preset=scene.model) if scene.preset else scene)
