"""Each Try of `one-point-at-a-time`, performed in the window, with its outcome."""

import math

import numpy as np

from tests.ui.lessons.tries import (
    block_widget_of,
    meets,
    on_screen,
    play,
    tries,
    type_value,
    verdict,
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


@tries("one-point-at-a-time", "Larger steps", "Press →", "rate of 0.9")
def test_each_step_overshoots_until_the_rate_is_below_one(user):
    before, after = visited_residuals(user, 4)
    assert (after / before < -1).all()
    type_value(user, "rate", 0.9)
    user.key("Home")
    before, after = visited_residuals(user, 4)
    assert (np.abs(after) < np.abs(before)).all()


@tries("one-point-at-a-time", "A race", "rate to 0.001")
def test_a_tiny_rate_loses_the_lead(user):
    def after_one_pass():
        block_widget = block_widget_of(user, "loss")
        curves = (mark(user, block_widget, name) for name in ("Stochastic", "Batch"))
        return [np.interp(1, curve.x, curve.y) for curve in curves]

    lms, batch = after_one_pass()
    assert lms < batch / 1.5
    type_value(user, "rate", 0.001)
    lms, batch = after_one_pass()
    assert lms > 1.5 * batch


@meets("one-point-at-a-time", "One pass only")
def test_a_middling_rate_is_found(user):
    for rate in (3, 0.6):  # a run that diverges ends early, which must not move the playhead
        type_value(user, "rate", rate)
        assert not verdict(user).is_met and not verdict(user).forbidden
    type_value(user, "rate", 0.2)
