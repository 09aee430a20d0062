"""The numbers of the built family, the chain, the sigmoid and the log-likelihood, against SciPy."""

import numpy as np
import pytest
from pytest import approx
from scipy import special, stats

from glmviz.analysis.learning import objective
from glmviz.analysis.log_likelihood import log_likelihood_line
from glmviz.analysis.probing import family as distributions
from glmviz.analysis.probing.chain import chain_at
from glmviz.analysis.probing.factors import categorical_factors, decimal_parts, factors
from glmviz.analysis.probing.log_odds import scored_points
from glmviz.analysis.probing.probe import probe_of
from glmviz.analysis.snapshot import solve
from glmviz.files import importing
from glmviz.models.families.negative_binomial import NEGATIVE_BINOMIAL
from glmviz.scene import Points, Scene, choices, generators
from tests.analysis.test_family import LAWS, MEMBERS
from tests.scene.many import KINDS_OF_SCENE, scene_of

CURVES = ["line", "outcomes", "counts", "waiting-times", "overdispersed-counts"]


def generated(name, **settings):
    return choices.set_model(generators.generate(Scene(), name), **{"method": "ml", **settings})


def log_p(law, y):
    return law.logpmf(y) if hasattr(law.dist, "logpmf") else law.logpdf(y)


def law_of(fit, h, dispersion):
    return {
        "linear": lambda: stats.norm(h, dispersion**0.5),
        "logistic": lambda: stats.bernoulli(h),
        "poisson": lambda: stats.poisson(h),
        "gamma": lambda: stats.gamma(1 / dispersion, scale=h * dispersion),
        "negative-binomial": lambda: stats.nbinom(fit.family.k, fit.family.k / (fit.family.k + h)),
    }[fit.model.kind]()


def chain_of(scene, x=0.4, y=0.1):
    result = solve(scene).shown
    return result.fit, chain_at(result, probe_of(scene, (x, y)), scene.shown[0])


@pytest.mark.parametrize("family, eta", [*MEMBERS, (NEGATIVE_BINOMIAL.with_shape(3.0), -0.4)])
def test_the_base_times_the_tilt_over_the_total_is_the_density(family, eta):
    etas = distributions.eta_span(family, eta, eta)
    parts = factors(distributions.distribution_at(family, eta), etas)
    law = LAWS[family](eta) if family in LAWS else stats.nbinom(3, 1 - np.exp(eta))
    assert parts.log_density == approx(log_p(law, parts.y), abs=1e-6)
    assert parts.y[parts.example] != 0 and parts.over[0] < parts.y[parts.example] < parts.over[1]


def test_a_categoricals_factors_are_the_softmax():
    parts = categorical_factors(0.7, 1, np.array([0.25, 0.0, 0.75]))
    assert np.exp(parts.log_density) == approx(special.softmax(np.log([0.25, np.exp(0.7), 0.75])))


def test_a_number_beyond_floating_point_keeps_its_digits():
    assert decimal_parts(-special.gammaln(201)) == (approx(1.267977, rel=1e-6), -375)  # 1/200!
    assert decimal_parts(np.log(20.0)) == (approx(20), 0)


@pytest.mark.parametrize("name", CURVES)
@pytest.mark.parametrize("method", ["ml", "ridge", "bayes"])
def test_each_link_of_the_chain_follows_from_the_one_before(name, method):
    fit, chain = chain_of(generated(name, degree=2, method=method))
    z = np.polyval(fit.data_weights[::-1], 0.4)
    h = {"line": z, "outcomes": special.expit(z)}.get(name, np.exp(z))
    k = getattr(fit.family, "k", 1.0)
    eta = {"waiting-times": -1 / h, "overdispersed-counts": -np.log1p(k / abs(h))}.get(name, z)
    found = chain.weights @ chain.features, chain.z[0], chain.distribution.eta, chain.h[0]
    assert found == approx((z, z, eta, h))
    law = law_of(fit, h, chain.dispersion)
    y, p = distributions.density(chain.distribution, (0.0, 1.6), chain.dispersion)
    assert np.log(p) == approx(log_p(law, y))
    assert chain.z_curves[0] == approx(np.polyval(fit.data_weights[::-1], chain.x))
    if method == "bayes" and name != "line":
        assert chain.averaged == approx(fit.curve(np.array([0.4]))) and chain.averaged != h
    else:
        assert chain.averaged is None


