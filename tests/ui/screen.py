"""Compares the pixels on the screen with a new window's, painted with every cache emptied."""

import sys
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, QRect
from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication, QMessageBox

from glmviz.document.document import NO_ROWS
from glmviz.ui import open_window
from glmviz.ui.painting import painter
from tests.ui.user import pixels

# A warm fit and a cold one may differ in their last digits, and so in a few pixels' shading.
SHADE, STRAY_PIXELS = 60, 12
_LOADED_ONCE = "svg_of"


def draw_lines_solid(monkeypatch):
    """Qt starts a line's dashes where it enters the window, so they vary with a widget's place."""
    monkeypatch.setattr(painter, "_pen", partial(_solid_pen, painter._pen))


def _solid_pen(pen, theme, colour, width, alpha, dash):
    return pen(theme, colour, width, alpha, "")


def empty_caches():
    QPixmapCache.clear()
    for name, module in list(sys.modules.items()):
        if name.startswith("glmviz."):
            for value in vars(module).values():
                if hasattr(value, "cache_clear") and value.__name__ not in _LOADED_ONCE:
                    value.cache_clear()


def pictures_of(window):
    """The widgets that draw from the scene, by name."""
    stage = window.stage
    found = {canvas.objectName(): canvas for canvas in stage.canvases}
    found |= {"header": stage.header}
    if window.player.is_open:
        found["update rule"] = window.playback_bar.block_widget
    if len(stage.canvases) > 1 and stage.comparison.statistics in stage.shown:
        found["comparison"] = stage.comparison.statistics.block_widget
    return found | {name: card.block_widget for name, card in window.views.cards.items()}


def come_to_rest(window):
    """Drop what is no part of a scene: the pointer, the selection and a passing message."""
    canvas = window.canvas
    canvas.end_drag()
    window.settle()
    for box in window.findChildren(QMessageBox):  # on a real screen, it covers the window
        box.close()
    canvas.setFocus()
    for each in (canvas, *window.stage.canvases):
        each.set_pointer(None)
    window.document.message.emit("")
    window.document.select(NO_ROWS)
    window.document.highlight(NO_ROWS)
    for card in window.views.cards.values():
        card.block_widget.end_drag()
    window.settle()
    window.layout().activate()
    window.settle()


def on_screen(window):
    """For each picture in sight: its size, the part of it that shows, and that part's pixels."""
    come_to_rest(window)
    screen, shown = window.screen().grabWindow(window.winId()), {}
    for name, widget in pictures_of(window).items():
        corner, place, outer = widget.mapTo(window, QPoint()), screen.rect(), widget
        while outer is not window:
            place &= QRect(outer.mapTo(window, QPoint()), outer.size())
            outer = outer.parentWidget()
        if widget.isVisible() and not place.isEmpty():
            shown[name] = widget.size(), place.translated(-corner), screen.copy(place)
    return shown


def _paint_directly(on, key, rect, paint):
    paint(on)


def painted_afresh(window, shown):
    empty_caches()
    twin = open_window()
    try:
        twin.warm_up.stop()
        twin.close_guard.is_enabled = False
        twin.resize(window.size())
        twin.presenting.follow_size = lambda: None
        twin.appearance.choice = window.appearance.choice
        twin.appearance.set_scale(window.context.theme.scale)
        twin.appearance.apply()
        is_lesson = window.document.is_temporary
        (twin.document.begin_temporary if is_lesson else twin.document.reset)(window.document.scene)
        twin.stage.set_quiet(window.stage.is_quiet, window.stage.controls)
        twin.stage.setFixedSize(window.stage.size())  # whatever else a lesson shows or hides
        twin.playback_bar.setFixedWidth(window.playback_bar.width())
        found = {}
        for name, (size, part, _) in shown.items():
            twin.settle()
            widget = pictures_of(twin)[name]
            widget.setFixedSize(size)
            twin.settle()
            with patch.object(painter.Painter, "draw_cached", _paint_directly):
                found[name] = widget.grab().copy(part)
        return found
    finally:
        twin.close()
        twin.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        window.activateWindow()
        QApplication.processEvents()


def assert_screen_is_true(window, ignored=()):
    shown = {name: seen for name, seen in on_screen(window).items() if name not in ignored}
    assert "canvas" in shown or window.document.scene.is_canvas_hidden
    for name, wanted in painted_afresh(window, shown).items():
        seen = shown[name][2]
        if seen.size() != wanted.size() or _pixels_apart(seen, wanted) > STRAY_PIXELS:
            folder = Path(tempfile.mkdtemp(prefix="glmviz-stale-"))
            seen.save(str(folder / "screen.png"))
            wanted.save(str(folder / "wanted.png"))
            raise AssertionError(f"The {name} is stale: see {folder}")


def _pixels_apart(one, other):
    return np.count_nonzero(np.abs(pixels(one) - pixels(other)).max(axis=2) > SHADE)
