"""Lessons are TOML files. docs/lessons.md describes them, and `assets/lessons` holds ours."""

import re
import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.lessons.lesson import Lesson
from glmviz.lessons.reader import read, read_as_written
from glmviz.lessons.translation import LECTURE, LESSONS, bundled_name, translate
from glmviz.text import tr

# A suffix of its own lets a double click open a lesson, and leaves other TOML files alone.
SUFFIX = ".glmlesson"
SUFFIXES = SUFFIX, ".toml"
PATTERNS = " ".join(f"*{suffix}" for suffix in SUFFIXES)  # for a file dialog


class Entry(NamedTuple):
    name: str
    english_title: str
    english_lecture: str
    path: Path

    @property
    def title(self) -> str:
        return translate(self.name, self.english_title)

    @property
    def lecture(self) -> str:
        return translate(LECTURE, self.english_lecture)


def is_lesson(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def is_editable(path: Path) -> bool:
    """Whether the editor can open the file, which may have mistakes in its texts."""
    with suppress(InputError):
        read_as_written(path)
        return True
    return False


def file_stem(title: str) -> str:
    """A name for the files of the lesson with this title, without a suffix."""
    return "-".join(re.findall(r"\w+", re.sub("['’]", "", title.lower())))[:60] or "lesson"


def read_entry(path: Path) -> Entry:
    """A bundled file's entry. Its steps are not read."""
    keys = tomllib.loads(path.read_text(encoding="utf-8").partition("[[step]]")[0])
    return Entry(bundled_name(path) or path.stem, keys["title"], keys["lecture"], path)


@cache
def catalogue() -> tuple[Entry, ...]:
    """The bundled lessons in teaching order, which the numbers in the files' names give."""
    paths = sorted(LESSONS.glob("*.toml"))
    return tuple(map(read_entry, paths))


def find(name: str | Path) -> Lesson:
    """A bundled lesson by its name, or any lesson by its file."""
    for entry in catalogue():
        if entry.name == name:
            return read(entry.path)
    if isinstance(name, Path) or Path(name).suffix or Path(name).name != name:
        return read(Path(name))
    known = ", ".join(entry.name for entry in catalogue())
    raise InputError(
        tr("there is no lesson called {name!r}; there are {known}", name=name, known=known)
    )
