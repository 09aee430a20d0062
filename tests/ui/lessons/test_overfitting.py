"""Each Try of `overfitting`, performed in the window, with its outcome."""

import numpy as np

from tests.lessons.claims import falls
from tests.ui.lessons.prml import after_each, drag_point, drawn, equation
from tests.ui.lessons.tries import (
    block_widget_of,
    on_screen,
    tries,
    type_value,
)
from tests.ui.views.sweeping import mark


@tries("overfitting", "Too stiff", "degree to 3")
def test_a_cubic_lowers_both_errors(user):
    line, cubic = after_each(user, "degree", (1, 3), on_screen)
    assert cubic.train.rmse < 0.6 * line.train.rmse and cubic.test.rmse < 0.6 * line.test.rmse


@tries("overfitting", "Ten weights for ten points", "near the middle up a little")
def test_a_nudge_in_the_middle_moves_the_ends_further(user):
    before = drawn(user, [0.04, 0.96])
    drag_point(user, user.scene.points.x.tolist().index(0.56), 0.2)
    assert (np.abs(drawn(user, [0.04, 0.96]) - before) > 0.4).all()


@tries("overfitting", "Two errors part company", "Click along the chart of errors")
def test_the_test_error_is_least_at_a_middling_degree(user):
    block_widget, errors = block_widget_of(user, "evidence"), []
    for degree in (0, 1, 3, 5, 9):
        user.drag_chart(block_widget, (degree, 0.5))
        assert user.scene.model.degree == degree
        errors.append(on_screen(user).test.rmse)
    assert falls(errors[:3]) and errors[4] > 2 * errors[3]
    assert 3 <= mark(user, block_widget, "test").y.argmin() <= 6


@tries("overfitting", "Look at the weights", "down from 9")
def test_the_printed_weights_collapse(user):
    assert len(equation(user)) == 10 and 2e5 < np.abs(equation(user)).max() < 1e6
    largest = after_each(user, "degree", (9, 8, 6, 3), lambda u: np.abs(equation(u)).max())
    assert falls(largest) and round(largest[-1]) == 39


@tries("overfitting", "More data", "to 24")
def test_fewer_points_open_the_gap(user):
    type_value(user, "size", 24)
    few = on_screen(user)
    assert len(few.train.data) == 12 and few.test.rmse > 3 * few.train.rmse
