"""The canvas repaints only what has changed, so the screen is checked against a whole painting."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from glmviz.plots.theme import THEMES
from glmviz.scene import choices, edits, generators
from glmviz.ui.painting.enlarging import draw_enlarged
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.primitives import fill_between, polygon
from tests.ui.user import LEFT, pixels


class Paints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.widths = []
        widget.installEventFilter(self)

    def eventFilter(self, _, event):
        if event.type() == QEvent.Type.Paint:
            self.widths.append(event.rect().width())
        return False


def generate_many(user, name, size):
    user.generate(name)
    user.given(generators.redraw, user.scene.source.replace(size=size))


def largest_error_on_screen(user):
    """In levels of 255, over patches of 3 × 3 pixels."""
    user.window.settle()
    QApplication.processEvents()
    window = user.window
    apart = np.abs(pixels(window.screen().grabWindow(window.winId())) - pixels(window.grab()))
    return np.lib.stride_tricks.sliding_window_view(apart, (3, 3), (0, 1)).mean((3, 4)).max()


@pytest.mark.parametrize("name", ["sine", "moons"])
@pytest.mark.parametrize("has_dashes", [False, True])
def test_a_long_drag_among_many_points_leaves_a_true_picture(user, qtbot, name, has_dashes):
    generate_many(user, name, 20_000)
    user.document.set_look(options={"truth": has_dashes})
    view, paints = user.canvas.data_transform.viewport, Paints(user.canvas.viewport())
    user.press(user.scene.points.x[0], user.scene.points.y[0])
    for turn in np.linspace(0, 12, 150):
        x = view.horizontal.centre + 0.7 * view.horizontal.half * np.cos(turn)
        user.move(
            x, view.vertical.centre + 0.7 * view.vertical.half * np.sin(1.7 * turn), held=LEFT
        )
    assert min(paints.widths) < 100
    assert has_dashes or largest_error_on_screen(user) < 20
    qtbot.waitUntil(lambda: bool(largest_error_on_screen(user) == 0))


def test_changes_too_small_to_see_are_painted_once_they_add_up(user):
    generate_many(user, "sine", 1000)
    user.given(choices.set_model, basis="polynomial", degree=0, method="ml")
    step = 1000 * 0.04 / user.canvas.data_transform.y_scale  # which lifts the fit by 0.04 pixels
    for _ in range(100):
        user.given(edits.move, [0], user.scene.points.x[0], user.scene.points.y[0] + step)
    assert largest_error_on_screen(user) < 20


def test_skipped_repaints_leave_nothing_stale_after_a_resize_or_a_new_scene(user):
    changes = (
        lambda: generate_many(user, "sine", 20_000),
        lambda: user.window.resize(user.window.width() - 60, user.window.height() - 30),
        lambda: user.given(choices.set_model, method="ridge"),
        lambda: generate_many(user, "moons", 20_000),
    )
    for change in changes:
        change()
        user.document.set_look(options={"truth": False})  # a patch may shift its dashes
        user.given(edits.move, [0], user.scene.points.x[0], user.scene.points.y[0] + 0.01)
        assert largest_error_on_screen(user) < 20


@pytest.mark.parametrize("name", ["sine", "moons"])
def test_erasing_among_many_points_leaves_the_picture_that_is_drawn_afresh(user, name):
    generate_many(user, name, 10_000)
    points = user.scene.points
    user.key("E")
    user.drag(*[(points.x[0] + along, points.y[0]) for along in np.linspace(0, 0.1, 8)])
    user.window.settle()
    assert 7000 < len(user.scene.points) < 9990
    patched, view = pixels(user.canvas.grab()), user.scene.look.view
    user.document.set_look(view=user.canvas.data_transform.viewport.grown(2))
    user.window.settle()
    user.document.set_look(view=view)
    user.window.settle()
    assert (pixels(user.canvas.grab()) == patched).all()


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
def test_repeating_a_tints_rows_looks_like_interpolating_them_all(qapp, ratio):
    x, y = np.meshgrid(np.linspace(-3, 3, 24), np.linspace(-3, 3, 18))
    grey = (240 + 15 * np.tanh(x + y)).astype(np.uint32) * 0x010101 | 0xFF000000
    small = QImage(grey.data, 24, 18, QImage.Format.Format_RGB32)
    area, target, pictures = QRectF(40, 20, 600, 500), QRectF(27, 5, 626, 530), []
    for is_quick in (True, False):
        image = QImage(int(700 * ratio), int(560 * ratio), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        image.fill(0)
        with QPainter(image) as qt:
            qt.setClipRect(area)
            painter = Painter(qt, THEMES["light"])
            painter.is_raster = is_quick
            draw_enlarged(painter, small, target, area)
        pictures.append(pixels(image))
    assert 0 < np.abs(pictures[0] - pictures[1]).max() <= 2


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
@pytest.mark.parametrize("top", [20, 133, 480])
def test_a_patch_of_a_tint_is_that_part_of_the_whole(qapp, ratio, top):
    grey = np.random.default_rng(0).integers(0, 256, (18, 24), np.uint32) * 0x010101 | 0xFF000000
    small = QImage(grey.data, 24, 18, QImage.Format.Format_RGB32)
    area, target, pictures = QRectF(40, 20, 600, 500), QRectF(27, 5, 626, 530), []
    for clip in (QRectF(200, top, 40, 40), area):
        image = QImage(int(700 * ratio), int(560 * ratio), QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(ratio)
        image.fill(0xFFFF0000)
        with QPainter(image) as qt:
            qt.setClipRect(clip)
            draw_enlarged(Painter(qt, THEMES["light"]), small, target, area)
        rows = slice(math.ceil(top * ratio), math.floor((top + 40) * ratio))
        pictures.append(pixels(image)[rows, int(200 * ratio) : int(240 * ratio)])
    assert (pictures[0] == pictures[1]).all()


@pytest.mark.parametrize("count", [2, 16, 17, 31, 160])
def test_filling_a_band_in_pieces_looks_like_filling_it_whole(qapp, count):
    x = np.linspace(3.3, 396.4, count)
    low, high = x + 1j * (150 + 60 * np.sin(x / 40)), x + 1j * (70 + 50 * np.sin(x / 45))
    outline, pictures = np.concatenate([low, high[::-1]]), []
    for is_quick in (True, False):
        image = QImage(400, 220, QImage.Format.Format_RGB32)
        image.fill(0)
        with QPainter(image) as qt:
            painter = Painter(qt, THEMES["light"])
            painter.set_brush("background", 0.5)  # translucent, so that an overlap would show
            with painter.antialiasing(False):
                if is_quick:
                    fill_between(qt, low, high)
                else:
                    qt.drawPolygon(polygon(outline.real, outline.imag))
        pictures.append(pixels(image)[..., 0])
    pieces, whole = pictures
    near = np.lib.stride_tricks.sliding_window_view(whole, (3, 3))
    is_edge = near.min((2, 3)) != near.max((2, 3))
    assert whole.any()
    assert not ((pieces != whole)[1:-1, 1:-1] & ~is_edge).any()
