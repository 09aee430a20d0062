"""The inspector, the toolbar and the playback bar: their labels, their colours, and their keys."""

import re
from collections import Counter
from unittest.mock import patch

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from glmviz import tables
from glmviz.document.tools import ArrowTool, PenTool
from glmviz.files.importing import GALLERY
from glmviz.fitting.model import METHODS
from glmviz.fitting.registry import KINDS
from glmviz.models.bases import BASES
from glmviz.plots.colour_space import contrast
from glmviz.plots.theme import THEMES, text_colour
from glmviz.scene import Names, choices, edits
from glmviz.text import spoken
from glmviz.ui.painting.model_pictures import basis_sketch, model_sketch
from glmviz.ui.painting.painter import Painter
from glmviz.ui.panels.settings_panel import ControlStrip
from glmviz.ui.style_sheet import style_sheet
from glmviz.ui.widgets.buttons import Button, MenuCaret
from glmviz.ui.widgets.combo_box import ComboBox
from glmviz.ui.widgets.labels import Label, LiveLabel
from glmviz.ui.widgets.number_boxes import NumberBox
from tests.scene.many import KINDS_OF_SCENE, scene_of, with_example
from tests.ui.text_boxes import text_boxes, text_faults
from tests.ui.user import LEFT, MODELS, pixels

SIZES = (960, 540), (1366, 768), (1920, 1080)


def shown(panel, *kinds):
    return [w for w in panel.findChildren(QWidget) if isinstance(w, kinds) and w.isVisible()]


def faults(panel):
    """What is clipped, cut short or overlapping among a panel's labels and controls."""
    found, boxes = [], []
    for widget in shown(panel, Button, ComboBox, Label, LiveLabel):
        own, corner = text_boxes(widget), widget.mapTo(panel, QPoint())
        found += text_faults(own, widget.rect())
        found += [f"{box.text!r} is cut short" for box in own if box.text.endswith("…")]
        boxes += [box._replace(rect=box.rect.translated(corner), clip=None) for box in own]
        if isinstance(widget, Button) and not own and widget.width() < widget.sizeHint().width():
            found.append(f"{widget.text()!r} is squeezed")
        if not panel.rect().contains(widget.rect().translated(corner)):
            found.append(f"{widget.accessibleName()!r} leaves its panel")
    for box in shown(panel, NumberBox):
        if box.fontMetrics().horizontalAdvance(box.text()) > box.width() - 4:
            found.append(f"{box.text()!r} is clipped")
    assert boxes
    return found + text_faults(boxes, QRectF(panel.rect()))


def show_model(user, kind, inputs):
    user.given(edits.clear)
    user.given(choices.choose_model, kind, inputs)
    user.given(with_example, kind, inputs, 3 if kind == "softmax" else 2)
    assert (user.scene.model.kind, user.scene.model.inputs) == (kind, inputs)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("kind, inputs", MODELS)
def test_no_label_is_clipped_or_overlaps_another(user, size, kind, inputs):
    window = user.window
    window.resize(*size)
    show_model(user, kind, inputs)
    if user.scene.model.has_likelihood:
        user.given(choices.choose_rule, "stochastic")  # which has the most settings
    user.key("L", "End")
    user.push(window.inspector.panel.units)
    for method, basis in (("ml", "polynomial"), ("lq", "fourier"), ("bayes", "gaussian")):
        user.given(choices.set_model, method=method, basis=basis)
        assert window.size().toTuple() == size
        assert window.inspector.panel.width() <= window.inspector.viewport().width()
        for panel in (window.inspector.panel, window.toolbar, window.playback_bar):
            assert not faults(panel)


@pytest.mark.parametrize("size", SIZES)
def test_the_controls_fit_at_the_presenting_scale(each_language, user, size):
    window = user.window
    show_model(user, "perceptron", 2)
    user.key("L", "End", "F5", "I")
    window.showNormal()
    window.resize(*size)
    window.settle()
    assert window.size().toTuple() == size
    for panel in (window.inspector.panel, window.toolbar, window.playback_bar):
        assert not faults(panel)


@pytest.mark.parametrize("kind", KINDS_OF_SCENE)
def test_the_controls_of_many_inputs_fit(each_language, user, kind):
    user.window.resize(*SIZES[0])
    user.document.reset(scene_of(**KINDS_OF_SCENE[kind]))
    for form in user.window.inspector.inputs.form.buttons.values():
        user.push(form)
        user.window.settle()
        assert user.window.size().toTuple() == SIZES[0]
        assert not faults(user.window.inspector.panel) + faults(user.window.toolbar)


