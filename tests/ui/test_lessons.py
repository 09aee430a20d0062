"""Lessons in the window."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QRectF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from glmviz import lessons
from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.lessons import prose
from glmviz.plots.blocks import Paragraph
from glmviz.plots.theme import THEMES
from glmviz.scene.flags import apply_flags
from glmviz.ui.lessons.checking import check_formula
from glmviz.ui.lessons.passage import Passage, lay_out_passage
from tests.lessons.test_reader import EXAMPLE
from tests.ui.files.kit import answer
from tests.ui.user import pixels


def start(user, name):
    user.window.lessons.open(name)
    user.window.settle()
    return user.window.caption, user.window.footer


def headings(user):
    blocks = user.blocks(user.window.caption.right)
    return [block.text.title() for block in blocks if isinstance(block, Paragraph)]


def controls_shown(user):
    user.window.settle()
    panels = user.window.inspector, user.window.footer.strip
    return [name for each in panels for name, one in each.controls.items() if one.isVisible()]


def laid_out(text, width):
    return lay_out_passage(Passage(text, 15), THEMES["light"], width)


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


def test_the_menu_offers_the_lessons_by_lecture(user):
    user.menu("Lessons", "PRML chapter 3", "Overfitting")
    assert user.window.lessons.lesson.title == "Overfitting"
    user.menu("Lessons", "CS229 lecture 4", "From step to sigmoid")
    assert user.state.letters.name == "CS229"


def test_a_dot_goes_to_its_step(user):
    start(user, "bias-and-variance")  # which has more steps
    _, footer = start(user, "overfitting")
    dots = [dot for dot in footer.progress.dots if dot.isVisible()]
    assert [dot.accessibleName() for dot in dots[3:5]] == [
        "Step 4: Look at the weights",
        "Step 5: More data",
    ]
    for number in (3, 3, 1):
        user.push(dots[number])
        page = user.window.lessons.page
        assert (page.number, page.is_pending) == (number, True)
        assert [dot.isChecked() for dot in dots] == [n <= number for n in range(6)]


def test_continuing_makes_the_scene_the_users_own(user):
    _, footer = start(user, "least-squares")
    user.click(-0.7, 0.4)
    scene = user.scene
    user.push(footer.buttons["continue"])
    assert user.document.own_scene == user.scene == scene and user.window.isWindowModified()
    assert user.window.inspector.isVisible() and not user.window.lessons.lesson
    assert not user.window.lessons.edits.unsaved()


def test_continuing_asks_about_earlier_work_and_never_takes_its_file(user, tmp_path):
    user.click(0.1, 0.2)
    user.window.save(path := tmp_path / "mine.glmviz")
    user.click(0.5, 0.6)
    mine = user.scene
    start(user, "least-squares")
    scene = user.scene
    user.key("Ctrl+Shift+L")
    answer(user.window, "Cancel")
    assert user.window.lessons.lesson and user.document.own_scene == mine
    user.key("Ctrl+Shift+L")
    answer(user.window, "Save")
    user.window.settle()
    assert scene_file.load(path) == mine and user.document.own_scene == scene
    assert user.window.file.path is None


def test_page_down_reveals_the_answer_before_it_moves_on(user):
    caption, footer = start(user, "overfitting")
    assert headings(user) == ["Try"] and controls_shown(user) == ["degree"]
    user.key("PgDown")
    assert headings(user) == ["Predict"] and user.state.model.degree == 3
    assert controls_shown(user) == [] and caption.button.isVisible()
    assert "overfitting." not in caption.accessibleDescription()
    user.key("PgDown")
    assert headings(user) == ["Answer", "Try"] and user.state.model.degree == 9
    assert "That is overfitting." in caption.accessibleDescription()
    user.key("PgUp")
    assert headings(user) == ["Predict"] and user.state.model.degree == 3
    user.push(caption.button)
    assert not caption.button.isVisible()
    user.push(footer.buttons["next"])
    assert user.scene.look.views == ("evidence",)
    user.push(footer.buttons["back"])
    assert headings(user) == ["Answer", "Try"]


def test_a_clicker_works_wherever_the_focus_is_and_while_presenting(user):
    start(user, "overfitting")
    degree = user.window.footer.strip.controls["degree"]
    for widget in (degree.slider, degree.box):
        widget.setFocus()
        user.key("PgDown")
        assert user.window.lessons.page_index == 1
        user.key("PgUp")
        user.window.settle()
    user.key("F5", "PgDown")
    assert user.window.lessons.page_index == 1 and user.window.context.theme.scale > 1


def test_the_end_leads_to_the_next_lesson_and_back(user):
    (_, footer), course = start(user, "perceptron-update"), user.window.lessons
    assert not footer.buttons["back"].isEnabled()
    user.key(*["PgDown"] * (len(course.lesson.pages) - 1))
    assert footer.buttons["next"].text() == f"Next lesson: {lessons.catalogue()[1].title}"
    user.key("PgDown")
    assert (course.lesson.title, course.page_index) == (lessons.catalogue()[1].title, 0)
    user.key("PgUp")
    assert course.page == lessons.find("perceptron-update").pages[-1]


def test_the_canvas_is_live_and_a_step_can_be_reset(user):
    _, footer = start(user, "least-squares")
    opening, before = user.scene, user.state.fit.weights
    user.click(-0.7, 0.4)
    user.wheel(0, 0, 2)
    assert user.state.fit.weights[1] < before[1]
    user.push(footer.buttons["reset"])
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
    caption, footer = start(user, "bias-and-variance")
    assert user.document.is_modified
    user.push(footer.buttons["leave"])
    assert user.scene == mine and controls_shown(user) == shown and not caption.isVisible()
    assert user.window.inspector.width() == width
    user.key("PgDown", "Ctrl+Z")
    assert len(user.scene.points) == 1


def test_opening_another_scene_ends_the_lesson(user):
    caption, _ = start(user, "softmax")
    user.document.reset(user.document.own_scene)
    assert not caption.isVisible() and user.window.lessons.lesson is None


def test_the_command_lines_flags_reach_the_first_step(user):
    first = apply_flags(lessons.find("overfitting").steps[0].scene, {"degree": 5})
    user.window.lessons.open("overfitting", first)
    assert user.state.model.degree == 5


def test_only_the_parts_of_the_header_and_the_options_that_a_step_names_are_shown(user, tmp_path):
    start(user, "three-bases")
    header = user.window.stage.header
    (banner,) = header.blocks
    assert banner.lines and not banner.statistics
    start(user, "overfitting")
    (banner,) = header.blocks
    assert banner.statistics and not banner.lines
    start(user, "bias-and-variance")
    assert header.height() == 0
    user.key("Ctrl+L")
    user.generate("sine")
    (banner,) = header.blocks
    assert banner.statistics and banner.lines

    (path := tmp_path / "options.toml").write_text(
        "format = 2\ntitle = 'Options'\n"
        "[[step]]\ntitle = 'A'\ntext = 'a'\nscene = { data = 'sine', stage = 'basis' }\n"
        "[[step]]\ntitle = 'B'\ntext = 'b'\nscene.controls = ['view-options']\n"
    )
    start(user, path)
    options = user.window.views.cards["basis"].options
    for key, is_shown in (("I", True), ("I", False), ("PgDown", True), ("PgUp", False)):
        user.key(key)
        user.window.settle()
        assert options.isVisible() == is_shown


@pytest.mark.parametrize("version", [1, 2])
def test_every_page_of_a_saved_lesson_opens(user, version):
    start(user, Path(__file__).parents[1] / "fixtures" / f"lesson-{version}" / "lesson.toml")
    for page in user.window.lessons.lesson.pages:
        assert user.state.scene == page.setup.scene
        assert len(user.window.stage.canvases) == (
            len(page.setup.scene.panels) or 1 - page.setup.scene.look.hides_canvas
        )
        user.key("PgDown")


def test_a_teachers_own_file(user, tmp_path):
    choose_file(user, written(tmp_path, EXAMPLE.replace("The sticks", "<img src=x> & the sticks")))
    caption, footer = user.window.caption, user.window.footer
    last = [block for block in user.blocks(caption.left) if isinstance(block, Passage)][-1]
    assert laid_out(last.prose, 300).words.text().startswith("<img src=x> &")
    user.push(footer.buttons["next"])
    user.push(footer.buttons["next"])
    assert footer.buttons["next"].text() == "Finish" and len(user.scene.points) == 6
    user.push(footer.buttons["next"])
    assert not len(user.scene.points) and not caption.isVisible()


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
        ('views = ["weights"]', 'stage = "los"', "reveal.stage: .*did you mean loss"),
        ('"A good fit"', r"'$\fit$'", r"title: .*there is no command \\fit"),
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
        ("slope $w_1$", f"${'{' * 60}\\sqrt[3]x{'}' * 60}$", "nested too deeply"),
        ("slope $w_1$", f"${'{' * 8}\\sqrt[3]x{'}' * 8}$ " * 35, "too many formulae"),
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
        assert 0 < laid_out((prose.Span("inline", latex),), 300).size.height() < 500


def test_formulae_sit_on_the_baseline_and_wrap_with_the_words(user, tmp_path):
    found = laid_out(prose.parse("word $x^2$, " * 30 + "$" + "x+" * 60 + "x$"), 200)
    boxes = [
        QRectF(at + each.bounds.topLeft() * em, each.bounds.size() * em).adjusted(0.1, 0, -0.1, 0)
        for each, at, em in found.formulae
    ]
    assert len(found.baselines) > 5 and all(0 <= b.left() < b.right() <= 201 for b in boxes)
    assert not any(a.intersects(b) for a, b in pairwise(boxes))

    text = EXAMPLE.replace(EXAMPLE.split("'''")[1], "H $H$")
    caption, _ = start(user, written(tmp_path, text))
    passage, rect = caption.left.laid_out()[1]
    is_dark = pixels(caption.left.grab(rect.toRect())).mean(axis=2) < 150
    edge = round(lay_out_passage(passage, THEMES["light"], rect.width()).formulae[0][1].x())
    word, formula = (
        np.flatnonzero(part.any(axis=1)).max() for part in (is_dark[:, :edge], is_dark[:, edge:])
    )
    assert abs(word - formula) <= 1


def test_an_answer_that_only_repeats_the_right_choice_gives_way_to_the_question(user, tmp_path):
    step = 'title = "A"\ntext = "B"\nquestion = "Which?"\nchoices = ["Rain", "Weeds"]\ncorrect = 2'
    path = tmp_path / "own.toml"
    path.write_text(
        f'format = 2\ntitle = "T"\n[[step]]\n{step}\nanswer = "Weeds"\nscene.data = "sine"'
    )
    user.window.lessons.open(path)
    user.window.settle()
    user.push(user.window.caption.response.choices[0])
    user.key("PgDown")
    user.window.settle()
    *_, question, remark = user.window.caption.accessibleDescription().splitlines()
    assert (question, remark) == ("Which?", "Your answer: Rain\u2003The right answer: Weeds")
