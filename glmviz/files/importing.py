"""Scenes made from tables, the gallery and generators."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from glmviz import tables
from glmviz.errors import InputError
from glmviz.fitting.data import Frame
from glmviz.fitting.registry import KINDS
from glmviz.numerics.arrays import Array
from glmviz.scene import choices, generators, teaching
from glmviz.scene.flags import apply_flags, plain_model
from glmviz.scene.points import Points
from glmviz.scene.scene import Axis, Names, Scene


@dataclass(frozen=True)
class Imported:
    """A scene, and what its maker should be told about where it came from."""

    scene: Scene
    skipped: int = 0
    notes: tuple[str, ...] = ()
    table: "tables.Table | None" = None
    choice: "tables.Choice | None" = None


def from_columns(
    inputs: Array,
    response: Array,
    classes: tuple[str, ...] | None,
    kind: str,
    axes: Sequence[Axis],
) -> Scene:
    """`axes` describes each input and then the response. The model has plain defaults."""
    model = plain_model(kind, inputs.shape[1])
    if model.has_two_inputs:
        points = Points.at(inputs[:, 0], inputs[:, 1], response)
        names = Names(axes[0], axes[1], classes=classes or ())
    else:
        points = Points.at(inputs[:, 0], response)
        names = Names(axes[0], axes[1], levels=classes or ("0", "1"))
    frame = Frame.around(points.x, points.y)
    if model.is_classifier and not model.has_two_inputs:
        frame = Frame(frame.left, frame.right, 0.0, 1.0)
    return Scene(points, frame, model, preset=model, names=names)


def from_table(table: "tables.Table", choice: "tables.Choice") -> Imported:
    found = tables.extract(table, choice)
    columns = [table.columns[number] for number in (*choice.x, choice.y)]
    axes = [Axis(column.name, column.unit, column.kind == "date") for column in columns]
    scene = from_columns(found.inputs, found.response, found.classes, choice.model, axes)
    return Imported(scene, found.skipped, (*table.notes, *found.notes), table, choice)


def from_name(
    name: str, x: Sequence[str] | None = None, y: str | None = None, kind: str | None = None
) -> Imported:
    """A generator's points, or a gallery set, whose other columns can be chosen."""
    from glmviz.files.gallery import GALLERY, path_of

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


def for_window(imported: Imported, name: str | None = None) -> Imported:
    """The generator or gallery set called `name`, with the settings that suit it.

    A user's table has no name, and keeps the command line's fit.
    """
    from glmviz.files.gallery import GALLERY

    if name is None:
        return imported
    scene = imported.scene
    if scene.model.is_classifier or scene.source:
        scene = scene.replace(model=teaching.opening_model(scene.model.kind, scene.model.inputs))
    if name in GALLERY and scene.model.kind == GALLERY[name].model:
        scene = apply_flags(scene, GALLERY[name].settings)
    return replace(imported, scene=scene.replace(preset=scene.model) if scene.preset else scene)


def empty_scene_for(kind: str) -> Scene:
    return choices.choose_model(teaching.opening_scene(), kind, max(KINDS[kind].labels))
