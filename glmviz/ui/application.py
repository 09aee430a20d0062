"""Opening the window, and running it from the command line or from Python."""

import gc
import os
import signal
import sys
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QEventLoop, Qt
from PySide6.QtWidgets import QApplication

from glmviz.errors import InputError
from glmviz.files.importing import Imported
from glmviz.scene.scene import Scene
from glmviz.threads import one_blas_thread
from glmviz.ui import display, signals

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

_others: list["MainWindow"] = []  # from New Window; nothing else would keep them alive


def open_window(path: str | os.PathLike[str] | None = None) -> "MainWindow":
    """The shown main window, on a scene or a table. It needs a QApplication, and runs no loop."""
    _load_libraries()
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


@cache
def _load_libraries() -> None:
    """They leave next to no garbage as they load, and looking for it slows a launch."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        import_module("glmviz.ui.window")
    finally:
        gc.freeze()
        gc.unfreeze()  # which counts what has loaded as old, so that it is seldom searched
        if was_collecting:
            gc.enable()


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


def run(imported: Imported, saved: tuple[Path, Scene] | None, lesson: str | None) -> None:
    """The command line's window. `saved` is the scene file that `imported` came from."""
    display.start()
    from glmviz.ui import settings
    from glmviz.ui.crash_handler import CrashHandler

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # until there is work to keep
    sys.excepthook = CrashHandler()
    window = open_window()
    settings.restore_geometry(window)
    window.closed.connect(lambda: settings.remember_layout(window))
    if saved is None:  # a scene file has its own open views
        window.document.set_look(views=settings.remembered_views())
    if lesson is not None:
        window.lessons.open(lesson, imported.scene)
    elif saved is None:
        scene = imported.scene.looking(views=window.document.scene.look.views)
        window.files.adopt(replace(imported, scene=scene), None)
    else:
        window.files.adopt(imported, saved)
    with signals.handling([signal.SIGINT, *signals.fatal_signals()], _keep_work_and_die):
        QApplication.exec()
    _destroy(window)


def _keep_work_and_die(number: int) -> None:
    """Autosave every window's work, and then let the signal end the process as it would have."""
    try:
        for window in open_windows():
            window.files.keep_everything()
            window.files.autosave.end(keep=True)
    finally:
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)


def _destroy(window: "MainWindow") -> None:
    """Now, while Qt and Python are both whole, and so that it leaves the screen with no loop."""
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.processEvents()


def edit_scene(scene: Scene) -> Scene:
    """Show `scene` until its window is closed, and give it back as it then is."""
    display.start()
    window = open_window()
    window.files.adopt(Imported(scene), None)
    window.files.asks_on_closing = False  # the caller gets the work
    window.files.menu.new_window.setEnabled(False)  # it would freeze when this one closed
    loop = QEventLoop()
    window.closed.connect(loop.quit)
    with (
        signals.handling([signal.SIGINT], lambda _: loop.quit()),
        signals.handling(signals.fatal_signals(), _keep_work_and_die),
    ):
        loop.exec()
    if is_interrupted := window.isVisible():
        window.files.keep_everything()
        window.files.autosave.end(keep=True)
        window.close()
    scene = window.document.own_scene
    _destroy(window)
    if is_interrupted:
        raise KeyboardInterrupt
    return scene
