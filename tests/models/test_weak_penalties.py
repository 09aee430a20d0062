"""Many weights under a weak penalty: each quick method against the plain one, or the definition."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from glmviz.checkpoints import on_report
from glmviz.fitting import Fit, Reason, lq_fit, mle, solver
from glmviz.models import interior_point, newton
from glmviz.models.families.bernoulli import BERNOULLI
from glmviz.models.lasso import lasso
from glmviz.models.likelihood import ScalarLikelihood
from glmviz.models.posterior.averaging import to_leads
from glmviz.models.posterior.leads import Leads
from glmviz.models.softmax import SoftmaxLikelihood
from glmviz.numerics import barrier, fixed_point
from glmviz.numerics.active_set import ActiveSet, CholeskyActiveSet
from glmviz.numerics.margins import Margins
from tests.models.cases import design_of, fitted, loss_slopes, predicted, problem

BUMPS = {"basis": "gaussian", "centres": 5}


def ring(classes, count, noise=0.25, seed=0):
    y, rng = np.arange(count) % classes, np.random.default_rng(seed)
    turn = 2 * np.pi * y / classes
    return 0.6 * np.column_stack([np.cos(turn), np.sin(turn)]) + rng.normal(0, noise, (count, 2)), y


@pytest.fixture
def interior_runs(monkeypatch):
    runs, minimise = [], interior_point._corrected_step
    monkeypatch.setattr(interior_point, "_corrected_step", lambda e: runs.append(1) or minimise(e))
    return runs


@pytest.mark.parametrize("textbook", [False, True])
@pytest.mark.parametrize(("q", "lam"), [(1, 1e-5), (1.3, 1e-5), (2, 1e-7), (3, 1e-9)])
def test_the_interior_point_method_finds_what_newtons_does(
    q, lam, textbook, interior_runs, monkeypatch
):
    settings = {"method": "lq", "q": q, "lam": lam, "textbook": textbook, **BUMPS}
    quick = fitted("softmax", *ring(6, 150), **settings)
    assert interior_runs
    interior_runs.clear()
    monkeypatch.setattr(interior_point, "suits", lambda _: False)
    plain = fitted("softmax", *ring(6, 150), **settings)
    assert not interior_runs and quick.status == plain.status == "ok"
    assert_allclose(quick.weights, plain.weights, atol=1e-6 * np.abs(plain.weights).max())
    assert_allclose(predicted(quick), predicted(plain), atol=1e-6)
    assert ((quick.weights == 0) == (plain.weights == 0)).all()


@pytest.mark.parametrize("has_weights", [False, True])
def test_it_takes_logistic_regression_as_two_classes(has_weights):
    x, y = ring(2, 60, 0.5)
    weights = np.linspace(1, 9, 60) if has_weights else None
    likelihood = ScalarLikelihood(BERNOULLI, np.column_stack([np.ones(60), x]), 1.0 * y, weights)
    penalty_hessian = np.diag([0, 0.1, 0.3])
    plain = newton.minimise(newton.RidgeObjective(likelihood, penalty_hessian), np.zeros(3))
    assert_allclose(interior_point.ridge(likelihood, penalty_hessian), plain.theta, rtol=1e-7)


@pytest.mark.parametrize("q", [0.5, 0.8])
def test_repeated_lassos_end_at_a_local_optimum(q, interior_runs, monkeypatch):
    monkeypatch.setattr(lq_fit, "VERY_MANY", 100)  # so that a quick example takes this route
    x, y = ring(6, 150)
    fit = fitted("softmax", x, y, method="lq", q=q, lam=1e-5, **BUMPS)
    assert interior_runs and fit.reasons == (Reason.LOCAL_OPTIMUM,)
    w, slopes = fit.weights[:, 1:], loss_slopes("softmax", design_of(fit), fit.weights, y)[:, 1:]
    used = w != 0
    assert used.any() and not used.all()
    pulls = 1e-5 * q / 2 * np.sign(w[used]) * np.abs(w[used]) ** (q - 1)
    assert_allclose(-slopes[used], pulls, rtol=0.01)


@pytest.mark.parametrize(("q", "lam"), [(1, 0.01), (1, 1e-4), (1.5, 1e-5), (1.1, 1e-6)])
def test_a_warm_fit_of_more_functions_than_points_is_the_cold_one(q, lam, interior_runs):
    x, y = ring(4, 20)
    before = fitted("softmax", x, y, method="lq", q=q, lam=1.3 * lam, **BUMPS)
    after = problem("softmax", x, y, method="lq", q=q, lam=lam, **BUMPS)
    interior_runs.clear()
    warm = solver.fit(after, before)
    assert not interior_runs
    assert_allclose(warm.weights, solver.fit(after).weights, atol=1e-5)


@pytest.mark.parametrize("seed", range(5))
def test_the_cholesky_active_set_gives_the_same_lasso(seed):
    rng = np.random.default_rng(seed)
    A, b = rng.normal(size=(90, 60)), rng.normal(size=90)
    centre, start = rng.normal(size=(2, 60)) * (rng.random((2, 60)) < 0.2 * seed)
    l1_weights, used = rng.uniform(1, 6, 60), np.flatnonzero(start)
    active = CholeskyActiveSet(A.T @ A, (A @ centre - b) @ A, centre, used)
    quick, plain = lasso(active, l1_weights, start), lasso(ActiveSet(A, b, used), l1_weights, start)
    assert_allclose(quick, plain, atol=1e-12)
    assert 0 < np.count_nonzero(quick) == np.count_nonzero(plain) < 60


def test_reusing_the_barriers_factor_changes_no_verdict():
    verdicts = []
    for count, noise in ((60, 0.1), (100, 0.3), (300, 0.1), (300, 0.2), (400, 0.7)):
        x, y = ring(6, count, noise)
        design = np.linalg.qr(problem("softmax", x, y, degree=4).basis.design(x))[0]
        margins = Margins.of_classes(design, y, 6)
        verdicts.append(barrier.search(margins)[0])
        assert barrier.search(margins, reuses=3)[0] == verdicts[-1]
    assert set(verdicts) == {"separable", "touching", "overlapping"}


def test_the_separator_has_the_strongest_penalty_that_separates(monkeypatch):
    x, y = ring(3, 60, 0.4)
    posed = problem("softmax", x, y, width=3.0, **BUMPS)
    quick, ladder = mle._separator(posed), mle.LIGHT_SCORE_PENALTIES
    for number, lam in enumerate(ladder):
        monkeypatch.setattr(mle, "LIGHT_SCORE_PENALTIES", (lam,))
        if plain := mle._separator(posed):
            assert number > 0
            break
    assert_allclose(predicted(quick), predicted(plain), atol=1e-6)


@pytest.mark.parametrize("classes", [3, 6])
def test_leads_are_the_kronecker_products(classes):
    rng, y = np.random.default_rng(0), np.arange(40) % classes
    Phi, rows = rng.normal(size=(40, 4)), classes - 1
    dense = np.array([np.kron(A, phi) for A, phi in zip(to_leads(classes)[y], Phi, strict=True)])
    roots, shifts = rng.normal(size=(40, rows, rows)), rng.normal(size=(40, rows, 1))
    leads = Leads(SoftmaxLikelihood(classes, True, Phi, y))
    theta = leads.combined(np.eye(4 * rows), np.concatenate([roots @ roots.mT, shifts], axis=2))
    S = np.linalg.inv(np.eye(4 * rows) + (dense.mT @ roots @ roots.mT @ dense).sum(axis=0))
    mean, covariance = leads.marginals(theta)
    assert_allclose(mean, dense @ S @ (dense.mT @ shifts).sum(axis=0), atol=1e-12)
    assert_allclose(covariance, dense @ S @ dense.mT, atol=1e-12)


def test_an_iteration_that_makes_no_progress_is_given_up():
    visits = []

    def update(x):
        visits.append(x)
        return np.ones(1), np.ones(1)

    with pytest.raises(ArithmeticError):
        fixed_point.solve(update, np.zeros(1), patience=10)
    assert len(visits) == 12


@pytest.mark.parametrize("method", ["ml", "ridge", "lasso", "lq", "bayes"])
def test_a_fit_reports_iterates_that_approach_it(method):
    x, y = ring(6, 150)
    fits = []
    with on_report(Fit, lambda _, so_far: fits.append(so_far())):
        result = fitted("softmax", x, y, method=method, lam=1e-5, alpha=1.0, **BUMPS)
    first, last = (predicted(each).argmax(axis=0) for each in (fits[0], fits[-1]))
    final = predicted(result).argmax(axis=0)
    assert (first == final).mean() < 0.5 and (last == final).mean() > 0.9
