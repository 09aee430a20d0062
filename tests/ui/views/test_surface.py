"""The surface view: its geometry against independent calculation, and turning it."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtTest import QTest
from scipy.special import expit, softmax

from glmviz.analysis.snapshot import solve
from glmviz.analysis.three_d.height_field import HeightField, floor_grid
from glmviz.analysis.three_d.sample import MAX_SHOWN
from glmviz.models.bases.scale import Scale
from glmviz.models.links import IDENTITY
from glmviz.plots.blocks import Paragraph
from glmviz.plots.drawing import RenderState
from glmviz.plots.labels.placement import Box
from glmviz.plots.marks import TEST
from glmviz.plots.three_d.camera import Camera, Projection
from glmviz.plots.three_d.depth import is_hidden
from glmviz.plots.views import view_called
from glmviz.scene import choices, edits, generators, inputs
from glmviz.scene.columns import input_matrix, response_values
from glmviz.text import spoken
from glmviz.ui.painting.chart_3d import box_for
from tests.scene.many import KINDS_OF_SCENE, scene_of
from tests.ui.text_boxes import text_faults
from tests.ui.user import LEFT, pixels, send_mouse
from tests.ui.views.reading import staged
from tests.ui.views.test_sizes import SCENES, SIZES, drawn, generated, painted

LIFTED = {"surface-axes": "features"}


def chart_and_words(scene, **options):
    (figure,) = drawn("surface", scene.looking(options=scene.look.options | options))[0]
    texts = [b.text for b in (*figure.text, *figure.notes) if isinstance(b, Paragraph)]
    return figure.panels[0][0], " ".join(map(spoken, texts))


def as_read(chart, places):
    """The places' values, as the chart's axes give them."""
    low, high = np.array([axis.span for axis in chart.axes]).T[..., None]
    places = places[:, np.isfinite(places).all(axis=0)]
    return low + (places + 1) / 2 * (high - low)


def drawn_places(chart, number=0):
    height_field = chart.surfaces[number].height_field
    return as_read(
        chart,
        np.hstack([height_field.corners, height_field.mesh, height_field.rim, height_field.cut]),
    )


def labels(chart):
    return [spoken(axis.label) for axis in chart.axes]


def house_design(size, town, age, rooms):
    return np.column_stack(np.broadcast_arrays(1.0, size, age, rooms, town == 1, town == 2))


def test_the_plane_is_least_squares_on_the_slice_and_the_sticks_are_the_true_residuals():
    scene = inputs.move_slice(inputs.move_slice(scene_of(), 3, 5.0), 1, 2)
    design, y = house_design(*input_matrix(scene).T), response_values(scene)
    w = np.linalg.lstsq(design, y)[0]
    chart, words = chart_and_words(scene)
    size, age, height = drawn_places(chart)
    assert labels(chart) == ["size", "age", "price"]
    assert height == pytest.approx(house_design(size, 2, age, 5.0) @ w)
    size, age, top = as_read(chart, chart.cloud.places)
    foot = as_read(chart, np.array([*chart.cloud.places[:2], chart.cloud.feet]))[2]
    assert top - foot == pytest.approx(y - design @ w)
    assert foot == pytest.approx(house_design(size, 2, age, 5.0) @ w)
    size, age, height = as_read(chart, chart.paths[0].places)  # the canvas's curve
    assert age == pytest.approx(scene.slice.values[2])
    assert height == pytest.approx(house_design(size, 2, age, 5.0) @ w)
    assert "keep their residuals" in words and "town = west, rooms = 5" in words
    assert labels(chart_and_words(scene, **{"surface-input": "3"})[0])[1] == "rooms"


@pytest.mark.parametrize("kind", ["poisson", "gamma"])
def test_under_a_log_link_a_point_keeps_its_ratio_to_the_fit(kind):
    scene = scene_of("viewings", kind)
    w, (chart, words) = solve(scene).fit.data_weights, chart_and_words(scene)
    _, town, _, rooms = scene.slice.values
    size, age, height = drawn_places(chart)
    assert height == pytest.approx(np.exp(house_design(size, town, age, rooms) @ w))
    size, age, top = as_read(chart, chart.cloud.places)
    ratios = response_values(scene) / np.exp(house_design(*input_matrix(scene).T) @ w)
    assert top / np.exp(house_design(size, town, age, rooms) @ w) == pytest.approx(ratios)
    assert "ratios" in words


def test_a_wild_polynomial_ends_where_it_leaves_the_box():
    scene = generated("hill", basis="polynomial", degree=4, method="ml")
    scene = generators.redraw(scene, scene.source.replace(size=16))
    fit, (chart, words) = solve(scene).fit, chart_and_words(scene)
    x, y, height = drawn_places(chart)
    low, high = chart.axes[2].span
    error = np.abs(fit.mean(fit.features.design(np.column_stack([x, y]))) - height)
    assert error.max() < 0.03 * (high - low)  # so nothing is flattened against the ceiling
    cut = as_read(chart, chart.surfaces[0].height_field.cut)[2]
    assert len(cut) and np.minimum(abs(cut - low), abs(cut - high)).max() < 1e-9
    assert "leaves the box" in words


def test_the_bands_cover_the_floor_once():
    height_field = chart_and_words(generated("xor", degree=2))[0].surfaces[0].height_field
    rings = [height_field.corners[:2, ring] for band in height_field.bands for ring in band.rings]
    assert sum(x[:-1] @ y[1:] - x[1:] @ y[:-1] for x, y in rings) / 2 == pytest.approx(4)


@pytest.mark.parametrize("kind", ["logistic", "perceptron"])
def test_a_classifier_has_its_points_at_0_and_1_and_its_boundary_at_a_half(kind):
    scene = generated("overlapping-blobs", kind=kind)
    w, (chart, _) = solve(scene).fit.data_weights, chart_and_words(scene)
    x, y, height = drawn_places(chart)
    score = w[0] + w[1] * x + w[2] * y
    if kind == "logistic":
        assert height == pytest.approx(expit(score), abs=1e-9)
    else:
        is_clear = np.abs(score) > 1e-4 * np.abs(w).sum()
        assert is_clear.any() and (height[is_clear] == (score[is_clear] > 0)).all()
    assert (as_read(chart, chart.cloud.places)[2] == scene.points.label).all()
    x, y, height = as_read(chart, chart.paths[-1].places)
    assert np.abs(w[0] + w[1] * x + w[2] * y).max() < 1e-4 * np.abs(w).sum()
    assert height == pytest.approx(0.5, abs=1e-6)


def test_a_posterior_shows_the_probability_that_is_averaged_over_it():
    scene = generated("blobs", method="bayes")
    fit, (x, y, height) = solve(scene).fit, drawn_places(chart_and_words(scene)[0])
    design = fit.features.design(np.column_stack([x, y]))
    assert height == pytest.approx(fit.probabilities(design)[1], abs=3e-3)
    assert np.abs(height - expit(design @ fit.coefficients)).max() > 0.02


def test_softmax_has_a_surface_for_each_class_or_for_the_chosen_one():
    scene = generated("three-blobs", method="ridge")
    w, (chart, _) = solve(scene).fit.data_weights, chart_and_words(scene)
    alone = chart_and_words(scene, **{"surface-class": "2"})[0]
    for k, (x, y, height) in [
        *enumerate(drawn_places(chart, k) for k in range(3)),
        (2, drawn_places(alone)),
    ]:
        assert height == pytest.approx(softmax(w @ [x * 0 + 1, x, y], axis=0)[k], abs=0.01)
    assert len(alone.surfaces) == 1
    assert (as_read(alone, alone.cloud.places)[2] == (scene.points.label == 2)).all()


@pytest.mark.parametrize(
    "name, settings, options",
    [
        ("xor", {"degree": 2}, {}),
        ("circles", {"degree": 2}, {}),
        ("circles", {"degree": 2}, {"surface-first": "1", "surface-second": "1"}),
        ("xor", {"degree": 2, "kind": "perceptron"}, {"surface-height": "3"}),
        ("moons", {"degree": 5, "method": "bayes"}, {}),
        ("spiral", {"basis": "gaussian", "method": "ridge"}, {}),
        ("xor", {"degree": 3, "method": "lasso"}, {"surface-height": "9"}),
    ],
)
def test_each_lifted_point_is_on_the_side_of_its_predicted_class(name, settings, options):
    scene = edits.hold_out(generated(name, **settings), 0.2)
    fit, (chart, words) = solve(scene).fit, chart_and_words(scene, **LIFTED, **options)
    predicted = fit.classes(fit.features.design(input_matrix(scene)))[chart.cloud.rows]
    corners = chart.surfaces[0].height_field.corners
    centre = corners.mean(axis=1, keepdims=True)
    directions, spread, _ = np.linalg.svd(corners - centre)
    assert spread[2] < 1e-9  # it is flat
    side = directions[:, 2] @ (chart.cloud.places - centre) > 0
    assert len(set(predicted)) == 2 and len(set(side == predicted)) == 1
    assert len(set(labels(chart))) == 3 and "other features" in words
    assert (chart.cloud.styles % TEST == scene.points.label[chart.cloud.rows]).all()
    if not options:  # the first camera sees the plane from the side
        sight = chart.camera.line_of_sight()
        assert abs(directions[:, 2] @ sight) / np.linalg.norm(sight) < 0.25


def test_the_features_that_matter_are_chosen():
    xor = chart_and_words(generated("xor", degree=2), **LIFTED)[0]
    assert labels(xor) == ["x₁", "x₂", "x₁x₂ + the rest"]
    circles = chart_and_words(generated("circles", degree=2), **LIFTED)[0]
    assert labels(circles)[1:] == ["x₁²", "x₂² + the rest"]


def test_the_axes_and_the_camera_stay_still_while_a_rule_learns():
    scene = generated("circles", degree=2).looking(options=LIFTED)
    charts = [chart_and_words(scene.looking(step=step))[0] for step in (None, 0, 1, 8)]
    names = {tuple(label.split()[0] for label in labels(chart)) for chart in charts}
    assert len(names) == len({chart.camera for chart in charts}) == 1


def test_three_inputs_are_shown_as_they_are_in_their_own_units():
    scene = scene_of("sold", "logistic", ("size", "age", "rooms"))
    chart, words = chart_and_words(scene, **LIFTED)
    w = solve(scene).fit.data_weights
    assert labels(chart) == ["size", "age", "rooms"] and "other" not in words
    assert as_read(chart, chart.cloud.places) == pytest.approx(input_matrix(scene).T)
    assert w[0] + w[1:] @ drawn_places(chart) == pytest.approx(0, abs=1e-8)


def test_a_parabola_is_a_plane_over_its_two_features():
    scene = generated("sine", degree=2)
    u, y = 2 * scene.points.x - 1, scene.points.y
    w, (chart, _) = np.polyfit(u, y, 2), chart_and_words(scene)
    first, second, height = drawn_places(chart)
    assert height == pytest.approx(w[2] + w[1] * first + w[0] * second)
    assert as_read(chart, chart.cloud.places) == pytest.approx(np.array([u, u**2, y]))
    first, second, height = as_read(chart, chart.paths[0].places)
    assert second == pytest.approx(first**2) and height == pytest.approx(np.polyval(w, first))


def test_what_is_under_a_surface_or_behind_a_hill_is_hidden():
    grid = floor_grid(48)
    hill = HeightField(1.6 * np.exp(-4 * (grid.x**2 + grid.y**2)) - 0.8, IDENTITY, Scale())
    under, over, behind, before = (0, 0, 0), (0, 0, 0.9), (0, 0.8, -0.5), (0, -0.8, -0.5)
    places = np.array([under, over, behind, before]).T
    assert is_hidden(places, hill, Camera(0, 15)).tolist() == [True, False, True, False]
    assert is_hidden(places, hill, Camera(180, 15)).tolist() == [True, False, False, True]
    assert is_hidden(places, hill, Camera(0, 90)).tolist() == [True, False, False, False]


def test_the_line_of_sight_stays_on_a_pixel_and_the_box_in_its_room():
    corners = np.array(np.meshgrid(*[(-1, 1)] * 3)).reshape(3, -1)
    for azimuth, elevation in np.random.default_rng(0).uniform(0, (360, 90), (50, 2)):
        camera = Camera(azimuth, elevation)
        project = Projection(camera, Box(0, 0, 500, 200))
        x, y, nearness = project(corners)
        moved = project(corners + camera.line_of_sight()[:, None])
        assert moved[:2] == pytest.approx(np.array([x, y])) and (moved[2] > nearness).all()
        assert x.min() >= 0 and x.max() <= 500 and y.min() >= 0 and y.max() <= 200


def test_of_very_many_points_it_shows_a_sample_and_says_so():
    scene = generated("plane")
    scene = generators.redraw(scene, scene.source.replace(size=20_000))
    chart, words = chart_and_words(scene)
    assert f"{MAX_SHOWN:,} of the 20,000 points" in words
    assert as_read(chart, chart.cloud.places)[0] == pytest.approx(scene.points.x[chart.cloud.rows])


@pytest.mark.parametrize("case", ["ten classes", "large", "houses"])
def test_at_any_angle_every_axis_is_named_and_no_text_is_clipped_or_overlaps(qapp, case):
    scene = scene_of() if case == "houses" else SCENES[case]
    blocks = drawn("surface", scene)[0]
    chart, faults = blocks[0].panels[0][0], []
    for number, azimuth in enumerate(range(0, 360, 15)):
        for elevation in (0, 12, 40, 90):
            width, height, scale = SIZES[(number + elevation) % len(SIZES)]
            chart.camera = Camera(azimuth, elevation)
            boxes = painted(blocks, width, height, scale)[0]
            found = text_faults(boxes, QRectF(0, 0, width, height))
            starts = [spoken(box.text)[:5] for box in boxes]
            for name in (label[:5] for label in labels(chart)[: 2 if elevation == 90 else 3]):
                found += [f"{name} is missing"] * (name not in starts)
            faults += [f"{chart.camera} {width}×{height}: {fault}" for fault in found]
    assert not faults, "\n".join(faults[:6])


@pytest.mark.parametrize("kind", KINDS_OF_SCENE)
@pytest.mark.parametrize("settings", [{}, {"degree": 2}, {"basis": "gaussian", "centres": 3}])
def test_it_draws_every_kind_of_scene_or_says_what_it_needs(qapp, kind, settings):
    scene = choices.set_model(scene_of(**KINDS_OF_SCENE[kind]), **settings)
    for shown in (scene, *(inputs.put_on_axis(scene, 1) for _ in scene.others[:1])):
        for options in ({}, LIFTED):
            blocks, _, description = drawn("surface", shown.looking(options=options))
            boxes = painted(blocks, 340, 190, 1)[0]
            assert description.endswith(".") and not text_faults(boxes, QRectF(0, 0, 340, 190))


@pytest.mark.parametrize(
    "scene", [generated("line", degree=1), generated("xor").looking(options=LIFTED)]
)
def test_where_it_does_not_apply_each_offer_makes_it_apply(scene):
    def need(scene):
        return view_called("surface").need(RenderState(solve(scene), scene, scene.view))

    assert need(scene).offers and not any(need(offer.edit(scene)) for offer in need(scene).offers)


def test_the_mouse_and_the_keys_turn_it_with_no_undo_entry_and_turn_it_back(user):
    user.generate("plane")
    user.key("Ctrl+U")
    user.window.settle()
    widget, undos = user.window.views.cards["surface"].block_widget, len(user.document.undos)
    first, centre = pixels(widget.grab()), widget.rect().center().toPointF()
    user.drag_on(widget, [centre, centre + QPointF(20, 5), centre + QPointF(40, 20)])
    turned = Camera().turned(18, 9)
    assert widget.chart_3d()[0].camera == turned and (pixels(widget.grab()) != first).any()
    assert user.scene.look.options["surface-azimuth"] == turned.azimuth
    QTest.mouseDClick(widget, LEFT)
    assert (pixels(widget.grab()) == first).all()
    QTest.keyClick(widget, Qt.Key.Key_Left)
    QTest.keyClick(widget, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    assert widget.chart_3d()[0].camera == Camera().turned(-3, 15)
    QTest.keyClick(widget, Qt.Key.Key_Home)
    assert widget.chart_3d()[0].camera == Camera() and len(user.document.undos) == undos


def test_hovering_a_point_highlights_it_on_the_canvas(user):
    user.generate("plane")
    user.given(edits.hold_out, 0.3)
    widget = staged(user, "surface").block_widget
    chart, rect = widget.chart_3d()
    points, (low, high) = user.scene.points, np.array([axis.span for axis in chart.axes]).T
    for row in (points.test.argmax(), points.test.argmin()):
        place = 2 * ([points.x[row], points.y[row], points.response[row]] - low) / (high - low) - 1
        x, y, _ = box_for(chart, widget.context.theme, rect).project(place[:, None])[:, 0]
        send_mouse(widget, QEvent.Type.MouseMove, QPointF(x, y))
        assert user.document.highlighted.tolist() == [row]
    send_mouse(widget, QEvent.Type.MouseMove, rect.bottomLeft() + QPointF(2, -2))
    assert not len(user.document.highlighted)


def test_a_category_on_the_canvass_axis_is_held_at_its_commonest_level():
    assert "Slice at town = north" in chart_and_words(inputs.put_on_axis(scene_of(), 1))[1]
