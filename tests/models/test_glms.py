"""Logistic, softmax, Poisson and Gamma regression against independent solvers."""

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import optimize, special, stats
from sklearn.linear_model import LogisticRegression

import glmviz
from glmviz.fitting import solver
from glmviz.fitting.reasons import Reason
from glmviz.numerics import barrier, separability
from glmviz.numerics.margins import Margins
from tests.models.cases import SHAPES, design_of, fitted, loss_slopes, points, predicted, problem

FAMILIES = {
    "logistic": sm.families.Binomial(),
    "poisson": sm.families.Poisson(),
    "gamma": sm.families.Gamma(sm.families.links.Log()),
}


@pytest.mark.parametrize(("degree", "count"), [(1, 60), (3, 60), (2, 9000)])
@pytest.mark.parametrize("kind", FAMILIES)
def test_maximum_likelihood_agrees_with_statsmodels(kind, degree, count):
    x, y = points(kind, 1, count=count)
    x = 3 * x[:, 0] + 5
    theirs = sm.GLM(y, np.vander(x, degree + 1, increasing=True), FAMILIES[kind]).fit(tol=1e-13)
    fit = glmviz.fit(x, y, model=kind, degree=degree)
    assert fit.status == "ok"
    assert_allclose(fit.weights, theirs.params, rtol=1e-5)
    assert_allclose(fit.standard_errors, theirs.bse, rtol=1e-5)
    assert fit.metrics["deviance"] == pytest.approx(theirs.deviance)


@pytest.mark.parametrize("lam", [0.0, 2.0])
@pytest.mark.parametrize("classes", [3, 5])
def test_softmax_agrees_with_scikit_learn(classes, lam):
    x, y = points("softmax", 2, count=300, classes=classes)
    theirs = LogisticRegression(C=1 / lam if lam else 1e12, solver="newton-cg", tol=1e-10).fit(x, y)
    fit = fitted("softmax", x, y, method="ridge", lam=lam)
    assert_allclose(predicted(fit).T, theirs.predict_proba(x), atol=1e-7)
    assert_allclose(fit.weights.sum(axis=0), 0, atol=1e-12)


def test_softmax_standard_errors_are_those_of_weights_that_sum_to_zero():
    x, y = points("softmax", 2, count=200)
    theirs = sm.MNLogit(y, sm.add_constant(x)).fit(disp=False)
    centring = np.kron((np.eye(3) - 1 / 3)[:, 1:], np.eye(3))
    variances = (centring @ theirs.cov_params() @ centring.T).diagonal()
    assert_allclose(glmviz.fit(x, y).standard_errors.ravel(), np.sqrt(variances), rtol=1e-6)


def test_two_class_softmax_is_logistic_at_half_the_penalty():
    x, y = points("logistic", 2)
    softmax = fitted("softmax", x, y, method="ridge", lam=3.0)
    assert_allclose(
        predicted(softmax), predicted(fitted("logistic", x, y, method="ridge", lam=1.5))
    )


@pytest.mark.parametrize("size", [1e-9, 1e12])
@pytest.mark.parametrize("kind", ["poisson", "gamma"])
def test_scaling_the_response_moves_only_the_intercept(kind, size):
    x, y = points(kind, 1)
    plain, scaled = (fitted(kind, x, y * each, degree=3).weights for each in (1, size))
    assert_allclose(scaled, plain + np.log(size) * np.eye(4)[0], atol=1e-7)


def can_grow_a_margin(design, y, classes):
    """By a linear program: is there a direction that grows a margin and shrinks none?"""
    if classes:
        unit = np.eye(classes)
        pairs = [(i, k) for i in range(len(y)) for k in range(classes) if k != y[i]]
        margins = np.array([np.kron(unit[y[i]] - unit[k], design[i]) for i, k in pairs])
    else:
        margins = np.vstack([-design, design[y > 0]])
    best = optimize.linprog(-margins.sum(axis=0), -margins, np.zeros(len(margins)), bounds=(-1, 1))
    return -best.fun > 1e-7


