"""Each fit's intervals, against statsmodels, SciPy and mpmath."""

import csv
import io
import json

import mpmath
import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import integrate, special, stats

import glmviz
from glmviz.analysis.snapshot import solve
from glmviz.analysis.statistics.report import intervals, report
from glmviz.cli import main
from glmviz.files import scene_file
from glmviz.files.csv_export import predictions_csv, terms_table
from glmviz.files.script_export import script
from glmviz.fitting.registry import KINDS
from glmviz.models.posterior.predictive import Predictive
from glmviz.scene.band_level import level_of
from tests.analysis.test_exports import every_fit, places, run, scene_of

LEVELS = [0.5, 0.6827, 0.95, 0.99]
random = np.random.default_rng(4)
OFFSET = np.array([0, 2000, 0])  # one input is a year
X, AT = random.uniform(0, 4, (60, 3)) + OFFSET, random.uniform(-1, 5, (7, 3)) + OFFSET
PHI, PHI_AT = sm.add_constant(X), sm.add_constant(AT)
Z = 0.5 * X[:, 0] - 0.3 * X[:, 2] + 0.4
AMOUNT = random.integers(2, 30, 60).astype(float)
Y = {
    "linear": Z + random.normal(0, 0.3, 60),
    "poisson": random.poisson(np.exp(Z + 1)),
    "gamma": random.gamma(4, np.exp(Z)),
    "negative-binomial": random.negative_binomial(2, 2 / (2 + np.exp(Z + 1))),
    "logistic": (random.random(60) < special.expit(Z - 1)).astype(int),
}


def tails(level):
    return np.array([1 - level, 1 + level]) / 2


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("sd", [None, AMOUNT])
def test_least_squares_has_students_t(level, sd):
    fit = glmviz.fit(X, Y["linear"], sd=sd, level=level)
    oracle = sm.WLS(Y["linear"], PHI, 1.0 if sd is None else sd**-2).fit()
    wanted = oracle.get_prediction(PHI_AT, weights=1.0 if sd is None else 5.0**-2)
    assert_allclose(fit.mean_interval(AT), wanted.conf_int(alpha=1 - level), rtol=1e-6)
    found = fit.interval(AT) if sd is None else fit.interval(AT, sd=5)
    assert_allclose(found, wanted.conf_int(True, 1 - level), rtol=1e-6)
    assert_allclose(fit.weight_intervals, oracle.conf_int(1 - level), rtol=1e-6)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("kind", [*Y][1:])
def test_other_maximum_likelihood_has_the_scores_interval_and_the_familys_quantiles(kind, level):
    fit = glmviz.fit(X, Y[kind], model=kind)
    k = fit.metrics.get("shape", 1)
    family, law = {
        "poisson": (sm.families.Poisson(), stats.poisson),
        "gamma": (sm.families.Gamma(sm.families.links.Log()), lambda h: stats.gamma(k, 0, h / k)),
        "negative-binomial": (
            sm.families.NegativeBinomial(alpha=1 / k),
            lambda h: stats.nbinom(k, k / (k + h)),
        ),
        "logistic": (sm.families.Binomial(), None),
    }[kind]
    wanted = sm.GLM(Y[kind], PHI, family).fit(tol=1e-13).get_prediction(PHI_AT)
    assert_allclose(fit.mean_interval(AT, level), wanted.conf_int(alpha=1 - level), rtol=1e-5)
    if law is None:
        assert fit.interval(AT) is None
    else:
        quantiles = law(wanted.predicted_mean[:, None]).ppf(tails(level))
        assert_allclose(fit.interval(AT, level), quantiles, rtol=1e-5)


def test_trials_and_exposure_set_a_new_points_interval():
    counts = np.random.default_rng(0).binomial(AMOUNT.astype(int), special.expit(Z - 1))
    fit = glmviz.fit(X, counts, trials=AMOUNT)
    oracle = sm.GLM(np.c_[counts, AMOUNT - counts], PHI, sm.families.Binomial()).fit()
    wanted = oracle.get_prediction(PHI_AT)
    assert_allclose(fit.mean_interval(AT), wanted.conf_int(), rtol=1e-5)
    assert fit.interval(AT) is None
    quantiles = stats.binom.ppf(tails(0.95), 40, wanted.predicted_mean[:, None])
    assert_allclose(fit.interval(AT, trials=40), quantiles / 40)

    fit = glmviz.fit(X, counts, exposure=AMOUNT, model="poisson")
    oracle = sm.GLM(counts, PHI, sm.families.Poisson(), exposure=AMOUNT).fit()
    wanted = oracle.get_prediction(PHI_AT, exposure=np.ones(7))
    assert_allclose(fit.mean_interval(AT), wanted.conf_int(), rtol=1e-5)
    for exposure, found in (1, fit.interval(AT)), (25, fit.interval(AT, exposure=[25] * 7)):
        quantiles = stats.poisson.ppf(tails(0.95), exposure * wanted.predicted_mean[:, None])
        assert_allclose(found, quantiles / exposure)
    for wrong in {"trials": 3}, {"exposure": 0}, {"exposure": [1, 2]}, {"level": 95}:
        with pytest.raises(glmviz.InputError, match=min(wrong)):
            fit.interval(AT, **wrong)


