"""A panel of controls for the scene's settings, which shows those that apply."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from typing import Any

from glmviz.document import Document, RenderContext
from glmviz.fitting.learning.rules import RULES, why_not
from glmviz.plots.drawing import Drawing
from glmviz.plots.layers import LAYERS
from glmviz.plots.layers.curve import BANDS, LEVEL
from glmviz.plots.views import VIEWS, view_called
from glmviz.scene import Scene, settings
from glmviz.ui.panels.model_choice import BasisChoice, MethodChoice, ModelChoice
from glmviz.ui.panels.options_panel import OptionsPanel
from glmviz.ui.panels.slice_control import SliceStrip, inputs_key
from glmviz.ui.widgets.controls import Choice, Control, Slider, control_for
from glmviz.ui.widgets.layouts import FlowLayout, Panel

_PICTURED = {"kind": ModelChoice, "basis": BasisChoice, "method": MethodChoice}
SETTINGS = tuple(settings.SETTINGS)  # the names of them all


def _control(document: Document, name: str, is_compact: bool) -> Control:
    if name in _PICTURED:
        return _PICTURED[name](document, is_compact)
    return control_for(document, settings.SETTINGS[name], partial(settings.set_value, name))


class _Controls(dict[str, Control]):
    """Controls by name. Each is made when it is first wanted, to keep the launch quick."""

    def __init__(self, make: Callable[[str], Control]) -> None:
        self._make = make

    def __missing__(self, name: str) -> Control:
        self[name] = self._make(name)
        return self[name]


class SettingsPanel(Panel):
    """Controls for the settings in `names` and the canvas's options. Its owner lays them out."""

    def __init__(
        self, context: RenderContext, names: Iterable[str] = SETTINGS, is_compact: bool = False
    ) -> None:
        super().__init__()
        self.context, self.document = context, context.document
        self._names, self._is_compact = tuple(names), is_compact
        self.controls = _Controls(self.make_control)
        self.options = OptionsPanel(self.document)
        self._only: Collection[str] | None = None
        self._shown: object = None
        self._automatic_sliders: dict[str, Slider] = {}  # those on Auto, which follow the fit
        context.numbers_changed.connect(self.refresh)

    def make_control(self, name: str) -> Control:
        control = _control(self.document, name, self._is_compact)
        control.hide()
        return control

    def show_only(self, names: Collection[str] | None) -> None:
        """Show only these settings and options. None lifts the limit."""
        self._only = names
        self.refresh()

    def allows(self, name: str) -> bool:
        return self._only is None or name in self._only

    def drawings(self) -> Sequence[Drawing[Any]]:
        """Those whose options it offers."""
        return LAYERS

    def refresh(self) -> None:
        state, scene = self.context.state, self.document.scene
        drawings = [each for each in self.drawings() if each.applies(state)] if state else []
        options = [option for each in drawings if state for option in each.options(state)]
        options.sort(key=lambda each: each.key not in (BANDS.key, LEVEL.key))  # to share a row
        self.options.show_options([each for each in options if self.allows(each.key)], scene)

        is_learning = scene.look.step is not None
        inputs = scene.model, scene.source, scene.learning, scene.points.labels_present()
        data = inputs_key(scene), scene.weighting, len(scene.points) > 0
        if (wanted := (inputs, data, is_learning, self._only)) != self._shown:
            self._shown = wanted  # which a drag seldom changes
            self.show_settings(scene)
        automatic = state.snapshot.automatic_settings if state else {}
        for name, slider in self._automatic_sliders.items():
            value = automatic.get(name)
            if name == "length":  # which need not wait for the fit
                value = scene.learning.length_for(scene.model, len(scene.points))
            slider.show_value(None, value)

    def show_settings(self, scene: Scene) -> None:
        model, values = scene.model, settings.in_use(scene)
        self._automatic_sliders.clear()
        shown = [name for name in self._names if name in values and self.allows(name)]
        for name in self.controls.keys() - shown:
            self.controls[name].hide()
        for name in shown:
            control = self.controls[name]
            control.show()
            if isinstance(control, ModelChoice | MethodChoice):
                control.show_scene(scene)
                continue
            if name == "rule" and isinstance(control, Choice):
                control.box.set_items({r: RULES[r] for r in RULES if not why_not(r, model)})
            elif isinstance(control, Slider):
                control.set_range(*settings.slider_range(name, scene))
                if values[name] is None:
                    self._automatic_sliders[name] = control
            control.show_value(values[name])


class ControlStrip(SettingsPanel):
    """The controls that `show_only` names, in a row that wraps if it must."""

    def __init__(self, context: RenderContext) -> None:
        super().__init__(context, is_compact=True)
        controls = (self.controls[name] for name in SETTINGS)
        self.setLayout(flow := FlowLayout(*controls, self.options, spacing=20))
        self.slice = SliceStrip(self.document, flow)
        self.show_only(())

    def drawings(self) -> Sequence[Drawing[Any]]:
        """The open views too, so that a lesson can offer just one of a view's options."""
        views = (name for name in self.document.scene.look.views if name in VIEWS)
        return [*LAYERS, *map(view_called, views)] if self._only else ()

    def refresh(self) -> None:
        super().refresh()
        self.slice.show_named(self._only or ())
