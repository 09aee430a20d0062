"""Keys whose meaning depends on what is going on. They act when no control takes them."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QKeyEvent

from glmviz.document.document import NO_ROWS
from glmviz.document.player import Player
from glmviz.fitting.learning.rules import MAX_STEPS
from glmviz.scene import edits
from glmviz.text import tr, tr_noop
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.widgets.keyboard import ARROWS, ENTER, kept_within

Key, Modifier = Qt.Key, Qt.KeyboardModifier

HELP = [
    (
        tr_noop("Arrow keys"),
        tr_noop("Nudge the selected points; else step a learning run; else move the pointer"),
    ),
    (tr_noop("Shift+Arrows"), tr_noop("The same, five times as far")),
    (tr_noop("Alt+Arrows"), tr_noop("Move the pointer, whatever else is going on")),
    (tr_noop("Ctrl+Arrows"), tr_noop("Pan")),
    ("Enter", tr_noop("Use the tool at the pointer: add a point, or select the one that is there")),
    (
        tr_noop("Shift+drag"),
        tr_noop("Change a point's response on a heat map; else its error bar, trials or exposure"),
    ),
    (
        tr_noop("Enter, Arrows, Enter"),
        tr_noop("Draw with the pen or the arrow. Shift+Enter picks a label up"),
    ),
    (
        "Tab",
        tr_noop("Go to the next control. In a view, the arrows move a pointer and Enter clicks"),
    ),
    ("Space", tr_noop("Play or pause a learning run")),
    ("Home, End", tr_noop("Go to the start or the end of the run")),
    ("Esc", tr_noop("Take back the drag, or drop the selection, or stop presenting")),
]


class KeyHandler:
    def __init__(self, canvas: Canvas, player: Player, presenting: QAction) -> None:
        self.canvas, self.document = canvas, canvas.document
        self._player, self._presenting = player, presenting
        self._last_nudge: object = None  # its undo entry

    def handle(self, event: QKeyEvent) -> bool:
        """Act on a key, and return whether it meant something."""
        key, player = Key(event.key()), self._player
        if key in ARROWS:
            self._arrow(event, *ARROWS[key])
        elif key in ENTER and self.canvas.window().focusWidget() in (self.canvas, None):
            if not event.isAutoRepeat():  # it may have gone down in a number box
                self._enter(event)
        elif key == Key.Key_Space:
            player.toggle()
        elif key in (Key.Key_Home, Key.Key_End) and player.is_open:
            player.seek(0 if key == Key.Key_Home else MAX_STEPS)
        elif key == Key.Key_Escape:
            self._escape()
        else:
            return False
        return True

    def _arrow(self, event: QKeyEvent, right: int, down: int) -> None:
        canvas, keys = self.canvas, event.modifiers()
        if keys & Modifier.ShiftModifier:
            right, down = 5 * right, 5 * down
        is_pointing = keys & Modifier.AltModifier or canvas.is_dragging
        if keys & Modifier.ControlModifier:
            canvas.pan(QPointF(right, down) * -30)
        elif len(self.document.selection) and not is_pointing:
            self._nudge(right, down, event.isAutoRepeat())
        elif self._player.is_open and not is_pointing:
            self._player.step_by(right - down)
        else:
            area = canvas.data_transform.area
            at = (canvas.pointer or area.center()) + QPointF(right, down) * 12
            canvas.move_by_keyboard(kept_within(area, at))

    def _nudge(self, right: int, down: int, is_held: bool) -> None:
        document, transform = self.document, self.canvas.data_transform
        scene, rows = document.scene, document.selection
        across = 1 if scene.names.horizontal.levels else 4 / transform.x_scale
        x, y = scene.points.x[rows] + right * across, scene.points.y[rows]
        if down:
            # Where points snap to whole numbers, a nudge is a whole one.
            weight = scene.points[rows].weight
            unit = 1 if weight is None or scene.model.has_two_inputs else 1 / weight
            step = unit if edits.snapped(scene, 0.25) == 0 else 4 / transform.y_scale
            y = edits.snapped(scene, y - down * step, weight)
        merge = is_held and bool(document.undos) and document.undos[-1] is self._last_nudge
        document.edit(edits.move(scene, rows, x, y), tr("Nudge"), merge)
        if not document.scene.has_content_of(scene):
            self._last_nudge = document.undos[-1] if document.undos else None

    def _enter(self, event: QKeyEvent) -> None:
        canvas, document = self.canvas, self.document
        at = canvas.pointer or canvas.data_transform.area.center()
        row = canvas.tool.row_at(at)
        if canvas.is_dragging:
            canvas.end_drag()
        elif row is not None and canvas.tool.moves_points:
            kept = document.selection if event.modifiers() & Modifier.ShiftModifier else NO_ROWS
            is_chosen = row in document.selection
            document.select(np.setdiff1d(kept, [row]) if is_chosen else np.union1d(kept, [row]))
        else:
            canvas.begin_drag(Qt.MouseButton.LeftButton, at, event.modifiers())
            if not canvas.tool.needs_drag(at, event.modifiers()):
                canvas.end_drag()
        canvas.set_pointer(at, by_keyboard=True)

    def _escape(self) -> None:
        if self.canvas.end_drag(keep=False):
            return
        if self.document.gesture:  # a drag in a view, or on another panel
            self.document.gesture.cancel()
        elif len(self.document.selection):
            self.document.select(NO_ROWS)
        elif self._presenting.isChecked():
            self._presenting.trigger()
        self.canvas.setFocus()
