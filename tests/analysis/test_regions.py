"""A classifier's straight and sampled boundaries."""

import numpy as np
import pytest

from glmviz.analysis.data_space.curves import SAMPLES
from glmviz.analysis.data_space.regions import boundary, boundary_of, regions
from glmviz.analysis.snapshot import solve
from glmviz.fitting.data import Rect
from glmviz.scene import Slice, choices
from glmviz.scene.generators import generate
from glmviz.scene.teaching import opening_scene
from tests.models.cases import fitted, points

PLANE = Slice((0, 1), (0, 0), (0, 0))


def length_of(line):
    return np.nansum(np.hypot(*np.diff(line, axis=0).T))


@pytest.mark.parametrize("view", [Rect(), Rect(-0.2, 3, 0.5, 0.9), Rect(900, 901, -5, 5)])
@pytest.mark.parametrize(("kind", "classes"), [("logistic", 2), ("softmax", 2), ("softmax", 4)])
def test_straight_sampled_boundaries_are_the_traced_ones(kind, classes, view):
    fit = fitted(kind, *points(kind, 2, classes=classes), method="bayes", alpha=0.1)
    lines = regions(fit, view, PLANE, 3, contours=False, samples=True).samples
    assert len(lines) == SAMPLES
    for line, coefficients in zip(lines, fit.samples(SAMPLES, 3), strict=True):
        traced = boundary_of(fit, coefficients, view, PLANE)
        assert length_of(line) == pytest.approx(length_of(traced), abs=0.03)
        ends = line[~np.isnan(line[:, 0])]
        assert view.grown(1 + 1e-9).holds(*ends.T).all()
        z = np.atleast_2d(coefficients) @ fit.features.design(ends).T
        ordered = np.sort(z if len(z) > 1 else [z[0], 0 * z[0]], axis=0)
        np.testing.assert_allclose(ordered[-1], ordered[-2], atol=1e-8)


@pytest.mark.parametrize("kind", ["logistic", "perceptron"])
def test_a_straight_boundary_traced_from_the_corners_is_the_one_on_the_whole_grid(kind):
    scene = choices.choose_model(generate(opening_scene(), "overlapping-blobs"), kind, 2)
    fit, viewport = solve(scene).fit, Rect(-2, 1.5, -1, 1.2)
    quick, plain = (
        regions(fit, viewport, PLANE, 0, True, False).boundary,
        boundary(fit, viewport, PLANE),
    )
    assert len(quick) == 2 < len(plain) and quick == pytest.approx(plain[[0, -1]])
