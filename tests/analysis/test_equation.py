"""The equation as it is printed gives the picture as it is drawn."""

from itertools import product

import numpy as np
import pytest

from glmviz.analysis.notation.equation import equation, written_sum
from glmviz.analysis.snapshot import solve
from glmviz.fitting.data import Rect
from glmviz.fitting.model import Model
from glmviz.models.bases import BASES
from glmviz.scene.points import Points
from glmviz.scene.scene import Scene
from glmviz.text import maths, spoken
from tests.analysis.test_exports import scene_of
from tests.arithmetic import worked_out

PIXELS = 1000
PLACES = {"near 0": (-1, 2), "years": (2015, 9), "timestamps": (1.7e9, 86_400), "tiny": (0, 1e-7)}
RESPONSES = {"linear": lambda z: z, "logistic": lambda z: 0.5 + 0.5 * np.tanh(z / 2)}


def printed(snapshot, view):
    sums, where = equation(snapshot, view)
    return [spoken(maths(written_sum(each))) for each in sums], [spoken(maths(w)) for w in where]


def assert_gives_the_curve(snapshot, view):
    x = np.linspace(view.left, view.right, 301)[:, None]
    written = printed(snapshot, view)
    with np.errstate(over="ignore"):
        found = RESPONSES.get(snapshot.model.kind, np.exp)(worked_out(*written, x)[0])
        drawn = snapshot.fit.mean(snapshot.fit.features.design(x))
    found, drawn = (each.clip(view.bottom, view.top) for each in (found, drawn))
    assert np.abs(found - drawn).max() <= (view.top - view.bottom) / PIXELS, written


@pytest.mark.parametrize("kind", ["linear", "logistic", "poisson", "gamma"])
@pytest.mark.parametrize("place", PLACES)
def test_the_printed_equation_gives_the_curve_to_a_pixel(kind, place):
    start, span = PLACES[place]
    for basis, degree, method in product(BASES, (1, 2, 5, 12), ("ml", "ridge")):
        flags = {"basis": basis, "degree": degree, "centres": degree + 1, "method": method}
        scene = scene_of(kind, start=start, span=span, **flags)
        assert_gives_the_curve(solve(scene), scene.frame)


@pytest.mark.parametrize("basis", BASES)
def test_a_closer_view_gets_the_digits_that_it_needs(basis):
    snapshot = solve(scene_of(start=2015, span=9, basis=basis, degree=3))
    y = float(snapshot.fit.mean(snapshot.fit.features.design(np.array([2020.0])[:, None]))[0])
    assert_gives_the_curve(snapshot, Rect(2019.9999, 2020.0001, y - 1e-3, y + 1e-3))


@pytest.mark.parametrize(("kind", "classes"), [("logistic", 2), ("softmax", 3), ("perceptron", 3)])
@pytest.mark.parametrize("basis", BASES)
def test_the_printed_scores_give_the_regions(kind, classes, basis):
    scene = scene_of(kind, 2, classes, start=2015, span=9, basis=basis, degree=2)
    snapshot, frame = solve(scene), scene.frame
    grid = np.meshgrid(
        np.linspace(frame.left, frame.right, 150), np.linspace(frame.bottom, frame.top, 150)
    )
    x = np.column_stack([axis.ravel() for axis in grid])
    found, drawn = worked_out(*printed(snapshot, frame), x), np.atleast_2d(snapshot.fit.scores(x))
    winners = [z.argmax(axis=0) if classes > 2 else z[0] >= 0 for z in (found, drawn)]
    assert np.mean(winners[0] != winners[1]) < 1 / PIXELS


def test_a_plain_fit_has_a_plain_equation():
    scene = Scene(Points.at([0, 1, 2], [1, -1.5, -4]), Rect(0, 2, -4, 1), Model())
    assert printed(solve(scene), scene.frame) == (["1 − 2.5 x"], [])


def test_dots_stand_for_the_terms_that_are_left_out():
    terms = ["- 1", "+ 2x", "- 3x^2", "+ 4x^3", "- 5x^4"]
    cuts = [spoken(maths(written_sum(terms, count))) for count in (5, 3, 2)]
    assert cuts == ["−1 + 2x − 3x² + 4x³ − 5x⁴", "−1 + 2x + ⋯ − 5x⁴", "−1 + 2x + ⋯"]
