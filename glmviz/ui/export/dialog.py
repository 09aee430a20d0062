"""The dialog that asks which picture to export, in which format and at what size."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLabel,
    QWidget,
)

from glmviz.errors import InputError
from glmviz.plots.views import VIEWS
from glmviz.ui.dialogs.prompts import set_up_dialog
from glmviz.ui.export.page import MAX_GIF_SIDE, MAX_SIDE, MIN_SIDE, Size, check_size
from glmviz.ui.widgets.controls import ComboBox
from glmviz.ui.widgets.number_boxes import SpinBox

KINDS = {".png": "PNG image", ".pdf": "PDF, vector", ".gif": "GIF of the learning run"}
Button = QDialogButtonBox.StandardButton


class PictureDialog(QDialog):
    chosen = Signal(str, str, int, int)  # the picture's name, a suffix, the width and the height

    def __init__(
        self, parent: QWidget, title: str, sizes: Mapping[str, Size], suffixes: Sequence[str]
    ) -> None:
        """`sizes` holds each picture's size on the screen."""
        super().__init__(parent)
        set_up_dialog(self, parent, title)
        self._sizes = sizes
        self.picture, self.kind = ComboBox(), ComboBox()
        for name in sizes:
            self.picture.addItem(VIEWS[name].title if name in VIEWS else "Canvas", name)
        for suffix in suffixes:
            self.kind.addItem(KINDS[suffix], suffix)
        self.wide, self.high = SpinBox(), SpinBox()
        self.keeps_shape = QCheckBox("&Keep the screen’s proportions")
        self.keeps_shape.setChecked(True)
        self.keeps_shape.setAccessibleName("Keep the screen’s proportions")
        self.problem = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        buttons = QDialogButtonBox(Button.Save | Button.Cancel)
        self.save = buttons.button(Button.Save)
        self.save.setText("Export…")

        form = QFormLayout(self)
        rows = ("&Picture", self.picture), ("&Format", self.kind)
        for label, control in (*rows, ("&Width", self.wide), ("&Height", self.high)):
            control.setAccessibleName(label.lstrip("&"))
            form.addRow(label, control)
        for wide_row in (self.keeps_shape, self.problem, buttons):
            form.addRow(wide_row)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)

        self.picture.currentIndexChanged.connect(self._suggest_size)
        self.kind.currentIndexChanged.connect(self._suggest_size)
        self.wide.valueChanged.connect(lambda: self._keep_proportions(0))
        self.high.valueChanged.connect(lambda: self._keep_proportions(1))
        for box in (self.wide, self.high):
            box.lineEdit().textChanged.connect(self._check)
            box.editingFinished.connect(self._check)
        self.keeps_shape.toggled.connect(lambda: self._keep_proportions(0))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.accepted.connect(self._report)
        self._suggest_size()

    @property
    def _screen(self) -> Size:
        return self._sizes[self.picture.currentData()]

    def _suggest_size(self) -> None:
        suffix = self.kind.currentData()
        most = MAX_GIF_SIDE if suffix == ".gif" else MAX_SIDE
        for box in (self.wide, self.high):
            box.setRange(MIN_SIDE, most)
            box.setSuffix(" pt" if suffix == ".pdf" else " px")
        zoom = min(2.0 if suffix == ".png" else 1.0, most / max(self._screen))
        self._set_size(zoom)

    def _set_size(self, zoom: float, typed_in: SpinBox | None = None) -> None:
        for box, side in zip((self.wide, self.high), self._screen, strict=True):
            if box is not typed_in:
                with QSignalBlocker(box):
                    box.setValue(round(side * zoom))
        self._check()

    def _keep_proportions(self, side: int) -> None:
        """Keep the proportions after a change of the width (side 0) or the height (side 1)."""
        box = (self.wide, self.high)[side]
        if self.keeps_shape.isChecked():
            self._set_size(box.value() / self._screen[side], box)
        self._check()

    def _check(self) -> None:
        problems = [box.problem_with(box.text()) for box in (self.wide, self.high)]
        try:
            check_size((self.wide.value(), self.high.value()))
        except InputError as error:
            problems.append(f"{str(error).capitalize()}.")
        self.problem.setText(next(filter(None, problems), ""))
        self.problem.setVisible(bool(self.problem.text()))
        self.save.setEnabled(not self.problem.text())

    def _report(self) -> None:
        name, suffix = self.picture.currentData(), self.kind.currentData()
        self.chosen.emit(name, suffix, self.wide.value(), self.high.value())
