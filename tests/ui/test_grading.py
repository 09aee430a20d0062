import time

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel, QMessageBox

from glmviz.checkpoints import checkpoint
from glmviz.cli import main
from glmviz.homework import grading
from glmviz.homework.work import Answer
from glmviz.scene import choices, edits
from glmviz.ui import settings
from glmviz.ui.grading import dialog as dialog_module
from tests.homework.classroom import CURVE, LESSON, PATH, hand_in, perfect
from tests.ui.test_language_menu import KOREAN, switch
from tests.ui.user import LEFT, PLAIN, pixels


@pytest.fixture
def folder(tmp_path):
    cheat = edits.remove(choices.set_model(CURVE, degree=4), CURVE.points.test.nonzero()[0][:1])
    hand_in(tmp_path / "class", perfect())
    work = perfect("<b>Bo</b>").with_step(0, scene=cheat, answer=Answer.chosen(LESSON.steps[0], 1))
    hand_in(tmp_path / "class", work, "bo")
    (tmp_path / "class" / "cut.glmwork").write_text("{")
    return tmp_path / "class"


def pick(dialog, path):
    picker = next(each for each in dialog.findChildren(QFileDialog) if each.isVisible())
    picker.selectFile(str(path))
    picker.accept()


@pytest.fixture
def dialog(user):
    user.menu("Lessons", "Grade work…")
    dialog = user.window.grading.dialog
    QTest.keyClick(dialog.lesson_box, Qt.Key.Key_Down)
    pick(dialog, PATH)
    dialog.queue.settle()
    return dialog


@pytest.fixture
def graded(dialog, folder):
    QTest.mouseClick(dialog.add_folder, LEFT)
    pick(dialog, folder)
    dialog.queue.settle()
    return dialog


def click(user, dialog, row, column):
    table = dialog.table
    table.scrollTo(index := table.source.index(row, column))
    QTest.mouseClick(table.viewport(), LEFT, PLAIN, table.visualRect(index).center())
    user.window.settle()
    return [block.text for block in dialog.detail.text.blocks]


def names(dialog):
    source = dialog.table.source
    return [source.headerData(n, Qt.Orientation.Vertical) for n in range(source.rowCount())]


def test_the_table_has_a_row_for_each_file(user, graded):
    source = graded.table.source
    assert names(graded) == ["Whole class", "<b>Bo</b>", "Ada", "cut.glmwork"]
    assert [source.index(n, 0).data() for n in range(3)] == ["mean 4 of 5", "3 of 5", "5 of 5"]
    assert "damaged" in source.index(3, 0).data()
    spoken = source.index(1, 1).data(Qt.ItemDataRole.AccessibleTextRole)
    assert spoken == "Wrong: It keeps falling"
    assert "1 × It keeps falling" in click(user, graded, 0, 1)
    assert "The test points were changed." in click(user, graded, 1, 2)
    header = graded.table.verticalHeader()
    QTest.mouseClick(header.viewport(), LEFT, PLAIN, QPoint(9, header.sectionPosition(2) + 9))
    assert graded.detail.text.blocks[0].text == "Ada"
    for row in range(4):
        for column in range(source.columnCount()):
            assert click(user, graded, row, column)
    assert pixels(graded.grab().toImage()).std() > 0


def test_a_cell_shows_its_scene_or_its_sketches(user, graded):
    def marks(row, column):
        click(user, graded, row, column)
        return graded.detail.picture.thumbnail.blocks[0].marks

    assert sum(mark.colour == "ink" for mark in marks(0, 5)) == 2
    assert sum(mark.colour == "ink" for mark in marks(1, 5)) == 1
    marks(1, 2)
    assert len(graded.detail.picture.thumbnail.blocks[0].points[0]) == len(CURVE.points) - 1


def test_it_exports_what_the_command_writes(graded, folder, tmp_path):
    QTest.mouseClick(graded.export, LEFT)
    pick(graded, tmp_path / "window.csv")
    main(["grade", str(PATH), str(folder), "--output", str(tmp_path / "command.csv")])
    assert (tmp_path / "window.csv").read_bytes() == (tmp_path / "command.csv").read_bytes()


