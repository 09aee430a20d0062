"""The equivalent kernel, against exact arithmetic and against refits with one target moved."""

import mpmath
import numpy as np
import pytest
from pytest import approx

from glmviz.analysis.probing.kernel import (
    kernel_on_line,
    kernel_on_plane,
    kernel_probe,
    smoother,
    weighted_sum,
)
from glmviz.analysis.snapshot import solve
from glmviz.fitting import Model, Rect
from glmviz.scene import Points, Scene, choices, edits, generators, row_weights
from tests.scene.many import scene_of

METHODS = [
    {"method": "ml"},
    {"method": "ridge", "lam": 0.0},
    {"method": "ridge", "lam": 0.1},
    {"method": "ridge", "lam": 0.1, "textbook": True},
    {"method": "lq", "q": 2.0, "lam": 0.1},
    {"method": "bayes", "alpha": 2.0, "beta": 5.0},
    {"method": "bayes", "alpha": 2.0, "beta": 5.0, "textbook": True},
]


def years(x, **model):
    """Points whose frame is far from the origin on both axes."""
    x = np.asarray(x, float)
    t = 500 + 40 * np.sin(7 * x + np.arange(len(x)))
    return Scene(Points.at(3 + x, t), Rect(2, 4, 450, 560), Model(**model))


def with_bars(scene):
    scene = row_weights.add_error_bars(scene)
    sds = np.linspace(1, 9, len(scene.points))
    return scene.replace(points=scene.points.replace(weight=sds))


SCENES = {
    "cubic": years(np.linspace(-0.9, 0.8, 9), degree=3),
    "bumps": years(np.linspace(-0.9, 0.8, 14), basis="gaussian", centres=6),
    "one point": years([0.3], degree=2),
    "too few": years([-0.5, 0.1, 0.6], degree=5),
    "duplicates": years([-0.5, -0.5, 0.6, 0.6, 0.6], basis="sigmoid", centres=4),
    "error bars": with_bars(years(np.linspace(-0.9, 0.8, 9), degree=2)),
}


def sum_at(scene, x=3.35, y=0.2):
    return weighted_sum(smoother(solve(scene)), kernel_probe(scene, (x, y)))


@pytest.mark.parametrize("method", METHODS, ids=str)
@pytest.mark.parametrize("case", SCENES)
def test_each_k_is_how_far_the_prediction_follows_its_target(case, method):
    scene = choices.set_model(SCENES[case], **method)
    found, x, t = sum_at(scene), scene.points.x, scene.points.y
    for n, k in enumerate(found.k):
        moved = solve(edits.move(scene, np.array([n]), x[n], t[n] + 10)).fit
        assert moved.predict(np.array([[3.35]]))[0] - found.prediction == approx(10 * k, abs=1e-6)
    assert found.value == approx(found.prediction)
    assert found.offset + found.k @ (t - found.offset) == approx(found.prediction)
    assert found.sums_to_one == (abs(found.k.sum() - 1) < 1e-9)
    assert found.offset == (505 if method == METHODS[-2] else 0)


@pytest.mark.parametrize("method", METHODS, ids=str)
def test_the_sum_is_the_prediction_on_a_plane_and_on_a_slice(method):
    for scene in generators.generate(Scene(), "hill"), scene_of():
        scene = choices.set_model(scene, **method)
        x, y = scene.frame.horizontal.to_data(0.3), scene.frame.vertical.to_data(-0.2)
        found, fit = sum_at(scene, x, y), solve(scene).fit
        there = fit.predict(scene.slice.inputs(np.array([[x, y]])))[0]
        assert found.offset + found.k @ (fit.data.y - found.offset) == approx(there)


@pytest.mark.parametrize("textbook", [False, True])
@pytest.mark.parametrize("lam", [0.0, 1e-9, 1e-2])
@pytest.mark.parametrize("far", [[], [6.0]])
def test_degree_twenty_agrees_with_exact_arithmetic(lam, textbook, far):
    x = np.append(np.random.default_rng(1).uniform(0, 1, 30), far)
    model = Model(degree=20, method="ridge", lam=lam, textbook=textbook)
    found = sum_at(Scene(Points.at(x, np.sin(6 * x)), Rect(0, 1, -1, 1), model), 0.4)
    with mpmath.workdps(150):
        u = [mpmath.mpf(v) if textbook else 2 * mpmath.mpf(v) - 1 for v in [*x, 0.4]]
        powers = mpmath.matrix([[v**j for j in range(21)] for v in u])
        Phi, penalty = powers[: len(x), :], mpmath.diag([lam * textbook] + [lam] * 20)
        exact = Phi * mpmath.lu_solve(Phi.T * Phi + penalty, powers[len(x), :].T)
    assert found.k == approx([float(k) for k in exact], abs=1e-6)
    assert found.value == approx(found.prediction, abs=1e-6)


def test_under_bayes_the_image_is_beta_times_the_covariance_of_sampled_curves():
    scene = choices.set_model(SCENES["bumps"], **METHODS[-1])
    result = solve(scene).shown
    found = kernel_on_line(result, kernel_probe(scene, None), scene.frame, scene.slice, True, True)
    x = np.linspace(2, 4, len(found.image.k))
    curves = result.fit.samples(100_000, 0) @ result.fit.features.design(x[:, None]).T
    assert found.image.k == approx(5 * np.cov(curves.T), abs=0.02 * found.image.k.max())
    assert [curve.x for curve in found.curves] == approx([3.6, 3, 2.4])
    for curve in found.curves:
        row = [np.interp(curve.x, x, column) for column in found.image.k.T]
        assert np.interp(x, curve.x_prime, curve.k) == approx(row, abs=0.01)


def test_the_points_lie_on_the_curve_and_on_the_plane():
    scene = SCENES["too few"]
    probe = kernel_probe(scene, (3.35, 0))
    found = kernel_on_line(solve(scene).shown, probe, scene.view, scene.slice, False, False)
    (curve,) = found.curves
    assert np.interp(scene.points.x, curve.x_prime, curve.k) == approx(found.weighted_sum.k)

    scene = edits.move(generators.generate(Scene(), "plane"), np.array([0]), 1.0, -1.0)
    found = kernel_on_plane(
        solve(scene).shown, kernel_probe(scene, (0.5, 0.1)), Rect(), scene.slice
    )
    assert found.image.k[0, -1] == approx(found.weighted_sum.k[0])


def test_a_run_has_the_kernel_of_its_posterior_or_else_of_the_optimum():
    scene = choices.set_model(SCENES["cubic"], **METHODS[-1])
    sequential = choices.choose_rule(scene, "sequential")
    assert [len(sum_at(sequential.looking(step=n)).k) for n in (0, 4)] == [0, 4]
    assert sum_at(choices.choose_rule(scene, "batch").looking(step=2)).k == approx(sum_at(scene).k)
    assert sum_at(scene.replace(weights=(1.0, 2.0, 3.0, 4.0))).k == approx(sum_at(scene).k)
