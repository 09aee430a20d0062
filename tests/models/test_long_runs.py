"""A long run's stages and short cuts, against taking every step."""

from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from glmviz.checkpoints import on_report
from glmviz.fitting import solver
from glmviz.fitting.data import Data, Frame, Rect
from glmviz.fitting.learning.rules import MAX_STEPS, Learning
from glmviz.fitting.learning.trace import MAX_STORED, Trace, trace
from glmviz.fitting.model import Model
from glmviz.fitting.problem import Problem
from glmviz.models.learning import descent
from tests.models.cases import LIKELIHOODS, fitted, points

STEPS = 9001  # four stages, the last of them short


def every_step(run, steps):
    """θ after each step from 0, until J passes the limit that defines divergence."""
    J, thetas = run.objective, [run.start]
    limit = J.constant + 1e6 * (1 + abs(J.value(run.start) - J.constant))
    for step in range(steps):
        theta = descent.STEP_OF[run.rule](J, thetas[-1], run.rate, step)
        if not J.value(theta) <= limit:
            break
        thetas.append(theta)
    return np.array(thetas)


@pytest.fixture
def taken(monkeypatch):
    """The numbers of the steps that are taken one at a time."""
    steps = []
    for name, rule in descent.STEP_OF.items():
        monkeypatch.setitem(
            descent.STEP_OF, name, lambda *given, rule=rule: steps.append(given[3]) or rule(*given)
        )
    return steps


@pytest.mark.parametrize("rule", ["batch", "stochastic"])
@pytest.mark.parametrize(
    "settings",
    [
        {"degree": 9},
        {"degree": 20, "method": "ridge", "lam": 1e-3, "textbook": True},
        {"basis": "gaussian", "centres": 9, "method": "bayes"},
    ],
)
def test_least_squares_in_short_cuts_follows_every_step(rule, settings, taken):
    best = fitted("linear", *points("linear", 1, count=13), **settings)
    run = trace(best, Learning(rule, shuffle=True), STEPS)
    assert len(taken) < 1.5 * MAX_STORED
    plain = every_step(run, STEPS)
    assert run.steps == [*range(0, STEPS, 8), STEPS]
    assert_allclose(run.thetas, plain[run.steps], rtol=1e-10, atol=1e-12)
    assert_allclose(run.theta_at(7777), plain[7777], rtol=1e-10, atol=1e-12)


@pytest.mark.parametrize(
    "settings",
    [
        {"degree": 5},
        {"basis": "sigmoid", "method": "lq", "q": 4, "lam": 0.01},
        {"degree": 4, "method": "bayes", "alpha": 1e-3},
    ],
)
@pytest.mark.parametrize(("kind", "inputs"), LIKELIHOODS)
def test_a_curve_through_batch_descent_follows_every_step(kind, inputs, settings, taken):
    best = fitted(kind, *points(kind, inputs, count=13), **settings)
    run = trace(best, Learning(), STEPS)
    assert len(taken) < 1.5 * MAX_STORED
    assert_allclose(run.thetas, every_step(run, STEPS)[run.steps], rtol=1e-10, atol=1e-11)


def test_a_curve_keeps_the_digits_of_weights_of_every_size(taken):
    x, y = points("linear", 1, count=13)
    best = fitted("linear", 2000 + 30 * x, y, degree=4, textbook=True)
    run = trace(best, Learning(), STEPS)
    assert_allclose(run.thetas, every_step(run, STEPS)[run.steps], rtol=1e-8)


@pytest.mark.parametrize("rate", [1.0, 8.0, 30.0, 200.0])
def test_a_run_that_jumps_about_is_not_smoothed(rate):
    best = fitted("logistic", *points("logistic", 1, count=13), degree=5)
    run = trace(best, Learning("batch", rate), STEPS)
    assert_allclose(run.thetas, every_step(run, STEPS)[run.steps], rtol=1e-9, atol=1e-11)


