"""Each learning rule against a plain loop of its definition."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import glmviz
from glmviz.fitting import pocket, solver
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.learning.trace import MAX_STORED, trace
from tests.models.cases import (
    LIKELIHOODS,
    MODELS,
    SHAPES,
    design_of,
    fitted,
    loss_slopes,
    points,
    predicted,
    problem,
)

PENALTIES = {
    "ml": lambda w: 0 * w,
    "ridge": lambda w: 0.6 * w,
    "lasso": lambda w: 0.3 * np.sign(w),
    "lq": lambda w: 0.45 * np.sign(w) * np.sqrt(np.abs(w)),
    "bayes": lambda w: 2 * w,
}


@pytest.mark.parametrize("method", PENALTIES)
@pytest.mark.parametrize("rule", ["batch", "stochastic"])
@pytest.mark.parametrize(("kind", "inputs"), LIKELIHOODS)
def test_descent_follows_its_definition(kind, inputs, rule, method):
    x, y = points(kind, inputs, count=12)
    best = fitted(kind, x, y, degree=2, method=method, lam=0.6, alpha=2.0, beta=3.0)
    design, theta = design_of(best), np.zeros_like(best.weights)
    beta = 3 if (kind, method) == ("linear", "bayes") else 1
    if (kind, method) == ("gamma", "bayes"):
        beta, y = best.shape, y / np.exp(np.log(y).mean())
    for step in range(30):
        rows = np.arange(12) if rule == "batch" else [step % 12]
        penalty = PENALTIES[method](theta)
        penalty[..., 0] *= method == "bayes"
        loss = (
            beta * loss_slopes(kind, design[rows], theta, y[rows], best.problem.shape) / len(rows)
        )
        theta = theta - 0.03 * (loss + penalty / 12)
    run = trace(best, Learning(rule, 0.03), 30)
    assert_allclose(run.fit_at(30).weights, theta, atol=1e-12)


def test_newton_halves_its_step_until_the_loss_falls():
    x, y = np.arange(5.0), np.array([12.0, 30, 55, 120, 260])
    design, theta, halvings = np.vander(x, 2, increasing=True), np.zeros(2), 0

    def loss(theta):
        return (np.exp(design @ theta) - y * (design @ theta)).sum()

    for steps in (1, 2, 3):
        h = np.exp(design @ theta)
        step = np.linalg.solve((design.T * h) @ design, (h - y) @ design)
        while loss(theta - step) >= loss(theta):
            step, halvings = step / 2, halvings + 1
        theta = theta - step
        fit = glmviz.fit(x, y, model="poisson", textbook=True, learn="newton", steps=steps)
        assert_allclose(fit.weights, theta)
    assert halvings


def test_newton_takes_the_pseudo_inverse_of_a_singular_hessian():
    fit = glmviz.fit([1, 2], [3, 5], degree=3, textbook=True, learn="newton", steps=1)
    assert_allclose(fit.weights, np.linalg.pinv(np.vander([1, 2], 4, increasing=True)) @ [3, 5])


@pytest.mark.parametrize(("rule", "steps"), [("newton", 30), ("batch", 1500)])
@pytest.mark.parametrize(("kind", "inputs"), LIKELIHOODS)
def test_a_rule_left_to_itself_reaches_the_optimum(kind, inputs, rule, steps):
    best = fitted(kind, *points(kind, inputs))
    assert_allclose(
        trace(best, Learning(rule), steps).fit_at(steps).weights, best.weights, 1e-3, 1e-3
    )


@pytest.mark.parametrize("rule", ["batch", "stochastic"])
@pytest.mark.parametrize(("kind", "inputs"), LIKELIHOODS)
def test_the_default_rate_never_diverges(kind, inputs, rule):
    hard = [
        {"degree": 5, "textbook": True},
        {"method": "lasso", "lam": 1e9},
        {"method": "lq", "q": 0.5, "lam": 1.0, "basis": "gaussian", "width": 0.1},
        {"method": "lq", "q": 4, "lam": 1e3},
        {"method": "bayes", "basis": "sigmoid"},
    ]
    for shape, settings in zip(SHAPES, hard, strict=True):
        x, y = points(kind, inputs, shape, count=15)
        y = 1000 * y if kind in ("poisson", "gamma") else y
        assert not trace(fitted(kind, x, y, **settings), Learning(rule), 100).has_diverged


def test_a_diverged_run_reports_the_weights_before_the_step_that_blew_up():
    design, y = np.array([[1.0, 1], [1, 2], [1, 3]]), np.array([1.0, 3, 2])
    theta = after = np.zeros(2)
    while ((design @ after - y) ** 2).sum() / 2 <= 1e6 * (1 + y @ y / 2):
        theta, after = after, after - (design @ after - y) @ design / 3
    fit = glmviz.fit([1, 2, 3], y, textbook=True, rate=1, steps=500)
    assert fit.status == "diverged"
    assert_allclose(fit.weights, theta)


@pytest.mark.parametrize("seen", [0, 3, 99])
@pytest.mark.parametrize(("kind", "inputs"), LIKELIHOODS)
def test_sequential_bayes_is_the_posterior_of_the_points_so_far(kind, inputs, seen):
    best = fitted(kind, *points(kind, inputs, count=12), method="bayes")
    shown = trace(best, Learning("sequential"), seen).fit_at(seen)
    assert (shown.status, shown.alpha, shown.beta) == ("ok", best.alpha, best.beta)
    design, y, mode = design_of(best)[:seen], shown.problem.targets(), shown.at_mode.weights
    assert_array_equal(shown.data.y, best.data.y[:seen])
    slopes = (best.beta or shown.shape or 1) * loss_slopes(
        kind, design, mode, y, best.problem.shape
    )
    assert_allclose(slopes + best.alpha * mode, 0, atol=1e-5)


@pytest.mark.parametrize(("kind", "inputs"), LIKELIHOODS)
def test_under_bayes_descent_reaches_the_mode(kind, inputs):
    best = fitted(kind, *points(kind, inputs, count=12), method="bayes", alpha=0.1)
    reached = trace(best, Learning("newton"), 30).fit_at(30)
    assert_allclose(reached.weights, best.at_mode.weights, atol=1e-6)
    assert_allclose(reached.data_weights, best.at_mode.data_weights, atol=1e-6)


@pytest.mark.parametrize("count", [0, 1, 2])
@pytest.mark.parametrize(("kind", "inputs"), MODELS)
def test_steps_on_next_to_no_points(kind, inputs, count):
    x, y = np.eye(2)[:count, :inputs], [1, 2][:count]
    rules = ["batch", "stochastic", "newton", "sequential"]
    for rule in ["perceptron"] if kind == "perceptron" else rules:
        method = "bayes" if rule == "sequential" else "ml"
        fit = glmviz.fit(x, y, model=kind, method=method, learn=rule, steps=5)
        assert fit.status == ("ok" if count else "empty")
        assert np.isfinite(fit.weights).all()


def test_a_long_run_keeps_few_weights_and_replays_the_others():
    best, learning = fitted("linear", *points("linear", 1)), Learning("stochastic", shuffle=True)
    run = trace(best, learning, 3 * MAX_STORED)
    assert len(run.thetas) <= MAX_STORED + 1
    for step in (0, 1, 777):
        assert_array_equal(run.theta_at(step), trace(best, learning, step).theta_at(step))


def plain_perceptron(x, y, classes, rate=1.0):
    """θ after each visit, for ever."""
    theta = np.zeros((classes, 3) if classes > 2 else 3)
    while True:
        for phi, label in zip(np.column_stack([np.ones(len(x)), x]), y, strict=True):
            theta = theta.copy()
            if classes == 2:
                theta += rate * (label - (theta @ phi >= 0)) * phi
            elif (h := (theta @ phi).argmax()) != label:
                theta[label] += rate * phi
                theta[h] -= rate * phi
            yield theta


@pytest.mark.parametrize("count", [9, 700])
@pytest.mark.parametrize("classes", [2, 3])
def test_the_perceptron_follows_its_definition(classes, count):
    x, y = points("perceptron", 2, count=count, classes=classes)
    x = np.round(2 * x)  # whole numbers make ties
    run = trace(fitted("perceptron", x, y), Learning("perceptron", 0.5), 1500)
    for step, theta in zip(range(1, 1501), plain_perceptron(x, y, classes, 0.5), strict=False):
        if step < 30 or step % 49 == 0:
            assert_array_equal(run.fit_at(step).weights, theta)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_perceptron_ends_where_its_rule_stops(classes):
    x = points("perceptron", 2)[0]
    y = np.digitize(x @ [1, 0.5], [0, 0.6][: classes - 1])
    iterate = plain_perceptron(x, y, classes)
    fit = fitted("perceptron", x, y)
    assert (fit.status, fit.message) == ("ok", "")
    assert_array_equal(predicted(fit), y)
    assert_allclose(fit.weights, [next(iterate) for _ in range(20_000)][-1])


def test_the_pocket_is_the_best_that_the_rule_met():
    x, y = points("perceptron", 2)
    fit, iterate = fitted("perceptron", x, y), plain_perceptron(x, y, 2)
    met = np.array([next(iterate) for _ in range(pocket.POCKET_UPDATES)])
    assert fit.status == "not_separable"
    assert (predicted(fit) != y).sum() <= ((met @ design_of(fit).T >= 0) != y).sum(axis=1).min()


@pytest.mark.parametrize("last", [1, 2])
def test_a_narrow_gap_still_gets_a_separator(last, monkeypatch):
    monkeypatch.setattr(pocket, "MAX_UPDATES", 1000)
    x, y = [[-1, 0], [0.3, -1], [0.3, 1], [0.300001, 0.2], [1, 0]], [0, 0, 0, 1, last]
    fit = fitted("perceptron", x, y)
    assert fit.status == "ok"
    assert "narrow" in fit.message
    assert_array_equal(predicted(fit), y)


def test_a_far_point_does_not_hide_the_gap(monkeypatch):
    monkeypatch.setattr(pocket, "MAX_UPDATES", 1000)
    x = np.vstack([points("perceptron", 2)[0], [1e7, 2e7]])
    y = (x**2).sum(axis=1) > 0.5
    fit = glmviz.fit(x, y, model="perceptron", degree=2)
    assert (fit.status, fit.metrics["accuracy"]) == ("ok", 1)


def test_dragging_a_point_out_of_the_overlap_lets_the_perceptron_stop():
    x, y = np.array([[0.3, -1], [0.3, 1], [-1, 0], [1, 0], [0, 0.2]]), [0, 0, 0, 1, 1]
    before = fitted("perceptron", x, y)
    x[4, 0] = 0.31
    after = solver.fit(problem("perceptron", x, y), before)
    assert (before.status, after.status) == ("not_separable", "ok")


def test_a_boundary_through_the_origin_cannot_separate_points_along_a_ray():
    fit = fitted("perceptron", [[1, 1], [2, 2]], [0, 1], through_origin=True)
    assert (fit.status, fit.weights[0]) == ("not_separable", 0)