@pytest.mark.parametrize("keys", [(), ("F5", "I")])
def test_fifty_inputs_with_long_names_give_up_only_the_ends_of_their_names(user, keys):
    def cell(i, j):
        date = f"2024-01-{i % 28 + 1:02} 10:{i:02}:07"
        return (f"{(i * j) % 17 * -1.23457e-7 - 1e-9}", f"{'Long level ' * 5}{i % 3}", date)[j % 3]

    names = [f"{j} is a very long name for an input with no unit" for j in range(51)]
    rows = [names, *([cell(i, j) for j in range(3, 54)] for i in range(40))]
    table, window = tables.parse_table("\n".join(map(",".join, rows))), user.window
    user.document.reset(scene_of(names[48], x=names[:48] + names[49:], table=table))
    user.key(*keys)
    window.showNormal()
    window.resize(*SIZES[1])
    window.settle()
    section = window.inspector.inputs
    assert len(section.rows) == 10
    user.push(section.show_all)
    window.settle()
    assert len(section.rows) == 50 and window.size().toTuple() == SIZES[1]
    assert window.inspector.panel.width() <= window.inspector.viewport().width()
    cut = [fault for fault in faults(window.inspector.panel) if fault.endswith("is cut short")]
    assert faults(window.inspector.panel) == cut
    assert all(re.match(r"'(\d+ is a|Long level)", fault) for fault in cut)


def test_the_inspector_needs_no_scrolling_on_a_laptop(each_language, user):
    user.window.resize(1366, 740)
    for kind, inputs in MODELS:
        show_model(user, kind, inputs)
        assert user.window.inspector.verticalScrollBar().maximum() == 0, (kind, inputs)


def test_the_status_line_drops_whole_parts_of_a_reading_that_does_not_fit(user):
    status = user.window.status
    user.window.resize(960, 540)
    user.menu("Data", "Real data", GALLERY["penguins"].title)
    user.move(45, 200)
    user.window.settle()
    count, reading = boxes = text_boxes(status)
    assert count.text == "342 points" and not text_faults(boxes, status.rect())
    assert status.reading.startswith(reading.text + "  ") and "bill length" in reading.text


def test_the_toolbars_labels_give_way_to_icons_and_come_back(user):
    window, toolbar = user.window, user.window.toolbar
    show_model(user, "softmax", 2)

    def labels_at(width):
        window.resize(width, 700)
        window.settle()
        assert window.width() == width and not faults(toolbar)
        return {box.text for button in shown(toolbar, Button) for box in text_boxes(button)}

    assert {"Brush", "Compare", "Present"} <= labels_at(1920)
    assert "Brush" not in labels_at(960) and "Present" in labels_at(960)
    names = Names(classes=tuple(f"Species number {n}" for n in range(10)))
    user.given(lambda scene: edits.add(scene.replace(names=names), 0.0, 0.0, 9))
    assert labels_at(960) == {"Present"} and len(shown(toolbar.class_chips, Button)) == 10
    user.key("Ctrl+Z")
    assert {"Brush", "Compare", "Present"} <= labels_at(1920)


@pytest.mark.parametrize("theme", THEMES)
def test_the_controls_text_has_enough_contrast(user, theme):
    window, draw_text, drawn = user.window, Painter.draw_text, []
    window.appearance.choices[theme].trigger()
    window.resize(1920, 1080)
    show_model(user, "logistic", 2)
    user.given(choices.set_model, method="bayes")
    user.key("L")
    window.settle()

    def record(painter, at, text, anchor, colour, *more, **named):
        rect = draw_text(painter, at, text, anchor, colour, *more, **named)
        drawn.append((widget, rect.toRect(), painter.theme.hex(text_colour(colour))))
        return rect

    screen = pixels(window.grab())
    with patch.object(Painter, "draw_text", record):
        for panel in (window.inspector, window.toolbar, window.playback_bar):
            for widget in filter(
                QWidget.isEnabled, shown(panel, Button, ComboBox, Label, LiveLabel)
            ):
                widget.grab()
    assert len(drawn) > 40
    for widget, rect, colour in drawn:
        left, top, right, bottom = rect.translated(widget.mapTo(window, QPoint())).getCoords()
        under = screen[top:bottom, left:right].reshape(-1, 3)[:, ::-1].tolist()
        ground = "#{:02X}{:02X}{:02X}".format(*Counter(map(tuple, under)).most_common(1)[0][0])
        assert contrast(colour, ground) >= 4.5, widget.accessibleName()


