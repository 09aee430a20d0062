import os
import sys

import numpy as np
import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from glmviz.checkpoints import checkpoint
from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.scene.points import Points
from glmviz.scene.scene import Scene
from glmviz.ui import application, open_window, settings
from tests.ui.files.kit import answer, dialogs, drop, pick_file, press


@pytest.fixture
def other(tmp_path):
    scene_file.save(Scene(Points.at([0, 0.5], [0, 0.5]), seed=9), path := tmp_path / "other.glmviz")
    return path


def test_the_title_marks_unsaved_work_until_it_is_saved_or_undone(user, tmp_path):
    window, path = user.window, tmp_path / "week 3.5.glmviz"
    user.click(0.1, 0.2)
    assert window.windowHandle().title() == "Untitled* – glmviz"
    user.key("Ctrl+S")
    pick_file(window, tmp_path / "week 3.5")
    assert window.windowHandle().title() == "week 3.5 – glmviz"
    assert scene_file.load(path) == user.scene
    user.click(0.5, 0.5)
    assert window.isWindowModified()
    user.key("Ctrl+Z")
    user.wheel(0, 0, 1)
    assert not window.isWindowModified()
    user.click(0.5, 0.5)
    user.key("Ctrl+S")
    assert not dialogs(window)
    assert scene_file.load(path) == user.scene


def test_save_as_never_replaces_a_file_that_was_not_asked_about(user, tmp_path):
    (kept := tmp_path / "a.csv.glmviz").write_text("kept")
    user.key("Ctrl+Shift+S")
    pick_file(user.window, tmp_path / "a.csv")
    assert dialogs(user.window, QFileDialog)
    assert kept.read_text() == "kept"


@pytest.mark.parametrize(
    ("reply", "stays"), [("Cancel", True), ("Discard", False), ("Save", False)]
)
def test_closing_asks_once_about_unsaved_work(user, other, reply, stays):
    window = user.window
    window.opener.open_now(other)
    user.click(-0.5, 0.2)
    assert not window.close()
    assert not window.close()
    assert "other" in answer(window, reply)
    assert window.isVisible() == stays
    assert len(scene_file.load(other).points) == (3 if reply == "Save" else 2)


def test_a_failed_or_cancelled_save_keeps_the_window_open(user, tmp_path):
    window = user.window
    user.click(0.1, 0.2)
    window.close()
    answer(window, "Save")
    dialogs(window, QFileDialog)[0].reject()
    assert window.isVisible()
    window.file.path = tmp_path / "unplugged" / "a.glmviz"
    window.close()
    answer(window, "Save")
    assert "Cannot write" in answer(window, "Ok")
    assert window.isVisible()
    assert window.isWindowModified()


def test_new_and_open_ask_first(user, other):
    window = user.window
    user.click(0.1, 0.2)
    user.key("Ctrl+N")
    answer(window, "Cancel")
    assert len(user.scene.points) == 1
    user.key("Ctrl+O")
    pick_file(window, other)
    answer(window, "Discard")
    assert (user.scene, window.file.path) == (scene_file.load(other), other)
    user.key("Ctrl+N")
    assert (len(user.scene.points), window.file.path) == (0, None)


def test_saving_on_the_way_to_opening_the_same_file_opens_what_was_saved(user, other):
    user.window.opener.open_now(other)
    user.click(-0.5, 0.2)
    drop(user.window, other)
    answer(user.window, "Save")
    assert len(user.scene.points) == 3
    assert not user.window.isWindowModified()


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": "glmviz scene", "version": 99}', "newer"), ("{<b>", "damaged")]
)
def test_a_bad_scene_leaves_the_open_one_untouched(user, tmp_path, text, cause):
    user.click(0.1, 0.2)
    before, bad = user.scene, tmp_path / "bad.glmviz"
    bad.write_text(text)
    drop(user.window, bad)
    assert cause in answer(user.window, "Ok")
    assert user.scene is before
    assert user.document.undos
    with pytest.raises(InputError, match=cause):
        open_window(bad)


def test_a_large_scene_is_saved_and_opened_aside_and_edits_meanwhile_stay_unsaved(user, other):
    window, x = user.window, np.linspace(-1, 0, 100_000)
    window.opener.open_now(other)
    user.given(Scene.replace, points=Points.at(x, x))
    user.key("Ctrl+S")
    assert window.file.queue.is_busy
    user.document.edit(user.scene.replace(seed=1), "Meanwhile")
    assert not dialogs(window)
    assert window.isWindowModified()
    drop(window, other)
    assert window.opener.queue.is_busy
    answer(window, "Discard")
    assert (len(user.scene.points), user.scene.seed) == (100_000, 9)


def test_a_slow_open_shows_a_bar_and_can_be_cancelled(user, other, qtbot, monkeypatch):
    def endless(_):
        while True:
            checkpoint()

    monkeypatch.setattr(scene_file, "load", endless)
    monkeypatch.setattr("glmviz.ui.files.opener.SMALL_FILE", 0)
    waiting, before = user.window.busy_bar, user.scene
    drop(user.window, other)
    qtbot.waitUntil(waiting.isVisible)
    press(waiting.cancel, user.window)
    assert not waiting.isVisible()
    assert user.scene is before


