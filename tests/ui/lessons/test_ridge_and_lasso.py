"""Each Try of `ridge-and-lasso`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from glmviz.plots.marks import Dots
from tests.lessons.claims import falls
from tests.ui.lessons.prml import ALONG, after_each, choose, drawn
from tests.ui.lessons.tries import (
    block_widget_of,
    control,
    meets,
    on_screen,
    other_panel,
    slide,
    tries,
    type_value,
    verdict,
)
from tests.ui.views.sweeping import mark, marks_of

WAVE = np.sin(2 * np.pi * ALONG)


def has_zeros(user):
    """Whether the fit is on an axis, in each chart."""
    dots = marks_of(user, block_widget_of(user, "path"), Dots)
    return [0 in (dot.x, dot.y) for dot in dots if dot.colour == "curve"]


@tries("ridge-and-lasso", "Make large weights costly", "far left")
def test_the_wild_curve_comes_back(user):
    wild = drawn(other_panel(user), ALONG)
    assert np.abs(drawn(user, ALONG) - wild).max() > 1
    slide(user, control(user, "lambda").slider, 0)
    assert drawn(user, ALONG) == approx(wild, abs=0.02)


@tries("ridge-and-lasso", "Too much of a good thing", "to 0.0001")
def test_the_wave_grows_back(user):
    type_value(user, "lambda", 0.0001)
    assert drawn(user, ALONG) == approx(WAVE, abs=0.3)


@tries("ridge-and-lasso", "Choosing λ", "lowest test error")
def test_dragging_finds_the_best_lambda(user):
    block_widget = block_widget_of(user, "path")
    errors = mark(user, block_widget, "test")
    assert np.abs(drawn(user, ALONG) - WAVE).max() > 0.7
    user.drag_chart(block_widget, (0, 0.5), (errors.x[errors.y.argmin()], 0.5))
    assert drawn(user, ALONG) == approx(WAVE, abs=0.3)


@tries("ridge-and-lasso", "The lasso", "at 20 none")
def test_the_bumps_drop_out(user):
    left = after_each(user, "lambda", (1.5, 7, 20), lambda u: np.count_nonzero(on_screen(u).w[1:]))
    assert falls(left) and left[-1] == 0


@tries("ridge-and-lasso", "A penalty is a budget", "disc shrinks")
def test_the_disc_shrinks_and_the_line_flattens(user):
    def radius_and_slope(user):
        disc = mark(user, block_widget_of(user, "path"), "budget, q = 2")
        return disc.x.max(), np.ptp(drawn(user, [0, 1]))

    radii, slopes = zip(*after_each(user, "lambda", (2.6, 10, 100), radius_and_slope), strict=True)
    assert falls(radii) and falls(slopes)


@tries("ridge-and-lasso", "Why exactly zero?", "to 1")
def test_the_lasso_leaves_its_corner(user):
    assert after_each(user, "lambda", (2.6, 1), has_zeros) == [[False, True], [False, False]]


@tries("ridge-and-lasso", "A family of penalties", "to 10")
def test_smooth_budgets_give_no_zero(user):
    type_value(user, "lambda", 10)
    assert has_zeros(user) == [True, True, False, False]


@meets("ridge-and-lasso", "Few bumps, and a good fit")
def test_the_lasso_keeps_four_bumps(user):
    choose(user, "method", "Lasso")
    assert not verdict(user).is_met
    type_value(user, "lambda", 4)
