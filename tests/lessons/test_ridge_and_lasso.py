"""What each step of `ridge-and-lasso` asserts, checked on its own scene."""

import numpy as np
from pytest import approx

from tests.lessons.claims import about, rises
from tests.lessons.prml import ALONG, WIDE, basis_of


@about("ridge-and-lasso", "Make large weights costly")
def test_ridge_halves_the_test_error(step, seen):
    (wild,) = seen.others
    assert wild.train.rmse < 1e-9 < seen.train.rmse and len(seen.w) == len(seen.train.data) == 10
    assert seen.train.penalty == approx(seen.fit.model.lam / 2 * seen.w[1:] @ seen.w[1:])
    assert seen.test.rmse / wild.test.rmse == approx(0.5, abs=0.03)
    assert seen.set(lam=1e-9).h(WIDE) == approx(wild.h(WIDE), abs=0.01)


@about("ridge-and-lasso", "Too much of a good thing")
def test_a_huge_penalty_leaves_the_mean(step, seen):
    after = step.after
    assert after.h(WIDE) == approx(seen.fit.data.y.mean(), abs=0.01) and after.w.all()
    path = [seen.set(lam=lam) for lam in np.geomspace(1e-9, 1e3, 13)]
    assert rises([each.train.rmse for each in path])
    assert 2 < np.argmin([each.test.rmse for each in path]) < 10


@about("ridge-and-lasso", "The lasso")
def test_the_lasso_zeroes_eight_weights(step, seen):
    step.says("eight of the twelve", "only four", "at 20 none")
    after = step.after
    assert np.count_nonzero(seen.w[1:]) == 12 and np.count_nonzero(after.w[1:]) == 4
    assert after.fit.model.lam == seen.fit.model.lam
    assert np.abs(after.h(ALONG) - seen.h(ALONG)).mean() < 0.1
    negative_gradient = basis_of(after, after.x).T @ after.residuals
    assert (np.abs(negative_gradient[after.w == 0]) < after.fit.model.lam / 2).all()
    assert not after.set(lam=20).w[1:].any()


@about("ridge-and-lasso", "Why exactly zero?")
def test_only_the_diamond_has_a_corner(step, seen):
    assert seen.w[1] != 0 == seen.w[2] and abs(seen.set(method="ridge").w[2]) > 0.01


@about("ridge-and-lasso", "A family of penalties")
def test_weights_vanish_only_up_to_q_one(step, seen):
    assert "local optimum" in seen.note
    assert [seen.set(q=q).w[2] == 0 for q in (0.5, 1, 1.5, 2, 4)] == [True] * 2 + [False] * 3
