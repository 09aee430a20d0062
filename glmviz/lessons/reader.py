"""Reads a lesson's file. An error in it raises an InputError that gives its location."""

import tomllib
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from glmviz.errors import InputError
from glmviz.lessons import migration, prose
from glmviz.lessons.lesson import Lesson, Setup, Step
from glmviz.lessons.location import Location
from glmviz.lessons.setups import read_notation, set_up

VERSION = 2
MAX_BYTES = 100_000
MAX_LINE = 2_000  # tomllib's work grows with the square of a dotted key's length
MAX_STEPS = 30
MAX_TITLE = 80

PASSAGES = ("text", "question", "answer", "try")


def read(path: Path) -> Lesson:
    try:
        if path.exists() and not path.is_file():
            raise InputError(f"Cannot open {path}: it is not a file")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"Cannot open {path}: it is past the limit of {MAX_BYTES:,} bytes")
        return parse(path.read_text(encoding="utf-8-sig"), path)
    except OSError as error:
        raise InputError(f"Cannot open {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: a lesson must be saved as UTF-8 text") from error


def parse(text: str, path: Path) -> Lesson:
    """The lesson in `text`. A scene's `file` is looked for beside `path`."""
    top, document = Location(path, text), _toml(text, path)
    if "format" not in document:
        raise top.error(f"it is not a glmviz lesson, which starts with format = {VERSION}")
    version = (top / "format").convert(document["format"], Annotated[int, Meta(ge=1)], str(VERSION))
    if version > VERSION:
        raise (top / "format").error(f"it needs a newer glmviz; this one reads up to {VERSION}")
    top.table(document, ("format", "title", "lecture", "notation", "cover", "step"))
    title = _title(document, top)
    notation = None
    if "notation" in document:
        notation = read_notation(document["notation"], top / "notation")
    kind = Annotated[list[Any], Meta(min_length=1, max_length=MAX_STEPS)]
    wanted = f"from 1 to {MAX_STEPS} tables, each headed [[step]]"
    tables = (top / "step").convert(document.get("step"), kind, wanted)
    steps: list[Step] = []
    for number, table in enumerate(tables):
        previous = steps[-1].revealed if steps else None
        steps.append(_step(table, top / "step" / number, previous, notation, version))
    numbers: Any = Annotated[int, Meta(ge=1, le=len(steps))]
    wanted = f"the number of a step, from 1 to {len(steps)}"
    cover = (top / "cover").convert(document.get("cover", 1), numbers, wanted)
    lesson = Lesson(title, tuple(steps), cover - 1, top)
    return migration.from_format_1(lesson) if version == 1 else lesson


def _toml(text: str, path: Path) -> dict[str, Any]:
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > MAX_LINE:
            cause = f"it is past the limit of {MAX_LINE:,} characters"
            raise InputError(f"{path}, line {number}: {cause}")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        is_latex = "\\" in str(error) or "hex" in str(error) or "escape" in str(error)
        hint = "; put text with formulae in '''three quotes'''" * is_latex
        raise InputError(f"{path}: it is not valid TOML: {error}{hint}") from error
    except RecursionError as error:
        raise InputError(f"{path}: its brackets are nested too deeply") from error


def _title(table: dict[str, Any], at: Location) -> str:
    kind = Annotated[str, Meta(max_length=MAX_TITLE, pattern=r"\S")]
    wanted = f"given, as text of up to {MAX_TITLE} characters"
    return " ".join((at / "title").convert(table.get("title"), kind, wanted).split())


def _step(
    value: Any, at: Location, previous: Setup | None, notation: str | None, version: int
) -> Step:
    table = at.table(value, ("title", *PASSAGES, "scene", "reveal"))
    texts = []
    for key in PASSAGES:
        with (at / key).errors_here():
            texts.append(prose.parse((at / key).convert(table.get(key, ""), str, "text in quotes")))
    text, question, answer, to_try = texts
    if not text:
        raise at.error("a step needs some text")
    if bool(question) != bool(answer):
        raise at.error("a question and its answer go together")
    if "reveal" in table and not question:
        raise (at / "reveal").error("it is shown with an answer, and this step has none")
    setup = set_up(table.get("scene", {}), at / "scene", previous, notation)
    revealed = setup
    if "reveal" in table:
        revealed = set_up(table["reveal"], at / "reveal", setup, notation)
    title = _title(table, at)
    with (at / "title").errors_here():  # in format 1, a title has no formulae
        heading = prose.parse(title) if version > 1 else (prose.Span("words", title),)
    return Step(heading, text, question, answer, to_try, setup, revealed, at)
