"""Gets one sheet of an .xlsx, .xls or .ods workbook as tab-separated text.

The workbook is opened in a process of its own. A small file can describe an enormous sheet, and
the library then takes all the memory or aborts, which must not cost the user their open scene.
"""

import io
import json
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from glmviz.errors import InputError
from glmviz.pause import checkpoint
from glmviz.tables import limits
from glmviz.tables.wording import listed, quoted

_DAMAGED = "The file is not a readable .xlsx, .xls or .ods workbook"


def read_sheet(data: bytes, sheet: str | None) -> tuple[tuple[str, ...], str, bytes]:
    """The sheets' names, the name of the one that was read, and its text in UTF-8."""
    if data.startswith(b"PK"):
        try:
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                unpacked = sum(member.file_size for member in archive.infolist())
        except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
            raise InputError(f"{_DAMAGED}: {error}.") from None
        if unpacked > limits.MAX_UNPACKED_BYTES:
            raise limits.past_limit(limits.MAX_UNPACKED_BYTES // 2**20, "MB once unpacked")
    request = {
        "sheet": sheet,
        "memory": limits.MAX_SHEET_MEMORY,
        "cells": limits.MAX_SHEET_CELLS,
        "size": limits.MAX_BYTES,
    }
    script = Path(__file__).with_name("sheet_process.py")
    command = [sys.executable, "-P", "-Wignore", str(script), json.dumps(request)]
    done = _run(command, data)
    if b"memory allocation" in done.stderr or b"MemoryError" in done.stderr:
        raise _too_many_cells()
    text, _, last_line = done.stdout.rpartition(b"\0")
    if done.returncode or not last_line:
        raise InputError(f"{_DAMAGED}.")
    answer = json.loads(last_line)
    match answer.get("fault"):
        case None:
            return tuple(answer["sheets"]), answer["sheet"], text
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
        talk = pool.submit(process.communicate, data)
        try:
            while not wait([talk], 0.02).done:
                checkpoint()
        finally:
            process.kill()
    return subprocess.CompletedProcess(command, process.returncode, *talk.result())


def _too_many_cells() -> InputError:
    return InputError(
        f"The sheet is past the limit of {limits.MAX_SHEET_CELLS:,} cells or 2 GB of memory. "
        "Empty cells count up to the furthest filled one, so look for a stray entry."
    )
