"""Each Try of `softmax`, performed in the window, with its outcome."""

import numpy as np
from pytest import approx

from glmviz.plots.marks import Dots
from tests.lessons.claims import falls
from tests.ui.lessons.cs229 import printed, scores_table
from tests.ui.lessons.tries import (
    block_widget_of,
    on_screen,
    tries,
)
from tests.ui.user import LEFT
from tests.ui.views.reading import hover, words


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