def test_the_teacher_opens_a_scene_and_loses_nothing(user, graded):
    user.given(edits.add, 0.25, 0.5)
    own = user.scene
    click(user, graded, 2, 2)
    QTest.keyClick(graded.table, Qt.Key.Key_Return)
    graded.queue.settle()
    user.window.settle()
    assert user.scene.has_content_of(perfect().steps[0].scene)
    assert user.window.lessons.page.number == 0
    assert not graded.isVisible()
    user.menu("Lessons", "Leave the lesson")
    assert user.scene == own
    assert graded.isVisible()
    assert graded.table.currentIndex().row() == 2
    user.window.lessons.open(PATH, page_index=1)
    assert user.scene.has_content_of(CURVE)  # the student's work is not now the teacher's


def test_opening_it_again_takes_in_new_work(user, graded, folder):
    QTest.keyClick(graded, Qt.Key.Key_Escape)
    hand_in(folder, perfect("Cy"))
    user.menu("Lessons", "Grade work…")
    graded.queue.settle()
    assert "Cy" in names(graded)


def test_a_file_that_has_gone_is_reported(user, graded, folder):
    (folder / "Ada.glmwork").unlink()
    click(user, graded, 2, 2)
    QTest.mouseClick(graded.detail.open_button, LEFT)
    graded.queue.settle()
    assert "cannot be read" in graded.findChild(QMessageBox).text()
    assert user.window.lessons.lesson is None


def test_cancel_keeps_what_is_done_and_says_that_it_is_not_all(dialog, folder, monkeypatch, qtbot):
    def grade(lesson, path, usual=grading.grade):
        while path.name != "Ada.glmwork":
            checkpoint()
            time.sleep(0.001)
        return usual(lesson, path)

    monkeypatch.setattr(dialog_module, "BATCH_SECONDS", -1)
    monkeypatch.setattr(grading, "grade", grade)
    dialog.add([folder])
    qtbot.waitUntil(lambda: dialog.progress.value() == 1)
    QTest.mouseClick(dialog.cancel, LEFT)
    dialog.queue.settle()
    assert names(dialog) == ["Whole class", "Ada"]
    assert "not complete" in dialog.status.text()
    assert not dialog.export.isEnabled()


def test_dropped_work_is_graded(dialog, folder):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(folder / "Ada.glmwork"))])
    dialog.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    dialog.queue.settle()
    assert names(dialog) == ["Whole class", "Ada"]
    QTest.mouseClick(dialog.clear, LEFT)
    assert (names(dialog), dialog.export.isEnabled()) == ([], False)


def test_the_table_and_a_students_scene_survive_a_change_of_language(user, graded):
    click(user, graded, 1, 2)
    QTest.keyClick(graded.table, Qt.Key.Key_Return)
    graded.queue.settle()
    scene = user.scene
    user = switch(user, KOREAN)
    dialog = user.window.grading.dialog
    dialog.queue.settle()
    assert user.scene == scene and user.window.lessons.mode == "review" and not dialog.isVisible()
    user.push(user.window.footer.offers["table"])
    assert dialog.isVisible() and names(dialog)[:3] == ["반 전체", "<b>Bo</b>", "Ada"]
    assert "테스트 점을 바꿨습니다." in [block.text for block in dialog.detail.text.blocks]


def test_work_added_first_is_acknowledged_and_a_recent_lesson_is_listed(user, folder):
    settings.add_recent(PATH)
    user.menu("Lessons", "Grade work…")
    dialog = user.window.grading.dialog
    QTest.mouseClick(dialog.add_folder, LEFT)
    pick(dialog, folder)
    assert any("you have added" in label.text() for label in dialog.findChildren(QLabel))
    QTest.mouseClick(dialog.lesson_box, LEFT)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Return):
        QTest.keyClick(dialog.lesson_box.view(), key)
    dialog.queue.settle()
    assert dialog.lesson_box.currentText() == PATH.name and "Ada" in names(dialog)
