import mpmath
import numpy as np
import pytest
from sklearn.linear_model import Lasso, LogisticRegression, Ridge

from glmviz.analysis.snapshot import solve
from glmviz.analysis.sweeps import SweepParameter, strength_parameter, without_parameter
from glmviz.analysis.sweeps.path import path
from glmviz.fitting.data import Rect
from glmviz.fitting.model import Model
from glmviz.models.bases import BASES
from glmviz.scene import edits, generators
from glmviz.scene.points import Points
from glmviz.scene.scene import Scene


def scene_of(name, **settings):
    scene = edits.hold_out(generators.generate(Scene(), name), 0.25)
    return scene.replace(model=scene.model.replace(**settings))


def path_of(scene):
    parameter = strength_parameter(scene.model, len(scene.points))
    with np.errstate(all="ignore"):
        return path(without_parameter(scene, parameter), parameter)


def rows_of(scene, is_test):
    points = scene.points[scene.points.test == is_test]
    x = np.column_stack((points.x, points.y)[: scene.model.inputs])
    return scene.model.basis_on(scene.frame_for()).design(x)[:, 1:], points


@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_weights_and_errors_match_scikit_learn(method):
    scene = scene_of("sine", basis="gaussian", centres=6, method=method)
    found, half = path_of(scene), scene.frame.vertical.half
    (design, train), (test_design, test) = rows_of(scene, False), rows_of(scene, True)
    for at in np.flatnonzero(np.isin(found.places, (-4, -1, 1, 3))):
        lam = np.exp(found.places[at])
        lasso = Lasso(lam / 2 / len(train), tol=1e-13, max_iter=10**6)
        peer = (Ridge(lam) if method == "ridge" else lasso).fit(design, train.y / half)
        assert found.weights[at] == pytest.approx([peer.intercept_, *peer.coef_], abs=1e-6)
        assert list(found.weights[at, 1:] == 0) == list(peer.coef_ == 0)
        for errors, rows, on in ((found.train, design, train), (found.test, test_design, test)):
            rmse = np.sqrt(np.mean((half * peer.predict(rows) - on.y) ** 2))
            assert errors[at] == pytest.approx(rmse, rel=1e-5)


def test_a_classifier_matches_scikit_learn():
    scene = scene_of("moons", degree=2, method="ridge")
    found = path_of(scene)
    (design, train), (test_design, test) = rows_of(scene, False), rows_of(scene, True)
    at = list(found.places).index(-1)
    peer = LogisticRegression(C=np.e, tol=1e-12, solver="newton-cg").fit(design, train.label)
    assert found.weights[at] == pytest.approx([*peer.intercept_, *peer.coef_[0]], abs=1e-5)
    own = peer.predict_proba(test_design)[np.arange(len(test)), test.label]
    assert found.test[at] == pytest.approx(-np.log(own).mean(), rel=1e-5)


AWKWARD = {
    "even": np.linspace(-1, 1, 12),
    "cluster": np.append(np.linspace(0.3, 0.31, 11), -1.0),
    "far point": np.append(np.linspace(-1, 1, 11), 300.0),
    "one point": np.array([0.4]),
    "repeated": np.repeat([0.1, 0.5], 4),
}


@pytest.mark.parametrize("x", AWKWARD.values(), ids=AWKWARD)
@pytest.mark.parametrize("basis", BASES)
@pytest.mark.parametrize(
    "settings",
    [
        {"method": "ridge"},
        {"method": "ridge", "textbook": True},
        {"method": "bayes", "beta": 50.0},
    ],
)
def test_it_agrees_with_the_fit_at_the_marker(x, basis, settings):
    y = np.random.default_rng(0).normal(size=len(x))
    scene = Scene(Points.at(x, y), Rect(-1, 1, -3, 2), Model(basis=basis, degree=15, **settings))
    found = path_of(scene)
    for at in (0, len(found.places) // 2, -1):
        best = solve(
            scene.replace(model=found.parameter.model_at(scene.model, found.places[at]))
        ).best
        size = np.abs(best.fit.weights).max()
        assert found.weights[at] == pytest.approx(best.fit.weights, abs=1e-5 * size)
        assert found.train[at] == pytest.approx(best.train.rmse, rel=1e-5, abs=1e-9)


def test_new_draws_stand_in_for_test_points_and_never_enter_the_fit():
    scene = generators.generate(Scene(), "sine").replace(model=Model(degree=3, method="ridge"))
    found, bare = path_of(scene), path_of(scene.replace(source=None))
    assert (found.weights == bare.weights).all()
    assert np.isnan(bare.test).all()
    assert found.test.min() == pytest.approx(0.33, abs=0.04)  # the noise is 0.3


def test_a_lasso_weight_is_drawn_at_zero_wherever_the_fit_has_it_there():
    scene = generators.generate(Scene(), "sine").replace(model=Model(degree=5, method="lasso"))
    found = path_of(scene)
    for place in np.linspace(-5, 3, 60):
        zeros = solve(scene.replace(model=scene.model.replace(lam=np.exp(place)))).fit.weights == 0
        drawn = np.array([np.interp(place, found.places, line) for line in found.weights.T])
        assert np.abs(drawn[zeros]).max(initial=0) < 0.03


@pytest.mark.parametrize(("size", "degree"), [(10, 9), (6, 9), (30, 20)])
def test_tiny_penalties_on_raw_powers_match_extended_precision(size, degree):
    scene = scene_of("sine", basis="polynomial", degree=degree, method="ridge", textbook=True)
    scene = generators.redraw(edits.hold_out(scene, 0), scene.source.replace(size=size, even=True))
    found = path(scene, SweepParameter("lam", "λ", -40, 7))
    with mpmath.workdps(60):
        Phi = mpmath.matrix(
            [[mpmath.mpf(x) ** j for j in range(degree + 1)] for x in scene.points.x]
        )
        t = mpmath.matrix(scene.points.y)
        for at in np.flatnonzero(np.isin(found.places, (-40, -30, -18))):
            A = Phi.T * Phi + mpmath.exp(found.places[at]) * mpmath.eye(degree + 1)
            w = mpmath.lu_solve(A, Phi.T * t)
            exact, rmse = np.array(list(w), float), float(mpmath.norm(Phi * w - t)) / size**0.5
            assert found.weights[at] == pytest.approx(exact, abs=1e-4 * np.abs(exact).max())
            assert found.train[at] == pytest.approx(rmse, abs=1e-6)
