"""Negative binomial regression against statsmodels, SciPy and its exact posterior."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import optimize, stats

import glmviz
from glmviz.fitting.reasons import Reason
from glmviz.models.families.negative_binomial import NEGATIVE_BINOMIAL
from glmviz.models.posterior.predictive import Predictive
from tests.models import exact_posterior
from tests.models.cases import design_of, fitted, points, predicted

KIND = "negative-binomial"
pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # as the callers' errstate does


@pytest.mark.parametrize("seed", range(4))
def test_maximum_likelihood_is_statsmodels(seed):
    x, y = points(KIND, 1, count=150, seed=seed)
    fit, design = glmviz.fit(x, y, model=KIND, degree=2), np.vander(x[:, 0], 3, increasing=True)
    *weights, alpha = sm.NegativeBinomial(y, design).fit(method="newton", disp=False).params
    assert_allclose([*fit.weights, fit.metrics["shape"]], [*weights, 1 / alpha], rtol=1e-5)
    held = sm.GLM(y, design, sm.families.NegativeBinomial(alpha=alpha)).fit()
    assert_allclose(fit.standard_errors, held.bse, rtol=1e-4)
    assert fit.metrics["deviance"] == pytest.approx(held.deviance, rel=1e-5)


@pytest.mark.parametrize(("method", "q"), [("ridge", 2), ("lq", 1.5), ("lq", 3)])
def test_the_shape_and_the_weights_minimise_the_penalised_loss_together(method, q):
    fit = fitted(KIND, *points(KIND, 1), degree=3, method=method, lam=3.0, q=q)

    def objective(both):
        k, w = np.exp(both[0]), both[1:]
        p = k / (k + np.exp(design_of(fit) @ w))
        return 1.5 * (np.abs(w[1:]) ** q).sum() - stats.nbinom.logpmf(fit.data.y, k, p).sum()

    best = optimize.minimize(objective, np.full(5, 0.1), tol=1e-9).x
    assert_allclose([np.log(fit.problem.shape), *fit.weights], best, atol=1e-4)


@pytest.mark.parametrize("method", ["ml", "ridge", "lasso", "bayes"])
def test_counts_that_scatter_less_than_a_poisson_get_its_fit(method):
    x, y = np.linspace(-1, 1, 8), [3, 4, 4, 5, 5, 6, 7, 7]
    fit = fitted(KIND, x, y, method=method)
    assert (fit.status, fit.reasons) == ("ok", (Reason.SHAPE_INFINITE,))
    assert "Poisson" in fit.message
    assert_allclose(fit.weights, fitted("poisson", x, y, method=method).weights, atol=1e-4)
    assert "shape" not in glmviz.fit(x, y, model=KIND, method=method).metrics


def test_a_large_count_on_the_curve_does_not_hide_the_others_scatter():
    x, y = [0] * 10 + [1], [0, 0, 0, 1, 0, 14, 0, 9, 0, 2, 5000]
    assert glmviz.fit(x, y, model=KIND).metrics["shape"] < 1


@pytest.mark.parametrize("k", [0.05, 1, 7, 1e4])
@pytest.mark.parametrize("share", [0.001, 0.1, 0.5, 0.9, 0.999])
def test_quantiles(k, share):
    h = np.geomspace(1e-4, 1e5, 200)
    found, wanted = NEGATIVE_BINOMIAL.with_shape(k).quantile(share, h, 1.0), stats.nbinom.ppf
    assert_allclose(found, wanted(share, k, k / (k + h)), rtol=1e-5)  # exact, to 100,000


@pytest.mark.parametrize("k", [0.3, 3, 50])
def test_the_predictive_distribution_averages_over_the_score(k):
    z, sd = np.reshape(np.meshgrid([-3.0, 0.5, 3], [0.0, 0.1, 0.5, 1.5]), (2, -1))
    predictive = Predictive(NEGATIVE_BINOMIAL.with_shape(k), z, sd, 1.0)
    p = k / (k + np.exp(z + sd * stats.norm.ppf((np.arange(4000)[:, None] + 0.5) / 4000)))
    for share in (0.1, 0.5, 0.9):
        count = predictive.quantile(share)
        assert (stats.nbinom.cdf(count, k, p).mean(axis=0) > share - 0.01).all()
        assert (stats.nbinom.cdf(count - 1, k, p).mean(axis=0) < share + 0.01).all()


@pytest.mark.parametrize(
    ("y", "degree"),
    [
        (points(KIND, 1, count=30)[1], 1),
        (points(KIND, 1, count=30)[1], 3),
        ([0] * 10 + [4, 0, 12, 1, 30, 3, 9, 55, 11, 20], 1),
    ],
)
def test_the_mean_is_the_exact_posteriors(y, degree):
    x = np.linspace(-1, 1, len(y))[:, None]
    fit = fitted(KIND, x, y, method="bayes", alpha=0.1, degree=degree)
    assert fit.problem.shape < 10 and not fit.reasons
    assert_allclose(predicted(fit), exact_posterior.predictions(fit, x), rtol=0.05, atol=0.1)
