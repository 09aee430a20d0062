"""Shows what a table will become, and lets the user change how it is read."""

import shlex
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6 import QtWidgets
from PySide6.QtCore import QSize, Qt

from glmviz.analysis import Job
from glmviz.document import RenderContext
from glmviz.document.io_queue import IoQueue
from glmviz.files.importing import Imported
from glmviz.plots.blocks import Block, Paragraph
from glmviz.plots.chart import Chart
from glmviz.plots.marks import NO_CLASS, Mark, Symbols
from glmviz.plots.theme import SMALL
from glmviz.plots.viewport import axis_titles, data_axes
from glmviz.scene.columns import input_values
from glmviz.text import tr, tr_noop
from glmviz.text.wrapping import with_whole_words
from glmviz.ui.dialogs import table_preview
from glmviz.ui.dialogs.choice_form import ChoiceForm
from glmviz.ui.dialogs.prompts import set_up_dialog
from glmviz.ui.dialogs.table_preview import Accept, Change, Preview, TableInput
from glmviz.ui.painting.style import qcolor
from glmviz.ui.widgets.bars import busy_indicator
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.card import Card
from glmviz.ui.widgets.combo_box import ComboBox
from glmviz.ui.widgets.labels import Heading, Label
from glmviz.ui.widgets.layouts import FlowLayout, hbox, vbox
from glmviz.ui.widgets.number_boxes import SpinBox, TextBox
from glmviz.ui.widgets.painted import scaled

Button = QtWidgets.QDialogButtonBox.StandardButton
SIZE, MAX_COLUMNS_SHOWN, NOTE_LINES = QSize(1070, 640), 50, 4
FORM_WIDTH, OPTION_WIDTH = 310, 110  # pixels, before the theme's scale
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": tr_noop("Western (1252)"),
    "cp1250": tr_noop("Central European (1250)"),
    "cp1251": tr_noop("Cyrillic (1251)"),
    "cp1253": tr_noop("Greek (1253)"),
    "cp1254": tr_noop("Turkish (1254)"),
    "mac-roman": "Mac Roman",
    "cp949": tr_noop("Korean (949)"),
    "cp932": tr_noop("Japanese (932)"),
    "gb18030": tr_noop("Chinese (GB 18030)"),
    "cp950": tr_noop("Chinese (Big5)"),
}
DELIMITERS = {
    ",": tr_noop("Comma"),
    ";": tr_noop("Semicolon"),
    "\t": tr_noop("Tab"),
    " ": tr_noop("Spaces"),
    "|": tr_noop("Bar"),
}
OVERRIDES: dict[str, tuple[str, dict[Any, str]]] = {  # the reader's keyword: a label, and choices
    "encoding": (tr_noop("Encoding"), ENCODINGS),
    "delimiter": (tr_noop("Delimiter"), DELIMITERS),
    "decimal": (
        tr_noop("Decimal mark"),
        {".": tr_noop("Point: 1,234.5"), ",": tr_noop("Comma: 1.234,5")},
    ),
    "day_first": (tr_noop("Dates"), {True: tr_noop("Day first"), False: tr_noop("Month first")}),
}


def _split_codes(text: str) -> tuple[str, ...]:
    """The codes between spaces. One with a space in it is quoted."""
    try:
        return tuple(shlex.split(text))
    except ValueError:  # the closing quotation mark is still to be typed
        return tuple(text.split())


def _chart(preview: Preview) -> list[Block]:
    """The points as the canvas will show them; or else why there are none."""
    if preview.imported is None or (scene := preview.plotted) is None:
        return _refusal(preview.notes[0])
    points, names = scene.points, scene.names
    axes = zip(data_axes(names, scene.model, scene.view), axis_titles(scene), strict=True)
    horizontal, vertical = (axis._replace(label=title) for axis, title in axes)
    styles, keyed = (points.label, names.classes) if scene.has_labels else (NO_CLASS, ())
    if (number := scene.colour_by) is not None:
        styles, keyed = input_values(scene)[number].astype("u1"), scene.inputs[number].axis.levels
    marks: list[Mark] = [Symbols(styles, points.x, points.y)]
    marks += [Symbols(style, label=name) for style, name in enumerate(keyed)]
    if scene.has_classes and not scene.has_labels:
        vertical = vertical._replace(ticks=tuple(enumerate(name[:16] for name in names.levels)))
    is_sample = len(points) < len(preview.imported.scene.points)
    title = tr("{count:,} of the points, at random", count=len(points)) if is_sample else ""
    return [Chart(marks, horizontal, vertical, title)]


