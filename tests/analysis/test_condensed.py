"""A sweep of very many condensed points, against the same sweep of the points themselves."""

import numpy as np
import pytest

from glmviz.analysis.sweeps import model_sizes, size_parameter, strength_parameter
from glmviz.analysis.sweeps.bias_variance import Experiment, sweep
from glmviz.analysis.sweeps.leave_one_out import folds_of
from glmviz.analysis.sweeps.path import path
from glmviz.fitting import Data, Frame, Model, Problem, Rect, solver
from glmviz.fitting.condensed import Condensed, condensed
from glmviz.fitting.qr_cache import reduce_points
from glmviz.models.bases import BASES
from glmviz.scene import Points, Scene, Source, edits
from glmviz.scene.generators import GENERATORS
from glmviz.scene.scene import Weighting
from glmviz.scene.split import split

N = 17_000
INPUTS = {
    "even": lambda random: random.uniform(-1, 1, N),
    "long tails": lambda random: random.standard_t(3, N),
    "seven values": lambda random: random.integers(7, size=N).astype(float),
    "sixteen values": lambda random: random.integers(16, size=N).astype(float),
    "a far point": lambda random: np.append(random.uniform(0, 1, N - 1), 50.0),
    "timestamps": lambda random: 1.7e9 + random.uniform(0, 1e5, N),
    "neighbouring numbers": lambda random: 1e15 + random.integers(30, size=N) / 8,
}


def scene_on(inputs, **settings):
    x = INPUTS[inputs](random := np.random.default_rng(0))
    y = np.sin(3 * (x - np.median(x)) / x.std()) + random.normal(0, 0.3, N)
    scene = Scene(Points.at(x, y), Rect(x.min(), x.max(), -2.0, 2.0), Model(**settings))
    return edits.hold_out(scene, 0.5)


def condense_nothing(monkeypatch):
    monkeypatch.setattr("glmviz.fitting.condensed.MIN_POINTS", np.inf)


def check(scene, monkeypatch, high=8, tolerance=1e-9):
    parameter = size_parameter(scene.model)._replace(high=high)
    with np.errstate(all="ignore"):
        quick = model_sizes.compare_sizes(scene, parameter)
        condense_nothing(monkeypatch)
        plain = model_sizes.compare_sizes(scene, parameter)
    assert isinstance(quick.problem.data, Condensed)
    for measure in ("log_evidence", "train", "test", "left_out"):
        wanted = pytest.approx(getattr(plain, measure), rel=tolerance, nan_ok=True)
        assert getattr(quick, measure) == wanted


@pytest.mark.parametrize("method", ["ml", "ridge", "lasso", "bayes"])
@pytest.mark.parametrize("basis", BASES)
def test_every_basis_and_method_gives_the_same_sweep(basis, method, monkeypatch):
    check(scene_on("even", basis=basis, method=method), monkeypatch)


@pytest.mark.parametrize(
    "settings",
    [{}, {"method": "ridge", "textbook": True}, {"basis": "gaussian", "method": "bayes"}],
)
@pytest.mark.parametrize("inputs", list(INPUTS)[1:])
def test_awkward_inputs_give_the_same_sweep(inputs, settings, monkeypatch):
    check(scene_on(inputs, **settings), monkeypatch, high=18, tolerance=1e-6)


def test_error_bars_give_the_same_sweep(monkeypatch):
    scene = scene_on("even", basis="gaussian", method="bayes")
    points = scene.points.replace(weight=np.random.default_rng(1).uniform(0.1, 2, N))
    check(scene.replace(points=points, weighting=Weighting("sd")), monkeypatch)


def test_the_folds_of_a_lasso_give_the_same_sweep(monkeypatch):
    scene = edits.hold_out(scene_on("even", basis="gaussian", method="lasso"), 0.0)
    assert isinstance(folds_of(split(scene).problem)[0].kept, Condensed)
    check(scene, monkeypatch)


def test_a_path_has_the_same_test_error(monkeypatch):
    scene = scene_on("long tails", basis="sigmoid", method="lq")
    quick = path(scene, parameter := strength_parameter(scene.model, N))
    condense_nothing(monkeypatch)
    assert quick.test == pytest.approx(path(scene, parameter).test, rel=1e-9)


def test_bias_and_variance_are_the_same_at_every_size(monkeypatch):
    model, frame = Model(basis="gaussian"), GENERATORS["sine"].frame
    arguments = (
        Experiment(Source("sine", N), frame, 3),
        model,
        size_parameter(model),
        np.arange(2, 9),
    )
    quick = sweep(*arguments)
    condense_nothing(monkeypatch)
    assert np.array(quick) == pytest.approx(np.array(sweep(*arguments)), rel=1e-8)


def problem_of(model, data=None):
    x = np.random.default_rng(0).uniform(-1, 1, N)
    return Problem(model, Frame.of(Rect(), 1), data or Data(x[:, None], np.sin(3 * x)))


def test_sharper_functions_than_the_pieces_suit_are_fitted_from_the_points():
    data, sharp = condensed(problem_of(Model(degree=3))), Model(basis="fourier", degree=20)
    problem = problem_of(sharp, data)
    assert data.at_nodes(problem.basis) is None
    assert (solver.fit(problem).weights == solver.fit(problem_of(sharp)).weights).all()


def test_functions_that_would_need_too_many_pieces_are_not_condensed():
    problem = problem_of(Model(basis="gaussian", centres=50, width=0.1))
    assert condensed(problem) is problem.data


def test_some_of_the_points_do_not_reuse_the_factor_of_them_all():
    model = Model(degree=3, method="ridge")
    whole = solver.fit(problem_of(model, data := condensed(problem_of(model))))
    some = problem_of(model, data[: N // 2])
    assert (reduce_points(some, some.basis, whole).R == reduce_points(some, some.basis).R).all()
