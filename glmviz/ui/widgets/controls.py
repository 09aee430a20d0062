"""Widgets for settings. Each is built from the setting's declaration, and edits the document."""

import math
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QWidget

from glmviz.document.document import Document, Gesture
from glmviz.errors import InputError
from glmviz.fitting import Setting
from glmviz.scene import Scene
from glmviz.text import Notation, literal, maths, spoken, tr, tr_noop
from glmviz.ui.widgets.buttons import STYLES, Chip
from glmviz.ui.widgets.choosers import SEGMENT, Chooser, Segmented
from glmviz.ui.widgets.combo_box import ComboBox
from glmviz.ui.widgets.labels import Label
from glmviz.ui.widgets.layouts import hbox, vbox
from glmviz.ui.widgets.number_boxes import NumberBox
from glmviz.ui.widgets.numbers import localised, parse_number
from glmviz.ui.widgets.painted import scaled
from glmviz.ui.widgets.slider import DirectSlider

Edit = Callable[[Scene, Any], Scene]
SLIDER_STEPS = 200  # along a slider of real numbers
AUTO = STYLES["chip"]._replace(height=18, padding=8, size=11)
PRESET = SEGMENT._replace(height=20, padding=3, size=11)


class Control(QWidget):
    """A widget for one setting. `edit` gives the scene with a new value of it."""

    def __init__(self, document: Document, setting: Setting, edit: Edit) -> None:
        super().__init__(toolTip=spoken(setting.help))
        self.document, self.setting, self.edit = document, setting, edit

    @property
    def _undo_name(self) -> str:
        return tr("Change {setting}", setting=spoken(self.setting.label))

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def _describe(self, widget: QWidget, name: str = "{setting}") -> None:
        """Name a part of the control for screen readers."""
        widget.setAccessibleName(tr(name, setting=spoken(self.setting.label)))
        widget.setAccessibleDescription(self.toolTip())

    def _choose(self, value: Any, gesture: Gesture | None = None) -> None:
        self.document.commit()  # a click on a control leaves the keyboard in the box that had it
        try:
            scene = self.edit(self.document.scene, value)
        except InputError as error:
            self.document.message.emit(f"{str(error).removesuffix('.')}.")
            scene = self.document.scene
        if gesture:
            gesture.update(scene)
        else:
            self.document.edit(scene, self._undo_name)


class Switch(Control):
    def __init__(self, document: Document, setting: Setting, edit: Edit) -> None:
        super().__init__(document, setting, edit)
        self.box = Chip(setting.label)
        self.box.clicked.connect(lambda: self._choose(self.box.isChecked()))
        self._describe(self.box)
        self.setLayout(hbox(self.box))

    def show_value(self, value: bool) -> None:
        self.box.setChecked(value)


class Choice(Control):
    """A choice among a setting's values: in `chooser`, or else in a drop-down list with a name."""

    def __init__(
        self, document: Document, setting: Setting, edit: Edit, chooser: Chooser | None = None
    ) -> None:
        super().__init__(document, setting, edit)
        self.box = chooser or ComboBox()
        self.box.chosen.connect(self._choose)
        self._describe(self.box)
        self.box_layout = hbox(self.box, stretch=self.box, spacing=6)
        self.setLayout(self.box_layout)
        if isinstance(self.box, ComboBox):
            self.box.set_items(setting.choices or {})
            self.box.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard alone
            self.box_layout.insertWidget(0, Label(setting.label, "secondary"))

    def show_value(self, value: str | float) -> None:
        self.box.set_value(value)


