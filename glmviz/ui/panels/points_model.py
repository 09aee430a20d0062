"""The scene's points as rows and columns. A cell is formatted only when it is visible."""

import html
from typing import Any, Literal, NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from glmviz.analysis.notation.letters import letters_of
from glmviz.document import RenderContext
from glmviz.errors import InputError
from glmviz.numerics.arrays import Array
from glmviz.plots.viewport import axis_title
from glmviz.scene import Axis, Scene, edits
from glmviz.scene.columns import class_numbers, input_values, response_values
from glmviz.text import tr
from glmviz.ui.painting.style import qcolor
from glmviz.ui.widgets.values import format_value, parse_value

Index = QModelIndex | QPersistentModelIndex
Role, Flag = Qt.ItemDataRole, Qt.ItemFlag
ROOT = QModelIndex()
# Looked up once, because Qt asks about every visible cell on each frame of a drag.
_EDITABLE = Flag.ItemIsEnabled | Flag.ItemIsEditable
_CHECKABLE = Flag.ItemIsEnabled | Flag.ItemIsUserCheckable
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_VALUE_ROLES = {Role.DisplayRole, Role.EditRole, Role.CheckStateRole}
_ROLES = _VALUE_ROLES | {Role.BackgroundRole, Role.TextAlignmentRole}


class Field(NamedTuple):
    """A column of the table. One whose axis has levels is chosen from a list."""

    holds: Literal["input", "response", "weight", "test"]
    title: str
    axis: Axis = Axis()


def fields_of(scene: Scene) -> list[Field]:
    """Each input in its order, the response, any row weight, and the test flag."""
    inputs = zip(scene.input_names, scene.inputs, strict=True)
    fields = [Field("input", axis_title(name, each.axis), each.axis) for name, each in inputs]
    axis = scene.response_column.axis
    if scene.has_labels or (scene.has_classes and scene.names.levels != ("0", "1")):
        axis = axis.replace(levels=scene.class_names)
    name = axis.name or (tr("Class") if scene.has_labels else letters_of(scene).target)
    fields.append(Field("response", axis_title(name, axis), axis))
    if weighting := scene.weighting:
        fields.append(Field("weight", weighting.name or weighting.role))
    return [*fields, Field("test", tr("Test"))]


def _amounts(scene: Scene, rows: Array) -> Array | float:
    """What the response is divided by in the scene: the trials, the exposure, or 1."""
    weight = scene.points.weight
    return 1.0 if weight is None or scene.role == "sd" else weight[rows]


def _with_value(scene: Scene, rows: Array, column: int, field: Field, value: float) -> Scene:
    """Set a cell. A count stays as it is when its trials or exposure change, as in a table."""
    if field.holds == "input":
        return edits.set_input(scene, rows, column, value)
    if field.holds == "response" and scene.has_labels:
        return edits.relabel(scene, rows, int(value))
    count: Array | float = value
    if field.holds == "weight":
        count = response_values(scene)[rows] * _amounts(scene, rows)
        scene = edits.set_weight(scene, rows, value)
    response = np.asarray(count / _amounts(scene, rows))
    if scene.role == "trials" and not ((response >= 0) & (response <= 1 + 1e-12)).all():
        raise InputError(tr("The successes must be from zero to the number of trials."))
    return edits.set_response(scene, rows, response)


class PointsModel(QAbstractTableModel):
    def __init__(self, context: RenderContext) -> None:
        super().__init__(context)
        self.context, self.document = context, context.document
        self.scene = Scene()
        self.fields: list[Field] = []
        self._values: list[Array] = []  # of each field
        self.is_selected = np.zeros(0, dtype=bool)

    def refresh(self) -> None:
        """Take the new scene. Rows are reported as changing at the end, to keep the scrolling."""
        before, scene = self.scene, self.document.scene
        old, new = len(before.points), len(scene.points)
        fields = fields_of(scene)
        if len(fields) != len(self.fields):
            self.beginResetModel()
            self._take(scene, fields)
            self.endResetModel()
            return
        if new > old:
            self.beginInsertRows(ROOT, old, new - 1)
        elif new < old:
            self.beginRemoveRows(ROOT, new, old - 1)
        has_new_fields, last = fields != self.fields, len(fields) - 1
        self._take(scene, fields)
        if new != old:
            (self.endInsertRows if new > old else self.endRemoveRows)()
        if has_new_fields:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, last)
        if new and (scene.points is not before.points or has_new_fields):
            self.dataChanged.emit(self.index(0, 0), self.index(new - 1, last))

    def _take(self, scene: Scene, fields: list[Field]) -> None:
        points, has_names = scene.points, fields[len(scene.inputs)].axis.levels
        self.scene, self.fields = scene, fields
        response = class_numbers(scene) if has_names else response_values(scene)
        weights = [] if points.weight is None else [points.weight]
        self._values = [*input_values(scene), response, *weights, points.test]
        self.is_selected = np.zeros(len(points), dtype=bool)
        self.is_selected[self.document.selection] = True

    def is_number(self, column: int) -> bool:
        return self.fields[column].holds != "test" and not self.fields[column].axis.levels

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.scene.points)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.fields)

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.ToolTipRole and side == Qt.Orientation.Horizontal:
            return f"<qt>{html.escape(self.headerData(section, side))}</qt>"
        if role == Role.TextAlignmentRole and side == Qt.Orientation.Horizontal:
            return _LEFT if self.fields[section].holds == "test" else _RIGHT  # as its cells are
        if role != Role.DisplayRole:
            return None
        if side == Qt.Orientation.Vertical:
            return str(section + 1)
        return self.fields[section].title

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _CHECKABLE if index.column() == len(self.fields) - 1 else _EDITABLE

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _ROLES or not index.isValid():
            return None
        row, column = index.row(), index.column()
        if role == Role.BackgroundRole:
            return qcolor(self.context.theme, "tint") if self.is_selected[row] else None
        if role == Role.TextAlignmentRole:
            return _RIGHT  # names too, or they would run into the numbers on their left
        (holds, _, axis), value = self.fields[column], self._values[column][row].item()
        if (holds == "test") != (role == Role.CheckStateRole):
            return None
        if holds == "test":
            return Qt.CheckState.Checked if value else Qt.CheckState.Unchecked
        if axis.levels:
            return int(value) if role == Role.EditRole else axis.levels[int(value)]
        if holds == "response" and self.scene.role in ("trials", "exposure"):
            value = float(f"{value * self._values[column + 1][row]:.14g}")  # a count, as typed
        return format_value(value, axis, is_exact=role == Role.EditRole)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        scene, column, rows = self.document.scene, index.column(), np.array([index.row()])
        if not index.isValid() or value == self.data(index, role):
            return False
        field = self.fields[column]
        with self.document.reporting_errors():
            if field.holds == "test":
                is_test = Qt.CheckState(value) == Qt.CheckState.Checked
                self.document.edit(edits.mark_as_test(scene, rows, is_test), tr("Change test flag"))
            else:
                number = value if field.axis.levels else parse_value(value, field.axis)
                name = tr("Choose a value") if field.axis.levels else tr("Type a value")
                self.document.edit(_with_value(scene, rows, column, field, number), name)
            return True
        return False
