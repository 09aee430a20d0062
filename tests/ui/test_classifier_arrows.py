"""The vectors, margin and radius on a classifier's canvas, and the room that the canvas has."""

import threading

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from pytest import approx

from glmviz.checkpoints import checkpoint
from glmviz.fitting.learning.trace import PerceptronTrace
from glmviz.plots.class_rows import class_rows
from glmviz.plots.marks import Arrow
from glmviz.plots.stage_layout import arrange, canvas_shape
from glmviz.scene import choices, edits
from glmviz.scene.flags import apply_flags
from glmviz.scene.points import Points
from glmviz.text import spoken
from tests.ui.lessons.cs229 import drawn, printed


def switch_on(user, key):
    user.window.settle()
    user.push(user.window.inspector.options.controls[key].box)
    user.window.settle()


def in_other_units(user, name, **flags):
    user.generate(name)
    points = user.scene.points
    points = points.replace(x=40 * points.x, y=3 * points.y)
    user.given(lambda scene: edits.refit_frame(scene.replace(points=points, source=None)))
    user.given(apply_flags, flags)


def pixels_along(user, start, end):
    step = user.canvas.data_transform.to_pixel(*end) - user.canvas.data_transform.to_pixel(*start)
    return complex(step.x(), step.y())


@pytest.mark.parametrize("textbook", [False, True])
def test_the_lengths_that_are_drawn_are_those_that_are_printed(user, textbook):
    in_other_units(user, "blobs", model="perceptron", through_origin=True, textbook=textbook)
    switch_on(user, "margin")
    half = 1 if textbook else user.scene.frame.horizontal.half
    unit = abs(pixels_along(user, (0, 0), (half, 0)))
    for name in "Rγ":
        arrow = drawn(user, name)
        length = abs(pixels_along(user, arrow.tail, arrow.tip)) / unit
        assert length == approx(printed(spoken(arrow.label), name), rel=0.006)


def test_with_a_free_intercept_no_length_is_claimed_and_the_start_counts(user):
    user.generate("blobs")
    user.given(apply_flags, {"model": "perceptron", "steps": 5000, "rate": 0.01})
    user.given(choices.set_learning, start=(0, -3, -3))
    switch_on(user, "margin")
    R, gamma = (printed(spoken(drawn(user, name).label), name) for name in "Rγ")
    assert not isinstance(drawn(user, "γ"), Arrow) and "leading 1" in drawn(user, "R").detail
    updates = user.state.snapshot.trace.updates
    assert (
        (R / gamma) ** 2
        < updates
        <= int(spoken(drawn(user, f"{updates} updates").label).split("≤")[1])
    )


def test_classes_that_overlap_get_no_bound(user):
    user.generate("xor")
    user.given(apply_flags, {"model": "perceptron", "degree": 1, "steps": 0})
    switch_on(user, "margin")
    assert drawn(user, "0 updates").detail == "There is no margin, so no bound."


@pytest.mark.parametrize("textbook", [False, True])
def test_a_boundary_is_at_right_angles_to_the_difference_of_two_arrows(user, textbook):
    in_other_units(user, "three-blobs", method="ridge", textbook=textbook)
    switch_on(user, "arrows")
    arrows = [m for m in user.canvas.plot_area.marks if isinstance(m, Arrow) and m.label]
    weights = user.state.fit.data_weights
    for j, k in (0, 1), (1, 2):
        _, a, b = weights[k] - weights[j]
        boundary = pixels_along(user, (0, 0), (-b / 10, a / 10))
        angle = np.angle(pixels_along(user, arrows[j].tip, arrows[k].tip) / boundary)
        assert abs(angle) == approx(np.pi / 2, abs=1e-3)


def test_x_is_drawn_before_the_first_step_and_at_a_point_that_is_right(user):
    user.generate("blobs")
    user.given(apply_flags, {"model": "perceptron", "steps": 0})
    points = user.scene.points
    assert drawn(user, "x").tip == approx((points.x[0], points.y[0]))
    user.key("End", "Left")
    row = (user.state.snapshot.step - 1) % len(points)
    assert drawn(user, "x").tip == approx((points.x[row], points.y[row]))


@pytest.mark.parametrize("keys", [("Right", "Right", "Left"), ("End", "Left"), ("M", "M")])
def test_keys_pressed_before_a_slow_run_arrives_count(user, monkeypatch, keys):
    user.generate("xor")
    user.given(apply_flags, {"model": "perceptron", "degree": 1})
    user.key("L")
    user.window.settle()
    user.key(*keys)
    wanted, gate, run = user.state.snapshot.step, threading.Event(), PerceptronTrace.run
    user.key("L")
    user.window.settle()

    def slow_run(*given):
        while not gate.wait(0.005):
            checkpoint()
        run(*given)

    monkeypatch.setattr(PerceptronTrace, "run", slow_run)
    try:
        for key in ("L", *keys):
            QTest.keySequence(user.canvas, QKeySequence(key))
        assert user.window.player.trace is None
    finally:
        gate.set()
    assert user.state.snapshot.step == wanted > 0


def test_a_plane_by_itself_is_not_stretched_across_a_low_stage(user):
    user.generate("blobs")
    (box,) = arrange(1500, 400, [canvas_shape(user.scene.model)], []).main
    assert box.width == approx(800) and box.left == approx(350) and box.height == 400


def test_a_long_note_keeps_off_the_tops_of_class_curves(user):
    user.window.resize(1100, 720)
    x = np.linspace(-0.9, 0.9, 18)
    user.given(choices.choose_model, "softmax", 1)
    user.given(choices.set_model, method="ml")
    names = user.scene.names
    names = names.replace(levels=("A", "B", "C"))
    user.given(lambda scene: scene.replace(names=names, points=Points.at(x, (1.5 * (x + 1)) // 1)))
    user.window.settle()
    box, transform = user.canvas.plot_area.labels.note.box, user.canvas.data_transform
    top = transform.to_pixel(0, class_rows(user.scene).height(1)).y()
    points = (transform.to_pixel(*at) for at in zip(x, user.scene.points.y, strict=True))
    assert "no maximum" in user.note and top + 5 < box.top
    assert not any(map(QRectF(*box).contains, points))
