"""Shortcuts on AZERTY, Russian and Korean keyboards, with the events that each platform sends."""

import os
import shutil
import subprocess
import sys
from itertools import takewhile

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QLineEdit, QWidget

from glmviz.scene import choices
from glmviz.ui import keyboard_layouts
from tests.ui.user import PLAIN

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
# The places of a US keyboard: the scan code on Windows, and the virtual key on macOS.
PLACES = {
    **{"1": (2, 18), "2": (3, 19), "6": (7, 22), "0": (11, 29), "-": (12, 27), "Q": (16, 12)},
    **{"E": (18, 14), "]": (27, 30), "A": (30, 0), "Z": (44, 6), "B": (48, 11), ",": (51, 43)},
    "M": (50, 46),
}


@pytest.fixture(params=["linux", "win32", "darwin"])
def press(request, user, monkeypatch):
    monkeypatch.setattr(keyboard_layouts, "PLATFORM", request.param)

    def press(place, text, held=PLAIN):
        """Qt first offers a spontaneous key as a shortcut, and QTest's keys have no codes."""
        scan, virtual = PLACES[place]
        codes = {"linux": (scan + 8, 0), "win32": (scan, 0), "darwin": (0, virtual)}[request.param]
        key, widget = ord(text.upper()), user.window.focusWidget()
        event = QKeyEvent(QEvent.Type.ShortcutOverride, key, held, *codes, 0, text)
        event.ignore()
        QApplication.sendEvent(widget, event)
        if event.isAccepted():
            QApplication.sendEvent(
                widget, QKeyEvent(QEvent.Type.KeyPress, key, held, *codes, 0, text)
            )
        elif text.isascii():
            QTest.keyClick(widget, Qt.Key(key), held)
        user.window.settle()

    return press


def test_tool_keys(user, press):
    for place, text, tool in [
        ("B", "и", "Brush"),
        ("A", "ф", "Arrow"),
        ("E", "ㄷ", "Erase"),
        ("A", "q", "Erase"),  # AZERTY's letters go by their names
        ("Q", "a", "Arrow"),
        ("B", "ㅠ", "Brush"),
    ]:
        press(place, text)
        assert user.canvas.tool.name == tool
    radius = user.canvas.tool_options.radius
    press("]", "ъ")
    assert user.canvas.tool_options.radius == pytest.approx(1.3 * radius)


def test_class_keys_on_azerty(user, press):
    user.given(choices.choose_model, "softmax", 2)
    view = user.canvas.data_transform.viewport
    for place, text, label in [("2", "é", 1), ("6", "-", 5), ("0", "à", 9), ("1", "&", 0)]:
        press(place, text)
        assert user.canvas.tool_options.class_label == label
    assert user.canvas.data_transform.viewport == view
    press("-", ")")
    assert user.canvas.data_transform.viewport.right > view.right


def test_keys_with_modifiers(user, press):
    user.click(0, 0)
    press("Z", "я", CONTROL)
    assert len(user.scene.points) == 0
    press("1", "&", CONTROL)
    assert "weights" in user.scene.look.views
    user.key("D")
    user.drag((0, 0), (0.5, 0.5))
    press("E", "У", SHIFT)
    assert (user.scene.annotations, user.canvas.tool.name) == ((), "Pen")


def test_a_focused_list_does_not_take_the_key(user, press):
    box = QComboBox(user.window.inspector)
    box.addItems(["один", "игрек"])
    box.show()
    box.setFocus()
    press("B", "и")
    assert (user.canvas.tool.name, box.currentIndex()) == ("Brush", 0)


def test_the_same_keys_still_type(user, press):
    user.key("F2")
    for place, text in [("B", "и"), ("2", "é"), ("6", "-"), ("E", "ㄷ")]:
        press(place, text)
    user.key("Return")
    assert (user.scene.axes[0].axis.name, user.canvas.tool.name) == ("иé-ㄷ", "Point")


def test_only_text_fields_turn_an_input_method_on(user):
    """Elsewhere, a Korean one would take the letters to make a syllable."""
    user.generate("sine")
    user.key("L", "C", "Ctrl+1")
    user.window.settle()
    enabled = Qt.WidgetAttribute.WA_InputMethodEnabled
    widgets = [each for each in user.window.findChildren(QWidget) if each.window() is user.window]
    takers = [each for each in widgets if each.testAttribute(enabled)]
    assert takers
    assert [each for each in takers if not isinstance(each, QLineEdit | QAbstractSpinBox)] == []


WINDOW = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from glmviz.ui import open_window

application = QApplication([])
window = open_window()
for action in window.actions():
    action.triggered.connect(lambda *_, action=action: print(action.text(), flush=True))
QTimer.singleShot(0, lambda: print(window.winId(), flush=True))
application.exec()
"""


@pytest.mark.skipif(not all(map(shutil.which, ("Xvfb", "xdotool", "setxkbmap"))), reason="needs X")
@pytest.mark.parametrize("layout", ["fr", "ru"])
def test_real_layouts_on_x(tmp_path, layout):
    start = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    with subprocess.Popen(start, **pipes) as server:
        env = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}"}
        env |= {"QT_QPA_PLATFORM": "xcb", "XDG_RUNTIME_DIR": str(tmp_path)}
        with subprocess.Popen([sys.executable, "-c", WINDOW], env=env, **pipes) as app:
            try:
                window = app.stdout.readline().strip()
                for command in (
                    "xdotool key Shift_L",  # so that the layout is set on xdotool's keyboard
                    f"setxkbmap {layout}",
                    f"xdotool windowfocus --sync {window} sleep 0.5",
                    "xdotool key 56 11 15 35 26 F1",  # B, 2, 6, ] and E
                ):
                    subprocess.run(command.split(), env=env, timeout=60, check=True)
                triggered = list(takewhile("Shortcuts".__ne__, map(str.strip, app.stdout)))
            finally:
                app.kill()
                server.terminate()
    assert triggered == ["Brush", "Class 2", "Class 6", "Larger brush", "Erase"]
