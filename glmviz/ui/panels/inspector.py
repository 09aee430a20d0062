"""The panel beside the canvas: the settings that apply, and the fit's statistics."""

from collections.abc import Collection
from functools import partial
from typing import Any

import msgspec
from PySide6.QtCore import QMarginsF, Qt
from PySide6.QtWidgets import QFrame, QWidget

from glmviz.document import RenderContext
from glmviz.document.drawing_updater import DrawingUpdater
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.model import METHODS, TWO_INPUT_LIMITS, Model
from glmviz.fitting.setting import settings_of
from glmviz.plots.drawing import Option, RenderState
from glmviz.plots.layers import LAYERS
from glmviz.plots.readout import PARTS, Readout
from glmviz.scene import Scene, Source, choices, generators
from glmviz.ui.panels.model_choice import ModelChoice
from glmviz.ui.panels.options_panel import OptionsPanel
from glmviz.ui.widgets.block_widget import BlockWidget
from glmviz.ui.widgets.controls import Choice, Control, Slider, control_for
from glmviz.ui.widgets.layouts import ScrollArea, vbox

WIDTH = 296
QWIDGETSIZE_MAX = 2**24 - 1
MIN_WIDTH = 255  # under a lesson, whose panel then sets the width


def _set_model(name: str, scene: Scene, value: Any) -> Scene:
    return choices.set_model(scene, **{name: value})


def _set_source(name: str, scene: Scene, value: Any) -> Scene:
    if scene.source is None:
        return scene
    source = scene.source.replace(**{name: settings_of(Source)[name].checked(name, value)})
    # A source with no name is a true function over the user's own points, which must stay.
    return generators.redraw(scene, source) if source.name else scene.replace(source=source)


def _set_length(scene: Scene, length: int | None) -> Scene:
    scene = choices.set_learning(scene, length=length)
    last = scene.learning.length_for(scene.model, len(scene.points))
    return scene.looking(step=min(scene.look.step or 0, last))


def _settings_in_use(scene: Scene) -> dict[str, Any]:
    """The settings that affect this scene, with their values."""
    model, learning, source = scene.model, scene.learning, scene.source
    values = {name: getattr(model, name) for name in model.settings_in_use()}
    if scene.look.step is not None:
        values |= {name: getattr(learning, name) for name in learning.settings_in_use(model)}
    if source is not None:
        generator = generators.GENERATORS.get(source.name)
        values["size"] = source.size
        if generator is None or generator.noise is not None:
            values["noise"] = source.noise
    return values


def _layer_options(state: RenderState) -> list[Option]:
    return [option for layer in LAYERS if layer.applies(state) for option in layer.options(state)]


