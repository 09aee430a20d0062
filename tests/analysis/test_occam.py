"""The Occam view's numbers, against dense Gaussian densities and the canvas's own fits."""

import math

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import multivariate_normal, norm

from glmviz.analysis.occam.data_sets import section
from glmviz.analysis.occam.sweep import ALPHA, held_beta, sweep_alpha
from glmviz.analysis.occam.terms import directions, terms_of
from glmviz.analysis.snapshot import solve
from glmviz.analysis.sweeps import without_parameter
from glmviz.fitting import Rect
from glmviz.models.evidence import occam_penalty
from glmviz.scene import Points, Scene, choices, edits, generators
from tests.scene.many import KINDS_OF_SCENE, scene_of


def bayes(scene, **settings):
    return choices.set_model(scene, method="bayes", **settings)


def generated(name, size=None, **settings):
    scene = generators.generate(Scene(), name)
    source = scene.source.replace(seed=2, size=size or scene.source.size)
    return bayes(generators.redraw(scene, source), **settings)


def years():
    x = np.arange(1990.0, 2020.0)
    y = 300 + 0.05 * (x - 2000) ** 2 + np.random.default_rng(0).normal(0, 1, 30)
    return bayes(Scene(Points.at(x, y), Rect.around(x, y)), basis="polynomial", textbook=True)


LINEAR = {
    "bumps": generated("sine", basis="gaussian", alpha=None, beta=None),
    "held": generated("sine", basis="gaussian", alpha=None, beta=11.1, textbook=True),
    "more weights than points": generated("sine", 12, basis="gaussian", centres=30, beta=20.0),
    "powers": generated("sine", basis="polynomial", degree=9, alpha=None, beta=None, textbook=True),
    "surface": generated("hill", alpha=None, beta=None),
    "error bars": bayes(scene_of(sd="error"), alpha=None, beta=None),
}
LINEAR = {name: choices.set_model(scene, alpha=None) for name, scene in LINEAR.items()}
HARD = {
    "years": choices.set_model(years(), degree=4, alpha=None, beta=None),
    "many points": generated("sine", 20_000, basis="gaussian", alpha=None, beta=None),
}
GLMS = {
    "logistic": generated("overlapping-blobs", degree=2, alpha=None),
    "softmax": generated("three-blobs", degree=1, alpha=None),
    "poisson": generated("counts", degree=2, alpha=None),
    "gamma": generated("waiting-times", degree=2, alpha=None),
    "trials": bayes(scene_of(**KINDS_OF_SCENE["trials"]), alpha=None),
}
ALL = LINEAR | HARD | GLMS


def swept(scene):
    fit = solve(scene).fit
    return fit, sweep_alpha(without_parameter(scene, ALPHA), held_beta(fit))


def arrays(fit):
    """Φ, t and each row's weight."""
    weights = np.ones(len(fit.data)) if fit.data.weights is None else fit.data.weights
    return fit.problem.basis.design(fit.data.X), fit.problem.targets(), weights


def log_density(Phi, t, r, alpha, beta):
    return multivariate_normal.logpdf(t, cov=np.diag(1 / (beta * r)) + Phi @ Phi.T / alpha)


@pytest.mark.parametrize("name", LINEAR)
def test_the_terms_are_those_of_the_dense_formulae(name):
    fit = solve(choices.set_model(LINEAR[name], alpha=0.7)).fit
    (Phi, t, r), terms, found = arrays(fit), terms_of(fit), directions(fit)
    hessian = fit.beta * Phi.T @ (r[:, None] * Phi)
    S = np.linalg.inv(0.7 * np.eye(len(hessian)) + hessian)
    m = fit.beta * S @ Phi.T @ (r * t)
    assert terms.log_evidence == approx(log_density(Phi, t, r, 0.7, fit.beta))
    assert terms.log_likelihood == approx(norm.logpdf(t, Phi @ m, (fit.beta * r) ** -0.5).sum())
    assert terms.gamma == approx(np.trace(S @ hessian)) == found.gamma
    assert terms.weight_cost == approx(0.7 * m @ m)
    values, vectors = np.linalg.eigh(hessian)
    assert found.lambdas == approx(values[::-1], abs=1e-8)
    assert found.m == approx(np.abs(m @ vectors)[::-1], abs=1e-5)


