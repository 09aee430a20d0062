"""The ways in: the first screen, and the choosers of lessons and data."""

import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from glmviz import lessons
from glmviz.files.importing import GALLERY
from glmviz.scene.generators import GENERATORS
from glmviz.ui.choosers.picture_chooser import PictureChooser
from glmviz.ui.dialogs.table_dialog import TableDialog
from tests.ui.text_boxes import recorded_text
from tests.ui.user import LEFT, pixels

Key = Qt.Key


def chooser_of(user):
    (chooser,) = (each for each in user.window.findChildren(PictureChooser) if each.isVisible())
    chooser.activateWindow()
    user.window.settle()
    return chooser


def tile_called(chooser, title):
    return next(tile for tile in chooser.tiles if tile.label == title)


def points_of(tile):
    (canvas,) = tile.thumbnail.blocks[0].blocks
    return canvas.points


def shown(user):
    user.window.settle()
    welcome = user.window.welcome
    return [widget for widget in (welcome.hint, *welcome.buttons.values()) if widget.isVisible()]


def test_a_click_anywhere_but_on_a_button_adds_a_point_and_ends_the_welcome(user):
    window, area = user.window, user.canvas.data_transform.area.toRect()
    hint, first, second, _ = shown(user)
    between = (first.geometry().center() + second.geometry().center()) / 2
    between.setX((first.geometry().right() + second.geometry().left()) // 2)
    for at in (area.center(), hint.pos() + QPoint(200, 20), between, area.topLeft() + QPoint(9, 9)):
        assert len(shown(user)) == 4
        QTest.mouseClick(window.windowHandle(), LEFT, pos=user.canvas.mapTo(window, at))
        assert len(user.scene.points) == 1 and not shown(user)
        user.key("Ctrl+Z")
    assert user.note == ""  # the hint is the only one


@pytest.mark.parametrize("size", [(760, 540), (960, 540), (1366, 768), (1920, 1080)])
def test_the_welcome_is_whole_at_any_usual_size(user, size):
    user.window.resize(*size)
    hint, *buttons = shown(user)
    assert len(buttons) == 3 and user.canvas.rect().contains(hint.geometry())
    assert all(hint.geometry().contains(button.geometry()) for button in buttons)
    assert all(button.shows_label == (size[0] >= 960) for button in buttons)
    if size[0] >= 960:  # it hides no tick and no curve's name
        assert user.canvas.data_transform.area.toRect().contains(hint.geometry())


def test_the_welcome_stays_out_of_a_lesson_with_no_points(user):
    user.window.lessons.open("bayesian-regression")
    assert not len(user.scene.points) and not shown(user)
    user.key("Ctrl+L")
    assert len(shown(user)) == 4


def test_the_three_ways_in(user):
    buttons = user.window.welcome.buttons
    user.push(buttons["Open your table"])
    user.window.findChild(QFileDialog).reject()
    user.push(buttons["Follow a lesson"])
    QTest.mouseClick(tile_called(chooser_of(user), "Overfitting"), LEFT)
    assert user.window.lessons.lesson.title == "Overfitting"
    user.window.lessons.leave()
    user.push(buttons["Try an example"])
    QTest.mouseClick(tile_called(chooser_of(user), "Palmer penguins"), LEFT)
    assert user.scene.model.kind == "softmax" and len(user.scene.points) == 342


def test_each_lesson_is_a_command_from_the_start(user):
    texts = [action.text() for action in user.window.findChildren(QAction)]
    assert all(texts.count(entry.title) == 1 for entry in lessons.catalogue())


@pytest.mark.parametrize("key", ["Ctrl+Shift+O", "Ctrl+D"])
def test_every_tile_has_a_picture_of_its_own_and_room_for_its_words(user, key):
    user.key(key)
    chooser = chooser_of(user)
    count = len(GENERATORS) + len(GALLERY) if key == "Ctrl+D" else len(lessons.catalogue())
    pictures = set()
    assert key == "Ctrl+D" or chooser.area.verticalScrollBar().maximum() == 0
    for tile in chooser.tiles:
        with recorded_text() as boxes:
            picture = pixels(tile.grab())[10:90, 10:-10]
        assert tile.geometry().right() < chooser.area.content.width()
        words = [tile.label, *filter(None, [tile.item.detail])]
        own = boxes[-len(words) :]  # a picture in 3-D has letters too, which come first
        assert [box.text for box in own] == words
        assert all(tile.rect().toRectF().contains(box.rect) for box in own)
        assert len(np.unique(picture)) > 20
        pictures.add(picture.tobytes())
    assert len(pictures) == count
    if key == "Ctrl+D":
        credits = {tile.accessibleDescription() for tile in chooser.tiles}
        assert credits == {"", *(entry.credit for entry in GALLERY.values())}


def test_a_picture_is_of_the_scene_that_its_tile_opens_and_comes_after_the_dialog(user):
    user.window.choosers.data.trigger()
    tile = tile_called(user.window.findChild(PictureChooser), "Stopping distances of cars")
    assert tile.thumbnail is None
    chooser_of(user)
    x, y, _ = points_of(tile)
    QTest.mouseClick(tile, LEFT)
    assert (x.tolist(), y.tolist()) == (user.scene.points.x.tolist(), user.scene.points.y.tolist())


def test_the_arrows_move_through_the_grid_and_enter_chooses(user):
    user.window.resize(960, 540)
    user.key("Ctrl+D")
    chooser = chooser_of(user)
    assert user.window.size().expandedTo(chooser.size()) == user.window.size()
    for key in (Key.Key_Right, *[Key.Key_Down] * 9):
        QTest.keyClick(chooser.focusWidget(), key)
    tile = chooser.focusWidget()
    assert chooser.tiles.index(tile) > len(GENERATORS) and not len(user.scene.points)
    assert tile.visibleRegion().boundingRect() == tile.rect()
    count = len(points_of(tile)[0])
    QTest.keyClick(tile, Key.Key_Return)
    assert len(user.scene.points) == count and not chooser.isVisible()


def test_closing_a_chooser_at_once_changes_nothing(user):
    scene = user.scene
    user.window.choosers.lessons.trigger()
    QTest.keyClick(user.window.findChild(PictureChooser), Key.Key_Escape)
    user.window.settle()
    assert user.scene == scene and user.window.findChild(PictureChooser) is None


def test_the_data_chooser_pastes_a_table(user):
    QGuiApplication.clipboard().setText("a\tb\n1\t2.5\n2\t3.5\n")
    user.key("Ctrl+D")
    user.push(chooser_of(user).buttons["Paste a table…"])
    user.window.findChild(TableDialog).reject()


def test_the_launch_loads_neither_the_choosers_nor_the_caption():
    code = (
        "import sys; from PySide6.QtWidgets import QApplication; from glmviz.ui import open_window;"
        "application = QApplication([]); window = open_window();"
        "print([m for m in sys.modules if m.endswith(('thumbnail', 'caption', 'footer'))"
        " and 'glmviz.ui' in m], flush=True); import os; os._exit(0)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