def test_recent_files_are_listed_latest_first_and_open(user, other, tmp_path):
    window = user.window
    window.opener.open_now(other)
    for number in range(settings.MAX_RECENT + 2):
        window.save(tmp_path / f"a, {number}.glmviz")
    assert len(settings.recent_files()) == settings.MAX_RECENT
    assert settings.recent_files()[0].name == "a, 11.glmviz"
    user.menu("File", "Open Recent", "a, 5.glmviz")
    assert window.file.path.name == "a, 5.glmviz"
    user.menu("File", "Open Recent", "Clear the list")
    assert not settings.recent_files()


def test_during_a_lesson_save_writes_what_is_shown_and_closing_asks_about_the_work(user, other):
    window, aside = user.window, other.with_name("lesson.glmviz")
    window.opener.open_now(other)
    user.click(-0.5, 0.2)
    work = user.scene
    user.document.begin_temporary(Scene(seed=4))
    window.save(aside)
    assert (scene_file.load(aside).seed, window.file.path, window.isWindowModified()) == (
        4,
        other,
        True,
    )
    user.key("Ctrl+S")
    dialogs(window, QFileDialog)[0].reject()
    window.close()
    answer(window, "Save")
    assert scene_file.load(other) == work


def test_quit_closes_every_window_but_one_with_a_question(user):
    user.click(0.1, 0.2)
    user.key("Ctrl+Shift+N")
    assert len(application.open_windows()) == 2
    user.menu("File", "Quit")
    assert application.open_windows() == [user.window]
    assert dialogs(user.window, QMessageBox)


def test_a_double_click_on_discard_answers_for_one_window(user, another):
    windows = [user.window, another()]
    for window in windows:
        window.document.edit(Scene(seed=1), "Edit")
    application.close_all()
    for window in windows:
        answer(window, "Discard")
    assert [window.isVisible() for window in windows] == [False, True]


@pytest.mark.parametrize(("reply", "seed"), [("Cancel", 5), ("Save", 5), ("Yes", 9)])
def test_save_asks_before_replacing_what_another_program_wrote(user, other, reply, seed):
    user.window.opener.open_now(other)
    user.click(-0.5, 0.2)
    before = other.stat()
    scene_file.save(scene_file.load(other).replace(seed=5), other)
    os.utime(other, ns=(before.st_atime_ns, before.st_mtime_ns))
    user.key("Ctrl+S")
    assert "has been changed" in answer(user.window, reply)
    if reply == "Save":
        pick_file(user.window, beside := other.with_name("beside.glmviz"))
        assert scene_file.load(beside) == user.scene
    assert (scene_file.load(other).seed, user.window.isWindowModified()) == (
        seed,
        reply == "Cancel",
    )


def test_a_file_that_was_only_touched_is_saved_without_a_question(user, other):
    user.window.opener.open_now(other)
    user.click(-0.5, 0.2)
    os.utime(other, (0, 0))
    user.key("Ctrl+S")
    assert not dialogs(user.window) and scene_file.load(other) == user.scene


def test_a_programs_save_asks_nothing_and_keeps_the_other_version(user, other):
    user.window.opener.open_now(other)
    scene_file.save(Scene(seed=5), other)
    for _ in range(2):
        user.window.save(other)
    assert not dialogs(user.window) and scene_file.load(other) == user.scene
    assert [scene_file.load(path).seed for path in other.parent.glob("*.bak")] == [5]


@pytest.mark.parametrize("key", ["Ctrl+W", "Ctrl+N"])
def test_leaving_asks_if_the_file_has_been_deleted(user, other, key):
    user.window.opener.open_now(other)
    scene = user.scene
    other.unlink()
    user.key(key)
    assert "has been deleted" in answer(user.window, "Save")
    assert scene_file.load(other) == scene and not dialogs(user.window)


@pytest.mark.parametrize("has_saved", [False, True])
def test_closing_asks_if_work_saved_here_has_been_replaced(user, other, has_saved):
    user.window.opener.open_now(other)
    if has_saved:
        user.key("Ctrl+S")
    scene_file.save(Scene(seed=5), other)
    assert user.window.close() != has_saved
    assert len(dialogs(user.window)) == has_saved


@pytest.fixture
def source(user, tmp_path):
    (path := tmp_path / "t.csv").write_text(text := "x,y\n1,2\n2,3.5\n3,4.25\n")
    user.window.opener.open_now(path)
    yield path
    assert path.read_text() == text


@pytest.mark.skipif(sys.platform == "win32", reason="links differ there")
def test_no_scene_is_saved_over_a_table(user, source):
    (soft := source.with_name("soft.glmviz")).symlink_to(source)
    (hard := source.with_name("hard.glmviz")).hardlink_to(source)
    for path in (source, source.with_name("T.CSV"), soft, hard):
        with pytest.raises(InputError, match="Cannot write"):
            user.window.save(path)
    with pytest.raises(InputError, match="not a scene"):
        scene_file.save(Scene(), soft)


@pytest.mark.skipif(sys.platform == "win32", reason="links differ there")
@pytest.mark.parametrize("name", ["t.csv", "link.csv"])
def test_no_export_replaces_the_source_table(user, source, name):
    source.with_name("link.csv").symlink_to(source)
    user.menu("Data", "Real data", "Stopping distances of cars")
    user.key("Ctrl+Z")
    user.menu("File", "Export points and predictions…")
    dialogs(user.window, QFileDialog)[0].setOption(QFileDialog.Option.DontConfirmOverwrite)
    pick_file(user.window, source.with_name(name))
    assert "which the points came from" in answer(user.window, "Ok")