@pytest.mark.parametrize("kind", Y)
@pytest.mark.parametrize(("method", "q"), [("ridge", 2), ("lasso", 1), ("lq", 1.5), ("lq", 3)])
def test_a_penalised_fit_has_effective_parameters_and_only_a_new_points_band(kind, method, q):
    x, y = X - OFFSET, Y[kind]
    power = {"q": q} if method == "lq" else {}
    fit = glmviz.fit(x, y, model=kind, method=method, lam=8, textbook=True, **power)
    Phi, w, k = sm.add_constant(x), fit.weights, fit.metrics.get("shape")
    h = fit.predict(x)[:, 1] if kind == "logistic" else fit.predict(x)
    information = {"poisson": h, "logistic": h * (1 - h)}.get(kind, np.ones(60))
    if kind == "negative-binomial":
        information = h * k / (h + k)
    effective, H = np.count_nonzero(w), Phi.T * information @ Phi
    if q > 1:
        C = np.diag(8 / 2 * q * (q - 1) * np.abs(w) ** (q - 2))
        effective = np.linalg.solve(H + C, H).trace()
    assert fit.metrics["effective_parameters"] == pytest.approx(effective)
    assert fit.mean_interval(x) is None
    if kind == "linear":
        sd = np.sqrt(((y - h) ** 2).sum() / (60 - effective))
        assert_allclose(fit.interval(x), stats.norm.ppf(tails(0.95), h[:, None], sd))
    elif kind == "poisson":
        assert_allclose(fit.interval(x), stats.poisson.ppf(tails(0.95), h[:, None]))


@pytest.mark.parametrize("flags", [{"lam": 4, "method": "ridge"}, {"alpha": 4, "method": "bayes"}])
def test_two_class_softmax_has_logistic_regressions_effective_parameters(flags):
    halved = {key: 2 if value == 4 else value for key, value in flags.items()}
    softmax = glmviz.fit(X, Y["logistic"], model="softmax", **flags)
    logistic = glmviz.fit(X, Y["logistic"], model="logistic", **halved)
    found = softmax.metrics["effective_parameters"]
    assert found == pytest.approx(logistic.metrics["effective_parameters"], rel=0.01)
    assert 2 < found < 3.9
    assert glmviz.fit(X, Y["poisson"] % 3, model="softmax").metrics["effective_parameters"] == 8


def test_bayesian_regression_matches_the_closed_form():
    x, t, alpha, beta = X[:9, 0], Y["linear"][:9], 0.02, 9.0
    fit = glmviz.fit(x, t, degree=7, method="bayes", alpha=alpha, beta=beta, textbook=True)
    with mpmath.workdps(50):
        Phi = mpmath.matrix([[mpmath.mpf(each) ** j for j in range(8)] for each in x])
        phi = mpmath.matrix([mpmath.mpf(1.7) ** j for j in range(8)])
        S = (alpha * mpmath.eye(8) + beta * Phi.T * Phi) ** -1
        mean = float((beta * phi.T * S * Phi.T * mpmath.matrix(t.tolist()))[0])
        variance = float((phi.T * S * phi)[0])
        gamma = float(8 - alpha * sum(S[j, j] for j in range(8)))
    for found, total in (fit.mean_interval, variance), (fit.interval, variance + 1 / beta):
        assert_allclose(found([1.7], 0.9)[0], stats.norm.ppf(tails(0.9), mean, total**0.5))
    assert fit.metrics["effective_parameters"] == pytest.approx(gamma)


@pytest.mark.parametrize("level", [0.5, 0.95, 0.99, 0.999])
@pytest.mark.parametrize("k", [0.6, 4.0, 60.0])
@pytest.mark.parametrize("kind", ["poisson", "gamma", "negative-binomial"])
def test_a_predictive_distributions_quantiles_leave_the_right_tails(kind, k, level):
    family = KINDS[kind].family.with_shape(k)
    law = {
        "poisson": stats.poisson.cdf,
        "gamma": lambda y, h: stats.gamma.cdf(y, k, 0, h / k),
        "negative-binomial": lambda y, h: stats.nbinom.cdf(y, k, k / (k + h)),
    }[kind]
    z, sd = (each.ravel() for each in np.meshgrid([-1, 2, 5.0], [0.01, 0.05, 0.15, 0.4, 0.69, 1.5]))
    nodes = np.linspace(-7, 7, 20_001)[:, None]

    def cdf(y):
        return integrate.trapezoid(
            law(y, np.exp(z + sd * nodes)) * stats.norm.pdf(nodes), nodes, axis=0
        )

    for share in tails(level):
        slack = 0.03 * min(share, 1 - share)
        if family.has_shape and k > 10:  # its cdf is then nearly a step between the nodes
            slack = np.where(sd > 1, max(slack, 0.002), slack)
        with np.errstate(all="ignore"):
            y = Predictive(family, z, sd, 1 / k if kind == "gamma" else 1.0).quantile(share)
        assert (cdf(y) > share - slack).all()
        assert (cdf(y - family.is_discrete) < share + slack).all()


