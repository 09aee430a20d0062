"""Making a lesson: its steps, their scenes, and Undo."""

import subprocess
import sys

import pytest
from PySide6.QtWidgets import QMessageBox

from glmviz import lessons
from glmviz.analysis.snapshot import solve
from glmviz.files import scene_file
from glmviz.lessons.challenge import judge
from glmviz.lessons.tasks import Goal, Response
from glmviz.plots.layers.annotations import mark_of
from glmviz.scene import choices, generators
from glmviz.ui.files.copies import data_folder
from tests.ui.files.kit import answer, dialogs


def sizes(teacher):
    return [len(each.step.setup.scene.points) for each in teacher.draft.steps]


def test_four_steps_with_a_question_and_a_challenge_take_few_clicks(teacher, tmp_path):
    teacher.make_four_steps()
    teacher.save(path := tmp_path / "mine.toml")
    assert teacher.clicks == 23
    lesson = lessons.find(path)
    line, cubic, turn, cure = lesson.steps
    assert lesson.title == "Too stiff, too free"
    assert [step.scene.model.degree for step in lesson.steps] == [1, 3, 15, 15]
    assert cure.scene.model.method == "ridge" and line.notes and cure.to_try
    assert cubic.response == Response("choice", ("Yes", "No"), 2)
    assert cubic.answer == cubic.choices[1] and cubic.revealed.scene.model.degree == 15
    assert "degree" in cubic.setup.controls and "degree" not in line.setup.controls
    assert "lambda" in cure.setup.controls
    assert (turn.goals, turn.may_change) == ((Goal("test-rmse", "<", 0.4),), ("degree",))
    assert not judge(turn, solve(turn.scene)).is_met
    assert judge(turn, solve(choices.set_model(turn.scene, degree=3))).is_met
    assert teacher.form.status.text() == "Saved"


def test_a_step_captures_the_views_the_zoom_and_the_drawings(teacher, user, tmp_path):
    user.generate("sine")
    user.open_view("residuals")
    user.wheel(0.5, 0, 2)
    user.key("D")
    user.drag((0.4, 0), (0.5, 0.2), (0.6, 0))
    scene = user.scene
    assert scene.annotations and scene.look.view and scene.look.views
    teacher.add()
    teacher.save(path := tmp_path / "one.toml")  # with nothing typed
    (step,) = lessons.find(path).steps
    assert step.scene == scene and step.title.startswith("Bayesian")


def test_steps_are_reordered_duplicated_and_deleted_and_all_is_undone(three, user):
    three.drag_step(0, 2)
    assert three.titles == [*"BCA"] and sizes(three) == [2, 3, 1] and len(user.scene.points) == 1
    three.select(2)
    user.key("Ctrl+Left")
    assert three.titles == [*"BAC"]
    user.key("Left", "Del")
    assert three.titles == [*"AC"] and sizes(three) == [1, 3]
    three.click(three.editor.duplicate)
    history = [[*"AAC"], [*"AC"], [*"BAC"], [*"BCA"], [*"ABC"]]
    for titles in history[1:]:
        user.key("Ctrl+Z")
        assert three.titles == titles
    for titles in history[-2::-1]:
        user.key("Ctrl+Shift+Z")
        assert three.titles == titles
    assert all(tile.thumbnail for tile in three.editor.strip.tiles)


def test_undo_takes_back_the_last_thing_done_wherever_the_keyboard_is(three, user):
    three.type("\tsome words")
    user.click(0.5, -0.5)
    three.select(0)
    three.click(three.form.text.fields["text"])
    user.key("Ctrl+Z")
    assert three.draft.number == 2 and len(user.scene.points) == 3
    assert three.form.text.fields["text"].text() == "some words"
    assert user.window.scene_menus.undo.text() == "Undo Typing"
    user.key("Ctrl+Z")
    assert three.form.text.fields["text"].text() == "" and three.titles == [*"ABC"]


def test_a_changed_scene_waits_with_its_step_until_it_is_captured_or_reverted(three, user):
    three.select(0)
    user.click(0.5, -0.5)
    three.select(1)
    assert three.editor.strip.tiles[0].badge == "Changed" and sizes(three) == [1, 2, 3]
    three.select(0)
    changed = user.scene
    three.click(three.editor.bar.revert)
    assert len(user.scene.points) == 1
    user.key("Ctrl+Z")
    three.click(three.editor.bar.capture)
    assert three.draft.step.setup.scene == changed and sizes(three) == [2, 2, 3]
    assert not three.editor.strip.tiles[0].badge


def test_the_teachers_own_scene_and_history_come_back(three, user):
    three.click(three.form.leave)
    answer(user.window, "Discard")
    assert not three.form.isVisible() and len(user.scene.points) == 1
    user.key("Ctrl+Z")
    assert len(user.scene.points) == 0


