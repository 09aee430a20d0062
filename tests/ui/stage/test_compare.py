from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from glmviz.files import scene_file
from glmviz.plots.comparison import panel_statistics
from glmviz.scene import choices
from glmviz.scene.comparison import SERIES
from glmviz.text import number, spoken
from tests.ui.screen import assert_screen_is_true
from tests.ui.text_boxes import text_boxes, text_faults
from tests.ui.user import LEFT, MODELS

DEGREES = "Model", "Panels", "Degree 0, 1, 3 and 9"


@pytest.fixture
def sine(user):
    user.window.resize(1366, 768)
    user.generate("sine")
    user.given(choices.set_model, basis="polynomial", degree=1, method="ml")
    return user


def canvases(user):
    user.window.settle()
    return user.window.stage.canvases


def fits(user):
    return [canvas.context.state.fit for canvas in canvases(user)]


def table(user):
    block, *_ = user.blocks(user.window.stage.comparison.statistics.block_widget)
    return dict(zip(block.heading, zip(*block.rows, strict=True), strict=True))


def rmse(coefficients, points):
    return np.sqrt(np.mean((np.polyval(coefficients, points.x) - points.y) ** 2))


def test_one_command_lays_out_four_degrees_and_tabulates_their_errors(sine):
    sine.menu("Data", "Hold out test points", "Hold out 30%")
    sine.menu(*DEGREES)
    points, columns = sine.scene.points, table(sine)
    train, test = points[~points.test], points[points.test]
    oracles = [np.polyfit(train.x, train.y, degree) for degree in (0, 1, 3, 9)]
    assert [spoken(name) for name in columns[""]] == [f"Degree {d}" for d in (0, 1, 3, 9)]
    assert list(columns["Training RMSE"]) == [number(rmse(w, train)) for w in oracles]
    assert list(columns["Test RMSE"]) == [number(rmse(w, test)) for w in oracles]
    assert sine.window.findChild(QWidget, "canvas") is canvases(sine)[0]


def test_a_drag_in_any_panel_moves_all_as_one_undo_entry(sine):
    sine.menu(*DEGREES)
    before, last = sine.scene, canvases(sine)[3]
    start = last.data_transform.to_pixel(before.points.x[0], before.points.y[0])
    sine.drag_on(last.viewport(), [start, start + QPointF(5, 9), start + QPointF(10, 30)])
    points = sine.scene.points
    assert len(points) == len(before.points) and points != before.points
    for fit, degree in zip(fits(sine), (0, 1, 3, 9), strict=True):
        wanted = np.polyval(np.polyfit(points.x, points.y, degree), points.x)
        assert fit.curve(points.x) == pytest.approx(wanted, abs=1e-5)
    assert table(sine)["Training RMSE"][0] == number(points.y.std())
    assert_screen_is_true(sine.window)
    sine.key("Ctrl+Z")
    assert sine.scene == before


def test_the_inspector_changes_the_chosen_panel_alone(sine):
    sine.menu(*DEGREES)
    undos = len(sine.document.undos)
    QTest.mouseClick(sine.window.stage.shown[2].label, LEFT)
    assert sine.scene.model.degree == 3 and len(sine.document.undos) == undos
    sine.choose("method", "Ridge")
    assert [(f.model.degree, f.model.method) for f in fits(sine)] == [
        (0, "ml"), (1, "ml"), (3, "ridge"), (9, "ml"),
    ]  # fmt: skip
    assert sine.window.findChild(QWidget, "canvas") is canvases(sine)[0]
    sine.key("Shift+C", "Ctrl+Z")
    assert [fit.model.method for fit in fits(sine)] == ["ml"] * 4
    assert_screen_is_true(sine.window)


def test_the_first_few_points_are_all_that_a_panel_fits(sine):
    sine.given(choices.set_model, degree=0)
    sine.menu("Model", "Panels", "The first few points, and all")
    y = sine.scene.points.y
    means = [fit.curve(np.zeros(1))[0] for fit in fits(sine)]
    assert means == pytest.approx([y[:n].mean() for n in (1, 2, 4, 25)])
    assert table(sine)["Points"] == ("1", "2", "4", "25")
    sine.key("Shift+C")
    assert len(sine.state.fit.data) == 2
    sine.key("C")
    assert len(sine.state.fit.data) == 25 and len(canvases(sine)) == 1


def test_panels_are_added_and_removed_and_pins_become_panels(sine):
    sine.key("K")
    sine.given(choices.set_model, degree=5)
    sine.key("C")
    assert [fit.model.degree for fit in fits(sine)] == [1, 5] and not sine.scene.pins
    sine.menu("Model", "Panels", "Add a panel")
    sine.push(sine.window.stage.shown[1].close_button)
    assert [fit.model.degree for fit in fits(sine)] == [1, 5]
    sine.push(sine.window.stage.shown[1].close_button)
    assert [fit.model.degree for fit in fits(sine)] == [1] and sine.scene.comparison is None


