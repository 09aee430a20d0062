import numpy as np
import pytest

from glmviz.plots.marks import HIGHLIGHTED, Symbols
from glmviz.scene import choices, edits
from glmviz.scene.points import Points
from glmviz.scene.scene import Axis, Names
from tests.ui.user import LEFT
from tests.ui.views.reading import hover, leave, words


def scatter(user, dock):
    user.window.settle()
    return next(
        mark for mark in dock.block_widget.charts()[0][0].marks if isinstance(mark, Symbols)
    )


@pytest.fixture
def counts(user):
    """A flat fit at 4. Row 0 is outside the support, and rows 2 and 5 are test points."""
    x, y = [-0.9, -0.6, -0.3, 0.0, 0.3, 0.6, 0.9], [-2, 1, 1, 1, 10, 8, 4]
    user.given(choices.choose_model, "poisson", 1)
    user.given(choices.set_model, degree=0)
    user.given(edits.with_points, Points.at(x, y, test=[0, 0, 1, 0, 0, 1, 0]))
    return user


def test_hovering_a_mark_lights_its_own_point_on_the_canvas(counts):
    user, block_widget = counts, counts.open_view("residuals").block_widget
    assert hover(user, block_widget, 0, 0.3, 6.0) == [4]
    assert np.flatnonzero(user.canvas.plot_area.points[2] >= HIGHLIGHTED).tolist() == [4]
    assert hover(user, block_widget, 0, 0.6, 4.0) == [5]
    assert hover(user, block_widget, 0, -0.6, 4.0) == []
    assert hover(user, block_widget, 0, -0.3, -3.0) == [2]
    leave(block_widget)
    assert not (user.canvas.plot_area.points[2] >= HIGHLIGHTED).any()


def test_hovering_a_bar_lights_the_points_that_it_counts(counts):
    user, dock = counts, counts.open_view("residuals")
    assert hover(user, dock.block_widget, 1, 0.5, -3.0) == [1, 3]  # it lies on its side
    user.pick(dock.options.controls["residuals-of"].box, "Test")
    assert hover(user, dock.block_widget, 1, 0.5, 4.0) == [5]
    user.window.resize(1000, 1000)  # in a tall card, it stands upright
    user.document.set_look(stage="residuals", hides_canvas=True)
    assert hover(user, dock.block_widget, 1, -3.0, 0.5) == [2]


def test_pearsons_residuals_are_divided_by_the_sd(counts):
    user, dock = counts, counts.open_view("residuals")
    assert scatter(user, dock).y == pytest.approx([-3, -3, 6, 0, -3, 4], abs=1e-6)
    user.push(dock.options.controls["residuals-scaled"].box)
    assert scatter(user, dock).y == pytest.approx([-1.5, -1.5, 3, 0, -1.5, 2], abs=1e-6)


def test_it_follows_a_drag_before_the_button_is_let_go(counts):
    user, dock = counts, counts.open_view("residuals")
    user.press(0.3, 10)
    user.move(0.3, 14, held=LEFT)
    assert scatter(user, dock).y[2] == pytest.approx(9)
    user.release(0.3, 14)


@pytest.fixture
def mixed(user):
    """Along one line, A A B A B B, after a test point of each class."""
    x, label = [0.9, 0.8, -0.8, -0.5, -0.2, 0.2, 0.5, 0.8], [0, 1, 0, 0, 1, 0, 1, 1]
    user.given(choices.choose_model, "logistic", 2)
    user.given(edits.with_points, Points.at(x, [0.5] * 2 + [0] * 6, label, np.arange(8) < 2))
    return user


def test_hovering_a_cell_lights_its_points(mixed):
    user, dock = mixed, mixed.open_view("residuals")
    assert hover(user, dock.block_widget, 0, 0, 0) == [2, 3]
    assert hover(user, dock.block_widget, 0, 1, 0) == [5]
    assert hover(user, dock.block_widget, 0, 0, -1) == [4]
    user.pick(dock.options.controls["residuals-of"].box, "Test")
    assert hover(user, dock.block_widget, 0, 1, 0) == [0]
    assert hover(user, dock.block_widget, 0, 0, 0) == []
    assert "Test points correct = 1 of 2" in words(user, dock.block_widget)


def test_hovering_the_roc_lights_the_points_past_that_threshold(mixed):
    user, block_widget = mixed, mixed.open_view("residuals").block_widget
    assert hover(user, block_widget, 1, 0.0, 2 / 3) == [6, 7]
    assert hover(user, block_widget, 1, 1 / 3, 1.0) == [4, 5, 6, 7]
    assert hover(user, block_widget, 1, 0.8, 0.2) == []
    chart = block_widget.charts()[1][0]
    assert "ROC area for B = 0.889" in words(user, block_widget)
    assert (chart.marks[-1].x, chart.marks[-1].y) == pytest.approx((1 / 3, 2 / 3))


def test_three_classes_have_a_matrix_and_no_roc(user):
    user.generate("three-blobs")
    ((chart, _),) = user.open_view("residuals").block_widget.charts()
    assert chart.marks[0].counts.sum(axis=1).tolist() == [25, 25, 25]


def test_one_point_has_no_noise_to_fit_and_dates_stay_dates(user):
    user.given(choices.set_model, method="ml")
    user.click(0.2, 0.3)
    user.given(lambda scene: scene.replace(names=Names(Axis("When", is_date=True))))
    block_widget = user.open_view("residuals").block_widget
    assert "too little scatter" in words(user, block_widget)
    assert (
        block_widget.charts()[0][0].horizontal.label,
        block_widget.charts()[0][0].horizontal.kind,
    ) == (
        "When",
        "date",
    )


def test_with_no_points_it_offers_some(user):
    dock = user.open_view("residuals")
    assert "needs points" in words(user, dock.block_widget)
    user.push(dock.buttons[0])
    assert len(scatter(user, dock).x) == len(user.scene.points) > 0