@pytest.mark.parametrize(("kind", "inputs"), [("logistic", 2), ("softmax", 2), ("poisson", 1)])
def test_whether_a_maximum_exists_agrees_with_a_linear_program(kind, inputs):
    answers = set()
    for seed in range(100):
        x, y = points(kind, inputs, SHAPES[seed % 3], count=6 + seed % 17, seed=seed)
        y = np.maximum(y - 4, 0) if kind == "poisson" else y
        fit = fitted(kind, np.round(4 * x) / 4, y, degree=1 + seed % 2)
        if fit.data.classes != 1:
            runs_away = can_grow_a_margin(design_of(fit), y, fit.data.classes)
            assert (fit.status == "no_maximum") == runs_away, seed
            assert fit.status != "not_converged"
            answers.add(runs_away)
    assert answers == {True, False}


@pytest.mark.parametrize("gap", [1.0, 1e-3])
def test_the_fit_shown_for_separable_classes_separates_them(gap):
    x = [[-1, 0], [-1, 1], [-0.5, 0.2], [0, 0.5], [gap, 0.5], [1, 0]]
    fit = glmviz.fit(x, [0, 0, 0, 0, 1, 1])
    assert (fit.message, fit.metrics["accuracy"]) == (Reason.SEPARABLE.value, 1)


@pytest.mark.parametrize("distance", [1e3, 1e6, 1e9])
@pytest.mark.parametrize("degree", [1, 3])
def test_a_far_label_asks_only_for_the_right_sign(degree, distance):
    x, y = points("logistic", 1, count=60)
    alone = glmviz.fit(x, y, degree=degree)
    agreeing = int(alone.weights[-1] > 0)
    slipped = np.vstack([x, [distance]])
    content = glmviz.fit(slipped, [*y, agreeing], degree=degree)
    assert content.status == "ok"
    assert_allclose(content.predict(x), alone.predict(x), atol=1e-7)
    # With the other label, it holds the highest power's weight at nearly zero.
    objecting = glmviz.fit(slipped, [*y, 1 - agreeing], degree=degree)
    assert objecting.status == "ok"
    lower = glmviz.fit(x, y, degree=degree - 1).predict(x)
    assert_allclose(objecting.predict(x), lower, atol=1e-5 + 10 / distance)


@pytest.mark.parametrize("settings", [{"method": "ridge"}, {"method": "bayes", "alpha": 1e-3}])
@pytest.mark.parametrize("kind", ["logistic", "softmax"])
def test_a_far_point_that_costs_nothing_changes_no_penalised_fit(kind, settings):
    x, y = points(kind, 2, count=60)
    alone = fitted(kind, x, y, degree=4, **settings)
    far = np.array([[3000.0, -2000.0]])
    scores = alone.scores(far)
    label = scores.argmax() if kind == "softmax" else scores[0] > 0
    both = fitted(kind, np.vstack([x, far]), [*y, label], degree=4, **settings)
    assert_allclose(both.at_mode.weights, alone.at_mode.weights, atol=1e-5)


@pytest.mark.parametrize("kind", FAMILIES)
def test_laplace_against_its_formulae(kind):
    x, y = points(kind, 1, count=25)
    settings = {"degree": 2, "method": "bayes", "alpha": 0.5, "exponential": True, "textbook": True}
    fit = solver.at_mode(problem(kind, x, y, **settings))
    design, w = design_of(fit), fit.weights
    assert_allclose(loss_slopes(kind, design, w, y) + 0.5 * w, 0, atol=1e-6)
    z = design @ w
    h = special.expit(z) if kind == "logistic" else np.exp(z)
    hessian_diagonal, log_likelihood = {
        "logistic": lambda: (h * (1 - h), stats.bernoulli.logpmf(y, h)),
        "poisson": lambda: (h, stats.poisson.logpmf(y, h)),
        "gamma": lambda: (y / h, stats.expon.logpdf(y, scale=h)),
    }[kind]()
    precision = (design.T * hessian_diagonal) @ design + 0.5 * np.eye(3)
    spread = (design @ np.linalg.inv(precision) * design).sum(axis=1)
    assert_allclose(fit.score_variance(design), spread)
    width = np.linalg.slogdet(precision / 0.5)[1] / 2
    assert fit.log_evidence == pytest.approx(log_likelihood.sum() - w @ w / 4 - width)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("kind", [*FAMILIES, "softmax"])
