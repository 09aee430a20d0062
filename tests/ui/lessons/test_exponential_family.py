"""Each Try of `exponential-family`, performed in the window, with its outcome."""

import numpy as np
from PySide6.QtCore import QPointF
from pytest import approx

from glmviz.plots.marks import Band, Bars, Dots, Line
from tests.lessons.claims import rises
from tests.ui.lessons.cs229 import printed
from tests.ui.lessons.tries import block_widget_of, control, meets, tries
from tests.ui.views.reading import words


def mark(user, view, chart, kind):
    marks = block_widget_of(user, view).charts()[chart][0].marks
    return next(each for each in marks if isinstance(each, kind))


def moments_at(user, eta):
    widget = block_widget_of(user, "family")
    user.drag_chart(widget, (0, 1), (eta, 1), chart=0)
    return [printed(words(user, widget), name) for name in ("Mean A′", "Variance A′′")]


def next_line(user):
    widget = block_widget_of(user, "family")
    user.drag_on(widget, [QPointF(widget.rect().center())])
    return user.blocks(widget)[0].description


@tries("exponential-family", "One form for many distributions", "Drag η to 0", "Below 0")
def test_the_coin_is_fair_at_zero(user):
    user.drag_chart(block_widget_of(user, "family"), (1, 0), (0, 0))
    assert mark(user, "family", 3, Bars).y == approx([0.5, 0.5])
    user.drag_chart(block_widget_of(user, "family"), (0, 0), (-1, 0))
    assert mark(user, "family", 3, Bars).y[0] > 0.7


@tries("exponential-family", "The coin, line by line", "lines 5 and 6", "sigmoid")
def test_two_clicks_finish_the_coin_and_page_down_still_turns_the_page(user):
    assert "h = 1/(1 + exp(−η))" in next_line(user)
    assert next_line(user).startswith("Line 6 of 6: A(η) = ln(1 + exp η)")
    user.key("PgDown")
    assert user.window.lessons.page.step.title == "Tilt a bell"


@tries("exponential-family", "Tilt a bell", "Drag η")
def test_the_bell_slides_and_keeps_its_width(user):
    widget, widths = block_widget_of(user, "family"), []
    for eta in (-2, 1, 2.5):
        user.drag_chart(widget, (0, 0), (eta, 0))
        bell, transform = mark(user, "family", 3, Band), widget.charts()[3][1]
        x, area = transform.x(bell.x), np.trapezoid(bell.high, bell.x)
        middle = np.trapezoid(x * bell.high, bell.x) / area
        assert middle == approx(transform.to_pixel(eta, 0).x(), abs=1)
        widths.append(np.sqrt(np.trapezoid((x - middle) ** 2 * bell.high, bell.x) / area))
    assert widths == approx([widths[0]] * 3, abs=0.5)


@tries("exponential-family", "The Gaussian, line by line", "lines 5 and 6")
def test_two_clicks_finish_the_gaussian(user):
    assert "h = η" in next_line(user) and "A(η) = η²/2" in next_line(user)


@tries("exponential-family", "Mean and variance from A", "far to either side")
def test_far_out_the_coins_variance_vanishes(user):
    assert all(0 < moments_at(user, eta)[1] < 0.01 for eta in (-5, 5))


@tries("exponential-family", "The Poisson", "rise as one")
def test_the_mean_and_the_variance_rise_as_one(user):
    means, variances = zip(*(moments_at(user, eta) for eta in (-1, 1, 2.5)), strict=True)
    assert rises(means) and means == variances


@tries("exponential-family", "A recipe for models", "Drag a dot", "linear regression")
def test_the_family_decides_the_curve(user):
    user.drag_chart(block_widget_of(user, "chain"), (0.5, 6), (-0.4, 6))
    assert mark(user, "chain", 0, Dots).y == approx(user.state.fit.data_weights @ [1, -0.4])
    assert (np.diff(mark(user, "chain", 2, Line).y, 2) > 1e-4).all()
    user.pick(control(user, "model").box, "Linear regression")
    assert np.diff(mark(user, "chain", 2, Line).y, 2) == approx(0, abs=1e-9)
    assert mark(user, "chain", 1, Band)


@meets("exponential-family", "Counts to order")
def test_counts_near_e_squared_and_one_give_the_weights(user):
    user.drag((0, 2), (0, 5), (0, 7.4))
    user.drag((1, 6), (1, 4), (1, 1))
