"""Each Try of `ridge-and-lasso`, performed in the window, with its outcome."""

import math

import numpy as np
from pytest import approx

from glmviz.plots.marks import Region
from tests.lessons.claims import falls
from tests.ui.lessons.prml import WIDE, after_each, drawn
from tests.ui.lessons.tries import (
    block_widget_of,
    control,
    on_screen,
    other_panel,
    slide,
    tries,
)
from tests.ui.views.sweeping import mark, marks_of


@tries("ridge-and-lasso", "Make large weights costly", "far left")
def test_the_wild_curve_comes_back(user):
    wild = drawn(other_panel(user), WIDE)
    assert np.abs(drawn(user, WIDE) - wild).max() > 1
    slide(user, control(user, "lambda").slider, 0)
    assert drawn(user, WIDE) == approx(wild, abs=0.02)


@tries("ridge-and-lasso", "Too much of a good thing", "chart of errors")
def test_dragging_finds_the_best_lambda(user):
    block_widget, stiff = block_widget_of(user, "path"), on_screen(user)
    errors = mark(user, block_widget, "test")
    user.drag_chart(block_widget, (5, 0.5), (errors.x[errors.y.argmin()], 0.5), chart=1)
    best = on_screen(user).test.rmse
    assert best == approx(errors.y.min(), rel=1e-3) and best < stiff.test.rmse / 2


@tries("ridge-and-lasso", "The lasso", "at 20 none")
def test_the_bumps_drop_out(user):
    left = after_each(user, "lambda", (0.45, 6, 20), lambda u: np.count_nonzero(on_screen(u).w[1:]))
    assert falls(left) and left[-1] == 0


@tries("ridge-and-lasso", "Why exactly zero?", "Choose ridge")
def test_ridge_has_a_disc_and_no_zero(user):
    block_widget = block_widget_of(user, "path")
    assert mark(user, block_widget, "fit").y == 0
    user.pick(control(user, "method").box, "Ridge")
    fit, disc = mark(user, block_widget, "fit"), mark(user, block_widget, "budget, q = 2")
    assert np.hypot(disc.x, disc.y) == approx(math.hypot(fit.x, fit.y))
    transform = block_widget.charts()[0][1]
    assert (
        abs(transform.to_pixel(0, fit.y).y() - transform.to_pixel(0, 0).y()) > 10
    )  # pixels: clear of the axis


@tries("ridge-and-lasso", "A family of penalties", "from 0.5 to 4")
def test_the_region_swells_with_q(user):
    def share_of_its_square(user):
        (region,) = marks_of(user, block_widget_of(user, "path"), Region)
        x, y = region.outlines[0].T
        return abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 / np.ptp(x) ** 2

    shares = after_each(user, "q", (0.5, 1, 2), share_of_its_square)
    assert shares == approx([1 / 6, 1 / 2, math.pi / 4], abs=0.01)
    slide(user, control(user, "q").slider, 1)
    assert user.scene.model.q == 4 and share_of_its_square(user) > 0.9
