"""Widgets for settings. Each is built from the setting's declaration, and edits the document."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel, QWidget

from glmviz.document.document import Document, Gesture
from glmviz.errors import InputError
from glmviz.fitting import Setting
from glmviz.scene import Scene
from glmviz.ui.guard import guarded
from glmviz.ui.widgets.layouts import hbox
from glmviz.ui.widgets.number_boxes import NumberBox
from glmviz.ui.widgets.numbers import localised, parse_number
from glmviz.ui.widgets.slider import DirectSlider

Edit = Callable[[Scene, Any], Scene]
SLIDER_STEPS = 200  # along a slider of real numbers


class ComboBox(QComboBox):
    """A drop-down list that leaves the wheel to the panel that it is in."""

    def set_items(self, labels: Mapping[Any, str]) -> None:
        """List these values under their labels, with no signal."""
        if labels != {self.itemData(i): self.itemText(i) for i in range(self.count())}:
            with QSignalBlocker(self):
                self.clear()
                for value, label in labels.items():
                    self.addItem(label, value)

    def set_width(self, characters: int) -> None:
        """Size it for this many characters, however long its items are."""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(characters)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def keep_focus_on_canvas(*widgets: QWidget) -> None:
    """Let only Tab focus these widgets, so that a click leaves the keyboard on the canvas."""
    for widget in widgets:
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)


class Control(QWidget):
    """A widget for one setting. `edit` gives the scene with a new value of it."""

    def __init__(self, document: Document, setting: Setting, edit: Edit) -> None:
        super().__init__(toolTip=setting.help)
        self.document, self.setting, self.edit = document, setting, edit
        self.row = hbox(spacing=6)
        self.setLayout(self.row)

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def _add(self, widget: QWidget, name: str = "", stretch: int = 0) -> None:
        widget.setAccessibleName(f"{self.setting.label} {name}".strip())
        widget.setAccessibleDescription(self.setting.help)
        keep_focus_on_canvas(widget)
        self.row.addWidget(widget, stretch)

    def _choose(self, value: Any, gesture: Gesture | None = None) -> None:
        self.document.commit()  # a click on a control leaves the keyboard in the box that had it
        try:
            scene = self.edit(self.document.scene, value)
        except InputError as error:
            self.document.message.emit(f"{error}.")
            scene = self.document.scene
        if gesture:
            gesture.update(scene)
        else:
            self.document.edit(scene, f"Change {self.setting.label}")


class Switch(Control):
    def __init__(self, document: Document, setting: Setting, edit: Edit) -> None:
        super().__init__(document, setting, edit)
        self.box = QCheckBox(setting.label)
        self.box.clicked.connect(lambda: self._choose(self.box.isChecked()))
        self._add(self.box)

    def show_value(self, value: bool) -> None:
        self.box.setChecked(value)


class Labelled(Control):
    """A control with its name on the left, in a column as wide as the other controls'."""

    def __init__(self, document: Document, setting: Setting, edit: Edit) -> None:
        super().__init__(document, setting, edit)
        self.name = QLabel(setting.label)
        self.row.addWidget(self.name)

    @guarded
    def showEvent(self, event: QEvent) -> None:
        self._size_to_font()

    @guarded
    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._size_to_font()

    def _size_to_font(self) -> None:
        self.name.setMinimumWidth(self.fontMetrics().horizontalAdvance("Centres"))


class Choice(Labelled):
    def __init__(self, document: Document, setting: Setting, edit: Edit) -> None:
        super().__init__(document, setting, edit)
        self.box = ComboBox(maxVisibleItems=20)
        self.box.set_width(3)
        self.box.set_items(setting.choices or {})
        self.box.currentIndexChanged.connect(lambda: self._choose(self.box.currentData()))
        self._add(self.box, stretch=1)

    def show_value(self, value: str) -> None:
        with QSignalBlocker(self.box):
            self.box.setCurrentIndex(self.box.findData(value))


class Slider(Labelled):
    """A slider with a box to type into, and an Auto switch if the setting has one."""

    def __init__(self, document: Document, setting: Setting, edit: Edit) -> None:
        super().__init__(document, setting, edit)
        self._gesture: Gesture | None = None
        self._uses_steps = setting.holds is not int or setting.log
        self.value: float | None = None  # the one shown
        self.slider, self.box, self.auto = DirectSlider(), NumberBox(), QCheckBox("Auto")
        self.auto.clicked.connect(self._set_automatic)
        self.slider.sliderPressed.connect(self._begin_drag)
        self.slider.sliderReleased.connect(self._end_drag)
        self.slider.valueChanged.connect(lambda at: self._choose(self._value_at(at), self._gesture))
        self.box.typed.connect(self._apply_typed)
        document.committing.connect(self.box.commit)
        if setting.automatic:
            self._add(self.auto, "automatic")
        self._add(self.slider, stretch=1)
        self._add(self.box, "value")
        self.box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.set_range(*(setting.slider or setting.limits))

    def _size_to_font(self) -> None:
        self.box.setFixedWidth(self.fontMetrics().horizontalAdvance("1.23e+06") + 12)
        if not self.setting.automatic:
            super()._size_to_font()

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
        self.auto.setChecked(value is None)
        if (shown := automatic if value is None else value) is None:
            self.value = None
            self.box.show_value("")
            return
        if shown != self.value:
            self.value = self.setting.holds(shown)
            digits = 15 if self.setting.holds is int else 3 if value is None else 6
            self.box.show_value(localised(f"{self.value:.{digits}g}"))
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
        self._gesture = self.document.begin(f"Change {self.setting.label}")

    def _end_drag(self) -> None:
        if self._gesture:
            self._gesture.finish()
        self._gesture = None

    def _apply_typed(self, text: str) -> None:
        with self.document.reporting_errors():
            number = parse_number(text, self.setting.label)
            self._choose(int(number) if number.is_integer() and abs(number) < 1e15 else number)


def control_for(document: Document, setting: Setting, edit: Edit) -> Control:
    kind = Choice if setting.choices is not None else Switch if setting.holds is bool else Slider
    return kind(document, setting, edit)
