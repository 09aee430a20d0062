"""A bundled lesson is translated, a teacher's is not, and work is the same in each language."""

import json
import re
import shutil

import pytest

from glmviz import lessons
from glmviz.cli import main
from glmviz.files.table_columns import unused_columns
from glmviz.homework import grading, progress, work_file
from glmviz.homework.grading import Status
from glmviz.homework.work import Answer, StepWork, Work, as_written, blank
from glmviz.lessons import changes, figures, reader, scene_words, translation, writer
from glmviz.lessons.draft import LessonDraft
from glmviz.lessons.prose import plain
from glmviz.scene.annotations import TextLabel
from glmviz.text.translation import set_language

HANGUL = re.compile("[가-힣]")
NAMES = [entry.name for entry in lessons.catalogue()]


def both(name):
    """The lesson in each language."""
    found = {}
    for code in ("ko", "en"):
        set_language(code)
        found[code] = lessons.find(name)
    return found


def worked(lesson):
    """Every choice is right, and every challenge is as it starts."""
    work = blank(lesson).replace(name="김민준")
    for number, step in enumerate(lesson.steps):
        if step.choices:
            work = work.with_step(
                number, answer=Answer.chosen(step, int(step.response.correct or 1))
            )
        if step.goals:
            work = work.with_step(number, scene=step.revealed.scene)
    return as_written(work, lesson)


@pytest.mark.parametrize(
    "entry", [*lessons.catalogue(), *figures.catalogue()], ids=lambda e: e.name
)
def test_a_translation_changes_the_words_and_nothing_else(entry):
    korean, english = both(entry.path).values()
    assert HANGUL.search(korean.title) and korean.as_written.title == english.title
    for step, written in zip(korean.steps, english.steps, strict=True):
        assert HANGUL.search(plain(step.text))
        assert (step.goals, step.may_change) == (written.goals, written.may_change)
        for setup, own in ((step.setup, written.setup), (step.revealed, written.revealed)):
            bare = [scene_words.reworded(each.scene, lambda _: "") for each in (setup, own)]
            assert bare[0] == bare[1]
            assert unused_columns(setup.scene) == unused_columns(own.scene)
        assert step.scene_as_written(step.revealed.scene) == written.revealed.scene
        assert step.scene_as_shown(written.revealed.scene) == step.revealed.scene


@pytest.mark.parametrize("name", NAMES)
def test_work_is_the_same_file_and_earns_the_same_marks_in_each_language(name, tmp_path):
    korean, english = both(name).values()
    assert work_file.encode(worked(korean)) == work_file.encode(worked(english))
    work_file.save(worked(korean), path := tmp_path / "work.glmwork")
    row = grading.grade(korean, path)
    assert row == grading.grade(english, path) and not row.problem and not row.notes
    for item, mark in zip(grading.items_of(korean), row.marks, strict=True):
        if item.is_challenge:
            assert mark.status is Status.UNMET
        elif item.step.choices and item.is_marked:
            assert mark.status is Status.RIGHT


@pytest.mark.parametrize(("done_in", "opened_in"), [("ko", "en"), ("en", "ko")])
def test_progress_and_its_named_classes_are_found_in_the_other_language(
    done_in, opened_in, tmp_path
):
    before, after = map(both("softmax").get, (done_in, opened_in))
    asked = next(n for n, step in enumerate(before.steps) if step.choices)
    named = next(
        n for n, s in enumerate(before.as_written.steps) if "Gentoo" in s.scene.class_names
    )
    folder, empty, step = (
        progress.ProgressFolder(tmp_path, before),
        blank(before),
        before.steps[named],
    )
    answer = StepWork(empty.steps[asked].task, Answer.chosen(before.steps[asked], 2))
    scene = StepWork(empty.steps[named].task, scene=step.scene_as_written(step.revealed.scene))
    files = {folder.file(asked, "answer"): answer, folder.file(named, "attempt"): scene}
    progress.write({path: Work(empty.title, (done,)) for path, done in files.items()}, {})
    work = progress.ProgressFolder(tmp_path, after).load({}).work
    assert work.steps[asked].answer.choice == 2
    start = after.steps[named].revealed.scene
    assert changes.differences(start, step.revealed.scene) == ["class-names"]
    assert changes.differences(start, work.steps[named].scene) == []


def test_a_teachers_lesson_is_not_translated_though_it_is_a_copy_of_ours(korean, tmp_path):
    entry = lessons.catalogue()[0]
    (tmp_path / "lessons").mkdir()
    own = lessons.find(shutil.copy(entry.path, tmp_path / "lessons"))
    assert own.title == entry.english_title != entry.title and own.original is None


def test_a_copy_to_edit_starts_from_the_words_that_are_shown(korean, tmp_path):
    shown = lessons.find("softmax")
    copy = reader.read_editable(shown.location.path)
    assert LessonDraft.of(copy).title == shown.title
    writer.save(copy, path := tmp_path / "mine.toml")
    set_language("en")
    for step, seen in zip(lessons.find(path).steps, shown.steps, strict=True):
        assert (step.passages, step.scene.names) == (seen.passages, seen.scene.names)


def test_labels_on_the_canvas_and_an_inputs_slider_follow_the_words():
    lesson = reader.read_as_written(lessons.find("limits-of-fixed-bases").location.path)
    step = next(step for step in lesson.steps if "BMI" in step.setup.scene.input_names)
    scene = step.setup.scene.replace(annotations=(TextLabel((0, 0), "look here"),))
    step = step._replace(setup=step.setup._replace(scene=scene, controls=("input age", "lambda")))
    setup = translation.reworded(lesson._replace(steps=(step,)), str.upper).steps[0].setup
    assert setup.scene.annotations[0].text == "LOOK HERE"
    assert setup.controls == ("input AGE", "lambda")


def test_the_commands_translate_titles_and_never_names_or_terms(capsys):
    def printed(*arguments):
        assert main([*arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    listed = printed("lessons", "--language", "ko")
    assert [each["name"] for each in listed] == NAMES
    assert all(HANGUL.search(each["title"]) for each in listed)
    assert not any(HANGUL.search(each["title"]) for each in printed("lessons"))
    fit = "fit", "--lesson", "limits-of-fixed-bases"
    assert printed(*fit, "--language", "ko")["terms"] == printed(*fit)["terms"]


def test_the_printed_table_is_translated_and_lines_up_with_hangul(tmp_path, capsys):
    lesson = both("softmax")["ko"]
    for name in ("김민준", "Ada Lovelace"):
        work_file.save(worked(lesson).replace(name=name), tmp_path / f"{name}.glmwork")
    assert main(["grade", "softmax", str(tmp_path), "--language", "ko"]) == 0
    title, _, _, *rows = capsys.readouterr().out.splitlines()
    assert title == lesson.title and len(rows) == 4
    assert not re.search("[A-Za-z]{3}", "".join(rows).replace("Ada Lovelace", ""))
    last_columns = [row[: row.rindex("  ")] for row in rows]
    assert len({len(each) + len(HANGUL.findall(each)) for each in last_columns}) == 1
