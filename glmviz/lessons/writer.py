"""Writes a lesson as one TOML file that holds its own scenes and points."""

import re
from pathlib import Path
from typing import Any

import msgspec
import tomlkit
from tomlkit.exceptions import InvalidStringError

from glmviz.errors import InputError
from glmviz.files.atomic import write_atomically
from glmviz.lessons import SUFFIX, is_lesson, reader, saved_scenes
from glmviz.lessons.editable import TEXTS, EditableLesson, EditableStep
from glmviz.lessons.lesson import Setup
from glmviz.lessons.prose import MAX_TEXT
from glmviz.lessons.tasks import Response
from glmviz.scene import Points
from glmviz.text import tr

PER_LINE = 4  # items of a long list
FOLD = 100  # characters in each line of a text that is too long


def save(lesson: EditableLesson, path: Path) -> None:
    """Write the lesson, mistakes and all, if the file would open again in the editor."""
    if not is_lesson(path):
        raise InputError(
            tr("Cannot write {path}: a lesson's name ends in {suffix}", path=path, suffix=SUFFIX)
        )
    content = encode(lesson)
    try:
        reader.decode(content, path)
    except InputError as error:
        raise InputError(
            tr("Cannot write {path}, as it would not open again: {error}", path=path, error=error)
        ) from error
    write_atomically(path, content)


def encode(lesson: EditableLesson) -> bytes:
    """The file's bytes. `reader.decode` reads them back, mistakes and all."""
    data: list[Points] = []
    document: dict[str, Any] = {"format": reader.VERSION, "title": _title(lesson.title)}
    if lesson.cover:
        document["cover"] = lesson.cover + 1
    document["step"] = [_step(step, data) for step in lesson.steps]
    document["data"] = [_laid_out(saved_scenes.columns_of(points), _packed) for points in data]
    return tomlkit.dumps(document).encode(errors="replace")


def _step(step: EditableStep, data: list[Points]) -> dict[str, Any]:
    table: dict[str, Any] = {key: _passage(step.texts[key]) for key in TEXTS if step.texts[key]}
    if (response := step.response) != Response():
        fields = {"response": response.kind, "choices": list(map(_passage, response.choices))}
        table |= {key: value for key, value in fields.items() if value}
        if (correct := response.correct) is not None:
            table["correct"] = int(correct) if response.kind == "choice" else correct
        if response.tolerance:
            table["tolerance"] = response.tolerance
    if step.goals:
        table["goals"] = msgspec.to_builtins(step.goals)
    if step.may_change:
        table["may-change"] = list(step.may_change)
    table["scene"] = _setup(step.setup, data)
    if step.revealed:
        table["reveal"] = _setup(step.revealed, data)
    return table


def _setup(setup: Setup, data: list[Points]) -> dict[str, Any]:
    saved = saved_scenes.table_of(setup.scene, data)
    return {"controls": list(setup.controls), "saved": _laid_out(saved, str)}


def _passage(text: str) -> Any:
    """Text in three single quotes where it can be, so that LaTeX's backslashes stay single."""
    if len(text) > MAX_TEXT:
        return _folded(text)
    try:
        is_one_line = "\n" not in text and "\\" not in text
        if is_one_line or text.startswith("\n") or text.endswith("'") or "\r" in text:
            return text
        return tomlkit.string(text, literal=True, multiline=True)
    except InvalidStringError:
        return text


def _title(text: str) -> Any:
    return _folded(text) if len(text) > MAX_TEXT else text


def _folded(text: str) -> Any:
    """Text in short lines. TOML drops a backslash that ends a line, and the spaces after it."""
    lines = (tomlkit.string(text[n : n + FOLD]).as_string() for n in range(0, len(text), FOLD))
    escaped = (re.sub(r"^\s", lambda space: f"\\u{ord(space[0]):04x}", s[1:-1]) for s in lines)
    return tomlkit.value('"""' + "\\\n".join(escaped) + '"""')


def _packed(text: str) -> Any:
    return tomlkit.string(text, literal=True)  # which is far quicker to read


def _laid_out(value: Any, quoted: Any) -> Any:
    """The value with its long lists broken into lines, and its strings made by `quoted`."""
    if isinstance(value, dict):
        return {key: _laid_out(each, quoted) for key, each in value.items()}
    if not isinstance(value, list):
        return quoted(value) if isinstance(value, str) else value
    items = [_laid_out(each, quoted) for each in value]
    if not items or isinstance(items[0], dict):
        return items
    is_short = len(items) <= PER_LINE and not isinstance(value[0], list)
    if is_short:
        return items
    array = tomlkit.array()
    for first in range(0, len(items), PER_LINE):
        array.add_line(*items[first : first + PER_LINE])
    array.add_line(indent="")
    return array