def test_a_scene_file_that_is_opened_can_become_a_step(three, user, tmp_path):
    scene_file.save(scene := generators.generate(user.scene, "sine"), tmp_path / "a.glmviz")
    user.window.opener.open(tmp_path / "a.glmviz")
    answer(user.window, "Discard")  # of the teacher's own scene
    three.add("D")
    assert three.titles == [*"ABCD"] and three.draft.step.setup.scene == scene
    assert sizes(three)[2] == 3


def test_a_bundled_lessons_scene_can_become_a_step(three, user):
    user.window.lessons.open("overfitting")
    scene = user.scene
    assert not three.form.isVisible() and three.editor.away.isVisible()
    three.add("D")
    assert three.draft.step.setup.scene == scene and sizes(three)[:3] == [1, 2, 3]


def test_a_new_lessons_blank_step_gives_way_to_the_first_scene(teacher, user):
    teacher.menu("Lessons", "New lesson")
    user.click(0, 0)
    teacher.add()
    assert sizes(teacher) == [1]


def test_trying_it_keeps_nothing_and_leads_back(three, user):
    three.select(1)
    three.click(three.form.try_it)
    assert user.window.lessons.page.step.title == "B" and not three.form.isVisible()
    user.click(0.5, -0.5)
    user.key("PgDown")
    three.click(three.editor.back)
    assert three.form.isVisible() and len(user.scene.points) == 2
    assert not any(step.is_changed for step in three.draft.steps)
    assert not list(data_folder().rglob("*.glmwork")) and not dialogs(user.window, QMessageBox)


def test_notes_follow_the_page_in_their_own_window_and_are_never_presented(three, user):
    three.select(0)
    three.click(three.form.text.fields["notes"])
    three.type("A secret")
    user.key("F5")
    user.window.settle()
    assert user.window.lessons.page.step.title == "A" and not three.form.isVisible()
    assert "secret" not in user.window.caption.accessibleDescription()
    three.menu("Lessons", "Speaker's notes")
    notes = user.window.editor_menu.notes
    assert notes.isWindow() and notes.text.blocks[1].prose[0].text == "A secret"
    user.key("PgDown")
    assert notes.text.blocks[1].text == "This step has no notes."


def test_ticked_controls_are_those_that_a_student_gets(three, user):
    three.tab("controls")
    header, settings, switches, _ = three.form.controls.groups
    for box in (header.boxes["statistics"], settings.boxes["centres"], switches.boxes["residuals"]):
        three.click(box)
    three.click(three.form.try_it)
    assert user.window.lessons.page.setup.controls == ("equation", "centres", "residuals")


@pytest.mark.parametrize("size", [(1366, 768), (960, 540)])
def test_it_fits_the_window_and_leaves_the_canvas_room(three, user, size):
    user.window.resize(*size)
    user.window.settle()
    assert user.window.size().toTuple() == size
    assert user.canvas.width() > 560 and user.canvas.height() > 170
    assert user.window.inspector.isVisible() == (size[0] > 1200)
    three.click(three.editor.bar.inspector)
    assert user.window.inspector.isVisible() == (size[0] < 1200) != three.form.isVisible()


def test_only_the_editors_menu_is_loaded_at_launch():
    code = (
        "import sys; from PySide6.QtWidgets import QApplication; app = QApplication([])\n"
        "from glmviz.ui import open_window; (window := open_window()).settle(); window.close()\n"
        "print(*(m for m in sys.modules if 'editor.' in m or '.draft' in m or m == 'tomlkit'))"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "glmviz.ui.editor.menu"


def test_a_laptop_has_room_for_a_view_and_for_six_steps(three, user):
    user.window.resize(1280, 720)
    user.key("Ctrl+0")
    for _ in range(3):
        three.add()
    strip = three.editor.strip
    assert len(strip.tiles) == 6 and strip.horizontalScrollBar().maximum() == 0
    assert user.window.inspector.isVisible() and user.canvas.height() > 200
    three.drag_step(0, 4)
    assert three.titles == ["B", "C", "", "", "A", ""]


def test_a_students_sketch_has_another_colour_than_the_teachers_drawing(three, user):
    user.canvas.setFocus()
    user.key("D")
    user.drag((-0.5, 0.5), (0.5, 0.6))
    three.click(three.editor.bar.capture)
    three.tab("question")
    three.type("Where?")
    three.click(three.form.question.kind.buttons["sketch"])
    three.type("There.")
    three.click(three.form.try_it)
    user.drag((-0.5, -0.5), (0.5, -0.4))
    for _ in ("question", "answer"):
        given, sketch, *_ = map(mark_of, user.scene.annotations)
        assert (given.colour, sketch.colour) == ("secondary", "ink")
        user.key("PgDown")
