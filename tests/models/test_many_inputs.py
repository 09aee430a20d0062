"""Every model on many inputs and categories, and on degenerate tables."""

from dataclasses import replace
from itertools import product

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose

from glmviz.analysis import Assessment
from glmviz.fitting import KINDS, Data, Frame, InputNames, Reason, qr_cache, solver
from glmviz.fitting.model import METHODS
from glmviz.models import newton
from glmviz.models.bases import BASES
from tests.models.cases import framed, predicted, table

LAYOUTS = [(None, None, None), (3, None), (None, 2, None), (2, 3), (None, 3, None, None, 2, None)]
COMBINATIONS = [
    (kind, basis, method)
    for kind, basis, method in product(KINDS, BASES, METHODS)
    if method == "ml" or KINDS[kind].has_likelihood
]
LIKELIHOODS = [kind for kind in KINDS if KINDS[kind].has_likelihood]
INPUTS = (None, None, 3, None)
NAMES = InputNames(("a", "b", "group", "c"), ((), (), ("p", "q", "r"), ()))


def some_problem(number, kind, basis, method, count=120):
    """The combinations take the layouts, the weights and the units in turn."""
    inputs, textbook = LAYOUTS[number % 5], number % 7 == 3
    data = table(kind, inputs, count, number, weighted=number % 3 == 0)
    degree = 1 if basis == "fourier" else 2
    settings = {"basis": basis, "method": method, "degree": degree, "centres": 2, "lam": 0.3}
    return framed(kind, data, inputs, textbook=textbook, **settings), inputs


@pytest.mark.parametrize(("number", "combination"), list(enumerate(COMBINATIONS)), ids=str)
def test_warm_equals_cold_and_the_order_of_the_inputs_changes_nothing(number, combination):
    number += number // 5  # so that a layout does not keep to one method
    problem, _ = some_problem(number, *combination)
    first = solver.fit(problem)
    assert first.status in ("ok", "not_separable")
    X = problem.data.X.copy()
    X[0] = X[1]
    moved = replace(problem, data=replace(problem.data, X=X))
    warm, cold = solver.fit(moved, first), solver.fit(moved)
    assert (warm.status, warm.reasons) == (cold.status, cold.reasons)
    assert_allclose(predicted(warm), predicted(cold), rtol=2e-4, atol=2e-5)
    if problem.model.has_likelihood:
        frame = Frame(problem.frame.inputs[::-1], problem.frame.response)
        other = solver.fit(replace(moved, frame=frame, data=replace(problem.data, X=X[:, ::-1])))
        assert_allclose(predicted(other), predicted(cold), rtol=1e-3, atol=1e-3)


@pytest.mark.parametrize(("number", "combination"), list(enumerate(COMBINATIONS)), ids=str)
def test_degenerate_tables_get_a_finite_answer(number, combination):
    for count in (0, 1, 4, 25):
        problem, inputs = some_problem(number + count, *combination, count=count)
        numeric = problem.basis.terms.numeric
        if count == 25 and numeric:  # a copy of an input, or a constant one
            X = problem.data.X
            X[:, numeric[0]] = X[:, numeric[-1]] if len(numeric) > 1 else 7.0
            problem = replace(framed(combination[0], problem.data, inputs), model=problem.model)
        fit = solver.fit(problem)
        assert fit.status not in ("not_converged", "diverged"), count
        assert fit.status == "ok" or fit.message
        assert np.isfinite(fit.data_weights).all() and not np.isnan(predicted(fit)).any()


def spoiled(kind, spoil, **settings):
    data = table(kind, INPUTS, 150)
    data = spoil(data) or data
    return solver.fit(replace(framed(kind, data, INPUTS, **settings), names=NAMES))


def set_column(number, value):
    return lambda data: data.X[:, number].__setitem__(slice(None), value(data.X))


@pytest.mark.parametrize("kind", LIKELIHOODS)
@pytest.mark.parametrize(
    ("spoil", "degree", "words"),
    [
        (set_column(3, lambda X: 1990 + 0.3 * X[:, 0] - X[:, 1]), 1, '"a", "b", "c" are collinear'),
        (set_column(3, lambda X: 0.1 * X[:, 1]), 2, 'inputs "b", "c" are collinear'),
        (set_column(0, lambda X: X[:, 2] ** 2), 1, 'inputs "a", "group" are collinear'),
        (set_column(1, lambda X: 4.2), 1, '"b" is the same at every point'),
        (set_column(1, lambda X: np.arange(150) % 2), 2, '"b" has only 2 different values'),
        (lambda data: data[data.X[:, 2] != 1], 1, 'No training point has the level "q" of "group"'),
        (lambda data: data[data.X[:, 2] != 0], 1, 'No training point has the level "p" of "group"'),
    ],
)
def test_an_underdetermined_fit_names_its_cause(kind, spoil, degree, words):
    fit = spoiled(kind, spoil, degree=degree)
    assert fit.status == "underdetermined" and words in fit.message
    assert Assessment(fit, fit.data).standard_errors is None
    # Of the equally good fits it is the smallest, which a fading ridge also tends to.
    ridge = spoiled(kind, spoil, degree=degree, method="ridge", lam=1e-7)
    assert ridge.status == "ok"
    assert_allclose(fit.weights, ridge.weights, atol=2e-3)


