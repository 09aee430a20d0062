"""The weights' intervals, the loss that a student tries to beat, and weights set by hand."""

import json

import numpy as np
import pytest
import statsmodels.api as sm

from glmviz.analysis.snapshot import solve
from glmviz.analysis.statistics.report import report
from glmviz.analysis.weight_space.coefficients import coefficients
from glmviz.errors import InputError
from glmviz.files import csv_export, latex_export, scene_file, script_export
from glmviz.fitting import Model, Reason, Rect
from glmviz.plots.layers.bases import weighted_bases
from glmviz.scene import Names, Points, Scene, Slice, edits, hand_weights
from glmviz.scene.flags import apply_flags
from tests.models.cases import LIKELIHOODS, MODELS, points

Z = 1.959963984540054  # the normal's 97.5% quantile
FRAME = Rect(-1.5, 2.5, -2.0, 4.0)  # so that frame units are not the data's


def scene_of(kind, inputs=1, frame=FRAME, count=60, **settings):
    x, y = points(kind, inputs, count=count)
    model = Model(centres=4).replace(kind=kind, inputs=inputs, **settings)
    if inputs == 2 and not model.is_classifier:
        return Scene(Points.at(*x.T, response=y), frame, model)
    if inputs == 1 and model.family is None:
        return Scene(Points.at(x[:, 0], y), frame, model, names=Names(levels=("a", "b", "c")))
    return Scene(Points.at(x[:, 0], y) if inputs == 1 else Points.at(*x.T, y), frame, model)


def numbers(scene):
    snapshot = solve(scene)
    return coefficients(snapshot.best, snapshot.shown)


def by_hand(scene, weights):
    """`weights` are in frame units."""
    scale = solve(scene).fit.problem.scale
    return hand_weights.set_weights(scene, scale.weights_to_data(np.array(weights, float)))


def powers_of_u(scene):
    return np.vander((scene.points.x - 0.5) / 2, scene.model.degree + 1, increasing=True)


def test_least_squares_has_students_intervals():
    scene = scene_of("linear", count=9, degree=3)
    expected = sm.OLS((scene.points.y - 1) / 3, powers_of_u(scene)).fit()
    result = numbers(scene)
    assert result.weights[0] == pytest.approx(expected.params)
    assert pytest.approx(expected.conf_int(0.05)) == np.vstack(result.intervals).T
    assert result.loss == result.best_loss == pytest.approx(expected.ssr / 2)


@pytest.mark.parametrize(
    ("kind", "family", "use_t"),
    [
        ("logistic", sm.families.Binomial(), False),
        ("poisson", sm.families.Poisson(), False),
        ("gamma", sm.families.Gamma(sm.families.links.Log()), True),
    ],
)
def test_a_glm_has_the_intervals_of_its_standard_errors(kind, family, use_t):
    scene = scene_of(kind, degree=2)
    expected = sm.GLM(scene.points.y, powers_of_u(scene), family).fit(tol=1e-12, use_t=use_t)
    assert pytest.approx(expected.conf_int(), rel=1e-4) == np.vstack(numbers(scene).intervals).T


def test_softmax_has_intervals_of_weights_that_sum_to_zero():
    scene = scene_of("softmax", 2, Rect(), count=200)
    design = sm.add_constant(np.column_stack([scene.points.x, scene.points.y]))
    against_first = sm.MNLogit(scene.points.label, design).fit(disp=False)
    centring = np.kron((np.eye(3) - 1 / 3)[:, 1:], np.eye(3))
    errors = np.sqrt(np.diag(centring @ against_first.cov_params() @ centring.T))
    low, high = numbers(scene).intervals
    assert (high - low).ravel() / 2 == pytest.approx(Z * errors, rel=1e-4)


@pytest.mark.parametrize("textbook", [False, True])
def test_a_posterior_has_the_intervals_of_its_closed_form(textbook):
    scene = scene_of("linear", degree=4, method="bayes", alpha=2.0, beta=25.0, textbook=textbook)
    x, y = scene.points.x, scene.points.y
    Phi, t = (
        (np.vander(x, 5, increasing=True), y) if textbook else (powers_of_u(scene), (y - 1) / 3)
    )
    S = np.linalg.inv(2 * np.eye(5) + 25 * Phi.T @ Phi)
    m, half = 25 * S @ Phi.T @ t, Z * np.sqrt(S.diagonal())
    result = numbers(scene)
    assert np.vstack(result.intervals) == pytest.approx(np.array([m - half, m + half]))
    assert result.best_loss == pytest.approx(25 / 2 * np.sum((t - Phi @ m) ** 2) + m @ m)


@pytest.mark.parametrize(
    "scene",
    [
        scene_of("linear", method="ridge"),
        scene_of("poisson", method="lasso"),
        scene_of("perceptron", 2),
        scene_of("linear", count=3, degree=5),
        scene_of("linear", count=2),
        scene_of("logistic", 2, count=6, degree=3),
    ],
)
def test_penalised_and_degenerate_fits_claim_no_interval(scene):
    assert numbers(scene).intervals is None


