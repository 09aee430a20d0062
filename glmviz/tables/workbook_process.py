"""The child process of `workbook.py`, which reads one sheet of a workbook or a MATLAB file.

The file comes on standard input. Blocks of rows are marshalled to standard output, and then a
summary. glmviz is not imported, and each library only when needed, so that it starts quickly.
"""

import io
import json
import marshal
import math
import os
import re
import sys
from array import array
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import chain, islice
from typing import Any
from unicodedata import normalize

# The names of all sheets, the chosen one's name, its number of cells, and its rows.
Sheet = tuple[list[str], str | None, int, Iterator[list[Any]]]
EPOCH = datetime(1970, 1, 1)


def open_workbook(file: io.BytesIO, name: str | None, unread: list[str]) -> Sheet:
    """By default, the first visible sheet with rows of numbers, or else the longest."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    def has_numbers(name: str) -> bool:
        sheet = book.get_sheet_by_name(name)
        rows = islice(sheet.iter_rows(), 200) if sheet.width > 1 else ()
        return sum(any(isinstance(cell, int | float) for cell in row) for row in rows) > 2

    book = CalamineWorkbook.from_filelike(file)
    tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    names = [tab.name for tab in tabs]
    if name is None:
        shown = [tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible] or names
        name = next((each for each in shown if len(shown) == 1 or has_numbers(each)), None)
        name = name or max(shown, key=lambda each: book.get_sheet_by_name(each).height)
    elif name not in names:  # a sheet that is named after a file on macOS is spelled in parts
        spellings = {normalize("NFC", each): each for each in names}
        if (name := spellings.get(normalize("NFC", name))) is None:
            return names, None, 0, iter(())
    sheet = book.get_sheet_by_name(name)
    return names, name, sheet.height * sheet.width, sheet.iter_rows() if sheet.height else iter(())


def open_matlab(file: io.BytesIO, wanted: str | None, unread: list[str]) -> Sheet:
    """Variables with equally many rows form a sheet. The others' names are added to `unread`."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each thread's buffer would count against the memory
    from scipy.io import loadmat

    def score(name: str) -> tuple[bool, bool, int]:
        heights, widths = zip(*(matrix.shape for matrix in sheets[name].values()), strict=True)
        return sum(widths) > 1, "y" in map(str.lower, sheets[name]), heights[0]

    variables = dict(matrices_in(loadmat(file, simplify_cells=True)))
    groups = group_matrices({name: each for name, each in variables.items() if each is not None})
    sheets = {", ".join(group): group for group in groups}
    named = [name for name in sheets if wanted in (None, name, *sheets[name])]
    if not named:
        return list(sheets), None, 0, iter(())
    sheet = sheets[name := max(named, key=score)]
    unread += [variable for variable in variables if variable not in sheet]
    header = [
        f"{variable}{j + 1}" if matrix.shape[1] > 1 else variable
        for variable, matrix in sheet.items()
        for j in range(matrix.shape[1])
    ]
    rows = ([c for part in row for c in part.tolist()] for row in zip(*sheet.values(), strict=True))
    return list(sheets), name, sum(each.size for each in sheet.values()), chain([header], rows)


def matrices_in(struct: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each variable, or `structure.field`, as a matrix of reals or strings, or else as None."""
    import numpy as np

    for name, value in struct.items():
        if isinstance(value, dict):
            yield from matrices_in(value, f"{prefix}{name}.")
        elif not name.startswith("__"):
            value = value.toarray() if hasattr(value, "toarray") else value
            matrix = np.asarray(value, getattr(value, "dtype", "O"))
            is_table = matrix.ndim in (1, 2) and matrix.size > 1
            if matrix.size in matrix.shape:
                matrix = matrix.reshape(-1, 1)
            has_cells = matrix.dtype.kind in "biufU" or all(isinstance(c, str) for c in matrix.flat)
            yield prefix + name, matrix if is_table and has_cells else None


def group_matrices(matrices: dict[str, Any]) -> list[dict[str, Any]]:
    """Group by the number of rows, but with a pair such as Xtest and ytest on its own."""
    lengths = {len(matrix) for matrix in matrices.values() if matrix.shape[1] == 1}
    names = {name.lower() for name in matrices}
    groups: dict[tuple[int, str], dict[str, Any]] = {}
    for name, matrix in matrices.items():
        if len(matrix) not in lengths and matrix.shape[1] in lengths:
            matrix = matrix.T  # it has a column for each point
        suffix = name[1:].lower()
        is_pair = re.match("[xXyY]", name) and {f"x{suffix}", f"y{suffix}"} <= names
        groups.setdefault((len(matrix), suffix if is_pair else ""), {})[name] = matrix
    return list(groups.values())


def encode(cells: list[Any]) -> tuple[bytes, dict[str, bytes]]:
    """The cells' text joined by NUL, and the values of the typed ones, as `Chunk` holds them."""
    typed: dict[str, array[float]] = defaultdict(lambda: array("d", [math.nan]) * len(cells))
    texts = []
    for i, cell in enumerate(cells):
        if type(cell) in (float, int):
            typed[""][i], cell = cell, repr(cell).removesuffix(".0")
        elif isinstance(cell, date):
            timestamp = cell if isinstance(cell, datetime) else datetime.combine(cell, time())
            typed["date"][i] = (timestamp - EPOCH) / timedelta(days=1)
        elif isinstance(cell, time):
            typed["s"][i] = (datetime.combine(EPOCH, cell) - EPOCH).total_seconds()
        elif isinstance(cell, timedelta):
            typed["s"][i], cell = cell.total_seconds(), f"{cell.total_seconds():.12g} s"
        texts.append(str(cell).replace("\0", ""))
    return "\0".join(texts).encode(errors="replace"), {u: v.tobytes() for u, v in typed.items()}


def write_sheet(is_matlab: bool, name: str | None, max_cells: int, max_size: int) -> dict[str, Any]:
    """Write the chunks, and return the summary."""
    unread: list[str] = []
    file = io.BytesIO(sys.stdin.buffer.read())
    names, name, count, rows = (open_matlab if is_matlab else open_workbook)(file, name, unread)
    if count > max_cells:
        return {"fault": "cells"}
    size, height = 0, 200
    while chunk := list(islice(rows, height)):
        text, typed = encode(list(chain.from_iterable(chunk)))
        marshal.dump((text, len(chunk[0]), typed), sys.stdout.buffer)
        size, height = size + len(text), 8000 // len(chunk[0]) + 1
        if size > max_size:
            return {"fault": "size"}
    return {"fault": None, "names": names, "name": name, "unread": unread}


if __name__ == "__main__":
    try:
        summary = write_sheet(*json.loads(sys.argv[1]))
    except MemoryError:
        summary = {"fault": "cells"}
    marshal.dump(summary, sys.stdout.buffer)
