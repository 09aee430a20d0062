"""Handles an unexpected exception: logs it, autosaves, and tells the user once."""

import sys
import time
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from glmviz.ui.dialogs.prompts import message
from glmviz.ui.files.autosave import Autosave
from glmviz.ui.files.copies import data_folder

MAX_LOG_SIZE = 2**20  # bytes, past which it starts again


def _log(report: str) -> Path | None:
    path = data_folder() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        mode = "w" if path.exists() and path.stat().st_size > MAX_LOG_SIZE else "a"
        with path.open(mode, encoding="utf-8", errors="replace") as log:
            log.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}\n{report}\n")
    except OSError:
        return None
    return path


class CrashHandler:
    """A `sys.excepthook` that reports an error once, even if it recurs on every frame."""

    def __init__(self) -> None:
        self._seen: set[object] = set()

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        frames = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)]
        if (origin := (kind, *frames[-1:])) in self._seen:
            return
        self._seen.add(origin)
        sys.__excepthook__(kind, error, trace)
        log = _log("".join(traceback.format_exception(kind, error, trace)))
        summary = traceback.format_exception_only(kind, error)[-1].strip()[:300]
        QTimer.singleShot(0, lambda: self._report(summary, log))  # this may be inside a repaint

    def _report(self, summary: str, log: Path | None) -> None:
        visible = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
        windows = [window for window in visible if window.findChild(Autosave)]
        kept = [each.write_now() for window in windows for each in window.findChildren(Autosave)]
        boxes = [box for window in windows for box in window.findChildren(QMessageBox, "crash")]
        if not windows or any(box.isVisible() for box in boxes):
            return
        work = "Your work is kept." if all(kept) else "Save your work: it could not be autosaved."
        details = f"\n\nThe details are in {log}" if log else ""
        window = next((window for window in windows if window.isActiveWindow()), windows[0])
        box = message(window, f"Something went wrong in glmviz. {work}\n\n{summary}{details}")
        box.setObjectName("crash")
        box.setWindowModality(Qt.WindowModality.NonModal)
        box.show()
