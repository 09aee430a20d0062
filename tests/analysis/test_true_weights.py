"""The true weights are found exactly where a generator's truth lies in the model's span."""

import numpy as np
import pytest
from pytest import approx

from glmviz.analysis.snapshot import solve
from glmviz.analysis.weight_space.true_weights import true_weights
from glmviz.fitting import Rect
from glmviz.scene import Scene, choices, generators


def generated(name, **model):
    return choices.set_model(generators.generate(Scene(), name), **{"basis": "polynomial"} | model)


def truth(scene):
    return true_weights(scene, solve(scene).best)


def test_a_line_is_in_every_higher_degree_and_follows_the_frame():
    assert truth(generated("line", degree=1)) == approx([-0.3, 0.5])
    assert truth(generated("line", degree=20)) == approx([-0.3, 0.5] + [0] * 19, abs=1e-6)
    framed = generated("line", degree=1).replace(frame=Rect(0, 4, -1, 3))
    assert truth(framed) == approx([(-0.3 + 0.5 * 2 - 1) / 2, 0.5])
    assert truth(choices.set_model(framed, textbook=True)) == approx([-0.3, 0.5])


@pytest.mark.parametrize(
    ("name", "model"),
    [
        ("plane", {}),
        ("sine", {"basis": "fourier"}),
        ("outcomes", {}),
        ("overlapping-blobs", {}),
        ("three-blobs", {}),
    ],
)
def test_a_fit_to_very_many_points_finds_them(name, model):
    scene = generated(name, degree=2 if model else 1, method="ml", **model)
    many = generators.redraw(scene, scene.source.replace(size=40_000))
    assert truth(scene) == approx(solve(many).fit.weights.ravel(), rel=0.06, abs=0.2)


@pytest.mark.parametrize(
    "scene",
    [
        generated("line", degree=0),
        generated("line", basis="gaussian"),
        generated("line", degree=1).replace(source=None),
        generated("sine", degree=9),
        generated("step", degree=20),
        generated("hill", degree=2),
        generated("xor", degree=2),
        choices.choose_model(generated("line", degree=1), "poisson", 1),
        choices.choose_model(generated("blobs", degree=1), "perceptron", 2),
    ],
)
def test_there_are_none_outside_the_span(scene):
    with np.errstate(all="ignore"):
        assert truth(scene) is None
