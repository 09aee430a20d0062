"""The weights view's rows (PRML figure 3.7), and its mark for the true weights."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QRectF
from pytest import approx

from glmviz.plots.marks import Dots, Heatmap, Line, Marker, Region, Symbols
from glmviz.scene import choices, generators
from tests.analysis.wide import SCENES as WIDE_SCENES
from tests.ui.text_boxes import text_faults
from tests.ui.user import LEFT, send_mouse
from tests.ui.views.reading import staged, words
from tests.ui.views.sweeping import marks_of
from tests.ui.views.test_sizes import SCENES, SIZES, drawn, painted

ROWS = {"weights-show": "rows"}


@pytest.fixture
def widget(user):
    user.generate("line")
    user.given(choices.set_model, basis="polynomial", degree=1, method="bayes", alpha=2, beta=25)
    card = staged(user, "weights")
    user.pick(card.options.controls["weights-show"].box, "Point by point")
    return card.block_widget


def check_rows(user, widget, counts):
    x, t = user.scene.points.x, user.scene.points.y
    rings = [region.outlines[0] for region in marks_of(user, widget, Region)[::3]]
    for n, ring, points in zip(counts, rings, marks_of(user, widget, Symbols), strict=True):
        Phi = np.vander(x[:n], 2, True)
        precision = 2 * np.eye(2) + 25 * Phi.T @ Phi
        away = ring - np.linalg.solve(precision, 25 * Phi.T @ t[:n])
        assert np.einsum("ij,jk,ik->i", away, precision, away) == approx(1)
        assert points.x == approx(x[:n]) and points.y == approx(t[:n])
    for n, likelihood in zip(counts[1:], marks_of(user, widget, Heatmap), strict=True):
        w = np.linspace(likelihood.over.left, likelihood.over.right, likelihood.amounts.shape[1])
        expected = np.exp(-25 / 2 * (t[n - 1] - w - w[:, None] * x[n - 1]) ** 2)
        assert likelihood.amounts[0] == approx(expected / expected.max(), abs=1e-6)
    lines = [line for line in marks_of(user, widget, Line) if line.colour.startswith("series")]
    assert len(lines) == 5 * len(counts)
    for dot, line in zip(marks_of(user, widget, Dots), lines, strict=True):
        assert dot.colour == line.colour and line.y == approx(dot.x + dot.y * line.x)


def test_each_row_is_the_posterior_of_its_points_during_a_drag_too(user, widget):
    check_rows(user, widget, [0, 1, 2, 25])
    assert all(name in words(user, widget) for name in ("No points", "1 point", "25 points"))
    x, t = user.scene.points.x[0], user.scene.points.y[0]
    user.press(x, t)
    user.move(x - 0.3, t + 0.4, held=LEFT)
    assert user.scene.points.y[0] == approx(t + 0.4, abs=0.03)
    check_rows(user, widget, [0, 1, 2, 25])
    user.release(x - 0.3, t + 0.4)


def test_the_rows_catch_up_by_themselves_when_a_drag_rests(user, widget, qtbot):
    x, t = user.scene.points.x[0], user.scene.points.y[0]
    user.press(x, t)
    for rise in (0.2, 0.3, 0.4):  # with no `settle`, which would hurry the view
        at = user.canvas.data_transform.to_pixel(x, t + rise)
        send_mouse(user.canvas.viewport(), QEvent.Type.MouseMove, at, held=LEFT)
    assert user.scene.points.y[0] == approx(t + 0.4, abs=0.03)

    def is_current():
        points = [m for m in widget.charts()[-1][0].marks if isinstance(m, Symbols)]
        return points[0].y[0] == user.scene.points.y[0]

    qtbot.waitUntil(is_current)
    assert user.document.gesture
    user.release(x, t + 0.4)


def test_the_rows_follow_sequential_learning_and_stay_in_place(user, widget):
    user.given(choices.choose_rule, "sequential")
    places = set()
    for step, counts in (0, [0]), (1, [0, 1]), (2, [0, 1, 2]), (7, [0, 1, 2, 7]):
        user.document.set_look(step=step)
        check_rows(user, widget, counts)
        places.add(widget.charts()[0][1].area.getRect())
    assert len(places) == 1


@pytest.mark.parametrize(
    ("method", "show", "count"), [("ml", "rows", 1), ("bayes", "latest", 3), ("bayes", "rows", 7)]
)
def test_every_chart_of_weight_space_marks_the_truth(user, widget, method, show, count):
    user.given(choices.set_model, method=method)
    user.document.set_look(options={"weights-show": show})
    crosses = [(mark.x, mark.y) for mark in marks_of(user, widget, Marker)]
    assert np.array(crosses) == approx(np.tile([-0.3, 0.5], (count, 1)))
    user.document.set_look(options={"weights-show": show, "truth": False})
    assert not marks_of(user, widget, Marker)
    user.given(generators.generate, "step")
    user.document.set_look(options={"weights-show": show})
    assert not marks_of(user, widget, Marker)


CASES = {
    name: scene
    for name, scene in (SCENES | WIDE_SCENES).items()
    if scene.model.has_likelihood and not name.endswith("bayes")
}


@pytest.mark.parametrize("case", CASES)
def test_the_rows_are_whole_for_every_model_at_every_size(qapp, case):
    scene = choices.set_model(CASES[case], method="bayes", alpha=1.0).looking(options=ROWS)
    blocks = drawn("weights", scene)[0]
    for width, height, scale in SIZES:
        boxes, areas = painted(blocks, width, height, scale)
        assert not text_faults(boxes, QRectF(0, 0, width, height))
        assert areas and all(min(area.width(), area.height()) >= 56 for area in areas)
