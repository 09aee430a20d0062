"""The posterior of a GLM against the exact one, and each of its parts against its definition."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import integrate, special, stats

from glmviz import checkpoints
from glmviz.fitting import posterior, solver
from glmviz.fitting.data import Rect
from glmviz.fitting.reasons import Reason
from glmviz.fitting.registry import KINDS
from glmviz.models.bases import BASES
from glmviz.models.logistic_regression import moderated
from glmviz.models.posterior.expectation_propagation import log_average_sigmoid
from glmviz.numerics import fixed_point
from tests.models import exact_posterior
from tests.models.cases import design_of, fitted, points, predicted, problem

GLMS = [
    (kind, KINDS[kind].opening_inputs) for kind in KINDS if kind not in ("linear", "perceptron")
]
SQUARE = np.reshape(np.meshgrid(*[np.linspace(-1, 1, 5)] * 2), (2, -1)).T
LINE = np.linspace(-1, 1, 10)[:, None]


def blobs(classes, each, spread=0.12, seed=0):
    y, noise = np.arange(classes * each) % classes, np.random.default_rng(seed)
    turn = 2 * np.pi * y / classes + seed
    centres = 0.6 * np.column_stack([np.cos(turn), np.sin(turn)])
    return centres + spread * noise.normal(size=centres.shape), y


def bayes(kind, x, y, frame=None, **settings):
    return fitted(kind, x, y, frame, method="bayes", **settings)


@pytest.mark.parametrize(
    ("kind", "classes", "each", "spread", "settings", "error"),
    [
        ("logistic", 2, 10, 0.12, {"alpha": 0.1}, 0.03),
        ("logistic", 2, 10, 0.12, {"alpha": 0.001, "degree": 2}, 0.1),
        ("logistic", 2, 20, 0.6, {"alpha": 0.01, "degree": 2}, 0.03),
        ("logistic", 2, 1, 0.12, {"alpha": 0.1, "textbook": True}, 0.02),
        *[
            ("logistic", 2, 8, 0.2, {"alpha": 0.1, "basis": basis, "centres": 2}, 0.03)
            for basis in BASES
        ],
        ("softmax", 2, 10, 0.12, {"alpha": 0.1}, 0.03),
        ("softmax", 3, 10, 0.12, {"alpha": 0.1, "degree": 2}, 0.04),
        ("softmax", 3, 10, 0.12, {"alpha": 0.01}, 0.07),
        ("softmax", 3, 15, 0.5, {"alpha": 0.1}, 0.02),
        ("softmax", 5, 4, 0.12, {"alpha": 0.1}, 0.04),
        ("softmax", 10, 2, 0.1, {"alpha": 0.3}, 0.04),
    ],
)
def test_probabilities_are_the_exact_posteriors(kind, classes, each, spread, settings, error):
    fit = bayes(kind, *blobs(classes, each, spread, seed=classes), **settings)
    assert (fit.status, fit.message) == ("ok", "")
    assert_allclose(predicted(fit, SQUARE), exact_posterior.predictions(fit, SQUARE), atol=error)


@pytest.mark.parametrize(
    ("y", "settings"),
    [
        ([0, 0, 0, 0, 0, 0, 0, 4, 12, 30], {"degree": 3}),
        ([0, 0, 0, 0, 0, 0, 0, 4, 12, 30], {"degree": 2, "alpha": 0.001}),
        ([9, 5, 0, 0, 0, 0, 0, 0, 1, 6], {"basis": "gaussian"}),
        ([0] * 10, {}),
        ([0, 0, 0, 0, 0, 1e3, 1e5, 1e6, 2e6, 1e6], {"degree": 3}),
        ([3], {"degree": 0}),
    ],
)
def test_mean_counts_are_the_exact_posteriors(y, settings):
    x = LINE[: len(y)]
    fit = bayes("poisson", x, y, **{"alpha": 0.1, **settings})
    assert_allclose(predicted(fit), exact_posterior.predictions(fit, x), rtol=0.03, atol=0.1)


@pytest.mark.parametrize("settings", [{}, {"degree": 2}, {"textbook": True}, {"exponential": True}])
def test_gammas_mean_is_the_exact_posteriors(settings):
    x, y = points("gamma", 1, count=25)
    fit = bayes("gamma", x, 40 * y, alpha=0.1, **settings)
    assert (fit.shape == 1) == fit.model.exponential
    assert_allclose(predicted(fit, LINE), exact_posterior.predictions(fit, LINE), rtol=0.02)


@pytest.mark.parametrize("kind", ["logistic", "softmax", "poisson"])
def test_the_weights_are_the_posterior_mean_and_not_its_mode(kind):
    x, y = (LINE, 3.0 * (LINE[:, 0] > 0.9)) if kind == "poisson" else blobs(2, 10)
    fit = bayes(kind, x, y, alpha=0.03)
    weights, shares = exact_posterior.draws(fit)
    mean = np.tensordot(shares, weights, 1)
    assert np.linalg.norm(fit.weights - mean) < 0.15 * np.linalg.norm(fit.at_mode.weights - mean)


@pytest.mark.parametrize("alpha", [None, 0.1])
def test_a_change_of_unit_only_multiplies_gammas_predictions(alpha):
    x, y = points("gamma", 1)
    one, other = (bayes("gamma", x, unit * y, alpha=alpha) for unit in (1, 1e7))
    assert_allclose(predicted(other), 1e7 * predicted(one))
    assert_allclose(other.data_weights, one.data_weights + np.array([np.log(1e7), 0]))
    for name in ("alpha", "shape", "log_evidence"):
        assert getattr(other, name) == pytest.approx(getattr(one, name))


@pytest.mark.parametrize("alpha", [None, 0.1, 300])
@pytest.mark.parametrize("shape", [0.3, 5, 2000])
def test_gammas_shape_has_the_most_evidence(shape, alpha):
    x, rng = np.linspace(-1, 1, 30), np.random.default_rng(0)
    best = bayes("gamma", x, rng.gamma(shape, np.exp(2 * x)), alpha=alpha)
    for other in [*np.logspace(-2, 5, 15), 0.97 * best.shape, 1.03 * best.shape]:
        held = solver.fit(replace(best.settled_problem, shape=other))
        assert held.shape == other and held.log_evidence < best.log_evidence
    assert alpha == 300 or best.shape == pytest.approx(shape, rel=0.5)


def test_gammas_evidence_is_the_integral_at_its_shape():
    fit = bayes("gamma", *points("gamma", 1), degree=0, alpha=0.5)
    w = np.linspace(-2, 2, 2001)
    joint = exact_posterior.log_likelihoods(fit, w[:, None]) + stats.norm.logpdf(w, 0, 0.5**-0.5)
    assert fit.log_evidence == pytest.approx(special.logsumexp(joint) + np.log(0.002), abs=0.01)


def test_a_shape_that_the_points_cannot_set_is_declared():
    few = bayes("gamma", [-0.5, 0.5], [2, 6], alpha=0.1)
    assert few.reasons == (Reason.SHAPE_HELD,)
    assert_allclose(predicted(few), [2, 6], rtol=0.06)
    exact = bayes("gamma", LINE, np.exp(LINE[:, 0]), alpha=0.1)
    assert exact.message == Reason.SHAPE_HIGH.value
    assert_allclose(predicted(exact), exact.data.y, rtol=1e-5)


def test_auto_keeps_alpha_within_its_bounds():
    x = np.linspace(-0.2, 0.2, 100)
    steep = bayes("logistic", x, x > 0)
    assert (steep.alpha, steep.message) == (pytest.approx(1e-3), Reason.ALPHA_LOW.value)
    noise = bayes("logistic", np.repeat(x, 2), [0, 1] * 100)
    assert (noise.alpha, noise.message) == (pytest.approx(1e6), Reason.ALPHA_HIGH.value)


@pytest.mark.parametrize("kind", ["poisson", "gamma"])
def test_the_variational_gaussian_is_stationary(kind):
    x, y = points(kind, 1, count=15)
    y = y * (x[:, 0] > 0) if kind == "poisson" else y
    fit = bayes(kind, x, y, degree=4, alpha=0.001, textbook=True)
    design, covariance = design_of(fit), fit.covariance_factor @ fit.covariance_factor.T
    z, spread = design @ fit.weights, fit.score_variance(design)
    hessian_diagonal = (
        np.exp(z + spread / 2) if kind == "poisson" else fit.shape * y * np.exp(spread / 2 - z)
    )
    slopes = hessian_diagonal - y if kind == "poisson" else fit.shape - hessian_diagonal
    assert_allclose(slopes @ design + 0.001 * fit.weights, 0, atol=1e-5)
    precision = (design.T * hessian_diagonal) @ design + 0.001 * np.eye(5)
    assert_allclose(precision @ covariance, np.eye(5), atol=1e-4)


@pytest.mark.parametrize("sd", [0.01, 1, 4, 30])
@pytest.mark.parametrize("sds", [-4, -1, 0.3, 3])
def test_the_average_of_a_sigmoid_against_quadrature(sds, sd):
    mean = sds * (1 + sd)
    mass, first, second = (
        integrate.quad(
            lambda e, n=n: e**n * special.expit(mean + sd * e) * stats.norm.pdf(e),
            *(-12, 12),
            points=[np.clip(-mean / sd, -11, 11)],
            epsabs=0,
        )[0]
        for n in range(3)
    )
    log_mass, slope, curvature = log_average_sigmoid(np.array([[mean]]), np.array([sd * sd]))
    assert log_mass.item() == pytest.approx(np.log(mass), abs=1e-3)
    assert sd * slope.item() == pytest.approx(first / mass, abs=1e-3)
    variance = second / mass - (first / mass) ** 2
    assert 1 + sd * sd * curvature.item() == pytest.approx(variance, abs=2e-3)
    assert special.expit(moderated(mean, sd * sd)) == pytest.approx(mass, abs=1e-3)


@pytest.mark.parametrize("classes", [2, 3, 4, 10])
def test_softmax_is_averaged_over_the_fits_gaussian(classes):
    fit = bayes("softmax", *blobs(classes, 5, seed=1), degree=2, alpha=0.01)
    design = fit.features.design(SQUARE)
    drawn = special.softmax(fit.samples(20_000, seed=0) @ design.T, axis=1).mean(axis=0)
    assert_allclose(fit.probabilities(design), drawn, atol=0.02)
    design = fit.features.design(np.random.default_rng(0).uniform(-1, 1, (2, 500)).T)
    assert_array_equal(fit.classes(design), fit.probabilities(design).argmax(axis=0))


@pytest.mark.parametrize(("classes", "alpha"), [(2, 0.001), (3, 0.1), (3, 0.001), (5, 0.01)])
def test_a_drag_through_separable_classes_equals_cold_fits(classes, alpha):
    (x, y), last = blobs(classes, 8), None
    for place in np.linspace(x[0], x[1], 6):
        x[0] = place
        last = solver.fit(problem("softmax", x, y, method="bayes", alpha=alpha), last)
        cold = bayes("softmax", x, y, alpha=alpha)
        assert_allclose(predicted(last, SQUARE), predicted(cold, SQUARE), atol=1e-4)


def clicked(kind, rng):
    """A few points: classes that are often separable, a run of zeros, or skewed times."""
    count = rng.choice([1, 2, 4, 8, 20])
    if kind in ("logistic", "softmax"):
        classes = 2 if kind == "logistic" else rng.choice([3, 3, 4])
        return blobs(classes, max(count // classes, 1), rng.choice([0.05, 0.4]), rng.integers(999))
    x = rng.uniform(-1, 1, (count, 1))
    if kind == "negative-binomial":
        return x, rng.negative_binomial(1, 0.05, count) * (x[:, 0] > rng.uniform(-1, 1))
    if kind == "poisson":
        return x, rng.poisson(20, count) * (x[:, 0] > rng.uniform(-1, 1))
    return x, rng.gamma(rng.choice([0.5, 50]), np.exp(2 * x[:, 0]))


@pytest.mark.parametrize("alpha", [None, 1e-3, 0.01, 1, 1e6])
@pytest.mark.parametrize(("kind", "inputs"), GLMS)
def test_clicked_points_settle_and_a_warm_fit_draws_a_cold_fits_pixels(kind, inputs, alpha):
    rng = np.random.default_rng(0)
    for _ in range(8 if kind == "softmax" else 40):
        x, y = clicked(kind, rng)
        settings = {"method": "bayes", "alpha": alpha, "degree": int(rng.integers(8 // inputs))}
        before = fitted(kind, x, y, **settings)
        x[0] = rng.uniform(-1, 1, inputs)
        warm, cold = (solver.fit(problem(kind, x, y, **settings), last) for last in (before, None))
        for fit in (before, warm, cold):
            assert fit.status == "ok" and Reason.LAPLACE_UNSETTLED.value not in fit.message
        at, top = (SQUARE, 1) if inputs == 2 else (LINE, 2 * y.max() + 1)
        seen = [np.minimum(predicted(fit, at) / top, 1) for fit in (warm, cold)]
        assert_allclose(*seen, atol=5e-4, equal_nan=False)


@pytest.mark.parametrize(("kind", "inputs"), GLMS)
def test_laplace_is_kept_only_where_it_is_as_good(kind, inputs, monkeypatch):
    x, y = points(kind, inputs, count=16_000)
    at, kept = SQUARE[:5, :inputs], []
    for count in 125 * 2 ** np.arange(8):
        fit = bayes(kind, x[:count], y[:count], alpha=0.1)
        with monkeypatch.context() as patch:
            patch.setattr(posterior, "NEGLIGIBLE", 1e-30)
            full = solver.fit(fit.problem)
        assert not fit.message
        assert_allclose(predicted(fit, at), predicted(full, at), rtol=1.5e-3, atol=1.5e-3)
        kept.append(fit.mode is None)
    assert kept[-1] and not kept[0]


def test_many_separable_points_are_not_left_to_laplace():
    fit = bayes("logistic", *blobs(2, 1000, 0.1), alpha=0.01)
    assert_allclose(predicted(fit, SQUARE), exact_posterior.predictions(fit, SQUARE), atol=0.06)


def test_laplace_takes_over_a_huge_model_gradually_and_says_so(monkeypatch):
    x, y = blobs(2, 50)
    monkeypatch.setattr(posterior, "HUGE", 90_000)  # about 45 of these points
    fits = [bayes("logistic", x[:count], y[:count], alpha=0.1) for count in range(40, 100)]
    assert [fit.message for fit in (fits[0], fits[-1])] == ["", Reason.LAPLACE_HUGE.value]
    gaps = [np.linalg.norm(fit.weights - fit.at_mode.weights) for fit in fits]
    assert gaps[-1] == 0 and np.abs(np.diff(gaps)).max() < gaps[0] / 10


def test_a_search_that_does_not_settle_leaves_laplace_and_says_so(monkeypatch):
    monkeypatch.setattr(fixed_point, "MAX_STEPS", 1)
    fit = bayes("logistic", *blobs(2, 10), alpha=0.1)
    assert fit.message == Reason.LAPLACE_UNSETTLED.value
    assert_array_equal(fit.weights, solver.at_mode(fit.problem).weights)


@pytest.mark.parametrize("kind", ["logistic", "softmax"])
def test_raw_years_and_a_far_point_keep_the_posterior(kind):
    x, y = blobs(2, 10)
    years = bayes(kind, 2000 + 5 * x, y, Rect(1995, 2005, 1995, 2005), alpha=0.01, textbook=True)
    x[0] *= 3000
    far = bayes(kind, x, y, alpha=0.1, degree=2)
    for fit, at in ((years, 2000 + 5 * SQUARE), (far, SQUARE)):
        assert not fit.message
        assert_allclose(predicted(fit, at), exact_posterior.predictions(fit, at), atol=0.07)


@pytest.mark.parametrize(("kind", "inputs"), GLMS)
def test_the_refinement_can_be_interrupted(kind, inputs):
    calls = []
    start = solver.at_mode(problem(kind, *points(kind, inputs, count=12), method="bayes", alpha=1))
    with checkpoints.on_checkpoint(lambda: calls.append(1)):
        posterior.refined(start, None)
    assert len(calls) >= 3
