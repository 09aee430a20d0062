import numpy as np
import pytest
from sklearn.linear_model import Ridge

from glmviz.analysis.sweeps import bias_variance, size_parameter, strength_parameter
from glmviz.analysis.sweeps.bias_variance import Experiment, decompositions, predictions
from glmviz.fitting import solver
from glmviz.fitting.model import Model
from glmviz.scene import generators
from glmviz.scene.generators import GENERATORS
from glmviz.scene.scene import Scene, Source

SINE, FRAME = Source("sine", 25, 0.3), GENERATORS["sine"].frame
PRML = Model(basis="gaussian", centres=24, width=1.3, method="ridge", textbook=True)


def prml_study(log_lam):
    return decompositions(
        SINE, FRAME, PRML.replace(lam=np.exp(log_lam)), strength_parameter(PRML, 25)
    )[0]


def test_the_terms_match_a_loop_over_scikit_learn():
    def bumps(x):
        s = 1.3 / 23
        return np.c_[
            np.ones(len(x)), np.exp(-((x[:, None] - np.linspace(0, 1, 24)) ** 2) / 2 / s**2)
        ]

    found, experiment = prml_study(0.0), bias_variance.cached_experiment(SINE, FRAME, 100)
    peers = [Ridge(1.0, fit_intercept=False).fit(bumps(s.x), s.y) for s in experiment.sets]
    fits = np.array([peer.predict(bumps(found.x)) for peer in peers])
    noise = np.random.default_rng(SINE.seed + 2**41).normal(0, 0.3, (bias_variance.TEST_DRAWS, 200))
    targets = np.sin(2 * np.pi * found.x) + noise
    expected = (
        np.mean((fits.mean(axis=0) - np.sin(2 * np.pi * found.x)) ** 2),
        np.mean((fits - fits.mean(axis=0)) ** 2),
        np.mean([np.mean((fit - targets) ** 2) for fit in fits]),
    )
    assert [len(points) for points in experiment.sets] == [25] * 100
    assert found.fits == pytest.approx(fits)
    assert found.current == pytest.approx(expected)
    assert [np.interp(0, found.places, part) for part in found.swept] == pytest.approx(expected)


def test_it_reproduces_prml_figures_3_5_and_3_6():
    stiff, best, loose = (prml_study(log_lam) for log_lam in (2.6, -0.31, -2.4))
    assert stiff.current.bias > 10 * stiff.current.variance
    assert loose.current.variance > 10 * loose.current.bias
    for errors in (best.swept.bias + best.swept.variance, best.swept.test):
        assert best.places[errors.argmin()] == pytest.approx(-0.31, abs=0.35)
    assert best.current.test == pytest.approx(0.12, abs=0.01)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("sine", {"basis": "gaussian", "method": "ridge", "lam": 0.5}),
        ("sine", {"degree": 3, "method": "lasso"}),
        ("line", {"degree": 0}),
        ("counts", {"method": "bayes", "alpha": 30.0}),
        ("waiting-times", {"degree": 0}),
        ("outcomes", {"method": "ridge", "lam": 3.0}),
    ],
)
def test_the_parts_add_up_to_the_measured_test_error(name, settings):
    scene = generators.generate(Scene(), name)
    experiment = Experiment(scene.source, scene.frame, 25)
    bias, variance, test = experiment.error_terms(
        predictions(experiment, scene.model.replace(**settings), {})
    )
    assert min(bias, variance) > 0
    assert bias + variance > 0.1 * test
    assert bias + variance + experiment.noise == pytest.approx(test, rel=0.01)


def test_the_parts_add_up_all_along_the_prml_sweep():
    found = prml_study(0.0)
    bias, variance, test = (part[found.places >= -3] for part in found.swept)
    assert bias + variance + 0.3**2 == pytest.approx(test, rel=0.005)


@pytest.mark.parametrize("size", [1, 8, 3000])
@pytest.mark.parametrize(
    "model",
    [
        Model(degree=20, method="ridge", lam=1e-8),
        Model(basis="sigmoid", method="bayes", alpha=2.0, beta=25.0),
    ],
)
def test_the_shared_svd_gives_the_ordinary_fits(model, size):
    frame = FRAME.grown(1.3)
    experiment = Experiment(SINE.replace(size=size), frame, 5)
    for row, problem in zip(
        predictions(experiment, model, {}), experiment.problems(model), strict=True
    ):
        fit = solver.fit(problem)
        assert row == pytest.approx(fit.mean(fit.features.design(experiment.x[:, None])), abs=1e-5)


def test_a_bias_lost_in_the_variance_is_known_to_be():
    (found,) = decompositions(SINE, FRAME, Model(), size_parameter(Model()))
    is_blurred = found.hides_bias(found.swept.variance)
    assert not is_blurred[:6].any()
    assert is_blurred[15:].all()
