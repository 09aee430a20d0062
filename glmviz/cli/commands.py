"""The commands. Only those that draw import Qt."""

import json
import os
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path
from typing import Any

from glmviz import tables
from glmviz.analysis.snapshot import Snapshot, solve
from glmviz.analysis.statistics.report import report
from glmviz.cli.arguments import model_flags
from glmviz.cli.summary import summary
from glmviz.errors import InputError
from glmviz.files import importing, new_inputs, scene_file
from glmviz.files.importing import Imported
from glmviz.fitting import KINDS
from glmviz.scene import Scene, choices, teaching
from glmviz.scene.flags import FLAGS, apply_flags, spelling, unused_flags
from glmviz.scene.inputs import variables
from glmviz.scene.split import rounding_note
from glmviz.tables.weighting import WEIGHTINGS
from glmviz.text import in_english, language, tr, tr_plural
from glmviz.text.translation import ENGLISH, set_language

_COLUMN_FLAGS = ("x", "y", "category", "log", *WEIGHTINGS)
_READ_OPTIONS = ("sheet", "encoding", "delimiter", "header", "decimal", "day_first", "missing")


def _read(arguments: Namespace, default: Scene | None = None, is_drawn: bool = True) -> Imported:
    """The scene that FILE, --data or --lesson names, or else `default`, before the model flags."""
    for flag, value in model_flags(arguments).items():
        FLAGS[flag].checked(flag, value)  # before a long read
    options = {name: getattr(arguments, name) for name in _READ_OPTIONS}
    is_table = arguments.file is not None and not scene_file.is_scene(arguments.file)
    if not is_table and (unused := [name for name in options if options[name] is not None]):
        flag = unused[0].replace("_", "-")
        raise InputError(
            tr("--{flag} says how to read a table's file, and there is none here", flag=flag)
        )
    columns = {flag: v for flag in _COLUMN_FLAGS if (v := getattr(arguments, flag)) is not None}
    if arguments.data is not None:
        return importing.from_name(arguments.data, arguments.model, **columns)
    if is_table:
        table = tables.read_table(arguments.file, **options)
        choice = tables.choose_columns(table, model=arguments.model, **columns)
        return importing.from_table(table, choice)
    for flag in columns:
        raise InputError(
            tr("--{flag} chooses among a table's columns, and there is no table here", flag=flag)
        )
    if arguments.lesson is not None:
        from glmviz import lessons

        step = lessons.find(arguments.lesson).steps[arguments.page]
        return Imported((step if is_drawn else step.as_written).scene)  # terms are not translated
    if scene := scene_file.load(arguments.file) if arguments.file else default:
        return Imported(scene)
    raise InputError(tr("give a FILE, --data NAME, --lesson NAME or --figure NUMBER"))


def _apply_flags(imported: Imported, arguments: Namespace) -> Imported:
    flags = model_flags(arguments)
    scene = apply_flags(imported.scene, flags)
    notes = [
        tr("--{flag} makes no difference here.", flag=spelling(flag))
        for flag in unused_flags(scene, flags)
    ]
    notes += filter(None, [rounding_note(scene)])
    return replace(imported, scene=scene, notes=(*imported.notes, *notes))


def _chosen_columns(table: tables.Table, choice: tables.Choice) -> dict[str, Any]:
    """The columns' names, by the flags that would choose them."""
    names = [column.name for column in table.columns]
    chosen = {"x": [names[j] for j in choice.x], "y": names[choice.y]}
    categories = [j for j in choice.x if j in choice.category or table.columns[j].kind == "text"]
    lists = {"category": categories, "log": choice.log}
    chosen |= {flag: [names[j] for j in columns] for flag, columns in lists.items() if columns}
    return chosen | ({choice.weights[0]: names[choice.weights[1]]} if choice.weights else {})


def fit(arguments: Namespace) -> None:
    if not arguments.json:
        snapshot, result, unused = _fitted(arguments)
        print(summary(snapshot, result, arguments.at, unused))
        return
    # Programs read JSON, so only its message is translated, and not its notes.
    try:
        with in_english():
            snapshot, result, _ = _fitted(arguments)
    except InputError:
        is_pipe = arguments.file and _is_pipe(arguments.file)  # which cannot be read twice
        if language() != ENGLISH and not is_pipe:
            _fitted(arguments)  # for the same error, translated
        raise
    print(json.dumps(result | {"message": snapshot.fit.message}))


def _is_pipe(path: Path) -> bool:
    """Whether it is there, but is neither a file nor a folder."""
    return os.access(path, os.F_OK) and not (path.is_file() or path.is_dir())


