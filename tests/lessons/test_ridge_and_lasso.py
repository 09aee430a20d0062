"""What each step of `ridge-and-lasso` asserts, checked on its own scene."""

import numpy as np
from pytest import approx

from glmviz.analysis.sweeps import SweepParameter
from glmviz.analysis.sweeps.path import path
from tests.lessons.claims import about
from tests.lessons.prml import ALONG


def loss(seen, w0, w1):
    return ((seen.y - w0[:, None] - w1[:, None] * seen.x) ** 2).sum(axis=1) / 2


def best_on_the_outline(seen, q):
    """By search, the weights of least loss that spend what the fit spends."""
    turn = np.linspace(0, 2 * np.pi, 4001)
    ring = np.array([np.cos(turn), np.sin(turn)])
    outline = ring / (np.abs(ring) ** q).sum(axis=0) ** (1 / q) * np.linalg.norm(seen.w, q)
    return outline[:, loss(seen, *outline).argmin()]


@about("ridge-and-lasso", "Make large weights costly")
def test_ridge_tames_the_weights(step, seen):
    (wild,) = seen.others
    assert wild.train.rmse < 1e-9 < seen.train.rmse and seen.fit.model.degree == 9
    assert seen.train.penalty == approx(seen.fit.model.lam / 2 * seen.w @ seen.w)
    assert np.abs(wild.w).max() > 1e4 * np.abs(seen.w).max()


@about("ridge-and-lasso", "Too much of a good thing")
def test_a_huge_penalty_leaves_zero(step, seen):
    step.says("all ten weights", "flat line at zero", "λ = 1000")
    assert step.after.fit.model.lam == 1000
    after = step.after
    assert after.h(ALONG) == approx(0, abs=0.01) and len(after.w) == 10 and after.w.all()


@about("ridge-and-lasso", "Choosing λ")
def test_only_the_test_error_is_lowest_in_between(step, seen):
    for seed in (seen.scene.source.seed, *range(10, 30)):
        found = path(seen.redraw(seed=seed).scene, SweepParameter("lam", "λ", -40, 7))
        assert (np.diff(found.train) > -1e-9).all()
        assert found.test.min() < 0.95 * min(found.test[0], found.test[-1])


@about("ridge-and-lasso", "The lasso")
def test_the_lasso_zeroes_nine_weights(step, seen):
    step.says("twelve bumps", "nine of the 13", "Four bumps", "at 20 none")
    after = step.after
    assert np.count_nonzero(seen.w) == 13 and after.fit.model.lam == seen.fit.model.lam
    assert np.count_nonzero(after.w) == np.count_nonzero(after.w[1:]) == 4
    assert np.abs(after.h(ALONG) - seen.h(ALONG)).mean() < 0.1
    assert not after.w[np.argsort(np.abs(seen.w))[:9]].any()
    assert not after.set(lam=20).w.any()
    step.marks("They vanish")


@about("ridge-and-lasso", "A penalty is a budget")
def test_ridge_is_the_best_line_in_its_disc(step, seen):
    assert best_on_the_outline(seen, 2) == approx(seen.w, abs=1e-3)


@about("ridge-and-lasso", "Why exactly zero?")
def test_only_the_diamond_has_a_corner(step, seen):
    lasso = seen.set(method="lasso")
    assert best_on_the_outline(lasso, 1) == approx(lasso.w, abs=1e-3)
    assert lasso.w[0] != 0 == lasso.w[1] and seen.w.all()
    draws = [seen.redraw(seed=seed) for seed in range(40)]
    assert sum(not each.set(method="lasso").w.all() for each in draws) >= 8
    assert all(each.w.all() for each in draws)


@about("ridge-and-lasso", "A family of penalties")
def test_weights_vanish_only_up_to_q_one(step, seen):
    step.says("Only q = 0.5")
    zeros = [seen.set(method="lq", q=q).w[1] == 0 for q in (0.5, 1, 1.5, 2, 4)]
    assert zeros == [True] * 2 + [False] * 3
    step.marks("q = 0.5")


@about("ridge-and-lasso", "Few bumps, and a good fit")
def test_it_takes_the_lasso_at_a_middling_strength(step, seen):
    step.says("all 13", "at most four")
    assert np.count_nonzero(seen.w) == 13
    met = [
        (method, lam)
        for method in ("ridge", "lasso")
        for lam in (1e-6, 0.1, 1, 2, 4, 6, 1000)
        if step.is_met_by(seen.set(method=method, lam=lam))
    ]
    assert met == [("lasso", 4)]