# Where a band would lie.


@pytest.mark.parametrize("kind", ["linear", "gamma"])
def test_there_is_no_band_without_a_point_to_spare(kind):
    fit = glmviz.fit([0, 1, 2], [1, 4, 2], model=kind, degree=2)
    assert fit.mean_interval([0.5]) is fit.interval([0.5]) is None


@pytest.mark.parametrize(("kind", "y"), [("poisson", [0, 0, 0, 5]), ("logistic", [0, 0, 1, 1])])
def test_there_is_no_band_without_a_maximum(kind, y):
    fit = glmviz.fit([0, 1, 2, 3], y, model=kind)
    assert fit.status == "no_maximum"
    assert fit.mean_interval([0.5]) is fit.interval([0.5]) is None


@pytest.mark.parametrize("kind", ["linear", "poisson", "gamma"])
def test_an_underdetermined_fit_has_bands_only_where_the_points_fix_the_mean(kind):
    x, y = np.repeat([1.0, 2, 4], 4), np.array([3.0, 5, 4, 6, 9, 7, 8, 12, 2, 4, 3, 3])
    few, many = (glmviz.fit(x, y, model=kind, degree=degree) for degree in (2, 5))
    assert many.status == "underdetermined"
    twice = glmviz.fit(np.c_[x, 2 * x], y, model=kind)
    for name in "mean_interval", "interval":
        assert_allclose(getattr(many, name)([1, 4]), getattr(few, name)([1, 4]), rtol=1e-6)
        assert np.isnan(getattr(many, name)([3])).all()
        along, off = getattr(twice, name)([[3, 6], [3, 5]])
        assert_allclose([along], getattr(glmviz.fit(x, y, model=kind), name)([3]), rtol=1e-6)
        assert np.isnan(off).all()


def test_weights_that_are_not_the_optimum_have_no_confidence_band():
    at, scene = np.array([[4.0]]), scene_of()
    assert [*intervals(solve(scene.looking(step=3)), at, 0.95)] == ["interval"]
    assert not intervals(solve(scene.replace(weights=(50.0, 0.0))), at, 0.95)


# The same numbers everywhere.


@pytest.mark.parametrize("kind", Y)
def test_the_json_the_csv_and_the_script_agree(kind):
    for snapshot in every_fit(kind, 1, 2):
        snapshot = solve(snapshot.scene.looking(options={"band-level": 0.8}), snapshot)
        x, functions = places(snapshot), run(script(snapshot))
        with np.errstate(all="ignore"):
            wanted, printed = intervals(snapshot, x, 0.8), report(snapshot, at=x)["predictions"]
        rows = [*csv.DictReader(io.StringIO(predictions_csv(snapshot).decode("utf-8-sig")))]
        assert ("mean_interval" in functions) == ("mean_interval" in wanted)
        assert ("interval" in functions) == (kind == "linear")
        for name, ends in wanted.items():
            assert (ends[:, 0] <= ends[:, 1]).all()
            assert [each[name] for each in printed] == ends.tolist()
            title = "predicted point" if name == "interval" else "predicted mean"
            cells = [
                [float(row[f"{title} {end} 80%"]) for end in ("lower", "upper")] for row in rows
            ]
            assert_allclose(cells, ends[: len(rows)], rtol=1e-3 if kind == "gamma" else 1e-9)
            if name in functions:
                assert_allclose(functions[name](x[:, 0]), ends, rtol=1e-6)


def test_the_level_is_saved_and_printed(tmp_path, capsys):
    saved = str(tmp_path / "cars.glmviz")
    assert main(["fit", "--data", "cars", "--level", "0.8", "--at=21", "--save", saved]) == 0
    printed = capsys.readouterr().out
    assert "10%" in printed and "a new point, 80%: 44.5926 to 85.4104" in printed
    assert main(["fit", saved, "--at=21", "--json"]) == 0
    (prediction,) = json.loads(capsys.readouterr().out)["predictions"]
    assert prediction["interval"] == pytest.approx([44.5925757588, 85.4104023434])
    scene = scene_file.load(tmp_path / "cars.glmviz")
    assert "lower 80%" in terms_table(solve(scene))
    assert level_of(scene.looking(options={"band-level": "wide"})) == 0.95


@pytest.mark.parametrize("level", ["95", "1", "0", "-0.5", "nan", "wide"])
def test_a_level_that_is_no_share_is_refused(level, capsys):
    assert main(["fit", "--data", "cars", f"--level={level}"]) == 2
    assert "level" in capsys.readouterr().err
