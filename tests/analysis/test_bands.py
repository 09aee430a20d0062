"""Each band holds the share that its label gives."""

import numpy as np
import pytest
from scipy import stats

from glmviz.analysis.data_space.curves import curves
from glmviz.analysis.data_space.distributions import distributions
from glmviz.analysis.snapshot import solve
from glmviz.analysis.statistics.report import metrics
from glmviz.analysis.statistics.residuals import residuals
from glmviz.scene import Slice, choices, edits, generators, teaching
from glmviz.scene.scene import Source

DEGREE_NINE = {"basis": "polynomial", "degree": 9}


def generated(name, size=None, seeds=200, **settings):
    """A fit and its curves for each seed."""
    generator = generators.GENERATORS[name]
    scene = choices.set_model(generators.generate(teaching.opening_scene(), name), **settings)
    for seed in range(seeds):
        source = Source(name, size or generator.size, generator.noise or 0.0, seed)
        result = solve(generators.redraw(scene, source)).shown
        yield result, curves(result, generator.frame, Slice(), 0)


def coverage(name, band, noise, **settings):
    """The chance, over seeds and an even x, that the truth plus Gaussian noise is in the band."""
    truth, shares = generators.GENERATORS[name].truth, []
    for _, found in generated(name, **settings):
        label, low, high = getattr(found, band)
        x = np.linspace(found.x[0], found.x[-1], 100)
        low, high = (np.interp(x, found.x, edge) - truth(x) for edge in (low, high))
        assert label.endswith("95%")
        shares.append(np.diff(stats.norm.cdf(np.array([low, high]) / noise), axis=0).mean())
    return np.mean(shares)


def clicked(x, y, kind="linear", **settings):
    scene = choices.choose_model(teaching.opening_scene(), kind, 1)
    return solve(edits.add(choices.set_model(scene, **settings), x, y)).shown


def label_of(result):
    return curves(result, result.fit.problem.frame.rect(), Slice(), 0).prediction_interval.name


@pytest.mark.parametrize("name", ["line", "sine"])
def test_the_opening_bands_hold_their_share(name):
    noise = generators.GENERATORS[name].noise
    assert coverage(name, "prediction_interval", noise) == pytest.approx(0.95, abs=0.03)
    assert coverage(name, "mean_interval", 1e-12) == pytest.approx(0.95, abs=0.04)


@pytest.mark.parametrize("size", [4, 5, 6, 7])
def test_the_opening_band_widens_for_a_few_scattered_points(size):
    """With β held at 100, whose sd is a third of these points', it would hold about 60%."""
    rng, shares = np.random.default_rng(size), []
    for _ in range(60):
        x = rng.uniform(-0.9, 0.9, size)
        result = clicked(x, rng.normal(0.6 * x, 0.3))
        found = curves(result, result.fit.problem.frame.rect(), Slice(), 0)
        ends = np.array(found.prediction_interval[1:])
        shares.append(np.diff(stats.norm.cdf(ends, 0.6 * found.x, 0.3), axis=0).mean())
    assert np.mean(shares) > 0.8


@pytest.mark.parametrize(
    "name", ["line", "counts", "waiting-times", "overdispersed-counts", "outcomes"]
)
def test_a_confidence_band_holds_the_true_curve(name):
    assert coverage(
        name, "mean_interval", 1e-12, basis="polynomial", degree=1, method="ml"
    ) == pytest.approx(0.95, abs=0.03)


@pytest.mark.parametrize("method", ["ml", "ridge", "lasso", "lq"])
@pytest.mark.parametrize(
    ("name", "settings"),
    [("line", {"basis": "polynomial", "size": 10}), ("sine", {}), ("sine", DEGREE_NINE)],
)
def test_a_point_estimates_band_holds_its_share(name, settings, method):
    noise = generators.GENERATORS[name].noise
    found = coverage(name, "prediction_interval", noise, seeds=60, method=method, **settings)
    # A penalised fit's band leaves out the error of the curve itself.
    assert found == pytest.approx(0.95, abs=0.02) if method == "ml" else 0.8 < found < 0.95


@pytest.mark.parametrize(
    "settings",
    [{"method": "ridge"}, {"method": "lasso"}, {"method": "lq"}, {"method": "lq", "q": 3.0}],
    ids=str,
)
def test_penalised_noise_counts_the_effective_parameters_in_every_picture(settings):
    result, _ = next(generated("line", lam=0.3, **settings))
    w, design, q = result.fit.weights, result.train.design, result.fit.model.penalty.q
    effective = np.count_nonzero(w)
    if q > 1:
        curvature = np.diag([0, *(0.3 / 2 * q * (q - 1) * np.abs(w[1:]) ** (q - 2))])
        effective = np.trace(design @ np.linalg.solve(design.T @ design + curvature, design.T))
    noise = np.sqrt(((result.fit.data.y - design @ w) ** 2).sum() / (25 - effective))
    assert 1 < effective < 9
    assert residuals(result, False, False).noise[1] == pytest.approx([noise, noise])
    (one,) = distributions(result, Slice(), (0.2,))
    assert one.density == pytest.approx(stats.norm.pdf(one.y, one.mean, noise))


