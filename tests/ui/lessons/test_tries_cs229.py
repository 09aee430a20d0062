"""Each Try of the CS229 lessons, performed in the window."""

import re

import numpy as np
from pytest import approx
from scipy import special

from glmviz.plots.blocks import Paragraph
from glmviz.plots.class_tables import BarTable
from glmviz.plots.marks import Band, Dots, Line
from glmviz.text import spoken
from glmviz.ui.choosers.picture_chooser import PictureChooser
from tests.lessons.claims import falls, rises
from tests.lessons.test_cs229 import LESSONS
from tests.ui.lessons.tries import (
    block_widget_of,
    control,
    on_screen,
    play,
    slide,
    tries,
    type_value,
    untried,
)
from tests.ui.user import LEFT, RIGHT
from tests.ui.views.reading import hover, words


def drawn(user, label):
    user.window.settle()
    plot_area = user.canvas.plot_area
    return next(mark for mark in plot_area.marks if spoken(mark.label).startswith(label))


def height(line, x):
    return np.interp(x, line.x, line.y)


def printed(text, name):
    return float(re.search(rf"{re.escape(name)} = (−?[\d.]+)", text)[1].replace("−", "-"))


def family_shows(user, *names):
    text = words(user, block_widget_of(user, "family"))
    return [printed(text, name) for name in names]


def scores_table(user):
    table = next(b for b in user.blocks(block_widget_of(user, "scores")) if isinstance(b, BarTable))
    return [np.array(column.values) for column in table.columns]


def slices(user, colour):
    """Each continuous slice's heights, and how far it stands out at them."""
    user.window.settle()
    found = [m for m in user.canvas.plot_area.marks if isinstance(m, Line) and m.colour == colour]
    return [(line.y, line.x - line.x.min()) for line in found]


def slice_at_pointer(user, x, y):
    user.move(x, y)
    (found,) = slices(user, "foreground")
    return found


def is_in_view(user, *places):
    return all(user.state.viewport.holds(np.array([x]), np.array([y]))[0] for x, y in places)


def test_every_try_is_performed():
    assert len(LESSONS) >= 7 and not untried(LESSONS)


@tries("perceptron-update", "A line and an arrow", "Six points", "Drag the arrow's tip")
def test_dragging_the_tip_puts_every_point_right(user):
    assert on_screen(user).mistakes == 6
    user.drag(drawn(user, "θ").tip, (0.2, 0.4), (-0.4, 0.6))
    assert on_screen(user).mistakes == 0 and len(user.scene.points) == 8


@tries("perceptron-update", "Learning from one mistake", "rate to 1")
def test_a_rate_of_one_fixes_the_point_in_one_update(user):
    assert on_screen(user).train.wrong[0]
    type_value(user, "rate", 1)
    assert user.state.snapshot.step == 1 and not on_screen(user).train.wrong[0]


@tries("perceptron-update", "The other kind of mistake", "← and →")
def test_the_arrow_keys_take_the_step_back_and_make_it_again(user):
    user.key("Left")
    assert drawn(user, "θ").tip == approx((0.55, 0.1)) and "x" not in user.legend
    user.key("Right")
    assert drawn(user, "θ′").tip == approx((0.45, 0.45)) and drawn(user, "x").tip == (0.2, -0.7)


@tries("perceptron-update", "No mistake, no move", "Space", "One more update")
def test_one_more_update_ends_the_run(user):
    before = on_screen(user)
    play(user)
    assert "every point is now right" in user.note
    assert user.state.fit.weights == approx(before.at(before.run.next_mistake(3)).w)


@tries("perceptron-update", "Does the rate matter?", "Slide the rate")
def test_the_rate_stretches_the_arrow_and_leaves_the_line(user):
    tips = []
    for share in (0.3, 0.5, 0.65):
        slide(user, control(user, "rate").slider, share)
        tips.append(complex(*drawn(user, "θ").tip))
        assert "Converged" in user.note and user.state.fit.weights[0] == 0
    assert rises(np.abs(tips)) and np.angle(tips) == approx(np.angle(tips[0]))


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


def contour_gap(user):
    """From the boundary to the farthest dashed contour."""
    line, w = drawn(user, "90% sure"), user.state.fit.weights
    return np.nanmax(np.abs(w[0] + w[1] * line.x + w[2] * line.y)) / np.hypot(*w[1:])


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


@tries("exponential-family", "One form for many distributions", "Move the pointer")
def test_each_x_has_its_own_coin(user):
    for x in (-0.5, 0.1, 0.7):
        user.move(x, 0.5)
        eta = user.state.fit.weights @ [1, x]
        assert family_shows(user, "η", "Mean A′") == approx([eta, special.expit(eta)], rel=0.01)


@tries("exponential-family", "Mean and variance from A", "Drag the dot")
def test_the_coins_variance_is_never_negative(user):
    for eta in (-5, -1, 3):
        user.drag_chart(block_widget_of(user, "family"), (0, 0.7), (eta, 1), chart=0)
        h = special.expit(eta)
        assert family_shows(user, "η", "Variance A′′") == approx([eta, h * (1 - h)], rel=0.01)


@tries("exponential-family", "The Gaussian", "Drag the dot")
def test_the_bell_slides_and_keeps_its_width(user):
    block_widget, widths = block_widget_of(user, "family"), []
    for eta in (-2, 1, 2.5):
        user.drag_chart(block_widget, (0, 0), (eta, 1), chart=0)
        user.window.settle()
        chart, transform = block_widget.charts()[1]
        bell = next(mark for mark in chart.marks if isinstance(mark, Band))
        assert bell.x[bell.high.argmax()] == approx(eta)
        top = bell.x[bell.high > bell.high.max() / 2]
        widths.append(transform.to_pixel(top[-1], 0).x() - transform.to_pixel(top[0], 0).x())
    assert widths == approx([widths[0]] * 3, abs=1)


