"""Gets one sheet of an .xlsx, .xls or .ods workbook, or of a MATLAB file, as tab-separated text.

The file is opened in a process of its own. A small file can describe an enormous sheet, and
the library then takes all the memory or aborts, which must not cost the user their open scene.
"""

import io
import json
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from glmviz.errors import InputError
from glmviz.pause import checkpoint
from glmviz.tables import limits
from glmviz.tables.wording import listed, quoted

_DAMAGED = "The file is not a readable .xlsx, .xls or .ods workbook"
_SAVE_AS_V7 = 'In MATLAB or Octave, save its matrices again with save("-v7", …).'


class Sheet(NamedTuple):
    names: tuple[str, ...]  # of every sheet in the file
    name: str
    text: bytes  # in UTF-8
    notes: tuple[str, ...]


def read_matlab(data: bytes, sheet: str | None) -> Sheet:
    """`sheet` may be the name of any variable in it."""
    if data.startswith(b"MATLAB 7.3"):
        raise InputError(f"The file is in MATLAB's version 7.3, which is not read. {_SAVE_AS_V7}")
    damaged = f"The file is not a readable MATLAB file. {_SAVE_AS_V7}"
    return _read_in_process("matlab_process.py", data, sheet, damaged)


def read_sheet(data: bytes, sheet: str | None) -> Sheet:
    if data.startswith(b"PK"):
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                unpacked = sum(member.file_size for member in archive.infolist())
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise InputError(f"{_DAMAGED}: {error}.") from None
        if unpacked > limits.MAX_UNPACKED_BYTES:
            raise limits.past_limit(limits.MAX_UNPACKED_BYTES // 2**20, "MB once unpacked")
    return _read_in_process("sheet_process.py", data, sheet, f"{_DAMAGED}.")


def _read_in_process(script: str, data: bytes, sheet: str | None, damaged: str) -> Sheet:
    request = {"sheet": sheet, "cells": limits.MAX_SHEET_CELLS, "size": limits.MAX_BYTES}
    path = Path(__file__).with_name(script)
    done = _run([sys.executable, "-P", "-Wignore", str(path), json.dumps(request)], data)
    if b"memory allocation" in done.stderr or b"MemoryError" in done.stderr:
        raise _too_many_cells()
    text, _, last_line = done.stdout.rpartition(b"\0")
    if done.returncode or not last_line:
        raise InputError(damaged)
    answer = json.loads(last_line)
    match answer.get("fault"):
        case None:
            unread = answer.get("unread")
            notes = (f"Variables that were not read: {listed(unread, 10)}.",) if unread else ()
            return Sheet(tuple(answer["sheets"]), answer["sheet"], text, notes)
        case "empty":
            raise InputError(f"The file has no vector or matrix of real numbers. {_SAVE_AS_V7}")
        case "sheet":
            raise InputError(
                f"There is no sheet {quoted(sheet or '')}. "
                f"The sheets are {listed(answer['sheets'])}."
            )
        case "size":
            raise limits.past_limit(limits.MAX_BYTES // 2**20, "MB")
        case "cells":
            raise _too_many_cells()
        case _:  # the library gives one and the same reason for all of these
            raise InputError(
                f"{_DAMAGED}: it is damaged, locked by a password, or past the limit of "
                f"{limits.MAX_SHEET_CELLS:,} cells."
            )


def _run(command: list[str], data: bytes) -> subprocess.CompletedProcess[bytes]:
    """As `subprocess.run`, but it can be cancelled."""
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process,
        ThreadPoolExecutor(1) as pool,
    ):
        _limit_memory(process.pid)  # it is still waiting for its input
        talk = pool.submit(process.communicate, data)
        try:
            while not wait([talk], 0.02).done:
                checkpoint()
        finally:
            process.kill()
    return subprocess.CompletedProcess(command, process.returncode, *talk.result())


def _limit_memory(pid: int) -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError, OSError):  # a lower limit is already set, or none can be
            resource.prlimit(pid, resource.RLIMIT_AS, (limits.MAX_SHEET_MEMORY,) * 2)


def _too_many_cells() -> InputError:
    return InputError(
        f"The sheet is past the limit of {limits.MAX_SHEET_CELLS:,} cells or 2 GB of memory. "
        "Empty cells count up to the furthest filled one, so look for a stray entry."
    )
