"""The process that `workbook.py` starts for a MATLAB file. It answers as `sheet_process.py` does.

Variables with the same number of rows stand side by side, as one sheet.
"""

import csv
import io
import json
import os
import re
import sys
from collections.abc import Iterator
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each thread's buffer would count against the memory

import numpy as np
from numpy.typing import NDArray
from scipy.io import loadmat
from scipy.sparse import issparse

Matrices = dict[str, NDArray[Any]]


def variables(struct: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each variable with its name, and each field of a structure as `structure.field`."""
    for name, value in struct.items():
        if isinstance(value, dict):
            yield from variables(value, f"{prefix}{name}.")
        elif not name.startswith("__"):
            yield prefix + name, value


def as_matrix(value: Any) -> NDArray[Any] | None:
    """A vector or matrix of real numbers or of strings, with a vector as a column. Else None."""
    array = value.toarray() if issparse(value) else np.asarray(value, getattr(value, "dtype", "O"))
    if array.ndim not in (1, 2) or array.size < 2:
        return None
    if array.dtype.kind == "O" and all(isinstance(cell, str) for cell in array.flat):
        array = array.astype(str)
    if array.dtype.kind not in "biufU":
        return None
    return array.reshape(-1, 1) if array.size in array.shape else array


def group(matrices: Matrices) -> list[Matrices]:
    """By their number of rows, but with a pair such as Xtest and ytest on its own."""
    lengths = {len(matrix) for matrix in matrices.values() if matrix.shape[1] == 1}
    names = {name.lower() for name in matrices}
    groups: dict[tuple[int, str], Matrices] = {}
    for name, matrix in matrices.items():
        if len(matrix) not in lengths and matrix.shape[1] in lengths:
            matrix = matrix.T  # it has a column for each point
        suffix = name[1:].lower()
        is_pair = re.match("[xXyY]", name) and {f"x{suffix}", f"y{suffix}"} <= names
        groups.setdefault((len(matrix), suffix if is_pair else ""), {})[name] = matrix
    return list(groups.values())


def merit(sheet: Matrices) -> tuple[bool, bool, int]:
    width = sum(matrix.shape[1] for matrix in sheet.values())
    return width > 1, "y" in map(str.lower, sheet), len(next(iter(sheet.values())))


def write_sheet(request: dict[str, Any]) -> dict[str, Any]:
    contents = dict(variables(loadmat(io.BytesIO(sys.stdin.buffer.read()), simplify_cells=True)))
    found = {name: as_matrix(value) for name, value in contents.items()}
    matrices = {name: matrix for name, matrix in found.items() if matrix is not None}
    sheets = {", ".join(each): each for each in group(matrices)}
    if not sheets:
        return {"fault": "empty"}
    name = max(sheets, key=lambda name: merit(sheets[name]))
    if (wanted := request["sheet"]) is not None:
        name = next((name for name in sheets if wanted in (name, *sheets[name])), "")
        if not name:
            return {"fault": "sheet", "sheets": list(sheets)}
    sheet = sheets[name]
    if sum(matrix.size for matrix in sheet.values()) > request["cells"]:
        return {"fault": "cells"}
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(
        f"{variable}{j + 1}" if matrix.shape[1] > 1 else variable
        for variable, matrix in sheet.items()
        for j in range(matrix.shape[1])
    )
    for parts in zip(*sheet.values(), strict=True):
        writer.writerow(cell for part in parts for cell in part.tolist())
        if text.tell() > request["size"]:
            return {"fault": "size"}
    sys.stdout.buffer.write(text.getvalue().encode(errors="replace"))
    return {"sheets": list(sheets), "sheet": name, "unread": [n for n in found if n not in sheet]}


if __name__ == "__main__":
    answer = write_sheet(json.loads(sys.argv[1]))
    sys.stdout.buffer.write(b"\0" + json.dumps(answer).encode())
