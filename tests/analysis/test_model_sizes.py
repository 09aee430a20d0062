from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.linear_model import LogisticRegression, PoissonRegressor
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from glmviz.analysis.snapshot import solve
from glmviz.analysis.sweeps import error_of, leave_one_out, size_parameter
from glmviz.analysis.sweeps.model_sizes import compare_sizes
from glmviz.fitting import solver
from glmviz.fitting.model import Model
from glmviz.models.bases import BASES
from glmviz.plots.views.evidence import about_the_evidence
from glmviz.scene import edits, generators
from glmviz.scene.points import Points
from glmviz.scene.scene import Scene
from tests.models import cases


def scene_of(name, size, **settings):
    scene = generators.generate(Scene(), name)
    scene = generators.redraw(scene, scene.source.replace(size=size))
    return scene.replace(model=scene.model.replace(**settings))


def compared(scene):
    with np.errstate(all="ignore"):
        return compare_sizes(scene, size_parameter(scene.model))


def test_log_evidence_is_the_density_of_the_targets():
    scene = scene_of("sine", 10, method="bayes", alpha=5e-3, beta=11.1, textbook=True)
    found, points = compared(scene), scene.points
    for degree in range(10):
        design = np.vander(points.x, degree + 1)
        targets = multivariate_normal(cov=design @ design.T / 5e-3 + np.eye(10) / 11.1)
        assert found.log_evidence[degree] == pytest.approx(targets.logpdf(points.y), rel=1e-7)


def test_errors_match_numpy():
    scene = edits.hold_out(scene_of("sine", 40), 0.25)
    found, points = compared(scene), scene.points
    train, test = points[~points.test], points[points.test]
    for degree in range(9):
        curve = np.polynomial.Polynomial.fit(train.x, train.y, degree)
        for errors, on in ((found.train, train), (found.test, test)):
            assert errors[degree] == pytest.approx(np.sqrt(np.mean((curve(on.x) - on.y) ** 2)))


@pytest.mark.parametrize("basis", BASES)
def test_every_basis_is_swept_by_its_own_size_and_agrees_with_the_fit(basis):
    scene = scene_of("sine", 25, basis=basis, method="bayes")
    found, best = compared(scene), solve(scene).best
    at = list(found.sizes).index(getattr(scene.model, BASES[basis].settings[0]))
    assert found.log_evidence[at] == pytest.approx(best.fit.log_evidence)
    assert found.train[at] == pytest.approx(best.train.rmse)


@pytest.mark.parametrize(
    "x",
    [np.linspace(-1, 1, 12), np.append(np.linspace(0, 0.1, 11), 40.0), np.repeat([0, 0.5, 1], 2)],
    ids=["even", "far point", "repeated"],
)
@pytest.mark.parametrize("degree", [0, 3, 11, 20])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"method": "ridge"},
        {"method": "ridge", "textbook": True},
        {"method": "bayes", "alpha": 2.0, "beta": 30.0},
    ],
)
def test_the_closed_form_equals_leaving_each_point_out(x, degree, settings):
    y = np.random.default_rng(1).normal(size=len(x))
    fit = solve(Scene(Points.at(x, y), model=Model(degree=degree, **settings))).fit
    misses = []
    for row in range(len(x)):
        other = solver.fit(replace(fit.problem, data=fit.data[np.arange(len(x)) != row]))
        misses.append(y[row] - other.scores(x[row : row + 1][:, None])[0])
    expected = np.sqrt(np.mean(np.square(misses)))
    assert leave_one_out.left_out_error(fit) == pytest.approx(expected, rel=1e-5)


def test_a_few_points_are_really_refitted():
    scene = scene_of("counts", 20)
    fit, points = solve(scene).fit, scene.points
    peer = PoissonRegressor(alpha=0, solver="newton-cholesky", tol=1e-12)
    means = cross_val_predict(peer, points.x[:, None], points.y, cv=LeaveOneOut())
    assert leave_one_out.name_for(fit.problem) == "leave-one-out"
    expected = np.sqrt(np.mean((means - points.y) ** 2))
    assert leave_one_out.left_out_error(fit) == pytest.approx(expected, rel=1e-6)


def test_many_points_give_an_approximation_that_says_so():
    scene = scene_of("overlapping-blobs", 80, method="ridge", lam=1.0)
    fit, points = solve(scene).fit, scene.points
    inputs = np.column_stack([points.x, points.y])
    shares = cross_val_predict(
        LogisticRegression(), inputs, points.label, cv=LeaveOneOut(), method="predict_proba"
    )
    exact = -np.log(shares[np.arange(80), points.label]).mean()
    assert leave_one_out.name_for(fit.problem) == "≈ leave-one-out (5-fold)"
    assert leave_one_out.left_out_error(fit) == pytest.approx(exact, rel=0.15)


@pytest.mark.parametrize(
    ("kind", "inputs"), [pair for pair in cases.LIKELIHOODS if pair[0] != "linear"]
)
def test_dividing_a_point_out_of_a_posterior_is_close_to_refitting(kind, inputs):
    x, y = cases.points(kind, inputs, count=30)
    fit = cases.fitted(kind, x, y, method="bayes", alpha=0.3, degree=2)
    errors = []
    for out in np.eye(30, dtype=bool):
        other = solver.fit(replace(fit.settled_problem, data=fit.data[~out]))
        errors.append(error_of(other, fit.data[out]))
    exact = np.mean(errors) if fit.model.is_classifier else np.sqrt(np.mean(np.square(errors)))
    optimism = exact - error_of(fit, fit.data)
    assert leave_one_out.name_for(fit.problem) == "≈ leave-one-out"
    assert leave_one_out.left_out_error(fit) == pytest.approx(exact, abs=optimism / 3)


@pytest.mark.parametrize(
    ("name", "settings", "said"),
    [
        ("sine", {"alpha": None, "beta": None}, "automatic α and β."),
        ("sine", {"alpha": 2.0, "beta": None}, "α = 2, automatic β."),
        ("counts", {"alpha": 2.0}, "α = 2. It uses Laplace"),
    ],
)
def test_the_evidence_names_its_prior_and_calls_no_held_value_best(name, settings, said):
    found = compared(scene_of(name, 4, method="bayes", **settings))
    assert (
        about_the_evidence(found.problem).replace("$", "").startswith(f"The evidence is for {said}")
    )


def test_one_point_cannot_be_left_out():
    found = compared(Scene(Points.at(0.2, 0.4)))
    assert np.isnan(found.left_out).all()
    assert found.train == pytest.approx(0, abs=1e-12)
