"""The canvas names its marks where they are, and no label is clipped or lies on another."""

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF

from glmviz import lessons
from glmviz.analysis.snapshot import solve
from glmviz.fitting import Rect
from glmviz.fitting.registry import KINDS
from glmviz.plots.drawing import RenderState
from glmviz.plots.labels.candidates import PlotGeometry
from glmviz.plots.labels.label import TextLine
from glmviz.plots.labels.layout import place_labels
from glmviz.plots.labels.placement import Box, stacked
from glmviz.plots.layers import LAYERS
from glmviz.plots.marks import PLAIN_LABEL, Dots, Line, Segments
from glmviz.plots.notes import note
from glmviz.plots.theme import THEMES
from glmviz.scene import Axis, Names, choices, edits, generators, teaching
from glmviz.text import Notation, spoken
from glmviz.ui.canvas.plot import Plot
from glmviz.ui.painting.labels import measure_in
from tests.ui.text_boxes import text_boxes, text_faults
from tests.ui.user import LEFT, MODELS

# The canvas in a window of 960 × 540, 1366 × 768 and 1920 × 1080, and as a panel of four.
SIZES = [(660, 380), (1060, 600), (1900, 900), (520, 240), (280, 150)]
LONG = "a name that somebody's spreadsheet gave to one of its many columns, at length"


def shown(scene, size, scale=1.0):
    plot, snapshot = Plot(scene, THEMES["light"].scaled(scale)), solve(scene)
    plot.resize(*size)
    plot.show()
    state = RenderState(snapshot, scene, plot.data_transform.viewport)
    with np.errstate(all="ignore"):
        for layer in LAYERS:
            if layer.applies(state):
                job = layer.request(state)
                plot.show_marks(layer, layer.draw(state, job and job()))
        plot.plot_area.show_note(note(snapshot, state.viewport).text)
    plot.show_points(snapshot, [])
    return plot


def faults(scene, scale=1.0):
    found = []
    for size in SIZES:
        plot = shown(scene, [round(side * scale) for side in size], scale)
        boxes = text_boxes(plot)
        assert len(boxes) > 3
        found += [(size, fault) for fault in text_faults(boxes, plot.rect())]
        plot.close()
    return found


def generated(name):
    return generators.generate(teaching.opening_scene(), name)


@pytest.mark.parametrize("name", generators.GENERATORS)
def test_no_label_is_clipped_or_overlaps_for_any_model(qapp, name):
    scene = generated(name)
    for kind, inputs in MODELS:
        is_other_response = inputs == 2 and KINDS[kind].is_classifier != scene.has_labels
        if inputs == scene.model.inputs and not is_other_response:
            model = teaching.opening_model(kind, inputs).for_classes(
                len(scene.points.labels_present())
            )
            assert not faults(scene.replace(model=model)), kind


@pytest.mark.parametrize("name", ["sine", "outcomes", "counts", "blobs", "three-blobs", "spiral"])
@pytest.mark.parametrize("scale", [1.0, 1.4])
def test_nor_with_everything_on_show_and_long_names(qapp, name, scale):
    scene = edits.hold_out(generated(name), 0.3)
    for degree, method in ((0, "ml"), (2, "ridge"), (3, "lasso"), (5, "bayes")):
        scene = choices.pin(
            choices.set_model(scene, basis="polynomial", degree=degree, method=method)
        )
    axis, classes = Axis(LONG, "furlongs"), tuple(f"{k} {LONG}" for k in range(3))
    scene = scene.replace(names=Names(axis, axis, classes, classes[:2]))
    scene = scene.looking(probe=(0.3, 0.2), options={"residuals": True, "squares": True})
    assert not faults(choices.set_model(scene, degree=4), scale)


@pytest.mark.parametrize("step", [0, 1, 2, 5, 9])
def test_nor_while_the_perceptron_learns(qapp, step):
    scene = choices.choose_model(generated("overlapping-blobs"), "perceptron", 2)
    assert not faults(scene.looking(step=step))


@pytest.mark.parametrize("zoom", [1e-5, 1, 30, 1e5])
def test_nor_at_any_zoom_with_named_levels_and_slices(qapp, zoom):
    scene = generated("outcomes").replace(names=Names(levels=("survived", "died")))
    assert not faults(scene.looking(view=scene.frame.grown(zoom), options={"slices": True}))


def test_a_canvas_with_no_room_paints_without_error(qapp):
    shown(generated("moons"), (30, 20)).grab()


def test_a_column_of_labels_moves_as_little_as_it_can():
    assert stacked([10, 50], [10, 10], 0, 100) == [10, 50]
    assert stacked([40, 40, 90], [10, 10, 10], 0, 100) == [35, 45, 90]
    assert stacked([-30, 95, 99], [10, 10, 10], 0, 100) == [0, 80, 90]


