"""What each step of `exponential-family` asserts, checked on its own scene."""

import math

import numpy as np
from pytest import approx
from scipy import stats

from glmviz.analysis.probing import family
from glmviz.analysis.probing.chain import chain_at
from glmviz.analysis.probing.factors import factors
from glmviz.analysis.probing.probe import probe_of
from tests.lessons.claims import about


def member(seen, eta=None):
    """The distribution that the page shows, or its family's at another η."""
    eta = seen.scene.look.options["family-eta"] if eta is None else eta
    return family.distribution_at(seen.fit.family, eta)


def parts_of(seen):
    return factors(member(seen), (-4, 4))


def holds_back_the_match(step):
    """Whether the line that colours the terms appears only with the answer."""
    lines, seen = step.before.fit.family.derivation, (step.before, step.after)
    shown = [lines[: each.scene.look.options["family-line"]] for each in seen]
    return [any("color" in line.right for line in each) for each in shown] == [False, True]


@about("exponential-family", "One form for many distributions")
def test_a_flat_base_on_two_values_gives_a_coin(step, seen):
    parts = parts_of(seen)
    assert parts.y.tolist() == [0, 1] and not parts.log_base.any()
    assert np.exp(parts.log_product).sum() == approx(math.exp(parts.log_partition))
    assert np.exp(parts.log_density) == approx(np.array([1, math.e]) / (1 + math.e))


@about("exponential-family", "The coin, line by line")
def test_a_coins_eta_is_its_log_odds(step, seen):
    h = member(seen, 0.7).mean
    assert holds_back_the_match(step) and math.log(h / (1 - h)) == approx(0.7)
    step.marks("ln (h/(1 − h))")


@about("exponential-family", "Tilt a bell")
def test_a_tilted_bell_is_the_same_bell_moved(step, seen):
    step.says("moved to 2")
    before, after = parts_of(seen), parts_of(step.after)
    assert before.log_density == approx(before.log_base)
    assert np.exp(after.log_density) == approx(stats.norm.pdf(after.y - 2))
    step.marks("The same, but moved")


@about("exponential-family", "The Gaussian, line by line")
def test_the_gaussians_log_partition_is_half_its_squared_mean(step, seen):
    one, parts = member(seen, 1.7), parts_of(seen)
    assert holds_back_the_match(step) and one.log_partition == approx(one.mean**2 / 2)
    assert parts.log_base == approx(stats.norm.logpdf(parts.y))
    step.marks("h²/2")


@about("exponential-family", "Mean and variance from A")
def test_a_fair_coin_varies_most(step, seen):
    step.says("variance is 0.25")
    step.marks(max(np.linspace(-6, 6, 121), key=lambda eta: member(seen, eta).variance))
    assert (member(step.after).eta, member(step.after).variance) == (0, 0.25)
    assert all(member(seen, eta).variance < 0.25 for eta in (-2, -0.1, 0.1, 5))
    one, A = member(seen), [member(seen, 2 + d).log_partition for d in (-1e-3, 0, 1e-3)]
    slope, curvature = (A[2] - A[0]) / 2e-3, np.diff(A, 2)[0] / 1e-6
    assert (one.mean, one.variance) == approx((slope, curvature), rel=1e-5)


@about("exponential-family", "The Poisson")
def test_a_poissons_variance_is_its_mean(step, seen):
    step.says("mean count is 4", "Also 4")
    one, parts = member(seen), parts_of(seen)
    assert (one.mean, one.variance, one.log_partition) == approx((4, 4, 4), abs=1e-3)
    step.marks(one.variance)
    assert np.exp(parts.log_product).sum() == approx(math.exp(math.exp(one.eta)), rel=1e-4)


@about("exponential-family", "A recipe for models")
def test_the_score_is_eta_and_the_prediction_is_the_mean(step, seen):
    for each in (seen, seen.choose("linear")):
        chain = chain_at(each.snapshot.shown, probe_of(each.scene, None), 0)
        assert chain.distribution.eta == approx(each.fit.data_weights @ [1, 0.5])
        assert chain.distribution.mean == approx(each.h(0.5))


@about("exponential-family", "Counts to order")
def test_the_counts_must_be_the_exponentials_of_eta(step, seen):
    step.says("η = 2 − 2x")
    assert seen.h(seen.x) == approx(seen.y)
    assert step.is_met_by(seen.move(0, 0, math.exp(2)).move(1, 1, 1))
    assert step.is_met_by(seen.move(0, 0, 7).move(1, 1, 1))  # a drag gives whole counts
    assert not step.is_met_by(seen.move(1, 1, 0))  # η itself, taken for the counts
