"""The controls that say where the slice lies along an input that is off the axes."""

from collections.abc import Collection

import numpy as np
from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QWidget

from glmviz.document import Document
from glmviz.lessons.lesson import slice_controls
from glmviz.plots.viewport import axis_title
from glmviz.scene import Column, Scene
from glmviz.scene.columns import input_values
from glmviz.scene.inputs import move_slice
from glmviz.scene.settings import slice_stops
from glmviz.text import shortened, tr
from glmviz.ui.widgets.combo_box import ComboBox
from glmviz.ui.widgets.labels import Label
from glmviz.ui.widgets.layouts import FlowLayout, hbox, vbox
from glmviz.ui.widgets.number_boxes import NumberBox
from glmviz.ui.widgets.painted import scaled
from glmviz.ui.widgets.slider import DirectSlider
from glmviz.ui.widgets.values import format_value, parse_value

LIST_WIDTH = 128  # pixels, before the theme's scale


class SliceControl(QWidget):
    """An input's `name`, with a slider and a box for a number or a list for a category."""

    def __init__(self, document: Document, number: int, name: QWidget) -> None:
        super().__init__()
        self.document, self.number, self._column = document, number, Column()
        self._stops: list[float] = []
        self._value: float | None = None  # the one shown
        self.slider, self.box, self.levels = DirectSlider(), NumberBox(), ComboBox()
        self.levels.set_width(LIST_WIDTH)
        self.levels.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keyboard alone
        self.slider.valueChanged.connect(lambda at: self._move(self._stops[at]))
        self.levels.chosen.connect(self._move)
        self.box.typed.connect(self._apply_typed)
        document.committing.connect(self.box.commit)
        self.row = hbox(name, self.box, self.levels, stretch=name, spacing=4)
        self.setLayout(vbox(self.row, self.slider, spacing=0))

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(scaled(self, 170), 0))

    def show_input(self, scene: Scene) -> None:
        """Suit the controls to the input. One that is on an axis has none."""
        column, name = scene.inputs[self.number], scene.input_names[self.number]
        self._column, self._value, axis = column, None, column.axis
        is_held = self.number not in scene.shown
        has_slider = is_held and not axis.levels
        if has_slider:
            self._stops = slice_stops(
                column, not (input_values(scene)[self.number][:1000] % 1).any()
            )
            with QSignalBlocker(self.slider):
                self.slider.setRange(0, len(self._stops) - 1)
                self.slider.setPageStep(max(len(self._stops) // 20, 1))
            ends = (*self._stops[:3], self._stops[-1], column.typical or column.low)
            self.box.make_room_for(max((format_value(end, axis) for end in ends), key=len))
        self.levels.set_items(dict(enumerate(axis.levels)))
        self.slider.setVisible(has_slider)
        self.box.setVisible(has_slider)
        self.levels.setVisible(is_held and not has_slider)
        for widget in (self.slider, self.box, self.levels):
            widget.setAccessibleName(tr("Hold {name} at", name=name))
            widget.setToolTip(tr("Where the canvas's slice lies along this input"))

    def show_value(self, value: float) -> None:
        if value == self._value:
            return
        self._value = value
        if self._column.axis.levels:
            self.levels.set_value(int(value))
        elif self._stops:
            self.box.show_value(format_value(value, self._column.axis))
            if self._stops[self.slider.value()] != value:
                with QSignalBlocker(self.slider):
                    self.slider.setValue(int(np.abs(np.subtract(self._stops, value)).argmin()))

    def _move(self, value: float) -> None:
        self.document.commit()  # a click on a control leaves the keyboard in the box that had it
        if self.number in self.document.scene.hidden:
            self.document.set_scene(move_slice(self.document.scene, self.number, value))

    def _apply_typed(self, text: str) -> None:
        with self.document.reporting_errors():
            self._move(parse_value(text, self._column.axis))


def inputs_key(scene: Scene) -> object:
    """What the inputs' controls depend on, apart from the slice. It is quick to compare."""
    return scene.others, scene.names, scene.shown, scene.points.table


class SliceStrip:
    """Keeps the controls of the inputs that a lesson names at the end of a row."""

    def __init__(self, document: Document, flow: FlowLayout) -> None:
        self.document, self._flow = document, flow
        self.controls: dict[int, SliceControl] = {}
        self._shown: object = None

    def show_named(self, names: Collection[str]) -> None:
        scene = self.document.scene
        if (wanted := (inputs_key(scene), names)) != self._shown:
            self._shown = wanted
            for control in self.controls.values():
                self._flow.removeWidget(control)
                control.hide()
                control.deleteLater()
            named = (n for n in scene.hidden if any(c in names for c in slice_controls(scene, n)))
            self.controls = {number: self._add_control(scene, number) for number in named}
        for number, control in self.controls.items():
            control.show_value(scene.slice.values[number])

    def _add_control(self, scene: Scene, number: int) -> SliceControl:
        title = axis_title(scene.input_names[number], scene.inputs[number].axis)
        control = SliceControl(self.document, number, Label(shortened(title, 24)))
        self._flow.addWidget(control)
        control.show_input(scene)
        control.show()
        return control
