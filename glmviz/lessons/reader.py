"""Reads a lesson's file. An error in it raises an InputError that gives its location."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from glmviz.errors import InputError
from glmviz.lessons import migration, saved_scenes, translation
from glmviz.lessons.compiling import MAX_STEPS, compile_lesson
from glmviz.lessons.editable import TEXTS, EditableLesson, EditableStep
from glmviz.lessons.lesson import Lesson, Setup
from glmviz.lessons.location import Location
from glmviz.lessons.setups import read_names, read_notation, set_up
from glmviz.lessons.tasks import MAX_GOALS, Goal, Number, Response, ResponseKind
from glmviz.scene.points import LARGEST, Points
from glmviz.text import os_reason, tr

VERSION = 2
MAX_MB = 50  # of the file
MAX_TEXT_MB = 4  # of all but its packed points, which are far quicker to read
MAX_LINE = 2_000  # tomllib's work grows with the square of a dotted key's length

_PACKED = re.compile(r"\s*(\w+ = \[?)?('[\w+/=]{100,}+',? ?)+\]?", re.ASCII)  # columns, in base64
_RESPONSE_KEYS = ("response", "choices", "correct", "tolerance")


def read(path: Path) -> Lesson:
    """The lesson to show. A bundled one is in the user's language."""
    lesson = compile_lesson(written := read_as_written(path))
    if (shown := translation.translated(written)) is written:
        return lesson
    return translation.with_original(compile_lesson(shown), lesson)


def read_editable(path: Path) -> EditableLesson:
    """The lesson to edit, in the words that `read` shows."""
    return translation.translated(read_as_written(path))


def read_as_written(path: Path) -> EditableLesson:
    try:
        if path.exists() and not path.is_file():
            raise InputError(tr("Cannot open {path}: it is not a file", path=path))
        with path.open("rb") as file:
            return decode(file.read(MAX_MB * 10**6 + 1), path)
    except OSError as error:
        raise InputError(
            tr("Cannot open {path}: {reason}", path=path, reason=os_reason(error, path))
        ) from error


def decode(content: bytes, path: Path) -> EditableLesson:
    """The lesson in these bytes. A scene's `file` is looked for beside `path`."""
    if len(content) > MAX_MB * 10**6:
        raise InputError(
            tr("Cannot open {path}: it is past the limit of {limit} MB", path=path, limit=MAX_MB)
        )
    try:
        text = content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(
            tr("{path}, line {line}: a lesson must be saved as UTF-8 text", path=path, line=line)
        ) from error
    return _lesson(_toml(text, path), Location(path, text))


def _toml(text: str, path: Path) -> dict[str, Any]:
    unpacked = len(text)
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > MAX_LINE:
            if not _PACKED.fullmatch(line):
                cause = tr("it is past the limit of {limit:,} characters", limit=MAX_LINE)
                raise InputError(
                    tr("{path}, line {line}: {cause}", path=path, line=number, cause=cause)
                )
            unpacked -= len(line)
    if unpacked > MAX_TEXT_MB * 10**6:
        raise InputError(
            tr(
                "{path}: its text and lists are past the limit of {limit} MB",
                path=path,
                limit=MAX_TEXT_MB,
            )
        )
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        is_latex = "\\" in str(error) or "hex" in str(error) or "escape" in str(error)
        cause = tr("{path}: it is not valid TOML: {error}", path=path, error=error)
        if is_latex:
            cause = tr("{cause}; put text with formulae in '''three quotes'''", cause=cause)
        raise InputError(cause) from error
    except RecursionError as error:
        raise InputError(tr("{path}: its brackets are nested too deeply", path=path)) from error


def _lesson(document: dict[str, Any], top: Location) -> EditableLesson:
    if "format" not in document:
        raise top.error(
            tr("it is not a glmviz lesson, which starts with format = {version}", version=VERSION)
        )
    wanted = tr("it must be {version}", version=VERSION)
    version = (top / "format").convert(document["format"], Annotated[int, Meta(ge=1)], wanted)
    if version > VERSION:
        raise (top / "format").error(
            tr("it needs a newer glmviz; this one reads up to {version}", version=VERSION)
        )
    top.table(document, ("format", "title", "lecture", "notation", "cover", "step", "data"))
    notation = None
    if "notation" in document:
        notation = read_notation(document["notation"], top / "notation")
    data = [
        saved_scenes.read_points(columns, top / "data" / number)
        for number, columns in enumerate(_tables(document, top, "data", 0, 2 * MAX_STEPS))
    ]
    steps: list[EditableStep] = []
    for number, table in enumerate(_tables(document, top, "step", 1, MAX_STEPS)):
        previous = (steps[-1].revealed or steps[-1].setup) if steps else None
        steps.append(_step(table, top / "step" / number, previous, notation, data))
    numbers: Any = Annotated[int, Meta(ge=1, le=len(steps))]
    wanted = tr("it must be the number of a step, from 1 to {count}", count=len(steps))
    cover = (top / "cover").convert(document.get("cover", 1), numbers, wanted)
    lesson = EditableLesson(_text(document, "title", top), tuple(steps), cover - 1, top)
    return migration.from_format_1(lesson) if version == 1 else lesson


def _tables(document: dict[str, Any], top: Location, key: str, low: int, high: int) -> list[Any]:
    kind: Any = Annotated[list[Any], Meta(min_length=low, max_length=high)]
    wanted = tr(
        "it must be from {low} to {high} tables, each headed [[{key}]]", low=low, high=high, key=key
    )
    return list((top / key).convert(document.get(key, []), kind, wanted))


def _text(table: dict[str, Any], key: str, at: Location) -> str:
    return str((at / key).convert(table.get(key, ""), str, tr("it must be text in quotes")))


def _step(
    value: Any, at: Location, previous: Setup | None, notation: str | None, data: Sequence[Points]
) -> EditableStep:
    table = at.table(value, (*TEXTS, *_RESPONSE_KEYS, "goals", "may-change", "scene", "reveal"))
    texts = {key: _text(table, key, at) for key in TEXTS}
    setup, revealed = set_up(table.get("scene", {}), at / "scene", previous, notation, data), None
    if "reveal" in table:
        revealed = set_up(table["reveal"], at / "reveal", setup, notation, data)
    kind = Annotated[tuple[Goal, ...], Meta(max_length=MAX_GOALS)]
    wanted = tr(
        'it must be a list of up to {limit} comparisons, such as [["test-rmse", "<", 0.35]]',
        limit=MAX_GOALS,
    )
    goals = (at / "goals").convert(table.get("goals", ()), kind, wanted)
    may_change = read_names(table.get("may-change", []), at / "may-change")
    return EditableStep(texts, setup, revealed, _response(table, at), goals, may_change)


def _response(table: dict[str, Any], at: Location) -> Response:
    def value(key: str, default: Any, kind: Any, wanted: str) -> Any:
        return (at / key).convert(table.get(key, default), kind, wanted)

    implied = "choice" if "choices" in table else "number" if "correct" in table else "words"
    return Response(
        value(
            "response",
            implied,
            ResponseKind,
            tr('it must be "words", "choice", "number" or "sketch"'),
        ),
        value("choices", (), tuple[str, ...], tr("it must be a list of texts in quotes")),
        value("correct", None, Number | None, tr("it must be a number")),
        value(
            "tolerance",
            0,
            Annotated[float, Meta(ge=0, le=LARGEST)],
            tr("it must be a number, 0 or more"),
        ),
    )