@pytest.mark.parametrize("method", ["ml", "ridge", "lasso", "lq", "bayes"])
@pytest.mark.parametrize(("kind", "inputs"), LIKELIHOODS)
def test_no_weights_beat_the_best_loss(kind, inputs, method):
    scene = scene_of(kind, inputs, degree=2, method=method, lam=0.5)
    best = numbers(scene)
    assert best.optimality == "global"
    assert numbers(by_hand(scene, best.best)).loss == pytest.approx(best.best_loss, rel=1e-9)
    snapshot = solve(scene)
    for step in np.vstack([np.eye(best.best.size), -np.eye(best.best.size)]) * 0.01:
        tried = solve(by_hand(scene, best.best + step.reshape(best.best.shape)), snapshot)
        assert coefficients(tried.best, tried.shown).loss > best.best_loss


@pytest.mark.parametrize(
    ("scene", "optimality"),
    [
        (scene_of("linear", degree=4, method="lq", q=0.5), "found"),
        (scene_of("perceptron", 2), "found"),
        (scene_of("logistic", 2, count=6, degree=3), "none"),
    ],
)
def test_a_fit_that_could_be_beaten_does_not_claim_to_be_the_best(scene, optimality):
    assert numbers(scene).optimality == optimality


@pytest.mark.parametrize("method", ["ml", "bayes"])
@pytest.mark.parametrize("kind", ["linear", "gamma", "poisson"])
def test_moving_a_point_leaves_the_curve_that_was_set_by_hand(kind, method):
    scene = scene_of(kind, method=method).replace(weights=(0.5, -0.25))
    moved = hand_weights.without_stale(scene, edits.move(scene, np.array([0]), 0.3, 900.0))
    x = np.array([-1.0, 0.5, 2.0])
    z = 0.5 - 0.25 * (x - 0.5) / 2
    for each in (scene, moved):
        assert solve(each).fit.curve(x) == pytest.approx(z if kind == "linear" else np.exp(z))


@pytest.mark.parametrize(("kind", "inputs"), MODELS)
@pytest.mark.parametrize("count", [0, 1, 7, 5000])
def test_the_wrong_number_of_weights_is_ignored_and_reported(kind, inputs, count):
    scene = scene_of(kind, inputs)
    snapshot = solve(scene_file.decode(scene_file.encode(scene.replace(weights=(1.0,) * count))))
    assert Reason.WRONG_WEIGHT_COUNT in snapshot.fit.reasons and not snapshot.shown.is_by_hand
    assert snapshot.fit.weights == pytest.approx(solve(scene).fit.weights)


def test_a_file_with_a_huge_weight_is_refused_by_name():
    with pytest.raises(InputError, match="weights"):
        scene_file.decode(scene_file.encode(scene_of("linear").replace(weights=(1e300, 0.0))))


@pytest.mark.parametrize(
    "flags", [{"degree": 2}, {"basis": "fourier"}, {"model": "poisson"}, {"steps": 3}]
)
def test_a_flag_that_changes_the_model_drops_the_weights(flags):
    scene = scene_of("linear").replace(weights=(0.5, -0.25))
    assert apply_flags(scene, {"degree": 1}).weights == (0.5, -0.25)
    assert apply_flags(scene, flags).weights is None


def test_reports_and_exports_say_that_the_weights_were_set_by_hand():
    scene = scene_of("linear", frame=Rect())
    fitted, snapshot = solve(scene), solve(scene.replace(weights=(0.5, -0.25)))
    fields = report(snapshot)
    assert fields["weights"] == [0.5, -0.25] and fields["standard_errors"] is None
    assert fields["weights_set_by_hand"]
    residuals = scene.points.y - (0.5 - 0.25 * scene.points.x)
    assert fields["metrics"]["rmse"] == pytest.approx(np.sqrt(np.mean(residuals**2)))
    exec(script_export.script(snapshot), names := {"__name__": "exported"})
    assert names["predict"]([2.0]) == pytest.approx([0.0])
    for export in (
        lambda each: json.dumps(report(each)),
        script_export.script,
        latex_export.equation,
        lambda each: csv_export.predictions_csv(each).decode(),
    ):
        assert "by hand" in export(snapshot) and "by hand" not in export(fitted)


def test_the_weighted_bases_add_up_to_the_curve_from_the_middle_of_the_frame():
    fit = solve(scene_of("linear", basis="gaussian", method="ridge")).fit
    x, curves = weighted_bases(fit, FRAME, Slice())
    assert 1 + (curves - 1).sum(axis=0) == pytest.approx(fit.curve(x))


def test_under_a_log_link_the_weighted_bases_multiply_the_intercepts_curve():
    fit = solve(scene_of("poisson", degree=3)).fit
    x, (intercept, *others) = weighted_bases(fit, FRAME, Slice())
    assert intercept * np.prod(others / intercept, axis=0) == pytest.approx(fit.curve(x))


def test_an_exact_fit_has_a_loss_of_zero():
    x = np.linspace(-1, 1, 10)
    snapshot = solve(Scene(Points.at(x, np.sin(9 * x)), model=Model(degree=9)))
    found = coefficients(snapshot.best, snapshot.shown)
    assert found.loss == found.best_loss == 0
