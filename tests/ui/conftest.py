import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QSettings
from PySide6.QtWidgets import QApplication, QMainWindow

from glmviz.ui import open_window
from tests.ui.user import User


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test reads or writes the real preferences or autosaves."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    QSettings.setPath(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "config")
    )


@pytest.fixture
def user(qtbot):
    """Someone at a fresh window, with a real mouse and keyboard."""
    window = open_window()
    window.warm_up.stop()  # or its jobs would start at some moment of the test
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    window.settle()
    yield User(window)
    window.files.asks_on_closing = False
    window.close()
    for widget in QApplication.topLevelWidgets():
        if isinstance(widget, QMainWindow):
            widget.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
