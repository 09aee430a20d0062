"""What holds for every family × basis × method, and every status."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import glmviz
from glmviz import checkpoints
from glmviz.fitting import solver
from glmviz.fitting.data import Rect
from glmviz.fitting.model import METHODS
from glmviz.fitting.reasons import Reason
from glmviz.models.bases import BASES
from tests.models.cases import LIKELIHOODS, MODELS, SHAPES, fitted, points, predicted, problem

COMBINATIONS = [
    (kind, inputs, basis, method)
    for kind, inputs in MODELS
    for basis in BASES
    for method in (["ml"] if kind == "perceptron" else METHODS)
]
every_model = pytest.mark.parametrize(("kind", "inputs", "basis", "method"), COMBINATIONS)


@every_model
def test_hard_points_get_a_finite_answer(kind, inputs, basis, method):
    sets = [(shape, 12) for shape in SHAPES] + [("scattered", count) for count in (0, 1, 2)]
    for seed, (shape, count) in enumerate(sets):
        if kind == "perceptron" and shape in ("clusters", "collinear", "outlier"):
            count = 4  # with more, the rule runs long
        x, y = points(kind, inputs, shape, count, seed)
        textbook = seed % 3 == 1
        x = x * (1 if textbook else (1e-9, 1e9)[seed % 2])
        settings = {"basis": basis, "method": method, "degree": 2, "centres": 3}
        fit = glmviz.fit(x, y, model=kind, textbook=textbook, **settings)
        assert fit.status not in ("not_converged", "diverged"), (shape, count)
        assert fit.status == "ok" or fit.message
        assert (fit.status == "empty") == (count == 0)
        assert np.isfinite(fit.weights).all()
        if count:
            found = fit.predict(x)
            assert np.isfinite(found).all()
            assert fit.metrics
            if found.ndim == 2:
                assert_allclose(found.sum(axis=1), 1)


@every_model
def test_a_warm_fit_equals_a_cold_one(kind, inputs, basis, method):
    settings = {"basis": basis, "method": method, "degree": 2, "centres": 3}
    x, y = points(kind, inputs, count=50)
    last = fitted(kind, x, y, **settings)
    for place in (x[0] + 0.01, -x[0], 25 * x[0], x[0].copy()):  # a nudge, across, far, and back
        x[0] = place
        last = solver.fit(problem(kind, x, y, **settings), last)
        cold = fitted(kind, x, y, **settings)
        assert (last.status, last.message) == (cold.status, cold.message)
        assert_allclose(predicted(last, x[1:]), predicted(cold, x[1:]), rtol=1e-4, atol=1e-5)


def test_a_warm_fit_after_a_change_of_model_equals_a_cold_one():
    rng, last = np.random.default_rng(0), None
    for number in rng.permutation(len(COMBINATIONS)):
        kind, inputs, basis, method = COMBINATIONS[number]
        x, y = points(kind, inputs)
        asked = problem(kind, x, y, basis=basis, method=method, centres=2, degree=int(number % 3))
        last = solver.fit(asked, last)
        assert_allclose(predicted(last), predicted(solver.fit(asked)), rtol=1e-4, atol=1e-5)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize(("kind", "inputs"), LIKELIHOODS)
def test_order_and_units_change_no_prediction(kind, inputs, basis, method):
    settings = {"model": kind, "basis": basis, "method": method, "degree": 2, "centres": 2}
    x, y = points(kind, inputs, SHAPES[len(basis + method + kind) % 5], count=60)
    plain = glmviz.fit(x, y, **settings).predict(x)
    assert_allclose(glmviz.fit(x[::-1], y[::-1], **settings).predict(x), plain, 1e-4, 1e-5)
    for moved in (1e-9 * x, 1e9 * (x + 2000)):
        assert_allclose(glmviz.fit(moved, y, **settings).predict(moved), plain, 1e-4, 1e-5)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("basis", BASES)
def test_a_new_point_never_widens_the_band(basis, shape):
    x, y = points("linear", 1, shape, count=10)
    spreads = []
    for seen in range(11):
        settings = {"basis": basis, "degree": 5, "method": "bayes", "alpha": 4.0, "beta": 100.0}
        fit = fitted("linear", x[:seen], y[:seen], **settings)
        spreads.append(fit.score_variance(fit.features.design(np.linspace(-1.5, 1.5, 31)[:, None])))
    assert (np.diff(np.log(spreads), axis=0) < 1e-7).all()


@pytest.mark.parametrize("textbook", [False, True])
@pytest.mark.parametrize("inputs", [1, 2])
@pytest.mark.parametrize("basis", BASES)
def test_a_steady_stand_in_spans_the_same_curves(basis, inputs, textbook):
    x, y = points("logistic", inputs)
    asked = problem("logistic", x + 2, y, Rect(1, 4, 0, 3), basis=basis, degree=4)
    plain = asked.model.replace(textbook=textbook).basis_on(asked.frame)
    conditioned = plain.conditioned(asked.data.X)
    same = plain.design(asked.data.X) @ conditioned.weights_matrix()
    assert_allclose(conditioned.design(asked.data.X), same, atol=1e-9)


SQUARE = [[0, 0], [1, 1], [0, 1], [1, 0]]


@pytest.mark.parametrize(
    ("x", "y", "flags", "status", "said"),
    [
        ([0, 1, 2], [1, 3, 2], {}, "ok", ""),
        ([0, 1, 2], [1.5, 3, 2], {"model": "poisson"}, "ok", "they are not counts"),
        ([], [], {}, "empty", Reason.EMPTY.value),
        ([], [], {"method": "bayes"}, "empty", Reason.PRIOR_ONLY.value),
        ([1, 2], [0, -1], {"model": "gamma"}, "empty", Reason.EMPTY.value),
        (SQUARE, [0, 1, 0, 1], {}, "no_maximum", Reason.SEPARABLE.value),
        ([0, 1, 1, 2], [0, 0, 1, 1], {}, "no_maximum", Reason.PARTLY_SEPARABLE.value),
        (SQUARE, [0, 0, 0, 0], {}, "no_maximum", Reason.ONE_CLASS.value),
        (SQUARE, [0, 0, 0, 0], {"model": "softmax"}, "no_maximum", Reason.ONE_CLASS.value),
        ([0, 1, 2], [4, 0, 0], {"model": "poisson"}, "no_maximum", Reason.ZERO_COUNTS.value),
        ([0, 1, 2], [0, 4, 0], {"model": "poisson"}, "ok", ""),
        ([3], [2], {}, "underdetermined", "1 point cannot fix 2 weights"),
        ([3, 3, 3], [0, 1, 1], {}, "underdetermined", "fix only 1 of the 2 weights"),
        (
            SQUARE,
            [0, 0, 1, 1],
            {"model": "perceptron"},
            "not_separable",
            Reason.NOT_SEPARABLE.value,
        ),
        (
            [1e90, 2e90],
            [1, 2],
            {"degree": 20, "method": "lasso", "textbook": True},
            "not_converged",
            "",
        ),
        ([0, 1, 2], [1, 3, 2], {"steps": 100, "rate": 50}, "diverged", "smaller rate"),
    ],
)
def test_status(x, y, flags, status, said):
    fit = glmviz.fit(x, y, **flags)
    assert fit.status == status
    assert said in fit.message
    assert fit.message or (status, said) == ("ok", "")


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("kind", "inputs"), MODELS)
def test_a_fit_can_be_interrupted(kind, inputs, method):
    def stop():
        raise InterruptedError

    with checkpoints.on_checkpoint(stop), pytest.raises(InterruptedError):
        fitted(kind, *points(kind, inputs), method=method)
