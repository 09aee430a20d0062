"""Each Try of `perceptron-update`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from tests.lessons.claims import rises
from tests.ui.lessons.cs229 import drawn
from tests.ui.lessons.tries import (
    control,
    meets,
    on_screen,
    play,
    slide,
    tries,
    type_value,
)


@tries("perceptron-update", "A line and an arrow", "Drag the tip")
def test_dragging_the_tip_puts_every_point_right(user):
    assert on_screen(user).mistakes == 3
    user.drag(drawn(user, "θ").tip, (0.7, 0.0), (0.5, 0.6))
    assert on_screen(user).mistakes == 0 and len(user.scene.points) == 12


@tries("perceptron-update", "The other kind of mistake", "← and then →")
def test_the_arrow_keys_take_the_step_back_and_make_it_again(user):
    user.key("Left")
    assert drawn(user, "θ").tip == approx((0.8, -0.2)) and on_screen(user).train.wrong[0]
    user.key("Right")
    assert drawn(user, "θ′").tip == approx((0.75, 0.2)) and drawn(user, "x").tip == (0.1, -0.8)
    assert not on_screen(user).train.wrong[0]


@tries("perceptron-update", "No mistake, no move", "Space", "One more update")
def test_one_more_update_ends_the_run(user):
    before = on_screen(user)
    play(user)
    assert "every point is now right" in user.note
    assert user.state.fit.weights == approx(before.at(before.run.next_mistake(4)).w)


@tries("perceptron-update", "Is one update enough?", "rate to 1")
def test_a_rate_of_one_fixes_the_point_in_one_update(user):
    assert on_screen(user).train.wrong[0]
    type_value(user, "rate", 1)
    assert user.state.snapshot.step == 1 and not on_screen(user).train.wrong[0]


@tries("perceptron-update", "Leaving the origin", "Home, then M")
def test_each_mistake_moves_the_intercept(user):
    user.key("Home")
    intercepts = [0.0]
    while on_screen(user).mistakes:
        user.key("M")
        intercepts.append(on_screen(user).w[0])
        assert "→" in drawn(user, "θ₀").label.replace(r"\to", "→")
    assert len(intercepts) > 3 and np.abs(np.diff(intercepts)) == approx(0.5)


@tries("perceptron-update", "Does the rate matter?", "Slide the rate")
def test_the_rate_stretches_the_arrow_and_leaves_the_line(user):
    tips = []
    for share in (0.3, 0.5, 0.65):
        slide(user, control(user, "rate").slider, share)
        tips.append(complex(*drawn(user, "θ").tip))
        assert "Converged" in user.note and user.state.fit.weights[0] == 0
    assert rises(np.abs(tips)) and np.angle(tips) == approx(np.angle(tips[0]))


@tries("perceptron-update", "A mistake turns the arrow", "← and then →")
def test_the_boundary_swings_and_stays_at_right_angles(user):
    for key, theta in ("Left", (0.6, -0.55)), ("Right", (0.8, -0.2)):
        user.key(key)
        boundary = drawn(user, "boundary")
        assert theta[0] * boundary.x + theta[1] * boundary.y == approx(0, abs=1e-9)


@meets("perceptron-update", "All in one update")
def test_a_rate_of_one_and_a_half_is_enough(user):
    type_value(user, "rate", 1.5)
