"""What each step of `evidence-and-occam` asserts, checked on its own scene."""

import math
from itertools import product

import numpy as np
from pytest import approx

from glmviz.analysis.occam.data_sets import section
from glmviz.analysis.occam.sweep import held_beta, sweep_alpha
from glmviz.analysis.occam.terms import directions, terms_of
from glmviz.scene import choices
from tests.lessons.claims import Seen, about, falls, rises

LESSON = "evidence-and-occam"
SEEDS = range(20)


def along_alpha(seen):
    return sweep_alpha(seen.scene, held_beta(seen.fit))


def evidences(seen, degrees):
    return np.array([seen.set(degree=degree).fit.log_evidence for degree in degrees])


def occam_factor(seen):
    found = directions(seen.fit)
    return math.sqrt(found.alpha / (found.alpha + found.lambdas[0]))


@about(LESSON, "Probability to share out")
def test_the_simplest_model_wins_on_straight_points(step, seen):
    step.says("Degree 1. It stakes")
    assert [each.fit.model.degree for each in (seen, *seen.others)] == [1, 3, 9]
    assert step.after.scene.points == seen.scene.points and step.after.views == ("evidence",)
    assert evidences(step.after, range(10)).argmax() == 1 and falls(evidences(seen, (1, 3, 9)))
    assert all(each.train.rmse < each.fit.beta**-0.5 for each in (seen, *seen.others))
    step.marks("Degree 1")


@about(LESSON, "Occam's razor")
def test_degree_three_wins_and_two_is_worse_than_one(step, seen):
    step.says("degree 3 wins", "A parabola is no help")
    found = section(seen.fit)
    assert found.sizes == [1, 3, 9] and falls(found.log_evidence(np.zeros(1))[:, 0])
    assert rises(found.log_evidence(np.array([3.0]))[:, 0])
    own = evidences(seen, range(10))
    assert own.argmax() == 3 and own[2] < own[1] < own[9]
    others = np.array([evidences(seen.redraw(seed=n), range(10)) for n in SEEDS])
    assert (others.argmax(axis=1) == 3).mean() > 0.8 and (others[:, 2] < others[:, 1]).mean() > 0.8
    step.marks("Below both")


@about(LESSON, "The Occam factor")
def test_a_prior_twice_as_wide_halves_the_factor(step, seen):
    step.says("twice as wide", "It halves")
    assert len(seen.w) == 1 and seen.fit.alpha == 4 * step.after.fit.alpha
    assert occam_factor(step.after) == approx(occam_factor(seen) / 2, rel=0.02)
    for each in (seen, step.after):
        estimate = math.exp(terms_of(each.fit).log_likelihood) * occam_factor(each)
        assert math.exp(each.fit.log_evidence) == approx(estimate, rel=0.2)
    step.marks(occam_factor(step.after))


@about(LESSON, "Fit, less a penalty")
def test_a_wide_prior_fits_well_and_pays_heavily(step, seen):
    sweep = along_alpha(seen)
    shown = (sweep.places >= -6) & (sweep.places <= 6)
    assert falls(sweep.terms.log_likelihood[shown])
    assert falls(sweep.terms.penalty[shown & (sweep.places < sweep.places[sweep.peak])])
    sweeps = [along_alpha(seen.redraw(seed=n)) for n in SEEDS]
    assert np.mean([each.test[each.peak] < 1.05 * each.test.min() for each in sweeps]) > 0.8


@about(LESSON, "What the points determine")
def test_bunched_points_determine_only_the_height(step, seen):
    step.says("Its height, direction 1")
    found, least_squares = directions(step.after.fit), seen.set(method="ml").w
    assert found.well_determined == 1 and not seen.views
    assert found.m == approx(seen.w) and found.w_ml == approx(least_squares)
    assert seen.w[0] > 0.97 * least_squares[0] and seen.w[1] < least_squares[1] / 5
    step.marks("Its height")


@about(LESSON, "Counting the weights in use")
def test_gamma_runs_from_ten_to_zero(step, seen):
    step.says("10 directions", "toward 10")
    terms = along_alpha(seen).terms
    assert len(seen.w) == 10 and falls(terms.gamma)
    assert terms.gamma[[0, -1]] == approx([10, 0], abs=0.01)
    assert terms.weights[-1] == approx(0, abs=1e-3)
    step.marks(terms.gamma[-1])


@about(LESSON, "Finding the best prior")
def test_the_iteration_reaches_the_best_alpha(step, seen):
    best = Seen(choices.set_model(seen.scene, alpha=None)).fit.alpha
    assert seen.fit.alpha < best / 5
    for _ in range(12):
        seen = seen.set(alpha=terms_of(seen.fit).gamma / (seen.w @ seen.w))
    assert seen.fit.alpha == approx(best, rel=1e-3)


@about(LESSON, "Finding the noise")
def test_twice_the_noise_quarters_beta(step, seen):
    step.says("about a quarter")
    spare = len(seen.x) - terms_of(seen.fit).gamma
    assert 1 / seen.fit.beta == approx((seen.residuals**2).sum() / spare, rel=1e-4)
    assert step.after.scene.source.noise == 2 * seen.scene.source.noise
    for n in (seen.scene.source.seed, *SEEDS):
        ratio = step.after.redraw(seed=n).fit.beta / seen.redraw(seed=n).fit.beta
        assert ratio == approx(0.25, abs=0.04)
    step.marks("It falls to a quarter")


@about(LESSON, "Earn the extra weights")
def test_degree_four_wins_only_on_a_quartic(step, seen):
    assert evidences(seen, range(10)).argmax() == 1 and seen.train.rmse < 0.02
    rows = np.arange(len(seen.x))
    met = [step.is_met_by(seen.move(rows, seen.x, 1.8 * seen.x**n)) for n in (2, 3, 4, 8)]
    assert met == [False, False, True, False]
    for row, t in product(rows[:4], np.linspace(-1.4, 1.4, 15)):
        assert not step.is_met_by(seen.move(row, seen.x[row], t))
