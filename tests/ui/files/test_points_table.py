import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from glmviz.files import scene_file
from glmviz.scene import inputs, teaching
from glmviz.scene.columns import input_matrix
from glmviz.scene.points import Points
from glmviz.scene.scene import Axis, Names, Scene
from glmviz.ui.dialogs.table_dialog import TableDialog
from tests.scene.many import KINDS_OF_SCENE, houses, scene_of
from tests.ui.files.kit import dialogs
from tests.ui.user import LEFT, PLAIN, pixels

X, Y, CLASS, TEST = range(4)


@pytest.fixture
def table(user):
    points = Points.at([-0.5, 0, 1 / 3, 0.8], [0.1, 0.2, 0.3, 0.4], [0, 1, 0, 1])
    names = Names(Axis("=1+1"), classes=("@cat", "dog"))
    user.document.reset(Scene(points, model=teaching.opening_model("logistic", 2), names=names))
    assert "points" not in user.window.views.cards
    user.key("Ctrl+T")
    user.window.settle()
    return user.window.points.table


def cell(table, row, column):
    return table.visualRect(table.model().index(row, column))


def click(table, row, column, keys=PLAIN):
    table.setFocus()
    at = cell(table, row, column)
    QTest.mouseClick(table.viewport(), LEFT, keys, QPoint(at.left() + 9, at.center().y()))


def type_in(user, text):
    for letter in text:
        QTest.keyClick(user.window.focusWidget(), letter)
    user.key("Return")
    QApplication.processEvents()


@pytest.mark.parametrize(
    ("text", "value"), [("-0.123456789012", -0.123456789012), ("1,250", 1250), ("2e-3", 0.002)]
)
def test_a_typed_value_is_exact_and_can_be_undone(user, table, text, value):
    before = user.scene
    click(table, 1, Y)
    type_in(user, text)
    assert user.scene == before.replace(points=before.points.changed([1], y=value))
    user.key("Ctrl+Z")
    assert user.scene == before


@pytest.mark.parametrize("text", ["1x2", "1e200", "3 kg", "-"])
def test_what_is_not_a_number_is_refused(user, table, text):
    click(table, 1, X)
    type_in(user, text)
    assert not user.document.undos
    assert "must be a number" in user.note or "within" in user.note


def test_opening_a_cell_and_leaving_it_loses_no_digits(user, table):
    click(table, 2, X)
    user.key("Return")
    assert user.window.focusWidget().text() == repr(1 / 3)
    type_in(user, "")
    assert not user.document.undos


def test_a_cell_that_is_being_typed_in_is_saved(user, table, tmp_path):
    click(table, 1, Y)
    user.key("7", "5", "Ctrl+Backspace", "8", "Up")
    user.window.save(tmp_path / "a.glmviz")
    saved = scene_file.load(tmp_path / "a.glmviz").points
    assert (saved.y.tolist(), saved.x[1]) == ([0.1, 8, 0.3, 0.4], 0)


def test_cells_follow_the_locale(user, table, german):
    click(table, 2, X)
    assert table.model().index(2, X).data() == "0,333333"
    type_in(user, "1,250")
    assert user.scene.points.x[2] == 1.25


def test_dates_are_shown_and_typed_as_dates(user, table):
    user.given(Scene.replace, names=Names(Axis("day", is_date=True)))
    click(table, 1, X)
    type_in(user, "1970-02-01")
    assert (user.scene.points.x[1], table.model().index(1, X).data()) == (31, "1970-02-01")


def test_the_class_and_the_test_flag_change(user, table):
    click(table, 0, TEST)
    assert user.scene.points.test.tolist() == [True, False, False, False]
    user.key("Space")
    assert not user.scene.points.test.any()
    click(table, 2, CLASS)
    user.key("Return", "Down")
    assert user.scene.points.label.tolist() == [0, 1, 1, 1]


