"""What each step of `step-to-sigmoid` asserts, checked on its own scene."""

import math

import numpy as np
from pytest import approx

from tests.lessons.claims import about, rises


@about("step-to-sigmoid", "Soften the step")
def test_the_boundary_is_at_one_half(step, seen):
    assert seen.fit.status == "ok" and seen.mistakes > 0
    assert seen.p(0, -seen.w[0] / seen.w[2]) == approx([0.5, 0.5])
    assert seen.p(0.2, 0.1)[1] == approx(1 / (1 + math.exp(-seen.w @ [1, 0.2, 0.1])))


@about("step-to-sigmoid", "The sigmoid from the side")
def test_challenger(step, seen):
    step.says("More than 99.9%", "or 1.26", "22 degrees", "55 °F")
    assert seen.scene.view.left > 31 > step.after.scene.view.left
    assert seen.h(31) > 0.999 and seen.x.min() == 31 + 22
    odds = [seen.h(x) / (1 - seen.h(x)) for x in (60, 61)]
    assert odds[0] / odds[1] == approx(1.26, abs=0.005) and seen.w[1] == approx(-0.232, abs=5e-4)
    assert 0 < seen.add(55, 0).w[1] / seen.w[1] < 0.7


@about("step-to-sigmoid", "Climb the likelihood")
def test_descent_heads_for_one_place(step, seen):
    y, h, best = seen.fit.data.y, seen.train.fitted, seen.snapshot.best.fit.weights
    assert seen.train.loss == approx(-(y * np.log(h) + (1 - y) * np.log(1 - h)).sum())
    x = np.column_stack([np.ones(len(y)), seen.x, seen.y])
    assert seen.at(4).w == approx(seen.w + seen.run.rate * (y - h) @ x / len(y))
    for start in ((0, 0, 0), (0, -10, 10), (0, 10, -10), (0, -10, -10), (0, 10, 10)):
        assert seen.starting(*start).ended().w == approx(best, abs=1)


@about("step-to-sigmoid", "Separable classes")
def test_separable_weights_grow_for_ever(step, seen):
    after = step.after
    assert seen.mistakes == 0 and seen.note == ""
    assert after.snapshot.best.fit.status == "no_maximum"
    assert rises([np.linalg.norm(after.at(n).w[1:]) for n in (0, 10, 100, 2000, 8000)])
    assert after.starting(*2 * after.w).train.loss < after.train.loss


@about("step-to-sigmoid", "A penalty brings it to rest")
def test_a_penalty_gives_an_optimum(step, seen):
    assert seen.fit.status == "ok" and seen.mistakes == 0
    assert seen.train.penalty == approx(seen.fit.model.lam / 2 * seen.w[1:] @ seen.w[1:])
    assert rises([np.linalg.norm(seen.set(lam=lam).w[1:]) for lam in (0.5, 0.1, 0.01, 1e-4)])
