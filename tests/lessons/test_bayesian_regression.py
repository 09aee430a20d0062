"""What each step of `bayesian-regression` asserts, checked on its own scene."""

import numpy as np
from pytest import approx
from scipy import stats

from glmviz.analysis.data_space.curves import curves
from glmviz.scene import Slice
from tests.lessons.claims import Seen, about, falls
from tests.lessons.prml import ALONG, WIDE, basis_of, by_degree


def covariance(seen):
    root = seen.fit.features.weights_matrix() @ seen.fit.covariance_factor
    return root @ root.T


def samples_at(seen, x):
    found = curves(seen.snapshot.shown, seen.scene.view, Slice(), seen.scene.seed)
    return found.samples[:, np.abs(found.x - x).argmin()]


def band_at(seen, *x):
    return seen.fit.predictive_sd(seen.design(x))


@about("bayesian-regression", "Before any data")
def test_the_prior(step, seen):
    step.says("Five are drawn")
    assert not len(seen.x) and covariance(seen) == approx(np.eye(2) / seen.fit.model.alpha)
    assert len(samples_at(seen, 1)) == 5
    assert (np.abs(samples_at(seen.set(alpha=200), 1)) < np.abs(samples_at(seen, 1)) / 5).all()
    assert samples_at(Seen(seen.scene.replace(seed=1)), 1) != approx(samples_at(seen, 1))


@about("bayesian-regression", "One point")
def test_one_point_leaves_a_thin_ellipse(step, seen):
    step.says("x = 0.8", "t = 0.1", "deviation 0.05")
    after = step.after
    (thin, long), axes = np.linalg.eigh(covariance(after))
    assert (after.x, after.y) == (0.8, 0.1) and long > 16 * thin
    assert axes[:, 1] @ [1, 0.8] == approx(0, abs=1e-9) and after.h(0.8) == approx(0.1, abs=0.01)
    assert after.fit.beta == approx(0.05**-2) and samples_at(after, 0.8) == approx(0.1, abs=0.12)
    assert min(ALONG, key=lambda x: np.ptp(samples_at(after, x))) == approx(0.8, abs=0.1)
    assert np.ptp(samples_at(after, -1)) > 1.5
    assert np.linalg.eigvalsh(covariance(after.add(-0.9, -0.5))).max() < long / 10


@about("bayesian-regression", "Each posterior is the next prior")
def test_the_posterior_only_shrinks(step, seen):
    model, phi, end = seen.fit.model, np.vander(seen.x, 2, True), seen.ended()
    spread = np.linalg.inv(model.alpha * np.eye(2) + model.beta * phi.T @ phi)
    assert covariance(end) == approx(spread) and end.w == approx(
        model.beta * spread @ phi.T @ seen.y
    )
    shrinking = -np.diff([covariance(seen.at(n)) for n in range(len(seen.x) + 1)], axis=0)
    assert np.linalg.eigvalsh(shrinking).min() > -1e-12
    assert end.at(None).set(method="ridge", lam=model.alpha / model.beta).w == approx(end.w)
    shuffled = seen.set(shuffle=True)
    assert shuffled.w != approx(seen.w) and shuffled.ended().w == approx(end.w)


@about("bayesian-regression", "Knowing what it does not know")
def test_the_band_is_widest_in_the_gap(step, seen):
    x, beta = np.linspace(-0.95, 0.95, 191), seen.fit.beta
    phi, band = basis_of(seen, x), band_at(seen, *x)
    assert band**2 == approx(1 / beta + np.einsum("ij,jk,ik->i", phi, covariance(seen), phi))
    assert abs(x[band.argmax()]) < 0.3 and seen.scene.look.options["bands"] is False
    assert (band_at(seen, *seen.x) < 1.4 / beta**0.5).all()
    edge = band_at(seen, step.after.scene.view.right)
    assert edge == approx(band_at(seen, 30), rel=1e-3) and edge < band.max()
    assert band_at(seen.add(0, 0.2), 0) < band_at(seen, 0) / 3


@about("bayesian-regression", "The evidence")
def test_the_evidence_peaks_at_three(step, seen):
    step.says("At degree 3")
    after, found = step.after, by_degree(step.after)
    assert not seen.views and seen.fit.model.degree != 3 == found.sizes[found.log_evidence.argmax()]
    assert found.log_evidence[2] < found.log_evidence[1] and not len(after.test.data)
    assert after.fit.model.alpha is None and after.fit.model.beta is None
    phi, t = np.vander(after.x, 4, True), after.y
    prior = stats.multivariate_normal(
        cov=np.eye(len(t)) / after.fit.beta + phi @ phi.T / after.fit.alpha
    )
    assert after.fit.log_evidence == approx(prior.logpdf(t))
    assert falls([after.set(method="ml", degree=degree).train.rmse for degree in range(12)])
    assert after.h(-WIDE) == approx(-after.h(WIDE), abs=0.15)
