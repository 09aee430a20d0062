"""What each step of `perceptron-update` asserts, checked on its own scene."""

import numpy as np
from pytest import approx

from tests.lessons.claims import Seen, about, find
from tests.lessons.cs229 import place


@about("perceptron-update", "A line and an arrow")
def test_the_arrow_can_be_dragged_until_all_is_right(step, seen):
    step.says("Six points are misclassified")
    assert seen.mistakes == 6 and seen.w[0] == 0
    horizontal = np.array([-seen.w[2], seen.w[1]])
    assert seen.design(*horizontal) @ seen.w == approx(0)
    assert seen.fit.classes(seen.design(*seen.w[1:])) == 1 == seen.fit.classes(seen.design(0, 0))
    assert seen.starting(0, -0.4, 0.6).mistakes == 0


@about("perceptron-update", "Learning from one mistake")
def test_one_update_need_not_fix_the_point(step, seen):
    step.says("from −0.33 to about −0.1", "half of x is added", "rate to 1")
    x, after = place(seen, 0), step.after
    assert seen.scene.look.probe == tuple(x) and seen.fit.data.y[0] == 1 and seen.train.wrong[0]
    assert seen.snapshot.step == 0 and after.w[1:] == approx(seen.w[1:] + x / 2)
    assert (seen.w[1:] @ x, after.w[1:] @ x) == approx((-0.33, -0.1), abs=0.006)
    assert after.train.wrong[0] and not after.set(rate=1).train.wrong[0]


@about("perceptron-update", "The other kind of mistake")
def test_a_false_one_is_subtracted(step, seen):
    x, after = place(seen, 0), step.after
    before = Seen(find("perceptron-update").steps[1].revealed.scene)
    assert seen.w == approx(before.w) and seen.snapshot.step == 0 and seen.note == ""
    assert (seen.x == np.roll(before.x, -1)).all() and (seen.y == np.roll(before.y, -1)).all()
    assert seen.scene.look.probe == tuple(x) and seen.fit.data.y[0] == 0 and seen.train.wrong[0]
    assert after.w[1:] == approx(seen.w[1:] - x / 2) and not after.train.wrong[0]


@about("perceptron-update", "No mistake, no move")
def test_a_right_point_changes_nothing(step, seen):
    step.says("Two steps later", "One more update")
    assert seen.snapshot.step == 3 and (seen.at(2).w == seen.w).all()
    assert seen.run.has_stopped and seen.at(seen.run.next_mistake(3)).mistakes == 0 < seen.mistakes


@about("perceptron-update", "Does the rate matter?")
def test_from_zero_the_rate_only_scales_theta(step, seen):
    step.says("rate of 0.25", "three times")
    assert seen.run.rate == 0.25 and not seen.at(0).w.any()
    assert seen.run.updates > 1 and seen.mistakes == 0
    assert step.after.w == approx(3 * seen.w)
    for rate in (0.001, 0.07, 1.3, 40):
        assert seen.set(rate=rate).w == approx(rate / 0.25 * seen.w)
