"""The log of unexpected exceptions."""

import sys
import time
import traceback
from pathlib import Path
from types import TracebackType

from glmviz.text import tr
from glmviz.ui.files.copies import data_folder

MAX_LOG_SIZE = 2**20  # bytes, past which it starts again


def _append(report: str) -> Path | None:
    path = data_folder() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        mode = "w" if path.exists() and path.stat().st_size > MAX_LOG_SIZE else "a"
        with path.open(mode, encoding="utf-8", errors="replace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{report}\n")
    except OSError:
        return None
    return path


def log_error(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> str:
    """Print and log an exception. Returns its summary and the log's place, for the user."""
    sys.__excepthook__(kind, error, trace)
    log = _append("".join(traceback.format_exception(kind, error, trace)))
    summary = traceback.format_exception_only(kind, error)[-1].strip()[:300]
    return summary + "\n\n" + tr("The details are in {path}", path=log) if log else summary
