import numpy as np
import pytest

from glmviz.files import importing
from glmviz.scene import choices
from glmviz.scene.generators import GENERATORS


def truths(user):
    user.window.settle()
    return [mark for mark in user.canvas.plot_area.under if mark.colour == "truth"]


@pytest.mark.parametrize("name", GENERATORS)
def test_the_menu_gives_what_the_command_line_gives_with_a_dashed_truth(user, name):
    generator = GENERATORS[name]
    group = "Generate classes" if generator.centres else f"Generate a {generator.makes}"
    user.menu("Data", group, generator.label)
    assert user.scene.points == importing.for_window(importing.from_name(name), name).scene.points
    (truth,) = truths(user)
    assert truth.dash == "dash" and truth.label in user.legend and np.isfinite(truth.y).sum() > 90
    if generator.truth:
        assert truth.y == pytest.approx(generator.truth(truth.x))
    assert user.window.inspector.controls["noise"].isVisible() == (generator.noise is not None)


def test_size_noise_and_drawing_again_are_each_one_undo_step(user):
    user.generate("sine")
    first, controls = user.scene.points, user.window.inspector.controls
    user.type_into(controls["size"].box, "60")
    assert len(user.scene.points) == 60 and user.scene.points[:25] == first
    user.type_into(controls["noise"].box, "0")
    still = user.scene.points
    assert still.y == pytest.approx(np.sin(2 * np.pi * still.x))
    user.key("R")
    assert len(user.scene.points) == 60 and not np.isin(user.scene.points.x, still.x).any()
    user.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert user.scene.points == first


def test_the_true_boundary_follows_the_noise_but_not_the_points(user):
    user.generate("circles")
    (before,) = truths(user)
    user.click(0.0, 0.0)
    user.key("R")
    assert np.array_equal(truths(user)[0].x, before.x, equal_nan=True)
    user.type_into(user.window.inspector.controls["noise"].box, "0.35")
    (after,) = truths(user)
    assert np.nanmean(np.hypot(after.x, after.y)) > np.nanmean(np.hypot(before.x, before.y)) + 0.05


@pytest.mark.parametrize("name, other", [("sine", ("logistic", 2)), ("moons", ("linear", 1))])
def test_the_truth_goes_when_switched_off_or_meaningless(user, name, other):
    user.generate(name)
    box = user.window.inspector.options.controls["truth"].box
    user.push(box)
    assert not truths(user)
    user.push(box)
    assert truths(user)
    user.given(choices.choose_model, *other)
    assert not truths(user)
    user.key("Ctrl+Z")
    assert truths(user)
    user.key("Ctrl+Backspace")
    assert not truths(user)


def test_a_switch_spaces_the_inputs_evenly_but_not_those_of_classes(user):
    user.generate("sine")
    first, switch = user.scene.points, user.window.inspector.controls["even"]
    user.push(switch.box)
    assert user.scene.points.x == pytest.approx(np.linspace(0, 1, 25))
    user.key("Ctrl+Z")
    assert user.scene.points == first
    user.generate("moons")
    assert not switch.isVisible()
