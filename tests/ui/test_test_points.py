import numpy as np
import pytest

from glmviz.plots.marks import NO_CLASS, TEST
from glmviz.scene import choices
from glmviz.text import number
from tests.ui.user import pixels


@pytest.fixture
def line(user):
    user.generate("line")
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    return user


def test_a_held_out_share_stays_out_of_the_fit_and_gets_its_own_column(line):
    user = line
    assert len(user.statistics()["RMSE"]) == 1
    user.menu("Data", "Hold out test points", "Hold out 20%")
    x, y, _, test = user.scene.points.columns
    assert test.sum() == 5
    fitted = np.polyfit(x[~test], y[~test], 1)
    assert user.state.fit.data_weights == pytest.approx(fitted[::-1])
    squares = (y - np.polyval(fitted, x)) ** 2
    assert user.statistics()["RMSE"] == [number(squares[on].mean() ** 0.5) for on in (~test, test)]
    assert (
        (user.canvas.plot_area.points[2] == NO_CLASS + TEST) == test
    ).all() and "test point" in user.legend


def test_the_share_is_seeded_and_grows_by_adding_points(line):
    user, chosen = line, []
    for text in ("20%", "50%", "none", "20%"):
        user.menu("Data", "Hold out test points", f"Hold out {text}")
        chosen.append(set(np.flatnonzero(user.scene.points.test)))
    assert chosen[0] == chosen[3] < chosen[1] and not chosen[2]
    user.key("R")
    assert user.scene.points.test.sum() == 5


def test_a_test_point_placed_by_hand_looks_different_and_never_moves_the_fit(line):
    user, before = line, line.state.fit.data_weights
    user.key("T")
    user.click(-0.8, 0.6)
    user.drag((-0.8, 0.6), (-0.5, 0.7))
    assert np.flatnonzero(user.scene.points.test).tolist() == [25]
    assert user.state.fit.data_weights == pytest.approx(before)
    assert user.statistics()["RMSE"][1] == number(0.7 - before @ [1, -0.5])
    user.key("T")
    user.click(0.0, 0.7)
    assert user.state.fit.data_weights != pytest.approx(before)
    user.move(0.9, -0.9)
    screen, places = pixels(user.canvas.grab()), [user.pixel(x, 0.7).toPoint() for x in (-0.5, 0)]
    test, training = (screen[p.y() - 3 : p.y() + 4, p.x() - 3 : p.x() + 4] for p in places)
    assert test.mean() - training.mean() > 40


def test_selected_points_become_test_points_and_undo_takes_them_back(line):
    user = line
    user.key("Ctrl+A", "T")
    assert user.scene.points.test.all() and not len(user.state.fit.data)
    user.key("Ctrl+Z")
    assert len(user.state.fit.data) == 25


def test_a_misclassified_test_point_counts_only_against_the_test_accuracy(user):
    user.generate("blobs")
    user.key("T")
    user.click(0.9, 0.8)
    user.click(-0.9, -0.8)
    assert user.statistics()["Accuracy"] == ["100%", "50%"]
