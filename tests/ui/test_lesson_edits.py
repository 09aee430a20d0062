"""What the user does inside a lesson is kept."""

import pytest
from PySide6.QtGui import QGuiApplication

from glmviz import lessons
from glmviz.files import scene_file
from glmviz.ui.files.copies import data_folder
from tests.lessons.test_reader import EXAMPLE
from tests.ui.files.kit import answer, button_in, copies, dialogs, offer_in, press, start_typing

LESSON = "least-squares"


def edit(user, name=LESSON):
    user.window.lessons.open(name)
    user.window.settle()
    user.drag_on(user.canvas.viewport(), [user.canvas.data_transform.area.topLeft() * 1.5])
    assert user.document.undos
    return user.scene


def paste(user, qtbot):
    QGuiApplication.clipboard().setText("a\tb\n1\t2.5\n2\t3.5\n3\t7.25\n")
    user.key("Ctrl+V")
    [dialog] = dialogs(user.window)
    qtbot.waitUntil(dialog.ok.isEnabled)
    press(dialog.ok, user.window)
    assert user.scene.points.y.tolist() == [2.5, 3.5, 7.25]
    return user.scene


def test_paging_alone_keeps_nothing_and_asks_nothing(user):
    user.window.lessons.open(LESSON)
    user.key(*["PgDown"] * 12, "Space", "Ctrl+1", "PgUp", "Ctrl+R")
    assert user.window.autosave.write_now() and user.window.close()
    assert not dialogs(user.window) and not copies()


@pytest.mark.parametrize("keys", [["Ctrl+L"], ["Ctrl+N"], ["Ctrl+R", "PgUp"], ["PgDown"] * 12])
def test_an_edit_is_autosaved_and_is_one_undo_away_after_leaving(user, qtbot, keys):
    edited = edit(user)
    user.key(*keys)
    assert not dialogs(user.window)
    qtbot.waitUntil(lambda: bool(copies()))
    assert [scene_file.load(path) for path in copies()] == [edited]
    user.window.lessons.open(LESSON)
    assert user.scene == user.window.lessons.page.setup.scene
    user.key("Ctrl+Z")
    assert user.scene.has_content_of(edited) and len(user.window.lessons.edits.drafts) == 1


@pytest.mark.parametrize("act", [edit, lambda user: user.menu("Data", "Generate a curve", "Sine")])
def test_a_later_visit_or_a_generator_does_not_overwrite_a_pasted_table(user, qtbot, act):
    user.window.lessons.open(LESSON)
    pasted = paste(user, qtbot)
    act(user)
    user.key("Ctrl+L")
    assert "Your changes" in user.note
    user.menu("Lessons", "Your changes", f"{lessons.find(LESSON).title}, page 1: 3 points")
    assert user.scene == pasted


def test_a_value_typed_without_enter_stays_with_its_page(user):
    user.window.lessons.open("overfitting")
    user.key("I")
    user.window.settle()
    start_typing(user, "degree", "7")
    user.key("PgDown")
    assert user.scene == user.window.lessons.page.setup.scene
    user.key("PgUp", "Ctrl+Z")
    assert user.scene.model.degree == 7


def test_closing_asks_nothing_and_the_next_window_offers_every_edit_at_once(user, another):
    scenes = [edit(user, "overfitting"), edit(user)]
    assert user.window.close()
    window = another()
    assert "and 1 other lesson" in offer_in(window).label.text()
    press(button_in(offer_in(window), "Restore"), window)
    assert window.lessons.lesson and not offer_in(window)
    for kept in (
        [d.scene for d in window.lessons.edits.drafts.values()],
        map(scene_file.load, copies()),
    ):
        assert sorted(map(scene_file.encode, kept)) == sorted(map(scene_file.encode, scenes))
    assert window.document.scene == scenes[-1]


def test_an_edit_outlives_its_lessons_file(user, another, tmp_path):
    (path := tmp_path / "mine.toml").write_text(EXAMPLE, encoding="utf-8")
    edited = edit(user, path)
    assert user.window.close()
    path.unlink()
    window = another()
    press(button_in(offer_in(window), "Restore"), window)
    assert window.document.own_scene == edited and window.isWindowModified()


def test_an_edit_that_is_undone_or_saved_leaves_no_copy(user, tmp_path):
    autosave = user.window.autosave
    for end in (lambda: user.key("Ctrl+Z"), lambda: user.window.save(tmp_path / "a.glmviz")):
        edit(user)
        assert autosave.write_now() and copies()
        end()
        assert not list(data_folder().glob("autosave/*"))


def test_closing_asks_if_the_edits_cannot_be_autosaved(user):
    data_folder().parent.write_text("a file, where the folder should be")
    edit(user)
    assert not user.window.close()
    assert "could not be autosaved" in answer(user.window, "Discard")
    assert not user.window.isVisible()
