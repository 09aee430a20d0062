"""Opening the window, and running it from the command line or from Python."""

import os
import signal
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from glmviz.collector import collector_paused
from glmviz.errors import InputError
from glmviz.files.importing import Imported
from glmviz.scene import Scene
from glmviz.text.translation import language
from glmviz.threads import one_blas_thread
from glmviz.ui import display, languages, settings, signals
from glmviz.ui.app_icon import set_app_icon
from glmviz.ui.file_open_events import handle_file_open_events

with collector_paused():
    from glmviz.ui.crash_handler import CrashHandler
    from glmviz.ui.files import on_disk
    from glmviz.ui.window import MainWindow

RETRY = 200  # milliseconds, after which a busy window is again asked to change its language

_extra_windows: list[MainWindow] = []  # from New Window; nothing else would keep them alive


def open_window(path: str | os.PathLike[str] | None = None) -> MainWindow:
    """The shown main window, on a scene or a table. It needs a QApplication, and runs no loop."""
    one_blas_thread()
    languages.follow_preference()
    set_app_icon()
    handle_file_open_events(_open_file)
    window = MainWindow()
    if path is not None:
        try:
            window.opener.open_now(Path(path))
        except InputError:
            window.close()
            window.deleteLater()
            raise
    _start(window)
    window.show()
    return window


def _start(window: MainWindow) -> None:
    """Connect the commands that reach beyond a newly built window, and offer any abandoned work."""
    window.file_menu.new_window_requested.connect(open_another)
    window.file_menu.quit_requested.connect(close_all)
    window.language_menu.chosen.connect(_change_language)
    window.editor_menu.offer_recovery(window.recovery)


def _change_language() -> None:
    for window in open_windows():
        QTimer.singleShot(0, window, partial(_follow_language, window))  # once the menu is done


def _follow_language(window: MainWindow) -> None:
    from glmviz.ui.rebuilding import can_rebuild, rebuild

    if window.language == language() or not window.isVisible():
        return
    if can_rebuild(window):
        rebuild(window)
        _start(window)
    else:
        QTimer.singleShot(RETRY, window, partial(_follow_language, window))


def open_another() -> MainWindow:
    _extra_windows.append(window := open_window())
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    window.destroyed.connect(lambda: _extra_windows.remove(window))
    return window


def _open_file(path: Path) -> None:
    """Show a file that macOS sends: where it is open, or in an empty window, or in a new one."""
    windows = open_windows()
    window = next((w for w in windows if w.file.path and on_disk.is_same(w.file.path, path)), None)
    if window is None and windows:
        free = (w for w in windows if w.opener.is_empty or not w.file_menu.new_window.isEnabled())
        (window := next(free, None) or open_another()).opener.open(path)
    if window:
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        window.activateWindow()


def open_windows() -> list[MainWindow]:
    widgets = QApplication.topLevelWidgets()
    return [each for each in widgets if isinstance(each, MainWindow) and each.isVisible()]


def close_all() -> None:
    """Close every window. Those with unsaved work stay open to ask about it."""
    for window in open_windows():
        window.close()


def run(
    imported: Imported, saved: tuple[Path, Scene] | None, lesson: str | Path | None, page: int = 0
) -> None:
    """The command line's window. `saved` is the scene file that `imported` came from."""
    display.start()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # until there is work to keep
    sys.excepthook = CrashHandler()
    window = open_window()
    settings.restore_geometry(window)
    window.closed.connect(lambda: settings.remember_layout(window, window.document.own_scene))
    if saved is None:  # a scene file has its own open views
        window.document.set_look(views=settings.remembered_views())
    if lesson is not None:
        window.lessons.open(lesson, imported.scene, page)
    elif saved is None:
        scene = imported.scene.looking(views=window.document.scene.look.views)
        window.opener.load(replace(imported, scene=scene), None)
    else:
        window.opener.load(imported, saved)
    with signals.handling([signal.SIGINT, *signals.fatal_signals()], _autosave_and_exit):
        QApplication.exec()
    _destroy(window)


def _autosave_and_exit(number: int) -> None:
    """Autosave every window's work, and then let the signal end the process as it would have."""
    try:
        for window in open_windows():
            window.close_guard.autosave_all()
            window.autosave.end(keep=True)
    finally:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)


def _destroy(window: MainWindow) -> None:
    """Delete the window before Qt or Python shuts down, and without an event loop."""
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()


@languages.restoring_language()
def edit_scene(scene: Scene) -> Scene:
    """Show `scene` until its window is closed, and return the edited scene."""
    display.start()
    window = open_window()
    window.opener.load(Imported(scene), None)
    window.close_guard.is_enabled = False  # the caller gets the work
    window.file_menu.new_window.setEnabled(False)  # it would freeze when this one closed
    loop = QEventLoop()
    window.closed.connect(loop.quit)
    with (
        signals.handling([signal.SIGINT], lambda _: loop.quit()),
        signals.handling(signals.fatal_signals(), _autosave_and_exit),
    ):
        loop.exec()
    if is_interrupted := window.isVisible():
        window.close_guard.autosave_all()
        window.autosave.end(keep=True)
        window.close()
    scene = window.document.own_scene
    _destroy(window)
    if is_interrupted:
        raise KeyboardInterrupt
    return scene