@pytest.mark.parametrize("theme", THEMES.values())
def test_the_style_sheets_text_has_enough_contrast(qapp, theme):
    checked = 0
    for selector, body in re.findall(r"([^{}]+)\{(.*?)\}", style_sheet(theme), re.DOTALL):
        ground = re.search(r"background(?:-color)?: (#\w+)", body)
        grounds = [ground[1]] if ground else [theme.hex("window"), theme.hex("control")]
        for colour in re.findall(r"(?<!border-)(?<!background-)(?<!gridline-)color: (#\w+)", body):
            if ":disabled" not in selector:
                assert min(contrast(colour, each) for each in grounds) >= 4.5, selector
                checked += 1
    assert checked > 10


def test_task_model_basis_and_method_are_each_one_click(user):
    controls = user.window.inspector.controls
    user.generate("counts")
    user.push(controls["kind"].box.buttons["gamma 1"])
    for name, values in (("basis", BASES), ("method", METHODS)):
        for value in values:
            user.push(controls[name].box.buttons[value])
            assert getattr(user.scene.model, name) == value
            assert [v for v, b in controls[name].box.buttons.items() if b.isChecked()] == [value]
    regression = user.scene.model
    user.push(controls["kind"].task.buttons["classification"])
    assert user.scene.model.kind == "logistic" and user.scene.model.has_two_inputs
    user.push(controls["kind"].task.buttons["classification"])
    assert controls["kind"].task.buttons["classification"].isChecked()
    user.push(controls["kind"].task.buttons["regression"])
    assert user.scene.model == regression
    user.key("Ctrl+Z")
    user.window.settle()
    assert controls["kind"].box.buttons["logistic 2"].isChecked()


def test_a_model_that_cannot_take_the_classes_cannot_be_clicked(user):
    user.generate("three-blobs")
    choice = user.window.inspector.controls["kind"]
    user.push(tile := choice.box.buttons["logistic 2"])
    assert user.scene.model.kind == "softmax" and "two classes" in tile.toolTip()
    user.push(choice.task.buttons["regression"])
    user.push(choice.task.buttons["classification"])
    assert user.scene.model.kind == "softmax"


def test_every_model_and_basis_has_a_picture_of_its_own():
    for sketches in (map(model_sketch, KINDS), map(basis_sketch, BASES)):
        curves = [str([curve.round(3).tolist() for curve in each.curves]) for each in sketches]
        assert len(set(curves)) == len(curves) and "nan" not in str(curves)


def test_the_notation_is_one_click_and_is_in_the_view_menu(user):
    switch = user.window.inspector.panel.notation
    assert switch.buttons["prml"].isChecked()
    user.push(switch.buttons["cs229"])
    assert (
        user.state.letters.name == "CS229"
        and user.window.scene_menus.notations["cs229"].isChecked()
    )
    user.menu("View", "Notation", "Follow the model's lecture")
    assert user.scene.look.notation == "auto" and switch.buttons["prml"].isChecked()
    user.choose("kind", "Poisson regression")
    assert switch.buttons["cs229"].isChecked()


def test_class_chips_have_the_users_names_and_say_which_is_the_target_1(user):
    def labels():
        user.window.settle()
        chips = shown(user.window.toolbar.class_chips, Button)
        return [" ".join(spoken(chip.label).split()) for chip in chips]

    assert labels() == []
    show_model(user, "logistic", 2)
    user.given(lambda scene: scene.replace(names=Names(classes=("z $x$ & <b>", "a"))))
    assert user.state.snapshot.best.split.classes[1] == "z $x$ & <b>"
    assert labels() == ["z $x$ & <b>: y = 1", "a: y = 0", ""]
    user.menu("View", "Notation", "PRML")
    assert labels()[1] == "a: t = 0"
    user.given(lambda scene: scene.replace(names=Names(classes=("0", "1"))))
    assert labels() == ["t = 0", "t = 1", ""]
    user.key("Ctrl+Z")
    user.push(user.window.toolbar.class_chips.chips[2])
    user.click(0.9, -0.9)
    assert user.scene.points.label[-1] == 2 and labels() == ["z $x$ & <b>", "a", "A", ""]


