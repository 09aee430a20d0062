"""Each Try of `exponential-family`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx
from scipy import special

from glmviz.plots.marks import Band
from tests.lessons.claims import rises
from tests.ui.lessons.cs229 import drawn, height, printed, slices
from tests.ui.lessons.tries import (
    block_widget_of,
    control,
    tries,
)
from tests.ui.views.reading import words


def family_shows(user, *names):
    text = words(user, block_widget_of(user, "family"))
    return [printed(text, name) for name in names]


@tries("exponential-family", "One form for many distributions", "Move the pointer")
def test_each_x_has_its_own_coin(user):
    for x in (-0.5, 0.1, 0.7):
        user.move(x, 0.5)
        eta = user.state.fit.weights @ [1, x]
        assert family_shows(user, "η", "Mean A′") == approx([eta, special.expit(eta)], rel=0.01)


@tries("exponential-family", "Mean and variance from A", "Drag the dot")
def test_the_coins_variance_is_never_negative(user):
    for eta in (-5, -1, 3):
        user.drag_chart(block_widget_of(user, "family"), (0, 0.7), (eta, 1), chart=0)
        h = special.expit(eta)
        assert family_shows(user, "η", "Variance A′′") == approx([eta, h * (1 - h)], rel=0.01)


@tries("exponential-family", "The Gaussian", "Drag the dot")
def test_the_bell_slides_and_keeps_its_width(user):
    block_widget, widths = block_widget_of(user, "family"), []
    for eta in (-2, 1, 2.5):
        user.drag_chart(block_widget, (0, 0), (eta, 1), chart=0)
        user.window.settle()
        chart, transform = block_widget.charts()[1]
        bell = next(mark for mark in chart.marks if isinstance(mark, Band))
        assert bell.x[bell.high.argmax()] == approx(eta)
        top = bell.x[bell.high > bell.high.max() / 2]
        widths.append(transform.to_pixel(top[-1], 0).x() - transform.to_pixel(top[0], 0).x())
    assert widths == approx([widths[0]] * 3, abs=1)


@tries("exponential-family", "The Poisson", "left to right")
def test_the_mean_and_the_variance_rise_as_one(user):
    shown = []
    for x in (-0.9, 0, 0.9):
        user.move(x, 17)
        shown.append(family_shows(user, "Mean A′", "Variance A′′"))
    means, variances = zip(*shown, strict=True)
    assert rises(means) and means == variances


@tries("exponential-family", "A recipe for models", "linear regression")
def test_linear_regression_has_a_line_and_equal_bells(user):
    user.pick(control(user, "model").box, "Linear regression")
    assert np.diff(height(drawn(user, "fitted mean"), [-1, 0, 1]), 2) == approx(0, abs=1e-6)
    bells = slices(user, "series2")
    assert len(bells) == 4
    assert [np.ptp(y) for y, _ in bells] == approx([np.ptp(bells[0][0])] * 4)
