"""Typing numbers, and keys and wheels that must not edit the scene by accident."""

import pytest
from PySide6.QtCore import QLocale, QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QSlider

from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.scene import edits
from glmviz.ui.export.dialog import PictureDialog
from glmviz.ui.widgets.numbers import localised, parse_number
from tests.ui.files.kit import answer, dialogs, pick_file, start_typing


@pytest.mark.parametrize(
    ("locale", "read", "ambiguous"),
    [
        ("C", {"10,000": 1e4, "1.250": 1.25, "0,125": 0.125, "−2": -2}, ["3,0", "1,2,3"]),
        ("en_US", {"10,000": 1e4, "1,234.5": 1234.5}, ["3,0", "1234,567", "1.234,5"]),
        ("de_DE", {"10,000": 10, "10.000": 1e4, "3,0": 3, "2.5": 2.5, "0.125": 0.125}, ["1,234.5"]),
        ("fr_FR", {"10 000": 1e4, "1,5e3": 1500, "1.250": 1.25}, ["1.234,5"]),
        ("sv_SE", {"-1,5e-3": -0.0015}, ["1,2,3"]),
    ],
)
def test_numbers_follow_the_locale(locale, read, ambiguous):
    QLocale.setDefault(QLocale(locale))
    assert {text: parse_number(text, "x") for text in read} == read
    for text in ambiguous:
        with pytest.raises(InputError, match="ambiguous"):
            parse_number(text, "x")
    for text in ("", "nan", "inf", "1e400", "1_0", "1 0", "0x10"):
        with pytest.raises(InputError, match="must be a number"):
            parse_number(text, "x")
    for number in (1.234, -1234.567, 1.234e-5, 1e21, 0.1 + 0.2):
        assert parse_number(localised(repr(number)), "x") == number


def test_a_box_reads_thousands_and_refuses_what_is_ambiguous(user):
    user.generate("sine")
    controls = user.window.inspector.controls
    user.type_into(controls["alpha"].box, "10,000")
    user.type_into(controls["size"].box, "3,0")
    assert (user.scene.model.alpha, len(user.scene.points)) == (10_000, 25)
    assert "ambiguous" in user.note and controls["size"].box.text() == "25"


def test_a_box_shows_what_it_would_read(german, user):
    user.type_into(box := user.window.inspector.controls["width"].box, "1,234")
    user.window.settle()
    assert (user.scene.model.width, box.text()) == (1.234, "1,234")


def test_enter_gives_the_keyboard_back_and_escape_drops_the_text(user):
    user.generate("sine")
    before = user.scene
    start_typing(user, "centres", "12")
    user.key("Return")
    assert user.scene.model.centres == 12
    user.key("Ctrl+Z")
    assert user.scene == before
    box = start_typing(user, "centres", "14")
    user.key("Esc", "R")
    assert (user.scene.model, box.text()) == (before.model, "9")
    assert user.scene.points != before.points


def test_editing_keys_in_a_box_leave_the_points_alone(user):
    user.generate("sine")
    user.key("Ctrl+A")
    before, box = user.scene, start_typing(user, "centres", "12")
    user.key("Ctrl+Backspace")
    assert box.text() == ""
    user.key("Backspace", "Del", "Ctrl+Del", "Up", "Shift+Down", "Ctrl+Up", "Alt+Left", "R", "K")
    assert user.scene is before and box.hasFocus()


def test_a_value_typed_without_enter_is_saved(user, tmp_path):
    start_typing(user, "centres", "12")
    user.window.save(path := tmp_path / "a.glmviz")
    assert scene_file.load(path).model.centres == 12
    start_typing(user, "centres", "13")
    user.key("Ctrl+S")
    assert scene_file.load(path).model.centres == 13
    start_typing(user, "centres", "14")
    assert not user.window.close()
    answer(user.window, "Save")
    assert scene_file.load(path).model.centres == 14


def test_a_value_typed_without_enter_is_exported(user, tmp_path):
    user.generate("sine")
    start_typing(user, "size", "7")
    user.menu("File", "Export points and predictions…")
    pick_file(user.window, path := tmp_path / "a.csv")
    user.window.settle()
    assert len(path.read_text().splitlines()) == 1 + 7


def test_a_value_typed_without_enter_survives_a_refit_and_a_switch(user):
    user.generate("sine")
    user.given(lambda scene: scene.replace(model=scene.model.replace(alpha=None)))
    start_typing(user, "alpha", "7")
    user.given(edits.add, 0.5, 1.4)
    user.push(user.window.scene_menus.learn)
    assert user.scene.model.alpha == 7 and user.window.player.is_open


def test_the_wheel_over_a_control_scrolls_and_changes_nothing(user):
    window = user.window
    user.generate("sine")
    user.key("L", "Ctrl+1")
    window.resize(1280, 480)
    window.settle()
    before, bar, scrolled = user.scene, window.inspector.verticalScrollBar(), 0
    controls = [w for kind in (QComboBox, QSlider) for w in window.findChildren(kind)]
    for control in controls:
        bar.setValue(0)
        if control.visibleRegion().contains(control.rect().center()):
            at = QPointF(control.mapTo(window, control.rect().center()))
            QTest.wheelEvent(window.windowHandle(), at, QPoint(0, -120))
            QApplication.processEvents()
            assert user.scene is before, control.accessibleName()
            assert (bar.value() > 0) == window.inspector.isAncestorOf(control)
            scrolled += bar.value() > 0
    assert scrolled >= 4


@pytest.mark.parametrize(("text", "why"), [("300,5", "ambiguous"), ("99999", "whole number")])
def test_an_exports_size_is_read_as_any_other_number(user, text, why):
    user.key("Ctrl+E")
    [dialog] = dialogs(user.window, PictureDialog)
    dialog.width_box.selectAll()
    QTest.keyClicks(dialog.width_box, text + "\r")
    assert dialog.isVisible() and why in dialog.problem.text() and not dialog.save.isEnabled()
    dialog.width_box.selectAll()
    QTest.keyClicks(dialog.width_box, "1,200")
    assert dialog.width_box.value() == 1200 and dialog.save.isEnabled()
