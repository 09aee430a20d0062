"""Progress that outlives the window, and handing it in."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from glmviz import lessons
from glmviz.homework import work_file
from glmviz.homework.work import Answer
from glmviz.ui.files.copies import data_folder
from glmviz.ui.lessons.hand_in import HandInDialog
from tests.ui.files.kit import answer, dialogs, drop, finish, launch, pick_file
from tests.ui.student.kit import (
    CHALLENGE,
    CHOICE,
    LESSON,
    NUMBER,
    WORDS,
    do_everything,
    go_to,
    said,
    saved_files,
    set_degree,
    type_answer,
    work,
)
from tests.ui.user import User


def reopened(user, another, lesson=LESSON):
    work(user).writer.flush()
    go_to(later := User(another()), 0, lesson)
    return later


def test_all_survives_closing_and_the_first_page_offers_to_go_on(user, another):
    do_everything(user)
    steps, solution = work(user).work.steps, user.scene
    assert user.window.close()
    go_to(later := User(another()), 0)
    assert work(later).work.steps == steps and work(later).met == {3}
    assert not later.window.recovery.isVisible() and later.window.lessons.page_index == 0
    offer = later.window.footer.offers["go on"]
    assert offer.text() == "Go on from step 4"
    later.push(offer)
    assert later.window.lessons.page_index == CHALLENGE and later.scene == solution


def test_an_answer_survives_a_crash(user):
    script = """
    from glmviz.ui.files.copies import data_folder
    def act(window, user):
        user.push(window.caption.response.choices[2])
        while not list(data_folder().glob("progress/*/*.answer.glmwork")):
            QTest.qWait(20)
        os._exit(9)
    once_open(act)
    main([sys.argv[1]])
    """
    code, _, errors = finish(launch(script, LESSON))
    assert code == 9, errors
    assert go_to(user, CHOICE).choices[2].isChecked()


def test_two_windows_keep_both_their_work_and_share_a_reveal(user, another):
    first = go_to(user, CHOICE)
    second = go_to(other := User(another()), CHOICE)
    user.push(first.choices[0])
    for page in (1, NUMBER + 1):
        user.window.lessons.show_page(page)
    work(user).writer.flush()
    other.push(second.choices[1])
    other.window.lessons.show_page(NUMBER)
    type_answer(other, "0.5")
    other.window.lessons.show_page(WORDS)
    type_answer(other, "mine")
    kept = work(reopened(other, another))
    assert kept.answer(0).choice == 1 and kept.answer(1) == Answer(number=0.5, is_late=True)
    assert kept.answer(3) == Answer("mine")


def test_a_damaged_file_loses_only_itself(user, another):
    do_everything(user)
    work(user).writer.flush()
    (path,) = (each for each in saved_files("*.answer.*") if b"too stiff" in each.read_bytes())
    path.write_bytes(path.read_bytes()[:40])
    later = reopened(user, another)
    assert [work(later).is_answered(n) for n in range(4)] == [True, True, True, False]
    assert work(later).met == {3} and "could not be read" in later.note


def test_an_edited_lesson_keeps_what_still_applies(user, another, tmp_path):
    text = LESSON.read_text()
    (path := tmp_path / "set.toml").write_text(text)
    user.push(go_to(user, CHOICE, path).choices[1])
    user.key("PgDown", "PgDown")
    type_answer(user, "0.45")
    user.window.lessons.show_page(CHALLENGE)
    set_degree(user, 3)
    for old, new in (
        ("Four ways to answer", "Week 2"),
        ("one update always", "one update really always"),
        ('"Always", "Not always"', '"Not always", "Always"'),
        ("What share of the points lie above it?", "How many weights has a cubic?"),
        ('"<", 0.4', '"<", 0.1'),
    ):
        text = text.replace(old, new)
    path.write_text(text)
    kept = work(reopened(user, another, path))
    assert kept.answer(0).choice == 1 and kept.is_locked(0) and kept.answer(1) is None
    assert not kept.met and kept.scene(3).model.degree == 3


def test_start_again_asks_and_then_clears(user, another):
    do_everything(user)
    user.click(0.5, 1)
    user.menu("Lessons", "Start again…")
    answer(user.window, "Cancel")
    assert work(user).met
    user.menu("Lessons", "Start again…")
    answer(user.window, "Discard")
    assert user.window.lessons.page_index == 0 and not user.window.lessons.edits.drafts
    kept = work(reopened(user, another))
    assert not saved_files() and not kept.met and not kept.work.steps[0].is_revealed


def test_progress_that_cannot_be_written_is_reported_and_still_held(user):
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "progress").write_text("in the way")
    user.push(go_to(user, CHOICE).choices[1])
    work(user).writer.flush()
    assert "not being kept" in user.note
    user.key("Ctrl+L")
    assert go_to(user, CHOICE).choices[1].isChecked()


def test_a_preview_and_a_review_write_nothing(user):
    course, lesson = user.window.lessons, lessons.find(LESSON)
    course.preview(lesson)
    user.push(user.window.caption.response.choices[0])
    course.show_page(CHALLENGE)
    set_degree(user, 3)
    user.click(0.5, 1)
    done = work(user).work.replace(name="Ada")
    course.review(lesson, done, 1)
    assert "The student's answer: Always" in said(user)
    course.show_page(CHALLENGE)
    assert user.scene.model.degree == 3 and work(user).met == {3}
    work(user).writer.flush()
    assert not saved_files() and not course.edits.drafts
    assert not course.actions["hand in"].isEnabled()


def test_hand_in_lists_what_is_left_and_writes_one_file(user, tmp_path):
    user.push(go_to(user, CHOICE).choices[1])
    user.window.lessons.show_page(CHALLENGE)
    set_degree(user, 3)
    user.push(user.window.footer.offers["hand in"])
    [dialog] = dialogs(user.window, HandInDialog)
    assert [line[:6] for line in dialog.summary.text().splitlines()] == [
        "Step 2",
        "Step 3",
        "Step 4",
    ]
    assert not dialog.save.isEnabled()
    QTest.keyClicks(dialog.name, " O'Neil,  Ada/B ")
    QTest.keyClick(dialog.name, Qt.Key.Key_Return)
    pick_file(user.window, path := tmp_path / "ada.glmwork")
    handed = work_file.load(path)
    assert handed.name == "O'Neil, Ada/B" and handed.steps[0].answer.choice == 2
    assert handed.steps[3].scene == user.scene and not dialogs(user.window)
    user.menu("Lessons", "Hand in…")
    assert dialogs(user.window, HandInDialog)[0].name.text() == handed.name


@pytest.mark.parametrize("route", ["drop", "open"])
def test_a_lesson_file_opens_like_any_other(user, tmp_path, route):
    def open_file(path):
        if route == "drop":
            drop(user.window, path)
        else:
            user.menu("File", "Open…")
            pick_file(user.window, path)

    (broken := tmp_path / "broken.TOML").write_text("format = 2\ntitle =")
    open_file(broken)
    assert "broken.TOML" in answer(user.window, "Ok")
    open_file(LESSON)
    assert user.window.lessons.lesson.title == "Four ways to answer"