def test_no_prior_on_a_grid_beats_the_evidences(kind, shape):
    x, y = points(kind, 2 if kind == "softmax" else 1, shape)
    settings = {"degree": 3, "method": "bayes"}
    best = fitted(kind, x, y, **settings)
    alphas = np.clip([*np.logspace(-3, 6, 19), best.alpha * 0.97, best.alpha * 1.03], 1e-3, 1e6)
    others = [fitted(kind, x, y, alpha=alpha, **settings).log_evidence for alpha in alphas]
    assert best.log_evidence >= max(others) - 1e-6


def ring(classes, count, spread, seed):
    """Blobs round a circle, each overlapping its neighbours."""
    y, noise = np.arange(count) % classes, np.random.default_rng(seed).normal(size=(count, 2))
    turn = 2 * np.pi * y / classes
    return 0.6 * np.column_stack([np.cos(turn), np.sin(turn)]) + spread * noise, y


def test_the_barrier_agrees_with_a_linear_program():
    verdicts = set()
    for seed in range(40):
        x, y = ring(4, 60, 0.1 + seed / 100, seed)
        design = np.linalg.qr(np.column_stack([np.ones(60), np.round(8 * x)]))[0]
        margins = Margins.of_classes(design, y, 4)
        verdict, direction = barrier.search(margins)
        assert verdict == separability.verdict(margins)
        assert (verdict != "overlapping") == can_grow_a_margin(design, y, 4)
        assert (verdict == "separable") == (margins.times(direction).min() > 1)
        verdicts.add(verdict)
    assert len(verdicts) == 3


@pytest.mark.parametrize("seed", [7, 17, 46])
def test_a_maximum_among_many_classes_is_not_missed(seed):
    x, y = ring(7, 150, 0.28, seed)
    fit = fitted("softmax", x, y, degree=4)
    assert not can_grow_a_margin(design_of(fit), y, 7)
    assert fit.status == "ok"
    assert_allclose(loss_slopes("softmax", design_of(fit), fit.weights, y), 0, atol=1e-6)


@pytest.mark.parametrize(("count", "status"), [(100, "ok"), (1500, "not_separable")])
def test_the_perceptron_with_many_weights(count, status):
    x, y = ring(6, count, 0.3, 0)
    fit = fitted("perceptron", x, y, degree=6)
    assert fit.status == status
    assert (predicted(fit) == y).all() == (status == "ok")


@pytest.mark.parametrize("kind", ["logistic", "softmax"])
def test_a_drag_out_of_separation_and_back_equals_cold_fits(kind):
    x, y = ring(2, 20, 0.2, 0)
    edge, last, said = x[y == 1, 0].max(), None, []
    for horizontal in edge + np.array([0.5, 0.1, 0.01, 0.001, -0.3, 0.001, 0.5]):
        x[0] = horizontal, x[x[:, 0] == edge, 1][0]
        last, cold = solver.fit(problem(kind, x, y), last), fitted(kind, x, y)
        assert last.message == cold.message
        assert_allclose(predicted(last), predicted(cold), atol=1e-6)
        said.append(cold.message)
    assert set(said) == {"", Reason.SEPARABLE.value}


@pytest.mark.parametrize("shape", SHAPES)
def test_a_light_penalty_on_very_many_points(shape):
    x, y = points("logistic", 2, shape, count=20_000)
    fit = fitted("logistic", x, y, method="ridge", lam=2e-5)
    oracle = LogisticRegression(C=1 / 2e-5, solver="newton-cholesky", tol=1e-12)
    assert fit.status == "ok"
    assert_allclose(fit.scores(fit.data.X), oracle.fit(x, y).decision_function(x), atol=1e-5)
