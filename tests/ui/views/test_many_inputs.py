"""Every view and line of text on scenes with many inputs, categories and weighted rows."""

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QGuiApplication

from glmviz.analysis.snapshot import solve
from glmviz.analysis.statistics.report import weight_intervals
from glmviz.analysis.worked_step import worked_step
from glmviz.plots.drawing import RenderState
from glmviz.plots.header import WHOLE, Header
from glmviz.plots.marks import Text
from glmviz.plots.readout import Readout
from glmviz.plots.update_rule import IN_SYMBOLS, UpdateRule
from glmviz.plots.views import VIEWS, view_called
from glmviz.scene import choices, edits
from glmviz.scene.columns import input_matrix
from glmviz.text import number, spoken
from tests.analysis.wide import HOSTILE, SCENES
from tests.arithmetic import value
from tests.scene.many import scene_of
from tests.ui.text_boxes import text_faults
from tests.ui.views.reading import staged
from tests.ui.views.test_sizes import OPTIONS, drawn, painted

SIZES = [(1060, 210, 1), (340, 190, 1), (430, 600, 1), (1050, 600, 1), (520, 380, 1.25)]
MORE = {"residuals": [{"residuals-against": "input"}], "basis": [{"basis-input": "3"}]}


def state_of(scene):
    return RenderState(solve(scene), scene, scene.view)


def texts(blocks, width=1050, height=600):
    return [spoken(box.text) for box in painted(blocks, width, height, 1)[0]]


@pytest.mark.parametrize("name", VIEWS)
@pytest.mark.parametrize("case", SCENES)
def test_every_view_is_whole_and_legible(qapp, name, case):
    faults = []
    for options in [{}, *OPTIONS.get(name, []), *MORE.get(name, [])]:
        blocks, _, description = drawn(name, SCENES[case].looking(options=options))
        assert description.endswith(".")
        for width, height, scale in SIZES:
            boxes, _ = painted(blocks, width, height, scale)
            found = text_faults(boxes, QRectF(0, 0, width, height))
            faults += [f"{options} {width}×{height}: {fault}" for fault in found]
    assert not faults, "\n".join(faults[:4])


@pytest.mark.parametrize("drawing", [Header(), Readout(), UpdateRule()], ids=type)
@pytest.mark.parametrize("case", SCENES)
@pytest.mark.parametrize("in_full", [False, True])
def test_every_line_of_text_is_painted(qapp, drawing, case, in_full):
    scene = SCENES[case].looking(options={WHOLE.key: in_full, IN_SYMBOLS.key: in_full})
    state = state_of(scene.looking(step=2) if isinstance(drawing, UpdateRule) else scene)
    job = drawing.request(state)
    shown = " ".join(texts(drawing.draw(state, job and job()), 1400, 3000))
    assert shown and not any("\ue000" <= letter <= "\ue0ff" for letter in shown)
    if case == "hostile names" and in_full:
        assert HOSTILE in shown


@pytest.mark.parametrize(
    "case", [case for case in SCENES if case not in ("hill", "softmax on one", "perceptron on one")]
)
def test_no_offer_replaces_a_table(case):
    whole = SCENES[case]
    for scene in (whole, edits.remove(whole, np.arange(1, len(whole.points)))):
        state = state_of(scene)
        for view in map(view_called, VIEWS):
            need = view.need(state)
            for offer in need.offers if need else view.offers(state):
                assert np.array_equal(input_matrix(offer.edit(scene)), input_matrix(scene))


@pytest.mark.parametrize("name", ["path", "coefficients"])
def test_ten_inputs_are_each_named(qapp, name):
    shown = texts(drawn(name, SCENES["ten"])[0])
    assert {f"Serum measurement number {n}" for n in range(1, 11)} <= set(shown)


def test_a_small_view_keeps_the_largest_of_fifty_and_says_so(qapp):
    shown = texts(drawn("coefficients", SCENES["fifty"])[0], 430, 270)
    assert any("largest of 51 terms" in text for text in shown)
    assert any(text.endswith("number 1") for text in shown)
    assert not any(text.endswith("number 2") for text in shown)


def test_the_coefficients_numbers_are_in_the_datas_units(qapp):

    snapshot, shown = solve(SCENES["linear"]), texts(drawn("coefficients", SCENES["linear"])[0])
    assert "[town = west]" in shown
    for weight, (low, high) in zip(
        snapshot.fit.data_weights, weight_intervals(snapshot), strict=True
    ):
        assert {number(weight), f"{number(low)} to {number(high)}"} <= set(shown)


@pytest.mark.parametrize("case", ["linear", "logged", "trials", "lasso"])
def test_each_bar_has_the_sign_of_the_number_beside_it(case):
    ((row, *_),) = [
        b.blocks_for(500, 500)
        for b in drawn("coefficients", SCENES[case])[0][0].blocks_for(500, 600)
        if hasattr(b, "blocks_for")
    ]
    (chart,) = row.blocks
    numbers = {
        m.y: m.text for m in chart.marks if isinstance(m, Text) and m.x > 1 and " " not in m.text
    }
    for x, y in chart.drag.handles:
        assert (x < chart.marks[0].x) == numbers[y].startswith("−")


def test_a_named_bar_is_dragged_sideways_by_mouse_and_by_keys(user):
    user.document.reset(SCENES["linear"])
    widget, best = staged(user, "coefficients").block_widget, user.state.fit.weights
    ((chart, _),) = widget.charts()
    x, y = chart.drag.handles[1]
    user.drag_chart(widget, (x, y), (x + 0.1, y - 0.7), (x + 0.3, y - 2))  # it strays over others
    user.window.settle()
    moved = user.state.fit.weights - best
    assert moved[2] > 0.1 and np.delete(moved, 2) == pytest.approx(0, abs=1e-9)
    assert widget.charts()[0][0].drag.handles[1] == pytest.approx((x + 0.3, y), abs=0.01)
    widget.setFocus()
    user.key("Down", "Down", "Shift+Left")
    user.window.settle()
    assert user.state.fit.weights[3] < best[3] - 0.01


def test_the_table_of_weights_is_copied(user):
    user.document.reset(SCENES["softmax"])
    user.menu("Edit", "Copy table of weights")
    user.window.settle()
    lines = QGuiApplication.clipboard().text().splitlines()
    assert lines[0].startswith("class\tterm\tweight") and lines[-1].startswith(
        "steep\t[town = west]"
    )


def test_the_scores_of_trials_stand_against_their_shares(qapp):
    scene = SCENES["trials"]
    share, h = scene.points.y[0], solve(scene).shown.train.fitted[0]
    wanted = -share * np.log(h) - (1 - share) * np.log(1 - h)
    assert f"Cross-entropy for each trial {number(wanted)}." in drawn("scores", scene)[2]


def test_the_rule_of_counts_with_an_exposure_adds_up(qapp):
    """The line's own numbers, with the shape k over the exposure, give the new weights."""
    counts = scene_of("price", "negative-binomial", exposure="viewings")
    state = state_of(choices.choose_rule(counts, "stochastic").looking(step=3))
    step = worked_step(state.snapshot)
    line = spoken(UpdateRule().draw(state, step)[0].versions[1])
    factor = line.split(") + ", 1)[1].split("(1,")[0].replace("⋅", "×")
    assert value(factor) == pytest.approx(step.move[0], rel=0.02)
