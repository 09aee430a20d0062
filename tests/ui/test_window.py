import os
import shutil
import subprocess
import sys
import time
from functools import partial

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QDialog, QTextBrowser, QToolButton

from glmviz.files import scene_file
from glmviz.plots.chart import Chart
from glmviz.plots.three_d.chart import Turnable
from glmviz.plots.views import VIEWS
from glmviz.scene import choices, edits
from glmviz.scene.teaching import opening_scene
from glmviz.ui import open_window
from glmviz.ui.painting.style import qcolor
from tests.scene.many import with_example
from tests.ui.text_boxes import text_boxes
from tests.ui.user import MODELS


def test_undo_and_redo_are_actions_with_the_standard_shortcuts(user):
    def action_for(key):
        (found,) = (
            a for a in user.window.findChildren(QAction) if QKeySequence(key) in a.shortcuts()
        )
        return found

    user.click(0, 0)
    action_for(QKeySequence.StandardKey.Undo).trigger()
    assert not len(user.scene.points)
    action_for(QKeySequence.StandardKey.Redo).trigger()
    assert len(user.scene.points) == 1


def test_no_two_actions_share_a_key(user):
    user.window.commands.lessons.aboutToShow.emit()
    keys = [key.toString() for a in user.window.findChildren(QAction) for key in a.shortcuts()]
    assert len(keys) > 50 and sorted(keys) == sorted(set(keys))


def test_opening_a_window_leaves_the_exception_hook_alone(user):
    hook = sys.excepthook
    assert open_window().close() and sys.excepthook is hook


@pytest.mark.parametrize("name", VIEWS)
def test_every_view_opens_with_every_model_on_no_points_one_and_many(user, name):
    card = user.open_view(name)
    for kind, inputs in MODELS:
        user.given(edits.clear)
        user.given(choices.choose_model, kind, inputs)
        for edit in (
            lambda s: s,
            lambda s: edits.add(s, 0.3, 1.0),
            partial(with_example, kind=kind, inputs=inputs, classes=3 if kind == "softmax" else 2),
        ):
            user.given(edit)
            if need := card.view.need(user.state):
                said = [box.text for box in text_boxes(card.block_widget)]
                assert said[0] == need.text
                # No offer may replace the responses of a heat map's points.
                has_responses = user.scene.is_heat_map and len(user.scene.points)
                assert has_responses or card.buttons[0].isVisible()
            else:
                assert len(text_boxes(card.block_widget)) > 1
        if (need := card.view.need(user.state)) and not need.offers:
            continue
        for _ in range(3):  # what it offers leads to a picture
            if card.view.need(user.state):
                user.push(card.buttons[0])
        assert not card.view.need(user.state)
        assert name == "scores" or any(
            isinstance(b, Chart | Turnable) for b in user.blocks(card.block_widget)
        )


def assert_fits(window, size):
    window.settle()
    assert (window.width(), window.height()) == size
    assert (
        window.canvas.data_transform.area.width() > 350
        and window.canvas.data_transform.area.height() > 300
    )
    for bar in (window.toolbar,):
        assert not bar.findChild(QToolButton, "qt_toolbar_ext_button").isVisible()
    inspector = window.inspector
    assert inspector.widget().width() <= inspector.viewport().width()
    assert window.playback_bar.layout().minimumSize().width() <= window.playback_bar.width()


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_everything_at_once_still_fits(user, size):
    user.window.resize(*size)
    user.generate("three-blobs")
    user.given(edits.add, 0.0, 0.0, 9)
    user.given(choices.set_model, method="bayes")
    user.given(choices.choose_rule, "stochastic")
    user.key("K", "L", *(f"Ctrl+{number}" for number in range(1, 10)))
    assert_fits(user.window, size)
    assert sum(card.isVisible() for card in user.window.views.cards.values()) > 1


def test_closing_a_card_closes_its_view(user):
    card = user.open_view("weights")
    user.push(card.close_button)
    assert user.scene.look.views == () and not user.window.views.actions["weights"].isChecked()
    assert user.open_view("weights").isVisible()


