"""Reads a step's `scene` or `reveal` table: new points, or changes to the previous setup."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta

from glmviz.errors import InputError
from glmviz.files import importing, scene_file
from glmviz.fitting import Model, Rect
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.registry import DEFAULT_CLASSIFIER, DEFAULT_REGRESSION, KINDS
from glmviz.fitting.setting import checked, settings_of
from glmviz.lessons import saved_scenes
from glmviz.lessons.lesson import Setup
from glmviz.lessons.location import Location
from glmviz.scene import choices, comparison, edits, generators
from glmviz.scene.flags import FLAGS, apply_flags, plain_model, spelling
from glmviz.scene.points import LARGEST, MAX_POINTS, Points
from glmviz.scene.scene import MAX_PANELS, MAX_PINS, Panel, Scene, Source
from glmviz.scene.split import split
from glmviz.tables.limits import MAX_CLASSES
from glmviz.text import tr

_FLAGS = {spelling(flag): flag for flag in FLAGS}  # as the command line spells them
# The settings that `controls` may name, spelt in the same way, and the field of each.
CONTROLS = {
    setting.flag or name.replace("_", "-"): name
    for struct in (Model, Source, Learning)
    for name, setting in settings_of(struct).items()
}
_MODEL_FLAGS = [key for key in _FLAGS if key not in ("steps", "learn", "rate", "shuffle", "level")]
_Number = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
_Name = Annotated[str, Meta(min_length=1, max_length=40)]

Edit = Callable[[Scene, Any, Location], Scene]


def set_up(
    value: Any, at: Location, previous: Setup | None, notation: str | None, data: Sequence[Points]
) -> Setup:
    """The setup that the table describes. New points start in `notation`, the lesson's own."""
    table = at.table(value, (*ORIGINS, *_FLAGS, *EDITS, "on-axes", "controls"))
    origins = [key for key in ORIGINS if key in table]
    if len(origins) > 1 or not (origins or previous):
        raise at.error(tr("give just one of data, points and file"))
    if previous and not origins:
        scene, controls = previous.scene, previous.controls
    else:
        key, controls = origins[0], ("statistics",)
        with (at / key).errors_here():
            scene = ORIGINS[key](table, at / key, data)
        scene = scene.looking(notation=notation or scene.look.notation)
    if "on-axes" in table:  # before the flags, since each form of the canvas has its own settings
        with (at / "on-axes").errors_here():
            scene = _on_axes(scene, table["on-axes"], at / "on-axes")
    scene = _apply_flags(scene, {key: table[key] for key in table if key in _FLAGS}, at)
    for key, edit in EDITS.items():
        if key in table:
            with (at / key).errors_here():
                scene = edit(scene, table[key], at / key)
    if "controls" in table:
        controls = read_names(table["controls"], at / "controls")
    return Setup(scene, controls, table.get("options", {}), at)


def _data(table: dict[str, Any], at: Location, _: Sequence[Points]) -> Scene:
    scene = importing.from_name(
        at.convert(table["data"], str, tr("it must be a name in quotes"))
    ).scene
    return scene.looking(view=None)  # a step may draw other points, and sets its own zoom


def _points(table: dict[str, Any], at: Location, _: Sequence[Points]) -> Scene:
    rows = at.convert(table["points"], list[list[Any]], tr("it must be a list of points"))
    kind = table.get("model")
    if rows:
        inputs = 2 if len(rows[0]) == 3 else 1
    else:
        inputs = KINDS[kind].opening_inputs if isinstance(kind, str) and kind in KINDS else 1
    model = plain_model(DEFAULT_CLASSIFIER if inputs == 2 else DEFAULT_REGRESSION, inputs)
    scene = _add(Scene(model=model), rows, at)
    is_inside = scene.frame.holds(scene.points.x, scene.points.y).all()
    return scene if is_inside else edits.refit_frame(scene)


def _file(table: dict[str, Any], at: Location, _: Sequence[Points]) -> Scene:
    name = at.convert(table["file"], str, tr("it must be a file's name in quotes"))
    path = at.path.parent / name.replace("\0", "")
    if path.name != name or not scene_file.is_scene(path):
        raise InputError(
            tr("it must name a {suffix} file in the lesson's own folder", suffix=scene_file.SUFFIX)
        )
    return scene_file.load(path)


def _saved(table: dict[str, Any], at: Location, data: Sequence[Points]) -> Scene:
    return saved_scenes.read_scene(table["saved"], at, data)


def _apply_flags(scene: Scene, table: dict[str, Any], at: Location) -> Scene:
    flags = {}
    for key, value in table.items():
        if (key, value) == ("steps", "optimum"):
            scene = scene.looking(step=None)
            continue
        setting = FLAGS[_FLAGS[key]]
        with (at / key).errors_here():
            if isinstance(value, bool) and setting.holds is not bool:
                raise InputError(tr("it is not a switch, so it cannot be true or false"))
            is_automatic = setting.automatic and value == "auto"
            flags[_FLAGS[key]] = setting.checked(key, None if is_automatic else value)
    with at.errors_here():
        flagged = apply_flags(scene, flags)
    if flagged.model.inputs != scene.model.inputs:
        has = "[x₁, x₂, class]" if scene.model.has_two_inputs else "[x, y]"
        raise (at / "model").error(
            tr("{model} cannot fit points of the form {form}", model=flags["model"], form=has)
        )
    if _weight_count(flagged) != _weight_count(scene):
        flagged = choices.set_learning(flagged, start=None)
    return flagged


