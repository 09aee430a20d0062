"""Lessons are TOML files. docs/lessons.md describes them, and `assets/lessons` holds ours."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.lessons.lesson import Lesson
from glmviz.lessons.reader import read
from glmviz.resources import ASSETS

# A suffix of its own lets a double click open a lesson, and leaves other TOML files alone.
SUFFIX = ".glmlesson"
SUFFIXES = SUFFIX, ".toml"
PATTERNS = " ".join(f"*{suffix}" for suffix in SUFFIXES)  # for a file dialog


class Entry(NamedTuple):
    name: str
    title: str
    lecture: str
    path: Path


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def read_entry(name: str, path: Path) -> Entry:
    """A bundled file's entry. Its steps are not read."""
    keys = tomllib.loads(path.read_text(encoding="utf-8").partition("[[step]]")[0])
    return Entry(name, keys["title"], keys["lecture"], path)


@cache
def catalogue() -> tuple[Entry, ...]:
    """The bundled lessons in teaching order, which the numbers in the files' names give."""
    paths = sorted((ASSETS / "lessons").glob("*.toml"))
    return tuple(read_entry(path.stem.partition("-")[2], path) for path in paths)


def find(name: str | Path) -> Lesson:
    """A bundled lesson by its name, or any lesson by its file."""
    for entry in catalogue():
        if entry.name == name:
            return read(entry.path)
    if isinstance(name, Path) or Path(name).suffix or Path(name).name != name:
        return read(Path(name))
    known = ", ".join(entry.name for entry in catalogue())
    raise InputError(f"there is no lesson called {name!r}; there are {known}")
