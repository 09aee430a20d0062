"""Each Try of `perceptron-never-stops`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from glmviz.ui.choosers.picture_chooser import PictureChooser
from tests.ui.lessons.cs229 import drawn
from tests.ui.lessons.tries import (
    on_screen,
    tries,
)
from tests.ui.user import RIGHT


def is_in_view(user, *places):
    return all(user.state.viewport.holds(np.array([x]), np.array([y]))[0] for x, y in places)


@tries("perceptron-never-stops", "A promise, with a condition", "Home, then M")
def test_each_mistake_adds_or_subtracts_the_visited_iris(user):
    user.key("Home")
    for _ in range(10):
        user.key("M")
        iris = drawn(user, "x").tip
        sign = 1 if iris[1] > 2.5 else -1  # versicolor has the longer petals
        move = drawn(user, "0.5" if sign > 0 else "−0.5")
        assert np.subtract(move.tip, move.tail) == approx(sign * 0.5 * np.array(iris))
        assert is_in_view(user, (0, 0), move.tip, iris)
    assert on_screen(user).mistakes == 0


@tries("perceptron-never-stops", "One point astray", "Right-click")
def test_removing_the_stray_point_ends_the_run(user):
    assert "for ever" in user.note
    user.click(-0.5, -0.45, RIGHT)
    assert "Converged" in user.note and len(user.scene.points) == 24


@tries("perceptron-never-stops", "Keep the best in your pocket", "Drag the stray point")
def test_the_note_goes_when_the_stray_point_joins_its_class(user):
    assert "never stops" in user.note
    user.drag((-0.5, -0.45), (0, 0), (0.6, 0.3))
    assert user.note == "" and on_screen(user).mistakes == 0


@tries("perceptron-never-stops", "When no line will do", "Ctrl+D and choose Circles")
def test_the_squares_separate_the_circles(user):
    user.key("Ctrl+D")
    tiles = user.window.findChild(PictureChooser).tiles
    user.push(next(tile for tile in tiles if tile.label == "Circles"))
    seen = on_screen(user)
    assert user.scene.source.name == "circles" and seen.scene.model.kind == "perceptron"
    assert seen.mistakes == 0 and set(np.argsort(-np.abs(seen.w[1:]))[:2] + 1) == {3, 5}
