"""PRML's figures as live scenes. Each is a file in the lesson format, with a step for each part."""

from functools import cache
from pathlib import Path
from string import ascii_lowercase

from glmviz.errors import InputError
from glmviz.lessons import Entry, read_entry
from glmviz.lessons.reader import read
from glmviz.lessons.translation import FIGURES
from glmviz.text import tr


@cache
def catalogue() -> tuple[Entry, ...]:
    """The figures in the book's order. Each one's name is its number there."""
    paths = sorted(FIGURES.glob("*.toml"), key=lambda path: [*map(int, path.stem.split("."))])
    return tuple(map(read_entry, paths))


def find(name: str) -> tuple[Path, int]:
    """The file and the step, from 0, of a figure such as "3.7", or a part such as "3.1b"."""
    paths = {entry.name: entry.path for entry in catalogue()}
    number = name.rstrip(ascii_lowercase)
    if number not in paths:
        raise InputError(
            tr("there is no figure {name!r}; there are {known}", name=name, known=", ".join(paths))
        )
    parts, part = list(ascii_lowercase[: len(read(paths[number]).steps)]), name[len(number) :]
    if part and part not in parts:
        known = ", ".join(number + each for each in parts) if parts[1:] else number
        raise InputError(
            tr(
                "figure {number} has no part {part!r}; give {known}",
                number=number,
                part=part,
                known=known,
            )
        )
    return paths[number], parts.index(part or "a")
