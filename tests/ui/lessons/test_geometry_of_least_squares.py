"""Each Try of `geometry-of-least-squares`, performed in the window, with its outcome."""

from functools import partial

import numpy as np
from pytest import approx

from tests.lessons.claims import falls
from tests.ui.lessons import tries as shared
from tests.ui.lessons.prml import after_each, drag_point
from tests.ui.lessons.tries import block_widget_of, type_value
from tests.ui.views.test_projection import vectors

tries = partial(shared.tries, "geometry-of-least-squares")


def arrows(user):
    return vectors(block_widget_of(user, "projection").chart_3d()[0])


def cosine(one, other):
    return one @ other / np.linalg.norm(one) / np.linalg.norm(other)


def residual_cosine(user):
    drawn = arrows(user)
    return cosine(drawn["y"], drawn["t − y"])


@tries("Three targets, one arrow", "down")
def test_the_tip_moves_along_the_points_axis(user):
    before = arrows(user)
    drag_point(user, 1, -0.8)
    assert cosine(arrows(user)["t"] - before["t"], before["t₂"]) == approx(-1, abs=1e-3)


@tries("Every line is an arrow too", "never leaves the plane")
def test_the_fit_stays_in_the_plane(user):
    before = arrows(user)
    drag_point(user, 0, 1.2)
    after = arrows(user)
    assert cosine(after["y"], before["y"]) < 0.9
    assert np.cross(after["φ₀"], after["φ₁"]) @ after["y"] == approx(0)


@tries("Error is distance", "Press W")
def test_the_best_fit_is_under_the_targets(user):
    assert abs(residual_cosine(user)) > 0.1
    user.key("W")
    assert arrows(user)["t − y"][:2] == approx([0, 0])


@tries("The nearest place makes a right angle", "below the line")
def test_the_targets_pass_through_the_plane(user):
    assert arrows(user)["t"][2] > 0
    drag_point(user, 1, -1.5)
    assert arrows(user)["t"][2] < 0 and residual_cosine(user) == approx(0)


@tries("Each basis function adds a dimension", "stays perfect")
def test_the_fit_stays_exact(user):
    drag_point(user, 2, -1.5)
    assert "y = t" in arrows(user)


@tries("A penalty gives up the right angle", "to 0.001")
def test_a_weak_penalty_restores_the_right_angle(user):
    assert residual_cosine(user) > 0.3
    type_value(user, "lambda", 0.001)
    assert residual_cosine(user) == approx(0, abs=0.002)


@tries("Many points, the same triangle", "degree to 12")
def test_the_residual_shrinks_with_the_degree(user):
    def share(user):
        drawn = arrows(user)
        return np.linalg.norm(drawn["t − y"]) / np.linalg.norm(drawn["t"])

    assert falls(after_each(user, "degree", (3, 5, 8, 12), share))


@shared.meets("geometry-of-least-squares", "An arrow with no shadow")
def test_the_targets_are_dragged_upright(user):
    for row, t in enumerate((-0.5, 1, -0.5)):
        drag_point(user, row, t - user.scene.points.y[row])
    assert arrows(user)["t"][:2] == approx([0, 0], abs=0.05)
