"""The pen, the arrow, the text label and the pointer."""

import msgspec
import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QImage, QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from glmviz.errors import InputError
from glmviz.files import scene_file
from glmviz.plots.theme import THEMES
from glmviz.scene import annotations, choices, edits
from glmviz.scene.annotations import PenArrow, PenStroke, TextLabel
from glmviz.ui.export import export_picture
from tests.ui.text_boxes import text_boxes
from tests.ui.user import RIGHT, pixels

INK = QColor(THEMES["light"].hex("ink")).getRgb()[:3]
DRAWINGS = (
    PenStroke(((-0.8, 0.5), (-0.2, 0.5))),
    PenArrow((0.2, 0.5), (0.8, 0.5)),
    TextLabel((0.0, -0.5), "an outlier"),
)


def is_inked(user, x, y):
    return np.abs(user.colour_at(x, y) - INK).max() < 40


def type_text(user, text):
    QTest.keyClicks(user.window.focusWidget(), text)


@pytest.fixture
def drawn(user):
    user.given(lambda scene: scene.replace(annotations=DRAWINGS))
    return user


def test_a_pen_stroke_is_one_undo_and_keeps_to_the_data_through_a_zoom(user):
    user.key("D")
    user.drag((-0.5, 0.3), (-0.2, 0.3), (0.1, 0.3), (0.4, 0.3))
    (stroke,) = user.scene.annotations
    assert np.array(stroke.path) == pytest.approx(
        np.array([(x, 0.3) for x in (-0.5, -0.2, 0.1, 0.4)])
    )
    assert not len(user.scene.points) and len(user.document.undos) == 1
    user.wheel(0.3, 0.0, 3)
    assert is_inked(user, 0.25, 0.3) and not is_inked(user, 0.25, 0.25)
    user.key("Ctrl+Z")
    assert not is_inked(user, 0.25, 0.3)


def test_a_click_is_a_dot_with_the_pen_and_nothing_with_the_arrow(user):
    user.key("A")
    user.click(0.2, 0.2)
    assert not user.scene.annotations and not user.document.undos
    user.key("D")
    user.click(0.2, 0.2)
    assert is_inked(user, 0.2, 0.2)


def test_an_arrow_runs_from_the_press_to_the_release(user):
    user.key("A")
    user.drag((-0.5, -0.5), (0.9, 0.0), (0.25, 0.5))
    (arrow,) = user.scene.annotations
    assert (*arrow.tail, *arrow.tip) == pytest.approx((-0.5, -0.5, 0.25, 0.5))


@pytest.mark.parametrize("key", ["D", "A"])
def test_the_keyboard_draws_between_two_enters_and_escape_takes_it_back(user, key):
    user.key(key, "Return", "Shift+Right", "Shift+Up", "Return", "Shift+Left")
    (drawing,) = user.scene.annotations
    tail, tip = (user.pixel(*drawing.path[end]) for end in (0, -1))
    assert (tip - tail).toPoint() == QPoint(60, -60)
    user.key("Return", "Shift+Down", "Esc")
    assert user.scene.annotations == (drawing,)


def test_a_label_is_literal_and_no_letter_of_it_is_a_shortcut(user):
    user.given(edits.add, [0.5, 0.6], [0.5, 0.7])
    before, text = user.scene, r"<b>pl fed $\alpha$ 12 [c] w.v"
    user.key("X")
    user.click(-0.8, 0.2)
    type_text(user, text + " oops")
    user.key("Ctrl+Backspace", "Up", "Home", "Return")
    assert user.scene.replace(annotations=()) == before and user.canvas.tool.name == "Text"
    (label,) = user.scene.annotations
    assert label.text == text and label.position == pytest.approx((-0.8, 0.2))
    user.window.settle()
    assert (text, str) in [(box.text, type(box.text)) for box in text_boxes(user.canvas)]
    assert user.canvas.hasFocus() and len(user.document.undos) == 2


def test_an_input_method_types_a_label(user):
    user.key("X", "Return")
    QApplication.sendEvent(user.window.focusWidget(), QInputMethodEvent("하", []))
    (event := QInputMethodEvent()).setCommitString("한글")
    QApplication.sendEvent(user.window.focusWidget(), event)
    user.key("Return")
    assert user.scene.annotations[0].text == "한글"


def test_a_label_is_changed_moved_and_emptied_and_escape_keeps_it(drawn):
    user = drawn
    user.key("X")
    user.click(0.05, -0.5)
    type_text(user, " or not")
    user.key("Esc")
    assert user.scene.annotations == DRAWINGS
    user.click(0.05, -0.5)
    type_text(user, "!")
    user.key("Return")
    user.drag((0.05, -0.5), (0.1, 0.0), (0.35, -0.2))
    label = user.scene.annotations[2]
    assert label.text == "an outlier!" and label.position == pytest.approx((0.3, -0.2))
    assert user.canvas.hasFocus()
    user.click(0.35, -0.2)
    user.key("Ctrl+A", "Del", "Return")
    assert user.scene.annotations == DRAWINGS[:2]


def test_a_command_keeps_the_label_that_is_being_typed(user):
    user.key("X", "Return")
    type_text(user, "kept")
    user.key("Ctrl+0")
    assert user.scene.annotations[0].text == "kept"


def test_a_label_that_is_being_typed_never_lands_in_another_scene(drawn):
    drawn.key("X")
    drawn.click(0.05, -0.5)
    type_text(drawn, "!")
    drawn.generate("sine")
    assert drawn.canvas.hasFocus() and drawn.scene.annotations == ()