@tries("exponential-family", "The Poisson", "left to right")
def test_the_mean_and_the_variance_rise_as_one(user):
    shown = []
    for x in (-0.9, 0, 0.9):
        user.move(x, 17)
        shown.append(family_shows(user, "Mean A′", "Variance A′′"))
    means, variances = zip(*shown, strict=True)
    assert rises(means) and means == variances


@tries("exponential-family", "A recipe for models", "linear regression")
def test_linear_regression_has_a_line_and_equal_bells(user):
    user.pick(control(user, "model").box, "Linear regression")
    assert np.diff(height(drawn(user, "fitted mean"), [-1, 0, 1]), 2) == approx(0, abs=1e-6)
    bells = slices(user, "series2")
    assert len(bells) == 4
    assert [np.ptp(y) for y, _ in bells] == approx([np.ptp(bells[0][0])] * 4)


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


@tries("counts-and-waiting-times", "A line is wrong for counts", "to the left")
def test_much_of_the_leftmost_bell_is_below_zero(user):
    y, out = slice_at_pointer(user, -0.9, 15)
    assert out[y < 0].sum() > 0.4 * out.sum()


@tries("counts-and-waiting-times", "Choose the family to suit y", "leftmost points down to zero")
def test_the_curve_sinks_but_stays_positive(user):
    before, points = height(drawn(user, "fitted mean"), -1), user.scene.points
    rows = np.flatnonzero((points.x < -0.8) & (points.y > 2))
    for row in rows:
        user.drag((points.x[row], points.y[row]), (points.x[row], 2), (points.x[row], 0))
    curve = drawn(user, "fitted mean")
    assert len(rows) >= 3 and not user.scene.points.y[rows].any()
    assert height(curve, -1) < 0.8 * before and curve.y.min() > 0


@tries("counts-and-waiting-times", "Weights that multiply", "degree to 2")
def test_degree_two_meets_the_largest_quakes(user):
    def miss():
        largest = user.scene.points[user.scene.points.x >= 6]
        return np.abs(height(drawn(user, "fitted mean"), largest.x) - largest.y).mean()

    before = miss()
    type_value(user, "degree", 2)
    assert miss() < before / 2


@tries("counts-and-waiting-times", "Waiting times", "noise to 1")
def test_more_noise_lowers_the_shape_to_one(user):
    type_value(user, "noise", 1)
    assert 1 / on_screen(user).train.dispersion == approx(1, abs=0.2)
    peaks = [y[out.argmax()] / np.average(y, weights=out) for y, out in slices(user, "series2")]
    assert len(peaks) == 4 and max(peaks) < 0.3


@tries("counts-and-waiting-times", "The mean wait", "widest at zero")
def test_every_slice_is_widest_at_zero(user):
    for x in (2.9, 3.9, 4.9):
        y, out = slice_at_pointer(user, x, 90)
        assert falls(out) and y[0] == approx(0, abs=1)


@tries("softmax", "A score for every class", "Move the pointer")
def test_a_row_leads_from_score_to_probability(user):
    for place in ((0.6, 0.7), (-0.1, -0.8)):
        user.move(*place)
        score, power, chance, _ = scores_table(user)
        assert score == approx(user.state.fit.weights @ [1, *place])
        assert power == approx(np.exp(score)) and chance == approx(power / power.sum())


@tries("softmax", "Where boundaries meet", "add up to zero")
def test_the_scores_add_up_to_zero(user):
    for place in ((0.9, 0.9), (-0.9, -0.9), (0.3, -0.9)):
        user.move(*place)
        score = scores_table(user)[0]
        assert np.abs(score).max() > 1 and score.sum() == approx(0, abs=1e-9)


@tries("softmax", "The price of a label", "Drag the new point")
def test_the_cost_slides_down_while_the_point_is_dragged(user):
    block_widget, costs = block_widget_of(user, "scores"), []
    user.move(0.25, 0.8)
    user.press(0.25, 0.8)
    for place in np.linspace((0.25, 0.8), (-0.55, -0.1), 4)[1:]:
        user.move(*place, held=LEFT)
        costs.append(printed(words(user, block_widget), "−ln p(B)"))
        dots = [mark for mark in block_widget.charts()[0][0].marks if isinstance(mark, Dots)]
        assert dots[-1].y == approx(costs[-1], rel=0.01)
    user.release(*place)
    assert falls(costs) and costs[-1] < 0.2


@tries("softmax", "The same rule once more", "→ for one step")
def test_one_step_draws_the_regions(user):
    assert "boundary" not in user.legend
    user.key("Right")
    first = on_screen(user)
    assert "boundary" in user.legend
    user.key("End")
    last = on_screen(user)
    assert (first.train.wrong == last.train.wrong).mean() > 0.9
    assert np.abs(last.w).max() > 5 * np.abs(first.w).max()


@tries("softmax", "Three kinds of penguin", "Hover a cell")
def test_a_cell_lights_its_penguins(user):
    seen = on_screen(user)
    mistaken = (seen.fit.data.y == 1) & (seen.fit.classes(seen.train.design) == 0)
    highlighted = hover(user, block_widget_of(user, "residuals"), 0, 0, -1)
    assert highlighted and highlighted == np.flatnonzero(mistaken).tolist()
