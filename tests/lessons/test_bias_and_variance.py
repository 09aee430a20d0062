"""What each step of `bias-and-variance` asserts, checked on its own scene."""

import math

import numpy as np
from pytest import approx

from glmviz.analysis.sweeps import size_parameter, strength_parameter
from glmviz.analysis.sweeps.bias_variance import decompositions
from tests.lessons.claims import about, falls, rises
from tests.lessons.prml import ALONG


def many_fits(seen):
    """What the bias-variance view shows."""
    scene = seen.scene
    parameter = strength_parameter(scene.model, scene.source.size) or size_parameter(scene.model)
    return decompositions(scene.source, scene.frame, scene.model, parameter)[0]


@about("bias-and-variance", "One data set among many")
def test_a_supple_fit_leaps_about(step, seen):
    step.says("25 points", "24 bumps")
    assert (len(seen.x), seen.fit.model.centres) == (25, 24)
    assert seen.train.rmse < seen.scene.source.noise
    for n in range(1, 4):
        assert (
            np.abs(seen.redraw(seed=seen.scene.source.seed + n).h(ALONG) - seen.h(ALONG)).max()
            > 0.7
        )


@about("bias-and-variance", "The average fit")
def test_the_average_fit_is_good(step, seen):
    step.says("100 such", "almost on the truth")
    found = many_fits(step.after)
    bias, variance, _ = found.current
    assert not seen.views and len(found.fits) == 100 and variance > 50 * bias
    assert np.abs(found.fits.mean(axis=0) - found.truth).mean() < 0.05
    step.marks("Near the truth")


@about("bias-and-variance", "A strong penalty")
def test_a_strong_penalty_has_bias(step, seen):
    step.says("600 times")
    weak, (bias, variance, _) = many_fits(seen).current, many_fits(step.after).current
    assert step.after.fit.model.lam == approx(600 * seen.fit.model.lam)
    assert variance < weak.variance / 5 and bias > 50 * weak.bias and bias > 10 * variance
    assert all(np.ptp(step.after.redraw(seed=n).h(ALONG)) < 1.2 for n in range(20))
    step.marks("The bias")


@about("bias-and-variance", "From stiff to flexible")
def test_less_bias_costs_more_variance(step, seen):
    step.says("strongest on the left")
    scene = seen.scene
    parameter = strength_parameter(scene.model, scene.source.size)
    three = decompositions(scene.source, scene.frame, scene.model, parameter, has_neighbours=True)
    bias, variance, _ = np.array([each.current for each in three]).T
    assert falls([each.model.lam for each in three]) and falls(bias) and rises(variance)


@about("bias-and-variance", "The trade")
def test_the_error_splits_into_three(step, seen):
    found = many_fits(seen)
    bias, variance, test = found.swept
    near = (found.places > -4) & (found.places < 3)
    assert found.noise == approx(0.09) and (test - bias - variance)[near] == approx(0.09, abs=0.001)
    assert falls(variance[near]) and rises(bias[near & (found.places > -2)])
    best = test.argmin()
    assert found.places[best] > math.log(seen.fit.model.lam) + 2
    assert bias[best] > 2 * bias[near].min() and variance[best] > 1.5 * variance.min()


@about("bias-and-variance", "More points")
def test_more_points_cut_the_variance(step, seen):
    step.says("200 points in place of 25", "from 0.14 to 0.01")
    few, many = many_fits(seen), many_fits(step.after)
    assert many.current[1] < few.current[1] / 10 and few.current[0] < few.current[1] / 20
    assert (few.current[1], many.current[1]) == approx((0.14, 0.01), abs=0.005)
    assert (len(seen.x), len(step.after.x), few.noise) == (25, 200, many.noise)
    step.marks("An eighth or less")


@about("bias-and-variance", "A straight line")
def test_more_points_leave_the_bias(step, seen):
    step.says("25 points", "2,000 points")
    few, many = many_fits(seen).current, many_fits(step.after).current
    assert (len(seen.x), len(step.after.x), seen.fit.model.degree) == (25, 2000, 1)
    assert many.bias == approx(few.bias, rel=0.03) and many.variance < few.variance / 50
    assert few.bias > 5 * few.variance
    step.marks("It stays")


@about("bias-and-variance", "Keep both low")
def test_neither_setting_alone_keeps_both_low(step, seen):
    step.says("only 25 points", "too stiff")
    assert len(seen.x) == 25 and many_fits(seen).current.bias > 0.2
    assert not any(step.is_met_by(seen.set(lam=lam)) for lam in np.logspace(-9, 3, 13))
    assert not any(step.is_met_by(seen.set(centres=n)) for n in (2, 4, 6, 8, 12, 50))
    for centres, lam in (5, 0.03), (6, 0.1), (8, 0.3):
        assert step.is_met_by(seen.set(centres=centres, lam=lam))
