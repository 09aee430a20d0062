"""The files that macOS sends to the program."""

import shutil
import sys

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox

from glmviz.files import scene_file
from glmviz.resources import ASSETS
from glmviz.scene import edits, teaching
from glmviz.ui.application import open_windows
from glmviz.ui.dialogs.table_dialog import TableDialog


@pytest.fixture
def send(user):
    def send(*paths):
        for path in paths:
            QApplication.postEvent(QApplication.instance(), QFileOpenEvent(str(path)))
        QApplication.processEvents()
        for window in open_windows():
            window.settle()
        return [window for window in open_windows() if window is not user.window]

    yield send
    for window in open_windows():
        window.close_guard.is_enabled = False
        if window is not user.window:
            window.close()


@pytest.fixture
def scene(tmp_path):
    scene_file.save(edits.add(teaching.opening_scene(), [0.25], [0.5]), tmp_path / "장면.glmviz")
    return tmp_path / "장면.glmviz"


def test_a_scene_opens_in_the_empty_window_and_only_once(user, send, scene):
    assert send(scene, scene) == []
    assert (user.window.file.path, user.scene.points.x.tolist()) == (scene, [0.25])


def test_work_stays_and_the_file_gets_a_new_window(user, send, scene):
    user.click(0, 0)
    (other,) = send(scene)
    assert other.file.path == scene
    assert user.scene.points.x == pytest.approx([0], abs=0.01)


def test_several_files_get_a_window_each(user, send, scene, tmp_path):
    (table := tmp_path / "table.csv").write_text("x,y\n1,2\n2,3\n3,5\n")
    lesson = shutil.copy(ASSETS / "lessons" / "07-softmax.toml", tmp_path)
    others = send(table, lesson, scene)
    assert user.window.findChild(TableDialog).isVisible()
    shown = {(window.document.is_temporary, window.file.path) for window in others}
    assert shown == {(True, None), (False, scene)}


def test_a_bad_file_gets_a_message(user, send, scene):
    scene.write_text("nonsense")
    send(scene)
    assert scene.name in user.window.findChild(QMessageBox).text()


def test_the_command_line_and_web_addresses_are_not_opened(user, send, scene, monkeypatch, another):
    monkeypatch.setattr(sys, "orig_argv", ["python", str(scene)])
    windows = [user.window, another()]
    QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(QUrl("glmviz:nothing")))
    send(scene)
    assert [(w.file.path, w.findChild(QMessageBox)) for w in windows] == [(None, None)] * 2


def test_the_dock_has_the_icon(user):
    assert QApplication.windowIcon().pixmap(64, 64).toImage().pixelColor(32, 50).alpha() == 255
