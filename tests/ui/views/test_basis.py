import numpy as np
import pytest
from PySide6.QtCore import QRectF

from glmviz.models.bases import BASES
from glmviz.plots.blocks import Formula, Matrix
from glmviz.plots.marks import Arrow, Dots, Heatmap, Region
from glmviz.scene import choices
from glmviz.text import maths, spoken
from tests.ui.text_boxes import text_faults
from tests.ui.views.reading import staged, words
from tests.ui.views.sweeping import mark, marks_of
from tests.ui.views.test_sizes import SIZES, drawn, generated, painted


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


def test_three_bases_stand_side_by_side_with_as_many_functions_each(user):
    user.given(choices.set_model, basis="gaussian", centres=5, width=0.5)
    card = staged(user, "basis")
    user.document.set_look(options={"basis-show": "three"})
    user.window.settle()
    mu, s = np.linspace(-1, 1, 5), 0.25
    expected = (
        lambda x, j: x ** (j + 1),
        lambda x, j: np.exp(-((x - mu[j]) ** 2) / (2 * s**2)),
        lambda x, j: 1 / (1 + np.exp((mu[j] - x) / s)),
    )
    for (chart, _), function in zip(card.block_widget.charts(), expected, strict=True):
        assert len(chart.marks) == 6
        for j, line in enumerate(chart.marks[1:]):
            assert line.y[0] == pytest.approx(function(line.x, j))


def test_a_bump_is_idle_if_no_point_is_within_two_widths(user):
    user.generate("hill")
    user.given(choices.set_model, basis="gaussian", centres=7, width=0.25)
    card = staged(user, "basis")
    user.document.set_look(options={"basis-show": "idle"})
    side, points = np.linspace(-1, 1, 7), user.scene.points
    centres = np.add.outer(side, 1j * side).ravel()
    is_used = np.abs(centres[:, None] - (points.x + 1j * points.y)).min(axis=1) <= 2 * 0.25 / 3
    assert 0 < is_used.sum() < 49 and f"Idle = {49 - is_used.sum()} " in words(
        user, card.block_widget
    )
    discs = card.block_widget.charts()[0][0].marks[0].outlines
    assert [disc[:-1].mean(axis=0) @ (1, 1j) for disc in discs] == pytest.approx(centres[is_used])


@pytest.mark.parametrize("show", ["three", "idle", "growth"])
@pytest.mark.parametrize("data, centres", [("sine", 2), ("sine", 50), ("hill", 2), ("hill", 8)])
def test_the_other_pictures_fit_any_room(qapp, show, data, centres):
    scene = generated(data, basis="gaussian", centres=centres, method="ridge")
    blocks, _, description = drawn("basis", scene.looking(options={"basis-show": show}))
    assert description.endswith(".")
    for width, height, scale in SIZES:
        boxes = painted(blocks, width, height, scale)[0]
        assert not text_faults(boxes, QRectF(0, 0, width, height)), (width, height)
