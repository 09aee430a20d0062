"""Least squares, ridge and Bayes against their closed forms, worked to 250 digits."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose

import glmviz
from glmviz.fitting import linear_fit, solver
from glmviz.fitting.data import Rect
from glmviz.fitting.reasons import Reason
from tests.models.cases import design_of, exact_powers, fitted, floats, points, predicted, problem

RNG = np.random.default_rng(1)
INPUTS = {
    "even": np.linspace(0, 1, 20),
    "years": np.arange(2000.0, 2020.0),
    "timestamps": 1.7e9 + 3600 * np.arange(20.0),
    "nanometres": 1e-9 * RNG.uniform(1, 2, 20),
    "cluster and far point": np.append(RNG.uniform(0, 0.05, 19), 40.0),
}
T = np.sin(np.arange(20) / 3) + 0.2 * RNG.normal(size=20)


@pytest.fixture(autouse=True)
def many_digits():
    with mpmath.workdps(250):
        yield


@pytest.mark.parametrize("degree", [1, 4, 9])
@pytest.mark.parametrize("name", INPUTS)
def test_least_squares_and_its_standard_errors(name, degree):
    x = INPUTS[name]
    design, t = exact_powers(x, degree), mpmath.matrix(T)
    inverse = (design.T * design) ** -1
    w = inverse * design.T * t
    noise = float(mpmath.norm(design * w - t)) / np.sqrt(len(x) - degree - 1)
    fit = glmviz.fit(x, T, degree=degree)
    assert fit.status == "ok"
    assert_allclose(fit.predict(x), floats(design * w), atol=1e-9)
    assert_allclose(fit.weights, floats(w), rtol=1e-7)
    assert_allclose(fit.standard_errors, noise * np.sqrt(floats(inverse).diagonal()), rtol=1e-7)
    assert fit.metrics["noise_sd"] == pytest.approx(noise)
    assert fit.metrics["r2"] == pytest.approx(1 - noise**2 * (19 - degree) / (20 * T.var()))


def test_degree_nine_passes_through_ten_points():
    x, t = INPUTS["cluster and far point"][10:], T[10:]
    fit = glmviz.fit(x, t, degree=9)
    assert_allclose(fit.predict(x), t, atol=1e-9)
    assert "noise_sd" not in fit.metrics


def test_too_few_points_give_the_smallest_weights_with_a_free_intercept():
    x, t = np.array([-0.5, 0.1, 0.8]), np.array([1.0, 3.0, 2.0])
    fit = fitted("linear", x, t, degree=6)
    powers = design_of(fit)[:, 1:]
    w = np.linalg.pinv(powers - powers.mean(axis=0), rcond=1e-10) @ (t - t.mean())
    assert fit.status == "underdetermined"
    assert_allclose(fit.weights, [t.mean() - powers.mean(axis=0) @ w, *w], atol=1e-10)


@pytest.mark.parametrize("lam", [1e-12, 0.01, 1e9])
@pytest.mark.parametrize("textbook", [False, True])
@pytest.mark.parametrize("name", ["even", "years", "cluster and far point"])
def test_ridge(name, textbook, lam):
    x = INPUTS[name]
    design = exact_powers(x, 6)
    penalty = mpmath.diag([lam * textbook] + [lam] * 6)
    w = (design.T * design + penalty) ** -1 * design.T * mpmath.matrix(T)
    fit = fitted("linear", x, T, degree=6, method="ridge", lam=lam, textbook=textbook)
    assert_allclose(predicted(fit), floats(design * w), atol=1e-6)


def exact_posterior(x, t, degree, alpha, beta):
    """The mean, the covariance and the log evidence. PRML (3.53), (3.54) and (3.86)."""
    design, t = exact_powers(x, degree), mpmath.matrix(t)
    precision = alpha * mpmath.eye(degree + 1) + beta * (design.T * design)
    covariance = precision**-1
    mean = beta * covariance * (design.T * t)
    misfit = beta * mpmath.norm(t - design * mean) ** 2 + alpha * mpmath.norm(mean) ** 2
    logs = (degree + 1) * np.log(alpha) + len(x) * np.log(beta / (2 * np.pi))
    return mean, covariance, float(logs - misfit - mpmath.log(mpmath.det(precision))) / 2


@pytest.mark.parametrize("precisions", [{"alpha": 0.005, "beta": 11.1}, {}], ids=["set", "auto"])
@pytest.mark.parametrize("name", ["even", "years", "cluster and far point"])
def test_the_posterior(name, precisions):
    x = INPUTS[name]
    fit = glmviz.fit(x, T, degree=5, method="bayes", textbook=True, **precisions)
    alpha, beta = fit.metrics["alpha"], fit.metrics["beta"]
    mean, covariance, log_evidence = exact_posterior(x, T, 5, alpha, beta)
    at = exact_powers(x[::4], 5)
    assert_allclose(fit.predict(x[::4]), floats(at * mean), atol=1e-7)
    spread = floats(at * covariance * at.T).diagonal()
    assert_allclose(fit.predict_sd(x[::4]), np.sqrt(1 / beta + spread), rtol=1e-6)
    assert fit.metrics["log_evidence"] == pytest.approx(log_evidence)


@pytest.mark.parametrize("fixed", [{}, {"alpha": 0.3}, {"beta": 25.0}], ids=str)
@pytest.mark.parametrize("seed", range(8))
def test_no_precisions_on_a_grid_beat_the_evidences(seed, fixed):
    x, t = points("linear", 1, count=10, seed=seed)
    fit = fitted("linear", x, t, degree=9, method="bayes", **fixed)
    spreads, axes = np.linalg.eigh(design_of(fit) @ design_of(fit).T)

    def log_evidence(alpha, beta):  # of t ~ N(0, I/β + ΦΦᵀ/α)
        variances = np.maximum(spreads, 0) / alpha[..., None] + 1 / beta[..., None]
        return -(np.log(2 * np.pi * variances) + (t @ axes) ** 2 / variances).sum(axis=-1) / 2

    grid = np.logspace(-6, 6, 150)
    grids = np.meshgrid(fixed.get("alpha", grid), fixed.get("beta", grid))
    found = log_evidence(np.array(fit.alpha), np.array(fit.beta))
    assert fit.log_evidence == pytest.approx(found, abs=1e-3)
    assert fit.log_evidence >= log_evidence(*grids).max() - 1e-6
    assert all(getattr(fit, name) == value for name, value in fixed.items())


@pytest.mark.parametrize("settings", [{"basis": "gaussian", "width": 5}, {"degree": 4}], ids=str)
def test_the_evidence_cannot_tell_repeated_inputs_apart(settings):
    for seed in range(10):
        x = np.random.default_rng(seed).uniform(-1, 1, 3)[[0, 1, 0, 2] * 2]
        fit = fitted("linear", x, [-1, 0.5, 1, 0] * 2, method="bayes", beta=1e4, **settings)
        assert_allclose(predicted(fit), [0, 0.5, 0, 0] * 2, atol=0.01)


@pytest.mark.parametrize(
    ("t", "said"),
    [
        ([1, 3, 5, 7], Reason.BETA_HIGH.value),
        ([1, -1, -1, 1], Reason.ALPHA_HIGH.value),
        ([5, 5, 5, 5], Reason.BOTH_HIGH.value),
    ],
)
def test_the_evidence_says_which_bound_it_met(t, said):
    fit = glmviz.fit([0, 1, 2, 3], t, method="bayes")
    assert (fit.status, fit.message) == ("ok", said)


@pytest.mark.parametrize(
    ("x", "t", "settings", "held"),
    [
        ([0.1], [0.3], {}, {"alpha": 4, "beta": 100}),
        ([-0.5, 0.5], [0.3, 0.6], {}, {"alpha": 4, "beta": 100}),
        ([-0.5, 0.5], [0.3, 0.6], {"alpha": 2.0}, {"beta": 100}),
        ([-0.5, 0.5], [0.3, 0.6], {"beta": 2.0}, {"alpha": 4}),
        ([0.5] * 20, T, {}, {"alpha": 4}),
        (np.linspace(-1, 1, 9), np.linspace(0, 1, 9), {"degree": 9}, {"beta": 100}),
        (
            INPUTS["even"],
            np.sin(9 * INPUTS["even"]),
            {"basis": "gaussian", "centres": 50},
            {"beta": 100},
        ),
        ([-0.5, 0, 0.5], [0.3, 0.5, 0.6], {}, {}),
        (INPUTS["even"], T, {"basis": "gaussian", "centres": 30}, {}),
    ],
)
def test_what_the_points_cannot_set_is_held_and_named(x, t, settings, held):
    fit = fitted("linear", x, t, method="bayes", **settings)
    assert {name: getattr(fit, name) for name in held} == held
    assert ("α" in fit.message, "β" in fit.message) == ("alpha" in held, "beta" in held)


def test_held_precisions_follow_the_unit_in_textbook_mode():
    small, large = (
        glmviz.fit([1, 2], [3 * k, 5 * k], method="bayes", textbook=True) for k in (1, 1e6)
    )
    assert_allclose(large.predict_sd([1.5]), 1e6 * small.predict_sd([1.5]))


def test_the_noise_counts_only_the_weights_that_the_points_fix():
    fit = glmviz.fit([0, 0, 0, 4, 4], [1, 2, 3, 6, 8], degree=6)
    assert fit.status == "underdetermined"
    assert fit.metrics["noise_sd"] == pytest.approx(np.sqrt((2 + 2) / (5 - 2)))


@pytest.mark.parametrize("edit", ["move", "add", "remove first", "remove many"])
def test_a_refit_of_many_points_reuses_only_what_is_unchanged(edit):
    x, t = points("linear", 1, count=7000)
    settings = {"basis": "gaussian", "method": "bayes"}
    before = fitted("linear", x, t, **settings)
    rows = {"add": np.arange(7001) % 7000, "remove first": np.arange(1, 7000)}
    rows = {**rows, "move": np.arange(7000), "remove many": np.arange(3000)}[edit]
    x, t = x[rows], t[rows]
    t[2500] = 9.0
    after = problem("linear", x, t, **settings)
    assert_allclose(solver.fit(after, before).weights, solver.fit(after).weights, rtol=1e-9)


def test_posterior_samples_have_its_covariance_and_glide():
    x, t = points("linear", 1, count=6)
    settings = {"degree": 2, "method": "bayes", "alpha": 2.0, "beta": 25.0}
    fit = fitted("linear", x, t, **settings)
    covariance = np.linalg.inv(2 * np.eye(3) + 25 * design_of(fit).T @ design_of(fit))
    assert_allclose(np.cov(fit.samples(40_000, seed=0).T), covariance, atol=0.03 * covariance.max())
    x[0] += 1e-5
    assert_allclose(fitted("linear", x, t, **settings).samples(5, 0), fit.samples(5, 0), atol=1e-3)


def test_a_fit_that_is_only_rounding_error_says_so():
    x = INPUTS["timestamps"]  # a thousand million frames away
    assert fitted("linear", x, T, degree=2, method="lasso").status == "ok"
    assert fitted("linear", x, T, degree=15, method="lasso").message == Reason.ROUNDING.value


@pytest.mark.parametrize("method", ["ridge", "bayes"])
@pytest.mark.parametrize("centre", [0.0, 3.0, 30.0])
@pytest.mark.parametrize("far", [3.0, 1e3])
def test_a_high_degree_on_points_far_outside_the_frame(far, centre, method):
    x, frame = np.append(far, centre + np.linspace(-0.1, 0.1, 19)), Rect(0, 1, -1, 1)
    fit = fitted("linear", x, T, frame, degree=16, method=method, lam=0.01, alpha=0.01, beta=1.0)
    design = exact_powers([2 * mpmath.mpf(at) - 1 for at in x], 16)
    penalty = mpmath.diag([0.01 * (method == "bayes")] + [0.01] * 16)
    w = mpmath.lu_solve(design.T * design + penalty, design.T * mpmath.matrix(T))
    assert fit.status == "ok"
    assert_allclose(predicted(fit), floats(design * w), atol=1e-6)
    assert_allclose(fit.weights, floats(w), atol=1e-6 * np.abs(floats(w)).max())
    assert fit.data_weights[-1] == pytest.approx(2**16 * float(w[16]), rel=1e-4, abs=0)


@pytest.mark.parametrize("textbook", [False, True])
def test_every_degree_at_once_equals_each_by_itself(textbook):
    x, y = points("linear", 1, "duplicates", count=28)
    places, frame = np.linspace(-1, 1, 9)[:, None], Rect(-2, 1, -1, 3)
    settings = {"frame": frame, "textbook": textbook}
    features, rows = linear_fit.of_every_degree(problem("linear", x, y, degree=10, **settings))
    for degree, row in enumerate(rows):
        alone = fitted("linear", x, y, degree=degree, **settings)
        assert_allclose(features.design(places) @ row, alone.scores(places), rtol=1e-7)
    assert alone.status == "underdetermined"
