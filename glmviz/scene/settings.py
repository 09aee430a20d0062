"""The settings of a scene's model, source and learning rule, by name, and their sliders."""

import math
from typing import Any

import numpy as np

from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.limits import TINY_PENALTY, TWO_INPUT_LIMITS, feels_tiny_penalties, highest
from glmviz.fitting.model import Model
from glmviz.fitting.setting import Span, settings_of
from glmviz.scene import Column, Scene, Source, choices, edits, generators

SLICE_STEPS = 100  # at least so many along a slider, unless its values are whole numbers


def _set_model(name: str, scene: Scene, value: Any) -> Scene:
    return choices.set_model(scene, **{name: value})


def _set_source(name: str, scene: Scene, value: Any) -> Scene:
    if scene.source is None:
        return scene
    source = scene.source.replace(**{name: settings_of(Source)[name].checked(name, value)})
    # A source with no name is a true function over the user's own points, which must stay.
    return generators.redraw(scene, source) if source.name else scene.replace(source=source)


def _set_learning(name: str, scene: Scene, value: Any) -> Scene:
    if name == "rule":
        return choices.choose_rule(scene, value)
    scene = choices.set_learning(scene, **{name: value})
    last = scene.learning.length_for(scene.model, len(scene.points))
    return scene.looking(step=min(scene.look.step or 0, last))


_EDITS = {Model: _set_model, Source: _set_source, Learning: _set_learning}
_OWNERS = {name: struct for struct in _EDITS for name in settings_of(struct)}
SETTINGS = {name: settings_of(struct)[name] for name, struct in _OWNERS.items()}


def set_value(name: str, scene: Scene, value: Any) -> Scene:
    return _EDITS[_OWNERS[name]](name, scene, value)


def in_use(scene: Scene) -> dict[str, Any]:
    """The settings that affect this scene, with their values."""
    model, learning, source = scene.model, scene.learning, scene.source
    values = {name: getattr(model, name) for name in model.settings_in_use()}
    if scene.look.step is not None:
        values |= {name: getattr(learning, name) for name in learning.settings_in_use(model)}
        values["rule"] = learning.rule_for(model)
        if not model.has_likelihood:  # which has only one rule
            del values["rule"]
    if source is not None:
        generator = generators.GENERATORS.get(source.name)
        values["size"] = source.size
        if generator is None or generator.noise is not None:
            values["noise"] = source.noise
        if generators.can_space_evenly(source):
            values["even"] = source.even
    return values


def slider_range(name: str, scene: Scene) -> Span:
    """The ends of a number's slider, which may depend on the model and the points."""
    setting = SETTINGS[name]
    if name in TWO_INPUT_LIMITS:
        sizes = scene.frame_for(), edits.class_count(scene), len(scene.points)
        return setting.limits[0], highest(name, scene.model, *sizes)
    low, high = setting.slider or setting.limits
    return TINY_PENALTY if name == "lam" and feels_tiny_penalties(scene.model) else low, high


def slice_stops(column: Column, is_whole: bool) -> list[float]:
    """The values along an input's slider: its frame's ends, and round numbers between them."""
    low, high = column.low, column.high
    if column.axis.is_log:
        values = np.exp(np.clip(np.linspace(low, high, 2 * SLICE_STEPS), -700, 700))
        between = np.log([float(f"{value:.3g}") for value in values]).tolist()
    else:
        digits = -math.floor(math.log10((high - low) / SLICE_STEPS))
        digits = min(digits, 0) if is_whole else digits
        count = math.ceil((high - low) * 10.0**digits) + 1
        between = [round(value, digits) for value in np.linspace(low, high, count + 1).tolist()]
    return sorted({low, high, *(value + 0.0 for value in between if low < value < high)})
