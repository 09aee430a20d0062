import csv
import json
import os
import shutil
import subprocess
import sys

import pytest

from glmviz import lessons
from glmviz.checkpoints import checkpoint, on_checkpoint, time_limit
from glmviz.cli import main
from glmviz.homework import grading, work_file
from glmviz.homework.grading import Status
from glmviz.homework.sketch import with_sketch
from glmviz.homework.work import Answer, blank
from glmviz.scene import choices, edits
from glmviz.scene.annotations import PenArrow
from tests.homework.classroom import CURVE, LESSON, PATH, PERCEPTRON, SKETCH, hand_in, perfect


@pytest.fixture
def table(tmp_path):
    def table(*work):
        output = tmp_path / "results.csv"
        assert main(["grade", str(PATH), *map(str, work), "--output", str(output)]) == 0
        assert output.read_bytes().startswith(b"\xef\xbb\xbf")
        with output.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file, strict=True))

    return table


def test_each_student_gets_a_row(tmp_path, table):
    few_tests = edits.remove(perfect().steps[0].scene, CURVE.points.test.nonzero()[0][:2])
    cheat = perfect("Cy").with_step(0, scene=few_tests, answer=Answer.chosen(LESSON.steps[0], 1))
    cheat = cheat.with_step(1, answer=Answer(number=6, is_late=True))
    cheat = cheat.with_step(3, scene=PERCEPTRON.looking(step=500))
    for work in (cheat, perfect(), blank(LESSON).replace(name="Bo").with_step(0, scene=CURVE)):
        hand_in(tmp_path / work.name, work)
    ada, bo, cy = table(tmp_path)
    assert [(row["Student"], row["Score"]) for row in (ada, bo, cy)] == [
        ("Ada", "5"),
        ("Bo", "0"),
        ("Cy", "1"),
    ]
    assert (ada["Step 1 answer"], ada["Step 4 answer"]) == (
        "It falls, then rises",
        "No point is wrong.",
    )
    assert float(ada["Step 1: Test RMSE"]) < 0.35 < float(bo["Step 1: Test RMSE"])
    assert (bo["Step 1 challenge"], bo["Step 2 challenge"]) == ("not met", "not tried")
    assert (cy["Step 1 question"], cy["Step 2 question"]) == ("wrong", "after the reveal")
    assert cy["Step 1 remarks"] == "The test points were changed."
    assert (cy["Step 4 challenge"], cy["Step 4: Misclassified points"]) == ("not allowed", "0")


def test_a_file_cannot_claim_marks(tmp_path):
    document = json.loads(work_file.encode(blank(LESSON).with_step(0, scene=CURVE)))
    document["score"] = 5
    document["steps"][0] |= {"met": True, "answer": {"words": "It keeps falling", "choice": 2}}
    (path := tmp_path / "a.glmwork").write_text(json.dumps(document))
    row = grading.grade(LESSON, path)
    assert [mark.status for mark in row.marks[:2]] == [Status.WRONG, Status.UNMET]


def test_a_bad_file_is_reported_and_stops_no_other(tmp_path, table, capsys):
    good = hand_in(tmp_path, perfect())
    (tmp_path / "cut.glmwork").write_bytes(good.read_bytes()[:900])
    (tmp_path / "empty.glmwork").touch()
    (tmp_path / "._Ada.glmwork").write_bytes(b"\0\5")
    with (tmp_path / "huge.glmwork").open("wb") as file:
        file.truncate(work_file.MAX_MB * 10**6 + 1)
    hand_in(tmp_path, blank(lessons.find("overfitting")), "other")
    first, *rest = table(tmp_path, tmp_path / "missing.glmwork")
    causes = "damaged", "empty", "past the limit", "cannot be read", 'another lesson, "Overfitting"'
    errors = capsys.readouterr().err.splitlines()
    assert first["Score"] == "5"
    for row, cause, error in zip(rest, causes, errors, strict=True):
        assert cause in row["Notes"]
        assert (row["Score"], error) == ("", f"{row['File']}: {row['Notes']}")


