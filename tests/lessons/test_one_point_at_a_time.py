"""What each step of `one-point-at-a-time` asserts, checked on its own scene."""

import numpy as np
from pytest import approx

from tests.lessons.claims import about


def hovering(seen):
    """How far the last round strays from the optimum."""
    best = seen.snapshot.best.fit.weights
    return max(np.linalg.norm(seen.run.theta_at(n) - best) for n in range(570, 600))


def visited_residuals(seen, steps):
    """Of each visited point, before its step and after it."""
    rows = [(n, seen.run.point_visited(n)) for n in range(1, steps + 1)]
    return np.array([[seen.at(k).residuals[row] for k in (n - 1, n)] for n, row in rows]).T


@about("one-point-at-a-time", "Least mean squares")
def test_each_step_nears_its_point(step, seen):
    before, after = visited_residuals(seen, 10)
    assert (np.abs(after) < np.abs(before)).all()
    old = seen.at(1)
    assert seen.at(2).w == approx(
        old.w + seen.run.rate * old.residuals[1] * np.array([1, seen.x[1]])
    )


@about("one-point-at-a-time", "Does it stay?")
def test_it_hovers_round_the_optimum(step, seen):
    step.says("rate of 0.3", "600 steps")
    assert seen.run.rate == 0.3
    assert seen.train.loss == approx((seen.residuals**2).sum() / 2)
    assert seen.w == approx(seen.snapshot.best.fit.weights, abs=1e-4) and seen.note == ""
    assert step.after.snapshot.step == 20 * len(seen.x) == 600
    assert 0.1 < hovering(step.after) < 0.5
    step.marks("Hover nearby")


@about("one-point-at-a-time", "Smaller steps")
def test_a_small_rate_hovers_closer(step, seen):
    step.says("a tenth of the rate", "0.001")
    hasty = seen.set(rate=10 * seen.run.rate)
    assert not seen.at(0).w.any() and hasty.run.rate == approx(0.3)
    assert hovering(seen) < hovering(hasty) / 5
    assert seen.at(20).train.loss > hasty.at(20).train.loss and hovering(seen.set(rate=0.001)) > 0.3


@about("one-point-at-a-time", "Larger steps")
def test_a_large_rate_overshoots(step, seen):
    step.says("rate of 2.5", "rate of 0.9")
    after = step.after
    old, new = visited_residuals(after, 8)
    assert new / old == approx(1 - 2.5 * (1 + seen.x[:8] ** 2)) and np.abs(seen.x).max() < 1
    assert after.run.has_diverged and after.run.length < len(seen.x)
    old, new = visited_residuals(after.set(rate=0.9), 30)
    assert (np.abs(new) < np.abs(old)).all()
    step.marks("Never")


@about("one-point-at-a-time", "A race")
def test_one_pass_of_lms_beats_one_batch_step(step, seen):
    step.says("all 200")
    assert not seen.snapshot.step and not seen.views
    seen = step.after
    for seed in range(5):
        other = seen.redraw(seed=seed)
        assert other.train.loss < other.set(learn="batch", rate=None).at(1).train.loss
    best = seen.snapshot.best.train.loss
    assert len(seen.x) == seen.snapshot.step == 200 and seen.train.loss < 1.1 * best
    assert seen.set(learn="batch", rate=None).at(1).train.loss > 1.5 * best
    assert seen.set(learn="newton").at(1).train.loss == approx(best)
    step.marks("Stochastic")


@about("one-point-at-a-time", "One pass only")
def test_only_a_middling_rate_ends_near_the_optimum(step, seen):
    step.says("30 points")
    assert len(seen.x) == seen.snapshot.step == seen.run.length == 30
    rates = (None, 0.001, 0.03, 0.1, 0.16, 0.2, 0.3, 1)
    assert [rate for rate in rates if step.is_met_by(seen.set(rate=rate))] == [0.16, 0.2]
