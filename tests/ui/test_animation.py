"""A change of model or step moves the marks there. The test holds the animation's clock."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF
from PySide6.QtWidgets import QAbstractSlider

from glmviz.fitting import Rect
from glmviz.plots.marks import Arrow, Band, Line
from glmviz.plots.transition import tween
from glmviz.scene import choices
from glmviz.ui.canvas.animation import DURATION
from tests.ui.user import LEFT, pixels, send_mouse

X = np.linspace(-1, 1, 5)


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    """On a busy machine a job would move to a worker, and its marks would come late."""
    monkeypatch.setattr("glmviz.document.scheduler._run_inline", lambda queue, job: job())


@pytest.fixture
def picture_at(user):
    """The canvas's pixels at a time, in seconds."""

    def picture(time):
        user.canvas.animation.clock = lambda: time
        return pixels(user.canvas.grab())

    return picture


def test_a_curve_moves_to_its_counterpart_and_any_other_mark_fades():
    old = [Line(X[::2], 0 * X[::2], colour="curve"), Line(X, X, colour="truth")]
    new = [Band(X, X, X + 1, alpha=0.2), Line(X, X**2, colour="curve")]
    band, truth, curve = tween(old, new, Rect())(0.25)
    assert (truth.alpha, band.alpha, curve.alpha) == (0.75, 0.05, 1)
    assert curve.y == pytest.approx(0.25 * X**2)


def test_a_boundary_takes_the_short_way_whichever_way_it_was_traced():
    old, new = (
        Line(np.array([0.0, 0.2]), np.array([-1.0, 1])),
        Line(np.array([0.6, 0.4]), np.array([1.0, -1])),
    )
    (line,) = tween([old], [new], Rect())(0.5)
    known = ~np.isnan(line.x)
    assert line.x[known] == pytest.approx(0.3 + 0.1 * line.y[known]) and np.ptp(line.y[known]) == 2


def test_a_mark_that_stays_does_not_move_or_blink():
    arrows = [Arrow((0, 0), (1, 1)), Arrow((0, 0), (0, 1))]
    (_, kept) = tween(arrows, [Arrow((0, 0), (0, 1))], Rect())(0.5)
    assert (kept.tip, kept.alpha) == ((0, 1), 1)


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("sine", lambda scene: choices.set_model(scene, basis="polynomial", method="ml")),
        ("circles", lambda scene: choices.set_model(scene, degree=2)),
        ("three-blobs", lambda scene: choices.choose_model(scene, "perceptron", 2)),
        ("sine", lambda scene: scene.looking(step=1)),
    ],
)
def test_a_change_passes_through_pictures_between_and_ends_on_the_settled_one(
    user, picture_at, name, edit
):
    user.generate(name)
    picture_at(0)
    user.document.edit(edit(user.scene), "Change")
    start, middle, end = (picture_at(10 + share * DURATION) for share in (0, 0.4, 1.01))
    assert (start != middle).any() and (middle != end).any()
    user.canvas.controller.scheduler.settle()
    assert (picture_at(10) == end).all()


def test_it_runs_to_its_end_by_itself(user, qtbot):
    user.generate("sine")
    user.document.edit(choices.set_model(user.scene, basis="polynomial"), "Change")
    user.canvas.grab()
    assert user.canvas.plot_area.frame_timer.isActive()
    qtbot.waitUntil(lambda: not user.canvas.plot_area.frame_timer.isActive())
    qtbot.wait(round(2000 * DURATION))
    window = user.window
    on_screen = pixels(window.screen().grabWindow(window.winId()))
    window.settle()
    assert (on_screen == pixels(window.grab())).all()


def test_settling_skips_it_before_or_after_it_has_begun(user, picture_at):
    user.generate("sine")
    for time, basis in enumerate(("polynomial", "fourier")):
        user.document.edit(choices.set_model(user.scene, basis=basis), "Change")
        if time:
            picture_at(time)
        user.window.settle()
        assert (picture_at(time) == picture_at(time + 0.5)).all()


@pytest.mark.parametrize("is_learning", [False, True])
def test_a_sliders_drag_is_not_animated_however_slow(user, picture_at, is_learning):
    user.generate("sine")
    user.document.set_look(step=0 if is_learning else None)
    user.window.settle()
    control = user.window.playback_bar if is_learning else user.window.inspector.controls["width"]
    slider = control.findChild(QAbstractSlider)
    places = [QPointF(share * slider.width(), slider.height() / 2) for share in (0.3, 0.5, 0.7)]
    send_mouse(slider, QEvent.Type.MouseButtonPress, places[0], LEFT, LEFT)
    last = picture_at(0)
    for time, at in enumerate(places[1:], 1):
        send_mouse(slider, QEvent.Type.MouseMove, at, held=LEFT)
        now = picture_at(time)
        assert (now != last).any() and (now == (last := picture_at(time + 0.5))).all()
