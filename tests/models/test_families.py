"""Each family against scipy.stats, and every derivative against finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from glmviz.fitting.glm_fit import objective_of
from glmviz.fitting.registry import families
from glmviz.models.families.bernoulli import BERNOULLI
from glmviz.models.families.gamma import GAMMA
from glmviz.models.families.gaussian import GAUSSIAN
from glmviz.models.families.poisson import POISSON
from tests.models.cases import LIKELIHOODS, fitted, points

Z = np.linspace(-2, 2, 9)
SHARES = [0.005, 0.025, 0.1587, 0.5, 0.8413, 0.975, 0.995]


@pytest.mark.parametrize("family", families().values(), ids=families())
def test_the_log_partition_gives_the_mean_and_the_variance(family):
    eta, step = family.eta_of(Z), 1e-4
    low, middle, high = (family.log_partition(eta + k * step) for k in (-1, 0, 1))
    assert_allclose((high - low) / (2 * step), family.link.mean(Z), atol=1e-5)
    assert_allclose((high - 2 * middle + low) / step**2, family.variance(family.link.mean(Z)), 1e-4)


@pytest.mark.parametrize("family", families().values(), ids=families())
def test_the_parts_of_a_family_agree(family):
    h, random = family.link.mean(Z), np.random.default_rng(0)
    assert_allclose(family.mean(family.natural_parameter(h)), h)
    assert_allclose(family.link.score(h), Z, atol=1e-12)
    assert_allclose(family.link.derivative(h), (family.link.mean(Z + 1e-6) - h) / 1e-6, 1e-5)
    y = family.draw(np.tile(h, 40_000), 1.0, random).reshape(-1, len(h))  # at dispersion 1
    assert_allclose(y.mean(axis=0), h, rtol=0.05, atol=0.02)
    assert_allclose(y.var(axis=0), family.noise_variance(h, 1.0), rtol=0.08)
    assert_allclose(family.curvature(h + 0 * y, y).mean(axis=0), family.information(h), rtol=0.05)
    median = family.quantile(0.5, h, 1.0)
    assert_allclose((y <= median).mean(axis=0), family.cdf(median, h), atol=0.01)


def test_densities():
    y, h = np.arange(9.0), np.exp(Z)
    assert_allclose(GAUSSIAN.log_density(y, Z, 0.25), stats.norm.logpdf(y, Z, 0.5))
    assert_allclose(POISSON.log_density(y, Z), stats.poisson.logpmf(y, h))
    assert_allclose(BERNOULLI.log_density(y % 2, Z), stats.bernoulli.logpmf(y % 2, h / (1 + h)))
    assert_allclose(GAMMA.log_density(y + 1, Z, 0.25), stats.gamma.logpdf(y + 1, 4, scale=h / 4))


@pytest.mark.parametrize("share", SHARES)
def test_poisson_quantiles(share):
    means = np.geomspace(1e-6, 1e6, 400)
    assert_array_equal(POISSON.quantile(share, means, 1.0), stats.poisson.ppf(share, means))


@pytest.mark.parametrize("shape", [0.2, 1, 50])
def test_gamma_quantiles(shape):
    means = np.geomspace(1e-9, 1e9, 7)
    for share in SHARES:
        theirs = stats.gamma.ppf(share, shape, scale=means / shape)
        assert_allclose(GAMMA.quantile(share, means, 1 / shape), theirs)


@pytest.mark.parametrize("method", ["ml", "ridge", "lq", "bayes"])
@pytest.mark.parametrize(("kind", "inputs"), LIKELIHOODS)
def test_gradients_and_hessians(kind, inputs, method):
    fit = fitted(kind, *points(kind, inputs), degree=2, method=method, lam=0.7, q=2.5, alpha=2.0)
    J = objective_of(fit.problem, fit)
    theta = np.random.default_rng(0).normal(size=fit.weights.size)

    def differences(f):
        return [(f(theta + step) - f(theta - step)) / 2e-6 for step in 1e-6 * np.eye(len(theta))]

    assert_allclose(J.gradient(theta), differences(J.value), rtol=1e-6, atol=1e-5)
    assert_allclose(J.hessian(theta), differences(J.gradient), rtol=1e-6, atol=1e-5)
    assert_allclose(sum(J.share_of_gradient(theta, i) for i in range(40)), J.gradient(theta))
