import pytest

from glmviz.scene import file
from glmviz.scene.scene import Scene
from glmviz.ui import open_window
from glmviz.ui.files.autosave import data_folder
from tests.ui.files.kit import answer, launch, press


def copies():
    return list(data_folder().glob("autosave/*.glmviz"))


def offer_in(window):
    bar = window.files.recovery.bar
    return bar if bar and bar.isVisible() else None


@pytest.fixture
def another(user):
    """Opens more windows, and closes them afterwards."""
    windows = []
    yield lambda: windows.append(open_window()) or windows[-1]
    for window in windows:
        window.files.asks_on_closing = False
        window.close()


def test_work_is_offered_after_a_kill_but_not_before(another, qtbot, tmp_path):
    file.save(Scene(), path := tmp_path / "lecture.glmviz")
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
    press(offer_in(window).buttons["Restore"], window)
    assert window.document.scene.points.x == pytest.approx([0.25], abs=0.01)
    assert (window.files.path, window.isWindowModified(), offer_in(window)) == (path, True, None)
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
    assert [file.load(path) for path in copies()] == [user.scene]


def test_each_copy_is_offered_in_turn_and_an_ignored_one_comes_back(another):
    for seed, window in enumerate([another(), another()], 1):
        window.document.edit(Scene(seed=seed), "Edit")
        window.files.autosave.end(keep=True)
    ignoring = another()
    assert offer_in(ignoring)
    ignoring.close()
    window = another()
    window.document.edit(Scene(seed=7), "Edit")
    press(offer_in(window).buttons["Discard"], window)
    press(offer_in(window).buttons["Restore"], window)
    answer(window, "Cancel")
    assert window.document.scene.seed == 7
    press(offer_in(window).buttons["Restore"], window)
    answer(window, "Discard")
    assert (window.document.scene.seed, offer_in(window), len(copies())) == (1, None, 1)


def test_the_copy_is_of_the_work_during_a_lesson_and_goes_when_nothing_is_unsaved(user, qtbot):
    user.click(0.1, 0.2)
    work = user.scene
    user.document.set_aside(Scene(seed=4))
    qtbot.waitUntil(lambda: bool(copies()))
    assert file.load(copies()[0]) == work
    user.document.take_back()
    user.key("Ctrl+Z")
    assert not copies()


def test_a_folder_that_cannot_be_written_is_reported_once(user, tmp_path):
    (tmp_path / "data").write_text("a file, where the folder should be")
    said = []
    user.document.said.connect(said.append)
    for x in (0.1, 0.5):
        user.click(x, 0.2)
        assert not user.window.files.autosave.write_now()
    assert sum("not being autosaved" in sentence for sentence in said) == 1
