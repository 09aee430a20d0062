import numpy as np
import pytest

from glmviz.models.bases import BASES
from glmviz.plots.blocks import Formula, Matrix
from glmviz.plots.marks import Arrow, Dots, Heatmap, Region
from glmviz.scene import choices
from glmviz.text import maths, spoken
from tests.ui.views.reading import staged, words
from tests.ui.views.sweeping import mark, marks_of


def only(user, block_widget, kind):
    (block,) = [block for block in user.blocks(block_widget) if isinstance(block, kind)]
    return block


def test_the_functions_show_before_there_are_points(user):
    user.given(choices.set_model, basis="polynomial", degree=2)
    square = mark(user, staged(user, "basis").block_widget, "x²")
    assert square.y[0] == pytest.approx(square.x**2)


def test_switched_they_add_up_to_the_curve_and_follow_a_drag(user):
    user.given(choices.set_model, method="ridge")
    for x, y in ((-0.6, 0.5), (0.0, 0.2), (0.6, 0.7)):
        user.click(x, y)
    dock = staged(user, "basis")
    user.push(dock.options.controls["basis-weighted"].box)
    user.drag((0.0, 0.2), (0.1, -0.4))
    total, fit = mark(user, dock.block_widget, "sum + w₀"), user.state.fit
    assert total.y == pytest.approx(fit.scores(total.x[:, None]))
    (arrow,) = marks_of(user, dock.block_widget, Arrow)
    assert arrow.tip[1] == pytest.approx(user.scene.points.y.mean())
    assert arrow.tip[1] - arrow.tail[1] == pytest.approx(fit.weights[0])

    user.choose("method", "Bayesian")
    gap = mark(user, dock.block_widget, "shrinkage")
    assert gap.y_end - gap.y == pytest.approx(4 / 100 * user.state.fit.weights[0] / 3)


def test_the_design_matrix_has_a_row_a_point_beside_its_equations(user):
    user.given(choices.set_model, basis="polynomial", degree=2, method="ml")
    dock = staged(user, "basis")
    user.push(dock.options.controls["basis-matrix"].box)
    assert "no rows yet" in words(user, dock.block_widget)
    user.click(0.5, 0.25)
    user.click(-0.3, 0.6)
    matrix, points = only(user, dock.block_widget, Matrix), user.scene.points
    assert matrix.values == pytest.approx(np.vander(points.x, 3, increasing=True))
    assert matrix.targets[:, 0] == pytest.approx(points.y)
    assert spoken(maths(only(user, dock.block_widget, Formula).latex)) == "ΦᵀΦw = Φᵀt"
    user.choose("method", "Ridge")
    assert r"\lambda \mathbf{I}" in only(user, dock.block_widget, Formula).latex


def test_two_inputs_show_centres_widths_and_the_chosen_classs_weights(user):
    user.generate("three-blobs")
    user.given(choices.set_model, basis="gaussian", centres=3, width=0.5, lam=1.0)
    dock = staged(user, "basis")
    centres, rings = (
        marks_of(user, dock.block_widget, Dots)[0],
        mark(user, dock.block_widget, "width s"),
    )
    assert {*zip(centres.x, centres.y, strict=True)} == {
        (a, b) for a in (-1, 0, 1) for b in (-1, 0, 1)
    }
    assert np.hypot(rings.x[:30] + 1, rings.y[:30] + 1) == pytest.approx(0.5)

    user.push(dock.options.controls["basis-weighted"].box)
    user.window.settle()
    for row, name in enumerate("ABC"):
        user.pick(dock.options.controls["basis-class"].box, name)
        strongest = max(marks_of(user, dock.block_widget, Region), key=lambda region: region.alpha)
        j = np.abs(user.state.fit.weights[row, 1:]).argmax()
        middle = strongest.outlines[0][:-1].mean(axis=0)
        assert middle == pytest.approx([centres.x[j], centres.y[j]], abs=1e-9)


@pytest.mark.parametrize("basis", [name for name in BASES if "centres" not in BASES[name].settings])
def test_two_inputs_without_centres_show_a_tile_a_function(user, basis):
    user.generate("moons")
    user.given(choices.set_model, basis=basis, degree=2)
    (tiles,) = marks_of(user, staged(user, "basis").block_widget, Heatmap)
    assert tiles.over.right * tiles.over.top >= user.state.fit.features.size


def test_separable_classes_are_not_said_to_solve_the_equation(user):
    user.generate("blobs")
    user.given(choices.set_model, method="ml")
    dock = staged(user, "basis")
    user.push(dock.options.controls["basis-matrix"].box)
    assert "no weights solve this" in words(user, dock.block_widget)


@pytest.mark.parametrize(("textbook", "label", "zero"), [(False, "u²", 0.5), (True, "x²", 0.0)])
def test_a_square_is_least_where_its_symbol_is_zero(user, textbook, label, zero):
    user.generate("sine")
    user.given(choices.set_model, basis="polynomial", degree=2, textbook=textbook)
    block_widget = staged(user, "basis").block_widget
    square = mark(user, block_widget, label)
    assert square.x[square.y[0].argmin()] == pytest.approx(zero, abs=0.01)
    assert ("u = (x − 0.5)/0.5" in words(user, block_widget).replace("\u00a0", " ")) != textbook
