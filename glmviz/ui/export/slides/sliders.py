"""The sliders of a lesson's page, as values: their names, their stops and the edits they make."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from glmviz.analysis import Snapshot
from glmviz.fitting import Setting
from glmviz.lessons.lesson import VIEW_OPTIONS, slice_controls
from glmviz.lessons.setups import CONTROLS
from glmviz.plots.drawing import Drawing, Option, RenderState
from glmviz.plots.layers import LAYERS
from glmviz.plots.viewport import axis_title
from glmviz.plots.views import VIEWS, view_called
from glmviz.scene import Scene, settings
from glmviz.scene.columns import input_values
from glmviz.scene.inputs import move_slice
from glmviz.text import Notation, literal, maths, number, shortened, tr
from glmviz.ui.export.playback import counter, steps_to_show
from glmviz.ui.widgets.values import format_value

MAX_STOPS = 21


class Slider(NamedTuple):
    label: str
    value: float  # on the page as it opens
    stops: Sequence[float]
    edit: Callable[[Scene, float], Scene]
    text: Callable[[float], str]  # of a value


def run_slider(snapshot: Snapshot) -> Slider | None:
    """The playhead, if the page has a learning run."""
    if not (trace := snapshot.trace):
        return None
    trace = trace.up_to(trace.length)
    return Slider(
        tr("Learning"),
        snapshot.step or 0,
        range(trace.length + 1) if trace.length < MAX_STOPS else steps_to_show(trace, MAX_STOPS),
        lambda scene, step: scene.looking(step=int(step)),
        lambda step: counter(int(step), trace.length),
    )


def named_sliders(snapshot: Snapshot, controls: Sequence[str]) -> Iterator[Slider]:
    """Those among a page's controls, in the order in which it names them."""
    scene = snapshot.scene
    state = RenderState(snapshot, scene, scene.view)
    views = [view_called(name) for name in scene.look.views if name in VIEWS]
    values, automatic = settings.in_use(scene), snapshot.automatic_settings
    drawings: list[Drawing[Any]] = [*LAYERS, *views]
    options = [
        (option, drawing in views)
        for drawing in drawings
        if controls and drawing.applies(state)
        for option in drawing.options(state)
    ]
    for control in controls:
        if (name := CONTROLS.get(control, "")) in values:
            setting, value = settings.SETTINGS[name], values[name]
            value = automatic.get(name) if value is None else value
            if _has_slider(setting) and value is not None:
                edit = partial(settings.set_value, name)
                yield _slider(setting, value, settings.slider_range(name, scene), edit)
        for option, is_of_view in options:
            setting = option.setting
            is_named = control == option.key or (is_of_view and control == VIEW_OPTIONS)
            if is_named and _has_slider(setting) and (value := option.value_in(scene)) is not None:
                yield option_slider(option, value)
        yield from (
            _slice_slider(scene, n) for n in scene.hidden if control in slice_controls(scene, n)
        )


def named_values(snapshot: Snapshot, controls: Sequence[str]) -> list[Notation]:
    """What a page's choices and sliders are set to, such as "Degree: 3"."""
    values = settings.in_use(snapshot.scene)
    pairs = [
        (setting.label, snapshot.model.label if name == "kind" else setting.choices[values[name]])
        for name in map(CONTROLS.get, controls)
        if name and name in values and (setting := settings.SETTINGS[name]).choices
    ]
    pairs += [(each.label, each.text(each.value)) for each in named_sliders(snapshot, controls)]
    texts = (f"{literal(label)}: {literal(value)}" for label, value in pairs)
    return [Notation(text.replace(" ", "\N{NO-BREAK SPACE}")) for text in texts]


def option_slider(option: Option, value: float) -> Slider:
    setting = option.setting
    return _slider(setting, value, setting.slider or setting.limits, option.set)


def _has_slider(setting: Setting) -> bool:
    return setting.choices is None and setting.holds is not bool and not setting.presets


def _slider(
    setting: Setting, value: float, ends: tuple[float, float], edit: Callable[[Scene, float], Scene]
) -> Slider:
    is_whole = setting.holds is int
    stops = _log_stops(*ends) if setting.log else _even_stops(*ends, is_whole)
    if is_whole:
        stops = [round(stop) for stop in stops]
    label = Notation(f"{literal(setting.label)} {maths(setting.symbol)}".strip())
    return Slider(label, value, stops, edit, (lambda n: f"{n:,}") if is_whole else number)


def _even_stops(low: float, high: float, is_whole: bool) -> list[float]:
    """The ends, and the multiples of a round number between them."""
    smallest = max((high - low) / (MAX_STOPS - 1), is_whole, 1e-300)
    power = 10.0 ** math.floor(math.log10(smallest))
    step = next(m * power for m in (1, 2, 5, 10) if m * power >= smallest * (1 - 1e-9))
    multiples = range(math.ceil(low / step), math.floor(high / step) + 1)
    return [low, *(float(f"{n * step:.10g}") for n in multiples), high]


def _log_stops(low: float, high: float) -> list[float]:
    """The ends, and as many round numbers in each power of ten as there is room for."""
    decades = math.log10(high / low)
    fitting = (m for m in ((1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3)) if len(m) * decades < MAX_STOPS)
    mantissas, stride = next(fitting, (1,)), math.ceil(decades / MAX_STOPS) or 1
    powers = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1, stride)
    stops = (float(f"{mantissa}e{power}") for power in powers for mantissa in mantissas)
    return [low, *(stop for stop in stops if low < stop < high), high]


def _slice_slider(scene: Scene, input: int) -> Slider:
    column = scene.inputs[input]
    levels, is_whole = column.axis.levels, not (input_values(scene)[input] % 1).any()
    stops = list(range(len(levels))) or settings.slice_stops(column, is_whole)
    chosen = np.linspace(0, len(stops) - 1, MAX_STOPS).round().astype(int).tolist()
    return Slider(
        axis_title(shortened(scene.input_names[input], 24), column.axis),
        scene.slice.values[input],
        [stops[index] for index in chosen],
        lambda scene, value: move_slice(scene, input, value),
        lambda value: levels[int(value)] if levels else format_value(value, column.axis),
    )