def test_its_selection_is_the_canvases(user, table):
    user.document.select(np.array([1, 3]))
    picture = pixels(table.viewport().grab())
    shades = [tuple(picture[cell(table, row, Y).center().y(), 3]) for row in range(4)]
    assert shades[0] == shades[2] != shades[1] == shades[3]
    click(table, 0, X)
    click(table, 2, X, Qt.KeyboardModifier.ShiftModifier)
    click(table, 1, X, Qt.KeyboardModifier.ControlModifier)
    assert user.document.selection.tolist() == [0, 2]
    user.key("Down", "Shift+Down", "Shift+Down")
    assert user.document.selection.tolist() == [2, 3]
    assert not user.document.undos
    user.drag_on(table.viewport(), [cell(table, row, Y).center() for row in (2, 1, 0)])
    assert user.document.selection.tolist() == [0, 1, 2]


def test_rows_are_added_and_deleted(user, table):
    user.push(user.window.points.add)
    type_in(user, "0.75")
    assert user.scene.points.x[4] == 0.75
    click(table, 0, X)
    user.key("Del")
    assert (table.model().rowCount(), user.scene.points.x[0]) == (4, 0)


def test_copied_names_are_not_formulae(user, table):
    click(table, 2, X)
    user.key("Ctrl+C")
    lines = QGuiApplication.clipboard().text().splitlines()
    assert lines == ["'=1+1\tx₂\tclass", f"{1 / 3}\t0.3\t'@cat"]


def test_closed_it_does_nothing_and_reopened_it_is_current(user, table):
    user.push(user.window.points.close_button)
    assert "points" not in user.scene.look.views
    user.canvas.setFocus()
    user.click(-0.7, -0.7)
    assert table.model().rowCount() == 4
    user.key("Ctrl+T")
    assert table.model().rowCount() == 5


def open_on(user, **keywords):
    user.document.reset(scene_of(**keywords))
    user.key("Ctrl+T")
    user.window.settle()
    return user.window.points.table


@pytest.mark.parametrize("form", [1, 2])
@pytest.mark.parametrize("kind", KINDS_OF_SCENE)
def test_it_shows_the_tables_own_cells_and_a_copy_pastes_back(user, kind, form):
    table, source = open_on(user, **KINDS_OF_SCENE[kind]), houses()
    user.given(inputs.set_form, min(form, len(user.scene.inputs)))
    model, names, before = table.model(), [each.name for each in source.columns], user.scene
    titles = [model.headerData(j, Qt.Orientation.Horizontal) for j in range(model.columnCount())]
    assert len(titles) == len(before.inputs) + 2 + bool(before.weighting)
    for i, row in enumerate(source.preview(20)):
        cells = [model.index(i, j).data(Qt.ItemDataRole.DisplayRole) for j in range(len(titles))]
        assert cells[:-1] == [row[names.index(name)].removesuffix(".0") for name in titles[:-1]]
    table.copy()
    user.canvas.setFocus()
    user.key("Ctrl+V")
    [dialog] = dialogs(user.window, TableDialog)
    pasted = dialog.preview.imported.scene
    assert (pasted.input_titles, pasted.weighting) == (before.input_titles, before.weighting)
    assert input_matrix(pasted) == pytest.approx(input_matrix(before))


def test_a_logged_input_a_level_and_the_counts_are_edited_as_the_table_has_them(user):
    table = open_on(user, log=["age"], **KINDS_OF_SCENE["trials"])
    for column, text in ((2, "20"), (5, "40"), (4, "10"), (5, "20"), (5, "9")):
        click(table, 0, column)
        type_in(user, text)
    points = user.scene.points
    assert (input_matrix(user.scene)[0, 2], points.y[0], points.weight[0]) == (np.log(20), 0.5, 20)
    assert "from zero to the number of trials" in user.note and len(user.document.undos) == 4
    click(table, 0, 1)
    for key, name, level in (("End", "west", 2), ("Home", "east", 0)):
        user.key("Return", key)
        QApplication.processEvents()
        assert (table.model().index(0, 1).data(), input_matrix(user.scene)[0, 1]) == (name, level)
