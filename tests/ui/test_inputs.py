"""The inspector's inputs: the slice's controls, the edits, and the table's other columns."""

import math
import zipfile

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from glmviz import tables
from glmviz.files import importing, scene_file
from glmviz.scene import Axis, Column, choices, edits, inputs
from glmviz.scene.columns import input_values
from glmviz.scene.settings import slice_stops
from glmviz.ui.dialogs.table_dialog import TableDialog
from glmviz.ui.widgets.in_place import NameBox
from tests.scene.many import KINDS_OF_SCENE, houses, scene_of
from tests.ui.files.kit import copies, dialogs, pick_file, press
from tests.ui.text_boxes import text_boxes
from tests.ui.user import LEFT, send_mouse

LESSON = """
format = 2
title = "Slices"
[[step]]
title = "Age"
text = "Move it."
scene = { data = "diabetes", controls = ["input age"] }
[[step]]
title = "All"
text = "Move them."
scene = { controls = ["inputs"] }
"""


def show(user, **keywords):
    user.document.reset(scene_of(**keywords))
    user.window.settle()
    return user.window.inspector.inputs


def offered(user):
    (menu := user.window.inspector.inputs.add.menu()).popup(QPoint())
    texts = [action.text() for action in menu.actions()]
    menu.hide()
    user.window.activateWindow()
    return texts


def add(user, name):
    assert user.pick_from(user.window.inspector.inputs.add, name)


def double_click(widget, at):
    kinds = QEvent.Type
    for kind in (kinds.MouseButtonPress, kinds.MouseButtonDblClick):
        send_mouse(widget, kind, at, LEFT, LEFT)
        send_mouse(widget, kinds.MouseButtonRelease, at, LEFT)


def type_name(user, name, key="Return"):
    box = user.window.focusWidget()
    assert isinstance(box, NameBox)
    QTest.keyClicks(box, name)
    user.key(key)
    user.window.settle()


def test_a_plain_canvas_lists_no_inputs_and_can_show_two(user):
    section = user.window.inspector.inputs
    assert not section.rows and "no table" in offered(user)[0]
    user.push(section.form.buttons[2])
    user.click(0.2, 0.3)
    assert user.scene.is_heat_map and len(user.scene.points) == 1
    user.key("Ctrl+Z", "Ctrl+Z")
    user.click(0.2, 0.3)
    user.push(section.form.buttons[2])
    assert "only one input" in user.note and section.form.buttons[1].isChecked()


def test_a_slider_moves_the_slice_live_with_no_refit_undo_entry_or_layout(user):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() in costly and watched.isWidgetType() and panel.isAncestorOf(watched):
                seen.append((watched, event.type()))
            return False

    section, panel, seen = show(user), user.window.inspector, []
    costly = QEvent.Type.LayoutRequest, QEvent.Type.StyleChange, QEvent.Type.Resize
    row, fit, heights = section.rows[3], user.state.fit, []
    user.canvas.grab()  # which first sends the hidden widgets their sizes
    QApplication.instance().installEventFilter(watcher := Watcher())
    send_mouse(row.slider, QEvent.Type.MouseButtonPress, QPointF(1, 5), LEFT, LEFT)
    for rooms, share in ((1, 0), (2, 0.26), (5, 1)):
        send_mouse(row.slider, QEvent.Type.MouseMove, QPointF(row.width() * share, 5), held=LEFT)
        assert user.state.slice.values[3] == rooms and row.box.text() == str(rooms)
        heights.append(user.canvas.grab().toImage())
    QApplication.instance().removeEventFilter(watcher)
    assert heights[0] != heights[1] != heights[2]
    assert user.state.fit is fit and not user.document.undos
    assert not seen
    assert user.pick_from(row.name, "Hold at the median") and row.box.text() == "3"
    user.pick(section.rows[1].levels, "west")
    assert user.scene.slice.values[1] == 2 and not user.document.undos


