"""Textbook mode on years and timestamps, against the optimum worked to 700 digits."""

import mpmath
import numpy as np
import pytest
from numpy.testing import assert_allclose

import glmviz
from glmviz.analysis.snapshot import solve
from glmviz.files import script_export
from glmviz.fitting.data import Rect
from glmviz.fitting.model import Model
from glmviz.scene.points import Points
from glmviz.scene.scene import Scene
from tests.models.cases import design_of, exact_powers, fitted, floats

RNG = np.random.default_rng(3)
WAVE = np.sin(np.arange(24) / 3)
INPUTS = {
    "years": np.arange(2000.0, 2024.0),
    "timestamps": 1.7e9 + np.sort(RNG.uniform(0, 1e5, 24)),
    "hundreds": np.linspace(-50, 300, 24),
    "four years": np.repeat([1990.0, 2000.0, 2010.0, 2020.0], 6),
}
TARGETS = {
    "linear": WAVE + 0.2 * RNG.normal(size=24),
    "poisson": RNG.poisson(np.exp(2 + WAVE)).astype(float),
    "logistic": np.arange(24) * 7 % 5 % 2,
}
MEANS = {"linear": lambda z: z, "poisson": mpmath.exp, "logistic": mpmath.sigmoid}
VARIANCES = {"linear": lambda h: 1, "poisson": lambda h: h, "logistic": lambda h: h * (1 - h)}
LAM = 0.01


@pytest.fixture(autouse=True)
def many_digits():
    with mpmath.workdps(700):
        yield


def polished(fit, design):
    """The scores, weights and loss's slopes after exact Newton steps on the non-zero weights."""
    kind, q, y = fit.model.kind, fit.model.penalty.q, mpmath.matrix(fit.data.y.tolist())
    used = np.flatnonzero(fit.weights).tolist()
    part = mpmath.matrix([[row[j] for j in used] for row in design.tolist()])
    z, w = mpmath.matrix(fit.scores(fit.data.X)), mpmath.matrix(fit.weights[used])
    for _ in range(2):
        h = z.apply(MEANS[kind])
        weighted = mpmath.diag(h.apply(VARIANCES[kind])) * part
        slopes = w.apply(lambda at: LAM * q / 2 * mpmath.sign(at) * abs(at) ** (q - 1))
        penalty_hessian = mpmath.diag(
            [max(q - 1, 0) * slope / at for slope, at in zip(slopes, w, strict=True)]
        )
        negative_gradient = weighted.T * z + part.T * (y - h) - slopes + penalty_hessian * w
        w = mpmath.lu_solve(part.T * weighted + penalty_hessian, negative_gradient)
        z = part * w
    return floats(z), floats(w), design.T * (y - z.apply(MEANS[kind]))


@pytest.mark.parametrize("q", [0.5, 1, 1.5, 2, 3])
@pytest.mark.parametrize(
    ("kind", "name", "degree"),
    [
        ("linear", "years", 12),
        ("linear", "years", 15),
        ("linear", "timestamps", 5),
        ("linear", "timestamps", 15),
        ("linear", "hundreds", 14),
        ("linear", "four years", 8),
        ("poisson", "years", 9),
        ("logistic", "timestamps", 6),
    ],
)
def test_every_penalty_reaches_its_optimum(kind, name, degree, q):
    x, y = INPUTS[name], TARGETS[kind]
    fit = fitted(kind, x, y, degree=degree, method="lq", q=q, lam=LAM, textbook=True)
    assert fit.status == "ok"
    z, w, negative_gradient = polished(fit, exact_powers(x, degree))
    assert_allclose(fit.scores(x[:, None]), z, atol=1e-6)
    if q in (1, 2):
        # As terms, since a weight whose term is lost in the curve's rounding has no digits.
        used = np.flatnonzero(fit.weights)
        sizes = np.abs(x).max() ** used
        assert_allclose(fit.data_weights[used] * sizes, w * sizes, rtol=1e-5, atol=1e-13)
    if (kind, q) == ("linear", 1):  # no zero weight is pulled harder than its price
        assert max(map(abs, negative_gradient)) < LAM / 2 * (1 + 1e-9)


def exact_evidence(design, t, alpha, beta):
    covariance = design * design.T / alpha + mpmath.eye(len(t)) / mpmath.mpf(beta)
    misfit = (t.T * mpmath.lu_solve(covariance, t))[0]
    return float(-(mpmath.log(mpmath.det(2 * mpmath.pi * covariance)) + misfit) / 2)


@pytest.mark.parametrize(("name", "degree"), [("years", 12), ("timestamps", 7), ("four years", 8)])
def test_the_evidence_peaks_where_it_says(name, degree):
    x, t = INPUTS[name][::2], TARGETS["linear"][::2]
    fit = fitted("linear", x, t, degree=degree, method="bayes", beta=25.0, textbook=True)
    design, t = exact_powers(x, degree), mpmath.matrix(t)
    assert fit.log_evidence == pytest.approx(exact_evidence(design, t, fit.alpha, 25))
    if not fit.message:
        for factor in (1e-20, 1e-10, 1e-4, 0.8, 1.25, 1e4, 1e10):
            assert fit.log_evidence > exact_evidence(design, t, fit.alpha * factor, 25)


def test_laplaces_evidence():
    x, y = INPUTS["years"], TARGETS["poisson"]
    fit = fitted("poisson", x, y, degree=10, method="bayes", alpha=LAM, textbook=True)
    design = exact_powers(x, 10)
    z, w, _ = polished(fit, design)
    width = mpmath.det(design.T * mpmath.diag(np.exp(z)) * design / LAM + mpmath.eye(11))
    peak = y @ z - np.exp(z).sum() - sum(map(mpmath.loggamma, y + 1)) - LAM * w @ w / 2
    assert fit.log_evidence == pytest.approx(float(peak - mpmath.log(width) / 2))


def test_two_inputs():
    x = RNG.uniform([1990, 5e4], [2020, 6e4], (40, 2))
    y = np.arange(40) % 2
    fit = fitted("logistic", x, y, degree=4, method="ridge", lam=LAM, textbook=True)
    powers = [(total - j, j) for total in range(5) for j in range(total + 1)]
    design = mpmath.matrix(
        [[mpmath.mpf(a) ** i * mpmath.mpf(b) ** j for i, j in powers] for a, b in x]
    )
    assert_allclose(floats(design), design_of(fit))
    assert_allclose(fit.scores(fit.data.X), polished(fit, design)[0], atol=1e-6)


@pytest.mark.parametrize("method", ["ridge", "lasso", "bayes"])
def test_the_figures_and_the_exported_script_describe_the_same_curve(method):
    x, t = INPUTS["timestamps"], TARGETS["linear"]
    settings = {"degree": 9, "method": method, "alpha": 0.01, "beta": 25.0, "textbook": True}
    fit = glmviz.fit(x, t, **settings)
    assert fit.metrics["r2"] == pytest.approx(1 - np.mean((fit.predict(x) - t) ** 2) / t.var())
    scene, names = Scene(Points.at(x, t), Rect.around(x, t), Model(**settings)), {"__name__": ""}
    exec(script_export.script(solve(scene)), names)
    assert_allclose(names["predict"](x), fit.predict(x), atol=1e-9)
