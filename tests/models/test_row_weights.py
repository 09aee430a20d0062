"""Error bars, trials and exposure: against statsmodels, and against repeated rows."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats

from glmviz.analysis import Assessment, Result
from glmviz.analysis.statistics.bands import prediction_interval
from glmviz.analysis.statistics.coverage import coverage
from glmviz.analysis.sweeps.leave_one_out import left_out_error
from glmviz.analysis.weight_space.surfaces import loss_surface
from glmviz.errors import InputError
from glmviz.fitting import Data, Reason, Rect, solver
from glmviz.fitting.data import precision_weights
from glmviz.fitting.glm_fit import objective_of
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.learning.trace import trace
from glmviz.fitting.model import METHODS
from tests.models.cases import framed, predicted, table

INPUTS = (None, 3, None, None)
WEIGHTED = ["linear", "logistic", "poisson", "negative-binomial"]


def assessed(kind, count=80, **settings):
    fit = solver.fit(framed(kind, table(kind, INPUTS, count, weighted=True), INPUTS, **settings))
    return fit, Assessment(fit, fit.data)


def result_of(fit):
    train = Assessment(fit, fit.data)
    return Result(None, fit, train, train)


def raw_design(X):
    return np.column_stack([np.ones(len(X)), X[:, [0, 2, 3]], X[:, 1] == 1, X[:, 1] == 2])


def repeated(problem):
    data = problem.data.outcomes()[0]
    data = data[np.repeat(np.arange(len(data)), data.weights.astype(int))]
    return replace(problem, data=replace(data, weights=None))


def test_error_bars_match_weighted_least_squares():
    fit, train = assessed("linear")
    data = fit.data
    oracle = sm.WLS(data.y, raw_design(data.X), data.weights).fit()
    assert_allclose(fit.data_weights, oracle.params, rtol=1e-9)
    assert_allclose(train.standard_errors, oracle.bse, rtol=1e-9)
    assert_allclose([train.r2, train.noise_sd**2], [oracle.rsquared, oracle.scale])
    assert_allclose(train.rmse**2, oracle.ssr / data.weights.sum())
    other = Assessment(fit, data[:])  # which cannot use the fit's QR factor
    assert_allclose([other.r2, other.rmse], [train.r2, train.rmse])
    log_densities = fit.family_at(data).log_density(data.y, train.fitted, 1 / train.beta_ml)
    assert_allclose(log_densities.sum(), oracle.llf)
    band = prediction_interval(result_of(fit), train.design, 0.9, data.weights)
    wanted = oracle.get_prediction().conf_int(obs=True, alpha=0.1)
    assert_allclose(np.transpose([band.low, band.high]), wanted)


@pytest.mark.parametrize("kind", WEIGHTED[1:])
def test_trials_and_exposure_match_statsmodels(kind):
    fit, train = assessed(kind)
    design, weights = raw_design(fit.data.X), fit.data.weights
    counts = np.rint(fit.data.y * weights)
    if kind == "logistic":
        model = sm.GLM(np.column_stack([counts, weights - counts]), design, sm.families.Binomial())
    elif kind == "poisson":
        model = sm.GLM(counts, design, sm.families.Poisson(), exposure=weights)
    else:
        family = sm.families.NegativeBinomial(alpha=1 / train.shape)
        model = sm.GLM(counts, design, family, exposure=weights)
        both = sm.NegativeBinomial(counts, design, exposure=weights)
        start = np.append(fit.data_weights, 1 / train.shape)
        best = both.fit(start, method="newton", disp=False)
        assert train.shape == pytest.approx(1 / best.params[-1], rel=1e-4)
    oracle = model.fit(tol=1e-13)
    assert (fit.status, fit.reasons) == ("ok", ())
    assert_allclose(fit.data_weights, oracle.params, rtol=1e-6)
    assert_allclose(train.standard_errors, oracle.bse, rtol=1e-6)
    assert_allclose([train.deviance, -train.loss], [oracle.deviance, oracle.llf], rtol=1e-9)
    assert objective_of(fit.problem, fit).value(fit.weights) == pytest.approx(train.loss)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("kind", ["linear", "logistic", "softmax", "poisson", "gamma"])
def test_a_whole_weight_is_a_repeated_row(kind, method):
    fit, train = assessed(kind, 40, method=method, degree=2, lam=0.5, alpha=0.5, beta=20.0)
    other = solver.fit(repeated(fit.problem))
    assert fit.status == other.status == "ok"
    tolerance = 2e-3 if fit.has_covariance and kind != "linear" else 1e-5
    assert_allclose(predicted(fit), predicted(other, fit.data.X), rtol=tolerance, atol=tolerance)
    again = Assessment(other, other.data)
    for name in ("rmse", "r2", "accuracy", "penalty"):
        assert (getattr(train, name) or 0) == pytest.approx(
            getattr(again, name) or 0, rel=tolerance
        )
    if kind in ("logistic", "softmax"):
        assert train.mean_loss == pytest.approx(again.mean_loss, rel=tolerance)
        if method == "ml":
            assert_allclose(train.standard_errors, again.standard_errors, rtol=1e-5)
        if method == "bayes":  # but for the orders in which the successes could have come
            n = fit.data.weights
            orders = stats.binom.logpmf(np.rint(fit.data.y * n), n, 0.5) + n * np.log(2)
            wanted = other.log_evidence + (orders.sum() if kind == "logistic" else 0)
            assert fit.log_evidence == pytest.approx(wanted)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("kind", ["poisson", "negative-binomial"])
def test_one_exposure_for_all_only_changes_the_unit(kind, method):
    data = table(kind, INPUTS)
    rates = Data(data.X, data.y / 7, 0, np.full(len(data), 7.0))
    plain, fit = (
        solver.fit(framed(kind, each, INPUTS, method=method, alpha=1e-8)) for each in (data, rates)
    )
    assert fit.reasons == plain.reasons == ()
    assert_allclose(7 * predicted(fit), predicted(plain), rtol=1e-3)
    assert fit.log_evidence == pytest.approx(plain.log_evidence)
    assert coverage(result_of(fit), 0.8) == coverage(result_of(plain), 0.8)


def test_the_evidence_of_error_bars_is_the_density_of_the_targets():
    fit, _ = assessed("linear", 30, method="bayes")
    Phi, t = fit.problem.basis.design(fit.data.X), fit.problem.targets()

    def log_evidence(alpha, beta):
        covariance = Phi @ Phi.T / alpha + np.diag(1 / (beta * fit.data.weights))
        return stats.multivariate_normal(cov=covariance).logpdf(t)

    assert fit.log_evidence == pytest.approx(log_evidence(fit.alpha, fit.beta))
    for a, b in ((1.1, 1), (0.9, 1), (1, 1.1), (1, 0.9)):
        assert log_evidence(a * fit.alpha, b * fit.beta) < fit.log_evidence


@pytest.mark.parametrize("kind", [*WEIGHTED, "softmax"])
def test_learning_descends_the_weighted_loss(kind):
    fit, _ = assessed(kind, method="ridge")
    newton = trace(fit, Learning("newton"), 30)
    assert_allclose(newton.fit_at(30).weights, fit.weights, atol=1e-5)
    J, theta = newton.objective, 0.5 * fit.weights.ravel()
    shares = [J.share_of_gradient(theta, row) for row in range(len(fit.data))]
    assert_allclose(np.sum(shares, axis=0), J.gradient(theta))
    assert (np.diff(trace(fit, Learning("batch"), 50).losses) < 0).all()
    surface = loss_surface(fit, tuple(theta), (1, 2), Rect())
    theta[1:3] = surface.grid.places[5]
    assert surface.values[5] == pytest.approx(J.value(theta), rel=1e-5)


@pytest.mark.parametrize(
    ("kind", "method", "tolerance"),
    [("linear", "ml", 1e-9), ("linear", "ridge", 1e-9), ("poisson", "ridge", 1e-6)]
    + [(kind, "bayes", 0.05) for kind in WEIGHTED],
)
def test_leave_one_out_leaves_out_a_whole_row(kind, method, tolerance):
    fit, _ = assessed(kind, 30, method=method, alpha=1.0)
    errors = []
    for row in np.eye(30, dtype=bool):
        other = solver.fit(replace(fit.settled_problem, data=fit.data[~row]))
        left_out = Assessment(other, fit.data[row])
        errors.append(left_out.mean_loss if kind == "logistic" else left_out.rmse**2)
    wanted = fit.data.average(np.array(errors)) ** (1 if kind == "logistic" else 0.5)
    assert left_out_error(fit) == pytest.approx(wanted, rel=tolerance)


def test_a_warm_fit_notices_a_changed_weight():
    last = None
    problem = framed("linear", table("linear", INPUTS, 5000), INPUTS)
    for weights in (None, np.ones(5000), np.where(np.arange(5000) == 4000, 1e3, 1), None):
        problem = replace(problem, data=replace(problem.data, weights=weights))
        last = solver.fit(problem, last)
        assert_allclose(last.weights, solver.fit(problem).weights, rtol=1e-9)


@pytest.mark.parametrize(
    ("shares", "reason"),
    [
        ([0, 0, 1, 1], Reason.SEPARABLE),
        ([0, 0.5, 1, 1], Reason.PARTLY_SEPARABLE),
        ([1, 1, 1, 1], Reason.ALL_ALIKE),
        ([0, 0.5, 0.55, 1], Reason.NOT_COUNTS),
        ([0, 0.5, 0.7, 1], None),
    ],
)
def test_shares_are_separable_only_where_all_trials_agree(shares, reason):
    data = Data(np.arange(4.0)[:, None], np.array(shares, float), 2, np.full(4, 10.0))
    assert solver.fit(framed("logistic", data, [None])).reasons == ((reason,) if reason else ())
    with pytest.raises(InputError, match="trials"):
        framed("perceptron", data, [None])


def test_tiny_weights_are_not_taken_for_separation():
    data = table("logistic", INPUTS)
    light = solver.fit(framed("logistic", replace(data, weights=np.full(80, 1e-4)), INPUTS))
    assert light.status == "ok"
    assert_allclose(light.weights, solver.fit(framed("logistic", data, INPUTS)).weights, atol=1e-6)


def test_error_bars_become_weights_of_mean_one_in_any_unit():
    for unit in (1e-200, 1.0, 1e200):
        sd = unit * np.array([1.0, 2.0, 0.5])
        assert_allclose(precision_weights(sd, np.array([0, 1])), [1.6, 0.4, 6.4])
    assert not len(precision_weights(np.array([])))
