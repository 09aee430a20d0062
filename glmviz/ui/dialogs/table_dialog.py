"""Shows what a table will become, and lets the user change how it is read."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from glmviz.analysis.job import Job
from glmviz.document.io_queue import IoQueue
from glmviz.document.render_context import RenderContext
from glmviz.files.importing import Imported
from glmviz.fitting.registry import KINDS
from glmviz.tables import Choice
from glmviz.ui.dialogs import table_preview
from glmviz.ui.dialogs.prompts import set_up_dialog
from glmviz.ui.dialogs.table_preview import Origin, Preview
from glmviz.ui.dialogs.table_preview_chart import chart_of
from glmviz.ui.painting.style import qcolor, qfont
from glmviz.ui.widgets.bars import busy_indicator
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.controls import ComboBox
from glmviz.ui.widgets.number_boxes import SpinBox, TextBox

Button = QDialogButtonBox.StandardButton
MAX_COLUMNS_SHOWN = 50
MODELS = [(kind, inputs) for kind, about in KINDS.items() for inputs in about.labels]
OVERRIDES: dict[str, tuple[str, dict[str, Any]]] = {  # keyword: label, choices
    "encoding": (
        "Encoding",
        {
            "UTF-8": "utf-8",
            "UTF-16": "utf-16",
            "Western (1252)": "cp1252",
            "Central European (1250)": "cp1250",
            "Cyrillic (1251)": "cp1251",
            "Greek (1253)": "cp1253",
            "Turkish (1254)": "cp1254",
            "Mac Roman": "mac-roman",
            "Korean (949)": "cp949",
            "Japanese (932)": "cp932",
            "Chinese (GB 18030)": "gb18030",
            "Chinese (Big5)": "cp950",
        },
    ),
    "delimiter": (
        "Delimiter",
        {"Comma": ",", "Semicolon": ";", "Tab": "\t", "Spaces": " ", "Bar": "|"},
    ),
    "decimal": ("Decimal mark", {"Point: 1,234.5": ".", "Comma: 1.234,5": ","}),
    "day_first": ("Dates", {"Day first": True, "Month first": False}),
}


def _split_codes(text: str) -> tuple[str, ...]:
    """The codes between spaces. One with a space in it is quoted."""
    try:
        return tuple(shlex.split(text))
    except ValueError:  # the closing quotation mark is still to be typed
        return tuple(text.split())


class TableDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        context: RenderContext,
        queue: IoQueue,
        origin: Origin | None,
        before: Imported | None,
        accept: Callable[[Imported, Origin | None], object],
    ) -> None:
        """With `before`, its table is used again. With no `origin` it cannot be read afresh."""
        super().__init__(parent)
        self.origin, self._queue, self._accept = origin, queue, accept
        self.preview: Preview | None = None
        self._before: Preview | None = None  # the last one shown, while the table is read again
        self.boxes: dict[str, QComboBox] = {}
        self._notes, self._has_points = "", False
        title = "Choose columns" if before or not origin else f"Read {origin.name}"
        set_up_dialog(self, parent, title)
        self._theme = context.theme
        self.block_widget = BlockWidget(context)
        self._labels: dict[QWidget, QLabel] = {}
        self.form, grid = QGridLayout(), QGridLayout(self)
        grid.addLayout(self.form, 0, 0, 2, 1, Qt.AlignmentFlag.AlignTop)
        self._build_form()
        self._lay_out(grid)
        size = self.size().scaled(parent.size() * 0.9, Qt.AspectRatioMode.KeepAspectRatio)
        self.resize(size.boundedTo(self.size() * self._theme.scale))
        self.finished.connect(self._queue.cancel_current)
        self.accepted.connect(self._deliver)
        if before and before.table and before.choice:
            self._compute(Job(table_preview.of_choice, before.table, before.choice))
        else:
            self._compute(Job(table_preview.of_origin, origin, None))

    def _deliver(self) -> None:
        if self.preview and self.preview.imported:
            self._accept(self.preview.imported, self.origin)

    def _build_form(self) -> None:
        self.form.setSpacing(8)
        self._add_box("sheet", "Sheet", self._read_again)
        self._add_box("model", "Model", self._change_model).addItems(
            [KINDS[kind].labels[inputs] for kind, inputs in MODELS]
        )
        for key, label in (("x", "Horizontal axis"), ("x2", "Vertical axis"), ("y", "Response")):
            self._add_box(key, label, self._change_columns)
        self._show_row(self.boxes["sheet"], False)
        self._show_row(self.boxes["x2"], False)
        if self.origin is not None:
            self._add_overrides(self.origin)

    def _add_overrides(self, origin: Origin) -> None:
        heading = QLabel("How to read it")
        heading.setFont(qfont(self._theme, bold=True))
        heading.setContentsMargins(0, 14, 0, 0)
        self.form.addWidget(heading, self.form.rowCount(), 0, 1, 2)
        given = origin.overrides
        for key, (label, choices) in OVERRIDES.items():
            if key != "encoding" or isinstance(origin.source, Path):
                box, offered = self._add_box(key, label, self._read_again), {"Automatic": None}
                offered |= choices
                if given.get(key) not in offered.values():  # the command line takes any
                    offered[given[key]] = given[key]
                for text, value in offered.items():
                    box.addItem(text, value)
                box.setCurrentIndex(list(offered.values()).index(given.get(key)))
        self.header = SpinBox(minimum=-1, maximum=200)
        self.header.setKeyboardTracking(False)
        self.header.setSpecialValueText("Automatic")
        self.header.setToolTip("The row that names the columns, or 0 if none does")
        self.header.setValue(given.get("header", -1))
        self.header.valueChanged.connect(self._read_again)
        self.header.lineEdit().textChanged.connect(lambda: self._show_notes())
        self._add_row("Header row", self.header)
        self.missing = TextBox(shlex.join(given.get("missing", ())))
        self.missing.setPlaceholderText("such as -999")
        self.missing.setToolTip("Values that mark a gap, with spaces between them")
        # As it is typed, so that Enter or a click cannot take the points from before the code.
        self.missing.textEdited.connect(self._read_again)
        self._add_row("Missing-value code", self.missing)

    def _add_box(self, key: str, label: str, chosen: Callable[[], None]) -> QComboBox:
        box = self.boxes[key] = ComboBox(minimumContentsLength=16, maxVisibleItems=20)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.activated.connect(lambda _: chosen())
        self._add_row(label, box)
        return box

    def _add_row(self, label: str, control: QWidget) -> None:
        control.setAccessibleName(label)
        row, self._labels[control] = self.form.rowCount(), QLabel(label)
        self.form.addWidget(self._labels[control], row, 0)
        self.form.addWidget(control, row, 1)

    def _show_row(self, control: QWidget, is_shown: bool) -> None:
        for widget in (control, self._labels[control]):
            widget.setVisible(is_shown)

    def _lay_out(self, grid: QGridLayout) -> None:
        self.rows = QTableWidget()
        self.rows.setTabKeyNavigation(False)
        self.rows.setWordWrap(False)
        self.rows.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.rows.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.rows.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.rows.horizontalHeader().setMaximumSectionSize(round(220 * self._theme.scale))
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notes.setFixedHeight(5 * self.fontMetrics().lineSpacing() + 12)
        names = {self.rows: "First rows", self.block_widget: "Plot", self.notes: "What was read"}
        for widget, name in names.items():
            widget.setAccessibleName(name)
        self.busy = busy_indicator()
        self.buttons = QDialogButtonBox(Button.Ok | Button.Cancel)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.ok = self.buttons.button(Button.Ok)
        self.ok.setText("Use these points")
        self.ok.setDefault(True)
        foot = QHBoxLayout()
        foot.addWidget(self.busy)
        foot.addWidget(self.buttons)
        grid.setHorizontalSpacing(14)
        grid.addWidget(self.rows, 0, 1)
        grid.addWidget(self.block_widget, 1, 1)
        grid.addWidget(self.notes, 2, 0, 1, 2)
        grid.addLayout(foot, 3, 0, 1, 2)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(0, 2)
        grid.setRowStretch(1, 3)
        self.resize(900, 620)

    # From the controls to the worker.

    def _read_again(self) -> None:
        assert self.origin is not None
        given = {key: box.currentData() for key, box in self.boxes.items() if key in OVERRIDES}
        given["header"] = self.header.value() if self.header.value() >= 0 else None
        given["missing"] = _split_codes(self.missing.text()) or None
        given["sheet"] = self.boxes["sheet"].currentText() or None
        overrides = {key: value for key, value in given.items() if value is not None}
        self.origin = replace(self.origin, overrides=overrides)
        self._before = self.preview or self._before
        self.preview = None  # its columns may be about to change
        self._compute(Job(table_preview.of_origin, self.origin, self._before))

    def _change_model(self) -> None:
        if shown := self.preview:
            kind, inputs = MODELS[self.boxes["model"].currentIndex()]
            is_alike = KINDS[kind].is_classifier == KINDS[shown.choice.model].is_classifier
            fits_text = (
                KINDS[kind].is_classifier and shown.table.columns[shown.choice.y].kind == "text"
            )
            if inputs == len(shown.choice.x) and (is_alike or fits_text):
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
        self.busy.show()
        self._set_notes("Reading…")
        self._queue.run(job, self._show, self._show_failure)

    # From the worker to the controls.

    def _set_notes(self, notes: str, has_points: bool = False) -> None:
        self._notes, self._has_points = notes, has_points
        self._show_notes()

    def _show_notes(self) -> None:
        """Show the notes; or, if the header row is invalid, show why and disable the button."""
        problem = self.header.problem_with(self.header.text()) if self.origin else ""
        self.notes.setPlainText(problem or self._notes)
        self.ok.setEnabled(self._has_points and not problem)

    def _show_failure(self, reason: str) -> None:
        self.busy.hide()
        self._set_notes(reason)
        self.block_widget.show_blocks([])
        self.rows.setRowCount(0)
        self.rows.setColumnCount(0)
        for key in ("model", "x", "x2", "y"):
            self.boxes[key].setEnabled(False)

    def _show(self, found: Preview) -> None:
        is_new = self.preview is None
        self.preview = found
        self.busy.hide()
        self._set_notes("\n".join(found.notes), found.imported is not None)
        self.block_widget.show_blocks(chart_of(found))
        self._show_choice(found, is_new)
        self._show_rows(found)

    def _show_choice(self, found: Preview, is_new: bool) -> None:
        table, choice, boxes = found.table, found.choice, self.boxes
        places = {"x": choice.x[0], "x2": choice.x[-1], "y": choice.y}
        if is_new:
            names = table_preview.column_names(table)
            for key, texts in (("sheet", list(table.sheets)), *((key, names) for key in places)):
                boxes[key].clear()
                boxes[key].addItems(texts)
            boxes["sheet"].setCurrentText(table.sheet or "")
        places["model"] = MODELS.index((choice.model, len(choice.x)))
        for key, place in places.items():
            boxes[key].setCurrentIndex(place)
            boxes[key].setEnabled(True)
        self._show_row(boxes["sheet"], len(table.sheets) > 1 and self.origin is not None)
        self._show_row(boxes["x2"], len(choice.x) == 2)
        for key in boxes.keys() & {"encoding", "delimiter"}:
            self._show_row(boxes[key], not table.sheets)
        role = "Class" if KINDS[choice.model].is_classifier else "Response"
        self._labels[boxes["y"]].setText(role)
        boxes["y"].setAccessibleName(role)

    def _show_rows(self, found: Preview) -> None:
        names, chosen = table_preview.column_names(found.table), {*found.choice.x, found.choice.y}
        shown = sorted({*range(min(len(names), MAX_COLUMNS_SHOWN)), *chosen})
        self.rows.setRowCount(len(found.rows))
        self.rows.setColumnCount(len(shown))
        self.rows.setHorizontalHeaderLabels([names[j][:200] for j in shown])
        for i, row in enumerate(found.rows):
            for place, j in enumerate(shown):
                item = QTableWidgetItem(row[j][:200])
                if j in chosen:
                    item.setBackground(qcolor(self._theme, "accent", 0.16))
                self.rows.setItem(i, place, item)
        self.rows.resizeColumnsToContents()
