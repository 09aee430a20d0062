"""Answering a question before its reveal."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from glmviz.document.tools import PointTool
from glmviz.homework.work import Answer
from glmviz.scene.annotations import PenStroke, TextLabel
from tests.ui.student.kit import (
    CHOICE,
    CURVE,
    NUMBER,
    SKETCH,
    WORDS,
    do_everything,
    go_to,
    said,
    type_answer,
    work,
)


@pytest.mark.parametrize(
    ("place", "verdict"), [(0, "Always\u2003The right answer: Not always"), (1, "That is right.")]
)
def test_a_choice_is_marked_and_is_final_after_the_reveal(user, place, verdict):
    response = go_to(user, CHOICE)
    user.push(response.choices[2])
    user.push(response.choices[place])
    assert [each.isChecked() for each in response.choices].count(True) == 1
    assert "right answer" not in said(user)
    user.key("PgDown")
    assert verdict in said(user)
    user.key("PgUp")
    for button in response.choices[:3]:
        user.push(button)
    assert work(user).answer(0).choice == place + 1 and response.choices[place].isChecked()
    assert "cannot be changed" in said(user)


def test_a_choice_by_keyboard_can_be_taken_back(user):
    go_to(user, CHOICE)
    user.window.caption.setFocus()
    user.key("Tab", "Tab", "Space")
    assert work(user).answer(0).choice == 2 and not user.window.player.is_playing
    assert "Answered" in user.window.footer.progress.dots[0].accessibleName()
    user.key("Return")
    assert work(user).answer(0) is None


def test_an_answer_after_the_reveal_is_late(user):
    response = go_to(user, CHOICE)
    user.key("PgDown", "PgUp")
    assert "marked as late" in said(user)
    user.push(response.choices[1])
    user.key("PgDown")
    assert work(user).answer(0).is_late and "after the reveal" in said(user)


def test_a_number_is_read_as_the_locale_writes_it(user, german):
    go_to(user, NUMBER)
    type_answer(user, "0,45")
    user.key("PgDown")
    assert work(user).answer(1) == Answer(number=0.45)
    assert "0,45\u2003That is right.\u2003The right answer: 0,5" in said(user)


def test_zero_is_an_answer(user):
    go_to(user, NUMBER)
    type_answer(user, "0")
    user.key("PgDown", "PgUp")
    assert work(user).is_locked(1) and user.window.caption.response.box.text() == "0"


@pytest.mark.parametrize(("text", "error"), [("half", "must be a number"), ("1e300", "too large")])
def test_what_is_not_a_number_is_explained_and_kept(user, text, error):
    response = go_to(user, NUMBER)
    type_answer(user, text)
    user.key("Return")
    assert error in said(user) and not work(user).is_answered(1)
    user.key("PgDown", "PgDown")
    go_to(user, NUMBER)
    assert response.box.text() == text and not response.box.isReadOnly()


def test_typing_reaches_no_shortcut_and_page_down_still_goes_on(user):
    response = go_to(user, WORDS)
    scene = user.scene
    type_answer(user, text := "Bend: <b>d</b> i $x$ l, r + 1. oops")
    user.key("Ctrl+Backspace", "Up", "Down")
    assert user.scene == scene and user.canvas.toolbox.chosen is PointTool
    kept = text.removesuffix("oops").strip()
    user.key("PgDown")
    assert f"Your answer: {kept}" in said(user) and not response.box.isVisible()


def test_a_projector_shows_no_empty_box(user):
    response = go_to(user, NUMBER)
    type_answer(user, "2")
    user.key("F5")
    assert response.box.isVisible()
    go_to(user, WORDS)
    assert not response.box.isVisible() and response.reveal.isVisible()


def test_a_sketch_is_drawn_redrawn_and_laid_over_the_answer(user):
    response = go_to(user, SKETCH)
    points = user.scene.points
    user.click(0.5, 1)
    assert user.scene.points is points and work(user).answer(2) is None
    user.drag(*CURVE[:2])
    user.push(response.clear)
    assert not user.scene.annotations and work(user).answer(2) is None
    user.drag(*CURVE)
    user.key("PgDown")
    stroke, label = user.scene.annotations
    assert isinstance(stroke, PenStroke) and isinstance(label, TextLabel)
    np.testing.assert_allclose(stroke.path, CURVE, atol=0.01)
    assert (label.text, user.scene.model.degree) == ("Your sketch", 3)
    assert user.canvas.toolbox.chosen is PointTool

    user.key("PgUp", "Shift+E", "PgDown")
    assert work(user).answer(2).sketch == (stroke.path,) and stroke in user.scene.annotations


def test_the_plots_keep_their_size_through_a_step(user):
    response = go_to(user, CHOICE)
    size = user.window.stage.size()
    user.push(response.choices[2])
    for key in ("PgDown", "PgUp"):
        user.key(key)
        user.window.settle()
        assert user.window.stage.size() == size
        assert user.window.caption.verticalScrollBar().maximum() == 0

    go_to(user, WORDS)
    size = user.window.stage.size()
    type_answer(user, "a great many words " * 40)
    user.key("PgDown")
    user.click(0.5, 1)
    user.window.settle()
    assert user.window.stage.size() == size


def test_homework_leaves_no_draft_to_recover(user):
    do_everything(user)
    assert not user.window.lessons.edits.drafts
    user.click(0.5, 1)
    assert user.window.lessons.edits.drafts


def test_typing_at_a_question_answers_it_and_chooses_no_tool(user):
    go_to(user, WORDS - 1)
    tool = user.window.canvas.toolbox.chosen
    user.key("PgDown")
    assert "Answer first" in said(user)
    QTest.keyClicks(user.window.focusWidget(), "because")
    assert work(user).answer(3).words == "because" and "is kept" in said(user)
    assert user.window.canvas.toolbox.chosen is tool


def test_a_lessons_keys_are_named_as_on_macos_there(user, tmp_path, monkeypatch):
    monkeypatch.setattr("glmviz.text.key_names.has_command_key", lambda: True)
    step = "title = 'Keys'\ntext = 'Press Ctrl+Z.'\nscene.data = 'sine'"
    (path := tmp_path / "keys.toml").write_text(f"format = 2\ntitle = 'Keys'\n[[step]]\n{step}")
    go_to(user, 0, path)
    assert "Press ⌘Z." in said(user)
