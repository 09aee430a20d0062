"""Starting Qt, and running the window from the command line or from Python."""

import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from glmviz.errors import InputError
from glmviz.scene.importing import Imported
from glmviz.scene.scene import Scene

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow


def open_window(path: str | os.PathLike[str] | None = None) -> "MainWindow":
    """The shown main window, on a scene or a table. It needs a QApplication, and runs no loop."""
    from glmviz.ui.window import MainWindow

    window = MainWindow()
    if path is not None:
        window.files.open_now(Path(path))
    window.show()
    return window


def start() -> None:
    if QApplication.instance() is not None:
        return
    ways = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform not in ("win32", "darwin") and not any(map(os.environ.get, ways)):
        raise InputError(
            "there is no display to open the window on. "
            "`glmviz fit`, `glmviz render` and `glmviz lessons` need none."
        )
    QApplication(["glmviz"])


def start_without_display() -> None:
    if QApplication.instance() is None:
        # Windows and macOS always have a desktop, and only their own platforms find its fonts.
        has_desktop = sys.platform in ("win32", "darwin")
        QApplication(["glmviz", *([] if has_desktop else ["-platform", "offscreen"])])


def run(imported: Imported, saved: tuple[Path, Scene] | None, lesson: str | None) -> None:
    """The command line's window. `saved` is the scene file that `imported` came from."""
    start()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would sit on Ctrl+C
    window = open_window()
    if lesson is None:
        window.files.adopt(imported, saved)
    else:
        window.lessons.open(lesson, imported.scene)
    QApplication.exec()


def edit_scene(scene: Scene) -> Scene:
    """Show `scene` until its window is closed, and give it back as it then is."""
    start()
    window = open_window()
    window.files.adopt(Imported(scene), None)
    window.files.asks_on_closing = False  # the caller gets the work
    loop = QEventLoop()
    window.closed.connect(loop.quit)
    loop.exec()
    window.deleteLater()
    return window.document.scene