def test_own_points_have_no_test_error_until_some_are_held_out(user):
    for x in np.linspace(-0.9, 0.9, 10):
        user.click(x, x * x)
    user.key("C")
    assert "Test RMSE" not in table(user)
    user.push(user.window.stage.comparison.statistics.hold_out)
    assert "Test RMSE" in table(user)


def test_a_comparison_is_saved_and_choosing_a_panel_is_no_change(sine, tmp_path, another):
    sine.menu(*DEGREES)
    sine.window.save(path := tmp_path / "a.glmviz")
    sine.key("Shift+C")
    assert not sine.document.is_modified
    assert scene_file.load(path).panels == sine.scene.panels
    window = another(path)
    window.settle()
    assert len(window.stage.canvases) == 4


def test_a_comparison_of_curves_waits_while_classes_are_shown(sine):
    sine.menu(*DEGREES)
    sine.given(choices.choose_model, "logistic", 2)
    assert len(canvases(sine)) == 1
    sine.given(choices.choose_model, "linear", 1)
    assert [fit.model.degree for fit in fits(sine)] == [0, 1, 3, 9]


@pytest.mark.parametrize(("kind", "inputs"), MODELS)
def test_every_series_lays_out_for_every_model_with_or_without_points(user, kind, inputs):
    user.given(choices.choose_model, kind, inputs)
    for has_points in (False, True):
        for x in np.linspace(-0.8, 0.8, 6 * has_points):
            user.canvas.tool_options.class_label = int(x > 0)
            user.click(x, 0.5 + (x > 0))
        for series in SERIES:
            if series.applies(user.scene):
                user.menu("Model", "Panels", series.label)
                names = table(user)[""]
                assert len(set(names)) == len(names) == len(fits(user)) > 2
        user.key("C")


@pytest.mark.parametrize("height", [710, 768])
@pytest.mark.parametrize("command", [("Model", "Compare"), (*DEGREES[:2], "Three values of λ")])
def test_the_bars_of_the_errors_say_which_is_training_and_which_test(sine, command, height):
    sine.window.resize(1366, height)
    sine.menu(*command)
    sine.window.settle()
    widget = sine.window.stage.comparison.statistics.block_widget
    boxes = text_boxes(widget)
    assert {"training", "test"} <= {box.text for box in boxes}
    assert not text_faults(boxes, widget.rect())


def test_with_no_points_the_table_has_no_bars_and_no_rounding_error(user):
    snapshot = user.state.snapshot
    fit = replace(snapshot.fit, coefficients=snapshot.fit.coefficients + 2e-16)
    shown = replace(snapshot.shown, fit=fit)
    assert panel_statistics(replace(snapshot, shown=shown)).largest_weight == 0
    user.key("C")
    user.window.settle()
    texts = {box.text for box in text_boxes(user.window.stage.comparison.statistics.block_widget)}
    assert "Weights" in texts and "training" not in texts


def test_two_panels_of_curves_are_wider_than_they_are_high(sine):
    sine.key("C")
    areas = [canvas.data_transform.area for canvas in canvases(sine)]
    assert len(areas) == 2 and all(area.width() > 1.2 * area.height() for area in areas)


@pytest.mark.parametrize(
    ("keys", "marked"),
    [("controls = []", 0), ('controls = ["degree"]', 1), ('controls = []\nviews = ["loss"]', 1)],
)
def test_a_lesson_marks_the_current_panel_only_if_something_follows_it(
    user, tmp_path, keys, marked
):
    path = tmp_path / "panels.toml"
    path.write_text(
        'format = 2\ntitle = "A"\n[[step]]\ntitle = "B"\ntext = "C"\n[step.scene]\n'
        f'data = "sine"\ncompare = [{{ degree = 1 }}, {{ degree = 3 }}]\n{keys}\n'
    )
    user.window.lessons.open(str(path))
    assert [canvas.parent().outline for canvas in canvases(user)].count("accent") == marked


@pytest.mark.parametrize("command", [("Model", "Compare"), DEGREES, (*DEGREES[:2], "Add a panel")])
def test_new_panels_take_the_stage_from_a_view(sine, command):
    sine.document.set_look(views=("basis",), stage="basis")
    sine.menu(*command)
    assert len(canvases(sine)) == len(sine.scene.panels) > 1
    assert sine.window.views.cards["basis"].isVisible()


def test_a_panel_says_that_it_is_a_copy_until_its_model_is_changed(sine):
    def summaries():
        canvases(sine)
        return [card.label.summary for card in sine.window.stage.shown[:2]]

    sine.key("C")
    assert summaries() == ["", "A copy: now change its model"]
    sine.given(choices.set_model, degree=3)
    assert summaries() == ["", ""]
