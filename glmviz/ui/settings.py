"""What is remembered from one launch to the next: recent files, and the window's layout."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QSettings

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

MAX_RECENT = 10


def _texts(key: str) -> list[str]:
    found = preferences().value(key)  # an INI file gives a list of one back as that one
    listed = found if isinstance(found, list) else [found]
    return [text for text in listed if text and isinstance(text, str)]


def recent_files() -> list[Path]:
    """The latest first."""
    return [Path(text) for text in _texts("recent")]


def note_recent(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    preferences().setValue("recent", [str(path) for path in paths][:MAX_RECENT])


def forget_recent() -> None:
    preferences().remove("recent")


def last_folder() -> Path:
    return next((path.parent for path in recent_files()), Path())


def remember_layout(window: "MainWindow") -> None:
    settings = preferences()
    if not window.isFullScreen():  # or it would open full screen without presenting
        settings.setValue("geometry", window.saveGeometry())
    settings.setValue("views", list(window.document.own_scene.look.views))


def restore_geometry(window: "MainWindow") -> None:
    if isinstance(geometry := preferences().value("geometry"), QByteArray):
        window.restoreGeometry(geometry)
    elif window.screen().availableSize().height() < window.height() + 40:  # and its title bar
        window.showMaximized()


def remembered_views() -> tuple[str, ...]:
    return tuple(_texts("views"))


def preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "glmviz", "glmviz")
