"""Each Try of `bias-and-variance`, performed in the window, with its outcome."""

import math
import re

import numpy as np
from pytest import approx

from tests.ui.lessons.prml import ALONG, drawn
from tests.ui.lessons.tries import (
    block_widget_of,
    control,
    slide,
    tries,
    type_value,
)
from tests.ui.views.reading import words
from tests.ui.views.sweeping import mark


def error_parts(user):
    """Bias², variance, noise, their sum and the test error, as printed under the charts."""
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
