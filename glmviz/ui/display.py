"""Starts Qt, with a display or without, and says why if it cannot."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from glmviz.errors import InputError
from glmviz.text import tr

HAS_DESKTOP = sys.platform in ("win32", "darwin")  # always, on these


def _with_hint(problem: str) -> str:
    hint = tr(
        "`glmviz fit`, `glmviz render`, `glmviz slides` and `glmviz lessons` need no display."
    )
    return f"{problem} {hint}"


def start() -> None:
    """Create the QApplication. The display is checked first, since Qt aborts without one."""
    if QApplication.instance() is not None:
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or "xcb"
    needs_x = platform == "xcb" and not (HAS_DESKTOP or os.environ.get("WAYLAND_DISPLAY"))
    with _exiting_if_qt_fails(), _x_display(needs_x):
        QApplication(["glmviz"])


@contextmanager
def _x_display(is_needed: bool) -> Iterator[None]:
    """Check the X display, and stay connected: a server restarts when its last client leaves."""
    name = os.environ.get("DISPLAY")
    if is_needed and not name:
        raise InputError(_with_hint(tr("there is no display to open the window on.")))
    import ctypes

    try:
        xcb = ctypes.CDLL("libxcb.so.1") if is_needed else None
    except OSError:
        xcb = None  # Qt will say what it lacks
    if xcb is None:
        yield
        return
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    try:
        if xcb.xcb_connection_has_error(connection):
            raise InputError(_with_hint(tr("the display {name} cannot be reached.", name=name)))
        yield
    finally:
        xcb.xcb_disconnect(connection)


@contextmanager
def _exiting_if_qt_fails() -> Iterator[None]:
    """Exit with a clear message if Qt fails to start, as for a missing library."""

    def handle_message(kind: QtMsgType, _: object, text: str) -> None:
        is_fatal = kind == QtMsgType.QtFatalMsg
        problem = _with_hint(tr("Qt cannot open a window here."))
        failure = tr("glmviz: error: {message}", message=problem)
        print(failure if is_fatal else text, file=sys.stderr, flush=True)
        if is_fatal:
            os._exit(2)  # on our return, Qt would abort

    before = qInstallMessageHandler(handle_message)
    try:
        yield
    finally:
        qInstallMessageHandler(before)


def start_without_display() -> None:
    if QApplication.instance() is None:
        # Only the native platform plugins of Windows and macOS find their fonts.
        QApplication(["glmviz", *([] if HAS_DESKTOP else ["-platform", "offscreen"])])
