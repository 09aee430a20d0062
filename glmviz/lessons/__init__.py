"""Lessons are TOML files. docs/lessons.md describes them, and `assets/lessons` holds ours."""

import tomllib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from glmviz.errors import InputError
from glmviz.resources import ASSETS

if TYPE_CHECKING:
    from glmviz.lessons.lesson import Lesson

SUFFIX = ".toml"


class Entry(NamedTuple):
    name: str
    title: str
    lecture: str
    path: Path


@cache
def catalogue() -> tuple[Entry, ...]:
    """In teaching order, which is that of the numbers in front of the files' names."""
    entries = []
    for path in sorted((ASSETS / "lessons").glob(f"*{SUFFIX}")):
        head = tomllib.loads(path.read_text(encoding="utf-8").partition("[[step]]")[0])
        entries.append(Entry(path.stem.partition("-")[2], head["title"], head["lecture"], path))
    return tuple(entries)


def find(name: str | Path) -> "Lesson":
    """One of ours by its name, or anyone's by its file."""
    from glmviz.lessons.reader import read

    for entry in catalogue():
        if entry.name == name:
            return read(entry.path)
    if isinstance(name, Path) or Path(name).suffix or Path(name).name != name:
        return read(Path(name))
    known = ", ".join(entry.name for entry in catalogue())
    raise InputError(f"there is no lesson called {name!r}; there are {known}")
