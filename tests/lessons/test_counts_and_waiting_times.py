"""What each step of `counts-and-waiting-times` asserts, checked on its own scene."""

import math

import numpy as np
from pytest import approx
from scipy import stats

from glmviz.analysis.data_space.curves import curves
from glmviz.scene import Slice
from tests.lessons.claims import about, falls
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
    left = np.flatnonzero(seen.x < -0.5)
    assert 0 < seen.move(left, seen.x[left], 0 * left).h(-1) < seen.h(-1)


@about("counts-and-waiting-times", "Weights that multiply")
def test_each_magnitude_multiplies_the_stations(step, seen):
    step.says("about 14", "46 at", "About 146, not 78", "or 3.2")
    assert seen.h([4, 5, 6]).round().tolist() == [14, 46, 146] and seen.scene.view.right < 5.5
    assert seen.w[1] == approx(1.16, abs=0.005) and math.exp(seen.w[1]) == approx(3.2, abs=0.05)
    assert (seen.residuals**2 / seen.train.fitted).mean() > 2
    largest = seen.x >= 6
    assert (seen.residuals[largest] < 0).all()
    eased = seen.set(degree=2).residuals[largest]
    assert np.abs(eased).mean() < np.abs(seen.residuals[largest]).mean() / 2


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
    step.says("37%", "33 patients, 13 are above")
    assert (len(seen.x), (seen.residuals > 0).sum()) == (33, 13)
    for x in (3.2, 4.8):
        found = slice_at(seen, x)
        assert falls(found.density)
        assert found.density == approx(stats.expon.pdf(found.y, scale=seen.h(x)))
        assert stats.expon.sf(seen.h(x), scale=seen.h(x)) == approx(0.37, abs=0.005)
