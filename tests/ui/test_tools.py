import numpy as np
import pytest
from PySide6.QtCore import Qt

from glmviz.document.tools import BrushTool
from glmviz.scene import edits
from glmviz.scene.points import MAX_POINTS
from glmviz.text import spoken


@pytest.fixture
def row_of_points(user):
    user.choose("kind", "Logistic regression")
    user.given(edits.add, np.linspace(-0.8, 0.8, 9), np.zeros(9))
    return user


def test_a_brush_stroke_is_many_points_of_the_chosen_class_and_one_undo(user):
    user.choose("kind", "Logistic regression")
    user.push(user.window.toolbar.tools[BrushTool])
    user.push(user.window.toolbar.class_chips.chips[1])
    user.drag((-0.5, 0.5), (0, 0.5), (0.5, 0.5))
    points = user.scene.points
    assert len(points) > 20 and set(points.label) == {1}
    assert np.abs(points.y - 0.5).max() < 0.25 and np.ptp(points.x) > 0.8
    user.key("Ctrl+Z")
    assert not len(user.scene.points)


def test_the_eraser_takes_everything_along_a_quick_stroke(row_of_points):
    user = row_of_points
    user.key("E")
    user.drag((-0.42, 0), (0.42, 0))
    assert user.scene.points.x == pytest.approx([-0.8, -0.6, 0.6, 0.8])
    user.key("Ctrl+Z")
    assert user.scene.points.x == pytest.approx(np.linspace(-0.8, 0.8, 9))


def test_erasing_the_last_point_of_a_class_and_then_hovering(row_of_points):
    user = row_of_points
    user.key("2")
    user.click(0, 0.7)
    user.key("E")
    user.click(0, 0.7)
    user.move(0.1, 0.5)
    assert "one class" in user.note and "p(A∣x)=1" in spoken(user.window.status.reading).replace(
        " ", ""
    )


def test_a_box_selects_points_to_move_reclass_and_delete(row_of_points):
    user = row_of_points
    user.key("S")
    user.drag((0.5, 0.2), (0.9, -0.2))
    user.drag((-0.9, 0.2), (-0.7, -0.2), keys=Qt.KeyboardModifier.ShiftModifier)
    assert user.document.selection.tolist() == [0, 7, 8]
    user.drag((0.6, 0), (0.6, 0.5))
    assert user.scene.points.y == pytest.approx([0.5, 0, 0, 0, 0, 0, 0, 0.5, 0.5])
    user.key("2")
    assert user.scene.points.label.tolist() == [1, 0, 0, 0, 0, 0, 0, 1, 1]
    user.key("Del")
    assert user.scene.points.x == pytest.approx(np.linspace(-0.6, 0.4, 6))
    assert not len(user.document.selection)


def test_clear_removes_points_that_are_out_of_view(row_of_points):
    user = row_of_points
    user.given(edits.add, 50.0, 50.0)
    user.menu("Edit", "Clear")
    assert not len(user.scene.points)
    user.push(user.window.scene_menus.undo)
    assert len(user.scene.points) == 10


def test_a_click_past_the_limit_is_refused_in_words(user):
    user.given(edits.add, np.linspace(-1, 1, MAX_POINTS), np.zeros(MAX_POINTS))
    user.click(0, 0.9)
    assert "1,000,000 points" in user.note and len(user.scene.points) == MAX_POINTS


def test_the_history_of_a_drag_holds_only_the_moved_point(user):
    user.given(edits.add, np.linspace(-1, 1, 5000), np.zeros(5000))
    user.drag((0, 0), (0, 0.5))
    stored = user.document.undos[-1].target.points
    assert len(stored) == 1 and stored.x.base is None
