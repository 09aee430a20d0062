"""Opening, saving and recovering an edited lesson."""

import os
import shutil
import time
from pathlib import Path

import pytest
from PySide6.QtWidgets import QAbstractButton, QFileDialog, QMessageBox

from glmviz import lessons
from glmviz.cli.arguments import parse
from glmviz.errors import InputError
from glmviz.lessons import draft_file, figures, reader, writer
from glmviz.ui.choosers.picture_chooser import PictureChooser
from glmviz.ui.editor import lesson_file
from glmviz.ui.editor.mistakes import written_lesson
from glmviz.ui.files.copies import data_folder
from tests.ui.editor.teacher import Teacher
from tests.ui.files.kit import answer, back_to, dialogs, pick_file, press
from tests.ui.user import User

FIXTURES = Path(__file__).parents[2] / "fixtures"
BUNDLED = [entry.path for entry in (*lessons.catalogue(), *figures.catalogue())]


def kept():
    return list(data_folder().glob("autosave/*.draft"))


def shown(lesson):
    """All that a student meets in it."""
    return [
        (s.passages, s.response, s.goals, s.may_change, s.setup[:2], s.revealed[:2])
        for s in lesson.steps
    ]


@pytest.mark.parametrize("path", BUNDLED, ids=lambda path: path.stem)
def test_a_copy_of_each_bundled_lesson_is_saved_whole(path, tmp_path):
    draft, origin = lesson_file.read(path)
    assert origin.path is None
    writer.save(written_lesson(draft), copy := tmp_path / "copy.toml")
    assert shown(reader.read(copy)) == shown(reader.read(path))
    assert lesson_file.read(copy)[1].checksum  # so Save will not ask for a name


def test_a_bundled_lesson_is_copied_and_its_file_cannot_be_written(
    teacher, user, monkeypatch, tmp_path
):
    teacher.menu("Lessons", "Edit a copy of a lesson…")
    (chooser,) = dialogs(user.window, PictureChooser)
    press(chooser.tiles[1], user.window)
    assert teacher.draft.title == lessons.catalogue()[1].title
    monkeypatch.setattr(lesson_file, "ASSETS", tmp_path)
    teacher.save(tmp_path / "bundled.toml")
    assert "part of glmviz" in answer(user.window, "Ok")
    assert not (tmp_path / "bundled.toml").exists()


def test_the_lesson_being_followed_is_copied_at_its_step(teacher, user):
    user.window.lessons.open("overfitting")
    user.window.lessons.show_step(2)
    teacher.menu("Lessons", "Edit a copy of this lesson")
    assert teacher.draft.number == 2 and user.window.lessons.lesson is None


def test_a_teachers_own_lesson_is_edited_in_its_file(three, user, tmp_path):
    three.save(path := tmp_path / "mine.glmlesson")
    three.click(three.form.leave)
    user.window.lessons.open(path)
    three.menu("Lessons", "Edit this lesson")
    three.click(three.form.text.fields["title"])
    user.key("End")
    three.type("!")
    three.save()
    assert reader.read(path).steps[0].title == "A!"


def test_a_file_written_by_hand_is_saved_under_a_new_name_or_backed_up(teacher, user, tmp_path):
    path = Path(shutil.copytree(FIXTURES / "lesson-1", tmp_path / "old"), "lesson.toml")
    content, before = path.read_bytes(), shown(reader.read(path))
    teacher.menu("Lessons", "Edit a lesson file…")
    pick_file(user.window, path)
    teacher.save()
    (picker,) = dialogs(user.window, QFileDialog)
    assert picker.selectedFiles()[0].endswith("lesson-edited.glmlesson")
    picker.setOption(QFileDialog.Option.DontConfirmOverwrite)
    pick_file(user.window, path)
    (path.parent / "doses.glmviz").unlink()
    assert shown(reader.read(path)) == before
    assert path.with_name("lesson.toml.1.bak").read_bytes() == content


def test_a_lesson_is_saved_under_its_own_suffix_and_opens_by_it(three, user, tmp_path):
    three.save(tmp_path / "week 3")
    (path,) = tmp_path.glob("week 3*")
    assert path.suffix == ".glmlesson"
    assert parse([str(path)])[1].lesson == path
    user.key("Ctrl+O")
    (picker,) = dialogs(user.window, QFileDialog)
    assert "*.glmlesson *.toml" in picker.nameFilters()[0]
    pick_file(user.window, path)
    user.window.settle()
    assert len(user.window.lessons.lesson.steps) == 3


def test_a_file_changed_on_disk_is_not_overwritten_unasked(three, user, tmp_path):
    three.save(path := tmp_path / "mine.toml")
    three.type("D")
    user.key("Ctrl+S")
    user.window.settle()
    assert reader.read(path).steps[2].title == "CD"
    path.write_text(changed := path.read_text() + "# a colleague's comment\n")
    three.save()
    assert "has been changed" in answer(user.window, "Cancel") and path.read_text() == changed
    three.save()
    answer(user.window, "Yes")
    assert path.with_name("mine.toml.1.bak").read_text() == changed


def test_saving_asks_about_scenes_that_were_not_captured(three, user, tmp_path):
    user.click(0.5, -0.5)
    three.save()
    assert "scene of step 3," in answer(user.window, "Save")
    pick_file(user.window, path := tmp_path / "mine.toml")
    assert len(reader.read(path).steps[2].scene.points) == 4


def test_saving_warns_against_keeping_a_challenges_solution(teacher, user):
    teacher.make_four_steps()
    teacher.select(2)
    teacher.set("degree", "3")
    teacher.tab("challenge")
    assert "meets the goal" in teacher.form.challenge.rows[0].remark.text()
    teacher.save()
    assert "do not put the solution there" in answer(user.window, "Cancel")


