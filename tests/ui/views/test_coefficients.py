import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from glmviz.plots.blocks import Statistics
from glmviz.plots.layers.bases import BASES
from glmviz.plots.layers.residuals import SQUARES, Squares
from glmviz.plots.marks import Band, Bars, Dots, Line
from glmviz.plots.views import VIEWS
from glmviz.scene import choices, edits, hand_weights
from glmviz.text import spoken
from tests.scene.many import with_example
from tests.ui.text_boxes import text_boxes, text_faults
from tests.ui.user import LEFT, MODELS, PLAIN, send_mouse

X = np.linspace(-0.8, 0.8, 9)
Y = 0.1 + 0.5 * X + 0.1 * np.cos(9 * X)


def chart_of(user):
    user.window.settle()
    return user.window.views.cards["coefficients"].block_widget.charts()[0]


def bars_of(user):
    return [mark for mark in chart_of(user)[0].marks if isinstance(mark, Bars)]


def losses_of(user):
    blocks = user.blocks(user.window.views.cards["coefficients"].block_widget)
    losses = next(block for block in blocks if isinstance(block, Statistics))
    return {item.name: item.value for item in losses.items}


@pytest.fixture
def card(user):
    """The view of a least-squares line."""
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    user.given(edits.add, X, Y)
    user.key("Ctrl+0")
    user.window.settle()
    return user.window.views.cards["coefficients"]


def test_a_drag_keeps_its_bar_and_its_chart_and_is_one_undo(user, card):
    widget, (_, before), undos = card.block_widget, chart_of(user), len(user.document.undos)
    best, corner = np.polyfit(X, Y, 1)[::-1], widget.mapToGlobal(QPointF())
    canvas_area = user.canvas.data_transform.area
    send_mouse(widget, QEvent.Type.MouseButtonPress, before.to_pixel(1, best[1]), LEFT, LEFT)
    for place in (0.8, 0.62), (0.4, 0.3), (0, -0.1):  # it strays over the other bar
        send_mouse(widget, QEvent.Type.MouseMove, before.to_pixel(*place), held=LEFT)
        _, now = chart_of(user)
        assert (now.viewport, now.area) == (before.viewport, before.area)
        assert widget.mapToGlobal(QPointF()) == corner
        assert user.canvas.data_transform.area == canvas_area
    send_mouse(widget, QEvent.Type.MouseButtonRelease, before.to_pixel(0, -0.1), LEFT)

    assert user.scene.weights == pytest.approx([best[0], -0.1])
    curve = user.mark("set by hand")
    assert curve.y == pytest.approx(best[0] - 0.1 * curve.x)
    dotted = user.mark("best fit")
    assert dotted.dash and dotted.y == pytest.approx(best[0] + best[1] * dotted.x)
    mine, lowest = (np.sum((Y - best[0] - slope * X) ** 2) / 2 for slope in (-0.1, best[1]))
    assert losses_of(user) == {"Your loss": f"{mine:.3g}", "Best, in grey": f"{lowest:.3g}"}
    ghosts, bars = bars_of(user)
    assert ghosts.y == pytest.approx(best) and bars.y == pytest.approx(user.scene.weights)
    assert len(user.document.undos) == undos + 1
    user.key("Ctrl+Z")
    assert user.scene.weights is None and len(bars_of(user)) == 1


@pytest.mark.parametrize("by_key", [False, True])
def test_one_click_or_key_returns_to_the_best_fit(user, card, by_key):
    user.drag_chart(card.block_widget, (0, 0.3))
    assert user.state.snapshot.shown.is_by_hand
    user.key("W") if by_key else user.push(card.buttons[0])
    assert user.state.snapshot.shown.is_optimum and not card.buttons[0].isVisible()


def test_the_arrow_keys_choose_a_bar_and_a_held_one_is_one_drag(user, card):
    widget, best, undos = card.block_widget, user.state.fit.weights, len(user.document.undos)
    height = 2 * chart_of(user)[1].viewport.vertical.half
    widget.setFocus()
    user.key("Right")
    for kind, repeats in [(QEvent.Type.KeyPress, n > 0) for n in range(4)] + [
        (QEvent.Type.KeyRelease, False)
    ]:
        QApplication.sendEvent(widget, QKeyEvent(kind, Qt.Key.Key_Down, PLAIN, "", repeats))
    assert user.scene.weights == pytest.approx(best - (0, 0.04 * height))
    assert len(user.document.undos) == undos + 1
    user.key("Left", "Shift+Up")
    assert list(user.scene.weights) == pytest.approx(list(best + np.array([0.05, -0.04]) * height))


