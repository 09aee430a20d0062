"""Shows what a table will become, and lets the user change how it is read."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6 import QtWidgets
from PySide6.QtCore import QSize, Qt

from glmviz.analysis import Job
from glmviz.document import RenderContext
from glmviz.document.io_queue import IoQueue
from glmviz.files.importing import Imported
from glmviz.fitting import KINDS
from glmviz.plots.blocks import Block
from glmviz.plots.chart import Chart, ChartAxis
from glmviz.plots.marks import NO_CLASS, Mark, Symbols
from glmviz.plots.viewport import axis_title
from glmviz.scene.scene import MARGIN, Axis
from glmviz.tables import Choice
from glmviz.ui.dialogs import table_preview
from glmviz.ui.dialogs.prompts import set_up_dialog
from glmviz.ui.dialogs.table_preview import Accept, Preview, TableInput
from glmviz.ui.painting.style import qcolor
from glmviz.ui.widgets.bars import busy_indicator
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.card import Card
from glmviz.ui.widgets.combo_box import ComboBox
from glmviz.ui.widgets.labels import Heading
from glmviz.ui.widgets.layouts import hbox
from glmviz.ui.widgets.number_boxes import SpinBox, TextBox
from glmviz.ui.widgets.painted import scaled

Button = QtWidgets.QDialogButtonBox.StandardButton
SIZE, MAX_COLUMNS_SHOWN = QSize(900, 620), 50
MODELS = [(kind, inputs) for kind, about in KINDS.items() for inputs in about.labels]
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (1252)",
    "cp1250": "Central European (1250)",
    "cp1251": "Cyrillic (1251)",
    "cp1253": "Greek (1253)",
    "cp1254": "Turkish (1254)",
    "mac-roman": "Mac Roman",
    "cp949": "Korean (949)",
    "cp932": "Japanese (932)",
    "gb18030": "Chinese (GB 18030)",
    "cp950": "Chinese (Big5)",
}
DELIMITERS = {",": "Comma", ";": "Semicolon", "\t": "Tab", " ": "Spaces", "|": "Bar"}
OVERRIDES: dict[str, tuple[str, dict[Any, str]]] = {  # the reader's keyword: a label, and choices
    "encoding": ("Encoding", ENCODINGS),
    "delimiter": ("Delimiter", DELIMITERS),
    "decimal": ("Decimal mark", {".": "Point: 1,234.5", ",": "Comma: 1.234,5"}),
    "day_first": ("Dates", {True: "Day first", False: "Month first"}),
}


def _split_codes(text: str) -> tuple[str, ...]:
    """The codes between spaces. One with a space in it is quoted."""
    try:
        return tuple(shlex.split(text))
    except ValueError:  # the closing quotation mark is still to be typed
        return tuple(text.split())


def _axis(axis: Axis, low: float, high: float) -> ChartAxis:
    kind = "date" if axis.is_date else "number"
    return ChartAxis(axis_title(axis.name, axis), (low, high), kind=kind)


def _chart(preview: Preview) -> list[Block]:
    if preview.imported is None:
        return []
    scene, points = preview.imported.scene, preview.plotted
    names, limits = scene.names, scene.frame.grown(MARGIN)
    horizontal = _axis(names.horizontal, limits.left, limits.right)
    vertical = _axis(names.vertical, limits.bottom, limits.top)
    styles = points.label if scene.model.has_two_inputs else NO_CLASS
    marks: list[Mark] = [Symbols(styles, points.x, points.y)]
    if scene.model.has_two_inputs:
        marks += [Symbols(label, label=name) for label, name in enumerate(names.classes)]
    elif scene.model.is_classifier:
        vertical = vertical._replace(ticks=tuple(enumerate(name[:16] for name in names.levels)))
    title = f"{len(points):,} of the points, at random" if len(points) < len(scene.points) else ""
    return [Chart(marks, horizontal, vertical, title)]


class TableDialog(QtWidgets.QDialog):
    def __init__(
        self,
        parent: QtWidgets.QWidget,
        context: RenderContext,
        queue: IoQueue,
        origin: TableInput | None,
        before: Imported | None,
        accept: Accept,
    ) -> None:
        """With `before`, its table is used again. With no `origin` it cannot be read afresh."""
        super().__init__(parent)
        self.origin, self._queue, self._accept = origin, queue, accept
        self.preview: Preview | None = None
        self._before: Preview | None = None  # the last one shown, while the table is read again
        self.boxes: dict[str, ComboBox] = {}
        self._notes, self._has_points = "", False
        title = "Choose columns" if before or not origin else f"Read {origin.name}"
        set_up_dialog(self, parent, title)
        self._theme = context.theme
        self.block_widget = BlockWidget(context)
        self.form = QtWidgets.QFormLayout(horizontalSpacing=8, verticalSpacing=8)
        self._build_form()
        self._lay_out(context)
        size = SIZE.scaled(parent.size() * 0.9, Qt.AspectRatioMode.KeepAspectRatio)
        self.resize(size.boundedTo(SIZE * self._theme.scale))
        self.finished.connect(self._queue.cancel_current)
        self.accepted.connect(self._deliver)
        if before and before.table and before.choice:
            self._compute(Job(table_preview.of_choice, before.table, before.choice))
        else:
            self._compute(Job(table_preview.of_input, origin, None))

    def _deliver(self) -> None:
        if self.preview and self.preview.imported:
            self._accept(self.preview.imported, self.origin)

    def _build_form(self) -> None:
        self.form.addRow(Heading("What to fit"))
        self._add_box("sheet", "Sheet", self._read_again)
        models = self._add_box("model", "Model", self._change_model)
        models.addItems([KINDS[kind].labels[inputs] for kind, inputs in MODELS])
        for key, label in (("x", "Horizontal axis"), ("x2", "Vertical axis"), ("y", "Response")):
            self._add_box(key, label, self._change_columns)
        self.form.setRowVisible(self.boxes["sheet"], False)
        self.form.setRowVisible(self.boxes["x2"], False)
        if self.origin is not None:
            self._add_overrides(self.origin)

    def _add_overrides(self, origin: TableInput) -> None:
        self.form.addRow(hbox(Heading("How to read it"), margins=(0, 14, 0, 0)))
        values = origin.overrides
        for key, (label, choices) in OVERRIDES.items():
            if key != "encoding" or isinstance(origin.source, Path):
                value, labels = values.get(key), {None: "Automatic", **choices}
                labels.setdefault(value, str(value))  # the command line takes any
                box = self._add_box(key, label, self._read_again)
                box.set_items(labels)
                box.setCurrentIndex(list(labels).index(value))
        self.header = SpinBox(minimum=-1, maximum=200)
        self.header.setKeyboardTracking(False)
        self.header.setSpecialValueText("Automatic")
        self.header.setToolTip("The row that names the columns, or 0 if none does")
        self.header.setValue(values.get("header", -1))
        self.header.valueChanged.connect(self._read_again)
        self.header.lineEdit().textChanged.connect(lambda: self._show_notes())
        self._add_row("Header row", self.header)
        codes = shlex.join(values.get("missing", ()))
        self.missing = TextBox(codes, placeholderText="such as -999")
        self.missing.setToolTip("Values that mark a gap, with spaces between them")
        # As it is typed, so that Enter or a click cannot take the points from before the code.
        self.missing.textEdited.connect(self._read_again)
        self._add_row("Missing-value code", self.missing)

    def _add_box(self, key: str, label: str, chosen: Callable[[], None]) -> ComboBox:
        box = self.boxes[key] = ComboBox()
        box.set_width(196)
        box.activated.connect(lambda _: chosen())
        self._add_row(label, box)
        return box

    def _add_row(self, label: str, control: QtWidgets.QWidget) -> None:
        control.setAccessibleName(label)
        self.form.addRow(label, control)

    def _lay_out(self, context: RenderContext) -> None:
        self.cells = QtWidgets.QTableWidget()
        self.cells.setTabKeyNavigation(False)
        self.cells.setWordWrap(False)
        self.cells.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.cells.setEditTriggers(QtWidgets.QTableWidget.EditTrigger.NoEditTriggers)
        self.cells.setSelectionMode(QtWidgets.QTableWidget.SelectionMode.NoSelection)
        self.cells.verticalHeader().setDefaultSectionSize(scaled(self, 24))
        self.cells.horizontalHeader().setMaximumSectionSize(round(220 * self._theme.scale))
        self.notes = QtWidgets.QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notes.setFixedHeight(scaled(self, 76))
        names = {self.cells: "First rows", self.block_widget: "Plot", self.notes: "What was read"}
        for widget, name in names.items():
            widget.setAccessibleName(name)
        self.busy = busy_indicator()
        self.buttons = QtWidgets.QDialogButtonBox(Button.Ok | Button.Cancel, self)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.ok = self.buttons.button(Button.Ok)
        self.ok.setText("Use these points")
        self.ok.setDefault(True)
        grid = QtWidgets.QGridLayout(self)
        grid.setHorizontalSpacing(14)
        grid.addLayout(self.form, 0, 0, 2, 1, Qt.AlignmentFlag.AlignTop)
        for row, contents in enumerate((self.cells, self.block_widget)):
            (card := Card(context)).setLayout(hbox(contents))
            grid.addWidget(card, row, 1)
        footer = hbox(self.notes, self.busy, stretch=self.notes)
        footer.addWidget(self.buttons, alignment=Qt.AlignmentFlag.AlignBottom)
        grid.addLayout(footer, 2, 0, 1, 2)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(0, 2)
        grid.setRowStretch(1, 3)

    # From the controls to the worker.

    def _read_again(self) -> None:
        assert self.origin is not None
        values = {key: box.currentData() for key, box in self.boxes.items() if key in OVERRIDES}
        values["header"] = self.header.value() if self.header.value() >= 0 else None
        values["missing"] = _split_codes(self.missing.text()) or None
        values["sheet"] = self.boxes["sheet"].currentText() or None
        overrides = {key: value for key, value in values.items() if value is not None}
        self.origin = replace(self.origin, overrides=overrides)
        self._before = self.preview or self._before
        self.preview = None  # its columns may be about to change
        self._compute(Job(table_preview.of_input, self.origin, self._before))

    def _change_model(self) -> None:
        if shown := self.preview:
            kind, inputs = MODELS[self.boxes["model"].currentIndex()]
            is_text = shown.table.columns[shown.choice.y].kind == "text"
            has_same_task = KINDS[kind].task == KINDS[shown.choice.model].task
            suits_response = has_same_task or (is_text and KINDS[kind].is_classifier)
            if inputs == len(shown.choice.x) and suits_response:
                self._change_columns()
            else:
                self._compute(Job(table_preview.of_model, shown.table, kind, inputs, shown.choice))

    def _change_columns(self) -> None:
        if self.preview:
            kind, inputs = MODELS[self.boxes["model"].currentIndex()]
            x, x2, y = (self.boxes[key].currentIndex() for key in ("x", "x2", "y"))
            choice = Choice((x, x2)[:inputs], y, kind)
            self._compute(Job(table_preview.of_choice, self.preview.table, choice))

    def _compute(self, job: Job) -> None:
        self._queue.cancel_current()
        self._set_notes("Reading…")
        self.busy.show()
        self._queue.run(job, self._show, self._show_failure)

    # From the worker to the controls.

    def _set_notes(self, notes: str, has_points: bool = False) -> None:
        self._notes, self._has_points = notes, has_points
        self.busy.hide()
        self._show_notes()

    def _show_notes(self) -> None:
        """Show the notes; or, if the header row is invalid, show why and disable the button."""
        problem = self.header.problem_with(self.header.text()) if self.origin else ""
        self.notes.setPlainText(problem or self._notes)
        self.ok.setEnabled(self._has_points and not problem)

    def _show_failure(self, reason: str) -> None:
        self._set_notes(reason)
        self.block_widget.show_blocks([])
        self.cells.setRowCount(0)
        self.cells.setColumnCount(0)
        for key in ("model", "x", "x2", "y"):
            self.boxes[key].setEnabled(False)

    def _show(self, preview: Preview) -> None:
        is_new = self.preview is None
        self.preview = preview
        self._set_notes("\n".join(preview.notes), preview.imported is not None)
        self.block_widget.show_blocks(_chart(preview))
        self._show_choice(preview, is_new)
        self._show_rows(preview)

    def _show_choice(self, preview: Preview, is_new: bool) -> None:
        table, choice, boxes = preview.table, preview.choice, self.boxes
        indices = {"x": choice.x[0], "x2": choice.x[-1], "y": choice.y}
        if is_new:
            names = table_preview.column_names(table)
            for key, texts in (("sheet", list(table.sheets)), *((key, names) for key in indices)):
                boxes[key].clear()
                boxes[key].addItems(texts)
            boxes["sheet"].setCurrentText(table.sheet or "")
        indices["model"] = MODELS.index((choice.model, len(choice.x)))
        for key, index in indices.items():
            boxes[key].setCurrentIndex(index)
            boxes[key].setEnabled(True)
        self.form.setRowVisible(boxes["sheet"], len(table.sheets) > 1 and self.origin is not None)
        self.form.setRowVisible(boxes["x2"], len(choice.x) == 2)
        for key in boxes.keys() & {"encoding", "delimiter"}:
            self.form.setRowVisible(boxes[key], not table.sheets)
        role = "Class" if KINDS[choice.model].is_classifier else "Response"
        self.form.labelForField(boxes["y"]).setProperty("text", role)
        boxes["y"].setAccessibleName(role)

    def _show_rows(self, preview: Preview) -> None:
        names = table_preview.column_names(preview.table)
        chosen = {*preview.choice.x, preview.choice.y}
        shown = sorted({*range(min(len(names), MAX_COLUMNS_SHOWN)), *chosen})
        self.cells.setRowCount(len(preview.rows))
        self.cells.setColumnCount(len(shown))
        self.cells.setHorizontalHeaderLabels([names[j][:200] for j in shown])
        for i, row in enumerate(preview.rows):
            for index, j in enumerate(shown):
                item = QtWidgets.QTableWidgetItem(row[j][:200])
                if j in chosen:
                    item.setBackground(qcolor(self._theme, "tint"))
                self.cells.setItem(i, index, item)
        self.cells.resizeColumnsToContents()