def test_closing_the_window_asks_about_the_lesson(three, user, tmp_path):
    user.document.mark_saved(user.document.own_scene)
    user.window.close()
    assert "the lesson" in answer(user.window, "Cancel") and user.window.isVisible()
    user.window.close()
    answer(user.window, "Save")
    pick_file(user.window, path := tmp_path / "mine.toml")
    user.window.settle()
    assert len(reader.read(path).steps) == 3 and not user.window.isVisible() and not kept()


@pytest.mark.parametrize("how", ["crash", "keep"])
def test_a_lesson_is_recovered_with_its_mistakes_and_changed_scenes(three, user, another, how):
    three.type("\t")
    three.paste("$ \"' \\" * 900)
    user.click(0.5, -0.5)
    draft = three.draft
    if how == "crash":
        user.window.autosave.write_now()  # as the crash handler does
        three.editor.recovery._copies.lock.unlock()  # as the end of the process does
    else:
        user.document.mark_saved(user.document.own_scene)
        user.window.close()
        answer(user.window, "Yes")
        back_to(user.window)
        assert not user.window.isVisible()
    later = Teacher(User(another()))
    later.click(later.editor.recovery.restore)
    later.editor.recovery.queue.settle()
    assert later.draft == draft and later.user.scene == draft.scene and len(kept()) == 1
    assert later.editor.strip.tiles[2].badge == "Mistake"
    assert not dialogs(later.window, QMessageBox)


def test_it_is_autosaved_by_itself_until_it_is_saved(three, qtbot, tmp_path):
    qtbot.waitUntil(lambda: bool(kept()) and draft_file.load(kept()[0])[0] == three.draft)
    three.save(tmp_path / "mine.toml")
    assert not kept()


def test_a_damaged_copy_is_refused(three):
    three.editor.recovery.write_now()
    (path,) = kept()
    content = path.read_bytes()
    for damaged in (content[:200], content.replace(b'"number":2', b'"number":7'), b"{}"):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="is damaged"):
            draft_file.load(path)


def test_slides_are_exported_from_an_unsaved_lesson(three, user, tmp_path, qtbot):
    user.pick_from(three.form.more, "Slides as PDF…")
    pick_file(user.window, path := tmp_path / "deck.pdf")
    qtbot.waitUntil(path.exists, timeout=30_000)
    assert path.read_bytes().startswith(b"%PDF")


def test_a_lesson_is_saved_with_its_mistakes_and_says_so_until_they_are_mended(three, tmp_path):
    three.type("\tIt costs $5")
    three.tab("question")
    three.type("Why?")
    three.save(path := tmp_path / "mine.glmlesson")
    form, before = three.form, three.draft
    assert form.status.text() == "Saved" and "Students cannot open it" in form.refusal.text()
    with pytest.raises(InputError, match="step 3"):
        reader.read(path)
    three.click(form.leave)
    three.user.key("Ctrl+O")
    pick_file(three.window, path)
    answer(three.window, "Open")
    assert [s.step.texts for s in three.draft.steps] == [s.step.texts for s in before.steps]
    assert form.refusal.isVisible() and "Step 3" in form.refusal.text()
    three.select(2)
    three.click(form.question.remove)
    three.tab("text")
    three.type("\t$")
    three.save()
    assert not form.refusal.isVisible() and len(reader.read(path).steps) == 3


def test_closing_warns_that_students_could_not_open_what_would_be_saved(three):
    three.type("\tIt costs $5")
    three.click(three.form.leave)
    (box,) = dialogs(three.window, QMessageBox)
    assert "Students cannot open it" in box.text() and "Step 3" in box.text()
    answer(three.window, "Discard")


def test_a_suggestion_still_follows_its_step_once_the_file_is_opened_again(teacher, user, tmp_path):
    user.generate("sine")
    teacher.add()
    teacher.tab("question")
    teacher.type("Which?")
    teacher.click(teacher.form.question.kind.buttons["choice"])
    teacher.type("Yes\nNo")
    teacher.click(teacher.form.question.ticks[0])
    teacher.save(path := tmp_path / "mine.glmlesson")
    before = reader.read(path).steps[0]
    teacher.click(teacher.form.leave)
    teacher.menu("Lessons", "Edit a lesson file…")
    pick_file(teacher.window, path)
    assert teacher.draft.title == "" and teacher.form.status.text() == "Saved"
    teacher.click(teacher.form.question.ticks[1])
    teacher.choose("basis", "Fourier")
    teacher.click(teacher.editor.bar.capture)
    teacher.save()
    after = reader.read(path).steps[0]
    assert (before.answer[0].text, after.answer[0].text) == ("Yes", "No")
    assert "Fourier" in after.title and "Fourier" not in before.title


@pytest.mark.parametrize("is_lesson_newer", [True, False])
def test_after_a_crash_one_offer_follows_the_other(three, user, another, qtbot, is_lesson_newer):
    user.window.autosave.write_now()  # as the crash handler does
    user.window.autosave.end(keep=True)
    three.editor.recovery.end()
    (draft,) = kept()
    os.utime(draft, (when := time.time() + (60 if is_lesson_newer else -60), when))
    later = Teacher(User(another()))
    bars = [later.editor.recovery, later.window.recovery]
    first, second = bars if is_lesson_newer else reversed(bars)
    assert first.isVisible() and not second.isVisible()
    later.click(first.findChildren(QAbstractButton)[-1])  # Discard
    qtbot.waitUntil(second.isVisible)
    assert not first.isVisible()
