import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QLocale
from PySide6.QtWidgets import QApplication, QMainWindow

from glmviz.scene import choices, edits
from glmviz.text.translation import language_codes, set_language
from glmviz.ui import open_window
from tests.ui.user import YEARS, User


@pytest.fixture(autouse=True)
def british_numbers():
    """Numbers are typed and shown as in English, wherever the tests run."""
    QLocale.setDefault(QLocale("en_GB"))


@pytest.fixture
def german(british_numbers):
    QLocale.setDefault(QLocale("de_DE"))


@pytest.fixture(params=language_codes())
def each_language(request):
    """List it before `user`."""
    set_language(request.param)
    return request.param


@pytest.fixture
def another(user):
    """Opens more windows, and closes them afterwards."""
    windows = []
    yield lambda *path: windows.append(open_window(*path)) or windows[-1]
    for window in windows:
        window.close_guard.is_enabled = False
        window.close()


@pytest.fixture
def user(qtbot):
    """Someone at a fresh window, with a real mouse and keyboard."""
    window = open_window()
    window.warm_up.stop()  # or its jobs would start at some moment of the test
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    window.settle()
    yield User(window)
    window.close_guard.is_enabled = False
    window.close()
    for widget in QApplication.topLevelWidgets():
        if isinstance(widget, QMainWindow):
            widget.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def years(user):
    """A straight line through ten years, whose frame is far from the origin."""
    noise = np.random.default_rng(1).normal(0, 4, 10)
    user.given(edits.add, YEARS, 100 + 10.3 * (YEARS - 2015) + noise)
    user.given(edits.refit_frame)
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
