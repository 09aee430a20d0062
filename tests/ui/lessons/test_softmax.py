"""Each Try of `softmax`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from glmviz.plots.marks import Dots
from tests.lessons.claims import falls, rises
from tests.lessons.test_softmax import costs as costs_of
from tests.ui.lessons.cs229 import drawn, printed, scores_table
from tests.ui.lessons.tries import (
    block_widget_of,
    meets,
    on_screen,
    play,
    tries,
)
from tests.ui.user import LEFT, RIGHT
from tests.ui.views.matrices import matrices
from tests.ui.views.reading import hover, words


@tries("softmax", "An arrow for every class", "Drag a square to the top left")
def test_the_arrow_turns_after_a_point_of_its_class(user):
    seen, before = on_screen(user), complex(*drawn(user, "θ_B").tip)
    assert "arrows ÷ 6" in user.legend
    row = np.flatnonzero(seen.fit.data.y == 1)[1]
    user.drag((seen.x[row], seen.y[row]), (-1.2, 0.5), (-1.2, 1.0))
    after, target = complex(*drawn(user, "θ_B").tip), complex(-1.2, 1.0)
    assert abs(np.angle(after / target)) < abs(np.angle(before / target)) - 0.05


@tries("softmax", "All the scores at once", "check a row by hand")
def test_the_written_numbers_multiply_out(user):
    seen, widget = on_screen(user), block_widget_of(user, "scores")
    for row in (0, 1, 20):
        user.move(seen.x[row], seen.y[row])
        Theta, x, z, y = matrices(user, widget)
        assert Theta @ x == approx(z, abs=0.02) and y.argmax() == seen.fit.data.y[row]


@tries("softmax", "From scores to probabilities", "along an arrow")
def test_a_class_grows_sure_along_its_arrow(user):
    for k, name in enumerate("ABC"):
        tip, chances = np.array(drawn(user, f"θ_{name}").tip), []
        for share in (0.1, 0.5, 1.0):
            user.move(*share * tip)
            chances.append(scores_table(user)[2][k])
        assert rises(chances) and chances[-1] > 0.95


@tries("softmax", "The one-hot label", "Point at a ringed point")
def test_a_misclassified_point_costs_more(user):
    seen, widget = on_screen(user), block_widget_of(user, "scores")
    first = printed(words(user, widget), "−ln p_B")
    for row in np.flatnonzero(seen.train.wrong):
        user.move(seen.x[row], seen.y[row])
        assert printed(words(user, widget), f"−ln p_{'ABC'[seen.fit.data.y[row]]}") > first


@tries("softmax", "Sure and wrong", "Drag it toward")
def test_the_cost_slides_down_while_the_point_is_dragged(user):
    block_widget, costs = block_widget_of(user, "scores"), []
    user.move(0.25, 0.8)
    user.press(0.25, 0.8)
    for place in np.linspace((0.25, 0.8), (-0.7, -0.2), 4)[1:]:
        user.move(*place, held=LEFT)
        costs.append(printed(words(user, block_widget), "−ln p_B"))
        dots = [mark for mark in block_widget.charts()[0][0].marks if isinstance(mark, Dots)]
        assert dots[-1].y == approx(costs[-1], rel=0.01)
    user.release(*place)
    assert falls(costs) and costs[-1] < 0.2


@tries("softmax", "The same rule once more", "Press Space")
def test_the_arrows_grow_as_the_loss_falls(user):
    start = on_screen(user)
    play(user)
    tips = [abs(complex(*drawn(user, f"θ_{name}").tip)) for name in "ABC"]
    assert min(tips) > 0.4 and not start.w.any()
    assert on_screen(user).train.loss < start.train.loss / 2


@tries("softmax", "Three kinds of penguin", "Point at a cell")
def test_a_cell_lights_its_penguins(user):
    seen = on_screen(user)
    mistaken = (seen.fit.data.y == 1) & (seen.fit.classes(seen.train.design) == 0)
    highlighted = hover(user, block_widget_of(user, "residuals"), 0, 0, -1)
    assert highlighted and highlighted == np.flatnonzero(mistaken).tolist()


@tries("softmax", "Where boundaries meet", "Follow a boundary out")
def test_far_along_a_boundary_two_classes_have_half_each(user):
    weights = on_screen(user).w
    intercept, a, b = weights[0] - weights[1]
    user.move(-1.3, -(intercept - 1.3 * a) / b)
    assert scores_table(user)[2] == approx([0.5, 0.5, 0], abs=0.02)


@meets("softmax", "The costliest points")
def test_removing_the_two_costliest_points(user):
    seen = on_screen(user)
    for row in costs_of(seen).argsort()[-2:]:
        user.click(seen.x[row], seen.y[row], RIGHT)
