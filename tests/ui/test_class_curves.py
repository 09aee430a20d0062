"""Softmax and the perceptron on one input."""

import numpy as np
import pytest

from glmviz.files import importing
from glmviz.plots.class_rows import class_rows
from glmviz.plots.marks import Bars
from glmviz.scene import choices

SPECIES = "setosa", "versicolor", "virginica"


def iris(_, kind="softmax"):
    return importing.from_name("iris", kind, x=["sepal_length"], y="species").scene


def probabilities(user, name):
    """A curve's x, and its heights as the axis's ticks read them."""
    line, ticks = user.mark(name), {text: y for y, text in class_rows(user.scene).ticks}
    low, high = (ticks[text] for text in (("0%", "100%") if "0%" in ticks else ("no", "yes")))
    return line.x, (line.y - low) / (high - low)


def boundaries(user):
    user.window.settle()
    return [m.x[0] for m in user.canvas.plot_area.under if m.label.startswith("boundary")]


def test_the_curves_are_the_softmax_of_the_weights_and_tie_at_the_boundaries(user):
    user.given(iris)
    weights = user.state.fit.data_weights
    for k, name in enumerate(SPECIES):
        x, p = probabilities(user, name)
        odds = np.exp(weights[:, :1] + weights[:, 1:] * x)
        assert p == pytest.approx(odds[k] / odds.sum(axis=0), abs=1e-6)
    gaps = np.diff(weights, axis=0)
    assert boundaries(user) == pytest.approx(-gaps[:, 0] / gaps[:, 1])
    assert set(SPECIES) <= set(user.labels)
    user.window.settle()
    assert (
        "changes at {:.2f}, {:.2f}".format(*boundaries(user)) in user.canvas.accessibleDescription()
    )


def test_every_point_is_in_its_row_and_under_the_curves(user):
    user.given(iris)
    _, y, _ = user.canvas.plot_area.points
    assert np.abs(y - user.scene.points.y).max() < 0.45
    assert y.max() < user.mark("setosa").y.min()


def test_the_perceptrons_steps_follow_its_run(user):
    user.given(iris, "perceptron")
    user.key("L")
    seen = set()
    for step in (0, 1, 2, 51, 52, 53, 101, 103):
        user.given(lambda scene, step=step: scene.looking(step=step))
        fit, curves = user.state.fit, [probabilities(user, name) for name in SPECIES]
        x, p = curves[0][0], np.array([p for _, p in curves]).round(9)
        assert set(p.ravel()) <= {0, 1} and (p.sum(axis=0) == 1).all()
        middles = (x[::2] + x[1::2])[:, None] / 2
        assert (p[:, ::2].argmax(axis=0) == fit.classes(fit.features.design(middles))).all()
        seen.add(p.tobytes())
    assert len(seen) > 1


def test_clicks_and_drags_set_classes_from_an_empty_canvas(user):
    user.given(choices.choose_model, "softmax", 1)
    for place in ((-0.8, 0.2), (-0.6, -0.1), (0.0, 1.3), (0.1, 0.9), (0.7, 2.0)):
        user.click(*place)
    assert user.scene.points.y.tolist() == [0, 0, 1, 1, 2] and len(boundaries(user)) == 2
    tints = [m for m in user.canvas.plot_area.marks if isinstance(m, Bars)][3:]
    assert [round(m.y) for m in tints] == [0, 1, 2] and np.all(np.diff([m.x[0] for m in tints]) > 0)
    user.drag((0.1, 1), (0.3, 1.8))
    assert user.scene.points.y[3] == 2
    user.key("Ctrl+A", "4")
    assert user.scene.names.levels == ("0", "1", "2", "3") and set(user.scene.points.y) == {3}


def test_unused_rows_do_not_bar_the_s_curve(user):
    user.given(choices.choose_model, "softmax", 1)
    user.click(-0.5, 0)
    user.click(0.5, 1)
    user.given(choices.choose_model, "logistic", 1)
    assert user.scene.model.kind == "logistic" and user.scene.points.y.tolist() == [0, 1]


def test_bayes_adds_samples_and_a_pin_is_its_boundaries(user):
    user.given(iris)
    before = boundaries(user)
    user.key("K")
    user.given(choices.set_model, method="bayes", alpha=5.0)
    marks, rows = user.canvas.plot_area.under, class_rows(user.scene)
    samples = np.array([m.y for m in marks if np.ndim(m.y) == 2])
    assert samples.mean(axis=0) == pytest.approx(rows.height(1 / 3)) and samples.std(axis=1).any()
    pin = next(m for m in marks if m.detail == "for comparison")
    assert np.unique(pin.x) == pytest.approx(before) and boundaries(user) != pytest.approx(before)
