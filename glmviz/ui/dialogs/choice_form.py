"""The controls that say what to fit to a table: the model, and its columns."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QSizePolicy, QWidget

from glmviz.document import RenderContext
from glmviz.fitting import KINDS
from glmviz.tables import Choice, Table
from glmviz.tables.weighting import Role
from glmviz.text import tr, tr_noop, tr_plural
from glmviz.ui.dialogs import table_choices
from glmviz.ui.dialogs.column_list import ColumnList
from glmviz.ui.dialogs.table_preview import column_names
from glmviz.ui.widgets.buttons import Button
from glmviz.ui.widgets.card import Card
from glmviz.ui.widgets.combo_box import ComboBox
from glmviz.ui.widgets.labels import Heading, Label
from glmviz.ui.widgets.layouts import Panel, hbox, vbox

LABELS = {
    "model": tr_noop("Model"),
    "y": tr_noop("Response"),
    "role": tr_noop("Rows"),
    "weights": tr_noop("Error bars"),
}
ROLES: dict[Role | None, str] = {
    None: tr_noop("All count the same"),
    "sd": tr_noop("Have error bars"),
    "trials": tr_noop("Are successes out of trials"),
    "exposure": tr_noop("Are counts over an exposure"),
}
ROLE_COLUMNS: dict[Role, str] = {
    "sd": tr_noop("Error bars"),
    "trials": tr_noop("Trials"),
    "exposure": tr_noop("Exposure"),
}


class ChoiceForm(Panel):
    changed = Signal(object)  # a `Change`, which may read the table and so belongs on a worker

    def __init__(self, parent: QWidget, context: RenderContext) -> None:
        super().__init__(parent)
        self.boxes = {key: ComboBox() for key in LABELS}
        self.columns = ColumnList()
        self._form = QFormLayout(horizontalSpacing=8, verticalSpacing=6)
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for key, box in self.boxes.items():
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.setAccessibleName(tr(LABELS[key]))
            self._form.addRow(tr(LABELS[key]), box)
        self.boxes["model"].set_items({k: kind.label for k, kind in KINDS.items()})
        self.boxes["role"].set_items({role: tr(text) for role, text in ROLES.items()})
        self._form.setRowVisible(self.boxes["weights"], False)
        changes: dict[str, Callable[[Table, Choice, Any], Choice]] = {
            "model": table_choices.with_model,
            "y": table_choices.with_response,
            "role": table_choices.with_role,
            "weights": table_choices.with_weights,
        }
        for key, change in changes.items():
            self.boxes[key].activated.connect(partial(self._choose, key, change))
        self.columns.box_toggled.connect(
            lambda field, j: self.changed.emit(lambda _, old: table_choices.toggled(old, field, j))
        )
        self.all, self.none = Button(tr("All numbers"), "chip"), Button(tr("None"), "chip")
        self.all.clicked.connect(lambda: self.changed.emit(table_choices.with_every_number))
        self.none.clicked.connect(lambda: self.changed.emit(table_choices.without_inputs))
        self.count = Label("", "secondary")
        (card := Card(context)).setLayout(hbox(self.columns))
        buttons = hbox(self.count, self.all, self.none, stretch=self.count, spacing=4)
        self.setLayout(
            vbox(Heading(tr("What to fit")), self._form, card, buttons, stretch=card, spacing=8)
        )

    def _name(self, key: str, label: str) -> None:
        self._form.labelForField(self.boxes[key]).setProperty("text", label)
        self.boxes[key].setAccessibleName(label)

    def _choose(self, key: str, change: Callable[[Table, Choice, Any], Choice], _: int) -> None:
        value = self.boxes[key].currentData()
        self.changed.emit(lambda table, choice: change(table, choice, value))

    def show_choice(self, table: Table, choice: Choice) -> None:
        role, weights = choice.weights or (None, None)
        names = dict(enumerate(column_names(table)))
        self.boxes["y"].set_items(names)
        self.boxes["weights"].set_items(names if role else {})
        for key, value in {"model": choice.model, "y": choice.y, "weights": weights}.items():
            self.boxes[key].set_value(value)
        self.boxes["role"].setCurrentIndex(list(ROLES).index(role))
        self._form.setRowVisible(self.boxes["weights"], role is not None)
        if role:
            self._name("weights", tr(ROLE_COLUMNS[role]))
        is_class = KINDS[choice.model].is_classifier
        self._name(
            "y",
            tr("Successes") if role == "trials" else tr("Class") if is_class else tr("Response"),
        )
        self.columns.show_choice(table, choice)
        self.count.setText(tr_plural("{count:,} input", "{count:,} inputs", len(choice.x)))
