"""What each step of `softmax` asserts, checked on its own scene."""

import math
from itertools import combinations

import numpy as np
from pytest import approx

from tests.lessons.claims import about, falls
from tests.lessons.cs229 import place


def costs(seen):
    p = seen.fit.probabilities(seen.train.design)
    return -np.log(p[seen.fit.data.y, np.arange(len(seen.x))])


@about("softmax", "An arrow for every class")
def test_each_score_rises_along_its_arrow_and_the_highest_wins(step, seen):
    assert (seen.fit.classes(seen.train.design) == seen.train.scores.argmax(axis=0)).all()
    step.says("a sixth")
    for k, row in enumerate(seen.w):
        assert seen.p(*row[1:] / 6).argmax() == k


@about("softmax", "All the scores at once")
def test_one_product_gives_every_score(step, seen):
    X = np.column_stack([np.ones(45), seen.x, seen.y])
    assert seen.w.shape == (3, 3) and seen.train.scores == approx(seen.w @ X.T)


@about("softmax", "From scores to probabilities")
def test_softmax_shares_out_one(step, seen):
    z = seen.w @ [1, *seen.scene.look.probe]
    assert seen.fit.status == "ok" and len(z) == 3
    assert seen.p(*seen.scene.look.probe) == approx(np.exp(z) / np.exp(z).sum())


@about("softmax", "Where boundaries meet")
def test_the_boundaries_meet_at_a_third(step, seen):
    assert not seen.views and seen.p(*seen.scene.look.probe) == approx([1 / 3] * 3, abs=1e-3)
    step.marks("1/3")
    assert seen.train.scores.sum(axis=0) == approx(0, abs=1e-9)
    shifted = seen.starting(*(seen.w + np.array([10, 0, 0])).ravel())
    assert shifted.p(0.3, 0.1) == approx(seen.p(0.3, 0.1))


@about("softmax", "The one-hot label")
def test_the_loss_is_that_of_the_points_own_class(step, seen):
    one_hot = np.eye(3)[seen.fit.data.y].T
    cross_entropy = -(one_hot * np.log(seen.fit.probabilities(seen.train.design))).sum(axis=0)
    assert cross_entropy == approx(costs(seen)) and cross_entropy.sum() == approx(seen.train.loss)
    row = np.hypot(seen.x - seen.scene.look.probe[0], seen.y - seen.scene.look.probe[1]).argmin()
    assert place(seen, row) == approx(seen.scene.look.probe, abs=1e-3)
    assert cross_entropy[seen.train.wrong].min() > cross_entropy[row]


@about("softmax", "Sure and wrong")
def test_sure_and_wrong_costs_most(step, seen):
    step.says("about 0.1", "About 4", "only 0.02", "= 3.9")
    after = step.after
    cost = costs(after)
    assert tuple(place(after, -1)) == seen.scene.look.probe and seen.p(*place(after, -1))[0] > 0.95
    assert round(np.median(costs(seen)), 1) == 0.1 and round(np.exp(-cost[-1]), 2) == 0.02
    assert round(cost[-1], 1) == 3.9
    step.marks(f"{cost[-1]:.0f}")
    assert cost.sum() == approx(after.train.loss)
    way = np.linspace(place(after, -1), (-0.45, -0.25), 5)
    assert falls([costs(after.move(len(cost) - 1, *at))[-1] for at in way])


@about("softmax", "The same rule once more")
def test_a_blind_guess_costs_n_ln_3(step, seen):
    step.says("45 points", "49.4")
    start, first = step.after, step.after.at(1)
    assert start.train.loss == approx(45 * math.log(3)) == approx(49.4, abs=0.05)
    assert costs(seen) == approx(math.log(3)) and not seen.fit.classes(seen.train.design).any()
    step.marks("ln 3")
    x = np.column_stack([np.ones(45), seen.x, seen.y])
    assert first.w == approx(start.run.rate * (np.eye(3)[seen.fit.data.y].T - 1 / 3) @ x / 45)
    end = start.ended()
    assert (first.train.wrong == end.train.wrong).mean() > 0.9
    assert np.abs(end.w).max() > 5 * np.abs(first.w).max()


@about("softmax", "Three kinds of penguin")
def test_adelie_and_chinstrap_are_confused_most(step, seen):
    step.says("96%")
    actual, predicted = seen.fit.data.y, seen.fit.classes(seen.train.design)
    assert round(seen.train.accuracy, 2) == 0.96
    assert seen.snapshot.shown.split.classes[:2] == ("Adelie", "Chinstrap")
    assert (actual + predicted == 1).sum() > seen.mistakes / 2
    bill, flipper = (
        abs(axis[actual == 0].mean() - axis[actual == 1].mean()) / axis[actual == 0].std()
        for axis in (seen.x, seen.y)
    )
    assert flipper < 1 and bill > 3


@about("softmax", "The costliest points")
def test_only_the_two_costliest_points_will_do(step, seen):
    step.says("Six of these")
    wrong, costliest = np.flatnonzero(seen.train.wrong), sorted(costs(seen).argsort()[-2:])
    enough = [[a, b] for a, b in combinations(wrong, 2) if step.is_met_by(seen.remove(b).remove(a))]
    assert len(wrong) == 6 and enough == [costliest]
