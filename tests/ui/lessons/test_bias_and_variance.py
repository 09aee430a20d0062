"""Each Try of `bias-and-variance`, performed in the window, with its outcome."""

import math
import re

import numpy as np
from pytest import approx

from tests.ui.lessons.prml import ALONG, drawn
from tests.ui.lessons.tries import (
    block_widget_of,
    control,
    meets,
    slide,
    tries,
    type_value,
)
from tests.ui.views.reading import words
from tests.ui.views.sweeping import mark, marks_of


def error_parts(user):
    """Those printed of bias², variance, noise, their sum and the test error."""
    text = words(user, block_widget_of(user, "bias-variance"))
    return [float(each) for each in re.findall(r"\d+\.\d+", text)]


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


@tries("bias-and-variance", "The average fit", "Press R")
def test_new_data_sets_have_the_same_average(user):
    def curves():
        view = block_widget_of(user, "bias-variance")
        return mark(user, view, "average fit").y, mark(user, view, "20 of the fits").y

    average, fits = curves()
    user.key("R")
    assert np.abs(curves()[0] - average).mean() < 0.06 < 0.2 < np.abs(curves()[1] - fits).mean()


@tries("bias-and-variance", "A strong penalty", "Lower λ")
def test_a_weaker_penalty_closes_the_gap_and_spreads_the_fits(user):
    bias, variance = error_parts(user)
    slide(user, control(user, "lambda").slider, 0.65)
    assert error_parts(user)[0] < bias / 10 and error_parts(user)[1] > 2 * variance


@tries("bias-and-variance", "From stiff to flexible", "points to 200")
def test_more_points_gather_all_three(user):
    def variances():
        marks = marks_of(user, block_widget_of(user, "bias-variance"))
        return np.array([m.y.var(axis=0).mean() for m in marks if m.label == "20 of the fits"])

    before = variances()
    type_value(user, "size", 200)
    assert len(before) == 3 and (variances() < before / 3).all()


@tries("bias-and-variance", "The trade", "Drag the upright line to the lowest test error")
def test_the_lowest_test_error_is_a_compromise(user):
    view = block_widget_of(user, "bias-variance")
    curve, found = mark(user, view, "test error"), []
    for place in (-4, curve.x[curve.y.argmin()], 2):
        user.drag_chart(view, (0, 0.2), (place, 0.2))
        bias, variance, noise, total, test = error_parts(user)
        assert math.log(user.scene.model.lam) == approx(place, abs=0.01) and noise == 0.09
        assert bias + variance + noise == approx(total) and test == approx(total, abs=0.0021)
        found.append((bias, variance, test))
    assert np.argmin(found, axis=0).tolist() == [0, 2, 1]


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


@tries("bias-and-variance", "A straight line", "degree to 3")
def test_a_higher_degree_cures_the_bias(user):
    bias = error_parts(user)[0]
    type_value(user, "degree", 3)
    assert error_parts(user)[0] < bias / 30


@meets("bias-and-variance", "Keep both low")
def test_a_few_bumps_and_a_mild_penalty_keep_both_low(user):
    type_value(user, "centres", 6)
    type_value(user, "lambda", 0.1)
    bias, variance = error_parts(user)
    assert bias < 0.005 and variance < 0.025  # as the view prints them
