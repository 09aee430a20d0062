"""The projection view: what it draws and says, and turning it."""

import math
import re

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtTest import QTest
from pytest import approx

from glmviz.analysis.snapshot import solve
from glmviz.fitting import Model, Rect
from glmviz.plots.drawing import RenderState
from glmviz.plots.marks import Arrow
from glmviz.plots.three_d.camera import Camera
from glmviz.plots.views import view_called
from glmviz.scene import Points, Scene, choices
from glmviz.text import spoken
from tests.scene.many import KINDS_OF_SCENE, scene_of
from tests.ui.text_boxes import text_faults
from tests.ui.user import LEFT, pixels
from tests.ui.views.test_sizes import SIZES, drawn, generated, painted

THREE = Scene(Points.at([-1, 0, 1], [-0.6, 1, 0.8]), model=Model(basis="polynomial", degree=1))


def diagram_of(scene):
    (layout,) = drawn("projection", scene)[0]
    return layout.blocks_for(600, 500)[0].panels[0][0]


def vectors(diagram):
    """Each arrow by its name, in three dimensions and up to one scale, as two cameras see it."""
    front, top = (
        {spoken(m.label): np.subtract(m.tip, m.tail) for m in marks if isinstance(m, Arrow)}
        for marks in map(diagram.marks, (Camera(0, 0), Camera(0, 90)))
    )
    return {name: np.append(top[name], front[name][1]) for name in front}


def entries(diagram, name):
    """An arrow's entries, read off the three axes as multiples of φ₀'s."""
    arrows = vectors(diagram)
    axes = np.array([arrows[axis] for axis in ("t₁", "t₂", "t₃")])
    return axes @ arrows[name] / (axes @ arrows["φ₀"])


def said(scene):
    return drawn("projection", scene)[2]


def test_three_points_are_drawn_on_their_own_axes():
    diagram = diagram_of(THREE)
    assert entries(diagram, "t") == approx([-0.6, 1, 0.8])
    assert entries(diagram, "y") == approx([-0.3, 0.4, 1.1])
    assert entries(diagram, "t − y") == approx([-0.3, 0.6, -0.3])
    assert entries(diagram, "φ₁") == approx([-1, 0, 1], abs=1e-9)
    assert "t = (−0.6, 1, 0.8)" in said(THREE) and "2.00 = 1.46 + 0.54" in said(THREE)


def test_a_penalty_moves_the_right_angle_to_the_least_squares_fit():
    scene = choices.set_model(THREE, method="ridge", lam=1.0, textbook=True)
    arrows = vectors(diagram_of(scene))
    assert arrows["y"][2] == approx(0) and arrows["y"] @ arrows["t − y"] > 0.01
    assert "0.679 = 0.139 + 0.540" in said(scene) and "The penalty holds y back" in said(scene)


def test_an_exact_fit_has_no_residual():
    scene = choices.set_model(THREE, degree=2)
    assert "y = t" in vectors(diagram_of(scene))
    assert "t − y = (0, 0, 0)" in said(scene) and "whole space" in said(scene)


@pytest.mark.parametrize("unit", [1e-12, 1e-3, 1, 37, 1e5, 1e40])
@pytest.mark.parametrize("offset", [0, 300])
def test_any_units_give_a_sum_that_checks_and_columns_that_say_their_factor(unit, offset):
    sine = generated("sine", basis="polynomial", degree=1, textbook=True)
    t = unit * (sine.points.y + offset)
    frame = Rect(0, 1, unit * (offset - 1.5), unit * (offset + 1.5))
    scene = Scene(Points.at(sine.points.x, t), frame, sine.model)

    def value(text):
        mantissa, _, power = text.replace(" ", "").partition("×10")
        return float(
            f"{mantissa}e{power.translate(str.maketrans('⁰¹²³⁴⁵⁶⁷⁸⁹⁻', '0123456789-')) or 0}"
        )

    total, relation, *terms = re.search(
        r"\. (\S.*?) ([=≈]) (.*?) \+ (.*?)\. ", said(scene)
    ).groups()
    total, terms = value(total), [*map(value, terms)]
    residuals = t - np.polyval(np.polyfit(sine.points.x, t, 1), sine.points.x)
    assert total == approx(t @ t, rel=0.01, abs=0)
    assert terms[1] == approx(residuals @ residuals, rel=0.05, abs=0)
    assert (relation == "=") == math.isclose(total, sum(terms), rel_tol=1e-12)
    arrows = vectors(diagram_of(scene))
    (name,) = (name for name in arrows if name.endswith("φ₀"))
    ratio = np.linalg.norm(arrows[name]) / np.linalg.norm(arrows["t"])
    assert ratio == approx(value(name[:-2] or "1") * math.sqrt(len(t) / (t @ t)))
    assert 0.3 < ratio < 3


