"""Each Try of the PRML lessons, performed in the window, with the outcome that it promises."""

import math
import re

import numpy as np
from pytest import approx

from glmviz import lessons
from glmviz.plots.marks import Dots, Line, Region
from tests.lessons.claims import falls, rises
from tests.ui.lessons.tries import (
    block_widget_of,
    control,
    on_screen,
    other_panel,
    play,
    slide,
    tries,
    type_value,
    untried,
)
from tests.ui.views.reading import leave, words
from tests.ui.views.sweeping import mark, marks_of

ALONG = np.linspace(0.02, 0.98, 97)
WIDE = 2 * ALONG - 1


def test_every_try_is_performed():
    names = [entry.name for entry in lessons.catalogue() if entry.lecture.startswith("PRML")]
    assert len(names) == 7 and not untried(names)


def drawn(user, x, label="fitted mean"):
    """The heights at `x` of a curve on the canvas."""
    curve = user.mark(label)
    return np.interp(x, curve.x, curve.y)


def drag_point(user, row, vertical):
    x, y = user.scene.points.x[row], user.scene.points.y[row]
    user.drag((x, y), (x, y + vertical / 2), (x, y + vertical))
    assert user.scene.points.y[row] == approx(y + vertical, abs=0.02)


def after_each(user, name, values, read):
    """What `read` finds once each value has been typed."""
    found = []
    for value in values:
        type_value(user, name, value)
        found.append(read(user))
    return found


def equation(user):
    """The weights, as printed in the canvas's header."""
    user.window.settle()
    text = user.window.stage.header.accessibleDescription().rpartition("=")[2].replace(",", "")
    terms = re.findall(r"(−?)\s?(\d[0-9.]*)", text, re.ASCII)
    return np.array([-float(size) if sign else float(size) for sign, size in terms])


def error_parts(user):
    """Bias², variance, noise, their sum and the test error, as printed under the charts."""
    text = words(user, block_widget_of(user, "bias-variance"))
    return [float(each) for each in re.findall(r"\d+\.\d+", text)]


def rings(user, title):
    """The 1 sd ring on a chart of the weights view."""
    charts = block_widget_of(user, "weights").charts()
    (chart,) = (chart for chart, _ in charts if chart.title == title)
    return chart.marks[0].outlines[0]


def sampled_lines(user):
    user.window.settle()
    lines = [m for m in user.canvas.plot_area.under if isinstance(m, Line)]
    return np.array([line.y for line in lines if line.colour.startswith("series")])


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


@tries("three-bases", "A curve from a linear model", "Drag a point")
def test_a_drag_changes_the_weights_and_not_the_basis(user):
    before, block_widget = on_screen(user), block_widget_of(user, "basis")
    drag_point(user, before.y.argmax(), -1.5)
    assert np.abs(on_screen(user).w - before.w).max() > 1
    for power, name in ((2, "x²"), (3, "x³")):
        function = mark(user, block_widget, name)
        assert function.y[0] == approx(function.x**power)


@tries("three-bases", "Gaussian bumps", "Times weights", "width to 0.3")
def test_the_bumps_add_up_and_narrow_ones_are_lumpy(user):
    def turns():
        return np.count_nonzero(np.diff(np.diff(drawn(user, ALONG)) > 0))

    user.push(user.window.views.cards["basis"].options.controls["basis-weighted"].box)
    total = mark(user, block_widget_of(user, "basis"), "sum + w₀")
    assert total.y == approx(drawn(user, total.x), abs=0.01) and turns() == 2
    type_value(user, "width", 0.3)
    assert turns() > 5


@tries("three-bases", "Local or global?", "Page Up and Page Down")
def test_flipping_pages_moves_the_left_of_the_cubic(user):
    def left_halves():
        return np.array([drawn(each, ALONG[:48]) for each in (user, other_panel(user))])

    after = left_halves()
    user.key("PgUp")
    bumps, cubic = np.abs(left_halves() - after).max(axis=1)
    user.key("PgDown")
    assert cubic > 3 * bumps and left_halves() == approx(after)


@tries("three-bases", "Sigmoid steps", "Widen the steps to 2")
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


@tries("least-squares", "A curve plus noise", "far from the line")
def test_a_far_point_widens_every_bell(user):
    def widths():
        user.window.settle()
        bells = [each for each in user.canvas.plot_area.marks if isinstance(each, Region)]
        return np.array([np.ptp(bell.outlines[0][:, 1]) for bell in bells])

    before = widths()
    drag_point(user, user.scene.points.x.argmin(), 1.5)
    leave(user.canvas)  # or a fifth bell stands at the mouse
    assert len(before) == 4 and (widths() > 1.1 * before).all()


@tries("least-squares", "Why squares?", "Drag the dot")
def test_no_place_beats_the_optimum(user):
    block_widget, best = block_widget_of(user, "weights"), on_screen(user)
    for place in ((0.5, -0.5), (-0.8, 0.9), best.w + 0.02):
        user.drag_chart(block_widget, place)
        here, least = map(float, re.findall(r"\d+\.\d+", words(user, block_widget)))
        assert here == approx((on_screen(user).residuals ** 2).sum() / 2, rel=1e-4)
        assert here > least == approx(best.train.loss, rel=1e-4)


@tries("least-squares", "The normal equations", "Drag a point upward")
def test_the_residuals_balance_a_raised_point(user):
    before = on_screen(user)
    row = before.residuals.argmin()
    drag_point(user, row, 1.0)
    assert (drawn(user, WIDE) > before.h(WIDE)).all()
    assert on_screen(user).residuals.sum() == approx(0)


