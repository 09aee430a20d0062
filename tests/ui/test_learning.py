import re

import numpy as np
import pytest
from PySide6.QtCore import QPointF

import glmviz
from glmviz.fitting.learning.trace import MAX_STORED
from glmviz.plots.marks import FAINT, NO_CLASS
from glmviz.scene import choices, edits
from glmviz.text import spoken
from tests.ui.files.kit import button_in
from tests.ui.text_boxes import text_boxes, text_faults
from tests.ui.user import pixels


def over(user, label):
    user.window.settle()
    return next(m for m in user.canvas.plot_area.marks if spoken(m.label).startswith(label))


def arrow(user, name):
    return next(m for m in user.canvas.plot_area.marks if spoken(m.label) == name)


def setting(user, name):
    return user.window.playback_bar.popup.panel.controls[name].box


def rule_line(user):
    return user.blocks(user.window.playback_bar.block_widget)[0].versions[0]


def unfolded(user):
    """The texts that a click on the rule's button shows."""
    line = user.window.playback_bar.block_widget
    user.push(line.button)
    return [block.text for block in user.blocks(line.explanation)]


def learn(user, generator, rule=None, **settings):
    user.generate(generator)
    user.given(choices.set_model, **settings)
    user.key("L")
    if rule:
        user.pick(setting(user, "rule"), rule)
    user.window.settle()  # the keys that step need the run, which a busy machine computes late


@pytest.fixture
def perceptron(user):
    user.choose("kind", "Perceptron")
    user.click(-0.6, 0.2)
    user.click(-0.2, -0.7)
    user.key("2")
    user.click(0.5, 0.8)
    user.push(user.window.scene_menus.learn)
    return user


def test_the_playback_bar_steps_and_leaving_returns_to_the_optimum(user):
    learn(user, "line", basis="polynomial", degree=1, method="ml")
    playback_bar, points = user.window.playback_bar, user.scene.points
    for name, step in (("Step forward", 1), ("Step forward", 2), ("Step back", 1)):
        user.push(button_in(playback_bar, name))
        assert user.state.snapshot.step == step
    for key, step in (("End", 500), ("Home", 0)):
        user.key(key)
        assert user.state.snapshot.step == step
    user.key("Right", "Shift+Right", "Left")
    same = glmviz.fit(np.r_[points.x], np.r_[points.y], steps=5, textbook=True)
    assert user.state.fit.weights == pytest.approx(same.weights)
    user.push(button_in(playback_bar, "Back to the best fit"))
    assert (
        user.state.fit is user.state.snapshot.best.fit and not user.window.playback_bar.isVisible()
    )


def test_space_plays_and_pauses_and_the_run_stops_at_its_end(user, qtbot):
    user.generate("overlapping-blobs")
    player = user.window.player
    user.key("Space")
    qtbot.waitUntil(lambda: player.step > 1)
    user.key("Space")
    assert not player.is_playing
    user.pick(user.window.playback_bar.popup.speed, "3000")
    user.key("Space")
    qtbot.waitUntil(lambda: not player.is_playing)
    assert player.step == 500


def test_the_scrubber_moves_the_playhead_without_touching_the_history(user):
    learn(user, "sine")
    scrubber, entries = user.window.playback_bar.scrubber, len(user.document.undos)
    user.window.settle()
    user.drag_on(scrubber, [QPointF(30, 5), QPointF(scrubber.width() / 2, 5)])
    assert user.state.snapshot.step == 250 and len(user.document.undos) == entries


def test_the_arrows_nudge_selected_points_instead_of_stepping(user):
    learn(user, "sine")
    before = user.scene.points.x
    user.key("Ctrl+A", "Right")
    assert user.state.snapshot.step == 0 and (user.scene.points.x > before).all()


def test_a_perceptron_mistake_is_drawn_head_to_tail(perceptron):
    user = perceptron
    assert user.state.fit.weights.tolist() == [0, 0.5, -0.5]
    user.push(button_in(user.window.playback_bar, "Next mistake"))
    assert user.state.snapshot.step == 2  # the first point was already right
    assert user.state.fit.weights == pytest.approx([-0.25, 0.55, -0.325])
    step, visited = (
        over(user, "−0.25 x"),
        arrow(user, "x"),
    )
    assert step.tail == arrow(user, "θ").tip == (0.5, -0.5)
    assert step.tip == arrow(user, "θ′").tip == pytest.approx((0.55, -0.325))
    assert visited.tip == pytest.approx((-0.2, -0.7))
    assert over(user, "old boundary").x == pytest.approx(over(user, "old boundary").y, nan_ok=True)
    line = rule_line(user)
    assert spoken(line).endswith(
        "(0, 0.5, −0.5) + 0.25 (0 − 1) (1, −0.2, −0.7) = (−0.25, 0.55, −0.325)"
    )
    assert re.findall(r"color\{(\w+)\}\{\(", line) == ["muted", "class0", "step"]


def test_the_perceptron_ends_by_converging_or_by_saying_that_it_cannot(perceptron):
    user, updates = perceptron, 0
    while user.state.snapshot.shown.train.accuracy < 1 and updates < 50:
        user.key("M")
        updates += 1
    user.key("End")
    assert f"Converged after {updates} updates" in user.note
    user.given(edits.add, -0.4, -0.25, 1)
    user.key("End")
    assert "No separator exists" in user.note


def test_dragging_the_tip_of_theta_restarts_from_there(perceptron):
    user = perceptron
    user.drag((0.5, -0.5), (0.2, 0.3), (-0.3, 0.6))
    assert user.state.fit.weights == pytest.approx([0, -0.3, 0.6]) and len(user.scene.points) == 3
    user.key("Ctrl+Z")
    assert user.state.fit.weights.tolist() == [0, 0.5, -0.5]


