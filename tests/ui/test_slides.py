"""Slides from the window's menu, and how closely they follow the presented page."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox, QProgressDialog, QPushButton

from glmviz.analysis.snapshot import solve
from glmviz.ui.export import run
from glmviz.ui.export.paper import Paper
from glmviz.ui.export.stage import StagePicture
from tests.ui.test_export import save_as, showing
from tests.ui.test_presenting import present
from tests.ui.user import LEFT

MENU = "File", "Export the lesson as slides"


def test_the_open_lesson_is_exported_as_it_was_written(user, tmp_path, qtbot):
    assert not any(action.isEnabled() for action in user.window.file_menu.slides.actions())
    user.window.lessons.open("perceptron-update")
    user.menu(*MENU, "Slides as PDF…")
    assert (
        showing(user, QFileDialog).selectedFiles()[0].endswith("the-perceptrons-update-slides.pdf")
    )
    count = len(user.window.lessons.lesson.pages)
    save_as(user, path := tmp_path / "deck.pdf")
    user.window.lessons.leave()  # the window works on meanwhile
    assert not path.exists()
    qtbot.waitUntil(path.exists, timeout=60_000)
    assert path.read_bytes().count(b"/Type /Page\n") == count


@pytest.mark.parametrize(("item", "name"), [("PDF", "a.pdf"), ("a web page", "a.html")])
def test_cancelling_leaves_the_old_file(item, name, user, tmp_path, qtbot, monkeypatch):
    monkeypatch.setattr("glmviz.ui.export.progress.DIALOG_DELAY", 0)
    user.window.lessons.open("bayesian-regression")
    user.menu(*MENU, f"Slides as {item}…")
    (folder := tmp_path / "out").mkdir()
    save_as(user, path := folder / name)
    path.write_text("old")
    qtbot.waitUntil(lambda: showing(user, QProgressDialog) is not None)
    progress = showing(user, QProgressDialog)
    qtbot.waitUntil(lambda: progress.value() > 0, timeout=30_000)
    QTest.mouseClick(progress.findChild(QPushButton), LEFT)
    user.window.settle()
    assert "cancelled" in user.note
    assert [each.read_text() for each in folder.iterdir()] == ["old"]


def test_a_failure_is_reported(user, tmp_path, qtbot):
    user.window.lessons.open("overfitting")
    user.menu(*MENU, "Slides as PDF…")
    save_as(user, path := tmp_path / "deck.pdf")
    path.mkdir()
    qtbot.waitUntil(lambda: showing(user, QMessageBox) is not None, timeout=60_000)
    assert "Cannot write" in showing(user, QMessageBox).text()


@pytest.mark.parametrize("name", ["softmax", "three-bases", "limits-of-fixed-bases"])
def test_a_slides_cards_lie_where_the_windows_do(name, user):
    window = user.window
    present(user)
    window.lessons.open(name)
    for index, page in enumerate(window.lessons.lesson.pages):
        window.lessons.show_page(index)
        window.settle()
        size, scene = window.stage.size().toTuple(), page.setup.scene
        picture = StagePicture(
            Paper("canvas", size, window.context.theme), size, scene, page.setup.controls
        )
        assert [*picture.rects.values()] == [card.geometry() for card in window.stage.shown]
        run(picture.show(solve(scene)))
        ours = [canvas.plot.data_transform.viewport for canvas in picture.canvases]
        theirs = [canvas.data_transform.viewport for canvas in window.stage.canvases]
        for one, other in zip(ours, theirs, strict=True):
            assert (one.left, one.top) == pytest.approx((other.left, other.top), rel=0.03)