@tries("least-squares", "What the intercept does", "degree to 0")
def test_degree_zero_is_the_mean(user):
    type_value(user, "degree", 0)
    assert equation(user) == approx([user.scene.points.y.mean()], abs=0.05)


@tries("least-squares", "The noise is fitted too", "Raise the degree")
def test_beta_climbs_with_the_degree(user):
    assert rises(after_each(user, "degree", (1, 2, 3, 6, 12), lambda u: on_screen(u).train.beta_ml))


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


def redrawn(user, times):
    """The curve after each press of R."""
    curves = []
    for _ in range(times):
        user.key("R")
        curves.append(drawn(user, ALONG))
    return np.array(curves)


@tries("bias-and-variance", "One data set among many", "Press R")
def test_new_points_make_the_curve_leap(user):
    assert (np.abs(np.diff(redrawn(user, 4), axis=0)).max(axis=1) > 0.7).all()


@tries("bias-and-variance", "The average fit", "over fifty times")
def test_the_printed_variance_dwarfs_the_bias(user):
    bias, variance, *_ = error_parts(user)
    assert variance > 50 * bias > 0


@tries("bias-and-variance", "Steady, but wrong", "Press R")
def test_a_stiff_curve_is_steady_and_flat(user):
    curves = redrawn(user, 4)
    assert np.ptp(curves, axis=1).max() < 1.2
    type_value(user, "lambda", 0.02)
    assert 0 < curves.var(axis=0).mean() < redrawn(user, 4).var(axis=0).mean() / 2


@tries("bias-and-variance", "The trade", "Drag along the chart of errors", "0.09")
def test_the_test_error_runs_above_the_sum_by_the_noise(user):
    block_widget = block_widget_of(user, "bias-variance")
    for place in (-4, -1, 2):
        user.drag_chart(block_widget, (0, 0.2), (place, 0.2))
        bias, variance, noise, total, test = error_parts(user)
        assert math.log(user.scene.model.lam) == approx(place) and noise == 0.09
        assert bias + variance + noise == approx(total) and test == approx(total, abs=0.0021)
    gap = mark(user, block_widget, "test error").y - mark(user, block_widget, "their sum").y
    assert gap[mark(user, block_widget, "test error").x > -6] == approx(0.09, abs=0.001)


@tries("bias-and-variance", "More points", "Slide the number of points")
def test_the_fits_spread_and_gather(user):
    def spread():
        return (
            mark(user, block_widget_of(user, "bias-variance"), "20 of the fits")
            .y.std(axis=0)
            .mean()
        )

    before = spread()
    slide(user, control(user, "size").slider, 0.3)
    assert len(user.scene.points) < 200 and spread() > 1.5 * before
    slide(user, control(user, "size").slider, 0.7)
    assert len(user.scene.points) > 200 and spread() < before / 1.5


@tries("bias-and-variance", "What data cannot cure", "to 2,000", "degree to 3")
def test_only_a_higher_degree_cures_the_bias(user):
    bias = error_parts(user)[0]
    type_value(user, "size", "2,000")
    assert len(user.scene.points) == 2000 and error_parts(user)[0] == approx(bias, abs=0.0011)
    type_value(user, "degree", 3)
    assert error_parts(user)[0] < bias / 30


@tries("bayesian-regression", "Before any data", "Press N", "raise α")
def test_new_samples_gather_under_a_tight_prior(user):
    first = sampled_lines(user)
    user.key("N")
    second = sampled_lines(user)
    assert len(first) == 5 and np.abs(second - first).max() > 0.5
    slide(user, control(user, "alpha").slider, 0.9)
    assert np.abs(sampled_lines(user)).max() < np.abs(second).max() / 5


@tries("bayesian-regression", "One point", "far to the left")
def test_a_second_point_shrinks_the_ellipse_to_a_spot(user):
    before = np.ptp(rings(user, "Posterior"), axis=0)
    user.click(-0.9, -0.5)
    assert (np.ptp(rings(user, "Posterior"), axis=0) < before / 10).all()
    assert (
        len(marks_of(user, block_widget_of(user, "weights"), Dots)) == 6
    )  # five samples and the mean


@tries("bayesian-regression", "Each posterior is the next prior", "Press Space", "be the prior")
def test_the_last_posterior_becomes_the_prior(user):
    play(user)
    prior = rings(user, "Prior")
    assert user.state.snapshot.step == 20 and prior != approx(rings(user, "Posterior"))
    user.key("Left")
    assert prior == approx(rings(user, "Posterior"))


@tries("bayesian-regression", "Knowing what it does not know", "into the gap")
def test_a_point_in_the_gap_pinches_the_band(user):
    def height():
        band = user.mark("where a new point lies")
        return np.interp(0, band.x, band.high - band.low)

    before = height()
    user.click(0, 0.2)
    assert height() < before / 3


@tries("bayesian-regression", "The evidence", "Click degree 9")
def test_degree_nine_has_less_evidence_and_stays_tame(user):
    block_widget, cubic = block_widget_of(user, "evidence"), on_screen(user)
    user.drag_chart(block_widget, (9, cubic.fit.log_evidence - 3), chart=0)
    assert user.scene.model.degree == 9 and user.state.fit.log_evidence < cubic.fit.log_evidence - 1
    assert drawn(user, WIDE, "posterior mean") == approx(-np.sin(np.pi * WIDE), abs=0.35)
