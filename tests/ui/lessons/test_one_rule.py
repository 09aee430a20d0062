"""Each Try of `one-rule`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from glmviz.plots.blocks import Paragraph
from tests.ui.lessons.cs229 import drawn, height
from tests.ui.lessons.tries import (
    control,
    on_screen,
    play,
    tries,
)


@tries("one-rule", "Error times input", "Space")
def test_the_pulls_cancel_by_the_end(user):
    play(user)
    seen = on_screen(user)
    assert (seen.residuals.mean(), (seen.residuals * seen.x).mean()) == approx((0, 0), abs=2e-3)


@tries("one-rule", "The same rule for yes or no", "Space")
def test_the_wrong_points_have_the_longest_residuals(user):
    play(user)
    sticks, wrong = drawn(user, "residuals"), on_screen(user).train.wrong
    lengths = np.abs(sticks.y_end - sticks.y)
    assert lengths[wrong].min() > lengths[~wrong].max()


@tries("one-rule", "And for counts", "Choose Auto", "below 0.2", "Space")
def test_the_automatic_rate_settles_the_curve(user):
    user.push(control(user, "rate").auto)
    assert float(control(user, "rate").box.text()) < 0.2
    play(user)
    assert user.state.fit.weights == approx(user.state.snapshot.best.fit.weights, abs=1e-3)


@tries("one-rule", "Let the curvature set the step", "linear regression", "one step")
def test_newton_fits_a_line_in_one_step(user):
    user.pick(control(user, "model").box, "Linear regression")
    assert "after 1 step" in user.note
    points = user.scene.points
    assert user.state.fit.weights == approx(np.polyfit(points.x, points.y, 1)[::-1])
    said = [
        b.text
        for b in user.blocks(user.window.playback_bar.block_widget)
        if isinstance(b, Paragraph)
    ]
    assert not any("Frame units" in text for text in said)


@tries("one-rule", "Where the rule stops", "top left", "the curves part")
def test_a_long_wait_parts_the_gamma_from_the_poisson(user):
    def heights():
        return [height(drawn(user, label), 0.9) for label in ("fitted mean", "Poisson")]

    before = heights()
    for place in ((-0.9, 9.5), (-0.7, 8)):
        user.click(*place)
        gamma, poisson = heights()
        assert gamma < poisson < before[1]
        assert poisson - gamma > max(1.3, 2 * abs(before[1] - before[0]))
        user.key("Ctrl+Z")
