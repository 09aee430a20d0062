"""What each step of `bayesian-regression` asserts, checked on its own scene."""

import numpy as np
from pytest import approx
from scipy import optimize, stats

from glmviz.analysis.weight_space.true_weights import true_weights
from tests.lessons.claims import Seen, about
from tests.lessons.prml import ALONG, by_degree


def covariance(seen):
    root = seen.fit.features.weights_matrix() @ seen.fit.covariance_factor
    return root @ root.T


def samples_at(seen, x):
    return seen.fit.samples(5, seen.scene.seed) @ seen.design(x)[0]


@about("bayesian-regression", "The prior: before any data")
def test_the_prior(step, seen):
    step.says("variance 1/α", "Five samples")
    assert not len(seen.x) and covariance(seen) == approx(np.eye(2) / seen.fit.model.alpha)
    assert (np.abs(samples_at(seen.set(alpha=200), 1)) < np.abs(samples_at(seen, 1)) / 5).all()
    assert samples_at(Seen(seen.scene.replace(seed=1)), 1) != approx(samples_at(seen, 1))


@about("bayesian-regression", "The likelihood: what one point says")
def test_one_points_likelihood_is_a_stripe(step, seen):
    step.says("x = 0.8", "t = 0.1", "gives the posterior")
    after = step.after
    assert (seen.x, seen.y) == (0.8, 0.1) and not seen.views
    assert samples_at(seen, 0.8) == approx(0.1, abs=0.2)
    gained = np.linalg.inv(covariance(after)) - after.fit.alpha * np.eye(2)
    assert gained == approx(after.fit.beta * np.outer([1, 0.8], [1, 0.8]))
    step.marks("A stripe")


@about("bayesian-regression", "The posterior: prior times likelihood")
def test_two_stripes_cross_at_a_spot(step, seen):
    w = np.random.default_rng(0).normal(0, seen.fit.alpha**-0.5, (400_000, 2))
    likelihood = stats.norm.pdf(seen.y, w @ [1, *seen.x], seen.fit.beta**-0.5)
    assert np.cov(w.T, aweights=likelihood) == approx(covariance(seen), abs=0.01)
    assert samples_at(seen, 0.8) == approx(0.1, abs=0.2) and np.ptp(samples_at(seen, -1)) > 1.5
    after = step.after
    assert np.linalg.eigvalsh(covariance(after)).max() < np.trace(covariance(seen)) / 50
    assert after.w == approx(np.linalg.solve(np.vander(after.x, 2, True), after.y), abs=0.02)
    step.marks("A small spot")


@about("bayesian-regression", "Each posterior is the next prior")
def test_an_update_starts_from_the_last_posterior(step, seen):
    before, phi, beta = seen.at(1), np.array([1, seen.x[1]]), seen.fit.beta
    prior = np.linalg.inv(covariance(before))
    precision = prior + beta * np.outer(phi, phi)
    assert seen.w == approx(np.linalg.solve(precision, prior @ before.w + beta * phi * seen.y[1]))
    assert true_weights(seen.scene, seen.snapshot.best) == approx([-0.3, 0.5])


@about("bayesian-regression", "The order of the points")
def test_the_order_does_not_matter(step, seen):
    step.says("All 20 points")
    shuffled = step.after
    assert len(seen.fit.data) == len(shuffled.fit.data) == 20
    assert shuffled.at(2).w != approx(seen.at(2).w, abs=0.05) and shuffled.w == approx(seen.w)
    assert covariance(shuffled) == approx(covariance(seen))
    step.marks("The route")


@about("bayesian-regression", "Closing in on the truth")
def test_the_posterior_only_shrinks(step, seen):
    model, Phi = seen.fit.model, np.vander(seen.x, 2, True)
    assert np.linalg.inv(covariance(seen)) == approx(
        model.alpha * np.eye(2) + model.beta * Phi.T @ Phi
    )
    assert seen.w == approx(model.beta * covariance(seen) @ Phi.T @ seen.y)
    shrinking = -np.diff([covariance(seen.at(n)) for n in range(len(seen.x) + 1)], axis=0)
    assert np.linalg.eigvalsh(shrinking).min() > -1e-12
    for seed in range(20):
        assert seen.redraw(size=500, seed=seed).w == approx([-0.3, 0.5], abs=0.05)


@about("bayesian-regression", "The most probable weights are ridge's")
def test_the_peak_is_ridge(step, seen):
    step.says("α = 0.01", "β = 10", "= 0.001", "curves coincide", "degree 9")
    Phi, (ridge,) = np.vander(seen.x, 10, True), step.after.others
    peak = optimize.least_squares(
        lambda w: np.r_[10**0.5 * (seen.y - Phi @ w), 0.01**0.5 * w], np.zeros(10)
    )
    assert seen.w == approx(peak.x, abs=1e-4) and not seen.others
    assert ridge.fit.model.lam == 0.001 and ridge.h(ALONG) == approx(seen.h(ALONG))
    step.marks(seen.fit.alpha / seen.fit.beta)


@about("bayesian-regression", "A first look at the evidence")
def test_the_evidence_peaks_at_three(step, seen):
    step.says("the simplest that can follow")
    after, found = step.after, by_degree(step.after)
    assert not seen.views and [each.fit.model.degree for each in (seen, *seen.others)] == [1, 3, 9]
    assert found.sizes[found.log_evidence.argmax()] == 3
    Phi, t = np.vander(after.x, 4, True), after.y
    averaged = stats.multivariate_normal(
        cov=np.eye(len(t)) / after.fit.beta + Phi @ Phi.T / after.fit.alpha
    )
    assert after.fit.log_evidence == approx(averaged.logpdf(t))
    assert after.set(degree=2).train.rmse > 2 * after.train.rmse
    step.marks(f"Degree {found.sizes[found.log_evidence.argmax()]:.0f}")


@about("bayesian-regression", "Steer the posterior")
def test_one_place_for_the_point_gives_that_mean(step, seen):
    phi = np.array([1, *seen.x])
    assert seen.w == approx(phi * seen.y / (phi @ phi), abs=0.01)
    assert step.is_met_by(seen.move(0, -0.67, -0.88))
    # To put it anywhere on the wanted line is not enough.
    assert not any(step.is_met_by(seen.move(0, x, -0.6 + 0.4 * x)) for x in (-1, -0.3, 0, 0.8))
