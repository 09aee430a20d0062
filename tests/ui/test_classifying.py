import numpy as np
import pytest

from glmviz.analysis.data_space.regions import boundary
from glmviz.plots.marks import RINGED
from glmviz.scene import choices, edits


def two_classes(user, model="Logistic regression"):
    user.choose("kind", model)
    for place in ((-0.6, -0.3), (-0.4, 0.4), (-0.7, 0.1)):
        user.click(*place)
    user.key("2")
    for place in ((0.6, 0.2), (0.4, -0.5), (0.7, 0.6)):
        user.click(*place)


def test_classify_opens_on_a_straight_line_with_a_light_penalty_that_it_shows(user):
    two_classes(user)
    controls = user.window.inspector.controls
    assert controls["method"].box.value == "ridge" and controls["lam"].box.text() == "0.01"
    line, theta = user.mark("boundary"), user.state.fit.data_weights
    assert theta[0] + theta[1] * line.x + theta[2] * line.y == pytest.approx(0, abs=1e-9)
    assert user.canvas.data_transform.x_scale == pytest.approx(user.canvas.data_transform.y_scale)


def test_regions_are_tinted_by_probability(user):
    two_classes(user)
    line = user.mark("boundary")
    edge = np.interp(0.07, *np.array([line.y, line.x])[:, np.argsort(line.y)])
    blue, pale, orange = (user.colour_at(x, 0.07) for x in (-1.2, edge - 0.02, 1.2))
    assert blue[2] - blue[0] > 15 and orange[0] - orange[2] > 15 and pale.min() > 250


def test_the_perceptrons_regions_are_hard(user):
    two_classes(user, "Perceptron")
    assert (user.colour_at(-1.2, 0.07) == user.colour_at(-0.45, 0.07)).all()
    assert (user.colour_at(-1.2, 0.07) != user.colour_at(1.2, 0.07)).any()
    assert not any(label.endswith("sure") for label in user.legend)


@pytest.mark.parametrize("generator", ["moons", "three-blobs"])
@pytest.mark.parametrize("method", ["ridge", "bayes"])
def test_contours_and_boundaries_lie_where_they_claim(user, generator, method):
    user.generate(generator)
    user.given(choices.set_model, basis="gaussian", method=method, lam=0.3, alpha=0.3)
    fit = user.state.fit

    def sorted_probabilities(line):
        known = ~np.isnan(line.x)
        return np.sort(
            fit.probabilities(fit.features.design(np.column_stack([line.x[known], line.y[known]]))),
            0,
        )

    for level in (0.75, 0.9):
        top = sorted_probabilities(user.mark(f"{level:.0%} sure"))[-1]
        assert np.abs(top - level).max() < 0.005
    *_, second, first = sorted_probabilities(user.mark("boundary"))
    assert np.abs(first - second).max() < 0.005


def test_three_boundaries_meet_at_one_point(user):
    user.generate("three-blobs")
    weights = user.state.fit.data_weights
    gaps = weights[1:] - weights[0]
    junction = np.linalg.solve(gaps[:, 1:], -gaps[:, 0])
    line = boundary(user.state.fit, user.state.viewport, user.state.slice)
    assert np.count_nonzero(np.abs(line - junction).max(axis=1) < 1e-9) == 3


def test_exactly_the_misclassified_points_are_ringed(user):
    two_classes(user)
    user.click(-0.55, 0.05)
    user.window.settle()
    assert np.flatnonzero(user.canvas.plot_area.points[2] >= RINGED).tolist() == [6]
    assert "misclassified" in user.legend


def test_points_from_regressing_are_the_first_class_and_the_canvas_says_how_to_add_another(user):
    user.key("2")
    user.click(0, 0)
    user.choose("kind", "Logistic regression")
    user.document.message.emit("")
    assert user.scene.points.label.tolist() == [0] and "Press 2" in user.note


def test_a_third_class_switches_to_softmax_in_the_same_undo_entry(user):
    two_classes(user)
    user.key("3")
    user.click(0, 0.9)
    assert user.scene.model.kind == "softmax" and "softmax" in user.note
    assert not user.window.inspector.controls["kind"].box.buttons["logistic 2"].isEnabled()
    user.key("Ctrl+Z")
    assert user.scene.model.kind == "logistic" and len(user.scene.points) == 6


def test_the_number_keys_reach_all_ten_classes(user):
    user.choose("kind", "Softmax regression")
    for label, key in enumerate("1234567890"):
        user.key(key)
        user.click(0.8 * np.cos(0.628 * label), 0.8 * np.sin(0.628 * label))
    assert user.scene.points.label.tolist() == list(range(10))
    assert user.state.snapshot.shown.train.accuracy == 1
    assert [chip.isVisible() for chip in user.window.toolbar.class_chips.chips] == [True] * 10


def test_separable_classes_under_maximum_likelihood_say_so(user):
    two_classes(user)
    user.choose("method", "Maximum likelihood")
    assert "can be separated" in user.note and "boundary" in user.legend


def test_bayes_pulls_probabilities_toward_a_half_and_samples_boundaries(user):
    two_classes(user)
    user.choose("method", "Bayesian")
    fit = user.state.fit
    design = fit.features.design(np.column_stack([np.array([0.6]), np.array([0.0])]))
    best_single = 1 / (1 + np.exp(-design @ fit.coefficients))
    assert fit.alpha == 0.1 and 0.5 < fit.probabilities(design)[1] < best_single - 0.03
    assert "samples" in user.legend


def test_each_group_remembers_its_basis_and_method(user):
    user.choose("basis", "Sigmoid")
    user.choose("kind", "Softmax regression")
    user.choose("method", "Lasso")
    user.given(edits.add, 0.0, 0.0)
    user.choose("kind", "Linear regression")
    assert (user.scene.model.basis, user.scene.model.method) == ("sigmoid", "bayes")
    user.choose("kind", "Logistic regression")
    assert (user.scene.model.basis, user.scene.model.method) == ("polynomial", "lasso")
    assert len(user.scene.points) == 1
