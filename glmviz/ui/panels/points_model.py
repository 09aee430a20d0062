"""The scene's points as rows and columns. A cell is formatted only when it is visible."""

import html
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QLocale, QModelIndex, QPersistentModelIndex, Qt

from glmviz.document import RenderContext
from glmviz.errors import InputError
from glmviz.plots.viewport import axis_titles
from glmviz.scene import Axis, Scene, edits
from glmviz.scene.points import LARGEST
from glmviz.tables.cells import read_number, read_typed_date
from glmviz.text import spoken
from glmviz.ui.painting.style import qcolor
from glmviz.ui.widgets.numbers import localised, parse_number

Index = QModelIndex | QPersistentModelIndex
Role, Flag = Qt.ItemDataRole, Qt.ItemFlag
X, Y, CLASS, TEST = range(4)
ROOT = QModelIndex()
# Looked up once, because Qt asks about every visible cell on each frame of a drag.
_EDITABLE = Flag.ItemIsEnabled | Flag.ItemIsEditable
_CHECKABLE = Flag.ItemIsEnabled | Flag.ItemIsUserCheckable
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_VALUE_ROLES = {Role.DisplayRole, Role.EditRole, Role.CheckStateRole}
_ROLES = _VALUE_ROLES | {Role.BackgroundRole, Role.TextAlignmentRole}


def format_value(value: float, axis: Axis, is_exact: bool) -> str:
    if axis.is_date and -700_000 < value < 2_900_000:
        date = datetime(1970, 1, 1) + timedelta(seconds=round(value * 86400, 3))
        return date.isoformat(" ").removesuffix(" 00:00:00")
    return localised(repr(value).removesuffix(".0") if is_exact else f"{value:.6g}")


def parse_value(text: str, axis: Axis) -> float:
    if axis.is_date and (day := read_typed_date(text)) is not None:
        return day
    with_unit = read_number(text, "," if QLocale().decimalPoint() == "," else ".")
    if with_unit and axis.unit and with_unit[1] == axis.unit:
        number = with_unit[0]
    else:
        number = parse_number(text, "A value that is not a date" if axis.is_date else "The value")
    if abs(number) > LARGEST:
        raise InputError(f"A point must lie within ±{LARGEST:g}.")
    return number


class PointsModel(QAbstractTableModel):
    def __init__(self, context: RenderContext) -> None:
        super().__init__(context)
        self.context, self.document = context, context.document
        self.scene = Scene()
        self.is_selected = np.zeros(0, dtype=bool)

    def refresh(self) -> None:
        """Take the new scene. Rows are reported as changing at the end, to keep the scrolling."""
        before, scene = self.scene, self.document.scene
        old, new = len(before.points), len(scene.points)
        if new > old:
            self.beginInsertRows(ROOT, old, new - 1)
        elif new < old:
            self.beginRemoveRows(ROOT, new, old - 1)
        self.scene, self.is_selected = scene, np.zeros(new, dtype=bool)
        self.is_selected[self.document.selection] = True
        if new != old:
            (self.endInsertRows if new > old else self.endRemoveRows)()
        if axis_titles(scene) != axis_titles(before):
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, X, TEST)
        if new and (scene.points is not before.points or scene.names != before.names):
            self.dataChanged.emit(self.index(0, X), self.index(new - 1, TEST))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.scene.points)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 4

    def _axis(self, column: int) -> Axis:
        return (self.scene.names.horizontal, self.scene.names.vertical)[column]

    def headerData(self, section: int, side: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if role == Role.ToolTipRole and side == Qt.Orientation.Horizontal:
            return f"<qt>{html.escape(self.headerData(section, side))}</qt>"
        if role == Role.TextAlignmentRole and side == Qt.Orientation.Horizontal:
            return _RIGHT if section in (X, Y) else _LEFT  # over the cells' own contents
        if role != Role.DisplayRole:
            return None
        if side == Qt.Orientation.Vertical:
            return str(section + 1)
        if section in (X, Y):
            return spoken(axis_titles(self.scene)[section])
        return "Class" if section == CLASS else "Test"

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _CHECKABLE if index.column() == TEST else _EDITABLE

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role not in _ROLES or not index.isValid():
            return None
        row, column = index.row(), index.column()
        if role == Role.BackgroundRole:
            return qcolor(self.context.theme, "tint") if self.is_selected[row] else None
        if role == Role.TextAlignmentRole:
            return _RIGHT if column in (X, Y) else None
        value = self.scene.points.columns[column][row].item()
        if (column == TEST) != (role == Role.CheckStateRole):
            return None
        if column == TEST:
            return Qt.CheckState.Checked if value else Qt.CheckState.Unchecked
        if column == CLASS:
            return value if role == Role.EditRole else self.scene.names.every_class()[value]
        return format_value(value, self._axis(column), is_exact=role == Role.EditRole)

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        scene, column, rows = self.document.scene, index.column(), np.array([index.row()])
        if not index.isValid() or value == self.data(index, role):
            return False
        if column == TEST:
            is_test = Qt.CheckState(value) == Qt.CheckState.Checked
            self.document.edit(edits.mark_as_test(scene, rows, is_test), "Change test flag")
        elif column == CLASS:
            self.document.edit(edits.relabel(scene, rows, value), "Change class")
        else:
            position = [scene.points.x[rows], scene.points.y[rows]]
            try:
                position[column] = parse_value(value, self._axis(column))
            except InputError as error:
                self.document.message.emit(str(error))
                return False
            self.document.edit(edits.move(scene, rows, *position), "Type a value")
        return True