def _weight_count(scene: Scene) -> int:
    return int(split(scene).problem.zeros(scene.model.basis_on(scene.frame_for()).size).size)


def _redraw(name: str, scene: Scene, value: Any, _: Location) -> Scene:
    if scene.source is None:
        raise InputError(tr("only generated data can be drawn again"))
    if name == "even" and not generators.can_space_evenly(scene.source):
        raise InputError(tr("only the inputs of a curve or a surface can be spaced evenly"))
    return generators.redraw(scene, scene.source.replace(**checked(Source, {name: value})))


def _seed(scene: Scene, value: Any, at: Location) -> Scene:
    seed = at.convert(
        value, Annotated[int, Meta(ge=0, le=10**9)], tr("it must be a whole number from 0 to 10⁹")
    )
    scene = scene.replace(seed=seed)
    return generators.redraw(scene, scene.source.replace(seed=seed)) if scene.source else scene


def _hold_out(scene: Scene, value: Any, at: Location) -> Scene:
    share = at.convert(
        value, Annotated[float, Meta(ge=0, le=1)], tr("it must be a share, from 0 to 1")
    )
    return edits.hold_out(scene, share)


def _add(scene: Scene, value: Any, at: Location) -> Scene:
    if not scene.model.has_two_inputs:
        rows = at.convert(
            value, list[tuple[_Number, _Number]], tr("it must be a list of points, each [x, y]")
        )
        return _with_added(scene, Points.at(*zip(*rows, strict=True)))
    if scene.is_heat_map:
        wanted = tr("it must be a list of points, each [x₁, x₂, y]")
        triples = at.convert(value, list[tuple[_Number, _Number, _Number]], wanted)
        x, y, response = np.reshape(triples, (-1, 3)).T
        return edits.add(scene, x, y, response=response)
    wanted = tr('it must be a list of points, each [x₁, x₂, "class"]')
    rows = at.convert(value, list[tuple[_Number, _Number, _Name | int]], wanted)
    x, y, classes = ([row[column] for row in rows] for column in range(3))
    known = scene.names.every_class()[: max(scene.points.labels_present(), default=-1) + 1]
    names = [*known, *sorted(set(map(str, classes)) - set(known))]
    if len(names) > MAX_CLASSES:
        raise InputError(
            tr("{count} classes is past the limit of {limit}", count=len(names), limit=MAX_CLASSES)
        )
    new = Points.at(x, y, [names.index(str(name)) for name in classes])
    if len(names) > len(known):
        scene = scene.replace(names=scene.names.replace(classes=tuple(names)))
    return _with_added(scene, new)


def _with_added(scene: Scene, new: Points) -> Scene:
    """The points go in as they are written, unless they need other inputs or a weight."""
    if scene.is_plain:
        return edits.with_points(scene, scene.points.joined(new))
    labels = np.concatenate([scene.points.label, new.label])
    scene = edits.add(scene, new.x, new.y)
    return scene.replace(points=scene.points.replace(label=labels))


def _rectangle(value: Any, at: Location) -> Rect:
    wanted = tr("it must be four numbers: [left, right, bottom, top]")
    frame = Rect(*at.convert(value, tuple[_Number, _Number, _Number, _Number], wanted))
    scales = frame.horizontal, frame.vertical
    if not all(half > max(1e-100, 1e-12 * abs(centre)) for centre, half in scales):
        raise InputError(tr("left must be below right, and bottom below top"))
    return frame


def _axes(scene: Scene, value: Any, at: Location) -> Scene:
    names = at.convert(
        value, tuple[_Name, _Name], tr("it must be two short names: [horizontal, vertical]")
    )
    axes = scene.names.horizontal, scene.names.vertical
    x, y = (axis.replace(name=name, unit="") for axis, name in zip(axes, names, strict=True))
    return scene.replace(names=scene.names.replace(horizontal=x, vertical=y))


def _start(scene: Scene, value: Any, at: Location) -> Scene:
    start = at.convert(
        value, tuple[_Number, ...], tr("it must be a list of weights, or [] for zeros")
    )
    if len(start) not in (0, count := _weight_count(scene)):
        raise InputError(
            tr("this model has {count} weights, not {given}", count=count, given=len(start))
        )
    return choices.set_learning(scene, start=start or None)


def _weights(scene: Scene, value: Any, at: Location) -> Scene:
    weights = at.convert(
        value, tuple[_Number, ...], tr("it must be a list of weights, or [] for the best fit")
    )
    if len(weights) not in (0, count := _weight_count(scene)):
        raise InputError(
            tr("this model has {count} weights, not {given}", count=count, given=len(weights))
        )
    if weights and scene.look.step is not None:
        raise InputError(tr("weights cannot be set by hand during a learning run: use start"))
    return scene.replace(weights=weights or None)