def _fitted(arguments: Namespace) -> tuple[Snapshot, dict[str, Any], list[str]]:
    """Fit, and save if asked to. Returns the fit, its report, and columns to suggest as inputs."""
    if (path := arguments.save) and not scene_file.is_scene(path):  # or it might replace a table
        raise InputError(
            tr(
                "cannot save {path}: a scene's name ends in {suffix}",
                path=path,
                suffix=scene_file.SUFFIX,
            )
        )
    imported = _apply_flags(_read(arguments, is_drawn=False), arguments)
    scene = imported.scene
    at = new_inputs.from_texts(arguments.at, variables(scene))
    snapshot = solve(scene, length=scene.look.step)
    result = report(snapshot, imported.skipped, at)
    unused = []
    if (table := imported.table) and (choice := imported.choice):
        result |= _chosen_columns(table, choice)
        if not arguments.x:
            unused = [c.name for j, c in enumerate(table.columns) if j not in choice.columns]
    result["notes"] = list(imported.notes)
    if (outside := snapshot.shown.split.outside) and (family := scene.model.family):
        note = tr_plural(
            "Skipped {count:,} row: {model} needs {support}.",
            "Skipped {count:,} rows: {model} needs {support}.",
            outside,
            model=scene.model.label,
            support=tr(family.support),
        )
        result["notes"].append(note)
    if path:
        scene_file.save(scene, path)
    return snapshot, result, unused


def render(arguments: Namespace) -> None:
    imported, output = _read(arguments), arguments.output
    if is_gif := output.suffix.lower() == ".gif":  # a GIF shows a run, so the learning flags count
        imported = replace(imported, scene=imported.scene.looking(step=0))
    imported = _apply_flags(imported, arguments)
    # And only --steps ends it early, not a saved playhead.
    scene = imported.scene.looking(step=arguments.steps) if is_gif else imported.scene
    source = imported.table and imported.table.path
    if source and output.exists() and output.samefile(source):
        raise InputError(
            tr("writing {output} would replace the table that is being read", output=output)
        )

    from glmviz.plots.theme import THEMES
    from glmviz.ui.display import start_without_display
    from glmviz.ui.export import export_picture

    start_without_display()
    if arguments.lesson is not None:
        from glmviz import lessons
        from glmviz.ui.lessons.checking import check

        check(lessons.find(arguments.lesson))
    if (view := arguments.view) is None:
        view = (arguments.figure and scene.staged_view) or "canvas"
    export_picture(scene, output, arguments.size, view, THEMES[arguments.theme])
    for note in imported.notes:
        print(note, file=sys.stderr)


def slides(arguments: Namespace) -> None:
    from glmviz import lessons

    lesson = lessons.find(arguments.lesson)

    from glmviz.plots.theme import THEMES
    from glmviz.ui.display import start_without_display
    from glmviz.ui.export import run
    from glmviz.ui.export.slides import write_slides

    start_without_display()
    run(write_slides(lesson, arguments.output, THEMES[arguments.theme]))


def grade(arguments: Namespace) -> None:
    from glmviz.cli import grading

    grading.run(arguments)


def open_window(arguments: Namespace) -> None:
    if arguments.language is None:  # first, for the notes and errors of what is read
        from glmviz.ui.languages import preferred_language

        set_language(preferred_language())
    empty = teaching.opening_scene()
    if (kind := arguments.model) in KINDS:
        empty = choices.choose_model(empty, kind, KINDS[kind].opening_inputs)
    imported = _read(arguments, empty)
    is_scene = arguments.file is not None and scene_file.is_scene(arguments.file)
    saved = (arguments.file, imported.scene) if is_scene else None
    if arguments.data:
        imported = importing.for_window(imported, arguments.data)
    imported = _apply_flags(imported, arguments)

    from glmviz.ui.application import run

    run(imported, saved, arguments.lesson, arguments.page)


def list_lessons(arguments: Namespace) -> None:
    from glmviz import lessons

    titles = {entry.name: entry.title for entry in lessons.catalogue()}
    if arguments.json:
        print(json.dumps([{"name": name, "title": title} for name, title in titles.items()]))
    else:
        width = max(map(len, titles))
        print("\n".join(f"{name:<{width}}  {title}" for name, title in titles.items()))


COMMANDS = {
    "": open_window,
    "fit": fit,
    "render": render,
    "slides": slides,
    "grade": grade,
    "lessons": list_lessons,
}
