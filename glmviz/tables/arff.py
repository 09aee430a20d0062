"""Reads Weka's ARFF. SciPy's `loadarff` refuses strings, sparse rows and non-ASCII labels."""

import re
from collections.abc import Iterator
from itertools import islice

from glmviz.checkpoints import checkpoint
from glmviz.errors import InputError
from glmviz.tables.chunks import Chunk
from glmviz.tables.limits import MAX_COLUMNS, MAX_SHEET_CELLS, past_limit
from glmviz.tables.rows import Row
from glmviz.tables.text import HEAD_ROWS
from glmviz.text import quoted, tr

_QUOTED = r"'(?:\\.|[^'\\])*'" r'|"(?:\\.|[^"\\])*"'
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[^\s,{{}}%]+")
_ATTRIBUTE = rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)"


def read_arff(texts: list[str]) -> list[Chunk] | None:
    """The attributes' names and then the instances, or None if the text is not ARFF."""
    stripped = (line.strip() for text in texts for line in text.split("\n"))
    lines = (line for line in stripped if line and not line.startswith("%"))
    if not re.match(r"(?i)@relation\b", next(lines, "")):
        return None
    rows, chunks = _rows(lines), list[Chunk]()
    while some := list(islice(rows, 1000 if chunks else HEAD_ROWS)):
        checkpoint()
        chunks.append(Chunk.from_rows(some, {}))
    return chunks


def _rows(lines: Iterator[str]) -> Iterator[Row]:
    names: Row = []
    defaults: Row = []  # for the cells that a sparse row leaves out
    while not (line := next(lines, "")).lower().startswith("@data"):
        if not line:
            raise InputError(tr("The ARFF file has no @data line."))
        if attribute := re.match(_ATTRIBUTE, line):
            name, kind = attribute.groups()
            if kind.lower().startswith("relational"):
                raise InputError(
                    tr("The ARFF attribute {name} holds a table in each row.", name=quoted(name))
                )
            names.append(_unquote(name))
            defaults.append((_cells(kind) or ["?"])[0] if kind.startswith("{") else "0")
            if len(names) > MAX_COLUMNS:
                raise past_limit(MAX_COLUMNS, "columns")
    yield names
    for count, line in enumerate(lines, 1):
        cells = _cells(line)
        if line.startswith("{"):  # {index value, …}
            if count * len(names) > MAX_SHEET_CELLS:
                raise past_limit(MAX_SHEET_CELLS, "cells")
            given, is_odd = dict(zip(cells[::2], cells[1::2], strict=False)), len(cells) % 2
            cells = [given.pop(str(j), default) for j, default in enumerate(defaults)]
            cells = [] if given or is_odd else cells
        if len(cells) != len(names):
            row = quoted(line)
            raise InputError(
                tr(
                    "The ARFF row {row} does not match the {count:,} attributes.",
                    row=row,
                    count=len(names),
                )
            )
        yield cells


def _cells(line: str) -> Row:
    return [_unquote(t) if t[0] in "'\"" else t for t in _TOKEN.findall(line) if t[0] != "%"]


def _unquote(token: str) -> str:
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if token[0] in "'\"" else token
