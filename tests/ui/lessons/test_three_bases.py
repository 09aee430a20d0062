"""Each Try of `three-bases`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from tests.ui.lessons.prml import ALONG, choose, drag_point, drawn
from tests.ui.lessons.tries import (
    block_widget_of,
    meets,
    on_screen,
    other_panel,
    tries,
    type_value,
    verdict,
)
from tests.ui.views.sweeping import mark


@tries("three-bases", "A curve from a linear model", "Drag a point")
def test_a_drag_changes_the_weights_and_not_the_basis(user):
    before, block_widget = on_screen(user), block_widget_of(user, "basis")
    drag_point(user, before.y.argmax(), -1.5)
    assert np.abs(on_screen(user).w - before.w).max() > 1
    for power, name in ((2, "x²"), (3, "x³")):
        function = mark(user, block_widget, name)
        assert function.y[0] == approx(function.x**power)


@tries("three-bases", "Three common bases", "width to 0.2")
def test_bumps_and_steps_narrow_together(user):
    def steepest():
        charts = block_widget_of(user, "basis").charts()
        lines = [chart.marks[3] for chart, _ in charts]
        return np.array([np.abs(np.gradient(line.y[0], line.x)).max() for line in lines])

    before = steepest()
    type_value(user, "width", 0.2)
    assert steepest() / before == approx([1, 3, 3], rel=0.05)


@tries("three-bases", "Bumps add up to a curve", "width to 0.3")
def test_narrow_bumps_are_lumpy(user):
    def turns():
        return np.count_nonzero(np.diff(np.diff(drawn(user, ALONG)) > 0))

    assert turns() == 2
    type_value(user, "width", 0.3)
    assert turns() > 5


@tries("three-bases", "Local or global?", "Click more points")
def test_more_points_sink_only_the_cubics_peak(user):
    def peaks():
        return np.array([drawn(each, 0.25) for each in (user, other_panel(user))])

    before = peaks()
    for x in (0.74, 0.78, 0.82):
        user.click(x, 0.9)
    bumps, cubic = before - peaks()
    assert cubic > 0.03 and abs(bumps) < cubic / 3


@tries("three-bases", "Steps make jumps", "Widen the steps to 2")
def test_wide_steps_cannot_turn_sharply(user):
    before = on_screen(user)
    type_value(user, "width", 2)
    assert np.diff(drawn(user, ALONG)).max() < np.diff(before.h(ALONG)).max() / 2
    assert on_screen(user).train.rmse > 1.2 * before.train.rmse


@tries("three-bases", "Beyond the data", "far to the right")
def test_the_polynomial_meets_a_far_point(user):
    assert on_screen(user).h(1.8) < -20
    user.click(1.8, 3)
    after = on_screen(user)
    assert after.h(after.x[-1]) == approx(3, abs=0.05)


@meets("three-bases", "Choose the basis")
def test_five_narrow_bumps_fit(user):
    choose(user, "basis", "Gaussian")
    type_value(user, "centres", 5)
    assert not verdict(user).is_met
    type_value(user, "width", 0.2)