def test_a_slow_scene_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(grading, "MAX_SECONDS", 0.5)
    lasso = choices.set_model(CURVE, method="lasso")  # whose every step must be taken
    slow = choices.set_learning(lasso, rate=1e-9, length=10**6).looking(step=10**6)
    path = hand_in(tmp_path, perfect().with_step(0, scene=slow))
    first = LESSON.steps[0]._replace(may_change=("steps", "rate", "length", "method"))
    row = grading.grade(LESSON._replace(steps=(first, *LESSON.steps[1:])), path)
    assert (row.score, row.marks[1].status) == (4, Status.UNCHECKED)
    assert row.marks[1].remarks == ("The scene takes too long to check.",)
    assert grading.grade(LESSON, path).marks[1].status is Status.FORBIDDEN


def test_a_time_limit_leaves_a_job_open_to_cancelling():
    calls = []
    with on_checkpoint(lambda: calls.append(1)), time_limit(60):
        checkpoint()
    assert calls == [1]


def test_two_files_with_one_name_are_both_kept_and_one_file_counts_once(tmp_path, table):
    first = hand_in(tmp_path / "a", perfect())
    hand_in(tmp_path / "b", blank(LESSON).replace(name="Ada"))
    rows = table(first, tmp_path / "a", tmp_path / "b" / "*.glmwork")
    assert [row["Score"] for row in rows] == ["5", "0"]
    assert all("Another file" in row["Notes"] for row in rows)


def test_names_and_answers_stay_text(tmp_path, table, capsys):
    hand_in(tmp_path, perfect("=1+1").with_step(3, answer=Answer('@a,"b"\n-2;=c\0')), "a")
    hand_in(tmp_path, perfect("김\x1b[2J민준").with_step(3, answer=Answer("\x1b[31mred")), "b")
    first, second = table(tmp_path)
    assert (first["Student"], first["Step 4 answer"]) == ("'=1+1", "'@a,\"b\"\n'-2;'=c ")
    assert second["Student"] == "김 [2J민준"
    assert main(["grade", str(PATH), str(tmp_path)]) == 0
    printed = capsys.readouterr().out
    assert "\x1b" not in printed
    assert "2 of 2 met" in printed


def test_the_output_never_replaces_an_input(tmp_path, capsys):
    work, lesson = hand_in(tmp_path, perfect()), shutil.copy(PATH, tmp_path)
    renamed = shutil.copy(work, tmp_path / "work.csv")
    (tmp_path / "link.csv").symlink_to(work)
    os.link(work, tmp_path / "twin.csv")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for output in before:
        assert main(["grade", lesson, str(work), str(renamed), "--output", str(output)]) == 2
        assert "Cannot write" in capsys.readouterr().err
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}


def test_no_work_at_all_is_bad_input(tmp_path, capsys):
    for path in (tmp_path, tmp_path / "missing.glmwork", tmp_path / ("x" * 300)):
        assert main(["grade", str(PATH), str(path)]) == 2
        assert "there is no work" in capsys.readouterr().err


def test_it_never_imports_qt(tmp_path):
    arguments = ["grade", str(PATH), str(hand_in(tmp_path, perfect()))]
    script = f"import sys, glmviz.cli as c; c.main({arguments}); print('PySide6' in sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script], text=True, encoding="utf-8")
    assert "5 of 5" in printed
    assert printed.endswith("False\n")


def test_what_was_typed_for_a_number_reaches_the_teacher(tmp_path, table):
    (row,) = table(hand_in(tmp_path, perfect().with_step(1, answer=Answer("6 weights"))))
    assert (row["Step 2 question"], row["Step 2 answer"]) == ("not a number", "6 weights")
    assert row["Score"] == "4"


def test_a_challenges_scene_is_read_without_the_students_own_label(tmp_path):
    arrow, work = PenArrow((0, 0), (1, 1)), perfect()
    sketch = work.steps[2].answer.sketch
    scene = with_sketch(SKETCH, sketch, "Your sketch")
    work = work.with_step(2, scene=scene.replace(annotations=(*scene.annotations, arrow)))
    read, _ = grading.read_work(LESSON, hand_in(tmp_path, work))
    assert read.steps[2].scene.annotations == (arrow,)
    assert read.steps[2].answer.sketch == sketch


def test_a_sketchs_label_keeps_off_the_lessons_own_drawing():
    sketch = (((0.2, 0.0), (0.8, 0.0)),)
    x, y = with_sketch(SKETCH, sketch, "Your sketch").annotations[-1].position
    crossed = SKETCH.replace(annotations=(PenArrow((x - 0.3, y), (x + 0.3, y)),))
    moved = with_sketch(crossed, sketch, "Your sketch").annotations[-1].position
    assert abs(moved[1] - y) > 0.1 or abs(moved[0] - x) > 0.35
