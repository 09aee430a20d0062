"""What each command does. Qt is imported only by those that draw."""

import json
import math
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from glmviz import tables
from glmviz.analysis.snapshot import solve
from glmviz.analysis.statistics.report import report
from glmviz.cli.arguments import model_flags
from glmviz.cli.summary import summary
from glmviz.errors import InputError
from glmviz.files import importing, scene_file
from glmviz.files.importing import Imported
from glmviz.numerics.arrays import Array
from glmviz.scene import teaching
from glmviz.scene.flags import FLAGS, apply_flags, spelling, unused_flags
from glmviz.scene.scene import Axis, Scene
from glmviz.scene.split import rounding_note
from glmviz.tables.cells import plain, read_typed_date
from glmviz.text.formatting import counted

_READING = ("sheet", "encoding", "delimiter", "header", "decimal", "day_first", "missing")


def _read(arguments: Namespace) -> Imported | None:
    """The scene that FILE, --data or --lesson names, before the model flags."""
    given = [
        each for each in (arguments.file, arguments.data, arguments.lesson) if each is not None
    ]
    if len(given) > 1:
        raise InputError("give just one of FILE, --data and --lesson")
    for flag, value in model_flags(arguments).items():
        FLAGS[flag].checked(flag, value)  # before a long read
    options = {name: getattr(arguments, name) for name in _READING}
    is_table = arguments.file is not None and not scene_file.is_scene(arguments.file)
    if not is_table and (stray := [name for name in options if options[name] is not None]):
        flag = stray[0].replace("_", "-")
        raise InputError(f"--{flag} says how to read a table's file, and there is none here")
    if arguments.data is not None:
        return importing.from_name(arguments.data, arguments.x, arguments.y, arguments.model)
    if is_table:
        table = tables.read_table(arguments.file, **options)
        choice = tables.choose_columns(table, arguments.x, arguments.y, arguments.model)
        return importing.from_table(table, choice)
    if arguments.x or arguments.y:
        raise InputError("--x and --y choose a table's columns, and there is no table here")
    if arguments.lesson is not None:
        from glmviz import lessons

        return Imported(lessons.find(arguments.lesson).steps[0].scene)
    return Imported(scene_file.load(arguments.file)) if given else None


def _flagged(imported: Imported | None, arguments: Namespace) -> Imported:
    if imported is None:
        raise InputError("give a FILE, --data NAME or --lesson NAME")
    flags = model_flags(arguments)
    scene = apply_flags(imported.scene, flags)
    notes = [f"--{spelling(flag)} makes no difference here." for flag in unused_flags(scene, flags)]
    notes += filter(None, [rounding_note(scene)])
    return replace(imported, scene=scene, notes=(*imported.notes, *notes))


def _refuse_overwriting(source: Path | None, output: Path) -> None:
    is_table = source is not None and not scene_file.is_scene(source)
    if source and is_table and output.exists() and output.samefile(source):
        raise InputError(f"writing {output} would replace the table that is being read")


def _places(texts: list[str], scene: Scene) -> Array:
    def number(text: str, axis: Axis) -> float:
        day = read_typed_date(text) if axis.is_date else None
        with suppress(ValueError):
            return float(plain(text)) if day is None else day
        return math.nan

    axes = (scene.names.horizontal, scene.names.vertical)[: scene.model.inputs]
    places = []
    for text in texts:
        parts = text.split(",")
        places.append(list(map(number, parts, axes)))
        if len(parts) != len(axes) or not all(map(math.isfinite, places[-1])):
            wanted = "one number" if len(axes) == 1 else "two numbers, as X1,X2"
            dates = " A date is written 2024-01-31." * any(axis.is_date for axis in axes)
            raise InputError(f"--at needs {wanted} for this model, not {text!r}.{dates}")
    return np.array(places).reshape(-1, len(axes))


def fit(arguments: Namespace) -> None:
    if arguments.save and not scene_file.is_scene(arguments.save):  # or it might replace a table
        raise InputError(
            f"cannot save {arguments.save}: a scene's name ends in {scene_file.SUFFIX}"
        )
    imported = _flagged(_read(arguments), arguments)
    scene = imported.scene
    at = _places(arguments.at, scene)
    snapshot = solve(scene, length=scene.look.step)
    found = report(snapshot, imported.skipped, at)
    if imported.table and imported.choice:
        names = [column.name for column in imported.table.columns]
        found |= {"x": [names[i] for i in imported.choice.x], "y": names[imported.choice.y]}
    found["notes"] = list(imported.notes)
    if (outside := snapshot.shown.split.outside) and (family := scene.model.family):
        needs = f"{scene.model.label} needs {family.support}"
        found["notes"].append(f"Skipped {counted(outside, 'row')}: {needs}.")
    if arguments.save:
        scene_file.save(scene, arguments.save)
    print(json.dumps(found) if arguments.json else summary(snapshot, found, arguments.at))


def render(arguments: Namespace) -> None:
    is_film, imported = arguments.output.suffix.lower() == ".gif", _read(arguments)
    if is_film and imported:  # a film shows a run, so the learning flags count
        imported = replace(imported, scene=imported.scene.looking(step=0))
    imported = _flagged(imported, arguments)
    # And only --steps ends it early, not a saved playhead.
    scene = imported.scene.looking(step=arguments.steps) if is_film else imported.scene
    _refuse_overwriting(arguments.file, arguments.output)

    from glmviz.plots.theme import THEMES
    from glmviz.ui.display import start_without_display
    from glmviz.ui.export import export_picture

    start_without_display()
    if arguments.lesson is not None:
        from glmviz import lessons
        from glmviz.lessons.setups import CONTROLS
        from glmviz.ui.lessons.checking import check

        check(lessons.find(arguments.lesson), CONTROLS)
    theme = THEMES[arguments.theme]
    export_picture(scene, arguments.output, arguments.size, arguments.view, theme)
    for note in imported.notes:
        print(note, file=sys.stderr)


def open_window(arguments: Namespace) -> None:
    imported = _read(arguments) or Imported(teaching.opening_scene())
    is_scene = arguments.file is not None and scene_file.is_scene(arguments.file)
    saved = imported.scene
    if arguments.data:
        imported = importing.for_window(imported, arguments.data)
    elif arguments.file is None and arguments.lesson is None and arguments.model:
        imported = Imported(importing.empty_scene_for(arguments.model))
    imported = _flagged(imported, arguments)

    from glmviz.ui.application import run

    run(imported, (arguments.file, saved) if is_scene else None, arguments.lesson)


def list_lessons(arguments: Namespace) -> None:
    from glmviz import lessons

    found = [{"name": entry.name, "title": entry.title} for entry in lessons.catalogue()]
    if arguments.json:
        print(json.dumps(found))
        return
    width = max(len(entry["name"]) for entry in found)
    for entry in found:
        print(f"{entry['name']:<{width}}  {entry['title']}")


COMMANDS: dict[str, Callable[[Namespace], None]] = {
    "": open_window,
    "fit": fit,
    "render": render,
    "lessons": list_lessons,
}