def test_a_value_is_typed_as_the_table_has_it(user):
    days = "".join(f"{i},2024-01-{i:02},{i * i},{i % 4}\n" for i in range(1, 12))
    table = tables.parse_table("x,day,mass (kg),y\n" + days)
    rows = show(user, table=table, x=["x", "day", "mass"], y="y", log=["mass"]).rows
    assert (rows[1].box.text(), rows[2].box.text()) == ("2024-01-06", "36")
    user.type_into(rows[1].box, "1970-02-01")
    user.type_into(rows[2].box, "50 kg")
    assert user.scene.slice.values[1:] == (31, math.log(50))
    user.type_into(rows[2].box, "0")
    assert "above zero" in user.note and rows[2].box.text() == "50"
    rows[1].slider.setFocus()
    user.key("Right")
    assert rows[1].box.text() == "2024-01-02"


@pytest.mark.parametrize(
    "low, high", [(0.013, 0.87), (-1e100, 1e100), (1e-290, 2e-290), (1e15, 1e15 + 0.5), (-9, 230)]
)
@pytest.mark.parametrize("is_log", [False, True])
def test_a_sliders_stops_run_from_end_to_end(low, high, is_log):
    values = slice_stops(Column(Axis(is_log=is_log), low, high), False)
    assert (values[0], values[-1]) == (low, high) and len(values) < 1100
    assert values == sorted(set(values))


@pytest.mark.parametrize(
    "number, text, holds",
    [
        (2, "Put on the horizontal axis", lambda scene: scene.shown == (2,)),
        (1, "Put on the vertical axis", lambda scene: scene.shown == (0, 1)),
        (2, "Use the logarithm", lambda scene: scene.input_titles[2] != "age"),
        (0, "Remove the input", lambda scene: scene.input_names == ("town", "age", "rooms")),
    ],
)
def test_each_edit_is_one_undo_entry(user, number, text, holds):
    section, before = show(user), user.scene
    assert not holds(before) and user.pick_from(section.rows[number].name, text)
    assert holds(user.scene) and len(user.document.undos) == 1
    listed = [row for row in section.rows.values() if row.isVisible()]
    assert tuple(row.name.label for row in listed) == user.scene.input_names
    assert tuple(row.number for row in listed if not row.place.isVisible()) == user.scene.hidden
    user.key("Ctrl+Z")
    assert user.scene == before


def test_a_category_colours_the_points_and_the_logarithm_of_zero_is_refused(user):
    section = show(user)
    for expected in (None, 1):
        assert user.pick_from(section.rows[1].name, "Colour the points")
        assert user.scene.colour_by == expected
    user.given(edits.set_input, np.array([0]), 3, 0.0)
    user.pick_from(section.rows[3].name, "Use the logarithm")
    assert "zero or less" in user.note and not user.scene.inputs[3].axis.is_log


