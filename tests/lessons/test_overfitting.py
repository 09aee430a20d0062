"""What each step of `overfitting` asserts, checked on its own scene."""

import numpy as np
from pytest import approx

from tests.lessons.claims import about, falls, find
from tests.lessons.prml import ALONG, by_degree


def from_truth(seen):
    return np.sqrt(np.mean((seen.h(ALONG) - np.sin(2 * np.pi * ALONG)) ** 2))


@about("overfitting", "Too stiff")
def test_a_line_underfits(step, seen):
    step.says("ten solid training points")
    cubic = seen.set(degree=3)
    assert (len(seen.train.data), len(seen.test.data)) == (10, 30)
    assert seen.train.rmse == approx(np.sqrt(np.mean(seen.residuals**2)))
    assert cubic.train.rmse < 0.6 * seen.train.rmse and cubic.test.rmse < 0.6 * seen.test.rmse


@about("overfitting", "Ten weights for ten points")
def test_degree_nine_overfits(step, seen):
    step.says("Four weights", "has ten", "That is overfitting")
    after = step.after
    assert (len(seen.w), len(after.w)) == (4, 10) and from_truth(seen) < 0.15
    assert after.train.rmse < 1e-9 and after.test.rmse > 2 * seen.test.rmse
    step.marks("Training")


@about("overfitting", "Two errors part company")
def test_test_error_rises_while_training_error_falls(step, seen):
    found = by_degree(seen)
    assert (np.diff(found.train) < 1e-9).all() and 3 <= found.sizes[found.test.argmin()] <= 6
    assert min(found.test[0], found.test[9]) > 2 * found.test.min()


@about("overfitting", "Look at the weights")
def test_the_weights_blow_up(step, seen):
    step.says("about 30", "A million")
    weights = step.after.w
    assert round(np.abs(seen.w).max()) == 30
    assert np.abs(weights).max() == approx(1e6, rel=0.1) and (weights[2:] * weights[1:-1] < 0).all()
    assert falls([np.abs(seen.set(degree=d).w).max() for d in (9, 8, 3)])
    step.marks("A million")


@about("overfitting", "More data")
def test_more_data_cures_it_for_any_draw(step, seen):
    step.says("the ten training points", "100 points")
    first = find("overfitting").steps[0].scene.points
    assert seen.y == approx(first.y[~first.test], abs=0.005)
    assert len(step.after.train.data) == 100 and step.after.fit.model == seen.fit.model
    for seed in (seen.scene.source.seed, *range(10, 30)):
        assert from_truth(step.after.redraw(seed=seed)) < 0.6 * from_truth(seen.redraw(seed=seed))


@about("overfitting", "Measure where it matters")
def test_it_takes_two_points_in_the_right_places(step, seen):
    def measured(*x):
        return seen.add(np.array(x), np.sin(2 * np.pi * np.array(x)))

    step.says("two more", "Degree 9")
    assert len(seen.x) == 12 and seen.fit.model.degree == 9
    assert step.is_met_by(measured(0.12, 0.5)) and not step.is_met_by(measured(0.3, 0.8))
    assert not step.is_met_by(measured(0.12, 0.5, 0.6))
    assert not any(step.is_met_by(measured(x)) for x in ALONG[::3])
