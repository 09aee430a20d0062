"""The one list of models, in its two groups."""

from typing import cast

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QStandardItem, QStandardItemModel

from glmviz.document import Document
from glmviz.fitting import Model
from glmviz.fitting.registry import KINDS, MULTICLASS
from glmviz.fitting.setting import settings_of
from glmviz.scene import Scene, choices
from glmviz.ui.widgets.controls import Choice

GROUPS = {2: "Classify", 1: "Regress"}  # by the number of inputs
TOO_MANY_CLASSES = f"It takes two classes; {MULTICLASS} takes more"


def _choose(scene: Scene, value: str) -> Scene:
    kind, inputs = value.split()
    return choices.choose_model(scene, kind, int(inputs))


class ModelChoice(Choice):
    def __init__(self, document: Document) -> None:
        super().__init__(document, settings_of(Model)["kind"], _choose)
        self._items = cast(QStandardItemModel, self.box.model())
        with QSignalBlocker(self.box):
            self.box.clear()
            for inputs, group in GROUPS.items():
                heading = QStandardItem(group)
                font = heading.font()
                font.setBold(True)
                heading.setFont(font)
                heading.setEnabled(False)
                self._items.appendRow(heading)
                for name, kind in KINDS.items():
                    if inputs in kind.labels:
                        self.box.addItem(kind.labels[inputs], f"{name} {inputs}")

    def show_scene(self, scene: Scene) -> None:
        """Show the scene's model, and disable the classifiers that cannot take its classes."""
        self.show_value(f"{scene.model.kind} {scene.model.inputs}")
        classes = len(scene.points.labels_present())
        for name, kind in KINDS.items():
            if item := self._items.item(self.box.findData(f"{name} 2")):
                item.setEnabled(kind.takes(classes))
                item.setToolTip("" if kind.takes(classes) else TOO_MANY_CLASSES)
