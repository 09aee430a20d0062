import numpy as np
import pytest

from glmviz.plots.blocks import Table
from glmviz.plots.marks import NO_CLASS, TEST
from glmviz.scene import choices
from glmviz.text import number


def statistics(user):
    table = next(b for b in user.blocks(user.window.inspector.block_widget) if isinstance(b, Table))
    return {name: list(values) for name, *values in table.rows}


@pytest.fixture
def line(user):
    user.generate("line")
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    return user


def test_a_held_out_share_stays_out_of_the_fit_and_gets_its_own_column(line):
    user = line
    assert len(statistics(user)["RMSE"]) == 1
    user.menu("Data", "Hold out test points", "Hold out 20%")
    x, y, _, test = user.scene.points.columns
    assert test.sum() == 5
    fitted = np.polyfit(x[~test], y[~test], 1)
    assert user.state.fit.data_weights == pytest.approx(fitted[::-1])
    squares = (y - np.polyval(fitted, x)) ** 2
    assert statistics(user)["RMSE"] == [number(squares[on].mean() ** 0.5) for on in (~test, test)]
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
    assert statistics(user)["RMSE"][1] == number(0.7 - before @ [1, -0.5])
    user.key("T")
    user.click(0.0, 0.7)
    assert user.state.fit.data_weights != pytest.approx(before)
    user.move(0.9, -0.9)
    assert np.abs(user.colour_at(-0.5, 0.7) - user.colour_at(0.0, 0.7)).sum() > 100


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
    assert statistics(user)["Accuracy"] == ["100%", "50%"]
