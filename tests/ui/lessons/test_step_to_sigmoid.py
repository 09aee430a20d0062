"""Each Try of `step-to-sigmoid`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from tests.lessons.claims import falls
from tests.ui.lessons.cs229 import drawn, scores_table
from tests.ui.lessons.tries import (
    block_widget_of,
    control,
    play,
    slide,
    tries,
)


def contour_gap(user):
    """From the boundary to the farthest dashed contour."""
    line, w = drawn(user, "90% sure"), user.state.fit.weights
    return np.nanmax(np.abs(w[0] + w[1] * line.x + w[2] * line.y)) / np.hypot(*w[1:])


@tries("step-to-sigmoid", "Soften the step", "across the boundary")
def test_the_probability_passes_one_half_at_the_boundary(user):
    w, chances = user.state.fit.weights, []
    for offset in (-0.3, 0, 0.3):
        user.move(0, offset - w[0] / w[2])
        user.window.settle()
        chances.append(scores_table(user)[2][1])
    assert chances[0] < 0.2 and chances[1] == approx(0.5) and chances[2] > 0.8


@tries("step-to-sigmoid", "The sigmoid from the side", "55 °F in which all held")
def test_one_cold_success_flattens_the_curve(user):
    slope = user.state.fit.weights[1]
    user.click(55, 0)
    assert len(user.scene.points) == 24 and 0 < user.state.fit.weights[1] / slope < 0.7


@tries("step-to-sigmoid", "Climb the likelihood", "Space", "drag the dot")
def test_descent_heads_for_the_same_place_from_a_dropped_marker(user):
    best = user.state.snapshot.best.fit.weights
    play(user)
    assert user.state.fit.weights == approx(best, abs=1)
    user.drag_chart(block_widget_of(user, "weights"), (0, 0), (-8, 5))
    assert user.state.fit.weights[1:] == approx([-8, 5], abs=0.1)
    play(user)
    assert user.state.fit.weights == approx(best, abs=1)


@tries("step-to-sigmoid", "Separable classes", "Drag the playhead")
def test_the_contours_close_in_as_the_playhead_moves_on(user):
    gaps = []
    for share in (0, 0.1, 1):
        slide(user, user.window.playback_bar.scrubber, share)
        gaps.append(contour_gap(user))
    assert falls(gaps) and gaps[-1] < gaps[0] / 4


@tries("step-to-sigmoid", "A penalty brings it to rest", "Lower λ")
def test_a_lower_penalty_narrows_the_doubt(user):
    gap, weights = contour_gap(user), user.state.fit.weights
    slide(user, control(user, "lambda").slider, 0.4)
    assert user.state.model.lam < 0.5 and (user.state.fit.weights > weights)[1:].all()
    assert contour_gap(user) < gap / 2
