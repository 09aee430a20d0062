"""Each family against scipy.stats, and every derivative against finite differences."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats

from glmviz.fitting.learning.objective import Objective
from glmviz.models.families import BERNOULLI, GAMMA, GAUSSIAN, POISSON
from tests.models.cases import LIKELIHOODS, fitted, points

Z = np.linspace(-2, 2, 9)
SHARES = [0.005, 0.025, 0.1587, 0.5, 0.8413, 0.975, 0.995]


@pytest.mark.parametrize("family", [GAUSSIAN, BERNOULLI, POISSON, GAMMA], ids=lambda f: f.label)
def test_the_log_partition_gives_the_mean_and_the_variance(family):
    eta, step = family.natural(Z), 1e-4
    low, middle, high = (family.log_partition(eta + k * step) for k in (-1, 0, 1))
    assert_allclose((high - low) / (2 * step), family.mean(Z), atol=1e-5)
    assert_allclose((high - 2 * middle + low) / step**2, family.variance(family.mean(Z)), 1e-4)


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
    J = Objective(fit.problem, fit)
    theta = np.random.default_rng(0).normal(size=fit.weights.size)

    def differences(f):
        return [(f(theta + step) - f(theta - step)) / 2e-6 for step in 1e-6 * np.eye(len(theta))]

    assert_allclose(J.gradient(theta), differences(J.value), rtol=1e-6, atol=1e-5)
    assert_allclose(J.hessian(theta), differences(J.gradient), rtol=1e-6, atol=1e-5)
    assert_allclose(sum(J.share_of_gradient(theta, i) for i in range(40)), J.gradient(theta))
