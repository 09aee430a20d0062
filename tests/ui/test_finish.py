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
    user.key("Shift+Right", "Shift+Down", "Return")
    (_, transform), weights = block_widget.charts()[0], user.state.fit.weights
    assert weights[0] > 0 > weights[1]
    assert weights == pytest.approx([30 / transform.x_scale, -30 / transform.y_scale], rel=0.05)
    assert user.document.undos[-1].name == "Move the weights"


def test_tab_goes_through_the_inspector_before_it_shows_a_pointer_on_the_canvas(user):
    inspector = user.window.inspector
    tab_to(user, inspector.controls["textbook"].box)
    assert not user.canvas.pointer_marks
    user.key("Tab")
    assert inspector.options.isAncestorOf(user.window.focusWidget())
    tab_to(user, user.canvas)
    assert user.canvas.pointer_marks


def test_an_unticked_box_shows_in_the_dark(user):
    user.window.appearance.choices["dark"].trigger()
    control = user.window.inspector.controls["textbook"]
    assert not control.box.isChecked()
    assert pixels(control.grab())[:, :15].mean(axis=2).max() > 120


def test_a_notice_goes_when_the_model_it_spoke_of_does(user):
    user.given(choices.choose_model, "logistic", 2)
    for label, x in enumerate((-0.5, 0.0, 0.5)):
        user.key(str(label + 1))
        user.click(x, x * x)
    assert "now softmax" in user.note
    user.key("Ctrl+Z")
    assert "softmax" not in user.note


def test_an_open_view_grows_with_the_window(user):
    dock = user.open_view("loss")
    before = dock.width()
    user.window.resize(1920, 1080)
    user.window.settle()
    assert dock.width() == pytest.approx(1.5 * before, rel=0.02)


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
