"""The list of a table's columns, in which the inputs are ticked."""

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableWidget,
    QTableWidgetItem,
)

from glmviz.plots.theme import CONTROL_RADIUS
from glmviz.tables import Choice, Table
from glmviz.text import tr, tr_noop
from glmviz.ui.dialogs.table_preview import column_names
from glmviz.ui.guard import guarded
from glmviz.ui.painting.painter import Painter
from glmviz.ui.widgets.keyboard import ENTER
from glmviz.ui.widgets.painted import draw_box, has_keyboard_focus, theme_of

Index = QModelIndex | QPersistentModelIndex
Flag, Check = Qt.ItemFlag, Qt.CheckState
HEADINGS = {
    "x": tr_noop("Inputs"),
    "log": tr_noop("Log"),
    "category": tr_noop("Category"),
}  # by the field of a `Choice`
HELP = {
    "x": tr_noop("The columns that the model predicts from"),
    "log": tr_noop("Use the natural logarithm of the values"),
    "category": tr_noop("Give each different value a weight of its own. Text is always read so."),
}


class _Cells(QStyledItemDelegate):
    """Qt marks the keyboard's place round a cell's text, and most of these cells have none."""

    @guarded
    def paint(self, qt: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        is_current = option.state & QStyle.StateFlag.State_HasFocus
        option.state &= ~QStyle.StateFlag.State_HasFocus
        super().paint(qt, option, index)
        if is_current and has_keyboard_focus(option.widget):
            qt.save()
            painter = Painter(qt, theme_of(option.widget))
            draw_box(painter, QRectF(option.rect), CONTROL_RADIUS, outline="accent", width=2)
            qt.restore()


class ColumnList(QTableWidget):
    """A row a column. A click anywhere in a cell, or Space, changes its box."""

    box_toggled = Signal(str, int)  # the field of a `Choice`, and the column

    def __init__(self) -> None:
        super().__init__(0, len(HEADINGS))
        self.setAccessibleName(tr("Inputs"))
        self.setHorizontalHeaderLabels([tr(heading) for heading in HEADINGS.values()])
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setItemDelegate(_Cells(self))
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.verticalHeader().hide()
        headings = self.horizontalHeader()
        headings.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        headings.setSectionsClickable(False)
        headings.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, help in enumerate(HELP.values()):
            self.model().setHeaderData(
                place, Qt.Orientation.Horizontal, tr(help), Qt.ItemDataRole.ToolTipRole
            )

    @guarded
    def showEvent(self, event: QEvent) -> None:
        metrics = self.fontMetrics()
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 8)
        for place, heading in list(enumerate(HEADINGS.values()))[1:]:
            self.setColumnWidth(place, metrics.horizontalAdvance(tr(heading)) + 14)

    def show_choice(self, table: Table, choice: Choice) -> None:
        """Tick the boxes. A column has none for what it cannot be, and the response has no row."""
        self.setRowCount(len(table.columns))
        for j, (column, name) in enumerate(zip(table.columns, column_names(table), strict=True)):
            self.setRowHidden(j, j == choice.y)
            is_text, offered = column.kind == "text", (True, column.kind == "number", True)
            for place, field in enumerate(HEADINGS):
                if (item := self.item(j, place)) is None:
                    self.setItem(j, place, item := QTableWidgetItem())
                is_fixed = is_text and field == "category"
                is_on = j in (choice.x if is_fixed else getattr(choice, field))
                has_box = offered[place] and (is_on or not is_fixed)
                state = Check.Checked if is_on else Check.Unchecked
                item.setData(Qt.ItemDataRole.CheckStateRole, state if has_box else None)
                item.setFlags(Flag.ItemIsEnabled if has_box and not is_fixed else Flag.NoItemFlags)
                item.setText("" if place else name[:200])
                spoken = f"{name}: {tr(HEADINGS[field])}" if place else name
                item.setData(Qt.ItemDataRole.AccessibleTextRole, spoken)

    def _toggle(self, item: QTableWidgetItem | None) -> None:
        if item and item.flags() & Flag.ItemIsEnabled:
            self.setCurrentItem(item)
            self.box_toggled.emit(list(HEADINGS)[item.column()], item.row())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._toggle(self.itemAt(event.position().toPoint()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle(self.currentItem())
        elif event.key() in ENTER:
            event.ignore()  # it accepts the dialog
        else:
            super().keyPressEvent(event)
