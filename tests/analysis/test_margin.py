"""The margin against a quadratic program, and the mistake bound against runs of the rule."""

import itertools

import numpy as np
import pytest
from pytest import approx
from scipy import optimize

from glmviz.analysis.data_space.margin import margin_lines, margin_of
from glmviz.analysis.snapshot import solve
from glmviz.fitting import Model
from glmviz.fitting.learning import trace
from glmviz.fitting.learning.rules import Learning
from glmviz.models import perceptron
from glmviz.scene import Scene, edits
from glmviz.scene.points import Points

BASES = [{"degree": 1}, {"degree": 2}, {"basis": "gaussian", "centres": 3}]
CASES = list(itertools.product(BASES, (2, 3), (False, True), (False, True)))


def separable(seed, classes, size=25, **settings):
    """A scene whose classes are those of random weights, less the points nearest to a tie."""
    rng, model = np.random.default_rng(seed), Model("perceptron", inputs=2, **settings)
    while True:
        X = rng.uniform(-1, 1, (2 * size, 2)) * (3, 1.5) + (0.5, 0)
        scene = edits.refit_frame(Scene(model=model, points=Points.at(*X.T)))
        Phi = features(model.basis_on(scene.frame_for()), model, X)
        z = Phi @ rng.normal(size=(Phi.shape[1], classes))
        kept = np.diff(np.sort(z))[:, -1].argsort()[size // 2 :]
        if len(set(y := z[kept].argmax(axis=1))) == classes:
            return scene.replace(points=Points.at(*X[kept].T, y))


def features(basis, model, X):
    Phi = np.array(basis.design(X))
    Phi[:, 0] = not model.through_origin
    return Phi


def signed_rows(fit):
    Phi, y, eye = features(fit.problem.basis, fit.model, fit.data.X), fit.data.y, np.eye(3)
    if fit.data.classes == 2:
        return Phi * (2.0 * y - 1)[:, None]
    pairs = [(n, k) for n in range(len(y)) for k in range(3) if k != y[n]]
    return np.array([np.kron(eye[y[n]] - eye[k], Phi[n]) for n, k in pairs])


@pytest.mark.parametrize("basis, classes, held, textbook", CASES)
def test_gamma_is_the_best_margin_of_any_unit_theta(basis, classes, held, textbook):
    fit = solve(separable(1, classes, through_origin=held, textbook=textbook, **basis)).fit
    margin, A = margin_of(fit), signed_rows(fit)
    least = optimize.minimize(
        lambda w: (w @ w, 2 * w),
        np.zeros(A.shape[1]),
        jac=True,
        constraints=optimize.LinearConstraint(A, lb=1),
        options={"maxiter": 1000},
    )
    assert margin.gamma == approx(least.fun**-0.5, rel=1e-4)
    assert np.linalg.norm(margin.best) == approx(1)
    assert (A @ margin.best.ravel()).min() == approx(margin.gamma)
    assert np.linalg.norm(A, axis=1).max() == approx(margin.R * (classes - 1) ** 0.5)


@pytest.mark.parametrize("basis, classes, held, textbook", CASES)
def test_no_run_exceeds_its_bound(basis, classes, held, textbook):
    rng = np.random.default_rng(0)
    for seed in range(6):
        fit = solve(
            separable(seed, classes, 8, through_origin=held, textbook=textbook, **basis)
        ).fit
        margin = margin_of(fit)
        for size in (0, 0.1, 30):
            start = tuple(size * rng.normal(size=margin.best.size))
            learning = Learning(rate=10 ** rng.uniform(-1, 1), shuffle=True, start=start)
            run = trace.trace(fit, learning, 1_000_000, seed)
            first = run.start.reshape(margin.best.shape)
            bound = perceptron.mistake_bound(margin.R, margin.gamma, margin.best, first, run.rate)
            assert run.has_stopped and run.updates <= bound
            if not size:
                assert bound == approx((classes - 1) * (margin.R / margin.gamma) ** 2)


def test_the_bound_is_reached_by_orthogonal_points_and_nearly_from_a_bad_start():
    Phi, y, best = np.eye(9), np.zeros(9, bool), -np.ones(9) / 3
    assert len([*perceptron.train(np.zeros(9), Phi, y)]) == 9
    assert perceptron.mistake_bound(1, 1 / 3, best, 0 * best) == approx(9)
    start = -30 * best
    updates = len([*perceptron.train(start, Phi, y)])
    assert 9 < updates <= perceptron.mistake_bound(1, 1 / 3, best, start) < 2 * updates


@pytest.mark.parametrize("basis, classes, held, textbook", CASES)
def test_the_lines_are_where_the_printed_numbers_are_reached(basis, classes, held, textbook):
    scene = separable(2, classes, through_origin=held, textbook=textbook, **basis)
    fit = solve(scene).fit
    lines = margin_lines(fit, scene.frame.grown(1.2), scene.slice)
    rim, edges = (
        features(fit.problem.basis, fit.model, line[~np.isnan(line[:, 0])])
        for line in (lines.rim, lines.edges)
    )
    z = edges @ lines.margin.best.T
    leads = np.abs(z) if classes == 2 else np.diff(np.sort(z))[:, -1]
    assert len(edges) and np.median(leads) == approx(lines.margin.gamma, rel=0.02)
    assert np.linalg.norm(rim, axis=1) == approx(lines.margin.R, rel=0.01)


@pytest.mark.parametrize(
    "x, y, labels, held",
    [
        ([-1, 1, -1, 1], [-1, 1, 1, -1], [0, 0, 1, 1], False),
        ([0.5, 0.5], [0.2, 0.2], [0, 1], False),
        ([0, 1], [0, 0], [1, 0], True),  # the rule stops, since a score of 0 counts as 1
        ([0, 0], [0, 0], [0, 1], True),
    ],
)
def test_classes_that_touch_or_overlap_have_no_margin(x, y, labels, held):
    model = Model("perceptron", inputs=2, through_origin=held)
    assert margin_of(solve(Scene(model=model, points=Points.at(x, y, labels))).fit).best is None


def test_updates_are_counted_between_the_stored_steps(monkeypatch):
    monkeypatch.setattr(trace, "MAX_STORED", 8)
    points = Points.at([-1, 1, -1, 1, 0.3], [-1, 1, 1, -1, 0.5], [0, 0, 1, 1, 0])
    fit = solve(Scene(model=Model("perceptron", inputs=2), points=points)).fit
    run = trace.trace(fit, Learning(), 101)
    changes = np.diff([run.theta_at(step) for step in range(102)], axis=0).any(axis=1)
    assert run.stride > 2
    assert [run.updates_by(step) for step in range(102)] == [0, *changes.cumsum()]
