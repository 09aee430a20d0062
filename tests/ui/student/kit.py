"""A student at the lesson in tests/fixtures/student.toml."""

from pathlib import Path

from PySide6.QtTest import QTest

from glmviz.ui.files.copies import data_folder

LESSON = Path(__file__).parents[2] / "fixtures" / "student.toml"
CHOICE, NUMBER, SKETCH, WORDS, CHALLENGE = 0, 2, 4, 6, 7  # its pages
CURVE = (0.05, 0.2), (0.25, 0.9), (0.5, 0.1), (0.75, -0.9), (0.95, -0.2)


def go_to(user, page, lesson=LESSON):
    user.window.activateWindow()
    user.window.lessons.open(lesson, page_index=page)
    user.window.settle()
    return user.window.caption.response


def said(user):
    user.window.settle()
    return user.window.caption.accessibleDescription()


def work(user):
    user.window.settle()
    return user.window.lessons.homework.work


def type_answer(user, text):
    user.push(box := user.window.caption.response.box)
    box.selectAll()
    QTest.keyClicks(box, text)


def set_degree(user, degree):
    user.type_into(user.window.footer.strip.controls["degree"].box, str(degree))
    user.window.settle()


def do_everything(user):
    user.push(go_to(user, CHOICE).choices[1])
    user.key("PgDown", "PgDown")
    type_answer(user, "0.45")
    user.key("PgDown", "PgDown")
    user.drag(*CURVE)
    user.key("PgDown", "PgDown")
    type_answer(user, "too stiff")
    user.key("PgDown")
    set_degree(user, 3)


def saved_files(pattern="*"):
    return sorted(data_folder().glob(f"progress/*/{pattern}"))
