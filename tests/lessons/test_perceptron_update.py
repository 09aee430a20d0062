"""What each step of `perceptron-update` asserts, checked on its own scene."""

import numpy as np
from pytest import approx

from tests.lessons.claims import Seen, about, find
from tests.lessons.cs229 import place


@about("perceptron-update", "A line and an arrow")
def test_the_guess_is_the_sign_of_the_score(step, seen):
    assert seen.mistakes == 3 and seen.w[0] == 0
    guesses = seen.fit.classes(seen.train.design)
    assert (guesses == (seen.w[1] * seen.x + seen.w[2] * seen.y >= 0)).all()
    assert seen.fit.classes(seen.design(0, 0)) == 1
    assert seen.starting(0, 0.5, 0.6).mistakes == 0


@about("perceptron-update", "A mistake turns the arrow")
def test_a_false_zero_is_added(step, seen):
    step.says("here 0.5", "half of x is added")
    x, after = place(seen, 0), step.after
    assert seen.snapshot.step == 0 and seen.fit.data.y[0] == 1 and seen.train.wrong[0]
    assert seen.run.rate == 0.5 and after.w[1:] == approx(seen.w[1:] + x / 2)
    before, now = (abs(np.angle(complex(*each.w[1:]) / complex(*x))) for each in (seen, after))
    assert now < np.pi / 2 < before
    step.marks("Toward x")


@about("perceptron-update", "The other kind of mistake")
def test_a_false_one_is_subtracted(step, seen):
    x, after = place(seen, 0), step.after
    earlier = Seen(find("perceptron-update").steps[1].revealed.scene)
    assert seen.w == approx(earlier.w) and (x == place(earlier, 1)).all()
    assert seen.snapshot.step == 0 and seen.fit.data.y[0] == 0 and seen.train.wrong[0]
    assert after.w[1:] == approx(seen.w[1:] - x / 2) and not after.train.wrong[0]


@about("perceptron-update", "No mistake, no move")
def test_a_right_point_changes_nothing(step, seen):
    step.says("One more update")
    assert seen.snapshot.step == 4 and (seen.at(3).w == seen.w).all()
    assert seen.run.has_stopped and seen.at(seen.run.next_mistake(4)).mistakes == 0 < seen.mistakes


@about("perceptron-update", "Is one update enough?")
def test_one_update_need_not_fix_the_point(step, seen):
    step.says("−0.41", "still 0.5", "(0.2, −0.7)", "(0.4, 0.7)", "−0.085", "0.325")
    x, after = place(seen, 0), step.after
    assert seen.run.rate == 0.5 and seen.fit.data.y[0] == 1
    assert seen.w[1:] @ x == approx(-0.41) and after.w[1:] @ x == approx(-0.085)
    assert [*seen.w[1:], *x, x @ x / 2] == approx([0.2, -0.7, 0.4, 0.7, 0.325])
    step.marks(after.w[1:] @ x)
    assert after.train.wrong[0] and not after.set(rate=1).train.wrong[0]


@about("perceptron-update", "Does the rate matter?")
def test_from_zero_the_rate_only_scales_theta(step, seen):
    step.says("rate of 0.25", "3 updates", "three times")
    assert seen.run.rate == 0.25 and not seen.at(0).w.any()
    assert seen.run.updates == 3 and seen.mistakes == 0
    assert step.after.w == approx(3 * seen.w)
    step.marks("In the same place")
    for rate in (0.001, 0.07, 1.3, 40):
        assert seen.set(rate=rate).w == approx(rate / 0.25 * seen.w)


@about("perceptron-update", "Leaving the origin")
def test_only_an_intercept_parts_the_classes(step, seen):
    assert seen.set(through_origin=True).snapshot.best.fit.status == "not_separable"
    assert seen.run.has_stopped and seen.mistakes == 0 and seen.w[0] < 0


@about("perceptron-update", "All in one update")
def test_only_a_middling_rate_puts_every_point_right(step, seen):
    step.says("(0.6, −0.6)", "(−0.2, 0.6)")
    assert [*seen.at(0).w[1:], *place(seen, 0)] == approx([0.6, -0.6, -0.2, 0.6])
    rates = 1e-4, 0.5, 1, 1.3, 1.4, 1.7, 1.8, 2, 10, 1000
    assert [rate for rate in rates if step.is_met_by(seen.set(rate=rate))] == [1.4, 1.7]
    assert not step.is_met_by(seen.set(rate=None)) and not step.is_met_by(seen.ended())
