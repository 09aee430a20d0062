"""Lessons in the window."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from glmviz import lessons
from glmviz.errors import InputError
from glmviz.lessons import prose
from glmviz.plots.blocks import Formula, Paragraph, Table
from glmviz.plots.chart import Chart
from glmviz.plots.theme import THEMES
from glmviz.scene.flags import apply_flags
from glmviz.ui.lessons.checking import check_formula
from glmviz.ui.lessons.passage import Callout, Passage, lay_out_passage
from glmviz.ui.painting.blocks import block_height
from tests.lessons.test_reader import EXAMPLE
from tests.ui.user import pixels


def start(user, name):
    user.window.lessons.open(name)
    user.window.settle()
    return user.window.lessons.panel


def headings(user):
    blocks = user.blocks(user.window.lessons.panel.block_widget)
    return [block.heading for block in blocks if isinstance(block, Callout)]


def controls_shown(user):
    user.window.settle()
    return [name for name, control in user.window.inspector.controls.items() if control.isVisible()]


def written(tmp_path, text):
    (path := tmp_path / "wild.toml").write_text(text, encoding="utf-8")
    return path


def choose_file(user, path):
    user.menu("Lessons", "Open a lesson file…")
    name = user.window.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    name.setText(str(path))
    QTest.keyClick(name, Qt.Key.Key_Return)
    user.window.activateWindow()
    user.window.settle()


def test_the_empty_canvas_offers_the_lessons_by_lecture(user):
    menu = user.window.commands.lessons
    assert "Overfitting" not in [action.text() for action in menu.actions()]
    user.push(user.canvas.note.button)
    texts = [action.text() for action in menu.actions()]
    assert menu.isVisible() and texts[0] == "CS229 lecture 4" and texts[8] == "PRML chapter 3"
    user.menu("Lessons", "Bayesian regression and the evidence")
    assert not len(user.scene.points) and not user.canvas.note.button.isVisible()
    user.key("Ctrl+L")
    user.window.settle()
    assert user.canvas.note.button.isVisible()


def test_page_down_reveals_the_answer_before_it_moves_on(user):
    panel = start(user, "overfitting")
    assert headings(user) == ["Try"] and controls_shown(user) == ["degree"]
    user.key("PgDown")
    assert headings(user) == ["Predict"] and user.state.model.degree == 3
    assert controls_shown(user) == [] and panel.forward.text() == "Show the answer"
    assert "overfitting." not in panel.text_area.accessibleDescription()
    user.key("PgDown")
    assert headings(user) == ["Answer", "Try"] and user.state.model.degree == 9
    assert "That is overfitting." in panel.text_area.accessibleDescription()
    user.key("PgUp")
    assert headings(user) == ["Predict"] and user.state.model.degree == 3
    user.push(panel.forward)
    user.push(panel.forward)
    assert user.scene.look.views == ("evidence",)
    user.push(panel.buttons["back"])
    assert headings(user) == ["Answer", "Try"]


def test_a_clicker_works_wherever_the_focus_is_and_while_presenting(user):
    start(user, "overfitting")
    degree = user.window.inspector.controls["degree"]
    for widget in (degree.slider, degree.box):
        widget.setFocus()
        user.key("PgDown")
        assert user.window.lessons.page_index == 1
        user.key("PgUp")
        user.window.settle()
    user.key("F5", "PgDown")
    assert user.window.lessons.page_index == 1 and user.window.context.theme.scale > 1


def test_the_end_leads_to_the_next_lesson_and_back(user):
    panel, course = start(user, "perceptron-update"), user.window.lessons
    assert not panel.buttons["back"].isEnabled()
    user.key(*["PgDown"] * (len(course.lesson.pages) - 1))
    assert panel.forward.text() == "Next lesson"
    user.key("PgDown")
    assert (course.lesson.title, course.page_index) == (lessons.catalogue()[1].title, 0)
    user.key("PgUp")
    assert course.page == lessons.find("perceptron-update").pages[-1]


def test_the_canvas_is_live_and_a_step_can_be_reset(user):
    panel = start(user, "least-squares")
    opening, before = user.scene, user.state.fit.weights
    user.click(-0.7, 0.4)
    user.wheel(0, 0, 2)
    assert user.state.fit.weights[1] < before[1]
    user.push(panel.buttons["reset"])
    assert user.scene == opening
    user.key("Ctrl+Z")
    assert len(user.scene.points) == len(opening.points) + 1
    user.key("PgDown")
    assert user.scene.points == opening.points
    user.key("PgUp")
    assert user.scene == opening
    user.key("Ctrl+Z")
    assert len(user.scene.points) == len(opening.points) + 1


def test_turning_the_page_stops_a_run_and_a_drag(user):
    start(user, "one-rule")
    user.key("Space")
    user.press(0, 0.3)
    user.key("PgDown")
    user.move(0.2, 0.4, held=Qt.MouseButton.LeftButton)
    user.release(0.2, 0.4)
    assert not user.window.player.is_playing
    assert user.scene == user.window.lessons.page.setup.scene


def test_the_users_own_work_comes_back_with_its_history(user):
    user.click(0.1, 0.2)
    user.click(0.5, 0.6)
    mine, shown, width = user.scene, controls_shown(user), user.window.inspector.width()
    start(user, "softmax")
    user.click(0.9, 0.9)
    panel = start(user, "bias-and-variance")
    assert user.document.is_modified
    user.push(panel.buttons["leave"])
    assert user.scene == mine and controls_shown(user) == shown and not panel.isVisible()
    assert user.window.inspector.width() == width and user.window.inspector.block_widget.isVisible()
    user.key("PgDown", "Ctrl+Z")
    assert len(user.scene.points) == 1


def test_opening_another_scene_ends_the_lesson(user):
    panel = start(user, "softmax")
    user.document.reset(user.document.own_scene)
    assert not panel.isVisible() and user.window.lessons.lesson is None


def test_the_command_lines_flags_reach_the_first_step(user):
    first = apply_flags(lessons.find("overfitting").steps[0].scene, {"degree": 5})
    user.window.lessons.open("overfitting", first)
    assert user.state.model.degree == 5


def test_only_the_parts_of_the_readout_that_a_step_names_are_shown(user):
    start(user, "least-squares")
    block_widget = user.window.inspector.block_widget
    assert [type(block) for block in user.blocks(block_widget)] == [Paragraph]
    user.key("PgDown")
    assert [type(block) for block in user.blocks(block_widget)] == [Table]
    assert not user.window.inspector.more.isVisible()
    user.key("Ctrl+L")
    user.generate("sine")
    assert {Formula, Paragraph, Table, Chart} <= set(map(type, user.blocks(block_widget)))
    assert user.window.inspector.more.isVisible()


def test_a_teachers_own_file(user, tmp_path):
    choose_file(user, written(tmp_path, EXAMPLE.replace("The sticks", "<img src=x> & the sticks")))
    panel = user.window.lessons.panel
    last = [block for block in user.blocks(panel.block_widget) if isinstance(block, Passage)][-1]
    assert (
        lay_out_passage(last.prose, THEMES["light"], 300).words.text().startswith("<img src=x> &")
    )
    user.push(panel.forward)
    user.push(panel.forward)
    assert panel.forward.text() == "Finish" and len(user.scene.points) == 6
    user.push(panel.forward)
    assert not len(user.scene.points) and not panel.isVisible()


def test_a_mistake_is_shown_as_text_and_changes_nothing(user, tmp_path):
    start(user, "softmax")
    scene = user.scene
    choose_file(user, written(tmp_path, EXAMPLE.replace('"weights"', '"<b>x"')))
    box = user.window.findChild(QMessageBox)
    assert box.textFormat() == Qt.TextFormat.PlainText
    assert "step 2, reveal.views: there is no view called '<b>x'" in box.text()
    assert user.scene is scene and user.window.lessons.lesson.title.startswith("Softmax")


def test_mistakes_that_only_the_window_can_see(user, tmp_path):
    for old, new, message in [
        ('"weights"', '"wieghts"', "did you mean weights"),
        ('"equation"', '"lamda"', "no control called 'lamda'; did you mean lambda"),
        ("bands =", "band =", "scene.options.band: .*did you mean bands"),
        ("bands = false", "bands = 'no'", "true or false"),
        ('["weights"]', '["loss"]\noptions.weights-up = "0"', "no option"),
        ("slope $w_1$", r"$\thetaa$", r"try: .*there is no command \\thetaa"),
        ("slope $w_1$", r"$\frac{1}$", "incomplete"),
        ("slope $w_1$", "$w_{1$", "braces"),
        ("slope $w_1$", r"$\begin{matrix}" + r"x\\" * 40 + r"\end{matrix}$", "too large"),
        ("slope $w_1$", r"$\left(\rule{1em}{9999999em}\right)$", "too large"),
        ("slope $w_1$", r"$\def\a{\a\a}\a$", "not supported"),
        ("slope $w_1$", f"${'{' * 60}x{'}' * 60}$", "nested too deeply"),
        ("slope $w_1$", f"${'{' * 9}x{'}' * 9}$ " * 40, "too many formulae"),
    ]:
        text = EXAMPLE.replace(old, new)
        line = EXAMPLE[: EXAMPLE.index(old)].count("\n") + 1 + new.count("\n")
        with pytest.raises(InputError, match=f"wild.toml, line {line}, step .*{message}"):
            user.window.lessons.open(written(tmp_path, text))
    assert not user.document.is_temporary


PIECES = (
    r"x 2 _ ^ { } { } ( & # % ' \\ \frac \sqrt \left( \right) \text{ \hat \sum "
    r"\begin{matrix} \end{matrix} \over \, \limits \color \phantom é"
)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=6).map(" ".join))
def test_any_latex_is_typeset_or_refused(qapp, latex):
    try:
        check_formula(latex)
    except InputError as error:
        assert latex in str(error)
    else:
        assert (
            0 < lay_out_passage((prose.Span("inline", latex),), THEMES["light"], 300).height < 500
        )


def test_formulae_sit_on_the_baseline_and_wrap_with_the_words(user, tmp_path):
    found = lay_out_passage(
        prose.parse("word $x^2$, " * 30 + "$" + "x+" * 60 + "x$"), THEMES["light"], 200
    )
    boxes = [box for _, box in found.formulae]
    assert len(found.baselines) > 5 and all(0 <= b.left() < b.right() <= 201 for b in boxes)
    assert not any(a.intersects(b) for a, b in pairwise(boxes))

    text = EXAMPLE.replace(EXAMPLE.split("'''")[1], "H $H$")
    panel = start(user, written(tmp_path, text))
    block_widget, theme = panel.block_widget, user.window.context.theme
    top = round(block_widget.margins.top() + block_height(block_widget.blocks[0], theme, 300) + 6)
    is_dark = pixels(block_widget.grab())[top : top + 22].mean(axis=2) < 150
    edge = round(
        block_widget.margins.left()
        + lay_out_passage(block_widget.blocks[1].prose, theme, 300).formulae[0][1].left()
    )
    word, formula = (
        np.flatnonzero(part.any(axis=1)).max() for part in (is_dark[:, :edge], is_dark[:, edge:])
    )
    assert abs(word - formula) <= 1


@pytest.mark.parametrize("is_presenting", [False, True])
def test_every_page_fits_a_small_screen_and_its_views_apply(user, is_presenting):
    window, course = user.window, user.window.lessons
    user.move_to_small_screen()
    if is_presenting:
        user.key("F5")
    for entry in lessons.catalogue():
        panel = start(user, entry.name)
        for at, page in enumerate(course.lesson.pages):
            course.show_page(at)
            state, where = user.state, (entry.name, page.step.title)
            assert (window.width(), window.height()) == (1280, 720), where
            assert user.canvas.width() >= 420 and user.canvas.height() >= 420, where
            assert panel.text_area.verticalScrollBar().maximum() == 0, where
            assert all(
                window.views.cards[name].view.applies(state) for name in state.scene.look.views
            )
            named = {course.settings.get(name) for name in page.setup.controls} - {None}
            assert set(controls_shown(user)) == named, where
