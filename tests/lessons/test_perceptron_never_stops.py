"""What each step of `perceptron-never-stops` asserts, checked on its own scene."""

import numpy as np
from scipy import optimize

from glmviz.scene import generators
from tests.lessons.claims import Seen, about
from tests.lessons.cs229 import place


@about("perceptron-never-stops", "A promise, with a condition")
def test_the_mistake_bound_holds(step, seen):
    step.says("it needs ten")
    assert seen.run.has_stopped and seen.run.updates == 10 and not seen.at(0).w.any()
    basis = seen.fit.model.basis_on(seen.scene.frame_for())
    signed = basis.design(seen.fit.data.X) * (2.0 * seen.fit.data.y - 1)[:, None]
    margins = optimize.LinearConstraint(signed, lb=1)
    widest = optimize.minimize(lambda w: w @ w, np.ones(3), constraints=margins)
    assert widest.success and seen.run.updates <= (signed**2).sum(axis=1).max() * widest.fun


@about("perceptron-never-stops", "One point astray")
def test_one_stray_point_keeps_it_going(step, seen):
    after, count = step.after, len(step.after.x)
    assert seen.run.has_stopped and seen.mistakes == 0
    assert tuple(place(after, -1)) == seen.scene.look.probe and after.fit.data.y[-1] == 1
    assert after.snapshot.best.fit.status == "not_separable" and not after.run.has_stopped
    rounds = range(count, after.run.length, count)
    assert len(rounds) > 5
    assert all(after.at(n).mistakes > after.at(n - 1).mistakes for n in rounds)
    assert after.remove(count - 1).run.has_stopped


@about("perceptron-never-stops", "Keep the best in your pocket")
def test_the_pocket_misses_only_the_stray(step, seen):
    assert seen.train.wrong.nonzero()[0].tolist() == [len(seen.x) - 1] and seen.note
    assert seen.move(len(seen.x) - 1, 0.45, 0.3).note == ""


@about("perceptron-never-stops", "When no line will do")
def test_the_product_separates_xor(step, seen):
    assert ((seen.x * seen.y > 0) == (seen.fit.data.y == 0)).all()
    assert seen.fit.status == "not_separable" and seen.train.accuracy < 0.8
    after = step.after
    assert after.mistakes == 0
    assert np.abs(after.w).argmax() == 4  # 1, x₁, x₂, x₁², x₁x₂, x₂²
    circles = Seen(generators.generate(after.scene, "circles"))
    assert circles.mistakes == 0 and set(np.argsort(-np.abs(circles.w[1:]))[:2] + 1) == {3, 5}
