"""J of least squares on very many points, against the sums over those points."""

import numpy as np
import pytest

from glmviz.models.families.gaussian import GAUSSIAN
from glmviz.models.learning.objective import Objective
from glmviz.models.likelihood import ScalarLikelihood
from glmviz.models.penalties import Penalty


@pytest.mark.parametrize("is_weighted", [False, True])
def test_its_value_and_gradient_are_those_of_all_the_points(is_weighted):
    random = np.random.default_rng(0)
    Phi, t, theta = random.normal(size=(20_000, 4)), random.normal(size=20_000), np.arange(4.0)
    weights = random.uniform(0.1, 2, len(t)) if is_weighted else None
    J = Objective(ScalarLikelihood(GAUSSIAN, Phi, t, weights), Penalty(0.0), 3.0, 0.0)
    residuals = Phi @ theta - t
    weighted = residuals * weights if is_weighted else residuals
    assert J.value(theta) == pytest.approx(3 * weighted @ residuals / 2, rel=1e-12)
    assert J.gradient(theta) == pytest.approx(3 * weighted @ Phi, rel=1e-10)
