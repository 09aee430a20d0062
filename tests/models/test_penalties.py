"""The lasso and the other powers, against the conditions that define their optimum."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso

from glmviz.fitting import solver
from glmviz.fitting.reasons import Reason
from tests.models.cases import LIKELIHOODS, SHAPES, design_of, fitted, loss_slopes, points, problem


def assert_stationary(fit):
    """Each weight's slope is within the penalty's, as that weight varies by a hair."""
    lam, q, free_intercept = fit.model.penalty
    w, design = fit.weights, design_of(fit)
    pull = -loss_slopes(fit.model.kind, design, w, fit.data.y, fit.problem.shape)
    l1_weights = np.full(w.shape, lam * q / 2)
    l1_weights[..., 0] *= not free_intercept
    hair = 1e-7 / np.abs(design).max(axis=0).clip(1)
    low, high = (l1_weights * np.sign(at) * np.abs(at) ** (q - 1) for at in (w - hair, w + hair))
    slack = 1e-5 * (1 + np.abs(design).max(axis=0))
    if q < 1:
        slack = np.where(w == 0, np.inf, slack)  # the penalty is a cliff there
    assert fit.status == "ok"
    assert (pull >= np.minimum(low, high) - slack).all()
    assert (pull <= np.maximum(low, high) + slack).all()


@pytest.mark.parametrize("q", [0.5, 0.9, 1, 1.01, 1.5, 3, 4])
@pytest.mark.parametrize(("kind", "inputs"), LIKELIHOODS)
def test_the_slopes_balance(kind, inputs, q):
    for seed, shape in enumerate(SHAPES):
        x, y = points(kind, inputs, shape, seed=seed)
        settings = {"method": "lq", "q": q, "lam": (1e-3, 2.0)[seed % 2], "textbook": seed == 2}
        assert_stationary(fitted(kind, x, y, degree=3, **settings))
        assert_stationary(fitted(kind, x, y, basis="gaussian", **settings))


def test_the_lasso_at_degree_twenty():
    assert_stationary(fitted("linear", *points("linear", 1), degree=20, method="lasso", lam=1e-3))


def test_a_high_power_copes_with_bumps_that_no_point_touches():
    x, y = points("gamma", 1, "clusters", count=5)
    assert_stationary(
        fitted("gamma", x, y, basis="gaussian", centres=20, width=0.1, method="lq", q=4)
    )


def test_the_lasso_has_scikit_learns_weights_and_exact_zeros():
    x, y = points("linear", 1)
    fit = fitted("linear", x, y, degree=7, method="lasso", lam=0.8)
    theirs = Lasso(0.4 / len(y), tol=1e-12, max_iter=100_000).fit(design_of(fit)[:, 1:], y)
    assert_allclose(fit.weights, [theirs.intercept_, *theirs.coef_], atol=1e-7)
    assert np.count_nonzero(fit.weights[1:]) == np.count_nonzero(theirs.coef_) < 5


@pytest.mark.parametrize("kind", ["linear", "poisson", "gamma"])
def test_a_huge_penalty_leaves_the_mean(kind):
    x, y = points(kind, 1)
    fit = fitted(kind, x, y, degree=4, method="lasso", lam=1e20)
    assert fit.model.family.link.mean(fit.weights[0]) == pytest.approx(y.mean())
    assert not fit.weights[1:].any()


@pytest.mark.parametrize(
    ("kind", "inputs", "shape", "classes", "q"),
    [
        ("linear", 1, "scattered", 0, 0.5),
        ("logistic", 2, "collinear", 2, 1),
        ("softmax", 2, "scattered", 2, 1),
        ("softmax", 2, "scattered", 4, 1),
    ],
)
def test_among_several_optima_the_last_fit_has_no_say(kind, inputs, shape, classes, q):
    x, y = points(kind, inputs, shape, count=80, classes=classes)
    settings = {"degree": 2, "method": "lq", "q": q, "lam": 0.3}
    warm = solver.fit(problem(kind, x, y, **settings), fitted(kind, -x, y[::-1], **settings))
    assert_allclose(warm.weights, fitted(kind, x, y, **settings).weights, atol=1e-6)
    assert (warm.message == Reason.LOCAL_OPTIMUM.value) == (q < 1)


@pytest.mark.parametrize("q", [0.6, 1, 1.3, 3])
@pytest.mark.parametrize("count", [20, 150])
def test_hundreds_of_weights_from_cold_and_from_the_last_fit(count, q):
    x, y = points("softmax", 2, count=count, classes=5)
    settings = {"basis": "gaussian", "centres": 6, "method": "lq", "q": q}
    cold = fitted("softmax", x, y, **settings)
    assert_stationary(cold)
    warm = solver.fit(problem("softmax", x, y, **settings), fitted("softmax", x / 2, y, **settings))
    assert_allclose(warm.weights, cold.weights, atol=1e-5)
