"""The three-dimensional section, against the same vectors in all N dimensions."""

import numpy as np
import pytest
from pytest import approx

from glmviz.analysis.snapshot import solve
from glmviz.analysis.three_d.projection import section
from glmviz.fitting import Model, Rect
from glmviz.numerics.qr import BLOCK
from glmviz.scene import Points, Scene, choices, edits, hand_weights
from tests.scene.many import KINDS_OF_SCENE, scene_of

FITS = {
    "least squares": {},
    "ridge": {"method": "ridge", "lam": 2.0},
    "lasso": {"method": "lasso", "lam": 0.5, "textbook": True},
    "bayes": {"method": "bayes", "alpha": 5.0, "beta": 2.0},
}


def scene_with(points, **settings):
    random = np.random.default_rng(points)
    x, t = random.uniform(-1, 1, (2, points))
    return Scene(Points.at(x, 3 + 2 * t), Rect(-1, 1, 0, 6), Model().replace(**settings))


def section_of(scene, about_mean=False):
    snapshot = solve(scene)
    return section(snapshot.shown, snapshot.best.fit.data, about_mean)


def check(scene, about_mean=False):
    """Every length and angle is the true one, and the floor is at a right angle to the residual."""
    snapshot, found = solve(scene), section_of(scene, about_mean)
    data = snapshot.best.fit.data
    root = np.ones(len(data)) if data.weights is None else np.sqrt(data.weights)
    origin = np.average(data.y, weights=root**2) * about_mean
    Phi = root[:, None] * snapshot.fit.problem.basis.design(data.X)
    t, y = root * (data.y - origin), root * (snapshot.fit.predict(data.X) - origin)
    y_ml = Phi @ np.linalg.lstsq(Phi, t)[0]
    true = np.array([t, y, y_ml, *Phi.T[: len(found.columns)]])
    drawn = np.array([found.t, found.y, found.y_ml, *found.columns])
    assert drawn @ drawn.T == approx(true @ true.T, rel=1e-7, abs=1e-7)
    assert found.rank == np.linalg.matrix_rank(Phi)
    assert found.is_projection == np.allclose(y, y_ml, rtol=1e-9, atol=1e-9)
    if len(data) <= 3:
        assert drawn @ found.axes.T == approx(true, abs=1e-8)
    if len(data) > 3 or found.rank < 3:
        assert drawn[1:, min(found.rank, 2) :] == approx(0, abs=1e-8)
    hypotenuse, *sides = found.squares()
    assert hypotenuse == approx(sum(sides))
    return found


@pytest.mark.parametrize("fit", FITS)
@pytest.mark.parametrize("degree", [0, 1, 2, 5])
@pytest.mark.parametrize("points", [1, 2, 3, 4, 30, 2 * BLOCK + 1])
def test_lengths_and_angles_are_true(points, degree, fit):
    scene = scene_with(points, basis="polynomial", degree=degree, **FITS[fit])
    found = check(scene)
    if points <= 3 or degree <= 1:  # the span is there whole, so its columns are too
        assert len(found.columns) == min(degree + 1, 3)
    check(scene, about_mean=True)


@pytest.mark.parametrize("basis", ["gaussian", "sigmoid", "fourier"])
@pytest.mark.parametrize("points", [3, 30])
def test_any_basis_will_do(basis, points):
    check(scene_with(points, basis=basis, centres=4, degree=2))


@pytest.mark.parametrize("kind", KINDS_OF_SCENE)
def test_many_inputs_and_weighted_rows(kind):
    scene = scene_of(**KINDS_OF_SCENE[kind])
    if scene.model.is_linear_regression:
        check(scene)
        check(scene, about_mean=True)


@pytest.mark.parametrize("x", [[0.5] * 3, [0.5, 0.5, -1], [0.5] * 6, [0.5, -1] * 3])
def test_repeated_inputs_make_the_span_smaller(x):
    scene = scene_with(len(x), basis="polynomial", degree=3)
    assert check(scene.replace(points=Points.at(x, scene.points.y))).rank == len(set(x))


@pytest.mark.parametrize("points", [3, 12])
@pytest.mark.parametrize("degree", [1, 3])
def test_hand_weights_and_learning_runs_stay_in_the_span(points, degree):
    scene = scene_with(points, basis="polynomial", degree=degree)
    assert not check(hand_weights.set_weights(scene, np.ones(degree + 1))).is_projection
    for step in (0, 2):
        assert not check(scene.looking(step=step)).is_projection
        bayes = choices.choose_rule(choices.set_model(scene, **FITS["bayes"]), "sequential")
        assert not check(bayes.looking(step=step)).is_projection
    assert check(choices.choose_rule(scene, "newton").looking(step=1)).is_projection


def test_degree_20_beside_a_far_point_keeps_its_whole_span():
    scene = edits.add(scene_with(20, basis="polynomial", degree=20), 30.0, 1.0)
    found = section_of(scene)
    assert found.rank == 21 and found.squares()[2] == 0


@pytest.mark.parametrize("fit", ["least squares", "ridge"])
@pytest.mark.parametrize("degree", [0, 1, 2, 4])
@pytest.mark.parametrize("points", [3, 8])
def test_a_drag_moves_every_vector_smoothly(points, degree, fit):
    """The point passes the others, and takes t through the span."""
    scene = scene_with(points, basis="polynomial", degree=degree, **FITS[fit])
    scene = scene.replace(points=Points.at(np.linspace(-0.9, 0.9, points), scene.points.y))
    if degree + 1 >= points:  # an exact fit has no limit where two inputs meet
        path = [(-0.9, t) for t in np.linspace(-4, 8, 150)]
    else:
        path = np.linspace((-1, -4), (1, 8), 150)
    sections = [section_of(edits.move(scene, np.array([0]), x, t)) for x, t in path]
    places = np.array([[s.t, s.y, s.y_ml, *s.columns, *s.axes] for s in sections])
    assert 0 < np.abs(np.diff(places, axis=0)).max() < 0.25
