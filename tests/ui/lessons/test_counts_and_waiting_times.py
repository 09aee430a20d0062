"""Each Try of `counts-and-waiting-times`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from tests.lessons.claims import falls
from tests.ui.lessons.cs229 import drawn, height, slices
from tests.ui.lessons.tries import (
    meets,
    on_screen,
    tries,
    type_value,
)


def slice_at_pointer(user, x, y):
    user.move(x, y)
    (found,) = slices(user, "foreground")
    return found


@tries("counts-and-waiting-times", "A line is wrong for counts", "far left")
def test_much_of_the_leftmost_bell_is_below_zero(user):
    y, out = slice_at_pointer(user, -0.9, 15)
    assert out[y < 0].sum() > 0.4 * out.sum()


@tries("counts-and-waiting-times", "Choose the family to suit y", "leftmost points to 0")
def test_the_curve_sinks_but_stays_positive(user):
    before, points = height(drawn(user, "fitted mean"), -1), user.scene.points
    rows = np.flatnonzero((points.x < -0.8) & (points.y > 2))
    for row in rows:
        user.drag((points.x[row], points.y[row]), (points.x[row], 2), (points.x[row], 0))
    curve = drawn(user, "fitted mean")
    assert len(rows) >= 3 and not user.scene.points.y[rows].any()
    assert height(curve, -1) < 0.8 * before and curve.y.min() > 0


def held_at(user, level):
    """Choose the level, and read how many of the 1,000 points the band's label says it holds."""
    user.push(user.window.footer.strip.options.controls["band-level"].box.buttons[level])
    band = drawn(user, "where a new point lies")
    assert band.label.endswith(f"{level:.0%}")
    return int(band.detail.removeprefix("holds ").removesuffix(" of 1,000"))


@tries("counts-and-waiting-times", "Two kinds of doubt", "Choose 50%")
def test_a_lower_level_holds_fewer_points(user):
    assert 500 < held_at(user, 0.5) < 750 and held_at(user, 0.95) > 940


@tries("counts-and-waiting-times", "Real counts scatter more", "Choose 80%")
def test_the_negative_binomial_holds_its_share_at_another_level(user):
    assert held_at(user, 0.8) == approx(820, abs=30)


@tries("counts-and-waiting-times", "Weights that multiply", "degree to 2")
def test_degree_two_meets_the_largest_quakes(user):
    def miss():
        largest = user.scene.points[user.scene.points.x >= 6]
        return np.abs(height(drawn(user, "fitted mean"), largest.x) - largest.y).mean()

    before = miss()
    type_value(user, "degree", 2)
    assert miss() < before / 2


@tries("counts-and-waiting-times", "Waiting times", "noise to 1")
def test_more_noise_lowers_the_shape_to_one(user):
    type_value(user, "noise", 1)
    assert 1 / on_screen(user).train.dispersion == approx(1, abs=0.2)
    peaks = [y[out.argmax()] / np.average(y, weights=out) for y, out in slices(user, "series2")]
    assert len(peaks) == 4 and max(peaks) < 0.3


@tries("counts-and-waiting-times", "The mean wait", "shortest waits")
def test_every_slice_is_widest_at_zero(user):
    for x in (2.9, 3.9, 4.9):
        y, out = slice_at_pointer(user, x, 90)
        assert falls(out) and y[0] == approx(0, abs=1)


@meets("counts-and-waiting-times", "Grow a colony")
def test_the_counts_are_dragged_until_they_double(user):
    for day, count in enumerate((2, 4, 8, 16)):
        user.drag((day, user.scene.points.y[day]), (day, 20), (day, count))