def test_the_boundary_can_be_pinned_through_the_origin(perceptron):
    user = perceptron
    user.push(user.window.inspector.controls["through_origin"].box)
    user.key("M", "M")
    assert user.state.fit.weights[0] == 0 and user.state.fit.weights[1] != 0.5


@pytest.mark.parametrize(
    "generator, highlighted",
    [("line", "Gaussian"), ("outcomes", "Bernoulli"), ("counts", "Poisson")],
)
def test_one_rule_serves_three_families_and_the_current_h_is_lit(user, generator, highlighted):
    learn(user, generator, method="ridge", basis="polynomial", degree=1)
    user.document.set_look(notation="cs229")
    rule, *_, responses = unfolded(user)
    assert "(1/N)[∑ (y − h) x − λθ]" in spoken(rule).replace("∑(", "∑ (")
    colours = dict(re.findall(r"color\{(\w+)\}\{\\text\{(\w+)", responses))
    assert colours["accent"] == highlighted and responses.count("muted") == 2


def test_gamma_shows_its_own_rule_and_why(user):
    learn(user, "waiting-times")
    rule, *_, remark = map(spoken, unfolded(user))
    assert "(y/h − 1)" in rule and "not canonical" in remark


@pytest.mark.parametrize("rule", ["batch", "stochastic", "newton", "sequential"])
@pytest.mark.parametrize("generator", ["sine", "three-blobs"])
def test_the_rule_fits_one_line_at_any_width(user, generator, rule):
    user.generate(generator)
    user.given(choices.set_model, method="bayes", basis="polynomial", degree=3)
    user.given(choices.choose_rule, rule)
    user.document.set_look(step=2)
    user.window.settle()
    line = user.window.playback_bar.block_widget
    height = line.height()
    for width in (300, 450, 600, 900, 1200):
        line.resize(width, height)
        (box,) = boxes = [box for box in text_boxes(line) if "$" in box.text]
        assert not text_faults(boxes, line.rect()) and line.height() == height
        assert box.text in line.blocks[0].versions


def test_sequential_bayes_fades_unseen_points_and_tightens_the_band(user):
    learn(user, "sine", "Sequential Bayes")
    widths = []
    for seen in range(6):
        user.window.settle()
        assert np.flatnonzero(user.canvas.plot_area.points[2] != NO_CLASS + FAINT).tolist() == list(
            range(seen)
        )
        band = next(
            m for m in user.canvas.plot_area.under if m.label == "where the curve lies, 95%"
        )
        widths.append(np.trapezoid(band.high - band.low, band.x))
        user.key("Right")
    assert (np.diff(widths) < 0).all()


@pytest.mark.parametrize(
    "generator, settings, rule, rate, says",
    [
        ("line", {"degree": 1}, "Stochastic descent", None, "hover"),
        ("line", {"degree": 1}, "Stochastic descent", "0.001", "larger"),
        ("line", {"degree": 1}, None, "50", "smaller rate"),
        ("line", {"degree": 1}, None, "0.0001", "larger"),
        ("overlapping-blobs", {}, None, "1000", "overshooting"),
        ("sine", {"degree": 9}, None, None, "Newton"),
        ("blobs", {}, None, None, "no maximum"),
        ("counts", {}, "Newton's method", None, "Converged"),
    ],
)
def test_each_kind_of_run_gets_its_sentence(user, generator, settings, rule, rate, says):
    learn(user, generator, rule, basis="polynomial", method="ml", **settings)
    if rate:
        user.type_into(setting(user, "rate"), rate)
        user.window.settle()
    user.key("End")
    assert says in user.note and np.isfinite(user.state.fit.weights).all()
    assert user.scene.learning.shuffle == (rule == "Stochastic descent")


def test_an_edit_recomputes_the_run_and_keeps_the_playhead(user):
    learn(user, "sine")
    user.key("Shift+Right")
    before = user.state.fit.weights
    user.click(0.5, 1.4)
    assert user.state.snapshot.step == 5 and (user.state.fit.weights != before).all()
    user.key("Right", "Ctrl+Z", "Left")
    assert (user.state.fit.weights == before).all()


def test_stepping_back_shows_exactly_what_was_shown_and_a_long_run_stays_small(user):
    learn(user, "overlapping-blobs", "Stochastic descent")
    user.type_into(setting(user, "length"), "20000")
    user.window.settle()
    user.window.player.seek(12_345)
    user.window.settle()
    before = pixels(user.canvas.grab())
    user.key("Shift+Right", "Shift+Left")
    user.window.settle()
    assert (pixels(user.canvas.grab()) == before).all()
    assert len(user.state.snapshot.trace.thetas) <= MAX_STORED + 1


@pytest.mark.parametrize("interruption", ["clear", "undo", "model", "close"])
def test_interrupting_play_is_safe(user, qtbot, interruption):
    learn(user, "overlapping-blobs")
    user.key("Ctrl+1", "Ctrl+2", "Space")
    player = user.window.player
    qtbot.waitUntil(lambda: player.step > 0)
    if interruption == "model":
        user.choose("kind", "Perceptron")
        step = player.step
        qtbot.waitUntil(lambda: player.step > step)
        assert user.state.snapshot.trace.rule == "perceptron"
        return
    if interruption == "close":
        user.window.close_guard.is_enabled = False
        user.window.close()
    else:
        user.key(*(["Ctrl+Backspace"] if interruption == "clear" else ["Ctrl+Z"] * 2))
    qtbot.waitUntil(lambda: not player.is_playing)
    assert interruption == "close" or user.state.fit.status == "empty"
