"""Each Try of `overfitting`, performed in the window, with its outcome."""

import numpy as np

from tests.lessons.claims import falls
from tests.ui.lessons.prml import ALONG, after_each, drag_point, drawn
from tests.ui.lessons.tries import (
    block_widget_of,
    meets,
    on_screen,
    tries,
    type_value,
    verdict,
)
from tests.ui.views.sweeping import mark


@tries("overfitting", "Too stiff", "degree to 3")
def test_a_cubic_lowers_both_errors(user):
    line, cubic = after_each(user, "degree", (1, 3), on_screen)
    assert cubic.train.rmse < 0.6 * line.train.rmse and cubic.test.rmse < 0.6 * line.test.rmse


@tries("overfitting", "Ten weights for ten points", "middle point up a little")
def test_a_nudge_in_the_middle_moves_the_ends_further(user):
    before = drawn(user, [0.04, 0.96])
    drag_point(user, user.scene.points.x.tolist().index(0.556), 0.2)
    assert (np.abs(drawn(user, [0.04, 0.96]) - before) > 0.4).all()


@tries("overfitting", "Two errors part company", "Drag along the chart")
def test_the_test_error_is_least_at_a_middling_degree(user):
    block_widget, errors = block_widget_of(user, "evidence"), []
    for degree in (0, 1, 3, 5, 9):
        user.drag_chart(block_widget, (degree, 0.5))
        assert user.scene.model.degree == degree
        errors.append(on_screen(user).test.rmse)
    assert falls(errors[:3]) and errors[4] > 2 * errors[3]
    assert 3 <= mark(user, block_widget, "test").y.argmin() <= 6


@tries("overfitting", "Look at the weights", "down from 9")
def test_the_scale_of_the_bars_collapses(user):
    def height(user):
        block_widget = block_widget_of(user, "coefficients")
        return block_widget.charts()[0][0].viewport().vertical.half

    tallest, *_, lowest = heights = after_each(user, "degree", (9, 8, 3), height)
    assert falls(heights) and tallest > 1e6 and lowest < 100


@tries("overfitting", "More data", "to 10")
def test_fewer_points_bring_the_swings_back(user):
    assert np.abs(drawn(user, ALONG)).max() < 1.3
    type_value(user, "size", 10)
    assert np.abs(drawn(user, ALONG)).max() > 2


@meets("overfitting", "Measure where it matters")
def test_a_point_in_each_gap_tames_the_curve(user):
    user.click(0.5, 0)
    assert not verdict(user).is_met
    user.click(0.12, 0.68)
