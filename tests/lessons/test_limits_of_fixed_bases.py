"""What each step of `limits-of-fixed-bases` asserts, checked on its own scene."""

from functools import partial

import numpy as np
from pytest import approx

from glmviz.analysis.data_space.basis_functions import coverage
from glmviz.lessons.statistics import STATISTICS
from tests.lessons import claims
from tests.lessons.prml import WIDE

about = partial(claims.about, "limits-of-fixed-bases")


@about("Two inputs make a plane")
def test_the_model_is_a_plane(step, seen):
    w0, w1, w2 = seen.fit.data_weights
    assert seen.scene.is_heat_map and seen.h(WIDE, WIDE**2) == approx(w0 + w1 * WIDE + w2 * WIDE**2)


@about("A slice holds the other inputs still")
def test_every_slice_has_one_slope(step, seen):
    assert seen.scene.shown == (0,) and "surface" in seen.views
    low, high = (seen.h(WIDE, np.full_like(WIDE, x2)) for x2 in (0, 0.8))
    assert (high > low).all() and np.polyfit(WIDE, high, 1)[0] == approx(seen.fit.data_weights[1])


@about("A hill needs a grid of bumps")
def test_a_grid_fits_the_hill_and_grows_by_a_factor(step, seen):
    step.says("five centres", "59,049")
    assert len(seen.w) == 25 + 1 and round(seen.fit.model.centres**10, -6) == 10**7
    assert len(seen.set(centres=3).w) == 3**2 + 1 and 3**10 == 59_049
    plane = seen.set(basis="polynomial", degree=1)
    assert plane.train.r2 < 0.3 and seen.train.r2 > 0.9
    step.marks("10 million")


@about("Points along a curve")
def test_most_bumps_reach_no_point(step, seen):
    assert np.hypot(seen.x + 0.96, seen.y - 0.96) == approx(1.9, abs=0.1)
    is_used = coverage(step.after.fit, (0, 1))[0]
    assert len(is_used) == 8 * 8 and is_used.sum() == 64 - 39 and "basis" not in seen.views
    step.says("39 of the 64")
    step.marks("About 40")


@about("A sum of curves")
def test_an_additive_fit_to_a_saddle_is_flat(step, seen):
    step.says("50 functions", "flat")
    after = step.after
    assert seen.scene.points.response == approx(seen.x * seen.y) and seen.train.r2 > 0.99
    assert len(after.w) == 2 * 5 + 1 and after.h(WIDE, WIDE) == approx(0, abs=1e-6)
    slices = [after.design(WIDE, np.full_like(WIDE, x2)) @ np.arange(11) for x2 in (-1, 0.6)]
    assert np.ptp(slices[1] - slices[0]) == approx(0)
    step.marks("None of it")


@about("Ten real inputs")
def test_half_of_the_inputs_do_nearly_as_well(step, seen):
    step.says("442 patients", "from 53.5 to 54.9")
    assert seen.fit.data.X.shape == (442, 10) and np.count_nonzero(seen.w[1:]) == 10
    assert np.count_nonzero(step.after.w[1:]) == 5
    assert np.abs(seen.fit.features.design(seen.fit.data.X)).max(axis=0) == approx(1)
    assert (round(seen.train.rmse, 1), round(step.after.train.rmse, 1)) == (53.5, 54.9)
    step.marks("It hardly grows")


@about("A hill on a budget")
def test_nine_bumps_of_the_right_width_do_as_well(step, seen):
    step.says("65 weights", "overfits")
    few, test_rmse = seen.set(centres=3, width=0.6), STATISTICS["test-rmse"].value
    assert len(seen.w) == 65 and test_rmse(seen.snapshot) > 2 * seen.train.rmse
    assert step.is_met_by(few) and test_rmse(few.snapshot) < test_rmse(seen.snapshot)
    for centres, width in (3, 0.1), (3, 1), (3, 5), (2, 0.6), (4, 0.6):
        assert not step.is_met_by(seen.set(centres=centres, width=width))
