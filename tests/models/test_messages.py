"""What a fit says about separable classes agrees with what it draws."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from glmviz.fitting import mle, solver
from glmviz.fitting.reasons import Reason
from tests.models.cases import fitted, problem

BASES = [
    {"degree": 8},
    {"basis": "gaussian", "centres": 6, "width": 5},
    {"basis": "sigmoid", "centres": 8, "width": 3},
    {"basis": "fourier", "degree": 3, "textbook": True},
]
CLUSTER = 0.3 + np.linspace(0, 0.02, 6), np.arange(6) % 2  # only huge weights separate these


def mistakes(fit):
    return np.count_nonzero(fit.classes(fit.features.design(fit.data.X)) != fit.data.y)


@pytest.mark.parametrize("settings", BASES, ids=str)
@pytest.mark.parametrize(("kind", "inputs"), [("logistic", 1), ("logistic", 2), ("softmax", 2)])
def test_classes_said_to_be_separable_are_separated(kind, inputs, settings):
    said = 0
    for seed in range(12):
        rng = np.random.default_rng(seed)
        x, y = rng.uniform(-1, 1, (7, inputs)), np.arange(7) % (3 if kind == "softmax" else 2)
        if seed % 3 == 0:
            x[1] = x[0] + 1e-5  # a narrow gap
        elif seed % 3 == 1:
            x = 0.3 + 0.03 * x
        else:
            x[0] *= 100
        fit = fitted(kind, x, y, **settings)
        assert (fit.message == Reason.SEPARABLE.value) == (mistakes(fit) == 0), seed
        said += fit.message == Reason.SEPARABLE.value
    assert said


def test_a_dragged_point_gives_the_same_separator_as_a_cold_fit():
    x, y = CLUSTER
    before = fitted("logistic", x, y, degree=5)
    after = problem("logistic", x + 1e-3 * (np.arange(6) == 2), y, degree=5)
    warm, cold = solver.fit(after, before), solver.fit(after)
    assert warm.message == cold.message == Reason.SEPARABLE.value and not mistakes(warm)
    assert_allclose(warm.scores(x[:, None]), cold.scores(x[:, None]), rtol=1e-6)


def test_where_no_separator_is_found_the_message_admits_the_mistakes(monkeypatch):
    monkeypatch.setattr(mle, "LIGHT_SCORE_PENALTIES", ())
    fit = fitted("logistic", *CLUSTER, degree=5)
    assert (fit.status, fit.message) == ("no_maximum", Reason.BARELY_SEPARABLE.value)
    assert mistakes(fit)
