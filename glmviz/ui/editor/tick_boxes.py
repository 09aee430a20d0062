"""A group of tick boxes for names that come and go with the scene."""

from collections.abc import Collection, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from glmviz.text import shortened, spoken
from glmviz.ui.widgets.layouts import FlowLayout

MAX_LABEL = 36  # letters
COLUMN = 146  # pixels: two fit in the form


class TickBoxes(QWidget):
    ticked = Signal(str, bool)

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, QCheckBox] = {}
        self._flow = FlowLayout(spacing=8, row_spacing=7)
        self.setLayout(self._flow)
        self.setContentsMargins(0, 3, 0, 3)

    def show_names(self, labels: Mapping[str, str], chosen: Collection[str]) -> None:
        if list(labels) != list(self.boxes):
            old, self.boxes = self.boxes, {}
            for box in old.values():
                self._flow.removeWidget(box)
            for name in labels:
                self.boxes[name] = old.pop(name) if name in old else self._box(name)
                self._flow.addWidget(self.boxes[name])
                self.boxes[name].show()
            for box in old.values():
                box.hide()
                box.deleteLater()
        for name, box in self.boxes.items():
            box.setText(shortened(spoken(labels[name]), MAX_LABEL).replace("&", "&&"))
            box.setChecked(name in chosen)

    def _box(self, name: str) -> QCheckBox:
        box = QCheckBox()
        box.setMinimumWidth(COLUMN)
        box.clicked.connect(partial(self._tick, name))
        return box

    def _tick(self, name: str) -> None:
        self.ticked.emit(name, self.boxes[name].isChecked())


def toggled(names: tuple[str, ...], name: str, is_on: bool) -> tuple[str, ...]:
    return (*(each for each in names if each != name), *[name] * is_on)
