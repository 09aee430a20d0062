"""Turns Weka's ARFF into tab-separated text.

SciPy's `loadarff` is not used: it refuses string attributes, sparse rows and any label that is
not ASCII.
"""

import re
from collections.abc import Iterable, Iterator

from glmviz.errors import InputError
from glmviz.tables.limits import MAX_COLUMNS, MAX_SHEET_CELLS, past_limit
from glmviz.tables.wording import quoted

_QUOTED = r"'(?:\\.|[^'\\])*'" r'|"(?:\\.|[^"\\])*"'
_TOKEN = rf"{_QUOTED}|%.*|[^\s,{{}}%]+"
_ATTRIBUTE = rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)"


def is_arff(head: str) -> bool:
    return bool(re.match(r"(?i)(\s*+%.*+)*+\s*@relation\b", head))


def arff_as_text(pieces: Iterable[str]) -> Iterator[str]:
    """A line of the attributes' names, and then a line for each instance."""
    stripped = (line.strip() for piece in pieces for line in piece.split("\n"))
    lines = (line for line in stripped if line and not line.startswith("%"))
    names, zeros = _read_attributes(lines)
    yield "\t".join(names) + "\n"
    for count, line in enumerate(lines, 1):
        cells = _cells(line)
        if line.startswith("{"):
            if count * len(names) > MAX_SHEET_CELLS:
                raise past_limit(MAX_SHEET_CELLS, "cells")
            cells = _dense(cells, zeros)
        if len(cells) != len(names):
            raise InputError(
                f"The ARFF row {quoted(line)} does not match the {len(names):,} attributes."
            )
        yield "\t".join(cells) + "\n"


def _read_attributes(lines: Iterator[str]) -> tuple[list[str], list[str]]:
    """Each attribute's name, and the value that it has where a sparse row leaves it out."""
    names: list[str] = []
    zeros: list[str] = []
    for line in lines:
        if line.lower().startswith("@data"):
            return names, zeros
        if attribute := re.match(_ATTRIBUTE, line):
            name, kind = attribute.groups()
            if kind.lower().startswith("relational"):
                raise InputError(f"The ARFF attribute {quoted(name)} holds a table in each row.")
            names.append(_cell(name))
            zeros.append((_cells(kind) or ["?"])[0] if kind.startswith("{") else "0")
            if len(names) > MAX_COLUMNS:
                raise past_limit(MAX_COLUMNS, "columns")
    raise InputError("The ARFF file has no @data line.")


def _cells(line: str) -> list[str]:
    return [_cell(token) for token in re.findall(_TOKEN, line) if token[0] != "%"]


def _cell(token: str) -> str:
    """From ARFF's quoting to CSV's."""
    if token[0] not in "'\"":
        return token
    return '"' + re.sub(r"\\(.)", r"\1", token[1:-1]).replace('"', '""') + '"'


def _dense(pairs: list[str], zeros: list[str]) -> list[str]:
    """The cells of a sparse row, `{place value, …}`. There are none if it is malformed."""
    places, values, cells = pairs[::2], pairs[1::2], zeros.copy()
    if len(places) != len(values):
        return []
    for place, value in zip(places, values, strict=True):
        if not re.fullmatch(r"\d{1,9}", place) or int(place) >= len(cells):
            return []
        cells[int(place)] = value
    return cells