@pytest.mark.parametrize("method", ["ml", "ridge", "lasso"])
def test_there_is_no_band_without_a_point_to_measure_the_noise_by(method):
    result = clicked(np.array([-0.5, 0.1, 0.6]), np.array([0.2, -0.4, 0.5]), method=method)
    assert curves(result, result.fit.problem.frame.rect(), Slice(), 0).prediction_interval is None


@pytest.mark.parametrize("name", ["line", "sine", "counts", "waiting-times"])
@pytest.mark.parametrize("size", [12, 60, 3000])
def test_chance_seldom_changes_the_label_of_a_model_that_fits(name, size):
    labels = [found.coverage for _, found in generated(name, size, seeds=40)]
    assert sum(not label.startswith("holds") for label in labels) <= 1


@pytest.mark.parametrize(
    ("kind", "settings", "draw"),
    [
        ("poisson", {}, lambda rng, n: rng.negative_binomial(3, 0.1, n)),
        ("gamma", {"exponential": True}, lambda rng, n: rng.gamma(20, 0.1, n)),
        ("linear", {"beta": 100.0}, lambda rng, n: rng.normal(0, 0.4, n)),
        ("linear", {"beta": 1.0}, lambda rng, n: rng.normal(0, 0.4, n)),
    ],
)
@pytest.mark.parametrize("size", [300, 20_000])
def test_a_band_that_misses_its_level_says_what_it_holds(kind, settings, draw, size):
    rng = np.random.default_rng(0)
    x, y = rng.uniform(-1, 1, size), draw(rng, size).astype(float)
    result = clicked(x, y, kind, **settings)
    found = curves(result, result.fit.problem.frame.rect(), Slice(), 0)
    at, (_, low, high) = found.prediction_x, found.prediction_interval
    held = ((np.interp(x, at, low) <= y) & (y <= np.interp(x, at, high))).mean()
    if size > 1000:
        said = found.coverage.removeprefix("but holds about ").removesuffix("%")
        assert int(said) == pytest.approx(100 * held, abs=5)
    else:
        said = found.coverage.removeprefix("but holds ").removesuffix(f" of {size}")
        assert int(said) == pytest.approx(size * held, abs=2)


def test_a_band_of_small_counts_claims_only_a_lower_bound():
    rng = np.random.default_rng(0)
    result = clicked(rng.uniform(-1, 1, 500), rng.poisson(0.3, 500).astype(float), "poisson")
    assert label_of(result) == "where a new point lies, at\u00a0least\u00a095%"


@pytest.mark.parametrize("kind", ["poisson", "gamma"])
def test_a_bayesian_glms_pictures_are_of_one_posterior(kind):
    x, y = np.linspace(-0.5, 0.5, 6), np.array([21.0, 25, 43, 38, 70, 66])
    result = clicked(x, y, kind, method="bayes", alpha=0.1)
    fit, rng = result.fit, np.random.default_rng(0)
    found = curves(result, fit.problem.frame.rect(), Slice(), 0)
    at = found.x[[0, -1]]
    z = fit.samples(100_000, 1) @ fit.features.design(at[:, None]).T
    h = np.exp(z) * (stats.gmean(y) if kind == "gamma" else 1)
    new = rng.poisson(h) if kind == "poisson" else rng.gamma(fit.shape, h / fit.shape)
    assert found.mean[[0, -1]] == pytest.approx(h.mean(axis=0), rel=0.005)
    assert (h.min(axis=0) < found.samples[:, [0, -1]]).all()
    for band, drawn, tail in (
        (found.mean_interval, h, 0.025),
        (found.prediction_interval, new, 0.025),
    ):
        ends = np.array([band.low, band.high])[:, [0, -1]]
        assert ends == pytest.approx(
            np.quantile(drawn, [tail, 1 - tail], axis=0), rel=0.01, abs=kind == "poisson"
        )
    for shown, drawn in zip(distributions(result, Slice(), tuple(at)), new.T, strict=True):
        share = np.trapezoid(shown.density[:20], shown.y[:20])
        between = stats.norm.cdf(shown.y[[0, 19], None], drawn, 0.3).mean(axis=1)
        assert share == pytest.approx(between[1] - between[0], abs=0.01)
    law = stats.poisson if kind == "poisson" else stats.expon
    means = np.exp(np.polyval(fit.data_weights[::-1], x))
    logs = law.logpmf(y, means) if kind == "poisson" else law.logpdf(y, scale=means)
    assert result.train.loss == pytest.approx(-logs.sum())
    assert metrics(result.train).get("shape") == fit.shape
