"""Each Try of `bayesian-regression`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from glmviz.plots.marks import Heatmap, Line, Marker, Region
from tests.ui.lessons.prml import ALONG, drag_point, drawn
from tests.ui.lessons.tries import (
    block_widget_of,
    control,
    meets,
    on_screen,
    open_try,
    play,
    slide,
    tries,
    type_value,
)
from tests.ui.views.sweeping import marks_of


def in_weight_space(user, kind):
    return marks_of(user, block_widget_of(user, "weights"), kind)


def rings(user):
    """Each ring at 1 sd, the last posterior's last."""
    return [region.outlines[0] for region in in_weight_space(user, Region)[::3]]


def sampled_lines(user):
    user.window.settle()
    lines = [m for m in user.canvas.plot_area.under if isinstance(m, Line)]
    return np.array([line.y for line in lines if line.colour.startswith("series")])


@tries("bayesian-regression", "The prior: before any data", "Press N", "raise α")
def test_new_samples_gather_under_a_tight_prior(user):
    first = sampled_lines(user)
    user.key("N")
    second = sampled_lines(user)
    assert len(first) == 5 and np.abs(second - first).max() > 0.5
    slide(user, control(user, "alpha").slider, 0.9)
    assert np.abs(sampled_lines(user)).max() < np.abs(second).max() / 5


@tries("bayesian-regression", "The likelihood: what one point says", "up", "to the right")
def test_the_stripe_slides_right(user):
    def column():
        (likelihood,) = in_weight_space(user, Heatmap)
        return likelihood.amounts[0, 24].argmax()

    before = column()
    drag_point(user, 0, 0.7)
    assert column() > before + 5


@tries("bayesian-regression", "The posterior: prior times likelihood", "next to the first")
def test_two_close_points_stretch_the_spot(user):
    before = np.ptp(rings(user)[-1], axis=0)
    user.drag((-0.8, -0.7), (0, -0.3), (0.65, 0.05))
    assert (np.ptp(rings(user)[-1], axis=0) > 4 * before).all()


@tries("bayesian-regression", "Each posterior is the next prior", "Press Space", "be the prior")
def test_the_last_posterior_becomes_the_prior(user):
    play(user)
    prior, posterior = rings(user)
    assert user.state.snapshot.step == 20 and prior != approx(posterior)
    user.key("Left")
    assert prior == approx(rings(user)[1])


@tries("bayesian-regression", "The order of the points", "Shuffle off and on", "stays put")
def test_either_order_ends_at_the_same_mean(user):
    end = on_screen(user).w
    for is_shuffled in False, True:
        user.push(control(user, "shuffle").box)
        assert user.scene.learning.shuffle == is_shuffled and on_screen(user).w == approx(end)


@tries("bayesian-regression", "Closing in on the truth", "500", "onto the cross")
def test_many_points_leave_a_dot_on_the_truth(user):
    assert len(rings(user)) == 4
    type_value(user, "size", 500)
    cross = in_weight_space(user, Marker)[-1]
    assert np.abs(rings(user)[-1] - [cross.x, cross.y]).max() < 0.05


@tries("bayesian-regression", "The most probable weights are ridge's", "α to 1", "β to 1000")
def test_only_the_ratio_matters(user):
    def gap():
        return np.abs(drawn(user, ALONG, "posterior mean") - drawn(user, ALONG, "Ridge")).max()

    type_value(user, "alpha", 1)
    assert gap() > 0.2
    type_value(user, "beta", 1000)
    assert gap() < 1e-6


@tries("bayesian-regression", "A first look at the evidence", "Click degree 9", "fits closer")
def test_degree_nine_fits_closer_with_less_evidence(user):
    block_widget, cubic = block_widget_of(user, "evidence"), on_screen(user)
    user.drag_chart(block_widget, (9, cubic.fit.log_evidence - 3), chart=0)
    nine = on_screen(user)
    assert user.scene.model.degree == 9 and nine.fit.log_evidence < cubic.fit.log_evidence - 1
    assert nine.train.rmse < cubic.train.rmse


@meets("bayesian-regression", "Steer the posterior")
def test_the_point_steers_the_mean(user):
    user.drag((0.8, 0.5), (0, 0), (-0.67, -0.88))


def test_weight_space_holds_the_whole_prior_and_then_closes_in_on_many_points(user):
    def half_side(title):
        open_try(user, "bayesian-regression", title)
        return block_widget_of(user, "weights").charts()[-1][0].viewport().top

    assert half_side("The prior: before any data") == 2
    assert half_side("The order of the points") == 1
