import shutil
import signal
import sys

import pytest
from PySide6.QtTest import QTest

from glmviz.files import scene_file
from glmviz.scene.scene import Scene
from glmviz.ui.files import autosave
from glmviz.ui.files.copies import data_folder
from tests.ui.files.kit import answer, button_in, copies, dialogs, finish, launch, offer_in, press
from tests.ui.user import LEFT


def crash(window, scene):
    """Leave `scene` behind as the window's unsaved work."""
    window.document.edit(scene, "Edit")
    window.autosave.end(keep=True)


def test_work_is_offered_after_a_kill_but_not_before(another, qtbot, tmp_path):
    scene_file.save(Scene(), path := tmp_path / "lecture.glmviz")
    script = "once_open(lambda window, user: user.click(0.25, 0.5)); main(sys.argv[1:])"
    with launch(script, path) as process:
        try:
            qtbot.waitUntil(lambda: bool(copies()), timeout=60_000)
            assert not offer_in(another())
        finally:
            process.kill()
    window = another()
    assert "lecture.glmviz" in offer_in(window).label.text()
    assert not offer_in(another()), "two windows must not both offer it"
    press(button_in(offer_in(window), "Restore"), window)
    assert window.document.scene.points.x == pytest.approx([0.25], abs=0.01)
    assert (window.file.path, window.isWindowModified(), offer_in(window)) == (path, True, None)
    assert len(copies()) == 1
    assert not offer_in(another())
    window.save(path)
    assert not list(data_folder().glob("autosave/*"))


def test_two_windows_in_one_process_keep_their_own_copies(user, another, qtbot):
    user.click(0.1, 0.2)
    qtbot.waitUntil(lambda: len(copies()) == 1)
    second = another()
    assert not offer_in(second)
    second.document.edit(Scene(seed=2), "Edit")
    qtbot.waitUntil(lambda: len(copies()) == 2)
    second.close()
    answer(second, "Discard")
    assert [scene_file.load(path) for path in copies()] == [user.scene]


def test_each_copy_is_offered_in_turn_and_an_ignored_one_comes_back(another):
    for seed, window in enumerate([another(), another()], 1):
        crash(window, Scene(seed=seed))
    ignoring = another()
    assert offer_in(ignoring)
    ignoring.close()
    window = another()
    window.document.edit(Scene(seed=7), "Edit")
    press(button_in(offer_in(window), "Discard"), window)
    press(button_in(offer_in(window), "Restore"), window)
    answer(window, "Cancel")
    assert window.document.scene.seed == 7
    press(button_in(offer_in(window), "Restore"), window)
    answer(window, "Discard")
    assert (window.document.scene.seed, offer_in(window), len(copies())) == (1, None, 1)


def test_the_copy_is_of_the_work_during_a_lesson_and_goes_when_nothing_is_unsaved(user, qtbot):
    user.click(0.1, 0.2)
    work = user.scene
    user.document.begin_temporary(Scene(seed=4))
    qtbot.waitUntil(lambda: bool(copies()))
    assert scene_file.load(copies()[0]) == work
    user.document.end_temporary()
    user.key("Ctrl+Z")
    assert not copies()


def test_a_failed_autosave_is_reported_once_and_tried_again(user, qtbot, monkeypatch):
    monkeypatch.setattr(autosave, "RETRY", 20)
    (obstacle := data_folder().parent).write_text("a file, where the folder should be")
    said = []
    user.document.message.connect(said.append)
    for x in (0.1, 0.5):
        user.click(x, 0.2)
        assert not user.window.autosave.write_now()
    QTest.qWait(100)
    assert sum("not being autosaved" in sentence for sentence in said) == 1
    obstacle.unlink()
    qtbot.waitUntil(lambda: "autosaved again" in said[-1])
    assert [scene_file.load(path) for path in copies()] == [user.scene]


@pytest.mark.skipif(sys.platform == "win32", reason="an open lock file cannot be deleted there")
@pytest.mark.qt_log_ignore("Could not remove our own lock file")  # as Qt 6.10 remarks
def test_a_deleted_folder_is_made_again_with_its_lock(user, another):
    user.click(0.1, 0.2)
    assert user.window.autosave.write_now()
    shutil.rmtree(data_folder())
    assert user.window.autosave.write_now()
    assert len(copies()) == 1 and not offer_in(another())


@pytest.mark.parametrize("left", [1, 2])
@pytest.mark.parametrize("button", ["Discard", "Restore"])
def test_a_double_click_answers_one_offer_and_adds_no_point(another, button, left):
    for seed, window in enumerate([another() for _ in range(left)], 1):
        crash(window, Scene(seed=seed))
    window = another()
    window.settle()
    target = button_in(offer_in(window), button)
    at = target.mapTo(window, target.rect().center())
    for _ in range(2):
        QTest.mouseClick(window.windowHandle(), LEFT, pos=at)
        window.settle()
    assert len(copies()) == left - (button == "Discard")
    assert not len(window.document.scene.points) and not dialogs(window)
    assert bool(offer_in(window)) == (left == 2)


@pytest.mark.parametrize("is_newer", [False, True])
def test_restore_then_save_asks_only_if_the_file_holds_newer_work(another, tmp_path, is_newer):
    scene_file.save(Scene(), path := tmp_path / "a.glmviz")
    crash(another(path), Scene(seed=1))
    if is_newer:
        scene_file.save(Scene(seed=2), path)
    window = another()
    press(button_in(offer_in(window), "Restore"), window)
    window.file.save_shown()
    if is_newer:
        assert "has been changed" in answer(window, "Cancel")
    assert scene_file.load(path).seed == 1 + is_newer and not dialogs(window)


def test_a_copy_without_a_checksum_is_restored_and_saving_it_asks(another, tmp_path):
    scene_file.save(Scene(seed=2), path := tmp_path / "a.glmviz")
    (folder := data_folder() / "autosave").mkdir(parents=True)
    scene_file.save(Scene(seed=1), folder / "17-ab.glmviz")
    (folder / "17-ab.origin").write_bytes(bytes(path))
    window = another()
    press(button_in(offer_in(window), "Restore"), window)
    window.file.save_shown()
    answer(window, "Yes")
    assert scene_file.load(path).seed == 1 and not list(folder.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="it signals itself")
@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("SIGTERM", "main([])"),
        ("SIGHUP", "main([])"),
        ("SIGINT", "main([])"),
        ("SIGTERM", "show()"),
    ],
)
def test_a_signal_keeps_the_last_edit_and_a_value_typed_without_enter(name, start):
    script = f"""
        import signal
        from glmviz import show
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        def act(window, user):
            user.click(0.25, 0.5)
            box = window.inspector.controls["centres"].box
            box.selectAll()
            QTest.keyClicks(box, "13")
            signal.raise_signal(signal.{name})
        once_open(act)
        {start}
    """
    assert finish(launch(script))[0] == -getattr(signal, name)
    [scene] = map(scene_file.load, copies())
    assert (len(scene.points), scene.model.centres) == (1, 13)
