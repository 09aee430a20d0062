import math
import re

import numpy as np
import pytest

from glmviz.scene import choices
from tests.ui.views.reading import staged, words
from tests.ui.views.sweeping import accept, mark, marker, marks_of


@pytest.fixture
def clicked(user):
    user.given(choices.set_model, basis="polynomial", degree=2, method="ridge", lam=1e-6)
    for x in (-0.8, -0.3, 0.2, 0.7):
        user.click(x, x * x - 0.3)
    return staged(user, "bias-variance")


def test_clicked_data_needs_a_truth_and_is_offered_the_sine(user, clicked):
    assert "needs a known truth" in words(user, clicked.block_widget)
    accept(user, clicked, "Use the Sine generator")
    truth = mark(user, clicked.block_widget, "truth")
    assert truth.y == pytest.approx(np.sin(2 * np.pi * truth.x))


def test_a_frozen_truth_stays_put_and_has_its_own_noise(user, clicked):
    points = user.scene.points
    accept(user, clicked, "Use this curve as the truth")
    user.type_into(user.window.inspector.controls["noise"].box, "0.5")
    assert user.scene.points == points
    assert "noise = 0.25" in words(user, clicked.block_widget)

    user.drag((0.2, -0.26), (0.2, 0.8))
    user.given(choices.set_model, degree=0)
    truth = mark(user, clicked.block_widget, "truth")
    assert truth.y == pytest.approx(truth.x**2 - 0.3, abs=0.01)
    (bias,) = (line for line in marks_of(user, clicked.block_widget) if line.label == "bias²")
    assert bias.y.min() > 0.9 * truth.y.var()


def test_dragging_sets_lambda_and_the_fits_close_up(user):
    user.generate("sine")
    user.given(choices.set_model, method="ridge")
    block_widget = staged(user, "bias-variance").block_widget
    loose = mark(user, block_widget, "20 of the fits").y.var(axis=0).mean()
    user.drag_chart(block_widget, (-2, 0.1), (1, 0.1))
    assert marker(user, block_widget) == pytest.approx(1) == math.log(user.scene.model.lam)
    assert mark(user, block_widget, "20 of the fits").y.var(axis=0).mean() < loose / 2


def test_it_can_sweep_the_size_instead(user):
    user.generate("sine")
    user.given(choices.set_model, basis="polynomial", method="ridge")
    dock = staged(user, "bias-variance")
    user.pick(dock.options.controls["bias-variance-against"].box, "Model size")
    user.drag_chart(dock.block_widget, (6.2, 0.1))
    assert user.scene.model.degree == marker(user, dock.block_widget) == 6


def test_moving_a_point_changes_nothing_here(user):
    user.generate("sine")
    block_widget = staged(user, "bias-variance").block_widget
    before, points = block_widget.blocks, user.scene.points
    user.drag((points.x[0], points.y[0]), (0.5, 1.0))
    user.window.settle()
    assert user.scene.points != points
    assert block_widget.blocks is before


def test_a_model_that_cannot_read_the_truth_is_offered_one_that_can(user):
    user.generate("sine")
    user.given(choices.choose_model, "poisson", 1)
    dock = staged(user, "bias-variance")
    accept(user, dock, "Use Linear regression")
    assert "Test error = " in words(user, dock.block_widget)


@pytest.mark.parametrize("name", ["line", "sine", "step", "counts", "waiting-times", "outcomes"])
def test_the_sum_adds_up_as_printed_and_is_the_measured_test_error(user, name):
    user.generate(name)
    user.given(choices.set_model, basis="polynomial", degree=1, method="ridge")
    text = words(user, staged(user, "bias-variance").block_widget)
    *parts, total, test = map(float, re.findall(r"\d+\.\d+", text))
    assert len(parts) == 3 and sum(parts) == pytest.approx(total)
    assert test == pytest.approx(total, rel=0.015)


def test_each_chart_can_be_shown_alone(user):
    user.generate("sine")
    user.given(choices.set_model, method="ridge", lam=1.0)
    card = staged(user, "bias-variance")
    for choice, labels in {
        "Fits": {"20 of the fits", "truth"},
        "Fits and their average": {"20 of the fits", "truth", "average fit"},
        "Errors": {"bias²", "variance", "bias² + variance", "noise", "test error"},
    }.items():
        user.pick(card.options.controls["bias-variance-show"].box, choice)
        assert {each.label for each in marks_of(user, card.block_widget)} - {""} == labels


@pytest.mark.parametrize(
    "settings",
    [
        {"method": "ridge", "lam": 1.0},
        {"method": "bayes", "alpha": None},
        {"method": "ml", "basis": "polynomial", "degree": 3},
    ],
)
def test_three_settings_run_from_stiff_to_flexible(user, settings):
    user.generate("sine")
    user.given(choices.set_model, **settings)
    card = staged(user, "bias-variance")
    user.pick(card.options.controls["bias-variance-show"].box, "Three settings")
    fits = [each.y for each in marks_of(user, card.block_widget) if each.label == "20 of the fits"]
    assert len(fits) == 3 and np.ptp(fits[0].mean(axis=0)) < np.ptp(fits[2].mean(axis=0))
    assert fits[1].var(axis=0).mean() < fits[2].var(axis=0).mean()