def test_the_chain_is_in_the_datas_units_with_the_fitted_noise():
    scene = importing.from_name("cars").scene
    _, chain = chain_of(scene, 20.0)
    line, (squares,), *_ = np.polyfit(scene.points.x, scene.points.y, 1, full=True)
    assert chain.distribution.eta == approx(np.polyval(line, 20))
    assert chain.dispersion == approx(squares / 48)


def test_softmaxs_chain_has_a_score_for_each_class():
    fit, chain = chain_of(generated("three-blobs"))
    z = fit.data_weights @ [1, 0.4, 0.1]
    assert chain.z == approx(z) and chain.h == approx(special.softmax(z))
    assert chain.weights @ chain.features == approx(z.max())


@pytest.mark.parametrize("case", KINDS_OF_SCENE)
def test_with_many_inputs_the_chain_ends_at_the_fits_prediction(case):
    scene = scene_of(**KINDS_OF_SCENE[case])
    fit, chain = chain_of(scene, scene.points.x[3], scene.points.y[3])
    assert chain.weights @ chain.features == approx(chain.z[chain.own])
    if fit.model.has_likelihood:
        assert chain.h == approx(fit.predict(chain.inputs[None]).ravel()[-len(chain.h) :])


@pytest.mark.parametrize("name", ["overlapping-blobs", "three-blobs"])
def test_the_sigmoid_of_a_points_score_is_its_probability(name):
    result = solve(generated(name)).shown
    points, p = scored_points(result, 1, None), result.fit.predict(result.fit.data.X)[1]
    assert special.expit(points.z) == approx(p)
    law = stats.bernoulli(special.expit(0.5 * points.z))
    assert points.log_likelihood(0.5) == approx(law.logpmf(result.fit.data.y == 1).sum())


@pytest.mark.parametrize("name", [*CURVES, "sine"])
@pytest.mark.parametrize("method", ["ml", "ridge", "bayes"])
def test_the_log_likelihood_is_the_true_one_at_every_step(name, method):
    scene = choices.choose_rule(generated(name, method=method, basis="polynomial"), "batch")
    for step in (0, 2, 30):
        snapshot = solve(scene.looking(step=step))
        fit, line = snapshot.fit, log_likelihood_line(snapshot.best)
        z = np.polyval(fit.data_weights[::-1], fit.data.X[:, 0])
        law = law_of(fit, fit.family.link.mean(z), line.dispersion)
        w = fit.weights
        penalty = {"ml": 0, "ridge": fit.model.lam / 2 * w[1:] @ w[1:]}.get(method)
        penalty = snapshot.best.fit.alpha / 2 * w @ w if penalty is None else penalty
        expected = log_p(law, fit.data.y).sum() - line.precision * penalty
        assert line.at(objective(snapshot.shown)) == approx(expected)
        run = snapshot.trace
        assert line.at(np.interp(step, run.steps, run.losses)) == approx(expected)


def test_least_squares_holds_the_noise_at_its_most_likely():
    scene = importing.from_name("cars").scene
    best, (x, y) = solve(scene).best, (scene.points.x, scene.points.y)
    squares = np.polyfit(x, y, 1, full=True)[1][0]
    expected = -25 * (np.log(2 * np.pi * squares / 50) + 1)
    assert log_likelihood_line(best).at(objective(best)) == approx(expected)


def test_an_exact_fit_has_a_finite_log_likelihood_and_no_spread():
    scene = Scene(Points.at(np.array([0.0, 0.5, 1.0]), np.array([0.1, 0.2, 0.3])))
    best = solve(scene).best
    assert log_likelihood_line(best).at(objective(best)) == approx(3 * stats.norm.logpdf(0))
    assert chain_of(scene)[1].dispersion is None
