"""Keys whose meaning depends on what is going on. They act when no control wants them."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from glmviz.document.document import NO_ROWS
from glmviz.scene import edits
from glmviz.ui.widgets.keyboard import ARROWS, ENTER, kept_within

if TYPE_CHECKING:
    from glmviz.ui.window import MainWindow

Key, Modifier = Qt.Key, Qt.KeyboardModifier

HELP = [
    ("Arrows", "Nudge the selected points; else step a learning run; else move the pointer"),
    ("Shift+Arrows", "The same, five times as far"),
    ("Alt+Arrows", "Move the pointer, whatever else is going on"),
    ("Ctrl+Arrows", "Pan"),
    ("Enter", "Use the tool at the pointer: add a point, or select the one that is there"),
    ("Tab", "Go to the next control. In a view, the arrows move a pointer and Enter clicks"),
    ("Space", "Play or pause a learning run"),
    ("Home, End", "Go to the start or the end of the run"),
    ("Esc", "Take back the drag, or drop the selection, or stop presenting"),
]


def handle_key(window: "MainWindow", event: QKeyEvent) -> bool:
    """True if the key meant something."""
    key, player = Key(event.key()), window.player
    if key in ARROWS:
        _arrow(window, event, *ARROWS[key])
    elif key in ENTER and window.focusWidget() in (window.canvas, None):
        if not event.isAutoRepeat():  # it may have gone down in a number box
            _enter(window, event)
    elif key == Key.Key_Space:
        player.toggle()
    elif key in (Key.Key_Home, Key.Key_End) and player.is_open:
        player.seek(0 if key == Key.Key_Home else player.length)
    elif key == Key.Key_Escape:
        _escape(window)
    else:
        return False
    return True


def _arrow(window: "MainWindow", event: QKeyEvent, right: int, down: int) -> None:
    canvas, document, keys = window.canvas, window.document, event.modifiers()
    times = 5 if keys & Modifier.ShiftModifier else 1
    rows, is_pointing = document.selection, keys & Modifier.AltModifier
    if keys & Modifier.ControlModifier:
        canvas.pan(QPointF(right, down) * -30 * times)
    elif len(rows) and not is_pointing:
        scene, points = document.scene, document.scene.points[rows]
        x, y = points.x + 4 * times * right / canvas.data_transform.per_x, points.y
        if down:
            # Where points snap to whole numbers, a nudge is a whole one.
            snaps = edits.snapped(scene.model, 0.25) == 0
            y = edits.snapped(
                scene.model, y - times * down * (1 if snaps else 4 / canvas.data_transform.per_y)
            )
        document.edit(
            edits.move(scene, rows, x, y),
            "Nudge",
            merge=event.isAutoRepeat() and bool(document.undos),
        )
    elif window.player.is_open and not is_pointing:
        window.player.step_by(times * (right - down))
    else:
        area = canvas.data_transform.area
        at = (canvas.pointer or area.center()) + QPointF(right, down) * 12 * times
        window.views.follow_canvas()
        canvas.set_pointer(kept_within(area, at), by_keyboard=True)


def _enter(window: "MainWindow", event: QKeyEvent) -> None:
    canvas, document = window.canvas, window.document
    at = canvas.pointer or canvas.data_transform.area.center()
    row = canvas.tool.row_at(at)
    if row is not None and canvas.tool.is_on_handle(at):
        kept = document.selection if event.modifiers() & Modifier.ShiftModifier else NO_ROWS
        is_chosen = row in document.selection
        document.select(np.setdiff1d(kept, [row]) if is_chosen else np.union1d(kept, [row]))
    else:
        canvas.begin_drag(Qt.MouseButton.LeftButton, at, event.modifiers())
        canvas.end_drag()
    canvas.set_pointer(at, by_keyboard=True)


def _escape(window: "MainWindow") -> None:
    if window.canvas.end_drag(keep=False):
        return
    if len(window.document.selection):
        window.document.select(NO_ROWS)
    elif window.appearance.presenting.isChecked():
        window.appearance.presenting.trigger()
    window.canvas.setFocus()
