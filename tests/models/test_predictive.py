"""The predictive distribution of a count or a Gamma response, against a fine grid of scores."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from glmviz.models.families.gamma import GAMMA
from glmviz.models.families.poisson import POISSON
from glmviz.models.posterior.predictive import Predictive

NORMALS = np.linspace(-7, 7, 20_001)[:, None]
WEIGHTS = stats.norm.pdf(NORMALS[:, 0]) / stats.norm.pdf(NORMALS).sum()
SCORES, SDS = np.reshape(np.meshgrid([-8.0, -0.5, 1.5, 4, 9], [0.0, 0.03, 0.3, 0.8, 3]), (2, -1))
SHARES = [0.001, 0.1, 0.5, 0.9, 0.975]

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # as the callers' errstate does


def averaged(z, sd, shape):
    """Poisson's, or with a shape Gamma's."""
    return Predictive(GAMMA, z, sd, 1 / shape) if shape else Predictive(POISSON, z, sd, 1.0)


def means():
    return np.exp(SCORES + SDS * NORMALS)


@pytest.mark.parametrize("share", SHARES)
def test_a_counts_quantile_is_the_least_count_with_that_share(share):
    found = averaged(SCORES, SDS, None).quantile(share)
    assert (found == np.round(found)).all()
    assert (WEIGHTS @ stats.poisson.cdf(found, means()) > share - 3e-4).all()
    assert (WEIGHTS @ stats.poisson.cdf(found - 1, means()) < share + 3e-4).all()


@pytest.mark.parametrize("share", SHARES)
@pytest.mark.parametrize("shape", [0.1, 1, 6, 1e4])
def test_gammas_quantile_has_that_share_below_it(shape, share):
    found = averaged(SCORES, SDS, shape).quantile(share)
    assert_allclose(WEIGHTS @ stats.gamma.cdf(found, shape, 0, means() / shape), share, atol=3e-4)


@pytest.mark.parametrize("shape", [None, 0.5, 20])
def test_the_density_is_the_familys_averaged(shape):
    predictive = averaged(SCORES, SDS, shape)
    y = predictive.quantile(0.7)
    law = (
        stats.poisson(means()).pmf if shape is None else stats.gamma(shape, 0, means() / shape).pdf
    )
    assert_allclose(predictive.density(y), WEIGHTS @ law(y), rtol=0.01)


@pytest.mark.parametrize("shape", [None, 2.0])
def test_scores_beyond_a_doubles_reach_give_ordered_ends(shape):
    predictive = averaged(np.array([-1e6, 1e6, 0, 50]), np.array([10, 10, 1e9, 1e-9]), shape)
    low, high = predictive.quantile(0.1), predictive.quantile(0.9)
    assert high[0] == low[2] == 0 and min(low[1], high[2]) > 1e200
    assert 0.1 * np.exp(50) < low[3] <= high[3] < 10 * np.exp(50)