def test_the_likelihood_peaks_at_least_squares():
    fit = solve(LINEAR["bumps"]).fit
    Phi, t, _ = arrays(fit)
    along = np.linalg.lstsq(Phi, t)[0] @ np.linalg.eigh(Phi.T @ Phi)[1]
    assert directions(fit).w_ml == approx(np.abs(along)[::-1], rel=1e-6)


def test_a_single_weight_keeps_its_sign():
    fit = solve(generated("line", basis="polynomial", degree=0, alpha=2.0)).fit
    assert directions(fit).m == approx(fit.weights) and fit.weights[0] < 0


@pytest.mark.parametrize("name", ALL)
def test_the_directions_costs_add_up_to_the_penalty(name):
    fit = solve(ALL[name]).fit
    found = directions(fit)
    total = np.sum(occam_penalty(found.lambdas, found.m, found.alpha))
    assert total == approx(terms_of(fit).penalty, rel=1e-5)


@pytest.mark.parametrize("name", ALL)
def test_the_peak_is_at_autos_alpha(name):
    fit, sweep = swept(ALL[name])
    terms, peak = sweep.terms, sweep.peak
    assert sweep.places[peak] == approx(math.log(fit.alpha), abs=1e-6) and not sweep.is_at_bound
    assert terms.log_evidence[peak] == approx(fit.log_evidence) == terms.log_evidence.max()
    if name not in GLMS:
        assert terms.gamma[peak] == approx(terms.weight_cost[peak], rel=1e-4)


@pytest.mark.parametrize("name", ALL)
def test_each_alpha_has_the_fit_that_the_canvas_would_show(name):
    scene = edits.hold_out(ALL[name], 0.2) if name != "more weights than points" else ALL[name]
    _, sweep = swept(scene)
    for k in np.linspace(0, (sweep.places <= ALPHA.high).sum() - 1, 7).astype(int):
        best = solve(choices.set_model(scene, alpha=math.exp(sweep.places[k]))).best
        own = terms_of(best.fit)
        for mine, theirs in zip(sweep.terms[:4], own[:4], strict=True):
            assert mine[k] == approx(theirs, rel=2e-3, abs=2e-3)
        assert sweep.terms.weights[k] == approx(own.weights, abs=2e-3 * abs(own.weights).max())
        if name not in GLMS and len(best.test.data):
            assert sweep.test[k] == approx(best.test.rmse, rel=1e-3)


def test_a_logistic_regression_has_laplaces_terms():
    fit = solve(choices.set_model(GLMS["logistic"], alpha=0.5)).fit
    Phi, y, _ = arrays(fit)

    def loss(w):
        return np.logaddexp(0, (1 - 2 * y) * (Phi @ w)).sum()

    m = minimize(lambda w: loss(w) + 0.25 * w @ w, np.zeros(Phi.shape[1]), tol=1e-10).x
    h = expit(Phi @ m)
    lambdas = np.linalg.eigvalsh(Phi.T @ ((h * (1 - h))[:, None] * Phi))[::-1]
    assert terms_of(fit).log_likelihood == approx(-loss(m), rel=1e-5)
    assert terms_of(fit).gamma == approx((lambdas / (0.5 + lambdas)).sum(), rel=1e-5)
    assert directions(fit).lambdas == approx(lambdas, rel=1e-4)


def test_targets_that_no_weight_explains_have_no_peak():
    scene = Scene(Points.at(np.repeat(np.linspace(-1, 1, 6), 2), np.tile([0.5, -0.5], 6)))
    assert swept(bayes(scene, basis="polynomial", degree=2, alpha=None, beta=None))[1].is_at_bound


@pytest.mark.parametrize("name", LINEAR)
def test_the_section_is_each_models_density_along_a_line_through_the_targets(name):
    fit = solve(LINEAR[name]).fit
    found, places = section(fit), np.array([-2.3, 0.4, 1.0, 2.9])
    assert found.targets(1) == approx(fit.data.y) and len(found.sizes) == 3
    for size, heights in zip(found.sizes, found.log_evidence(places), strict=True):
        Phi = (
            found.parameter.model_at(fit.model, size).basis_on(fit.problem.frame).design(fit.data.X)
        )
        for s, height in zip(places, heights, strict=True):
            t = fit.problem.scale.normalise(found.targets(s))
            expected = log_density(Phi, t, arrays(fit)[2], fit.alpha, fit.beta)
            assert height == approx(expected, rel=1e-6)
