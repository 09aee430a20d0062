"""Each Try of `equivalent-kernel`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from glmviz.plots.blocks import Statistics
from glmviz.plots.marks import Band, Line, Symbols
from tests.ui.lessons.prml import WIDE, drag_point, drawn
from tests.ui.lessons.tries import block_widget_of, control, meets, tries, type_value
from tests.ui.views.sweeping import marks_of


def widths_at(user, x):
    """Of the outer band and the inner one."""
    user.window.settle()
    bands = [mark for mark in user.canvas.plot_area.under if isinstance(mark, Band)]
    return np.array([np.interp(x, band.x, band.high - band.low) for band in bands])


def in_view(user, kind):
    return marks_of(user, block_widget_of(user, "kernel"), kind)


@tries("equivalent-kernel", "The predictive distribution", "into the gap")
def test_a_point_in_the_gap_pinches_the_bands(user):
    before = widths_at(user, 0)
    user.click(0, 0.2)
    assert len(before) == 2 and (widths_at(user, 0) < before / 3).all()


@tries("equivalent-kernel", "More points, less doubt", "points to 10,", "inner band")
def test_few_points_bring_the_inner_band_back(user):
    before = widths_at(user, 0.5)
    type_value(user, "size", 10)
    outer, inner = widths_at(user, 0.5) / before
    assert inner > 4 * outer


@tries("equivalent-kernel", "Curves from the posterior", "Press N", "near the points")
def test_new_curves_agree_near_the_point(user):
    def samples():
        user.window.settle()
        return next(m for m in user.canvas.plot_area.under if m.label == "samples")

    before = samples()
    user.key("N")
    after, point = samples(), user.state.fit.data.X[0, 0]
    assert after.y[:, 0] != approx(before.y[:, 0], abs=0.1)
    spread = after.y.std(axis=0)
    assert np.interp(point, after.x, spread) < spread.mean() / 2


@tries("equivalent-kernel", "Beyond the bumps", "polynomial", "flares")
def test_a_polynomials_band_flares(user):
    user.pick(control(user, "basis").box, "Polynomial")
    assert (widths_at(user, 3) > 10 * widths_at(user, 0)).all()


@tries("equivalent-kernel", "A weighted sum of the targets", "Move the pointer")
def test_the_sum_follows_the_pointer(user):
    for x in -0.9, 0.05, 0.6:
        user.move(x, 0.9)
        blocks = user.blocks(block_widget_of(user, "kernel"))
        prediction, total, _ = next(b for b in blocks if isinstance(b, Statistics)).items
        assert total.value == prediction.value
        height = drawn(user, x, "posterior mean")
        assert float(total.value.replace("−", "-")) == approx(height, abs=0.01)


@tries("equivalent-kernel", "The kernel is local", "centres to 30", "narrow")
def test_more_centres_narrow_the_peaks(user):
    def widths():
        return np.array([np.ptp(m.x[m.y > m.y.max() / 2]) for m in in_view(user, Line)])

    before = widths()
    type_value(user, "centres", 30)
    assert len(before) == 3 and (widths() < 0.6 * before).all()


@tries("equivalent-kernel", "A basis without bumps", "degree to 0")
def test_a_constant_counts_all_points_equally(user):
    type_value(user, "degree", 0)
    assert in_view(user, Symbols)[0].y == approx(np.full(60, 1 / 60))


@tries("equivalent-kernel", "The kernel is a covariance", "below zero", "turns over")
def test_a_low_point_turns_the_shape_over(user):
    before = drawn(user, WIDE, "posterior mean")
    drag_point(user, 8, -1.35)
    assert drawn(user, WIDE, "posterior mean") == approx(-before / 2, abs=0.02)


@meets("equivalent-kernel", "Choose where to measure")
def test_evenly_spread_points_narrow_the_whole_band(user):
    points = user.scene.points
    for row, x in (0, -0.93), (5, 0.93), (1, -0.57), (4, 0.57), (2, -0.2), (3, 0.2):
        user.drag((points.x[row], points.y[row]), (x, 1), (x, points.y[row]))
    assert widths_at(user, WIDE).max() < 4 * 0.2