def test_a_curve_is_named_in_the_gutter_level_with_its_end(user):
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    user.given(edits.add, [-0.8, -0.3, 0.2, 0.7], [-0.7, 0.3, -0.3, 0.5])
    curve, label = user.mark("fitted mean"), user.labels["fitted mean"]
    end = user.pixel(curve.x[-1], curve.y[-1])
    assert 0 < label.left() - end.x() < 20 and abs(label.center().y() - end.y()) < 3
    band = user.mark("where a new point lies")
    held = np.abs(
        user.scene.points.y - np.interp(user.scene.points.x, curve.x, curve.y)
    ) <= np.interp(user.scene.points.x, band.x, band.high - curve.y)
    assert band.detail == f"holds {held.sum()} of 4"


def test_a_curve_that_leaves_by_the_top_is_named_beside_it(user):
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    user.given(edits.add, [-0.3, 0.0], [-0.6, 0.3])
    label, area = user.labels["fitted mean"], user.canvas.data_transform.area
    x, y = user.canvas.data_transform.to_data(label.center())
    assert area.contains(label) and abs(x - (y - 0.3) / 3) * user.canvas.data_transform.x_scale < 80


@pytest.mark.parametrize("name", ["moons", "circles", "three-blobs"])
def test_each_class_is_named_inside_its_own_region(user, name):
    user.generate(name)
    user.given(choices.set_model, basis="polynomial", degree=2)
    user.given(lambda scene: scene.replace(names=Names(classes=("cat", "dog $1$", "eel"))))
    fit, transform = user.state.fit, user.canvas.data_transform
    for number, text in enumerate(user.state.snapshot.shown.split.classes):
        rect = user.labels[text]
        corners = np.array([transform.to_data(at) for at in (rect.topLeft(), rect.bottomRight())])
        assert (fit.probabilities(fit.features.design(corners)).argmax(axis=0) == number).all()
    details = {m.label: spoken(m.detail) for m in user.canvas.plot_area.marks}
    assert details["dog $1$"] == ("" if name == "three-blobs" else "predicts y = 1")


def test_a_class_with_no_region_is_in_the_key(user):
    user.given(choices.choose_model, "logistic", 2)
    user.given(choices.set_model, degree=0)
    user.given(edits.add, [-0.5, 0.1, 0.4], [0.2, -0.3, 0.5], [0, 1, 1])
    assert "predicts y = 1" in user.labels and "predicts y = 0" not in user.labels
    assert "y = 0" in [spoken(box.text) for box in text_boxes(user.canvas)]


def test_a_mark_that_is_out_of_view_is_not_named(qapp):
    for probe, is_named in (((0.0, 0.5), True), ((50.0, 0.0), False)):
        boxes = text_boxes(shown(generated("blobs").looking(probe=probe), (1000, 600)))
        assert ("probe" in [box.text for box in boxes]) == is_named


def test_labels_and_the_note_keep_off_the_points(user):
    user.given(choices.choose_model, "perceptron", 2)
    user.given(edits.add, [-0.1, -0.2, -0.3, 0.0], [0.08, 0.1, 0.12, -1.0], 0)
    user.given(edits.add, 0.7, -0.7, 1)
    user.document.set_look(step=1)
    user.document.message.emit("A sentence that is too long for the row above the plot. " * 4)
    rects = [*user.labels.values(), QRectF(*user.canvas.plot_area.labels.note.box)]
    assert len(rects) > 5 and user.canvas.data_transform.area.contains(rects[-1])
    for at in map(user.pixel, user.scene.points.x, user.scene.points.y):
        assert not any(rect.adjusted(-6, -6, 6, 6).contains(QPointF(at)) for rect in rects)


@pytest.mark.parametrize("name", ["sine", "moons"])
def test_a_drag_moves_no_axis_and_labels_depend_on_the_scene_alone(user, name):
    user.generate(name)
    before, area, points = user.labels, user.canvas.data_transform.area, user.scene.points
    user.press(points.x[0], points.y[0])
    for rect in list(before.values()):
        at = user.canvas.data_transform.to_data(QPointF(min(rect.left(), area.right()), rect.top()))
        user.move(*at, held=LEFT)
        assert user.canvas.data_transform.area == area
    assert user.labels != before
    user.key("Escape")
    assert user.labels == before


def test_a_small_canvas_drops_the_gutter_and_the_minor_labels(qapp):
    large, small = (shown(generated("sine"), size) for size in ((1000, 600), (520, 240)))
    texts = [{label.text for label in p.plot_area.labels.labels.values()} for p in (large, small)]
    assert texts[1] == {"posterior mean", "truth"} < texts[0] and len(texts[0]) == 5
    assert small.data_transform.area.right() > 500


@pytest.mark.parametrize("size", [(1000, 600), (520, 240)])
def test_a_short_note_stands_above_the_plot_area(qapp, size):
    plot = shown(choices.choose_model(generated("blobs"), "perceptron", 2).looking(step=1), size)
    pill = plot.plot_area.labels.note
    assert pill.box.bottom < plot.data_transform.area.top()
    assert pill.text.startswith("The visited point")