class Slider(Control):
    """A slider under its name and a box to type into, with an Auto chip if the setting has one."""

    def __init__(
        self, document: Document, setting: Setting, edit: Edit, is_inline: bool = False
    ) -> None:
        """With `is_inline`, the slider stands between them, to fit in a card's title row."""
        super().__init__(document, setting, edit)
        self._gesture: Gesture | None = None
        self._uses_steps = setting.holds is not int or setting.log
        self.value: float | None = None  # the one shown
        self.slider, self.box = DirectSlider(), NumberBox()
        self.slider.sliderPressed.connect(self._begin_drag)
        self.slider.sliderReleased.connect(self._end_drag)
        self.slider.valueChanged.connect(lambda at: self._choose(self._value_at(at), self._gesture))
        self.box.typed.connect(self._apply_typed)
        document.committing.connect(self.box.commit)
        self._describe(self.slider)
        self._describe(self.box, tr_noop("{setting} value"))
        name = Label(setting.label)
        if symbol := maths(setting.symbol):
            name = Label(Notation(f"{literal(setting.label)}\u2002{symbol}"), short=symbol)
        row = hbox(name, self.box, stretch=name, spacing=2)
        self.auto: Chip | None = None
        if setting.automatic:
            self.auto = Chip(tr("Auto"), AUTO)
            self.auto.clicked.connect(self._set_automatic)
            self._describe(self.auto, tr_noop("{setting} automatic"))
            row.insertWidget(1, self.auto)
        self._width = 300 if is_inline else 170
        if is_inline:
            row.setStretch(0, 0)
            row.insertWidget(1, self.slider, 1)
            row.setSpacing(6)
        self.setLayout(row if is_inline else vbox(row, self.slider, spacing=0))
        self.set_range(*(setting.slider or setting.limits))

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(scaled(self, self._width), 0))

    def set_range(self, low: float, high: float) -> None:
        self._to_scale: Callable[[float], float] = math.log if self.setting.log else float
        self._ends = self._to_scale(low), self._to_scale(high)
        ends = (0, SLIDER_STEPS) if self._uses_steps else (int(low), int(high))
        with QSignalBlocker(self.slider):
            self.slider.setRange(*ends)
            self.slider.setPageStep(10 if self._uses_steps else 1)

    def _value_at(self, position: int) -> float:
        if not self._uses_steps:
            return position
        low, high = self._ends
        value = low + (high - low) * position / SLIDER_STEPS
        value = float(f"{math.exp(value):.2g}") if self.setting.log else round(value, 2)
        return round(value) if self.setting.holds is int else value

    def _position_of(self, value: float) -> int:
        if not self._uses_steps:
            return int(value)
        low, high = self._ends
        fraction = (self._to_scale(value) - low) / (high - low) if value > 0 else 0.0
        return round(SLIDER_STEPS * min(max(fraction, 0.0), 1.0))

    def show_value(self, value: float | None, automatic: float | None = None) -> None:
        """Show a value. None means Auto, and `automatic` is then the chosen value, if known."""
        if self.auto:
            self.auto.setChecked(value is None)
        if (shown := automatic if value is None else value) is None:
            self.value = None
            self.box.show_value("")
            return
        if shown != self.value:
            self.value = self.setting.holds(shown)
            digits = 15 if self.setting.holds is int else 3 if value is None else 6
            if "e" in (text := f"{self.value:.{digits}g}"):  # the box must not cut off the exponent
                text = f"{self.value:.3g}"
            self.box.show_value(localised(text))
        # Neighbouring positions can round to one value, and an arrow key must get past them.
        if self._value_at(self.slider.value()) != shown and not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                self.slider.setValue(self._position_of(shown))

    def _set_automatic(self, is_on: bool) -> None:
        self.document.commit()
        value = self._value_at(self.slider.value()) if self.value is None else self.value
        self._choose(None if is_on else value)

    def _begin_drag(self) -> None:
        self.document.commit()
        self._gesture = self.document.begin(self._undo_name)

    def _end_drag(self) -> None:
        if self._gesture:
            self._gesture.finish()
        self._gesture = None

    def _apply_typed(self, text: str) -> None:
        with self.document.reporting_errors():
            number = parse_number(text, spoken(self.setting.label))
            self._choose(int(number) if number.is_integer() and abs(number) < 1e15 else number)


def control_for(
    document: Document, setting: Setting, edit: Edit, is_inline: bool = False
) -> Control:
    if setting.presets:
        return Choice(document, setting, edit, Segmented(setting.presets, PRESET))
    if setting.choices is not None:
        return Choice(document, setting, edit)
    if setting.holds is bool:
        return Switch(document, setting, edit)
    return Slider(document, setting, edit, is_inline)
