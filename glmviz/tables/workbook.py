"""Reads one sheet of an .xlsx, .xls or .ods workbook, or of a MATLAB file, in a child process.

A small file can describe an enormous sheet. The library then takes all the memory or aborts,
which must not cost the user their open scene.
"""

import io
import json
import marshal
import signal
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import numpy as np

from glmviz.checkpoints import checkpoint
from glmviz.errors import InputError
from glmviz.resources import script_runner
from glmviz.tables import limits
from glmviz.tables.chunks import NUL, Chunk
from glmviz.text import listed, quoted, tr, tr_noop

_SAVE_AS_V7 = tr_noop('In MATLAB or Octave, save its matrices again with save("-v7", …).')
_STRAY_CELL = tr_noop("Empty cells count up to the furthest filled one, so look for a stray entry.")

_ABORTED = (-signal.SIGABRT, 0xC0000409)  # how Rust exits without memory, on POSIX and Windows
# The names of all the sheets, the chosen one's name, its rows, and notes.
Sheet = tuple[tuple[str, ...], str, list[Chunk], list[str]]


def read_sheet(data: bytes, name: str | None, is_matlab: bool) -> Sheet:
    """The sheet with this name, or with a MATLAB variable of this name; by default the best."""
    if data.startswith(b"MATLAB 7.3"):
        raise _error(tr("The file is in MATLAB's version 7.3, which is not read."), _SAVE_AS_V7)
    if data.startswith(b"PK"):
        _check_unpacked_size(data)
    code, output = _run_child([is_matlab, name, limits.MAX_SHEET_CELLS, limits.MAX_BYTES], data)
    if code and code not in _ABORTED:
        raise _unreadable(is_matlab)
    stream, chunks, message = io.BytesIO(output), [], {"fault": "cells"}
    while not code and isinstance(message := marshal.load(stream), tuple):
        text, width, typed = message
        typed = {unit: np.frombuffer(values).reshape(-1, width) for unit, values in typed.items()}
        chunks.append(Chunk(text.decode(), NUL, width, typed))
    if message["fault"] == "size":
        raise limits.past_limit(limits.MAX_BYTES // 2**20, "MB")
    if message["fault"] == "cells":
        raise _error(
            tr(
                "The sheet is past the limit of {limit:,} cells or 2 GB of memory.",
                limit=limits.MAX_SHEET_CELLS,
            ),
            _STRAY_CELL,
        )
    names, unread = tuple(message["names"]), message["unread"]
    if is_matlab and not names:
        raise _error(tr("The file has no vector or matrix of real numbers."), _SAVE_AS_V7)
    if message["name"] is None:
        raise InputError(
            tr(
                "There is no sheet {name}. The sheets are {names}.",
                name=quoted(name or ""),
                names=listed(names),
            )
        )
    notes = (
        [tr("Variables that were not read: {names}.", names=listed(unread, 10))] if unread else []
    )
    return names, message["name"], chunks, notes


def _error(cause: str, advice: str) -> InputError:
    return InputError(f"{cause} {tr(advice)}")


def _unreadable(is_matlab: bool) -> InputError:
    if is_matlab:
        return _error(tr("The file is not a readable MATLAB file."), _SAVE_AS_V7)
    return _error(
        tr(
            "The file is not a readable .xlsx, .xls or .ods workbook: it is damaged, locked by a "
            "password, or past the limit of {limit:,} cells.",
            limit=limits.MAX_SHEET_CELLS,
        ),
        _STRAY_CELL,
    )


def _check_unpacked_size(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise _unreadable(is_matlab=False) from None
    if size > limits.MAX_UNPACKED_BYTES:
        raise limits.past_limit(limits.MAX_UNPACKED_BYTES // 2**20, "unpacked")


def _run_child(arguments: list[object], data: bytes) -> tuple[int, bytes]:
    """The child's exit code and output. Unlike `subprocess.run`, this can be cancelled."""
    script = Path(__file__).with_name("workbook_process.py")
    command = [*script_runner(), str(script), json.dumps(arguments)]
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process,
        ThreadPoolExecutor(1) as pool,
    ):
        if sys.platform == "linux":  # the child is still waiting for its input
            import resource

            with suppress(ValueError, OSError):  # a lower limit is already set, or none can be
                resource.prlimit(process.pid, resource.RLIMIT_AS, (limits.MAX_SHEET_MEMORY,) * 2)
        future = pool.submit(process.communicate, data)
        try:
            while not wait([future], 0.02).done:
                checkpoint()
        finally:
            process.kill()
    return process.returncode, future.result()[0]