def test_the_drawing_tools_share_a_button_that_shows_the_last_one_used(user):
    toolbar = user.window.toolbar
    pen, arrow = (toolbar.buttons[toolbar.tools[tool]] for tool in (PenTool, ArrowTool))
    assert pen.isVisible() and not arrow.isVisible()
    menu = toolbar.findChild(MenuCaret).menu()
    assert isinstance(menu, QMenu)
    menu.popup(QPoint())
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(toolbar.tools[ArrowTool]).center())
    assert isinstance(user.canvas.tool, ArrowTool) and arrow.isChecked() and not pen.isVisible()
    user.window.activateWindow()
    user.window.settle()
    user.key("P")
    assert arrow.isVisible() and not arrow.isChecked()


def test_the_rule_its_rate_and_the_speed_are_one_click_from_the_playback_bar(user):
    bar = user.window.playback_bar
    user.generate("sine")
    user.key("L", "F5")
    user.pick(bar.popup.panel.controls["rule"].box, "Stochastic descent")
    user.type_into(bar.popup.panel.controls["rate"].box, "0.02")
    assert (user.scene.learning.rule, user.scene.learning.rate) == ("stochastic", 0.02)
    assert not bar.popup.isVisible()
    user.pick(bar.popup.speed, "300")
    assert user.window.player.speed == 300
    user.key("Right")
    user.window.settle()
    assert bar.counter.text == "1 of 500"


def test_a_strip_shows_only_the_named_controls_that_apply(user):
    strip = ControlStrip(user.window.context)
    user.window.centralWidget().layout().addWidget(strip)
    strip.show_only({"kind", "degree", "centres", "bands"})
    user.window.settle()
    assert [name for name, each in strip.controls.items() if each.isVisible()] == [
        "kind",
        "centres",
    ]
    assert [key for key, each in strip.options.controls.items() if each.isVisible()] == ["bands"]
    user.type_into(strip.controls["centres"].box, "4")
    user.pick(strip.controls["kind"].box, "Poisson regression")
    assert (user.scene.model.kind, user.scene.model.centres) == ("poisson", 4)


def test_tab_goes_down_the_inspector_and_only_it_shows_a_focus_ring(user):
    panel = user.window.inspector.panel
    user.choose("kind", "Softmax regression")  # whose tiles are made last of all
    first = panel.controls["kind"].task.buttons["regression"]
    before = pixels(first.grab())
    first.setFocus()
    assert (pixels(first.grab()) == before).all()
    visited = []
    while panel.isAncestorOf(widget := user.window.focusWidget()):
        visited.append(widget)
        QTest.keyClick(widget, Qt.Key.Key_Tab)
    assert set(shown(panel, Button, NumberBox)) <= set(visited)
    rows = [w.mapTo(panel, w.rect().center()).y() for w in visited if isinstance(w, Button)]
    assert rows == sorted(rows)
    visited[1].setFocus()
    QTest.keyClick(visited[1], Qt.Key.Key_Backtab)
    assert first.hasFocus() and (pixels(first.grab()) != before).any()
    user.key("Space")
    assert not user.scene.model.has_two_inputs
    user.key("Tab", "Return")
    assert user.scene.model.has_two_inputs


def test_a_drag_neither_restyles_nor_lays_out_the_controls(user):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() in costly and any(
                p.isAncestorOf(watched) for p in panels if watched.isWidgetType()
            ):
                seen.append((watched, event.type()))
            return False

    kinds, window, seen = QEvent.Type, user.window, []
    costly = kinds.LayoutRequest, kinds.StyleChange, kinds.Polish, kinds.Resize
    panels = window.inspector, window.toolbar
    user.generate("sine")
    user.press(0.5, 1.2)
    user.move(0.5, 1.1, held=LEFT)
    alpha = user.state.fit.alpha
    QApplication.instance().installEventFilter(watcher := Watcher())
    for y in (0.5, -0.2, -1.3):
        user.move(0.3, y, held=LEFT)
    window.settle()
    QApplication.instance().removeEventFilter(watcher)
    assert user.state.fit.alpha != alpha and not seen


def test_the_s_curve_stays_under_regress_and_classify_then_makes_y_an_input(user):
    choice = user.window.inspector.controls["kind"]
    user.generate("line")
    user.push(tile := choice.box.buttons["logistic 1"])
    assert tile.isVisible() and tile.isChecked() and choice.task.buttons["regression"].isChecked()
    user.push(choice.task.buttons["classification"])
    assert (user.scene.model.kind, user.scene.model.inputs) == ("logistic", 2)
