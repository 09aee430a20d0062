"""What the editor tells a teacher: the window's title, whether all is saved, and why not."""

from PySide6.QtWidgets import QFileDialog, QMessageBox

from glmviz.lessons import reader
from tests.ui.files.kit import dialogs, pick_file, press


def title(window):
    window.settle()
    return window.windowTitle().replace("[*]", "*" * window.isWindowModified())


def with_challenge(teacher):
    teacher.user.generate("sine")
    teacher.choose("basis", "Polynomial")
    teacher.add("Your turn")
    teacher.tab("challenge")
    teacher.click(teacher.form.challenge.add)


def test_the_title_names_the_lesson_that_is_followed_or_edited(three, user, tmp_path):
    window = user.window
    assert title(window) == "Untitled lesson* – glmviz"
    three.click(three.form.title)
    three.type("Bends")
    assert title(window) == "Bends* – glmviz"
    three.save(tmp_path / "mine.glmlesson")
    assert title(window) == "Bends – glmviz"
    three.click(three.form.try_it)
    assert title(window) == "Bends – glmviz"
    window.lessons.open("perceptron-update")
    assert title(window).startswith("The perceptron's update")
    user.key("Ctrl+L")
    assert title(window) == "Bends – glmviz"
    three.click(three.form.leave)
    assert title(window) == "Untitled* – glmviz"


def test_a_tried_solution_is_not_saved_by_default_and_revert_leaves_all_saved(teacher, tmp_path):
    with_challenge(teacher)
    start = teacher.user.scene.model.degree
    teacher.set("degree", str(start + 2))
    assert "starts at" in teacher.form.challenge.rows[0].statistic.currentText()
    teacher.click(teacher.form.save)
    [box] = dialogs(teacher.window, QMessageBox)
    press(box.defaultButton(), teacher.window)
    pick_file(teacher.window, path := tmp_path / "mine.glmlesson")
    teacher.window.settle()
    assert reader.read(path).steps[0].scene.model.degree == start
    assert teacher.form.status.text() == "Scene not saved" and teacher.editor.file.is_unsaved()
    teacher.click(teacher.editor.bar.revert)
    assert teacher.form.status.text() == "Saved" and not teacher.editor.file.is_unsaved()


def test_the_form_says_why_try_it_did_nothing_until_the_next_change(three):
    three.type("\tIt costs $5")
    three.select(0)
    three.click(three.form.try_it)
    refusal = three.form.refusal
    assert refusal.isVisible() and refusal.text() == "First mend the mistake in step 3."
    three.type("$")
    assert not refusal.isVisible()


def test_the_controls_page_owns_up_to_those_of_a_challenge(teacher):
    with_challenge(teacher)
    teacher.tab("controls")
    assert teacher.form.controls.granted.isVisible()
    teacher.add()
    teacher.tab("controls")
    assert not teacher.form.controls.granted.isVisible()


def test_the_question_stays_in_the_preview_while_its_answer_is_empty(three):
    three.tab("question")
    three.type("Why?")
    three.click(three.form.question.fields["answer"])
    blocks = three.form.preview.column.blocks
    assert any(span.text == "Why?" for block in blocks for span in getattr(block, "prose", ()))


def test_a_new_step_offers_the_input_whose_slice_was_moved(teacher, user):
    user.menu("Data", "Real data", "Diabetes, on ten inputs")
    teacher.add()
    number = user.scene.hidden[0]
    user.document.edit(user.scene.looking(slice={number: 70.0}), "Slice")
    teacher.add()
    assert teacher.draft.setup.controls[2:] == (f"input {user.scene.input_names[number]}",)


def test_slides_are_offered_the_folder_of_the_saved_lesson(three, tmp_path):
    three.save(tmp_path / "mine.glmlesson")
    three.form.menu.actions()[1].trigger()
    [picker] = dialogs(three.window, QFileDialog)
    assert picker.directory().absolutePath() == tmp_path.as_posix()
    picker.reject()


def test_the_challenges_page_shows_the_scene_that_it_starts_from(teacher, user):
    teacher.make_four_steps()
    teacher.select(1)
    assert user.scene.model.degree == 3
    teacher.tab("challenge")
    assert user.scene.model.degree == 15
