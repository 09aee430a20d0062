"""The words on the stage: in Korean, and with macOS's keys."""

import re

import pytest
from PySide6.QtWidgets import QAbstractButton, QTextBrowser

from glmviz.plots.views import VIEWS
from glmviz.text import key_names


def has_hangul(text):
    return bool(re.search("[가-힣]", text))


def test_the_cards_buttons_are_korean(korean, user):
    user.generate("sine")
    user.key("C")
    user.document.set_look(views=(*VIEWS, "points"))
    user.window.settle()
    buttons = [b for b in user.window.stage.findChildren(QAbstractButton) if b.isVisible()]
    texts = [text for b in buttons for text in (b.text(), b.toolTip(), b.accessibleName()) if text]
    assert "캔버스" in user.canvas.accessibleName()
    assert user.window.stage.tab_row.more.text() in texts
    assert [text for text in texts if not has_hangul(text)] == []


def test_every_tool_names_its_edit_in_korean(korean, user):
    for key in "PBDAE":
        user.key(key)
        user.drag((0, 0), (0.3, 0.3))
    names = [change.name for change in user.document.undos]
    assert len(names) == 5
    assert all(map(has_hangul, names))


@pytest.mark.parametrize("is_macos", [False, True])
def test_the_list_of_shortcuts_names_the_platforms_keys(user, monkeypatch, is_macos):
    monkeypatch.setattr(key_names, "has_command_key", lambda: is_macos)
    user.key("F1")
    # The menus' own shortcuts, which come after, are named by Qt.
    canvas = user.window.findChild(QTextBrowser).toPlainText().partition("\nFile")[0]
    assert ("⌘" in canvas, "⌥" in canvas, "⇧" in canvas) == (is_macos,) * 3
    assert bool(re.search(r"(Ctrl|Alt|Shift)\+", canvas)) != is_macos
