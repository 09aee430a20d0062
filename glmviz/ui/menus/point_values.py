"""The commands for error bars, and the keys that change a point's response, weight or row."""

from functools import partial

import numpy as np
from PySide6.QtCore import QObject

from glmviz.document.tools.values import EDIT_NAMES, response_step
from glmviz.errors import InputError
from glmviz.numerics.arrays import Array
from glmviz.plots.class_rows import class_rows
from glmviz.plots.point_values import point_text
from glmviz.scene import Scene, choices, edits, row_weights
from glmviz.tables.limits import MAX_CLASSES
from glmviz.text import tr, tr_noop
from glmviz.ui.canvas.canvas import Canvas
from glmviz.ui.commands import Menu

WEIGHT_STEP = 1.25
BARS_HELP = tr_noop(
    "Give each point an error bar to drag: the longer it is, the less the point counts"
)
_WHICH = tr_noop("Of the selected points, or else of the one under the pointer")


class PointValuesMenu(QObject):
    def __init__(self, menu: Menu, canvas: Canvas) -> None:
        super().__init__(menu)
        self._canvas, self.document = canvas, canvas.document
        self.error_bars = menu.add_toggle(
            tr("Error bars"), self._set_error_bars, "Shift+B", help=tr(BARS_HELP)
        )
        self.add_class = menu.add(
            tr("Add a class"), self._add_class, help=tr("Add a row for another class")
        )
        change = menu.add_menu(tr("Change a point"))
        self._responses = [
            change.add(text, partial(self._step_response, sign), key, help=tr(_WHICH))
            for text, sign, key in (
                (tr("Raise its response"), 1, "U"),
                (tr("Lower its response"), -1, "Shift+U"),
            )
        ]
        self._weights = [
            change.add(text, partial(self._step_weight, sign), key, help=tr(_WHICH))
            for text, sign, key in (
                (tr("Increase its error bar, trials or exposure"), 1, ">"),
                (tr("Decrease its error bar, trials or exposure"), -1, "<"),
            )
        ]
        self.document.changed.connect(self._update_actions)
        self.document.history_changed.connect(self._refresh_pointer)
        self._update_actions()

    def _set_error_bars(self, is_on: bool) -> None:
        edit = row_weights.add_error_bars if is_on else row_weights.remove_error_bars
        name = tr("Add error bars") if is_on else tr("Remove error bars")
        self.document.edit(edit(self.document.scene), name)

    def _rows(self) -> Array:
        canvas = self._canvas
        if len(self.document.selection):
            return self.document.selection
        if canvas.pointer is None or (row := canvas.tool.row_at(canvas.pointer)) is None:
            raise InputError(tr("Select a point first, or put the pointer on one."))
        return np.array([row])

    def _step_response(self, sign: int) -> None:
        scene, rows = self.document.scene, self._rows()
        changed = row_weights.shift_responses(scene, rows, sign * response_step(scene, rows))
        self._apply(changed, rows, tr(EDIT_NAMES[None]))

    def _step_weight(self, sign: int) -> None:
        scene, rows = self.document.scene, self._rows()
        assert scene.role is not None
        changed = row_weights.scale_weights(scene, rows, WEIGHT_STEP**sign)
        self._apply(changed, rows, tr(EDIT_NAMES[scene.role]))

    def choose_class(self, label: int) -> None:
        """Move the selected points to this class's row, and add the row if there is none."""
        scene, rows = self.document.scene, self.document.selection
        if not len(rows) and label < len(scene.names.levels):
            raise InputError(tr("Click in a class's row to add a point, or drag a point into it."))
        scene = choices.with_class_rows(scene, label + 1)
        moved = edits.move(scene, rows, scene.points.x[rows], label)
        self.document.edit(moved, tr("Change class") if len(rows) else tr("Add a class"))

    def _add_class(self) -> None:
        scene = self.document.scene
        self.document.edit(
            choices.with_class_rows(scene, len(scene.names.levels) + 1), tr("Add a class")
        )

    def _apply(self, scene: Scene, rows: Array, name: str) -> None:
        self.document.edit(scene, name)
        if len(rows) == 1:
            self.document.message.emit(point_text(scene, int(rows[0])))

    def _refresh_pointer(self) -> None:
        """It may be showing a value that has just changed."""
        if (canvas := self._canvas).pointer_marks and not canvas.is_dragging:
            canvas.set_pointer(canvas.pointer, canvas.is_keyboard_pointer)

    def _update_actions(self) -> None:
        scene = self.document.scene
        self.error_bars.setEnabled(row_weights.can_have_error_bars(scene))
        self.error_bars.setChecked(scene.role == "sd")
        self.add_class.setEnabled(bool(class_rows(scene)) and len(scene.names.levels) < MAX_CLASSES)
        for action in self._responses:
            action.setEnabled(scene.is_heat_map)
        for action in self._weights:
            action.setEnabled(scene.role is not None)