def _refusal(reason: str) -> list[Block]:
    return [Paragraph(reason, "wrong")]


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
        self._changes: list[Change] = []  # to the preview's choice, while they are worked out
        self._scene, self.form = context.document.scene, ChoiceForm(self, context)
        self.form.changed.connect(self._change_choice)
        self.boxes = dict(self.form.boxes)
        self._options: dict[str, QtWidgets.QWidget] = {}  # how to read it, each under its name
        self._notes, self._has_points = "", False
        title = tr("Choose columns") if before or not origin else origin.title
        set_up_dialog(self, parent, title)
        self._theme = context.theme
        self.block_widget = BlockWidget(context)
        self._option_row = FlowLayout(spacing=6, row_spacing=6)
        if origin is not None:
            self._add_overrides(origin)
        self._lay_out(context)
        size = SIZE.scaled(parent.size() * 0.9, Qt.AspectRatioMode.KeepAspectRatio)
        self.resize(size.boundedTo(SIZE * self._theme.scale))
        self.finished.connect(self._queue.cancel_current)
        self.accepted.connect(self._deliver)
        if before and before.table and before.choice:
            self._compute(Job(table_preview.of_choice, before.table, before.choice))
        else:
            self._compute(Job(table_preview.of_input, origin, None, self._scene))

    def _deliver(self) -> None:
        if self.preview and self.preview.imported:
            self._accept(self.preview.imported, self.origin)

    def _add_overrides(self, origin: TableInput) -> None:
        self._add_box("sheet", tr("Sheet"))
        self._options["sheet"].hide()
        values = origin.overrides
        for key, (label, choices) in OVERRIDES.items():
            if key != "encoding" or isinstance(origin.source, Path):
                value, labels = values.get(key), {None: tr("Automatic")}
                labels |= {each: tr(name) for each, name in choices.items()}
                labels.setdefault(value, str(value))  # the command line takes any
                box = self._add_box(key, tr(label))
                box.set_items(labels)
                box.setCurrentIndex(list(labels).index(value))
        self.header = SpinBox(minimum=-1, maximum=200)
        self.header.setKeyboardTracking(False)
        self.header.setSpecialValueText(tr("Automatic"))
        self.header.setToolTip(tr("The row that names the columns, or 0 if none does"))
        self.header.setValue(values.get("header", -1))
        self.header.valueChanged.connect(self._read_again)
        self.header.lineEdit().textChanged.connect(lambda: self._show_notes())
        self._add_option("header", tr("Header row"), self.header)
        codes = shlex.join(values.get("missing", ()))
        self.missing = TextBox(codes, placeholderText=tr("such as -999"))
        self.missing.setToolTip(tr("Values that mark a gap, with spaces between them"))
        # As it is typed, so that Enter or a click cannot take the points from before the code.
        self.missing.textEdited.connect(self._read_again)
        self._add_option("missing", tr("Missing-value code"), self.missing)

    def _add_box(self, key: str, label: str) -> ComboBox:
        box = self.boxes[key] = ComboBox()
        box.set_width(OPTION_WIDTH)
        box.activated.connect(lambda _: self._read_again())
        self._add_option(key, label, box)
        return box

    def _add_option(self, key: str, label: str, control: QtWidgets.QWidget) -> None:
        control.setAccessibleName(label)
        control.setFixedSize(*(round(side * self._theme.scale) for side in (OPTION_WIDTH, 27)))
        option = self._options[key] = QtWidgets.QWidget(self)
        option.setLayout(vbox(Label(label, "secondary", SMALL), control, spacing=2))
        self._option_row.addWidget(option)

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
        self.notes.document().setDocumentMargin(0)
        self.notes.setFixedHeight(NOTE_LINES * self.fontMetrics().lineSpacing() + 2)
        names = {
            self.cells: tr("First rows"),
            self.block_widget: tr("Plot"),
            self.notes: tr("What was read"),
        }
        for widget, name in names.items():
            widget.setAccessibleName(name)
        self.busy = busy_indicator()
        self.buttons = QtWidgets.QDialogButtonBox(Button.Ok | Button.Cancel, self)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.ok = self.buttons.button(Button.Ok)
        self.ok.setText(tr("Use these points"))
        self.ok.setDefault(True)
        right = vbox(spacing=8)
        if self._options:
            right.addWidget(Heading(tr("How to read it")))
            right.addLayout(self._option_row)
        for share, contents in ((2, self.cells), (3, self.block_widget)):
            (card := Card(context)).setLayout(hbox(contents))
            right.addWidget(card, share)
        self.form.setFixedWidth(round(FORM_WIDTH * self._theme.scale))
        body = hbox(self.form, spacing=16)
        body.addLayout(right, 1)
        footer = hbox(self.notes, self.busy, stretch=self.notes)
        footer.addWidget(self.buttons, alignment=Qt.AlignmentFlag.AlignBottom)
        self.setLayout(vbox(body, footer, margins=(14, 12, 14, 12), spacing=8))

    # From the controls to the worker.

    def _read_again(self) -> None:
        assert self.origin is not None
        values = {key: box.currentData() for key, box in self.boxes.items() if key in OVERRIDES}
        values["header"] = self.header.value() if self.header.value() >= 0 else None
        values["missing"] = _split_codes(self.missing.text()) or None
        values["sheet"] = self.boxes["sheet"].currentData()
        overrides = {key: value for key, value in values.items() if value is not None}
        self.origin = replace(self.origin, overrides=overrides)
        self._before = self.preview or self._before
        self.preview = None  # its columns may be about to change
        self._compute(Job(table_preview.of_input, self.origin, self._before))

    def _change_choice(self, change: Change) -> None:
        """A change that overtakes another is applied after it, so that no click is lost."""
        if shown := self.preview:
            self._changes.append(change)
            self._compute(
                Job(table_preview.of_changes, shown.table, shown.choice, (*self._changes,))
            )

    def _compute(self, job: Job) -> None:
        self._queue.cancel_current()
        self._set_notes(tr("Reading…"))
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
        self.notes.setPlainText(with_whole_words(problem or self._notes))
        self.ok.setEnabled(self._has_points and not problem)

    def _show_failure(self, reason: str) -> None:
        self._changes.clear()
        self._set_notes("")
        self._show_blocks(_refusal(reason), reason)
        self.cells.setRowCount(0)
        self.cells.setColumnCount(0)
        self.form.setEnabled(False)

    def _show(self, preview: Preview) -> None:
        self.preview, table, has_points = preview, preview.table, preview.imported is not None
        self._changes.clear()
        count, *notes = preview.notes  # or with no points the reason, which the plot's place has
        self._set_notes("\n".join([count] * has_points + [" ".join(notes)]).strip(), has_points)
        self._show_blocks(_chart(preview), "" if has_points else preview.notes[0])
        self.form.setEnabled(True)
        self.form.show_choice(table, preview.choice)
        if self.origin:
            self.boxes["sheet"].set_items({sheet: sheet for sheet in table.sheets})
            self.boxes["sheet"].set_value(table.sheet)
            self._options["sheet"].setVisible(len(table.sheets) > 1)
        for key in self._options.keys() & {"encoding", "delimiter"}:
            self._options[key].setVisible(not table.sheets)
        self._show_rows(preview)

    def _show_blocks(self, blocks: list[Block], problem: str) -> None:
        self.block_widget.show_blocks(blocks)
        self.block_widget.setAccessibleDescription(problem)

    def _show_rows(self, preview: Preview) -> None:
        names = table_preview.column_names(preview.table)
        chosen = set(preview.choice.columns)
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
