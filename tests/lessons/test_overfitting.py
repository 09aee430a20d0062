"""What each step of `overfitting` asserts, checked on its own scene."""

import numpy as np
from pytest import approx

from tests.lessons.claims import about, falls
from tests.lessons.prml import ALONG, by_degree


def from_truth(seen):
    return np.sqrt(np.mean((seen.h(ALONG) - np.sin(2 * np.pi * ALONG)) ** 2))


@about("overfitting", "Too stiff")
def test_a_line_underfits(step, seen):
    step.says("Ten training points", "other 30")
    cubic = seen.set(degree=3)
    assert (len(seen.train.data), len(seen.test.data)) == (10, 30)
    assert cubic.train.rmse < 0.6 * seen.train.rmse and cubic.test.rmse < 0.6 * seen.test.rmse


@about("overfitting", "Ten weights for ten points")
def test_degree_nine_overfits(step, seen):
    step.says("is 0.31", "noise of 0.25", "doubles")
    after = step.after
    assert round(seen.test.rmse, 2) == 0.31 and seen.scene.source.noise == 0.25
    assert after.train.rmse < 1e-9 and after.test.rmse / seen.test.rmse == approx(2, abs=0.25)
    moved = after.move(34, after.x[34], after.y[34] + 0.1)
    assert (
        after.x[34] == 0.44 and (np.abs(moved.h([0.04, 0.96]) - after.h([0.04, 0.96])) > 0.2).all()
    )


@about("overfitting", "Two errors part company")
def test_test_error_rises_while_training_error_falls(step, seen):
    found = by_degree(seen)
    assert (np.diff(found.train) < 1e-9).all() and 3 <= found.sizes[found.test.argmin()] <= 6
    assert min(found.test[0], found.test[9]) > 2 * found.test.min()


@about("overfitting", "Look at the weights")
def test_the_weights_blow_up(step, seen):
    step.says("about 39", "Hundreds of thousands")
    weights = step.after.fit.data_weights
    assert round(np.abs(seen.fit.data_weights).max()) == 39 and np.abs(seen.fit.data.y).max() < 1.5
    assert 2e5 < np.abs(weights).max() < 1e6 and (weights[1:] * weights[:-1] < 0).all()
    assert falls([np.abs(seen.set(degree=d).fit.data_weights).max() for d in (9, 8, 6, 3)])


@about("overfitting", "More data")
def test_more_data_cures_it(step, seen):
    step.says("100 training points", "to 24")
    assert len(seen.train.data) == 100 and seen.fit.model.degree == 9 and from_truth(seen) < 0.1
    assert seen.test.rmse - seen.train.rmse < 0.05
    few = seen.redraw(size=24)
    assert len(few.train.data) == 12 and few.test.rmse > 3 * few.train.rmse