def test_an_added_input_is_of_the_points_own_table_through_undo_and_lessons(user):
    def ages(table):
        return table.columns[2].parsed.values

    first, second = houses(seed=1), houses(seed=2)
    show(user, table=first, x=["size"])
    user.given(edits.remove, np.array([0, 7]))
    user.click(100, 400)
    choice = tables.choose_columns(second, ["size"], "price")
    user.window.opener.replace_points("Paste", importing.from_table(second, choice))
    add(user, "age")
    assert (input_values(user.scene)[1] == ages(second)).all() and "age" not in offered(user)
    user.key("Ctrl+Z", "Ctrl+Z")
    user.document.begin_temporary(importing.from_name("houses").scene)
    assert "age" not in offered(user) and "bedrooms" not in offered(user)
    user.document.end_temporary()
    add(user, "age")
    assert (input_values(user.scene)[1][:-1] == np.delete(ages(first), [0, 7])).all()
    assert "1 added point" in user.note
    user.key("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    add(user, "age")
    assert (input_values(user.scene)[1] == ages(first)).all()
    user.key("Ctrl+Backspace")
    assert "no table" in offered(user)[0]


def test_a_renamed_column_is_still_known_to_be_in_use(user):
    show(user, x=["size", "town"], log=["size"])
    before = offered(user)
    user.given(inputs.rename_input, 0, "area")
    user.given(inputs.rename_input, 1, "place")
    user.given(inputs.rename_response, "cost")
    assert offered(user) == before and not {"size", "town", "price"} & set(before)
    add(user, "rooms")
    user.menu("Data", "Choose columns…")
    [dialog] = dialogs(user.window, TableDialog)
    assert dialog.preview.choice == tables.Choice((0, 1, 3), 4, "linear", log=(0,))


def test_the_gallerys_other_columns_can_be_added(user):
    user.menu("Data", "Real data", "Iris flowers")
    add(user, "sepal length (cm)")
    assert user.scene.input_names[2] == "sepal length" and user.state.fit.status == "ok"


def test_only_the_chosen_columns_are_ever_written(user, tmp_path):
    show(user)
    user.click(100, 400)
    user.window.autosave.write_now()
    contents = [path.read_bytes() for path in copies()]
    user.window.save(saved := tmp_path / "a.glmviz")
    user.menu("File", "Export points and predictions…")
    pick_file(user.window, exported := tmp_path / "a.csv")
    user.menu("Edit", "Copy NumPy script")
    dialogs(user.window)
    contents += [saved.read_bytes(), exported.read_bytes()]
    contents.append(QGuiApplication.clipboard().text().encode())
    assert len(contents) == 4 and not zipfile.is_zipfile(saved)
    for content in contents:
        assert b"rooms" in content and b"secret" not in content and b"owner" not in content
    assert scene_file.load(saved).points.table is None
    user.window.opener.open_now(saved)
    assert "a saved scene keeps only the columns" in offered(user)[0]


def test_a_pasted_table_starts_on_its_own_slice(user):
    show(user)
    user.given(inputs.move_slice, 2, 5.0)
    QGuiApplication.clipboard().setText("a,b,c,y\n1,2,30,4\n2,1,40,5\n3,5,50,7\n4,4,60,1\n5,1,70,2")
    user.key("Ctrl+V")
    [dialog] = dialogs(user.window, TableDialog)
    QTest.mouseClick(dialog.form.all, LEFT)
    dialogs(user.window)
    press(dialog.ok, user.window)
    assert user.scene.slice.values == (0, 2, 50)


@pytest.mark.parametrize("kind", KINDS_OF_SCENE)
@pytest.mark.parametrize("form", [1, 2])
def test_every_tile_keeps_the_data_or_says_why_it_cannot(user, kind, form):
    section = show(user, **KINDS_OF_SCENE[kind])
    user.push(section.form.buttons[form])
    choice, before = user.window.inspector.controls["kind"], user.scene
    chips = user.window.toolbar.class_chips
    for value in list(choice.box.buttons):
        tile = choice.box.buttons[value]
        user.push(tile)
        user.window.settle()
        assert tile.isEnabled() == (user.scene.model.kind == value.split()[0]) == tile.isChecked()
        assert tile.isEnabled() or tile.toolTip().endswith(".")
        assert user.scene.points == before.points and user.scene.shown == before.shown
        assert chips.isVisible() == user.scene.has_labels


def test_a_task_that_the_response_cannot_suit_is_refused_in_words(user):
    show(user)
    task, before = user.window.inspector.controls["kind"].task, user.scene
    user.push(task.buttons["classification"])
    assert "needs a response of" in user.note and user.scene == before
    assert task.buttons["regression"].isChecked()


def test_the_degree_slider_ends_at_the_highest_that_the_inputs_allow(user):
    show(user)
    slider = user.window.inspector.controls["degree"].slider
    slider.setFocus()
    user.key("End")
    degree = user.scene.model.degree
    assert degree == slider.maximum() > 1
    with pytest.raises(Exception, match=r"limit|must be"):
        choices.set_model(user.scene, degree=degree + 1)


def test_the_sliders_are_there_when_presenting_and_in_a_lesson_that_names_them(user, tmp_path):
    section = show(user)
    user.key("F5", "I")
    user.window.settle()
    assert section.rows[2].slider.isVisible()
    user.key("F5")
    (path := tmp_path / "lesson.toml").write_text(LESSON)
    user.window.lessons.from_file.trigger()
    pick_file(user.window, path)
    user.window.settle()
    [control] = user.window.footer.strip.slice.controls.values()
    user.type_into(control.box, "33")
    assert user.scene.slice.values[user.scene.input_names.index("age")] == 33
    user.window.lessons.actions["next"].trigger()
    user.window.settle()
    strip = user.window.footer.strip
    assert len(strip.slice.controls) == 9
    for control in strip.slice.controls.values():
        assert control.visibleRegion().boundingRect() == control.rect()


@pytest.mark.parametrize("axis", [0, 1])
@pytest.mark.parametrize("size", [(1280, 720), (960, 540)])
def test_a_double_click_renames_an_axis_and_adds_no_point(user, axis, size):
    user.window.resize(*size)
    user.window.settle()
    double_click(user.canvas.viewport(), user.canvas.title_rects[axis].center())
    type_name(user, "<b>$t$ & 1")
    assert user.scene.axes[axis].axis.name == "<b>$t$ & 1" and not len(user.scene.points)
    assert user.canvas.hasFocus()
    user.key("Ctrl+Z")
    assert not user.scene.axes[axis].axis.name


def test_names_are_changed_by_keyboard_and_by_menu(user):
    section = show(user)
    user.key("F2")
    type_name(user, "lost", "Esc")
    user.key("F2")
    type_name(user, "age")
    assert "already called" in user.note and not user.document.undos
    user.key("Shift+F2")
    type_name(user, "cost")
    user.pick_from(section.rows[3].name, "Rename")
    type_name(user, "beds")
    assert (user.scene.names.vertical.name, user.scene.input_names[3]) == ("cost", "beds")


def test_a_class_is_renamed_on_its_chip(user):
    user.generate("three-blobs")
    double_click(user.window.toolbar.class_chips.chips[1], QPointF(9, 9))
    type_name(user, "cats")
    user.key("3", "Ctrl+F2")
    type_name(user, "dogs")
    assert user.scene.class_names[:3] == ("A", "cats", "dogs") and len(user.document.undos) == 3


@pytest.mark.parametrize(("y", "model"), [("band", "softmax"), ("sold", "logistic")])
def test_a_class_is_renamed_in_its_row(user, y, model):
    show(user, y=y, model=model, x=["size"])
    before, canvas = user.scene, user.canvas
    user.key("Ctrl+F2")
    assert "class's row" in user.note
    at = QPointF(canvas.data_transform.area.left() - 12, user.pixel(100, 1).y())
    double_click(canvas.viewport(), at)
    type_name(user, "zebra")
    user.move(100, 0)
    user.key("Ctrl+F2")
    type_name(user, "ant")
    assert user.scene.class_names == ("ant", "zebra", *before.class_names[2:])
    assert user.scene.points == before.points and len(user.document.undos) == 2


@pytest.mark.parametrize(("basis", "setting"), [("polynomial", "degree"), ("gaussian", "centres")])
def test_a_setting_that_the_new_inputs_lower_is_named(user, basis, setting):
    section = show(user, x=["size"])
    user.given(choices.set_model, basis=basis, **{setting: 12})
    add(user, "age")
    assert f"The {setting} went from 12 to 8" in user.note
    add(user, "rooms")
    assert "went from" not in user.note
    user.given(choices.set_model, **{setting: 10})
    user.pick_from(section.rows[0].name, "Remove the input")
    assert f"The {setting} went from 10 to 8" in user.note


@pytest.mark.parametrize("log", [[], ["age"]])
def test_the_caption_and_the_box_give_the_slice_alike(user, log):
    box = show(user, x=["size", "age"], log=log).rows[1].box
    for typed in ("43.25", "64301"):
        user.type_into(box, typed)
        user.window.settle()
        assert (user.canvas.plot_area.captions[0], box.text()) == (f"Slice at age = {typed}", typed)


def test_a_button_does_not_stay_lit_after_its_menu(user):
    name = show(user).rows[0].name
    name.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    user.pick_from(name, "Use the logarithm")
    assert not name.underMouse()


def test_crowded_levels_are_not_all_cut_to_the_same_word(user):
    rows = "".join(f"district {row % 50},{row}\n" for row in range(100))
    show(user, x=["place"], table=tables.parse_table(f"place,price\n{rows}"))
    names = [box.text for box in text_boxes(user.canvas) if box.text.startswith("dis")]
    assert len(set(names)) == len(names) > 4
