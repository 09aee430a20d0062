"""A student who works in Korean, types with an input method, and may change the language."""

import csv
import re

from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from glmviz import lessons
from glmviz.cli import main
from glmviz.homework import work_file
from glmviz.homework.work import Answer
from glmviz.ui.lessons.hand_in import HandInDialog
from tests.ui.files.kit import dialogs, pick_file
from tests.ui.student.kit import (
    CHALLENGE,
    CURVE,
    LESSON,
    SKETCH,
    WORDS,
    do_everything,
    go_to,
    said,
    work,
)
from tests.ui.test_language_menu import ENGLISH, KOREAN, switch


def compose(text):
    """Type as a Korean input method does, which holds back the last syllable."""
    for done, composing in zip(["", *text], text, strict=False):
        event = QInputMethodEvent(composing, [])
        event.setCommitString(done)
        QApplication.sendEvent(QApplication.focusWidget(), event)


def test_a_composed_name_and_answer_reach_the_csv_whole(korean, user, tmp_path):
    go_to(user, WORDS)
    compose("너무 뻣뻣함")
    user.push(user.window.caption.response.reveal)
    assert "내 답: 너무 뻣뻣함" in said(user)
    user.push(user.window.footer.offers["hand in"])
    [dialog] = dialogs(user.window, HandInDialog)
    assert QTest.qWaitForWindowActive(dialog)
    compose("김민준")
    user.push(dialog.save)
    pick_file(user.window, path := tmp_path / "김민준.glmwork")
    tables = []
    for code in ("ko", "en"):
        output = tmp_path / f"{code}.csv"
        main(["grade", str(LESSON), str(path), "--output", str(output), "--language", code])
        tables.append(list(csv.DictReader(output.read_text("utf-8-sig").splitlines())))
    [row] = tables[0]
    assert tables[0] == tables[1] and row["Step 4 challenge"] == "not tried"
    assert (row["Student"], row["Step 4 answer"]) == ("김민준", "너무 뻣뻣함")


def test_all_that_the_caption_adds_to_a_lesson_is_korean(korean, user):
    def english_words(text):
        return set(re.findall("[A-Za-z]{3,}", text))

    own = english_words(LESSON.read_text(encoding="utf-8").partition("[step.scene]")[0]) | {"RMSE"}
    for step in lessons.find(LESSON).steps:
        own |= english_words(" ".join(span.text for _, prose in step.passages for span in prose))
    for is_done in (False, True):
        for page in range(CHALLENGE + 1):
            go_to(user, page)
            assert english_words(said(user)) <= own | {"too", "stiff"}
        if not is_done:
            work(user).clear()
            do_everything(user)


def test_a_sketch_and_its_label_follow_a_change_of_language(user):
    go_to(user, SKETCH)
    user.drag(*CURVE)
    user = switch(user, KOREAN)
    user.drag((0.1, -0.5), (0.3, -0.6), (0.5, -0.5))
    assert len(work(user).answer(2).sketch) == 2
    user.key("PgDown")
    assert user.scene.annotations[-1].text == "내 스케치"
    user = switch(user, ENGLISH)
    assert user.scene.annotations[-1].text == "Your sketch"
    assert not user.window.lessons.edits.drafts


def test_work_on_a_bundled_lesson_goes_on_in_the_other_language(user, tmp_path):
    english = lessons.find("softmax")
    asked = next(n for n, page in enumerate(english.pages) if page.step.choices)
    user.push(go_to(user, asked, "softmax").choices[1])
    user = switch(user, KOREAN)
    assert user.window.caption.response.choices[1].isChecked()
    named = next(n for n, s in enumerate(english.steps) if "Gentoo" in s.scene.class_names)
    user.window.lessons.show_step(named)
    assert "Gentoo" not in user.scene.class_names
    user.window.lessons.actions["hand in"].trigger()
    [dialog] = dialogs(user.window, HandInDialog)
    QTest.keyClicks(dialog.name, "Ada")
    user.push(dialog.save)
    pick_file(user.window, path := tmp_path / "ada.glmwork")
    handed, page = work_file.load(path), english.pages[asked]
    assert handed.title == english.title
    assert handed.steps[page.number].answer == Answer.chosen(page.step, 2)
    assert "Gentoo" in switch(user, ENGLISH).scene.class_names
