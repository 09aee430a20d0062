"""What each step of `three-bases` asserts, checked on its own scene."""

import numpy as np
from pytest import approx

from tests.lessons.claims import about
from tests.lessons.prml import ALONG, basis_of


@about("three-bases", "A curve from a linear model")
def test_the_curve_is_a_weighted_sum(step, seen):
    assert seen.h(ALONG) == approx(np.vander(ALONG, 4, True) @ seen.fit.data_weights)
    moved = seen.move(0, 0.5, 1.2)
    assert moved.w != approx(seen.w) and (basis_of(moved) == basis_of(seen)).all()


@about("three-bases", "Three common bases")
def test_bumps_and_steps_have_centres_and_one_width(step, seen):
    distances = (ALONG[:, None] - np.linspace(-1, 1, 9)) / (0.6 * 0.25)
    assert basis_of(seen)[:, 1:] == approx(np.exp(-(distances**2) / 2))
    assert basis_of(seen.set(basis="sigmoid"))[:, 1:] == approx(1 / (1 + np.exp(-distances)))


@about("three-bases", "Bumps add up to a curve")
def test_narrow_bumps_are_lumpy(step, seen):
    assert seen.h(ALONG) == approx(basis_of(seen) @ seen.w)
    assert basis_of(seen)[np.abs(ALONG - 0.5) > 1 / 3, 4].max() < 0.05
    turns = [
        np.count_nonzero(np.diff(np.diff(s.h(ALONG)) > 0)) for s in (seen, seen.set(width=0.3))
    ]
    assert turns[0] == 2 and turns[1] > 5


@about("three-bases", "Local or global?")
def test_a_polynomial_feels_a_change_everywhere(step, seen):
    step.says("twelve bumps", "eight points", "its peak sinks")
    after, left = step.after, ALONG[ALONG < 0.5]
    assert seen.fit.model.centres == 12 and len(after.x) == len(seen.x) + 8
    added = after.x[-8:], after.y[-8:]
    for before in (seen.redraw(seed=seed) for seed in range(5)):
        after = before.add(*added)
        bumps = np.abs(after.h(left) - before.h(left)).mean()
        assert np.abs(after.others[0].h(left) - before.others[0].h(left)).mean() > 3 * bumps
    assert step.after.others[0].h(0.25) < seen.others[0].h(0.25) - 0.2
    step.marks("The cubic")


@about("three-bases", "Steps make jumps")
def test_one_sigmoid_makes_the_jump(step, seen):
    sizes, (polynomial,) = np.sort(np.abs(seen.w[1:])), seen.others
    assert sizes[-1] > 5 * sizes[-2] and len(polynomial.w) == len(seen.w)
    assert np.count_nonzero(np.diff(np.diff(polynomial.h(ALONG)) > 0)) >= 4
    assert min(polynomial.train.rmse, seen.set(width=2).train.rmse) > 1.2 * seen.train.rmse


@about("three-bases", "Beyond the data")
def test_each_basis_extrapolates_its_own_way(step, seen):
    bumps, sigmoids = seen.others
    assert len(seen.w) == len(bumps.w) == len(sigmoids.w) == 6
    assert all(np.abs(pin.h(seen.x) - seen.h(seen.x)).max() < 0.2 for pin in seen.others)
    assert (seen.scene.view.left, seen.scene.view.right) == (0, 1)
    assert (np.abs(seen.h([-1, 2])) > 20).all()
    assert bumps.h([-1, 2]) == approx([bumps.fit.data_weights[0]] * 2, abs=1e-6)
    assert sigmoids.h([-1, 2]) == approx(sigmoids.h([-9, 9]), abs=0.02)
    assert abs(sigmoids.h(2) - sigmoids.h(-1)) > 1
    assert seen.add(1.8, 3).h(1.8) == approx(3, abs=0.02)
    step.marks("Bumps")


@about("three-bases", "Choose the basis")
def test_only_narrow_bumps_on_the_peak_and_the_dip_will_do(step, seen):
    step.says("six weights or fewer")
    assert not any(step.is_met_by(seen.set(degree=degree)) for degree in range(21))
    met = {
        (basis, centres, width)
        for basis in ("gaussian", "sigmoid")
        for centres in range(2, 7)
        for width in (0.1, 0.22, 0.5, 1, 3)
        if step.is_met_by(seen.set(basis=basis, centres=centres, width=width))
    }
    assert met == {("gaussian", 5, 0.22)}
