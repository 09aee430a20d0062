import numpy as np
import pytest

from glmviz.plots.blocks import Table
from glmviz.scene import choices, edits
from glmviz.text import number
from tests.ui.user import LEFT


def pins(user):
    user.window.settle()
    found = [mark for mark in user.canvas.plot_area.under if mark.detail == "for comparison"]
    return found[::-1]


def rows(user):
    user.reveal(user.window.inspector.block_widget)
    tables = [b for b in user.blocks(user.window.inspector.block_widget) if isinstance(b, Table)]
    return next((table.rows for table in tables if "Pinned" in table.heading), [])


def pin_degrees(user, *degrees):
    for degree in degrees:
        user.type_into(user.window.inspector.controls["degree"].box, str(degree))
        user.key("K")


@pytest.fixture
def sine(user):
    user.generate("sine")
    user.given(choices.set_model, basis="polynomial", method="ml")
    return user


def test_four_pins_have_a_style_each_and_a_fifth_is_refused(sine):
    user = sine
    pin_degrees(user, 0, 1, 1, 3, 5, 7)
    assert [pin.degree for pin in user.scene.pins] == [0, 1, 3, 5]
    assert len({pin.colour for pin in pins(user)}) == len({pin.dash for pin in pins(user)}) == 4
    assert len(rows(user)) == 4 and pins(user)[3].label == "Degree 5"


def test_pins_refit_during_a_drag_and_so_do_their_statistics(sine):
    user = sine
    user.given(edits.hold_out, 0.2)
    pin_degrees(user, 1, 3)
    user.choose("basis", "Gaussian")
    row = int(np.flatnonzero(~user.scene.points.test)[0])
    user.press(user.scene.points.x[row], user.scene.points.y[row])
    user.move(0.5, 1.2, held=LEFT)
    x, y, _, test = user.scene.points.columns
    assert y[row] == pytest.approx(1.2, abs=0.02)
    for degree, line, (_, *shown) in zip((1, 3), pins(user), rows(user), strict=True):
        fitted = np.polyfit(x[~test], y[~test], degree)
        assert line.y == pytest.approx(np.polyval(fitted, line.x))
        squares = (y - np.polyval(fitted, x)) ** 2
        assert shown == [number(squares[on].mean() ** 0.5) for on in (~test, test)]
    user.release(0.5, 1.2)


def test_unpinning_can_be_undone(sine):
    user = sine
    pin_degrees(user, 1, 3)
    user.menu("Model", "Unpin 1: Linear regression")
    assert [pin.label for pin in pins(user)] == ["Degree 3"]
    user.key("Shift+K")
    assert not pins(user) and not rows(user)
    user.key("Ctrl+Z", "Ctrl+Z")
    assert len(pins(user)) == 2


def test_a_pinned_classifier_is_its_boundary_and_waits_while_regressing(user):
    user.generate("overlapping-blobs")
    weights = user.state.fit.data_weights
    pin_degrees(user, 1, 3)
    line = pins(user)[0]
    assert len(line.x) > 20
    assert weights[0] + weights[1] * line.x + weights[2] * line.y == pytest.approx(0, abs=1e-6)
    user.given(choices.choose_model, "linear", 1)
    assert not pins(user) and len(user.scene.pins) == 2


def test_a_third_class_renames_a_pinned_logistic_regression(user):
    user.generate("blobs")
    user.key("K")
    user.given(edits.add, 0.8, -0.8, 2)
    user.choose("kind", "Perceptron")
    assert pins(user)[0].label.startswith("Softmax")
