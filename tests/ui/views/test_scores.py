import numpy as np
import pytest
from scipy import special

from glmviz.plots.class_tables import BarTable
from glmviz.plots.views.scores import SHOW
from glmviz.scene import choices, edits
from glmviz.scene.points import Points
from glmviz.scene.scene import Names
from glmviz.text import number
from tests.ui.text_boxes import text_boxes, text_faults
from tests.ui.views.matrices import matrices
from tests.ui.views.reading import leave, staged, words


def table(user, dock):
    found = next(block for block in user.blocks(dock.block_widget) if isinstance(block, BarTable))
    return {column.heading: column.values for column in found.columns}


def scores(user, x, y):
    return user.state.fit.data_weights @ [1, x, y]


def test_hovering_a_point_shows_its_journey_and_its_cross_entropy(user):
    user.generate("three-blobs")
    dock, points = staged(user, "scores"), user.scene.points
    user.move(points.x[4], points.y[4])
    z, shown = scores(user, points.x[4], points.y[4]), table(user, dock)
    assert shown["score"] == pytest.approx(z)
    assert shown["probability"] == pytest.approx(special.softmax(z))
    assert shown["label"] == [0, 1, 0]
    assert f"−ln p_B = {number(-special.log_softmax(z)[1])}" in words(user, dock.block_widget)


def test_empty_space_has_no_label_and_the_probe_stays_when_the_cursor_leaves(user):
    user.generate("overlapping-blobs")
    dock = staged(user, "scores")
    assert "first point" in words(user, dock.block_widget) and table(user, dock)["label"] == [1, 0]
    user.move(-0.9, 0.9)
    user.key("O")
    leave(user.canvas)
    shown, z = table(user, dock), scores(user, -0.9, 0.9)
    assert shown["score"] == pytest.approx([0, z])
    assert shown["probability"][1] == pytest.approx(special.expit(z))
    assert shown["label"] == [0, 0]
    assert "probe" in words(user, dock.block_widget) and "no cross-entropy" in words(
        user, dock.block_widget
    )


def test_under_bayes_a_column_shows_what_the_canvas_shows(user):
    user.generate("blobs")
    dock = staged(user, "scores")
    assert "canvas" not in table(user, dock)
    user.choose("method", "Bayesian")
    user.move(0.3, 0.0)
    shown = table(user, dock)
    assert 0.5 < shown["canvas"][1] < shown["probability"][1] - 0.02
    assert f"{shown['canvas'][1]:.3f}" in user.window.status.reading


def test_it_follows_a_learning_run_from_equal_chances(user):
    user.generate("three-blobs")
    dock = staged(user, "scores")
    user.document.set_look(step=0)
    assert table(user, dock)["probability"] == pytest.approx([1 / 3] * 3)
    user.key("Right")
    assert table(user, dock)["probability"][0] > 0.34


def test_the_s_curve_reads_a_points_height_as_its_label(user):
    user.generate("outcomes")
    dock, points = staged(user, "scores"), user.scene.points
    for y, hot in ((0, [1, 0]), (1, [0, 1])):
        user.move(points.x[points.y == y][0], y)
        assert table(user, dock)["label"] == hot


def test_ten_long_names_fit_in_half_the_dock(user):
    turn = np.arange(10) * np.pi / 5
    points = Points.at(0.7 * np.cos(turn), 0.7 * np.sin(turn), np.arange(10))
    names = Names(classes=tuple(f"<b>A very long name</b> {k}" for k in range(10)))
    user.generate("three-blobs")
    user.given(lambda scene: scene.replace(points=points, names=names, source=None))
    dock = staged(user, "scores")
    user.open_view("residuals")
    assert len(table(user, dock)["score"]) == 10
    placed = dock.block_widget.laid_out()
    assert placed[-1][1].bottom() <= dock.block_widget.height()
    found = next(block for block, _ in placed if isinstance(block, BarTable))
    assert len(set(found.names)) == 10 and found.row_height >= 12


@pytest.mark.parametrize("kind, inputs", [("linear", 1), ("perceptron", 2)])
def test_its_offers_lead_to_something_to_show(user, kind, inputs):
    user.given(choices.choose_model, kind, inputs)
    dock = staged(user, "scores")
    user.push(dock.buttons[0])
    assert user.scene.model.kind == "softmax" and "two classes" in words(user, dock.block_widget)
    user.push(dock.buttons[0])
    assert sum(table(user, dock)["probability"]) == pytest.approx(1)


def test_a_small_table_has_its_classes_whole_names(user):
    user.window.resize(1366, 768)
    user.generate("three-blobs")
    names = "Adelie", "Chinstrap", "Gentoo"
    user.given(lambda scene: scene.replace(names=Names(classes=names)))
    dock = user.open_view("scores")
    user.open_view("residuals")
    user.window.settle()
    assert dock.width() < 400
    assert set(names) <= {box.text for box in text_boxes(dock.block_widget)}


@pytest.mark.parametrize("degree", [1, 2])
@pytest.mark.parametrize("name", ["three-blobs", "overlapping-blobs"])
def test_the_written_matrices_multiply_out_in_any_units(user, name, degree):
    user.generate(name)
    points = user.scene.points
    points = points.replace(x=2000 + 30 * points.x, y=points.y / 1000)
    user.given(lambda scene: edits.refit_frame(scene.replace(points=points, source=None)))
    user.given(choices.set_model, degree=degree, method="ridge")
    user.given(SHOW.set, "scores")
    widget = staged(user, "scores").block_widget
    for row in (3, 4, 5):
        user.move(points.x[row], points.y[row])
        Theta, phi, z, y = matrices(user, widget)
        true = np.atleast_1d(user.state.snapshot.shown.train.scores[..., row])
        assert z[-len(true) :, 0] == pytest.approx(true, abs=0.0051)
        assert Theta @ phi == pytest.approx(z, abs=0.03)
        assert y.ravel().tolist() == np.eye(len(z))[points.label[row]].tolist()
    assert "Frame units" in words(user, widget) and not text_faults(
        text_boxes(widget), widget.rect()
    )