@pytest.mark.parametrize(("number", "place"), [(0, (-0.5, 0.5)), (1, (0.5, 0.5)), (2, (0.1, -0.5))])
def test_a_right_click_or_the_eraser_removes_a_drawing(drawn, number, place):
    others = DRAWINGS[:number] + DRAWINGS[number + 1 :]
    drawn.click(*place, button=RIGHT)
    assert drawn.scene.annotations == others
    drawn.key("Ctrl+Z", "E")
    drawn.drag((place[0], place[1] - 0.3), (place[0], place[1] + 0.3))
    assert drawn.scene.annotations == others


def test_the_eraser_takes_only_the_kind_that_it_meets_first(drawn):
    drawn.given(edits.add, [-0.5], [0.0])
    drawn.key("E")
    drawn.drag((-0.5, 0.5), (-0.5, 0.25), (-0.5, 0.0))
    assert len(drawn.scene.points) == 1 and drawn.scene.annotations == DRAWINGS[1:]
    drawn.key("Ctrl+Z")
    drawn.drag((-0.5, 0.0), (-0.5, 0.25), (-0.5, 0.5))
    assert len(drawn.scene.points) == 0 and drawn.scene.annotations == DRAWINGS


def test_drawings_last_until_they_are_cleared_or_the_data_set_is_replaced(drawn):
    drawn.given(edits.add, [-0.5], [0.0])
    drawn.given(choices.choose_model, "logistic", 2)
    assert drawn.scene.annotations == DRAWINGS
    drawn.key("Shift+E")
    assert drawn.scene.annotations == () and len(drawn.scene.points) == 1
    drawn.key("Ctrl+Z")
    drawn.generate("sine")
    assert drawn.scene.annotations == ()


def test_drawings_are_saved_and_exported(drawn, tmp_path):
    drawn.window.save(path := tmp_path / "drawn.glmviz")
    scene = scene_file.load(path)
    assert scene.annotations == DRAWINGS
    for drawing in DRAWINGS:
        export_picture(
            scene.replace(annotations=(drawing,)),
            path := tmp_path / "drawn.png",
            (800, 600),
            "canvas",
            THEMES["light"],
        )
        assert (np.abs(pixels(QImage(str(path)))[..., ::-1] - INK).max(axis=2) < 40).sum() > 50


@pytest.mark.parametrize(
    "full",
    [
        (PenArrow((5.0, 5.0), (6.0, 6.0)),) * annotations.MAX_ANNOTATIONS,
        (PenStroke(((5.0, 5.0),) * (annotations.MAX_BYTES // 10 - 15)),),
    ],
    ids=["count", "bytes"],
)
def test_the_pen_stops_at_the_limit_and_the_scene_still_opens(user, tmp_path, full):
    user.given(lambda scene: scene.replace(annotations=annotations.within_limits(full)))
    user.document.message.connect((messages := []).append)
    user.key("D")
    user.drag(*((x, np.sin(x)) for x in np.linspace(-0.7, 0.7, 9)))
    assert "Erase some first" in messages[0]
    user.window.save(path := tmp_path / "full.glmviz")
    assert scene_file.load(path).annotations == user.scene.annotations


@pytest.mark.parametrize(
    "drawings",
    [
        [{"type": "stroke", "path": []}],
        [{"type": "arrow", "tail": [0, 0], "tip": [1e300, 0]}],
        [{"type": "text", "position": [0, 0], "text": "x" * 201}],
        [{"type": "circle"}],
        [{"type": "stroke", "path": [[0, 0]]}] * 1001,
    ],
)
def test_a_file_with_an_impossible_drawing_is_refused_by_name(drawings):
    file = {"format": "glmviz scene", "version": 2, "scene": {"annotations": drawings}}
    with pytest.raises(InputError, match="annotations"):
        scene_file.decode(msgspec.json.encode(file))


def test_the_pointer_adds_no_point_but_drags_one(user):
    user.click(0.5, 0.5)
    user.key("H")
    user.drag((-0.5, 0.0), (0.0, 0.0))
    user.key("Return")
    assert len(user.scene.points) == 1 and len(user.document.undos) == 1
    user.drag((0.5, 0.5), (0.25, -0.25))
    assert (*user.scene.points.x, *user.scene.points.y) == pytest.approx((0.25, -0.25))


def test_a_label_is_typed_on_any_panel_and_shows_on_all(user):
    user.key("C", "X")
    user.window.settle()
    other = next(each for each in user.window.stage.canvases if each is not user.canvas)
    user.drag_on(other.viewport(), [other.data_transform.to_pixel(0.2, 0.4)])
    type_text(user, "both")
    user.key("Return")
    user.window.settle()
    assert user.scene.annotations[0].position == pytest.approx((0.2, 0.4))
    for canvas in user.window.stage.canvases:
        assert "both" in [box.text for box in text_boxes(canvas)]


def test_a_label_by_the_right_edge_is_whole(user):
    label = TextLabel((1.05, 0.5), "overfitted here")
    user.given(lambda scene: scene.replace(annotations=(label,)))
    user.window.settle()
    (box,) = (box for box in text_boxes(user.canvas.viewport()) if box.text == label.text)
    assert user.canvas.data_transform.area.contains(box.rect)


def test_a_direct_label_gives_way_to_the_users_text(user):
    user.generate("blobs")
    centre = user.labels["boundary"].center()
    label = TextLabel(user.canvas.data_transform.to_data(centre), "look")
    user.given(lambda scene: scene.replace(annotations=(label,)))
    assert not user.labels["boundary"].contains(centre)
