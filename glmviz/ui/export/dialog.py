"""The dialog that asks which picture to export, in which format and at what size."""

import re
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QWidget

from glmviz.errors import InputError
from glmviz.plots.views import VIEWS
from glmviz.text import tr, tr_noop
from glmviz.ui.dialogs.prompts import set_up_dialog
from glmviz.ui.export.paper import MAX_GIF_SIDE, MAX_SIDE, MIN_SIDE, Size, check_size
from glmviz.ui.widgets.combo_box import ComboBox
from glmviz.ui.widgets.labels import WrappedLabel
from glmviz.ui.widgets.number_boxes import SpinBox

FORMAT_NAMES = {
    ".png": tr_noop("PNG image"),
    ".pdf": tr_noop("PDF, vector"),
    ".gif": tr_noop("GIF of the learning run"),
}
Button = QDialogButtonBox.StandardButton


class PictureDialog(QDialog):
    def __init__(
        self, parent: QWidget, title: str, sizes: Mapping[str, Size], suffixes: Sequence[str]
    ) -> None:
        """`sizes` holds each picture's size on the screen."""
        super().__init__(parent)
        set_up_dialog(self, parent, title)
        self._sizes = sizes
        self.picture_box, self.format_box = ComboBox(), ComboBox()
        self.picture_box.set_items(
            {n: VIEWS[n].title if n in VIEWS else tr("Canvas") for n in sizes}
        )
        self.format_box.set_items({suffix: tr(FORMAT_NAMES[suffix]) for suffix in suffixes})
        self.width_box, self.height_box = SpinBox(), SpinBox()
        self.keep_proportions = QCheckBox(tr("&Keep the screen’s proportions"))
        self.keep_proportions.setChecked(True)
        self.keep_proportions.setAccessibleName(tr("Keep the screen’s proportions"))
        self.problem = WrappedLabel()
        buttons = QDialogButtonBox(Button.Save | Button.Cancel, self)
        self.save = buttons.button(Button.Save)
        self.save.setText(tr("Export…"))

        form = QFormLayout(self, horizontalSpacing=14, verticalSpacing=8)
        rows = {
            tr("&Picture"): self.picture_box,
            tr("&Format"): self.format_box,
            tr("&Width"): self.width_box,
            tr("&Height"): self.height_box,
        }
        for label, control in rows.items():
            control.setAccessibleName(re.sub(r"\(&.\)|&", "", label))  # without its mnemonic
            form.addRow(label, control)
        for widget in (self.keep_proportions, self.problem, buttons):
            form.addRow(widget)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)

        self.picture_box.currentIndexChanged.connect(self._suggest_size)
        self.format_box.currentIndexChanged.connect(self._suggest_size)
        self.width_box.valueChanged.connect(lambda: self._resize_from(0))
        self.height_box.valueChanged.connect(lambda: self._resize_from(1))
        for box in (self.width_box, self.height_box):
            box.lineEdit().textChanged.connect(self._check)
            box.editingFinished.connect(self._check)
        self.keep_proportions.toggled.connect(lambda: self._resize_from(0))
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self._suggest_size()

    @property
    def chosen_size(self) -> Size:
        return self.width_box.value(), self.height_box.value()

    @property
    def _screen_size(self) -> Size:
        return self._sizes[self.picture_box.currentData()]

    def _suggest_size(self) -> None:
        suffix = self.format_box.currentData()
        max_side = MAX_GIF_SIDE if suffix == ".gif" else MAX_SIDE
        for box in (self.width_box, self.height_box):
            box.setRange(MIN_SIDE, max_side)
            box.setSuffix(" pt" if suffix == ".pdf" else " px")
        self._set_size(min(2.0 if suffix == ".png" else 1.0, max_side / max(self._screen_size)))

    def _set_size(self, zoom: float, typed_in: SpinBox | None = None) -> None:
        for box, side in zip((self.width_box, self.height_box), self._screen_size, strict=True):
            if box is not typed_in:
                with QSignalBlocker(box):
                    box.setValue(round(side * zoom))
        self._check()

    def _resize_from(self, side: int) -> None:
        """Keep the proportions after a change of the width (side 0) or the height (side 1)."""
        box = (self.width_box, self.height_box)[side]
        if self.keep_proportions.isChecked():
            self._set_size(box.value() / self._screen_size[side], box)
        self._check()

    def _check(self) -> None:
        problems = [box.problem_with(box.text()) for box in (self.width_box, self.height_box)]
        try:
            check_size(self.chosen_size)
        except InputError as error:
            problems.append(f"{str(error).capitalize()}.")
        self.problem.setText(next(filter(None, problems), ""))
        self.problem.setVisible(bool(self.problem.text()))
        self.save.setEnabled(not self.problem.text())
