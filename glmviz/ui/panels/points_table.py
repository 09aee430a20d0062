"""The table of points: selecting, typing, adding and copying rows."""

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QTableView, QWidget

from glmviz.analysis import Job
from glmviz.document import RenderContext
from glmviz.document.io_queue import IoQueue
from glmviz.document.tools import ToolOptions
from glmviz.text import tr
from glmviz.ui.guard import guarded
from glmviz.ui.panels.points_model import Index, PointsModel
from glmviz.ui.widgets.combo_box import ComboBox
from glmviz.ui.widgets.keyboard import ENTER
from glmviz.ui.widgets.number_boxes import TextBox

Key, Modifier, Keys = Qt.Key, Qt.KeyboardModifier, QKeySequence.StandardKey
MAX_LETTERS = 16  # of a name, for which a column is widened


class CellEditor(QStyledItemDelegate):
    """A box for a number, and a list for a class or a level."""

    def createEditor(self, parent: QWidget, option: object, index: Index) -> QWidget:
        model = index.model()
        assert isinstance(model, PointsModel)
        _, title, axis = model.fields[index.column()]
        if not axis.levels:
            return TextBox(parent, frame=False)
        box = ComboBox(parent)
        box.setAccessibleName(title)
        box.addItems(axis.levels)
        box.activated.connect(lambda: self.commitData.emit(box))
        box.activated.connect(lambda: self.closeEditor.emit(box))
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if isinstance(editor, ComboBox):
            editor.setCurrentIndex(index.data(Qt.ItemDataRole.EditRole))
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        value = editor.property("currentIndex" if isinstance(editor, ComboBox) else "text")
        model.setData(index, value)


class PointsTable(QTableView):
    """A table that shows the document's selection, and keeps none of its own.

    Qt holds a selection as runs of rows, and a box on the canvas can select 250,000 runs.
    """

    def __init__(self, context: RenderContext, options: ToolOptions, queue: IoQueue) -> None:
        super().__init__(wordWrap=False, showGrid=False, cornerButtonEnabled=False)
        self.setTabKeyNavigation(False)
        self._context, self.document = context, context.document
        self._options, self._queue = options, queue
        self.points = PointsModel(context)
        self._anchor = 0  # the row from which Shift or a drag extends the selection
        self._sized_for: object = None
        self.setAccessibleName(tr("Points"))
        self.setModel(self.points)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setItemDelegate(CellEditor(self))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setSectionsClickable(False)
        headings = self.horizontalHeader()
        headings.setSectionsClickable(False)
        headings.setTextElideMode(Qt.TextElideMode.ElideRight)
        headings.setStretchLastSection(True)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.document.committing.connect(self._commit)
        self.document.changed.connect(self.refresh)
        self.document.selection_changed.connect(self._refresh_selection)
        context.theme_changed.connect(self.refresh)

    def _commit(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def refresh(self) -> None:
        if not self.isVisible():
            return
        self.points.refresh()
        if (sized_for := (self.points.fields, self.font())) != self._sized_for:
            self._sized_for = sized_for
            self._size_cells()

    def _size_cells(self) -> None:
        """Make cells wide enough for any number, since one cut short would lose its exponent."""
        metrics = self.fontMetrics()
        for column, (holds, title, axis) in enumerate(self.points.fields):
            texts = [title[:MAX_LETTERS], *(name[:MAX_LETTERS] for name in axis.levels)]
            if holds != "test" and not axis.levels:
                texts.append("2000-00-00 00:00:00" if axis.is_date else "-0.00000e+00")
            self.setColumnWidth(column, max(map(metrics.horizontalAdvance, texts)) + 12)
        self.verticalHeader().setDefaultSectionSize(metrics.height() + 8)

    def _refresh_selection(self) -> None:
        self.refresh()
        self.viewport().update()
        if self.isVisible() and len(rows := self.document.selection) and not self.hasFocus():
            self._anchor = int(rows[0])
            self.setCurrentIndex(self.points.index(self._anchor, 0))

    @guarded
    def showEvent(self, event: QEvent) -> None:
        self._refresh_selection()

    def _select(self, row: int, extends: bool = False, toggles: bool = False) -> None:
        if not extends or self._anchor >= self.points.rowCount():
            self._anchor = row
        rows = np.arange(min(self._anchor, row), max(self._anchor, row) + 1)
        if toggles:
            is_selected = self.points.is_selected.copy()
            is_selected[rows] = extends or not is_selected[row]
            rows = is_selected.nonzero()[0]
        self.document.select(rows)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        keys = event.modifiers()
        if (row := (cell := self.indexAt(event.position().toPoint())).row()) >= 0:
            self.setCurrentIndex(cell)  # Qt leaves it behind on a click in a check box
            self._select(row, Modifier.ShiftModifier in keys, Modifier.ControlModifier in keys)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        row, keys = self.rowAt(round(event.position().y())), event.modifiers()
        if event.buttons() and row not in (-1, self._anchor):
            self._select(row, extends=True, toggles=Modifier.ControlModifier in keys)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            starts_number = event.text() and event.text() in "0123456789+-−.,"
            column = max(self.currentIndex().column(), 0)
            if event.matches(Keys.Copy) or (starts_number and self.points.is_number(column)):
                event.accept()  # or the window would take it for a class, or for zooming
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        before = self.currentIndex()
        if event.matches(Keys.Copy):
            self.copy()
        elif event.key() == Key.Key_Escape:
            event.ignore()
            return
        elif event.key() in ENTER:
            if before.flags() & Qt.ItemFlag.ItemIsEditable and not self.indexWidget(before):
                self.edit(before)
        else:
            super().keyPressEvent(event)
        if (row := self.currentIndex().row()) not in (-1, before.row()):
            self._select(row, extends=Modifier.ShiftModifier in event.modifiers())
        event.accept()  # or an arrow at the table's edge would nudge the points

    def add_row(self) -> None:
        """Add a point in the middle of the viewport, and start editing it."""
        viewport = self._context.transform.viewport
        axes = viewport.horizontal, viewport.vertical
        middle = [round(centre, 1 - int(np.log10(half) // 1)) + 0.0 for centre, half in axes]
        with self.document.reporting_errors():
            self.document.edit(
                self._options.add_points(self.document.scene, *middle), tr("Add point")
            )
            self._select(self.points.rowCount() - 1)
            self.setFocus()
            self.setCurrentIndex(self.points.index(self._anchor, 0))
            self.edit(self.currentIndex())

    def copy(self) -> None:
        """Copy the selected rows, or else all of them, for a spreadsheet."""
        from glmviz.files.csv_export import points_table

        scene, rows = self.document.scene, self.document.selection
        job = Job(points_table, scene, rows if len(rows) else None, "\t")
        put, is_small = QGuiApplication.clipboard().setText, (len(rows) or len(scene.points)) < 5000
        self._queue.run(job, put, self.document.message.emit, is_small, tr("Copying…"))
