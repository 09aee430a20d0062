"""`glmviz.fit` on plain arrays skips the scene, and must answer as it does with one."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import glmviz
from glmviz import api
from glmviz.errors import InputError
from glmviz.files.plain_arrays import plain_problem
from tests.models.cases import predicted, table

FLAGS = [{}, {"degree": 2, "method": "ridge", "lam": 0.1}, {"basis": "sigmoid", "method": "bayes"}]


def outcome(x, y, flags):
    try:
        fit = glmviz.fit(x, y, **flags)
    except InputError as error:
        return str(error), []
    texts = fit.model, fit.status, fit.message, fit.classes, fit.n, fit.skipped, fit.notes
    numbers = fit.weights, fit.standard_errors, fit.weight_intervals, fit.predict(x)
    numbers += (list(fit.metrics.values()),)
    return (*texts, fit.terms, list(fit.metrics)), [each for each in numbers if each is not None]


def assert_agrees(monkeypatch, x, y, **flags):
    texts, numbers = outcome(x, y, flags)
    with monkeypatch.context() as patch:
        patch.setattr(api, "plain_problem", lambda *arguments: None)
        wanted_texts, wanted = outcome(x, y, flags)
    assert texts == wanted_texts
    for found, each in zip(numbers, wanted, strict=True):
        assert_allclose(found, each, rtol=1e-7, atol=1e-9)


@pytest.mark.parametrize("flags", FLAGS, ids=str)
@pytest.mark.parametrize("inputs", [1, 2, 5])
@pytest.mark.parametrize("kind", ["linear", "logistic", "softmax", "poisson", "gamma"])
def test_it_agrees_with_the_scene(kind, inputs, flags, monkeypatch):
    data = table(kind, (None,) * inputs)
    assert plain_problem(data.X, data.y, {"model": kind, **flags})
    assert_agrees(monkeypatch, data.X.squeeze(), data.y, model=kind, **flags)


@pytest.mark.filterwarnings("ignore:.*makes no difference")
@pytest.mark.parametrize("kind", ["linear", "logistic", "softmax", "gamma"])
def test_awkward_arrays_and_keywords_agree_too(kind, monkeypatch):
    data = table("softmax", (None,) * 3, 30)
    x, y = data.X, data.y
    gap, huge, constant, twice = (x.copy() for _ in range(4))
    gap[3, 1], huge[0, 0], constant[:, 2], twice[:, 0] = np.nan, 1e200, 4, x[:, 1]
    for each in (gap, huge, constant, twice, (100 * x).astype(int), x.astype("f4"), x + 1e9):
        assert_agrees(monkeypatch, each, y % 2 + (kind == "gamma"), model=kind)
    for each in (y, 2 * y, y - 1, y / 2, 0 * y, y + 256, 1.0 * (y > 0), y[:-1]):
        assert_agrees(monkeypatch, x, each, model=kind)
    for flags in ({"lam": 1}, {"degree": -1}, {"inputs": 2}, {"steps": 2}, {"log": 1}):
        assert_agrees(monkeypatch, x, y % 2 + (kind == "gamma"), model=kind, **flags)
    assert_agrees(monkeypatch, x[:, :2], y % 2, model=kind, degree=9)


@pytest.mark.parametrize("kind", ["linear", "logistic", "softmax"])
def test_a_model_that_is_left_out_is_chosen_alike(kind, monkeypatch):
    data = table(kind, (None,) * 3)
    assert (plain_problem(data.X, data.y, {}) is not None) == (kind == "linear")
    assert_agrees(monkeypatch, data.X, data.y)


def test_the_fit_keeps_its_own_copy():
    data = table("linear", (None,) * 4)
    x, y = np.asfortranarray(data.X), data.y.copy()
    fit = glmviz.fit(x, y, model="linear")
    x[:], y[:] = 0, 0
    assert fit.metrics == glmviz.fit(data.X, data.y, model="linear").metrics


@pytest.mark.parametrize("kind", ["linear", "logistic", "softmax"])
def test_a_plane_predicts_the_same_without_its_design(kind):
    data = table(kind, (None,) * 6)
    fit = glmviz.fit(data.X, data.y, model=kind)._fit
    assert_allclose(fit.predict(data.X), predicted(fit))
    assert_allclose(fit.scores(data.X), fit.coefficients @ fit.features.design(data.X).T)