@pytest.mark.parametrize("text", ["posterior mean", Notation("predicts $y = 1$"), "사후 평균"])
@pytest.mark.parametrize("width", [5, 30, 50, 62, 75])
def test_a_label_never_breaks_inside_a_word(qapp, text, width):
    measure = measure_in(THEMES["light"])
    line = TextLine.measured(measure, width, text, "curve", 13, True)
    first, last = (measure(type(text)(word), 13, True, 0) for word in text.split(" ", 1))
    assert line.size.real >= max(first.real, last.real)
    assert line.size.imag < 2.5 * first.imag
    assert "\u00a0" not in line.text


def test_a_word_too_long_for_the_gutter_is_not_cut_off(qapp):
    plot, measure = PlotGeometry(Box(0, 0, 400, 300), Rect(), 1.0), measure_in(THEMES["light"])
    line = Line(np.array([-1.0, 1.0]), np.zeros(2), label="regularisation")
    wide, narrow = (place_labels([line], plot, measure, gutter=each) for each in (180, 60))
    assert wide.labels[line].box.left > 400 >= narrow.labels[line].box.right


@pytest.mark.parametrize(("name", "kind"), [("sine", "linear"), ("counts", "poisson")])
def test_the_probe_reads_the_curve_where_it_crosses_it(user, name, kind):
    user.generate(name)
    user.given(choices.choose_model, kind, 1)
    user.given(choices.set_model, method="bayes")
    user.document.set_look(probe=(0.3, 5.0))
    curve = user.mark("posterior mean")
    (ring,) = (mark for mark in user.canvas.plot_area.marks if isinstance(mark, Dots))
    assert (ring.x, ring.y) == pytest.approx((0.3, np.interp(0.3, curve.x, curve.y)), abs=0.002)
    text = spoken(ring.label)
    assert text in user.labels
    assert float(text.partition(" = ")[2].replace("−", "-")) == pytest.approx(ring.y, rel=0.005)


def test_the_probe_does_not_round_a_probability_to_one(qapp):
    steps = lessons.find("step-to-sigmoid").steps
    (scene,) = (step.revealed.scene for step in steps if step.title == "A sigmoid that mattered")
    assert "h = 0.9996" in [spoken(box.text) for box in text_boxes(shown(scene, (1000, 500)))]


def test_the_probe_reads_zero_where_only_rounding_is_left(qapp):
    scene = choices.set_model(teaching.opening_scene(), basis="polynomial", degree=1, method="ml")
    scene = edits.add(scene, [-0.7, 0.1, 0.9], [-0.3, 0.1, 0.5]).looking(probe=(-0.1, 0.0))
    assert "y = 0" in [spoken(box.text) for box in text_boxes(shown(scene, (1000, 500)))]


def placed_on_small_plot(marks):
    plot = PlotGeometry(Box(0, 0, 400, 200), Rect(), 1.0)
    return place_labels(marks, plot, lambda *_: 60 + 16j, is_small=True)


def test_a_label_keeps_off_a_line_that_is_not_named():
    x = np.array([-1.0, 1.0])
    named, other = Line(x, 0 * x, label="a", label_style=PLAIN_LABEL), Line(x, 0 * x + 0.14)
    assert placed_on_small_plot([named]).labels[named].box.bottom < 100
    assert placed_on_small_plot([named, other]).labels[named].box.top > 100


def test_a_label_hides_none_of_a_few_residuals():
    x, at = np.array([-1.0, 1.0]), np.array([-0.8, 0.0, 0.8])
    line = Line(x, 0 * x, label="a", label_style=PLAIN_LABEL)
    assert placed_on_small_plot([line]).labels[line].box.bottom < 100
    assert placed_on_small_plot([line, Segments(at, 0.5, at, 0.0)]).labels[line].box.top > 100


def test_two_labels_in_a_row_do_not_read_as_one():
    x = np.array([-1.0, 1.0])
    lines = [Line(x, 0 * x - 0.95, label=name, label_style=PLAIN_LABEL) for name in "ab"]
    right, left = (label.box for label in placed_on_small_plot(lines).labels.values())
    assert right.top == left.top and right.left - left.right >= 15


def test_the_key_begins_with_the_classes_in_their_order(qapp):
    scene = choices.set_model(generated("three-blobs"), degree=0, method="ml")
    key = [spoken(mark.label) for mark in shown(scene, (900, 500)).plot_area.labels.unplaced]
    assert key == ["class B", "class C", "misclassified"]


@pytest.mark.parametrize("kind", [str, Notation])
def test_a_short_last_word_has_no_line_to_itself(qapp, kind):
    measure, start = measure_in(THEMES["light"]), "each posterior is the next"
    width = measure(start, 13, False, 0).real + 4
    line = TextLine.measured(measure, width, kind(f"{start} prior."), "muted", 13, False)
    assert type(line.text) is kind and line.text.endswith("the next\u00a0prior.")