def test_a_chart_that_has_not_caught_up_loses_no_weight(user, card):
    edit = chart_of(user)[0].drag.edit
    assert edit(edit(user.scene, 0, 0.3), 1, -0.1).weights == pytest.approx((0.3, -0.1))


def test_escape_takes_back_a_drag(user, card):
    widget, to_pixel = card.block_widget, chart_of(user)[1].to_pixel
    send_mouse(widget, QEvent.Type.MouseButtonPress, to_pixel(1, 0.2), LEFT, LEFT)
    assert user.scene.weights
    user.key("Esc")
    send_mouse(widget, QEvent.Type.MouseMove, to_pixel(1, 0.1), held=LEFT)
    send_mouse(widget, QEvent.Type.MouseButtonRelease, to_pixel(1, 0.1), LEFT)
    assert user.scene.weights is None


def test_a_bar_dragged_to_the_edge_gains_room_when_it_is_let_go(user, card):
    top = chart_of(user)[1].viewport.top
    user.drag_chart(card.block_widget, (1, 0.4), (1, 10 * top))
    assert user.scene.weights[1] == pytest.approx(top)
    assert chart_of(user)[1].viewport.top > 1.2 * top


def test_a_posteriors_bands_and_samples_leave_a_curve_set_by_hand(user, card):
    user.given(choices.set_model, method="bayes")
    assert any(isinstance(mark, Band) for mark in user.canvas.plot_area.marks)
    user.drag_chart(card.block_widget, (0, 0.3))
    assert sorted(user.legend) == ["best fit", "set by hand"]
    assert not any(isinstance(mark, Band) for mark in user.canvas.plot_area.marks)


def test_editing_points_keeps_the_weights(user, card):
    user.drag_chart(card.block_widget, (0, 0.3))
    weights, losses = user.scene.weights, losses_of(user)
    user.drag((X[2], Y[2]), (X[2], 0.9))
    user.click(0.5, -0.5)
    assert user.scene.weights == weights and losses_of(user) != losses


@pytest.mark.parametrize(
    "change",
    [
        lambda user: user.given(choices.set_model, degree=2),
        lambda user: user.given(choices.set_model, textbook=True),
        lambda user: user.given(choices.choose_model, "poisson", 1),
        lambda user: user.key("Shift+F"),
        lambda user: user.generate("sine"),
        lambda user: user.key("Ctrl+A", "Del"),
        lambda user: user.key("L"),
        lambda user: user.key("Space", "Space"),
    ],
)
def test_another_task_drops_the_weights_and_undo_brings_them_back(user, card, change):
    user.drag_chart(card.block_widget, (0, 0.3))
    weights = user.scene.weights
    change(user)
    assert user.scene.weights is None and not user.state.snapshot.shown.is_by_hand
    user.key("Ctrl+Z")
    assert user.scene.weights == weights


def test_other_classes_drop_the_weights_even_if_they_are_as_many(user, card):
    user.generate("overlapping-blobs")
    user.drag_chart(card.block_widget, (0, 0.3))
    assert user.scene.weights
    user.given(edits.relabel, (user.scene.points.label == 0).nonzero()[0], 2)
    assert user.scene.weights is None


def test_in_a_learning_run_a_drag_sets_where_it_starts(user, card):
    user.key("L", "Right")
    user.window.settle()
    start = user.state.fit.weights
    user.drag_chart(card.block_widget, (0, 0.3))
    assert user.scene.learning.start == pytest.approx((0.3, start[1]))
    assert user.scene.weights is None and user.scene.look.step == 0


def test_the_lassos_zeros_are_rings(user, card):
    user.given(choices.set_model, degree=6, method="lasso", lam=0.3)
    zeros, (chart, _) = np.flatnonzero(user.state.fit.weights == 0), chart_of(user)
    (rings,) = (mark for mark in chart.marks if isinstance(mark, Dots) and mark.ring)
    assert len(zeros) and rings.x.tolist() == zeros.tolist()
    assert any("Rings: exactly 0" in box.text for box in text_boxes(card.block_widget))


