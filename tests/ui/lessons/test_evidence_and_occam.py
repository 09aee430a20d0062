"""Each Try of `evidence-and-occam`, performed in the window, with its outcome."""

import math

import numpy as np
from pytest import approx

from glmviz.plots.marks import Dots, Line
from tests.ui.lessons.prml import ALONG, drag_point, drawn
from tests.ui.lessons.tries import (
    block_widget_of,
    control,
    meets,
    on_screen,
    slide,
    tries,
    type_value,
)
from tests.ui.views.sweeping import mark, marker, marks_of
from tests.ui.views.test_occam import numbers

LESSON = "evidence-and-occam"


@tries(LESSON, "Probability to share out", "Lower α", "Every degree sinks")
def test_wider_priors_lower_the_evidence(user):
    def evidences():
        (chart, _), *_ = block_widget_of(user, "evidence").charts()
        return next(each.y for each in chart.marks if isinstance(each, Line))

    before = evidences()
    type_value(user, "alpha", 0.02)
    assert before.argmax() == 1 and (evidences() < before - 1).all()


@tries(LESSON, "Occam's razor", "Click degree 9")
def test_degree_nine_fits_closer_with_less_evidence(user):
    before = on_screen(user)
    user.drag_chart(block_widget_of(user, "evidence"), (9, before.fit.log_evidence))
    after = on_screen(user)
    assert after.fit.model.degree == 9 and after.train.rmse < before.train.rmse
    assert after.fit.log_evidence < before.fit.log_evidence - 2


@tries(LESSON, "The Occam factor", "Drag the prior's edge inward")
def test_a_narrow_prior_has_a_factor_near_one(user):
    view = block_widget_of(user, "occam")
    _, width, factor = numbers(user, view)[:3]
    user.drag_chart(view, (width / 2, 0.2), (0.4, 0.2), (0.05, 0.2))
    assert factor == 0.1 and 0.9 < numbers(user, view)[2] < 1


@tries(LESSON, "Fit, less a penalty", "Drag the upright line to the most evidence")
def test_the_peak_has_nearly_the_lowest_test_error(user):
    view = block_widget_of(user, "occam")
    evidence, test = mark(user, view, "log evidence"), mark(user, view, "test error")
    start, top = marker(user, view), evidence.y.argmax()
    user.drag_chart(view, (start, evidence.y[top]), (evidence.x[top], evidence.y[top]), chart=0)
    assert numbers(user, view)[2] == approx(evidence.y[top], abs=0.11)
    before, after = np.interp([start, marker(user, view)], test.x, test.y)
    assert after < 1.01 * test.y.min() < before


@tries(LESSON, "What the points determine", "far down the bars")
def test_a_weak_prior_brings_the_peaks_together(user):
    def gap():
        one, other = marks_of(user, view, Dots)
        return math.hypot(one.x - other.x, one.y - other.y)

    view = block_widget_of(user, "occam")
    before = gap()
    user.drag_chart(view, (2, math.log(user.scene.model.alpha)), (2, -3.5))
    assert gap() < before / 10


@tries(LESSON, "Counting the weights in use", "γ = 1, then 9")
def test_more_effective_parameters_make_the_curve_wiggle(user):
    view, bends = block_widget_of(user, "occam"), []
    for gamma in (1, 9):
        user.drag_chart(view, (gamma, 0))
        assert numbers(user, view)[0] == approx(gamma, abs=0.05)
        bends.append(np.abs(np.diff(drawn(user, ALONG[::4], "posterior mean"), 2)).sum())
    assert bends[1] > 10 * bends[0]


@tries(LESSON, "Finding the best prior", "Press Auto")
def test_auto_is_at_the_crossing(user):
    view = block_widget_of(user, "occam")
    gamma, cost = numbers(user, view)[:2]
    assert gamma > 2 * cost
    user.push(control(user, "alpha").auto)
    gamma, cost = numbers(user, view)[:2]
    assert gamma == cost and marker(user, view) == approx(mark(user, view, "most evidence").x)


@tries(LESSON, "Finding the noise", "Slide the noise")
def test_beta_follows_the_noise(user):
    def width():
        band = user.mark("where a new point lies, 95%")
        return np.median(band.high - band.low)

    before = width()
    slide(user, control(user, "noise").slider, 0.2)
    noise = user.scene.source.noise
    assert noise < 0.4 and on_screen(user).fit.beta ** -0.5 == approx(noise, rel=0.25)
    assert width() == approx(before * noise / 0.6, rel=0.15)


@meets(LESSON, "Earn the extra weights")
def test_raising_both_ends_makes_degree_four_win(user):
    for row, rise in (0, 1.1), (6, 1.1), (1, 0.2), (5, 0.2):
        drag_point(user, row, rise)
    assert mark(user, block_widget_of(user, "evidence"), "peak at 4").x == 4
