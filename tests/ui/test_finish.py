"""What a projector or a keyboard would show up: focus, contrast, and things in each other's way."""

import pytest

from glmviz.scene import choices, edits
from tests.ui.user import pixels


def tab_to(user, widget):
    for _ in range(80):
        user.key("Tab")
        if widget.hasFocus():
            return
    pytest.fail("Tab never gets there")


def test_the_weights_can_be_placed_from_the_keyboard(user):
    user.generate("line")
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    block_widget = user.open_view("weights").block_widget
    tab_to(user, block_widget)
    user.key("Shift+Right", "Shift+Down")
    wanted = block_widget.charts()[0][1].to_data(block_widget.pointer)
    user.key("Return")
    weights = user.state.fit.weights
    assert weights[0] > 0 > weights[1]
    assert weights == pytest.approx(wanted)
    assert user.document.undos[-1].name == "Move the weights"


def test_tab_goes_through_the_inspector_before_it_shows_a_pointer_on_the_canvas(user):
    inspector = user.window.inspector
    tab_to(user, inspector.controls["beta"].slider)
    assert not user.canvas.pointer_marks
    user.key("Tab")
    assert inspector.options.isAncestorOf(user.window.focusWidget())
    tab_to(user, user.canvas)
    assert user.canvas.pointer_marks


def test_a_switch_shows_whether_it_is_on_in_the_dark(user):
    user.window.appearance.choices["dark"].trigger()
    chip = user.window.inspector.options.controls["bands"].box
    on = pixels(chip.grab())
    user.push(chip)
    assert not chip.isChecked() and abs(on - pixels(chip.grab())).max(axis=2).mean() > 25


def test_a_notice_goes_when_the_model_it_spoke_of_does(user):
    user.given(choices.choose_model, "logistic", 2)
    for label, x in enumerate((-0.5, 0.0, 0.5)):
        user.key(str(label + 1))
        user.click(x, x * x)
    assert "now softmax" in user.note
    user.key("Ctrl+Z")
    assert "softmax" not in user.note


def test_an_open_view_grows_with_the_window(user):
    card = user.open_view("loss")
    before = card.size()
    user.window.resize(1920, 1080)
    user.window.settle()
    assert card.width() > 1.4 * before.width() and card.height() > 1.4 * before.height()


def test_strokes_that_leave_the_canvas_touch_nothing_unseen(user):
    user.given(edits.add, 2.0, 0.0)
    user.key("E")
    user.drag((0.5, 0), (3, 0))
    assert len(user.scene.points) == 1
    user.key("B")
    user.drag((0.5, 0), (3, 0))
    points = user.scene.points[1:]
    assert len(points) > 10 and user.state.viewport.holds(points.x, points.y).all()


def test_a_point_dragged_out_of_view_is_counted(user):
    user.click(0, 0)
    user.drag((0.5, 0.5), (0.5, 2))
    user.window.settle()
    assert user.window.status.counted == "2 points, 1 out of view (F shows all)"
    user.key("F")
    user.window.settle()
    assert user.window.status.counted == "2 points"


def test_the_first_round_of_tab_enters_the_inspector_at_its_top(user):
    user.generate("sine")
    user.canvas.setFocus()
    panel = user.window.inspector.panel
    for _ in range(80):
        user.key("Tab")
        if panel.isAncestorOf(user.window.focusWidget()):
            break
    assert panel.controls["kind"].task.buttons["regression"].hasFocus()
