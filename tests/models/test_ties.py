"""Where classes tie, rounding must not choose between them."""

from dataclasses import replace

import numpy as np
import pytest

from glmviz.analysis.data_space.regions import boundary
from glmviz.analysis.snapshot import solve
from glmviz.fitting import Model, Rect
from glmviz.scene import Points, Scene, Slice


@pytest.mark.parametrize(("kind", "winner"), [("logistic", 1), ("softmax", 0)])
def test_a_symmetric_xor_has_one_class_and_no_boundary_however_it_was_rounded(kind, winner):
    points = Points.at([0.3, -0.3, 0.3, -0.3], [0.7, -0.7, -0.7, 0.7], [0, 0, 1, 1])
    fit = solve(Scene(points, model=Model(kind, 2, method="ridge"))).fit
    design = fit.features.design(fit.data.X)
    for seed in range(5):
        noise = np.random.default_rng(seed).normal(0, 1e-14, fit.coefficients.shape)
        rounded = replace(fit, coefficients=fit.coefficients + noise)
        assert rounded.classes(design).tolist() == [winner] * 4
        assert not len(boundary(rounded, Rect(), Slice((0, 1), (0, 0), (0, 0))))