@pytest.mark.parametrize("show", ["targets", "span", "projection"])
@pytest.mark.parametrize("degree", [0, 1, 2])
@pytest.mark.parametrize("points", [1, 2, 3, 9])
def test_no_text_is_clipped_or_overlaps(qapp, show, degree, points):
    x = np.linspace(-0.8, 0.9, points)
    model = THREE.model.replace(degree=degree, method="ridge" if degree == 1 else "ml", lam=1.0)
    scene = Scene(Points.at(x, np.cos(4 * x)), model=model)
    options = {"projection-show": show, "projection-about-mean": degree == 2}
    blocks = drawn("projection", scene.looking(options=options))[0]
    for width, height, scale in SIZES:
        boxes = painted(blocks, width, height, scale)[0]
        assert boxes and not text_faults(boxes, QRectF(0, 0, width, height)), (width, height)


def test_a_drag_moves_the_vector_and_the_canvas_names_the_points(user):
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    for place in ((-0.6, -0.2), (0.0, 0.5), (0.6, 0.3)):
        user.click(*place)
    user.key("Ctrl+J")
    user.drag((0.0, 0.5), (0.1, 0.0), (0.2, -0.7))
    user.window.settle()
    widget, points = user.window.views.cards["projection"].block_widget, user.scene.points
    assert entries(widget.chart_3d()[0], "t") == approx(points.y)
    assert (user.mark("t₂").x, user.mark("t₂").y) == approx((0.2, -0.7), abs=0.02)
    user.click(-0.9, 0.9)
    user.window.settle()
    assert "t₂" not in [spoken(mark.label) for mark in user.canvas.plot_area.marks]
    assert "t₂" not in vectors(widget.chart_3d()[0])


def test_the_mouse_and_the_keys_turn_it_and_turn_it_back(user):
    user.generate("sine")
    widget = user.open_view("projection").block_widget
    (diagram, rect), first = widget.chart_3d(), pixels(widget.grab())
    camera, centre = diagram.camera, rect.center()
    user.drag_on(widget, [centre, centre + QPointF(20, 5), centre + QPointF(40, 20)])
    assert widget.chart_3d()[0].camera == camera.turned(18, 9)
    assert user.scene.look.options["projection-azimuth"] == camera.turned(18, 9).azimuth
    assert (pixels(widget.grab()) != first).any()
    QTest.mouseDClick(widget, LEFT)
    assert (pixels(widget.grab()) == first).all()
    QTest.keyClick(widget, Qt.Key.Key_Left)
    assert widget.chart_3d()[0].camera == camera.turned(-3, 0)


@pytest.mark.parametrize("kind", KINDS_OF_SCENE)
def test_it_offers_linear_regression_only_where_that_can_be_chosen(kind):
    def need(scene):
        return view_called("projection").need(RenderState(solve(scene), scene, scene.view))

    scene = scene_of(**KINDS_OF_SCENE[kind])
    assert (need(scene) is None) == scene.model.is_linear_regression
    if need(scene):
        assert not any(need(offer.edit(scene)) for offer in need(scene).offers)
