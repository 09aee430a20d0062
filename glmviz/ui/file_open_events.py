"""The files that macOS asks the program to open: by a double click, or a drop on the Dock."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtGui import QFileOpenEvent


def handle_file_open_events(open_file: Callable[[Path], object]) -> None:
    """Call `open_file` for each. One that launched the program comes once the event loop runs."""
    application = QCoreApplication.instance()
    assert application is not None
    # macOS also sends every path on the command line, the script's own among them.
    arguments = set(map(os.path.realpath, sys.orig_argv))

    def event(event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return type(application).event(application, event)
        if (name := event.file()) and os.path.realpath(name) not in arguments:
            open_file(Path(name))
        return True

    # An event filter here would take every event of every object through Python.
    application.event = event  # type: ignore[method-assign]
