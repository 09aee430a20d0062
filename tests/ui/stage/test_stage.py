from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect

from glmviz.files import scene_file
from glmviz.fitting import Model
from glmviz.plots.stage_layout import Shape, arrange, canvas_shape, staged
from glmviz.plots.views import VIEWS
from glmviz.scene import Scene
from glmviz.ui.widgets.buttons import Button
from tests.ui.screen import assert_screen_is_true

SIZES = [(960, 540), (1366, 768), (1920, 1080)]


def place(user, widget):
    user.window.settle()
    return QRect(widget.mapTo(user.window.stage, QPoint()), widget.size())


def resize(user, size):
    user.window.resize(*size)
    user.window.settle()
    assert user.window.size().toTuple() == size


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("data", ["sine", "blobs"])
def test_however_many_views_are_open_each_is_readable_and_a_curve_stays_landscape(user, size, data):
    stage = user.window.stage
    resize(user, size)
    user.generate(data)
    for count, name in enumerate(VIEWS, start=1):
        card = user.open_view(name)
        assert card.isVisible()
        places = [each.geometry() for each in stage.shown]
        assert all(stage.rect().contains(each) for each in places)
        assert not any(one.intersects(other) for one, other in combinations(places, 2))
        assert all(each.width() >= 280 and each.height() >= 160 for each in places[1:])
        assert data == "blobs" or user.canvas.width() > 1.15 * user.canvas.height()
        tabs = [tab for tab in stage.tab_row.findChildren(Button) if tab.isVisible()]
        listed = sum(len(tab.menu().actions()) if tab.menu() else 1 for tab in tabs)
        assert len(places) - 1 + listed == count
        assert all(stage.rect().contains(place(user, tab)) for tab in tabs)
        assert all(tab.width() >= tab.sizeHint().width() for tab in tabs)


def test_a_view_with_no_room_for_its_tab_is_in_a_menu(user):
    resize(user, min(SIZES))
    user.document.set_look(views=tuple(VIEWS))
    user.window.settle()
    more = user.window.stage.tab_row.more
    title = more.menu().actions()[-1].text()
    assert more.text() == f"{len(more.menu().actions())} more views"
    user.pick_from(more, title)
    assert user.window.stage.shown[-1].accessibleName() == title


def test_views_go_under_a_curve_and_beside_classes(user):
    resize(user, (1366, 768))
    user.generate("sine")
    card = user.open_view("weights")
    assert place(user, card).top() > place(user, user.canvas).bottom()
    user.generate("blobs")
    assert place(user, card).left() > place(user, user.canvas).right()


def test_a_view_that_has_no_room_comes_back_from_its_tab(user):
    resize(user, (960, 540))
    user.generate("sine")
    first, *_ = [user.open_view(name) for name in list(VIEWS)[:6]]
    assert not first.isVisible()
    user.push(user.window.stage.tab_row.tabs[first.name])
    user.window.settle()
    assert first.isVisible() and len(user.scene.look.views) == 6
    assert_screen_is_true(user.window)


def test_a_view_takes_the_stage_with_the_canvas_beside_it_or_gone(user, tmp_path):
    stage = user.window.stage
    user.generate("sine")
    card = user.open_view("basis")
    before, undos = place(user, card), len(user.document.undos)
    user.push(card.expand)
    canvas, view = place(user, user.canvas), place(user, card)
    assert view.width() * view.height() > 1.5 * canvas.width() * canvas.height()
    user.click(0.25, -1.0)
    assert len(user.scene.points) == 26
    user.push(card.hide_canvas)
    assert place(user, card) == stage.rect() and not user.canvas.isVisible()
    user.window.save(tmp_path / "a.glmviz")
    assert scene_file.load(tmp_path / "a.glmviz").is_canvas_hidden
    user.push(card.shrink)
    assert place(user, card) == before and user.canvas.isVisible()
    assert len(user.document.undos) == undos + 1
    assert_screen_is_true(user.window)


def test_keys_pass_the_stage_round_and_closing_its_view_gives_it_back(user):
    user.key("V")
    assert "Add a view first" in user.note
    user.generate("sine")
    user.key("Ctrl+1", "Ctrl+3")
    turns = []
    for _ in range(3):
        user.key("V")
        turns.append(user.scene.staged_view)
    assert turns == ["basis", "weights", ""]
    user.key("Shift+V")
    user.window.settle()
    assert not user.canvas.isVisible()
    user.key("Ctrl+3")
    user.window.settle()
    assert user.canvas.isVisible()
    user.key("Ctrl+3")
    assert not user.scene.staged_view


def test_a_card_closes_by_its_button_and_a_screen_reader_gets_its_sentence(user):
    card = user.open_view("residuals")
    assert "needs points" in card.block_widget.accessibleDescription()
    user.push(card.buttons[0])
    user.window.settle()
    assert any(map(str.isdigit, card.block_widget.accessibleDescription()))
    user.push(card.close_button)
    assert not card.isVisible() and not user.window.views.actions["residuals"].isChecked()


def test_a_small_card_keeps_its_options_behind_a_button(user):
    resize(user, (960, 540))
    user.generate("sine")
    user.open_view("residuals")
    card = user.open_view("basis")
    chip, height = card.options.controls["basis-weighted"].box, card.body.height()
    assert not chip.isVisible()
    user.push(card.unfold)
    user.push(chip)
    assert user.scene.look.options["basis-weighted"] and card.body.height() < height
    user.push(card.unfold)
    assert card.body.height() == height


def test_three_views_stand_beside_presented_classes_which_a_strip_would_shrink():
    plane = canvas_shape(Model(kind="logistic", inputs=2))
    (canvas,) = arrange(1070, 520, [plane], [Shape(1.2)] * 3).main
    assert min(canvas.width, canvas.height) > 450


@pytest.mark.parametrize("height", [400, 436, 480])
def test_two_panels_on_a_projector_stand_side_by_side_and_not_as_strips(height):
    left, right = arrange(1070, height, [canvas_shape(Model(), is_panel=True)] * 2, []).main
    assert left.top == right.top


@pytest.mark.parametrize("width", [700, 850, 1030, 1300])
@pytest.mark.parametrize("height", [280, 380, 450, 550])
def test_three_panels_are_never_slivers(width, height):
    boxes = arrange(width, height, [canvas_shape(Model(), is_panel=True)] * 3, []).main
    assert len(set(boxes)) == 3 and len({box[2:] for box in boxes}) == 1
    assert boxes[0].height >= 140 and boxes[0].width <= 3.5 * boxes[0].height


@pytest.mark.parametrize(("aspect_ratio", "is_beside"), [(1.2, True), (2.6, False)])
def test_on_a_square_projector_a_square_view_has_the_canvas_beside_it(aspect_ratio, is_beside):
    canvas = canvas_shape(Scene().model, is_small=True)
    (view,), (small,), *_ = arrange(1000, 510, [staged(Shape(aspect_ratio))], [canvas])
    assert (small.left > view.left) == is_beside
