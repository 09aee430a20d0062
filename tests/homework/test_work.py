import json
import random
from itertools import pairwise

import pytest

from glmviz import lessons
from glmviz.errors import InputError
from glmviz.homework import grading, results, work_file
from glmviz.homework.marking import is_right
from glmviz.homework.work import Answer, aligned, blank
from glmviz.lessons import reader, writer
from glmviz.lessons.compiling import compile_lesson
from glmviz.lessons.tasks import Response
from tests.homework.classroom import FOLDER, LESSON, PATH, perfect


def edited(*pairs):
    text = PATH.read_text("utf-8")
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    return compile_lesson(reader.decode(text.encode(), PATH))


def test_a_number_is_right_within_its_tolerance():
    response = Response("number", correct=0.3, tolerance=0.1)
    marks = [is_right(response, Answer(number=each)) for each in (0.2, 0.4, 0.4001, 0.1999, None)]
    assert marks == [True, True, False, False, False]
    assert is_right(Response("number", correct=0), Answer(number=0))
    assert not is_right(Response("number", correct=0), Answer(number=1e-300))
    assert not is_right(Response("choice", ("a", "b"), 1, tolerance=5), Answer(choice=2))
    assert is_right(Response("choice", ("a", "b")), Answer(choice=2)) is None
    assert is_right(Response(), Answer("words")) is None


def test_work_is_read_as_it_was_written():
    work = perfect("김민준").replace(page=3)
    assert aligned(work_file.decode(work_file.encode(work)), LESSON) == work


def test_a_file_of_format_1_still_earns_its_marks():
    row = grading.grade(LESSON, FOLDER / "ada.glmwork")
    assert (row.name, row.score, row.notes) == ("Ada", 5, ())
    assert row.marks[4].answer.sketch


def test_work_survives_mended_typos_and_the_editor():
    resaved = compile_lesson(reader.decode(writer.encode(reader.read_editable(PATH)), PATH))
    typos = ("Fitting and", "Fitting, and"), ("goes up", "rises"), ("then rises", "and then rises")
    for lesson in (resaved, edited(*typos)):
        assert grading.grade(lesson, FOLDER / "ada.glmwork").score == 5
    assert grading.grade(edited(("Fitting and separating", "Week 3")), FOLDER / "ada.glmwork").score


def test_work_follows_its_steps_and_choices_to_new_places():
    backwards = LESSON._replace(steps=LESSON.steps[::-1])
    assert aligned(perfect(), backwards).steps == perfect().steps[::-1]
    choices = '"It keeps falling", "It falls, then rises"'
    swapped = edited((choices, '"It falls, then rises", "It keeps falling"'))
    assert aligned(perfect(), swapped).steps[0].answer.choice == 1


def test_a_step_that_was_rewritten_is_noted_and_earns_nothing():
    lesson = edited(("How many weights does a polynomial of degree five have", "Name a prime"))
    row = grading.grade(lesson, FOLDER / "ada.glmwork")
    assert (row.score, row.notes) == (3, ("Step 2 was not in this student's copy of the lesson.",))


def test_another_lesson_with_the_same_title_is_refused():
    other_questions = LESSON._replace(
        steps=tuple(step._replace(question=step.text, challenge=()) for step in LESSON.steps)
    )
    other_steps = lessons.find("overfitting")._replace(title=LESSON.title)
    for lesson in (other_questions, other_steps, edited(("size = 30", "size = 31"))):
        with pytest.raises(InputError, match="another lesson that has the same title"):
            aligned(perfect(), lesson)


def test_no_bundled_lesson_takes_anothers_work():
    bundled = [lessons.find(entry.name) for entry in lessons.catalogue()]
    for own, other in pairwise(bundled):
        assert aligned(blank(own), own) == blank(own)
        with pytest.raises(InputError, match="another lesson"):
            aligned(blank(own).replace(title=other.title), other)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 2}, "a newer glmviz"),
        ({"format": "glmviz scene"}, "not a file of glmviz work"),
        ({"name": "x" * 101}, "damaged"),
        ({"steps": [{}] * 31}, "damaged"),
        ({"steps": [{"answer": {"words": "x" * 6_000_000}}]}, "past the limit"),
        ({"steps": [{"scene": {"format": "glmviz scene", "version": 2}}]}, "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(changes, message):
    with pytest.raises(InputError, match=message):
        work_file.decode(json.dumps(json.loads(work_file.encode(perfect())) | changes).encode())


def test_work_that_would_not_open_replaces_nothing(tmp_path):
    work_file.save(perfect(), path := tmp_path / "a.glmwork")
    with pytest.raises(InputError, match="would not open again"):
        work_file.save(perfect("x" * 200), path)
    assert work_file.load(path) == perfect()


ODD = [None, True, -1, 0, 1, 2, 7, 1e308, -1e99, 1e-320, 2**70, "", "\0", "bayes", [], [[]], {}]


def _places(value):
    """Each container within the value, with one of its keys."""
    keys = value if isinstance(value, dict) else range(min(len(value), 4))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


def _fuzzed(content, chance):
    if chance.random() < 0.2:
        at = chance.randrange(len(content))
        return content[:at] + chance.randbytes(chance.randrange(3)) + content[at + 2 :]
    document = json.loads(content)
    for _ in range(chance.randint(1, 2)):
        parent, key = chance.choice(list(_places(document)))
        if chance.random() < 0.2:
            del parent[key]
        else:
            parent[key] = json.loads(json.dumps(chance.choice(ODD)))
    return json.dumps(document).encode()


def test_a_fuzzed_file_gets_a_row(tmp_path, monkeypatch):
    monkeypatch.setattr(grading, "FAILURES", ())  # so that no fault is hidden
    content, chance, rows = work_file.encode(perfect()), random.Random(17), []
    for _ in range(400):
        (path := tmp_path / "fuzzed.glmwork").write_bytes(_fuzzed(content, chance))
        rows.append(grading.grade(LESSON, path))
    assert 50 < sum(bool(row.problem) for row in rows) < 350
    assert results.as_csv(LESSON, rows)
