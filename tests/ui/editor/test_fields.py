"""Typing a step: its markup, its preview and its mistakes."""

import pytest

from glmviz.lessons.prose import Span
from glmviz.lessons.tasks import Goal, Response
from glmviz.ui.editor import mistakes
from tests.ui.files.kit import dialogs


@pytest.fixture
def text(three):
    three.type("\t")
    return three.form.text.fields["text"]


def test_typing_never_reaches_the_canvas(three, user, text):
    scene, tool = user.scene, user.canvas.tool
    three.type("Kbe r n 1 2 [ ] + - f.l")
    user.key("Home", "Up", "Left", "End", "Down", "Del", "Ctrl+Backspace", "Ctrl+B", "Ctrl+I")
    assert (user.scene, user.canvas.tool) == (scene, tool)
    assert text.text().startswith("Kbe r n 1 2 [ ] + - f")


def test_enter_goes_to_the_next_choice_and_letters_at_a_tick_box_do_nothing(three, user):
    page, scene, tool = three.form.question, user.scene, user.canvas.tool
    three.tab("question")
    three.type("Which?")
    three.click(page.kind.buttons["choice"])
    three.type("Yes\nNo\t")
    assert three.draft.step.response.choices == ("Yes", "No") and page.ticks[2].hasFocus()
    three.type("Nor both")
    user.key("Del")
    assert (user.scene, user.canvas.tool) == (scene, tool)


def test_keys_and_buttons_make_bold_italics_lists_and_formulae(three, user, text):
    user.key("Ctrl+B")
    three.type("so")
    user.key("Ctrl+B")
    three.type(" it")
    user.key("Shift+Left", "Shift+Left", "Shift+Left", "Ctrl+I")
    assert text.text() == "**so** *it*"
    user.key("Ctrl+B", "Ctrl+I", "End")
    assert text.text() == "**so** **it**"
    three.type("\none")
    three.click(three.form.formats["list-numbers"])
    three.type("\n")
    three.click(three.form.formats["formula"])
    three.type("x^2")
    assert text.text() == "**so** **it**\n\n1. one\n2. $x^2$"
    _, first, one, two = three.form.preview.column.blocks
    assert first.prose[0] == Span("words", "so", bold=True) and one.marker == "1."
    assert two.prose == (Span("inline", "x^2"),)


def test_a_half_typed_formula_is_calm_and_never_typeset(three, text, monkeypatch):
    checked = []
    monkeypatch.setattr(mistakes, "check_formula", checked.append)
    three.type(r"**Bold** then $\frac{1}{")
    remark, passage = three.form.text.remarks["text"], three.form.preview.column.blocks[1]
    assert not checked and not remark.isVisible() and passage.prose[0].bold
    three.window.settle()  # as a pause does
    assert "nothing closes" in remark.text() and remark.objectName() != "mistake"
    assert not three.editor.strip.tiles[2].badge
    three.select(0)
    assert three.editor.strip.tiles[2].badge == "Mistake"


@pytest.mark.parametrize(
    ("pasted", "said"),
    [
        (r"$\thetaa$", r"there is no command \thetaa"),
        (r"$\href{x}{y}$", "is not supported"),
        ("**bold", "nothing ends"),
        ("word " * 600, "This has 2,999 characters, and there is room for 1,200."),
    ],
)
def test_a_mistake_is_shown_at_its_field_and_stops_a_try(three, user, text, pasted, said):
    three.paste(pasted)
    three.select(0)
    three.click(three.form.try_it)
    remark = three.form.text.remarks["text"]
    assert three.draft.number == 2 and text.hasFocus() and not dialogs(user.window)
    assert said in remark.text() and remark.objectName() == "mistake" and remark.isVisible()
    assert three.form.preview.column.blocks[0].prose == (Span("words", "C"),)


def test_pasted_text_is_plain_and_has_no_control_characters(three, text):
    three.paste("a\x07\x1b\ttext\r\n<img src='x'>\u2028end")
    assert text.text() == "a text\n<img src='x'>\nend"
    assert not mistakes.mistakes_in(three.draft.step)
    assert "<img src='x'>" in three.form.preview.column.blocks[1].prose[0].text


def test_a_question_needs_its_answer_and_a_number_gives_one(three, user):
    page = three.form.question
    three.tab("question")
    three.type("How many?")
    three.window.settle()
    assert page.remarks["answer"].text() == "Type the answer that is to be revealed."
    three.click(page.kind.buttons["number"])
    three.type("2.50\t0.05x")
    assert three.draft.step.response == Response("number", (), 2.5, 0.05)
    assert not page.remarks["answer"].isVisible()
    three.type("\t")
    assert (page.correct.text(), page.tolerance.text()) == ("2.5", "0.05")
    three.click(page.remove)
    assert three.draft.step.response == Response() and not page.fields["question"].text()


def test_a_blank_choice_is_left_out_and_the_correct_one_stays(three, user):
    page = three.form.question
    three.tab("question")
    three.type("Which?")
    three.click(page.kind.buttons["choice"])
    three.type("a\t\tb\t\tc")
    three.click(page.ticks[2])
    three.click(page.choices[0])
    user.key("Ctrl+A", "Del")
    three.click(three.form.try_it)
    assert user.window.lessons.page.step.response == Response("choice", ("b", "c"), 2)


def test_a_goal_shows_its_value_and_whether_it_is_met_or_applies(teacher, user):
    user.generate("sine")
    teacher.add()
    teacher.tab("challenge")
    teacher.click(teacher.form.challenge.add)
    row = teacher.form.challenge.rows[0]
    rmse = user.state.snapshot.shown.train.rmse
    user.pick(row.statistic, f"Training RMSE  (starts at {rmse:.3g})")
    assert row.remark.text().startswith(f"It starts at {rmse:.3g}.")
    teacher.click(row.value)
    user.key("Ctrl+A")
    teacher.type("9")
    assert teacher.draft.step.goals == (Goal("training-rmse", "<", 9),)
    assert "already meets" in row.remark.text()
    user.generate("blobs")
    teacher.click(teacher.editor.bar.capture)
    assert "does not apply" in row.remark.text()


def test_long_text_shrinks_to_fit_the_preview_and_then_its_end_stays_in_sight(three, text):
    preview = three.form.preview
    three.paste("Several short words. ")
    three.window.settle()
    first = preview.column.blocks[1].size
    while preview.column.blocks[1].size == first:
        three.paste("Several short words. ")
        three.window.settle()
    assert preview.column.blocks[1].size < first and preview.verticalScrollBar().maximum() == 0
    three.paste("Several short words. " * 30)
    three.window.settle()
    bar = preview.verticalScrollBar()
    assert bar.value() == bar.maximum() > 0