def test_a_level_with_one_point_is_fitted_exactly():
    fit = spoiled("linear", set_column(2, lambda X: np.append(2, np.arange(149) % 2)))
    assert (fit.status, fit.reasons) == ("ok", (Reason.LONE_LEVEL,)) and '"r"' in fit.message
    assert predicted(fit)[0] == pytest.approx(fit.data.y[0])


@pytest.mark.parametrize("level", [0, 2])
@pytest.mark.parametrize(
    ("kind", "outcome", "reason"),
    [
        ("logistic", np.ones_like, Reason.LEVEL_OF_ONE_CLASS),
        ("softmax", np.ones_like, Reason.LEVEL_OF_ONE_CLASS),
        ("softmax", np.sign, Reason.LEVEL_LACKS_CLASS),
        ("poisson", np.zeros_like, Reason.LEVEL_OF_ZEROS),
        ("negative-binomial", np.zeros_like, Reason.LEVEL_OF_ZEROS),
    ],
)
def test_a_level_that_separates_is_named(kind, outcome, reason, level):
    fit = spoiled(kind, lambda d: replace(d, y=np.where(d.X[:, 2] == level, outcome(d.y), d.y)))
    assert (fit.status, fit.reasons[0]) == ("no_maximum", reason)
    assert f'level "{"pqr"[level]}" of "group"' in fit.message


def test_more_weights_than_rows_pass_through_every_point():
    inputs = (None,) * 40
    fit = solver.fit(framed("linear", table("linear", inputs, 20), inputs))
    assert (fit.status, fit.reasons) == ("underdetermined", (Reason.TOO_FEW_POINTS,))
    assert_allclose(predicted(fit), fit.data.y)


@pytest.mark.parametrize("noise", [1.0, 1e-2, 1e-4, 1e-6])
@pytest.mark.parametrize("count", [16, 700])
def test_nearly_collinear_inputs_keep_their_digits(noise, count):
    """As in NIST's Longley data, every input follows the year."""
    rng = np.random.default_rng(0)
    year = np.linspace(1947, 1962, count)[:, None]
    X = (year + 5 * noise * rng.normal(size=(count, 5))) * [1, 100, 3, 0.1, 1e4]
    y = X @ [1, 0.01, -1, 5, 1e-4] + rng.normal(size=count)
    fit = solver.fit(framed("linear", Data(X, y), (None,) * 5))
    with mpmath.workdps(60):
        Phi = mpmath.matrix(np.column_stack([np.ones(count), X]).tolist())
        exact = mpmath.lu_solve(Phi.T * Phi, Phi.T * mpmath.matrix(y.tolist()))
    assert_allclose(fit.data_weights, [float(w) for w in exact], rtol=1e-11 / noise)


@pytest.mark.parametrize("method", ["ml", "ridge", "lasso", "bayes"])
def test_the_normal_equations_agree_with_qr_through_a_drag(method, monkeypatch):
    problem = framed("linear", table("linear", INPUTS, 5000, weighted=True), INPUTS, method=method)
    X, last, used = problem.data.X, None, []
    moved, collinear = X.copy(), X.copy()
    moved[4500, 0], collinear[:, 3] = X[0, 0], 10 * X[:, 1] + 1e-6 * X[:, 3]
    for each in (X, moved, collinear, collinear.copy(), X, X[:4000]):
        asked = replace(problem, data=replace(problem.data[: len(each)], X=each))
        last = solver.fit(asked, last)
        used.append(last.solver_state.has_grams)
        with monkeypatch.context() as patch:
            patch.setattr(qr_cache, "cholesky_r", lambda gram: None)
            assert_allclose(predicted(last), predicted(solver.fit(asked)), rtol=1e-8)
    assert used[:4] == [True, True, False, False]


@pytest.mark.parametrize("kind", ["logistic", "poisson", "gamma", "softmax"])
def test_reused_hessians_reach_the_same_optimum(kind, monkeypatch):
    inputs = (None,) * 12 + (4,)
    problem = framed(kind, table(kind, inputs, 9000, weighted=kind == "poisson"), inputs)
    monkeypatch.setattr(newton, "COSTLY_HESSIAN", 0)
    quick = solver.fit(problem)
    monkeypatch.setattr(newton, "COSTLY_HESSIAN", np.inf)
    assert quick.status == "ok"
    assert_allclose(quick.weights, solver.fit(problem).weights, atol=1e-7)
