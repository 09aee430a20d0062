"""Each Try of `least-squares`, performed in the window, with its outcome."""

import re

import numpy as np
from pytest import approx

from glmviz.plots.marks import Region
from tests.lessons.claims import rises
from tests.ui.lessons.prml import WIDE, after_each, drag_point, drawn, equation
from tests.ui.lessons.tries import (
    block_widget_of,
    meets,
    on_screen,
    tries,
    type_value,
    verdict,
)
from tests.ui.views.reading import leave, words


@tries("least-squares", "A line plus noise", "far from the line")
def test_a_far_point_widens_every_bell(user):
    def widths():
        user.window.settle()
        bells = [each for each in user.canvas.plot_area.marks if isinstance(each, Region)]
        return np.array([np.ptp(bell.outlines[0][:, 1]) for bell in bells])

    before = widths()
    drag_point(user, user.scene.points.x.argmin(), 1.5)
    leave(user.canvas)  # or a fifth bell stands at the mouse
    assert len(before) == 4 and (widths() > 1.1 * before).all()


@tries("least-squares", "Why squares?", "far away")
def test_a_far_points_square_outweighs_the_rest(user):
    row = np.abs(user.scene.points.x).argmin()
    drag_point(user, row, -1.1)
    squares = user.mark("squared residuals")
    areas = (squares.y - squares.y_end) ** 2
    assert areas[row] > areas.sum() / 2


@tries("least-squares", "The error is a bowl", "Drag the dot")
def test_no_place_beats_the_optimum(user):
    block_widget, best = block_widget_of(user, "weights"), on_screen(user)
    for place in ((0.5, -0.5), (-0.8, 0.9), best.w + 0.02):
        user.drag_chart(block_widget, place)
        here, least = map(float, re.findall(r"\d+\.\d+", words(user, block_widget)))
        assert here == approx((on_screen(user).residuals ** 2).sum() / 2, rel=1e-4)
        assert here > least == approx(best.train.loss, rel=1e-4)


@tries("least-squares", "The normal equations", "the middle point up")
def test_the_residuals_balance_a_raised_point(user):
    before = on_screen(user)
    row = np.abs(before.x).argmin()
    drag_point(user, row, 0.8)
    assert (drawn(user, WIDE) > before.h(WIDE)).all()
    assert on_screen(user).residuals.sum() == approx(0)


@tries("least-squares", "What the intercept does", "degree to 0")
def test_degree_zero_is_the_mean(user):
    type_value(user, "degree", 0)
    assert equation(user) == approx([user.scene.points.y.mean()], abs=0.05)


@tries("least-squares", "The noise is fitted too", "Raise the degree")
def test_beta_climbs_with_the_degree(user):
    assert rises(after_each(user, "degree", (1, 2, 3, 6, 12), lambda u: on_screen(u).train.beta_ml))


@meets("least-squares", "Level the line")
def test_a_point_is_added_and_dragged_until_the_line_is_level(user):
    user.click(1.5, -0.3)
    assert not verdict(user).is_met
    drag_point(user, 5, -0.756)
