"""What is remembered from one launch to the next: recent files, and the window's layout."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QWidget

from glmviz.scene import Scene

MAX_RECENT = 10
STUDENT_NAME = "student"  # the key of the name under which work was last handed in


def _texts(key: str) -> list[str]:
    value = preferences().value(key)  # an INI file gives a list of one back as that one
    listed = value if isinstance(value, list) else [value]
    return [text for text in listed if text and isinstance(text, str)]


def recent_files() -> list[Path]:
    """The recently used files, the latest first."""
    return [Path(text) for text in _texts("recent")]


def add_recent(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    preferences().setValue("recent", [str(path) for path in paths][:MAX_RECENT])


def clear_recent() -> None:
    preferences().remove("recent")


def last_folder() -> Path:
    return next((path.parent for path in recent_files()), Path())


def remember_layout(window: QWidget, scene: Scene) -> None:
    settings = preferences()
    if not window.isFullScreen():  # or it would open full screen without presenting
        settings.setValue("geometry", window.saveGeometry())
    settings.setValue("views", list(scene.look.views))


def restore_geometry(window: QWidget) -> None:
    if isinstance(geometry := preferences().value("geometry"), QByteArray):
        window.restoreGeometry(geometry)
    elif window.screen().availableSize().height() < window.height() + 40:  # and its title bar
        window.showMaximized()


def remembered_views() -> tuple[str, ...]:
    return tuple(_texts("views"))


def preferences() -> QSettings:
    return QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "glmviz", "glmviz")
