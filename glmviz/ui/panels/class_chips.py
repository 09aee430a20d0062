"""The chips that choose the class of new points."""

import html
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QWidget

from glmviz.analysis.notation.letters import letters_of
from glmviz.plots.theme import BODY
from glmviz.scene.inputs import rename_class
from glmviz.tables.classes import class_order
from glmviz.tables.limits import MAX_CLASSES
from glmviz.text import Notation, literal, shortened, tr
from glmviz.ui.menus.tools_menu import ToolsMenu, class_key
from glmviz.ui.widgets.buttons import STYLES, Chip
from glmviz.ui.widgets.in_place import NameBox
from glmviz.ui.widgets.layouts import hbox

CLASS_CHIP = STYLES["chip"]._replace(height=26, padding=7, size=BODY)
MAX_LETTERS = 14


class _ClassChip(Chip):
    double_clicked = Signal()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.double_clicked.emit()


class ClassChips(QWidget):
    """A chip for each class, and one for the next. Of two classes, each says which target it is."""

    changed = Signal()  # the chips, and so perhaps their width

    def __init__(self, tools: ToolsMenu, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._tools, self._context = tools, tools.canvas.context
        self.chips: list[Chip] = []
        self._shown: object = None
        self._row = hbox(spacing=4)
        self.setLayout(self._row)
        self._context.state_changed.connect(self._refresh)
        tools.class_chosen.connect(self._refresh)
        self._refresh()

    def _add_chip(self) -> None:
        label, chip = len(self.chips), _ClassChip("", CLASS_CHIP)
        chip.clicked.connect(self._tools.classes[label].trigger)
        chip.clicked.connect(lambda: chip.setChecked(True))  # a second click does not uncheck it
        chip.double_clicked.connect(partial(self.rename, label))
        self._row.addWidget(chip)
        self.chips.append(chip)

    def rename(self, label: int) -> None:
        """Open a box over a class's chip."""
        document, chip = self._context.document, self.chips[label]
        name = document.scene.class_names[label]
        NameBox(document, chip, chip.rect(), name, lambda s, new: rename_class(s, label, new))

    def _two_classes(self) -> tuple[int, ...]:
        """The labels whose targets are 0 and 1, if the model has such targets."""
        state, names = self._context.state, self._context.document.scene.names.every_class()
        if state is None or (state.model.has_likelihood and state.model.family is None):
            return ()
        labels = set(state.snapshot.best.split.labels)
        if len(labels) < 2:  # the next points will probably be of the first two classes
            labels |= {0, 1}
        ordered = sorted(labels, key=lambda label: class_order(names[label]))
        return tuple(ordered) if len(ordered) == 2 else ()

    def _refresh(self) -> None:
        scene, chosen = self._context.document.scene, self._tools.canvas.tool_options.class_label
        count, two = 0, tuple[int, ...]()
        if scene.has_labels:
            count, two = max(1, chosen, *scene.points.labels_present()) + 1, self._two_classes()
        target = letters_of(scene).target
        if (wanted := (count, chosen, two, target, scene.names)) == self._shown:
            return
        self._shown, shown = wanted, min(count + 1, MAX_CLASSES) if count else 0
        while len(self.chips) < shown:
            self._add_chip()
        for label, (chip, name) in enumerate(
            zip(self.chips, scene.names.every_class(), strict=False)
        ):
            text = shortened(" ".join(name.split()), MAX_LETTERS) if label < count else ""
            if label in two:
                value = two.index(label)  # a class that is named by it needs no other name
                named = "" if text == str(value) else f"{literal(text)}: "
                text = Notation(f"{named}${target} = {value}$")
            chip.setText(text)
            chip.set_icon(f"style {label}" if label < count else "plus")
            title = (tr("Class {name}") if label < count else tr("New class {name}")).format(
                name=name
            )
            chip.setAccessibleName(title)
            tip = html.escape(f"{title} ({class_key(label)})")  # Qt reads it as HTML
            chip.setToolTip(f"<span style='white-space: pre'>{tip}</span>")
            chip.setChecked(label == chosen)
            chip.setVisible(label < shown)
        self.setVisible(count > 0)
        self.changed.emit()