def test_presenting_is_one_key_and_escape_ends_it(user):
    window = user.window
    user.key("F5")
    user.move(0, 0)
    assert window.isFullScreen() and not window.menuBar().isVisible()
    assert window.context.theme.scale > 1 and window.canvas.pointer_marks
    assert not window.inspector.isVisible()
    assert window.inspector.controls["alpha"].box.font().pixelSize() > 13
    user.click(0, 0)
    user.key("Ctrl+Z")  # the hidden menus' keys still work
    assert not len(user.scene.points)
    user.key("Esc")
    assert window.inspector.isVisible()
    assert not window.isFullScreen() and window.context.theme.scale == 1


def test_the_theme_follows_the_system_until_it_is_set(user, monkeypatch):
    hints = QGuiApplication.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda _: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    assert user.colour_at(0.9, 1.1).max() < 60
    user.menu("View", "Theme", "Light")
    assert user.colour_at(0.9, 1.1).min() > 200
    assert not open_window().context.theme.is_dark


def test_one_key_lists_the_shortcuts(user):
    user.key("F1")
    text = user.window.findChild(QDialog).findChild(QTextBrowser).toPlainText()
    assert all(part in text for part in ("Ctrl+Z", "Brush", "Present", "Nudge"))


def test_about_and_the_icon(user):
    user.menu("Help", "About glmviz")
    assert "MIT" in user.window.findChild(QDialog).text()
    assert user.window.windowIcon().pixmap(64, 64).toImage().pixelColor(32, 50).alpha() == 255


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb")
def test_the_real_xcb_window_takes_clicks_saves_and_quits(tmp_path):
    scene_file.save(opening_scene(), path := tmp_path / "clicks.glmviz")
    start = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(
        start, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        env = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        env |= {"QT_QPA_PLATFORM": "xcb", "XDG_RUNTIME_DIR": str(tmp_path)}
        command = [sys.executable, "-m", "glmviz", str(path)]
        app = subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True)

        def xdotool(words):
            done = subprocess.run(
                ["xdotool", *words.split()], env=env, capture_output=True, timeout=60, check=True
            )
            return done.stdout.decode().split()

        try:
            window = xdotool("search --sync --onlyvisible --name clicks")[0]
            xdotool(f"windowfocus --sync {window}")
            for x in (500, 700, 900):
                xdotool(f"mousemove --window {window} {x} 350 click 1")
            xdotool(f"mousedown 1 mousemove --window {window} 900 200 mouseup 1")
            for _ in range(300):
                xdotool("key ctrl+s")
                time.sleep(0.1)
                if len(scene_file.load(path).points) == 3:
                    break
            xdotool("key ctrl+q")
            assert "Traceback" not in app.communicate(timeout=60)[1] and app.returncode == 0
        finally:
            app.kill()
            server.terminate()
    first, second, dragged = scene_file.load(path).points.y
    assert first == second < dragged - 0.3


def test_a_view_that_has_no_room_keeps_no_stale_picture_to_act_on(user):
    user.generate("sine")
    behind = user.open_view("evidence")
    user.key(*(f"Ctrl+{number}" for number in (1, 2, 3, 4, 5, 7, 8, 9)))
    user.window.settle()
    assert "evidence" in user.scene.look.views
    assert not behind.isVisible() and not behind.block_widget.charts()
    user.key(*(f"Ctrl+{number}" for number in (1, 2, 3, 4, 5, 7, 8, 9)))
    user.window.settle()
    assert behind.block_widget.charts()


def test_the_controls_follow_a_change_of_theme(user):
    inspector = user.window.inspector
    for name in ("Dark", "Light", "Dark"):
        user.menu("View", "Theme", name)
        theme, tile = user.window.context.theme, inspector.controls["basis"].box.buttons["fourier"]
        for widget, role in (
            (inspector, "window"),
            (user.window.toolbar, "window"),
            (tile, "background"),
        ):
            assert widget.grab().toImage().pixelColor(4, 20) == qcolor(theme, role)
