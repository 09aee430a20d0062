"""Each Try of `one-point-at-a-time`, performed in the window, with its outcome."""

import math

import numpy as np
from pytest import approx

from tests.ui.lessons.tries import (
    block_widget_of,
    on_screen,
    play,
    tries,
    type_value,
)
from tests.ui.views.sweeping import mark


def visited_residuals(user, presses):
    """Of the visited point, before each press of → and after it."""
    found = []
    for _ in range(presses):
        before = on_screen(user)
        user.key("Right")
        user.window.settle()
        (ring,) = (m for m in user.canvas.plot_area.marks if m.label == "visited")
        x, y = np.ravel(ring.x)[0], np.ravel(ring.y)[0]
        found.append((y - before.h(x), y - on_screen(user).h(x)))
    return np.array(found).T


@tries("one-point-at-a-time", "Least mean squares", "Press →")
def test_each_step_nears_the_visited_point(user):
    before, after = visited_residuals(user, 5)
    assert (np.abs(after) < np.abs(before)).all()


@tries("one-point-at-a-time", "Does it stay?", "Home, then Space")
def test_the_line_shivers_to_the_end(user):
    user.key("Home")
    assert user.state.snapshot.step == 0
    play(user)
    path = mark(user, block_widget_of(user, "weights"), "path")
    assert user.state.snapshot.step == 600 and 0.1 < np.ptp(path.x[-30:]) < 0.6


@tries("one-point-at-a-time", "Smaller steps", "rate to 0.001")
def test_a_tiny_rate_does_not_arrive(user):
    type_value(user, "rate", 0.001)
    block_widget = block_widget_of(user, "weights")
    path, optimum = mark(user, block_widget, "path"), mark(user, block_widget, "optimum")
    assert user.state.snapshot.step == 600 and np.hypot(*np.diff([path.x, path.y])).max() < 0.005
    assert math.hypot(path.x[-1] - optimum.x, path.y[-1] - optimum.y) > 0.3


@tries("one-point-at-a-time", "Larger steps", "Home, then →", "rate below 1")
def test_each_step_overshoots_until_the_rate_is_below_one(user):
    user.key("Home")
    before, after = visited_residuals(user, 4)
    assert (after / before < -1).all()
    type_value(user, "rate", 0.99)
    user.key("Home")
    before, after = visited_residuals(user, 4)
    assert (np.abs(after) < np.abs(before)).all()


@tries("one-point-at-a-time", "Why put up with the noise?", "at one pass")
def test_batch_descent_is_far_off_after_one_pass(user):
    block_widget = block_widget_of(user, "loss")
    curves = (mark(user, block_widget, name) for name in ("Stochastic", "Batch", "Newton"))
    lms, batch, newton = (np.interp(1, curve.x, curve.y) for curve in curves)
    assert (
        newton == approx(mark(user, block_widget, "optimum").y) and lms < 1.1 * newton < batch / 1.5
    )
