"""From a teacher's first click to the table of results."""

import csv

from PySide6.QtTest import QTest

from glmviz.cli import main
from glmviz.ui.lessons.hand_in import HandInDialog
from tests.ui.files.kit import back_to, dialogs, pick_file, press
from tests.ui.student.kit import set_degree
from tests.ui.user import User


def do_homework(window, lesson, work, name, choice, degree):
    student = User(window)
    back_to(window)
    student.menu("File", "Open…")
    pick_file(window, lesson)
    student.key("PgDown")
    student.push(window.caption.response.choices[choice])
    student.key("PgDown", "PgDown")
    set_degree(student, degree)
    student.key("PgDown")
    student.push(window.footer.offers["hand in"])
    (dialog,) = dialogs(window, HandInDialog)
    dialog.name.selectAll()
    QTest.keyClicks(dialog.name, name)
    press(dialog.save, window)
    pick_file(window, work)
    window.settle()


def test_a_teacher_makes_a_lesson_and_grades_the_work_on_it(
    teacher, another, tmp_path, monkeypatch
):
    teacher.make_four_steps()
    teacher.save(lesson := tmp_path / "stiff.glmlesson")
    (folder := tmp_path / "class").mkdir()
    for name, choice, degree in (("Ada", 1, 3), ("Bo", 0, 1)):
        monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / name))  # a computer each
        do_homework(another(), lesson, folder / f"{name}.glmwork", name, choice, degree)
    table = tmp_path / "results.csv"
    assert main(["grade", str(lesson), str(folder), "--output", str(table)]) == 0
    _, ada, bo = csv.reader(table.read_text(encoding="utf-8-sig").splitlines())
    assert ada[:6] == ["Ada", "2", "2", "right", "No", "met"] and float(ada[6]) < 0.4
    assert bo[:6] == ["Bo", "0", "2", "wrong", "Yes", "not met"] and float(bo[6]) > 0.4
