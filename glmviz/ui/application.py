"""Starting Qt, and running the window from the command line or from Python."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from glmviz.errors import InputError
from glmviz.scene.importing import Imported
from glmviz.scene.scene import Scene
from glmviz.threads import one_blas_thread

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

WITHOUT = "`glmviz fit`, `glmviz render` and `glmviz lessons` need no display."
_others: list["MainWindow"] = []  # from New Window; nothing else would keep them alive


def open_window(path: str | os.PathLike[str] | None = None) -> "MainWindow":
    """The shown main window, on a scene or a table. It needs a QApplication, and runs no loop."""
    from glmviz.ui.window import MainWindow

    one_blas_thread()
    window = MainWindow()
    if path is not None:
        try:
            window.files.open_now(Path(path))
        except InputError:
            window.close()
            window.deleteLater()
            raise
    window.files.recovery.offer()
    window.show()
    return window


def open_another() -> None:
    _others.append(window := open_window())
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    window.destroyed.connect(lambda: _others.remove(window))


def open_windows() -> list["MainWindow"]:
    from glmviz.ui.window import MainWindow

    widgets = QApplication.topLevelWidgets()
    return [each for each in widgets if isinstance(each, MainWindow) and each.isVisible()]


def close_all() -> None:
    """Those with unsaved work stay to ask about it."""
    for window in open_windows():
        window.close()


def start() -> None:
    """Qt aborts the whole process if it cannot reach a display, so look before it does."""
    if QApplication.instance() is not None:
        return
    platform = os.environ.get("QT_QPA_PLATFORM") or "xcb"
    has_other_way = sys.platform in ("win32", "darwin") or os.environ.get("WAYLAND_DISPLAY")
    with _exiting_if_qt_fails(), _x_display(is_needed=platform == "xcb" and not has_other_way):
        QApplication(["glmviz"])


@contextmanager
def _x_display(is_needed: bool) -> Iterator[None]:
    """The connection is held, because an X server restarts when its last client leaves."""
    if is_needed and not os.environ.get("DISPLAY"):
        raise InputError(f"there is no display to open the window on. {WITHOUT}")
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
            raise InputError(f"the display {os.environ['DISPLAY']} cannot be reached. {WITHOUT}")
        yield
    finally:
        xcb.xcb_disconnect(connection)


@contextmanager
def _exiting_if_qt_fails() -> Iterator[None]:
    """For what cannot be told beforehand, such as a missing library."""

    def hear(kind: QtMsgType, _: object, text: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            text = f"glmviz: error: Qt cannot open a window here. {WITHOUT}"
        print(text, file=sys.stderr, flush=True)
        if kind == QtMsgType.QtFatalMsg:
            os._exit(2)  # on our return, Qt would abort

    before = qInstallMessageHandler(hear)
    try:
        yield
    finally:
        qInstallMessageHandler(before)


def start_without_display() -> None:
    if QApplication.instance() is None:
        # Windows and macOS always have a desktop, and only their own platforms find its fonts.
        has_desktop = sys.platform in ("win32", "darwin")
        QApplication(["glmviz", *([] if has_desktop else ["-platform", "offscreen"])])


def run(imported: Imported, saved: tuple[Path, Scene] | None, lesson: str | None) -> None:
    """The command line's window. `saved` is the scene file that `imported` came from."""
    start()
    from glmviz.ui.files import memory
    from glmviz.ui.files.faults import FaultHandler

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would sit on Ctrl+C
    sys.excepthook = FaultHandler()
    window = open_window()
    memory.restore_geometry(window)
    window.closed.connect(lambda: memory.remember_layout(window))
    if saved is None:  # a scene file has its own open views
        window.document.present(views=memory.remembered_views())
    if lesson is not None:
        window.lessons.open(lesson, imported.scene)
    elif saved is None:
        scene = imported.scene.looking(views=window.document.scene.look.views)
        window.files.adopt(replace(imported, scene=scene), None)
    else:
        window.files.adopt(imported, saved)
    QApplication.exec()
    _destroy(window)


def _destroy(window: "MainWindow") -> None:
    """Now, while Qt and Python are both whole, and so that it leaves the screen with no loop."""
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()


def edit_scene(scene: Scene) -> Scene:
    """Show `scene` until its window is closed, and give it back as it then is."""
    start()
    window = open_window()
    window.files.adopt(Imported(scene), None)
    window.files.asks_on_closing = False  # the caller gets the work
    window.files.menu.new_window.setEnabled(False)  # it would freeze when this one closed
    loop = QEventLoop()
    window.closed.connect(loop.quit)
    with _borrowing_python(loop):
        loop.exec()
    if is_interrupted := window.isVisible():
        window.files.autosave.end(keep=True)
        window.close()
    scene = window.document.work
    _destroy(window)
    if is_interrupted:
        raise KeyboardInterrupt
    return scene


@contextmanager
def _borrowing_python(loop: QEventLoop) -> Iterator[None]:
    """Ctrl+C ends `loop`. Afterwards the caller has its own Ctrl+C and collector back."""
    was_collecting = gc.isenabled()
    gc.disable()  # the scheduler collects, on the GUI thread, but only while a loop runs
    is_main = threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGINT, lambda *_: loop.quit()) if is_main else None
    pulse = QTimer(interval=200)
    pulse.timeout.connect(lambda: None)  # Python sees a signal only while Python runs
    pulse.start()
    try:
        yield
    finally:
        pulse.stop()
        if is_main:
            signal.signal(signal.SIGINT, before or signal.SIG_DFL)
        if was_collecting:
            gc.enable()
