import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtTest import QTest

from glmviz.scene import edits
from glmviz.text import spoken
from tests.ui.user import LEFT, MIDDLE, RIGHT, send_mouse


def places(user):
    return np.column_stack([user.scene.points.x, user.scene.points.y])


def test_a_click_adds_a_point_where_pyqtgraph_says_the_mouse_is(user):
    canvas = user.window.findChild(pg.PlotWidget, "canvas")
    at = canvas.mapFromScene(canvas.getViewBox().mapViewToScene(QPointF(0.3, -0.4)))
    QTest.mouseClick(canvas.viewport(), LEFT, pos=at)
    assert places(user) == pytest.approx(np.array([[0.3, -0.4]]), abs=0.005)


def test_the_first_click_pinches_the_priors_band(user):
    def width_at_the_click():
        band = next(
            m for m in user.canvas.plot_area.under if m.label == "where the curve lies, 95%"
        )
        return np.interp(0.2, band.x, band.high - band.low)

    assert user.scene.model.has_posterior and "prior mean" in user.legend
    before = width_at_the_click()
    user.click(0.2, 0.5)
    assert before > 3 and width_at_the_click() < 0.4


def test_two_quick_clicks_are_two_points(user):
    user.click(0, 0)
    viewport = user.canvas.viewport()
    send_mouse(viewport, QEvent.Type.MouseButtonDblClick, user.pixel(0.5, 0.5), LEFT, LEFT)
    user.release(0.5, 0.5)
    assert len(user.scene.points) == 2


def test_the_fit_follows_during_a_drag_and_one_undo_takes_it_back(user):
    user.click(0, 0)
    user.press(0, 0)
    for y in (0.2, 0.5, -0.7):
        user.move(0, y, held=LEFT)
        curve = user.canvas.plot_area.under[-1]  # without settling: the frame is not a step behind
        assert np.interp(0, curve.x, curve.y) == pytest.approx(y, abs=0.02)
    user.release(0, -0.7)
    user.key("Ctrl+Z")
    assert places(user) == pytest.approx(np.zeros((1, 2)))
    user.key("Ctrl+Shift+Z")
    assert places(user) == pytest.approx(np.array([[0, -0.7]]))


def test_a_click_on_a_point_changes_nothing(user):
    user.click(0.1, 0.1)
    before = user.scene
    user.click(0.105, 0.105)
    assert user.scene == before and len(user.document.undos) == 1


def test_a_right_click_removes_only_the_point_under_it(user):
    user.click(0.1, 0.1)
    user.click(0.6, 0.1)
    user.click(-0.5, 0.5, RIGHT)
    user.click(0.1, 0.1, RIGHT)
    assert places(user) == pytest.approx(np.array([[0.6, 0.1]]))


@pytest.mark.parametrize("button", [RIGHT, MIDDLE])
def test_a_drag_pans_and_removes_nothing(user, button):
    user.click(0, 0)
    target = user.pixel(0.5, 0.25)
    user.drag((0, 0), (0.2, 0.1), (0.5, 0.25), button=button)
    assert (user.pixel(0, 0) - target).manhattanLength() < 0.01
    assert len(user.scene.points) == len(user.document.undos) == 1


def test_the_wheel_zooms_about_the_mouse_and_f_shows_everything(user):
    user.given(edits.add, 3.0, -2.0)
    before, at = user.state.viewport, user.pixel(0.5, 0.5)
    assert before == user.scene.frame.grown(1.12)  # a point out of view rescales nothing
    user.wheel(0.5, 0.5, 3)
    assert user.state.viewport.horizontal.half < 0.7 * before.horizontal.half
    assert (user.pixel(0.5, 0.5) - at).manhattanLength() < 0.01
    user.key("F")
    assert user.state.viewport.holds(np.array([-1, 3]), np.array([1, -2])).all()


@pytest.mark.parametrize("generator", ["sine", "three-blobs"])
@pytest.mark.parametrize("way", [1, -1])
def test_zooming_a_million_times_and_more_keeps_a_picture(user, generator, way):
    user.generate(generator)
    half = user.state.viewport.vertical.half
    for _ in range(8):
        user.wheel(
            user.state.viewport.horizontal.centre, user.state.viewport.vertical.centre, 20 * way
        )
    assert 1e6 < (half / user.state.viewport.vertical.half) ** way < 1e8
    user.click(
        user.state.viewport.horizontal.centre,
        user.state.viewport.vertical.centre + user.state.viewport.vertical.half / 2,
    )
    assert np.isfinite(user.state.fit.coefficients).all()
    user.key("F")
    assert user.state.viewport.holds(user.scene.points.x, user.scene.points.y).all()


def test_a_range_set_through_pyqtgraph_is_the_view(user):
    user.canvas.getViewBox().setRange(xRange=(10, 20), yRange=(-5, 5), padding=0)
    user.click(12, 3)
    assert places(user) == pytest.approx(np.array([[12, 3]]))


def test_escape_takes_back_a_drag(user):
    user.click(0, 0)
    user.press(0, 0)
    user.move(0.5, 0.5, held=LEFT)
    user.key("Esc")
    user.move(0.7, 0.7, held=LEFT)
    assert places(user) == pytest.approx(np.zeros((1, 2))) and len(user.document.undos) == 1


def test_a_release_that_never_arrives_still_ends_the_drag(user):
    user.click(0, 0)
    user.press(0, 0)
    user.move(5, 5, held=LEFT)
    user.move(0.2, 0.2)
    assert places(user) == pytest.approx(np.array([[5, 5]])) and len(user.document.undos) == 2


@pytest.mark.parametrize("interruption", ["undo", "model", "clear"])
def test_another_edit_in_the_middle_of_a_drag_ends_it(user, interruption):
    user.click(-0.5, 0)
    user.press(0, 0)
    user.move(0.3, 0.3, held=LEFT)
    if interruption == "model":
        user.choose("kind", "Softmax regression")
    else:
        user.key("Ctrl+Z" if interruption == "undo" else "Ctrl+Backspace")
    after = user.scene
    user.move(0.8, 0.8, held=LEFT)
    user.release(0.8, 0.8)
    assert user.scene == after
    user.key(*["Ctrl+Z"] * 4)
    assert not len(user.scene.points) and user.scene.model.kind == "linear"


def test_hovering_reads_out_the_prediction(user):
    user.choose("basis", "Polynomial")
    user.choose("method", "Least squares")
    user.type_into(user.window.inspector.controls["degree"].box, "1")
    user.click(-0.5, -0.5)
    user.click(0.5, 0.0)
    user.move(0.9, 0.7)
    assert " ".join(spoken(user.window.status.reading).split()) == "x = 0.90 t = 0.70 predicted 0.2"


def test_the_keyboard_places_selects_nudges_and_deletes(user):
    user.key("Return", "Shift+Right", "Shift+Up", "Return")
    first, second = places(user)
    assert first == pytest.approx([0, 0], abs=1e-9) and (second > 0.1).all()
    user.key("Return", "Left", "Left")
    assert user.document.selection.tolist() == [1]
    assert places(user)[1] == pytest.approx(second - [8 / user.canvas.data_transform.x_scale, 0])
    user.key("Del")
    assert places(user) == pytest.approx(first[None])


def test_a_drag_ends_where_the_button_is_let_go(user):
    user.click(0, 0)
    user.press(0, 0)
    user.release(0.4, 0.3)
    assert places(user) == pytest.approx(np.array([[0.4, 0.3]]))
