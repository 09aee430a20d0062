"""Each Try of `one-rule`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from glmviz.plots.blocks import Paragraph
from tests.ui.lessons.cs229 import drawn, height, printed
from tests.ui.lessons.tries import (
    block_widget_of,
    control,
    meets,
    on_screen,
    play,
    tries,
    type_value,
)
from tests.ui.views.reading import formulae, words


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


@tries("one-rule", "One hill", "Drag the dot", "same top")
def test_the_climb_ends_at_the_same_top_from_anywhere(user):
    best = user.state.snapshot.best.fit.weights
    for start in (-6, -6), (6, 6):
        user.drag_chart(block_widget_of(user, "weights"), (0, 0), start)
        assert user.state.fit.weights == approx(start, abs=0.1)
        play(user)
        assert user.state.fit.weights == approx(best, abs=0.1)


@tries("one-rule", "And for counts", "Choose Auto", "Space")
def test_the_automatic_rate_settles_the_curve(user):
    user.push(control(user, "rate").auto)
    assert float(control(user, "rate").box.text()) < 0.2
    play(user)
    assert user.state.fit.weights == approx(user.state.snapshot.best.fit.weights, abs=1e-3)


@tries("one-rule", "Let the curvature set the step", "linear regression", "One step")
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


@tries("one-rule", "Where the rule stops", "to the left", "η never does")
def test_the_score_changes_sign_and_eta_does_not(user):
    widget, signs = block_widget_of(user, "chain"), []
    for x in (0.8, -0.8):
        user.drag_chart(widget, (0.5, 1), (x, 1), chart=0)
        shown = formulae(user, widget)
        values = (shown[shown.index(name) + 1] for name in ("z = θᵀx", "η = −1/e^z"))
        signs.append([value.startswith("−") for value in values])
    assert signs == [[False, True], [True, True]]


@tries("one-rule", "The wrong rule fits another model", "new point down", "come together")
def test_the_curves_agree_again_once_the_long_wait_is_short(user):
    def gap():
        return abs(np.subtract(*(height(drawn(user, n), 0.9) for n in ("fitted mean", "Poisson"))))

    apart = gap()
    user.drag((-0.9, 9), (-0.9, 4), (-0.9, 0.15))
    assert len(user.scene.points) == 27 and gap() < apart / 2


@tries("one-rule", "Why the rule never changes", "Point along the S-curve")
def test_the_slope_of_the_log_partition_is_the_curves_height(user):
    for x in (-0.3, 0.1, 0.6):
        user.move(x, 0.5)
        slope = printed(words(user, block_widget_of(user, "family")), "Mean A′")
        assert slope == approx(height(drawn(user, "probability"), x), abs=0.01)


@meets("one-rule", "Ten steps to the top")
def test_a_rate_of_three_tenths_reaches_the_top(user):
    type_value(user, "rate", 0.3)
