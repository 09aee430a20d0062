"""Each Try of `bayesian-regression`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from glmviz.plots.marks import Dots, Line
from tests.ui.lessons.prml import WIDE, drawn
from tests.ui.lessons.tries import (
    block_widget_of,
    control,
    on_screen,
    play,
    slide,
    tries,
)
from tests.ui.views.sweeping import marks_of


def rings(user, title):
    """The 1 sd ring on a chart of the weights view."""
    charts = block_widget_of(user, "weights").charts()
    (chart,) = (chart for chart, _ in charts if chart.title == title)
    return chart.marks[0].outlines[0]


def sampled_lines(user):
    user.window.settle()
    lines = [m for m in user.canvas.plot_area.under if isinstance(m, Line)]
    return np.array([line.y for line in lines if line.colour.startswith("series")])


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
