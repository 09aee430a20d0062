"""What each step of `step-to-sigmoid` asserts, checked on its own scene."""

import numpy as np
from pytest import approx
from scipy import special

from glmviz.analysis.probing.log_odds import scored_points
from tests.lessons.claims import about, falls, rises


def points_of(seen):
    return scored_points(seen.snapshot.shown, 1, None)


def sticks(seen, k):
    points = points_of(seen)
    return np.abs(points.y - special.expit(k * points.z))


def hardness(seen):
    return seen.scene.look.options["sigmoid-hardness"]


@about("step-to-sigmoid", "Soften the step")
def test_the_prediction_is_the_sigmoid_of_the_score(step, seen):
    assert seen.fit.status == "ok" and seen.mistakes > 0
    assert seen.p(0, -seen.w[0] / seen.w[2]) == approx([0.5, 0.5])
    assert seen.p(0.2, 0.1)[1] == approx(1 / (1 + np.exp(-seen.w @ [1, 0.2, 0.1])))


@about("step-to-sigmoid", "Harden it again")
def test_longer_weights_harden_the_sigmoid_and_keep_the_boundary(step, seen):
    step.says("k = 10", "score of 0.2", "0.88")
    step.marks(special.expit(hardness(step.after) * 0.2))
    z, longer = points_of(seen).z, seen.starting(*hardness(step.after) * seen.w)
    assert points_of(longer).z == approx(10 * z)
    assert (longer.train.wrong == seen.train.wrong).all()
    assert seen.starting(*50 * seen.w).train.fitted == approx(1.0 * (z >= 0), abs=1e-6)
    assert longer.p(0, -seen.w[0] / seen.w[2])[1] == approx(0.5)
    assert seen.choose("perceptron").starting(0, 0, 0).fit.classes(seen.design(0.3, 0.2)) == 1


@about("step-to-sigmoid", "How sure should it be?")
def test_a_harder_sigmoid_is_less_likely(step, seen):
    step.says("hardness of 5", "Lower it")
    points, wrong = points_of(seen), seen.train.wrong
    assert (hardness(seen), hardness(step.after)) == (1, 5)
    assert points.log_likelihood(1) == approx(np.log(1 - sticks(seen, 1)).sum())
    assert points.log_likelihood(5) < 2 * points.log_likelihood(1)
    step.marks("Lower it")
    assert ((sticks(seen, 5) < sticks(seen, 1)) == ~wrong).all() and wrong.mean() < 0.2
    assert sticks(seen, 5)[wrong].min() > 0.85 and sticks(seen, 5).max() > 0.999
    assert max((0.5, 0.9, 1, 1.1, 2), key=points.log_likelihood) == 1


@about("step-to-sigmoid", "Climb the likelihood")
def test_the_rule_climbs_the_likelihood(step, seen):
    y, h, now = seen.fit.data.y, seen.train.fitted, seen.snapshot.step
    x = np.column_stack([np.ones(len(y)), seen.x, seen.y])
    step.says(f"all {len(y)} points")
    assert not seen.at(0).w.any() and falls(seen.run.losses)
    assert seen.at(now + 1).w == approx(seen.w + seen.run.rate * (y - h) @ x / len(y))


@about("step-to-sigmoid", "Separable classes")
def test_separable_classes_have_no_best_hardness(step, seen):
    values = [points_of(seen).log_likelihood(k) for k in (1, 4, 10, 40)]
    assert seen.mistakes == 0 and rises(values) and -1e-6 < values[-1] < 0
    step.marks("None is highest")
    assert (sticks(seen, hardness(step.after)) < sticks(seen, 1)).all()
    climb = seen.set(method="ml").starting(*seen.w)
    assert climb.snapshot.best.fit.status == "no_maximum"
    assert rises([np.linalg.norm(climb.at(n).w[1:]) for n in (0, 10, 100, 2000)])


@about("step-to-sigmoid", "A penalty brings it to rest")
def test_a_penalty_gives_an_optimum(step, seen):
    assert seen.fit.status == "ok" and seen.mistakes == 0 and sticks(seen, 1).max() > 0.1
    assert seen.train.penalty == approx(seen.fit.model.lam / 2 * seen.w[1:] @ seen.w[1:])
    assert rises([np.linalg.norm(seen.set(lam=lam).w[1:]) for lam in (0.5, 0.1, 0.01, 1e-4)])


@about("step-to-sigmoid", "A sigmoid that mattered")
def test_challenger(step, seen):
    step.says("Over 99.9%", "22 degrees")
    assert seen.scene.view.left > 31 > step.after.scene.view.left
    assert 0.999 < seen.h(31) < 1 and seen.x.min() == 31 + 22
    step.marks("Over 99.9%")


@about("step-to-sigmoid", "Almost a step")
def test_a_steep_fit_needs_a_small_overlap(step, seen):
    parted = seen.move(3, -0.3, 0).move(4, -0.2, 0).move(5, 0.2, 1).move(6, 0.3, 1)
    assert parted.fit.status == "no_maximum" and not step.is_met_by(parted)
    assert step.is_met_by(parted.move(4, 0.02, 0).move(5, -0.02, 1).move(3, -0.1, 0))
    for row, y in enumerate(seen.y):
        assert not any(step.is_met_by(seen.move(row, x, y)) for x in np.linspace(-1, 1, 9))