def _on_axes(scene: Scene, value: Any, at: Location) -> Scene:
    return choices.choose_model(
        scene, scene.model.kind, at.convert(value, Literal[1, 2], tr("it must be 1 or 2"))
    )


def _length(scene: Scene, value: Any, _: Location) -> Scene:
    return choices.set_learning(scene, length=None if value == "auto" else value)


def _changed_model(scene: Scene, table: dict[str, Any], at: Location) -> Model:
    flags = {key: value for key, value in table.items() if key in _MODEL_FLAGS}
    return _apply_flags(scene, flags, at).model


def _pins(scene: Scene, value: Any, at: Location) -> Scene:
    """Set the pinned models. Each is the scene's model with the given settings changed."""
    kind = Annotated[list[Any], Meta(max_length=MAX_PINS)]
    pins = []
    for number, pin in enumerate(
        at.convert(value, kind, tr("it must be a list of up to {limit} tables", limit=MAX_PINS))
    ):
        pins.append(_changed_model(scene, (at / number).table(pin, _MODEL_FLAGS), at / number))
    return scene.replace(pins=tuple(dict.fromkeys(pins)))


def _compare(scene: Scene, value: Any, at: Location) -> Scene:
    """Lay out a comparison. Each panel has the scene's model with the given settings changed."""
    if value == []:
        return comparison.end(scene)
    kind = Annotated[list[Any], Meta(min_length=2, max_length=MAX_PANELS)]
    tables = at.convert(
        value,
        kind,
        tr("it must be a list of 2 to {limit} tables, or [] for none", limit=MAX_PANELS),
    )
    return comparison.compare(scene, [_panel(scene, t, at / n) for n, t in enumerate(tables)])


def _panel(scene: Scene, value: Any, at: Location) -> Panel:
    table = at.table(value, (*_MODEL_FLAGS, "first"))
    kind = Annotated[int, Meta(ge=0, le=MAX_POINTS)] | None
    first = (at / "first").convert(
        table.get("first"), kind, tr("it must be a whole number of points")
    )
    return Panel(_changed_model(scene, table, at), first)


def read_notation(value: Any, at: Location) -> str:
    kind = Literal["cs229", "prml", "auto"]
    notation: str = at.convert(value, kind, tr('it must be "cs229", "prml" or "auto"'))
    return notation


def _views(scene: Scene, value: Any, at: Location) -> Scene:
    scene = scene.looking(views=read_names(value, at))
    return scene if scene.look.stage in scene.look.views else _stage(scene, "canvas", at)


def _stage(scene: Scene, value: Any, at: Location) -> Scene:
    """Give the stage to a view, which opens if need be, or back to the canvas."""
    name = at.convert(value, _Name, tr('it must be the name of a view, or "canvas"'))
    if name == "canvas":
        return scene.looking(stage="", hides_canvas=False)
    return scene.looking(stage=name, views=tuple(dict.fromkeys((*scene.look.views, name))))


def _hide_canvas(scene: Scene, value: Any, at: Location) -> Scene:
    is_hidden = at.convert(value, bool, tr("it must be true or false"))
    if is_hidden and not scene.look.stage:
        raise InputError(tr("the canvas can be hidden only while a view has the stage"))
    return scene.looking(hides_canvas=is_hidden)


def _probe(scene: Scene, value: Any, at: Location) -> Scene:
    if value == []:
        return scene.looking(probe=None)
    return scene.looking(
        probe=at.convert(value, tuple[_Number, _Number], tr("it must be [x, y], or [] for none"))
    )


def _options(scene: Scene, value: Any, at: Location) -> Scene:
    """Set options. Only the window knows them, so it checks their names and values."""
    kind = dict[str, bool | int | _Number | str]
    options = at.convert(value, kind, tr("it must be a table of switches, numbers and names"))
    return scene.looking(options={**scene.look.options, **options})


def read_names(value: Any, at: Location) -> tuple[str, ...]:
    return tuple(
        dict.fromkeys(at.convert(value, list[str], tr("it must be a list of names in quotes")))
    )


ORIGINS = {"data": _data, "points": _points, "file": _file, "saved": _saved}

# In the order in which they are applied, after the model's flags.
EDITS: dict[str, Edit] = {
    "size": partial(_redraw, "size"),
    "noise": partial(_redraw, "noise"),
    "even": partial(_redraw, "even"),
    "seed": _seed,
    "hold-out": _hold_out,
    "add": _add,
    "frame": lambda scene, value, at: scene.replace(frame=_rectangle(value, at)),
    "axes": _axes,
    "start": _start,
    "length": _length,
    "weights": _weights,
    "pins": _pins,
    "compare": _compare,
    "zoom": lambda s, value, at: s.looking(view=None if value == [] else _rectangle(value, at)),
    "probe": _probe,
    "options": _options,
    "views": _views,
    "stage": _stage,
    "hide-canvas": _hide_canvas,
    "notation": lambda scene, value, at: scene.looking(notation=read_notation(value, at)),
}
