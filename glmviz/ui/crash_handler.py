"""Handles an unexpected exception: logs it, autosaves, and tells the user once."""

import traceback
from types import TracebackType

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from glmviz.text import tr
from glmviz.ui.dialogs.prompts import message
from glmviz.ui.error_log import log_error
from glmviz.ui.files.autosave import Autosave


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
        details = log_error(kind, error, trace)
        QTimer.singleShot(0, lambda: self._report(details))  # this may be inside a repaint

    def _report(self, details: str) -> None:
        visible = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
        windows = [window for window in visible if window.findChild(Autosave)]
        kept = [each.write_now() for window in windows for each in window.findChildren(Autosave)]
        boxes = [box for window in windows for box in window.findChildren(QMessageBox, "crash")]
        if not windows or any(box.isVisible() for box in boxes):
            return
        if all(kept):
            text = tr("Something went wrong in glmviz. Your work is kept.")
        else:
            text = tr("Something went wrong in glmviz. Save your work: it could not be autosaved.")
        window = next((window for window in windows if window.isActiveWindow()), windows[0])
        box = message(window, f"{text}\n\n{details}")
        box.setObjectName("crash")
        box.setWindowModality(Qt.WindowModality.NonModal)
        box.show()