class Inspector(ScrollArea):
    def __init__(self, context: RenderContext) -> None:
        super().__init__(QWidget())
        self.context, self.document = context, context.document
        self.model_choice = ModelChoice(self.document)
        self.controls: dict[str, Control] = {"kind": self.model_choice}
        for struct, edit in ((Model, _set_model), (Source, _set_source)):
            for name, setting in settings_of(struct).items():
                if name != "kind":
                    self.controls[name] = control_for(self.document, setting, partial(edit, name))
        edits = {"length": _set_length, "shuffle": lambda s, v: choices.set_learning(s, shuffle=v)}
        for name, set_value in edits.items():
            self.controls[name] = control_for(self.document, settings_of(Learning)[name], set_value)
        self.options = OptionsPanel(self.document, columns=3)
        self.more = OptionsPanel(self.document)
        self._separator = QFrame(frameShape=QFrame.Shape.HLine, frameShadow=QFrame.Shadow.Sunken)
        self.block_widget = BlockWidget(context, "window", QMarginsF(), auto_height=True)
        self.block_widget.setAccessibleName("The fitted equation and statistics")
        self.readout = Readout()
        show = self.block_widget.show_blocks
        self._updater = DrawingUpdater(self.readout, context.scheduler, show, inline_budget=0.005)
        self._only: Collection[str] | None = None
        self._unused: set[str] = set()
        self._shown: object = None
        self._automatic_sliders: dict[str, Slider] = {}  # those on Auto, which follow the fit

        widgets = *self.controls.values(), self.options, self._separator, self.block_widget
        # The scroll bar is the right margin.
        column = vbox(*widgets, self.more, margins=(10, 10, 0, 6), spacing=5)
        self.content.setLayout(column)
        column.addStretch()
        self.setAccessibleName("Inspector")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._size_to_theme()
        context.theme_changed.connect(self._size_to_theme)
        context.state_changed.connect(self.refresh)

    def _size_to_theme(self) -> None:
        scale = self.context.theme.scale
        if self._only is None:
            self.setFixedWidth(round(WIDTH * scale))
        else:
            self.setMaximumWidth(QWIDGETSIZE_MAX)
            self.setMinimumWidth(round(MIN_WIDTH * scale))

    def show_only(self, names: Collection[str] | None) -> None:
        """Show only these settings, options and parts of the readout. None lifts the limit."""
        self._only = names
        self.readout.parts = PARTS if names is None else names
        self._separator.setVisible(any(part in self.readout.parts for part in PARTS))
        self.verticalScrollBar().setValue(0)
        self._size_to_theme()
        self._updater.reset()
        self.refresh()

    def set_presenting(self, is_on: bool) -> None:
        """Leave out what is not in use: switches that are off, and the run's automatic length."""
        self._unused = set()
        if is_on and (state := self.context.state):
            scene = self.document.scene
            values = msgspec.structs.asdict(scene.model) | msgspec.structs.asdict(scene.learning)
            options = [*_layer_options(state), *self.readout.options(state)]
            values |= {option.key: state[option] for option in options}
            self._unused = {name for name, value in values.items() if value is False}
            self._unused |= {"length"} if scene.learning.length is None else set()
        self.refresh()

    def start_typesetting(self) -> None:
        self.readout.can_typeset = True
        self._updater.reset()
        self.refresh()

    def refresh(self) -> None:
        state, scene = self.context.state, self.document.scene
        self._updater.refresh(state)
        for panel, offer in ((self.options, _layer_options), (self.more, self.readout.options)):
            options = offer(state) if state else []
            panel.show_options([each for each in options if self._allows(each.key)], scene)

        is_learning = scene.look.step is not None
        inputs = scene.model, scene.source, scene.learning, scene.points.labels_present()
        if (wanted := (inputs, is_learning, self._only, self._unused)) != self._shown:
            self._shown = wanted  # which a drag seldom changes
            self._show_settings(scene)
        fit = state and state.snapshot.best.fit
        automatic = {"alpha": fit.alpha, "beta": fit.beta} if fit else {}
        if is_learning:
            automatic["length"] = scene.learning.length_for(scene.model, len(scene.points))
        for name, slider in self._automatic_sliders.items():
            slider.show_value(None, automatic.get(name))

    def _allows(self, name: str) -> bool:
        return name not in self._unused if self._only is None else name in self._only

    def _show_settings(self, scene: Scene) -> None:
        model, values = scene.model, _settings_in_use(scene)
        self._automatic_sliders.clear()
        for name, control in self.controls.items():
            is_shown = name in values and self._allows(name)
            control.setVisible(is_shown)
            if not is_shown:
                continue
            if control is self.model_choice:
                self.model_choice.show_scene(scene)
            elif isinstance(control, Slider):
                if name in TWO_INPUT_LIMITS:
                    low, high = control.setting.limits
                    control.set_range(low, TWO_INPUT_LIMITS[name] if model.has_two_inputs else high)
                control.show_value(values[name])
                if values[name] is None:
                    self._automatic_sliders[name] = control
            else:
                if name == "method" and isinstance(control, Choice):
                    control.box.set_items({each: model.method_label(each) for each in METHODS})
                control.show_value(values[name])