@pytest.mark.parametrize("rule", ["batch", "stochastic"])
def test_short_cuts_allow_for_row_weights(rule):
    x, y = points("linear", 1, count=13)
    data = Data(x, y, 0, np.linspace(0.2, 1.8, 13))
    best = solver.fit(Problem(Model().replace(degree=7), Frame.of(Rect(), 1), data))
    run = trace(best, Learning(rule), STEPS)
    assert_allclose(run.thetas, every_step(run, STEPS)[run.steps], rtol=1e-10, atol=1e-12)


@pytest.mark.parametrize(("rule", "rate"), [("batch", 2.002), ("stochastic", 2.003)])
def test_a_long_run_ends_at_the_very_step_that_diverges(rule, rate):
    best = fitted("linear", [0.1, 0.2, 0.3], [1.0, 1.0, 1.0], degree=0)
    run = trace(best, Learning(rule, rate), MAX_STEPS)
    plain = every_step(run, STEPS)
    assert run.has_diverged and MAX_STORED < run.length == len(plain) - 1
    assert_allclose(run.theta_at(run.length), plain[-1], rtol=1e-10)


@pytest.mark.parametrize(
    ("kind", "rule", "rate"),
    [
        ("logistic", "batch", None),  # it comes to rest
        ("logistic", "batch", 14.0),  # it jumps to and fro
        ("poisson", "stochastic", None),  # each pass is like the last
        ("softmax", "batch", None),
    ],
)
def test_a_run_that_repeats_is_not_stepped_through(kind, rule, rate, taken):
    best = fitted(kind, *points(kind, 1, count=13), method="ridge", lam=1.0, textbook=True)
    run = trace(best, Learning(rule, rate), 3 * STEPS)
    assert len(taken) < STEPS and not run.has_stopped
    assert_array_equal(run.thetas, every_step(run, 3 * STEPS)[run.steps])


def test_a_run_is_worked_out_only_to_its_playhead_and_carries_on_from_there(taken):
    best = fitted("logistic", [-1.0, 1.0], [0, 1])  # the weights grow for ever
    first = trace(best, Learning("stochastic"), MAX_STEPS, playhead=5)
    assert (first.length, first.horizon, len(taken)) == (MAX_STEPS, MAX_STORED, MAX_STORED + 1)
    losses, later = first.losses.copy(), first.up_to(5000)
    assert later.horizon == 8000 and len(taken) < 8010
    assert_array_equal(later.thetas, every_step(later, 8000)[later.steps])
    assert_array_equal(later.losses, [later.loss_at(theta) for theta in later.thetas])
    taken.clear()
    assert later.up_to(5) is first and first.up_to(5000) is later and not taken
    assert_array_equal(first.losses, losses)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_perceptron_counts_its_updates_across_stages(classes):
    best = fitted("perceptron", *points("perceptron", 2, count=20, classes=classes))
    run = trace(best, Learning("perceptron"), 21_000)
    updates = [each for each in islice(run.iterate(run.start, 0), 21_000) if each[0] <= 21_000]
    assert run.updates == len(updates) > MAX_STORED
    for number in (10, len(updates) // 2, len(updates)):
        step, theta = updates[number - 1]
        assert run.updates_by(step) == number
        assert_array_equal(run.theta_at(step), theta)


def test_sequential_bayes_fits_its_path_only_for_those_who_ask(monkeypatch):
    best = fitted("linear", *points("linear", 1, count=12), method="bayes")
    sizes, fit = [], solver.fit
    monkeypatch.setattr(
        solver, "fit", lambda on, *rest: sizes.append(len(on.data)) or fit(on, *rest)
    )
    run = trace(best, Learning("sequential"), 12)
    fifth = run.fit_at(5)
    assert sizes == [5]
    assert run.with_path().steps == [*range(13)] and run.with_path() is run.with_path()
    assert_allclose(run.with_path().thetas[5], fifth.weights)


def test_a_run_reports_the_steps_so_far():
    best, heard = fitted("logistic", [-1.0, 1.0], [0, 1]), []

    def listen(share, so_far):
        if share in (0.25, 0.75):
            heard.append(so_far())

    with on_report(Trace, listen):
        run = trace(best, Learning("stochastic"), 4004)
    assert [each.horizon for each in heard] == [1001, 3003]
    for each in heard:
        assert_array_equal(each.thetas[-1], run.theta_at(each.horizon))
