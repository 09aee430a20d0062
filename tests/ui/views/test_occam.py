import math
import re

import numpy as np
import pytest
from pytest import approx

from glmviz.fitting import Rect
from glmviz.plots.marks import Bars, Dots, Line
from glmviz.plots.views.occam import PICTURES, SHOW
from glmviz.scene import Points, Scene, choices
from tests.ui.views.reading import staged, words
from tests.ui.views.sweeping import accept, mark, marker, marks_of
from tests.ui.views.test_sizes import drawn, painted


@pytest.fixture
def card(user):
    user.generate("sine")
    user.given(choices.set_model, basis="gaussian", method="bayes", alpha=None, beta=None)
    return staged(user, "occam")


def show(user, card, name):
    user.pick(card.options.controls[SHOW.key].box, PICTURES[name].label)
    user.window.settle()
    return card.block_widget


def numbers(user, block_widget):
    text = words(user, block_widget).replace("−", "-")
    return [float(each) for each in re.findall(r"= (-?\d+\.?\d*)", text)]


def log_alpha(user):
    return math.log(user.state.fit.alpha)


def test_it_offers_bayes_and_then_points(user):
    user.given(choices.set_model, method="ridge")
    card = staged(user, "occam")
    accept(user, card, "Use Bayes")
    accept(user, card, "Use generated data: Sine")
    assert "Occam penalty" in words(user, card.block_widget)


def test_a_perceptron_is_offered_a_model_with_a_likelihood(user):
    user.generate("overlapping-blobs")
    user.given(choices.choose_model, "perceptron", 2)
    card = staged(user, "occam")
    accept(user, card, "Use logistic regression with Bayes")
    assert "Laplace" in words(user, card.block_widget)
    show(user, card, "data-sets")
    assert "needs linear regression" in words(user, card.block_widget)
    accept(user, card, "Show fit and penalty")
    assert mark(user, card.block_widget, "log evidence")


def test_a_drag_sets_alpha_in_one_undo_and_asks_for_no_new_sweep(user, card):
    block_widget, request = card.block_widget, card.view.request(user.state)
    peak = marker(user, block_widget)
    height = user.state.fit.log_evidence
    user.drag_chart(block_widget, (peak, height), (peak - 1, height), (-2, height), chart=0)
    assert marker(user, block_widget) == approx(-2, abs=0.02) == math.log(user.scene.model.alpha)
    assert card.view.request(user.state) == request
    fit, penalty, total, _ = numbers(user, block_widget)[:4]
    assert fit - penalty == approx(total) and total == approx(user.state.fit.log_evidence, abs=0.11)
    curve = mark(user, block_widget, "log evidence")
    assert np.interp(-2, curve.x, curve.y) == approx(total, abs=0.15)
    user.key("Ctrl+Z")
    assert user.scene.model.alpha is None


@pytest.mark.parametrize("beta, said", [(None, "β is the one with most"), (30.0, "held at = 30")])
def test_the_lines_cross_at_autos_alpha(user, card, beta, said):
    user.given(choices.set_model, beta=beta)
    block_widget = show(user, card, "crossing")
    gamma, cost = (mark(user, block_widget, name) for name in ("γ", "2"))
    assert np.interp(log_alpha(user), gamma.x, gamma.y - cost.y) == approx(0, abs=1e-3)
    assert mark(user, block_widget, "most evidence").x == approx(log_alpha(user))
    assert said in words(user, block_widget)


def test_dragging_along_gamma_gives_that_many_effective_parameters(user, card):
    block_widget = show(user, card, "weights")
    user.drag_chart(block_widget, (2.5, 0.0))
    assert numbers(user, block_widget)[0] == approx(2.5, abs=0.05)
    lines = [line for line in marks_of(user, block_widget, Line) if line.label]
    heights = [np.interp(2.5, line.x, line.y) for line in lines]
    assert heights == approx(user.state.fit.weights, abs=0.01)


def test_dragging_over_the_eigenvalues_sets_how_many_are_well_determined(user, card):
    user.given(choices.set_model, beta=25.0)
    block_widget = show(user, card, "directions")
    heights = mark(user, block_widget, "set by the points").y
    user.drag_chart(block_widget, (2, (heights[2] + heights[3]) / 2))
    assert "3 of 10" in words(user, block_widget)
    user.pick(card.options.controls["occam-up"].box, "Direction 1")
    assert np.ptp(mark(user, block_widget, "likelihood").y) == approx(2 * math.exp(-heights[0] / 2))
    assert np.ptp(mark(user, block_widget, "prior").y) == approx(2 * user.state.fit.alpha**-0.5)


def test_dragging_the_prior_sets_its_width(user, card):
    block_widget = show(user, card, "factor")
    wide = numbers(user, block_widget)[1]
    user.drag_chart(block_widget, (wide / 2, 0.1), (wide / 4, 0.1), chart=0)
    narrow, prior, factor = numbers(user, block_widget)[:3]
    assert prior == approx(wide / 2, rel=0.02) and factor == approx(narrow / prior, rel=0.05)
    wash, narrowing, _ = marks_of(user, block_widget, Bars)
    assert narrowing.y[wash.x[0] - 1] == approx(-math.log(factor), abs=0.05)


def test_the_observed_data_set_has_the_canvass_evidence_and_follows_a_point(user, card):
    block_widget, points = show(user, card, "data-sets"), user.scene.points
    before = numbers(user, block_widget)[1]
    user.drag((points.x[0], points.y[0]), (points.x[0], -points.y[0]))
    values = numbers(user, block_widget)[:3]
    assert values[1] == approx(user.state.fit.log_evidence, abs=0.06) != before
    heights = [dot.y for dot in marks_of(user, block_widget, Dots)]
    assert np.argsort(heights).tolist() == np.argsort(values).tolist()


X = np.linspace(-1, 1, 12)
AWKWARD = {
    "one point": ([0.2], [0.3]),
    "one place": ([0.2] * 9, np.linspace(-1, 1, 9)),
    "zeros": (X, 0 * X),
    "exact": (X, X / 2),
    "far": ([*X, 1e9], [*np.sin(3 * X), 1e12]),
    "timestamps": (1.7e9 + 1e5 * X, 1e6 + np.sin(3 * X)),
}


@pytest.mark.parametrize("case", AWKWARD)
@pytest.mark.parametrize(
    "settings",
    [
        {"degree": 0},
        {"degree": 1, "textbook": True},
        {"degree": 20},
        {"degree": 20, "textbook": True},
        {"degree": 3, "alpha": 1e-30, "beta": 1e30},
        {"degree": 3, "alpha": 1e30},
        {"degree": 3, "kind": "poisson"},
    ],
    ids=str,
)
def test_awkward_points_are_drawn(qapp, case, settings):
    x, y = map(np.array, AWKWARD[case])
    scene = Scene(Points.at(x, y), Rect.around(x, y) if case == "timestamps" else Rect())
    automatic = {"basis": "polynomial", "method": "bayes", "alpha": None, "beta": None}
    scene = choices.set_model(scene, **automatic | settings)
    for name in PICTURES:
        blocks, _, description = drawn("occam", SHOW.set(scene, name))
        texts = [box.text for box in painted(blocks, 1050, 600, 1)[0]]
        assert texts and not re.search(r"\b(nan|inf)\b", " ".join([*texts, description]))