def test_weights_in_frame_units_have_a_tilde_and_a_definition(user, card):
    assert spoken(chart_of(user)[0].horizontal.ticks[1][1]).startswith("w₁")
    user.key("Shift+F")
    assert "tilde" in chart_of(user)[0].horizontal.ticks[1][1]
    assert any("Frame units" in box.text for box in text_boxes(card.block_widget))


@pytest.mark.parametrize(("kind", "inputs"), MODELS)
def test_every_model_follows_a_drag_and_survives_any_weights(user, card, kind, inputs):
    user.given(with_example, kind, inputs)
    user.given(BASES.set, True)
    user.given(SQUARES.set, True)
    before, y = user.state.fit.weights.ravel(), 0.7 * chart_of(user)[1].viewport.top
    user.drag_chart(card.block_widget, (1, 0), (1, y))
    assert user.state.fit.weights.ravel() == pytest.approx([before[0], y, *before[2:]])
    assert not text_faults(text_boxes(card.block_widget), card.block_widget.rect())
    for size in (1e100, -1e100, 1e-300, 0.0):
        user.given(lambda scene, size=size: scene.replace(weights=(size,) * len(before)))
        assert user.state.snapshot.shown.is_by_hand and next(iter(losses_of(user))).startswith(
            "Your"
        )
        user.window.grab()


def test_ten_classes_of_many_weights_have_a_group_each(user, card):
    user.given(choices.choose_model, "softmax", 2)
    user.given(edits.clear)
    for label, (x, y) in enumerate(np.random.default_rng(0).uniform(-1, 1, (10, 2, 3))):
        user.given(edits.add, x, y, label)
    user.given(choices.set_model, degree=6, method="ridge")
    assert [(bars.colour, len(bars.x)) for bars in bars_of(user)] == [
        (f"class{k}", 28) for k in range(10)
    ]
    assert not text_faults(text_boxes(card.block_widget), card.block_widget.rect())


def test_each_weighted_basis_has_its_bars_colour(user, card):
    user.given(choices.set_model, degree=7, method="ridge")
    plain = {id(mark) for mark in user.canvas.plot_area.marks}
    assert {bars.colour for bars in bars_of(user)} == {"curve"}
    user.given(BASES.set, True)
    lines = [m for m in user.canvas.plot_area.marks if isinstance(m, Line) and id(m) not in plain]
    for bars in bars_of(user):
        (line,) = (each for each in lines if each.colour == bars.colour)
        assert np.atleast_2d(line.y) == pytest.approx(bars.y[:, None] * line.x ** bars.x[:, None])


def test_a_residuals_square_is_square_on_the_screen(user):
    user.given(choices.set_model, basis="polynomial", degree=0, method="ml")
    user.given(edits.add, [-0.6, 0.6], [-0.3, 0.3])
    user.given(lambda scene: scene.looking(options={"bands": False}))
    side = 0.3 * user.canvas.data_transform.y_scale / user.canvas.data_transform.x_scale
    probes = [(0.6 + share * side, 0.16) for share in (-0.1, 0.1, 0.9, 1.1)]
    before = [user.colour_at(*place) for place in probes]
    user.given(SQUARES.set, True)
    is_tinted = [(user.colour_at(*at) != old).any() for at, old in zip(probes, before, strict=True)]
    assert is_tinted == [False, True, True, False]


def test_of_many_points_only_some_have_squares_and_the_label_says_so(user):
    user.given(edits.add, *np.random.default_rng(0).uniform(-1, 1, (2, 5000)))
    user.given(SQUARES.set, True)
    (squares,) = (mark for mark in user.canvas.plot_area.marks if isinstance(mark, Squares))
    assert f"{len(squares.x)} of 5,000" in squares.label
    assert squares.y_end == pytest.approx(user.state.fit.curve(squares.x))


@pytest.mark.parametrize("method", ["ml", "lasso", "bayes"])
@pytest.mark.parametrize(("kind", "inputs"), MODELS)
def test_every_other_view_draws_weights_set_by_hand(user, kind, inputs, method):
    user.given(with_example, kind, inputs)
    user.given(choices.set_model, method=method, basis="polynomial", degree=1)
    for size in (0.5, 1e100):
        user.given(hand_weights.set_weights, np.full(user.state.fit.weights.size, size))
        for name in VIEWS.keys() - {"bias-variance", "evidence"}:  # which show no weights
            user.document.set_look(views=(name,))
            assert user.blocks(user.window.views.cards[name].block_widget)
            user.window.grab()
