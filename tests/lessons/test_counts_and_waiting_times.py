"""What each step of `counts-and-waiting-times` asserts, checked on its own scene."""

import math

import numpy as np
from pytest import approx
from scipy import stats

from glmviz.analysis.data_space.curves import curves
from glmviz.analysis.statistics.bands import mean_interval, prediction_interval
from glmviz.analysis.statistics.coverage import coverage
from glmviz.scene import Slice, edits
from tests.lessons.claims import Seen, about, falls
from tests.lessons.cs229 import slice_at, spread_of


@about("counts-and-waiting-times", "A line is wrong for counts")
def test_a_line_predicts_negative_counts(step, seen):
    assert seen.h(-0.95) < 0 and seen.y[seen.x > 0.5].std() > 2 * seen.y[seen.x < -0.5].std()
    left = slice_at(seen, -0.85)
    assert spread_of(left) == approx(spread_of(slice_at(seen, 0.85)))
    assert left.density[left.y < 0].sum() > 0.4 * left.density.sum()


@about("counts-and-waiting-times", "Choose the family to suit y")
def test_the_poisson_band_opens_out(step, seen):
    band = curves(seen.snapshot.shown, seen.scene.view, Slice(), 0).prediction_interval
    assert (band.high - band.low)[-1] > 3 * (band.high - band.low)[0]
    assert spread_of(slice_at(seen, 0.5)) ** 2 == approx(seen.h(0.5), rel=0.05)
    assert (band.low == band.low.round()).all() and band.low.min() == 0
    left = np.flatnonzero(seen.x < -0.5)
    assert 0 < seen.move(left, seen.x[left], 0 * left).h(-1) < seen.h(-1)


def widths(seen):
    """Of the inner band and of the outer, on average."""
    design = seen.design(np.linspace(-1, 1, 21))
    found = (
        each(seen.snapshot.shown, design, 0.95) for each in (mean_interval, prediction_interval)
    )
    return np.array([(high - low).mean() for low, high in found])


@about("counts-and-waiting-times", "Two kinds of doubt")
def test_more_points_shrink_only_the_inner_band(step, seen):
    step.says("With 1,000 points", "Only the inner")
    assert len(step.after.x) == 1000
    for seed in range(10):
        few, many = (widths(each.redraw(seed=seed)) for each in (seen, step.after))
        assert few[0] < few[1] and many[0] < few[0] / 5 and many[1] == approx(few[1], rel=0.25)
    step.marks("Inner")


@about("counts-and-waiting-times", "Weights that multiply")
def test_each_magnitude_multiplies_the_stations(step, seen):
    step.says("expects 14.4", "45.9 at", "146.", "which is 3.2")
    assert seen.h([4, 5]) == approx([14.4, 45.9], abs=0.05) and round(seen.h(6)) == 146
    assert seen.scene.view.right < 5.5
    assert seen.w[1] == approx(1.16, abs=0.005) and math.exp(seen.w[1]) == approx(3.2, abs=0.05)
    largest = seen.x >= 6
    assert (seen.residuals[largest] < 0).all()
    eased = seen.set(degree=2).residuals[largest]
    assert np.abs(eased).mean() < np.abs(seen.residuals[largest]).mean() / 2
    step.marks(seen.h(6))


@about("counts-and-waiting-times", "Real counts scatter more")
def test_the_negative_binomials_band_holds_its_share(step, seen):
    assert (seen.residuals**2 / seen.train.fitted).mean() > 2
    poisson, wider = (coverage(each.snapshot.shown, 0.95) for each in (seen, step.after))
    assert poisson.contradicts and poisson.held < 800
    assert not wider.contradicts and wider.held == approx(950, abs=10)
    half = coverage(
        Seen(edits.remove(seen.scene, np.arange(500))).snapshot.shown, 0.95
    )  # more points are no help
    assert half.held / 500 == approx(poisson.held / 1000, abs=0.04)
    h, k = step.after.h(4.2), step.after.train.shape
    assert spread_of(slice_at(step.after, 4.2)) ** 2 == approx(h + h**2 / k, rel=0.05)
    step.says(f"only {poisson.held}")
    assert all(coverage(seen.set(degree=d).snapshot.shown, 0.95).held < 850 for d in (2, 3, 6))
    step.marks("Another family")


@about("counts-and-waiting-times", "Waiting times")
def test_a_gammas_spread_is_a_share_of_its_mean(step, seen):
    for x in (-0.8, 0.8):
        found, shape = slice_at(seen, x), 1 / seen.train.dispersion
        gamma = stats.gamma(shape, scale=seen.h(x) / shape)
        assert found.density == approx(gamma.pdf(found.y))
        assert (gamma.mean(), gamma.std()) == approx((seen.h(x), seen.h(x) / math.sqrt(shape)))
    noisy = seen.redraw(noise=1)
    assert 1 / seen.train.dispersion > 3 and 1 / noisy.train.dispersion == approx(1, abs=0.2)
    found = slice_at(noisy, 0)
    assert found.y[found.density.argmax()] < noisy.h(0) / 4


@about("counts-and-waiting-times", "The mean wait")
def test_few_outlive_the_mean(step, seen):
    step.says("37%", "13 of the 33")
    assert (len(seen.x), (seen.residuals > 0).sum()) == (33, 13)
    for x in (3.2, 4.8):
        found = slice_at(seen, x)
        assert falls(found.density)
        assert found.density == approx(stats.expon.pdf(found.y, scale=seen.h(x)))
        assert stats.expon.sf(seen.h(x), scale=seen.h(x)) == approx(0.37, abs=0.005)
    step.marks(f"{stats.expon.sf(1):.0%}")


@about("counts-and-waiting-times", "Grow a colony")
def test_the_counts_must_double_each_day(step, seen):
    def with_counts(*y):
        return seen.move([0, 1, 2, 3], seen.x, np.array(y, float))

    doubling = with_counts(2, 4, 8, 16)
    assert doubling.w[1] == approx(math.log(2)) and doubling.train.deviance == approx(0, abs=1e-9)
    assert step.is_met_by(doubling) and step.is_met_by(with_counts(3, 6, 12, 24))
    assert not step.is_met_by(with_counts(2, 9, 16, 23))
    for row in range(4):
        assert not any(step.is_met_by(seen.move(row, seen.x[row], y)) for y in range(28))
