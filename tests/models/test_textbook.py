"""The model layer on plain arrays, against the book's formulae as they are written."""

import re
from pathlib import Path
from pkgutil import resolve_name

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import glmviz
from glmviz.fitting import solver
from glmviz.fitting.data import Data, Frame, Rect
from glmviz.fitting.model import Model
from glmviz.fitting.problem import Problem
from glmviz.models import bayesian_regression, evidence, glm
from glmviz.models.families.bernoulli import BERNOULLI
from glmviz.models.least_squares import least_squares
from glmviz.models.ridge import ridge

RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(-1, 1, 30)
PHI, T = np.vander(X, 4, increasing=True), np.sin(3 * X) + RANDOM.normal(0, 0.2, 30)
PAGE = (Path(__file__).parents[2] / "docs" / "equations.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", re.findall(r"`([\w.]+)` \|$", PAGE, re.M))
def test_the_manual_names_functions_that_exist(name):
    found = resolve_name(f"glmviz.{name}")
    assert callable(found) or isinstance(found, property)


def test_least_squares():
    w, null_space = least_squares(PHI, T)
    assert_allclose(w, np.linalg.inv(PHI.T @ PHI) @ PHI.T @ T)
    assert not null_space.size
    assert least_squares(PHI[:3], T[:3])[1].shape == (4, 1)


def test_ridge():
    w = np.linalg.inv(0.3 * np.eye(4) + PHI.T @ PHI) @ PHI.T @ T
    assert_allclose(ridge(PHI, T, 0.3), w)
    assert_allclose(glmviz.fit(X, T, degree=3, method="ridge", lam=0.3, textbook=True).weights, w)


def test_the_posterior_and_the_evidence():
    alpha, beta = 2.0, 25.0
    S = np.linalg.inv(alpha * np.eye(4) + beta * PHI.T @ PHI)
    m, U, E = bayesian_regression.posterior(PHI, T, alpha, beta)
    assert_allclose(m, beta * S @ PHI.T @ T)
    assert_allclose(U @ U.T, S)
    variances = bayesian_regression.predictive_variance(PHI, U, beta)
    assert_allclose(variances, 1 / beta + np.diag(PHI @ S @ PHI.T))
    marginal = stats.multivariate_normal(cov=np.eye(30) / beta + PHI @ PHI.T / alpha)
    assert evidence.log_evidence(alpha, beta, 30, E, U) == pytest.approx(marginal.logpdf(T))
    gamma = evidence.effective_parameters(np.linalg.eigvalsh(PHI.T @ PHI), alpha, beta)
    assert gamma == pytest.approx(4 - alpha * S.trace())


def test_newtons_steps_reach_the_logistic_fit():
    y, theta = (RANDOM.normal(size=30) < T).astype(float), np.zeros(4)
    for _ in range(12):
        h = BERNOULLI.link.mean(PHI @ theta)
        theta -= glm.newton_step(
            glm.hessian(BERNOULLI, PHI, h, y), glm.gradient(BERNOULLI, PHI, h, y)
        )
    assert_allclose(theta, glmviz.fit(X, y, model="logistic", degree=3).weights, rtol=1e-6)


def test_a_regression_on_two_inputs_follows_a_move_of_the_second():
    """The task is apart from the number of inputs, and the QR cache compares them all."""
    inputs, t = RANDOM.uniform(-1, 1, (5000, 2)), RANDOM.normal(size=5000)
    model = Model("linear", inputs=2, method="ridge", textbook=True)
    before = solver.fit(Problem(model, Frame.of(Rect(), model.inputs), Data(inputs, t)))
    moved = inputs.copy()
    moved[3000, 1] = 50.0
    after = solver.fit(Problem(model, Frame.of(Rect(), model.inputs), Data(moved, t)), before)
    assert_allclose(after.weights, ridge(np.column_stack([np.ones(5000), moved]), t, model.lam))
