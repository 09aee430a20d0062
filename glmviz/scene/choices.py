"""Edits to the model and how it learns: each takes a scene and gives a new one."""

from typing import Any

import msgspec

from glmviz.fitting import Rect
from glmviz.fitting.learning.rules import Learning
from glmviz.fitting.limits import check, within_limits
from glmviz.fitting.model import Model
from glmviz.fitting.registry import KINDS
from glmviz.fitting.setting import checked
from glmviz.numerics.arrays import Array
from glmviz.scene import edits, teaching
from glmviz.scene.columns import class_numbers
from glmviz.scene.inputs import set_form
from glmviz.scene.responses import with_kind
from glmviz.scene.scene import MAX_PINS, Scene


def choose_model(scene: Scene, kind: str, inputs: int) -> Scene:
    """Change the kind of model, and how many inputs the canvas shows.

    On a plain canvas the points stay where they are, and the vertical axis changes its meaning.
    Any other data set keeps its inputs and its response, and may refuse a model.
    """
    if (kind, inputs) == (scene.model.kind, scene.model.inputs):
        return scene
    has_heat_map = scene.is_heat_map or (inputs == 2 and not KINDS[kind].is_classifier)
    if scene.is_plain and not (has_heat_map and len(scene.points)):
        scene = _on_same_axes(scene, kind, inputs)
    elif kind == scene.model.kind:
        return set_form(scene, inputs)
    else:
        scene = set_form(with_kind(scene, kind), min(inputs, len(scene.inputs)))
    scene = edits.with_points(_without_empty_rows(scene), scene.points)
    check(scene.model, scene.frame_for(), edits.class_count(scene), len(scene.points))
    return choose_rule(scene, scene.learning.rule_for(scene.model), keep_start=False)


def _without_empty_rows(scene: Scene) -> Scene:
    """An S-curve takes two classes, so further rows go if no point is in them."""
    model, names = scene.model, scene.names
    is_s_curve = scene.has_classes and not model.has_two_inputs and model.family is not None
    if not (is_s_curve and names.levels[2:]) or class_numbers(scene).max(initial=0) > 1:
        return scene
    frame = Rect(scene.frame.left, scene.frame.right, 0.0, 1.0)
    return scene.replace(names=names.replace(levels=names.levels[:2]), frame=frame).looking(
        view=None
    )


def _on_same_axes(scene: Scene, kind: str, inputs: int) -> Scene:
    """The settings for one input and for two are each remembered."""
    old, other = scene.model, scene.other_model
    base = old  # the model whose settings carry over
    if inputs != old.inputs:
        base, other = (other if other and other.inputs == inputs else old), old
    # Settings that the user never changed give way to those that teach the new model best.
    is_untouched = base.inputs != inputs or base == teaching.opening_model(base.kind, inputs)
    model = teaching.opening_model(kind, inputs) if is_untouched else base.replace(kind=kind)
    scene = scene.replace(model=model, other_model=other)
    if not len(scene.points):
        scene = scene.replace(
            points=edits.no_points(model), response=teaching.opening_response(model)
        )
    frame = teaching.opening_frame(model)
    if not len(scene.points) and frame != teaching.opening_frame(old):
        names = teaching.opening_names(model)
        scene = scene.replace(frame=frame, names=names, source=None).looking(view=None)
    return scene


def with_class_rows(scene: Scene, count: int) -> Scene:
    """Give a classifier of one input at least so many classes. New ones get unused numbers."""
    levels = scene.names.levels
    unused = [name for n in range(len(levels), 2 * count) if (name := str(n)) not in levels]
    if count <= len(levels):
        return scene
    points = scene.points.replace(y=class_numbers(scene).astype(float))  # so that none changes
    names = scene.names.replace(levels=(*levels, *unused)[:count])
    frame = Rect(scene.frame.left, scene.frame.right, 0.0, count - 1.0)
    return scene.replace(points=points, names=names, frame=frame)


def drop_preset(scene: Scene) -> Scene:
    """Replace the settings that came with imported data, where they remain, by the window's."""
    preset = scene.preset

    def without_preset(model: Model) -> Model:
        # Choosing another kind of model carries the settings over, but does not choose them.
        if preset and msgspec.structs.replace(model, kind=preset.kind) == preset:
            return teaching.opening_model(model.kind, model.inputs)
        return model

    model = without_preset(scene.model)
    other = scene.other_model and without_preset(scene.other_model)
    dropped = scene.replace(model=model, other_model=other, preset=None)
    if model == scene.model:
        return dropped
    return choose_rule(dropped, scene.learning.rule_for(model), keep_start=False)


def set_model(scene: Scene, **changes: Any) -> Scene:
    model = scene.model.replace(**changes)
    sizes = scene.frame_for(model), edits.class_count(scene), len(scene.points)
    if "basis" in changes and not changes.keys() & {"degree", "centres"}:
        model = within_limits(model, *sizes)  # a size that the old basis ignored may be too large
    check(model, *sizes)
    changed = scene.replace(model=model)
    rule = scene.learning.rule_for(model)
    if rule != scene.learning.rule_for(scene.model):
        return choose_rule(changed, rule)
    if model.basis_on(scene.frame_for(model)).size != scene.model.basis_on(scene.frame_for()).size:
        return set_learning(changed, start=teaching.opening_learning(rule, changed).start)
    return changed


def choose_rule(scene: Scene, rule: str, keep_start: bool = True) -> Scene:
    learning = teaching.opening_learning(rule, scene)
    start = (keep_start and scene.learning.start) or learning.start
    return set_learning(scene.replace(learning=learning), start=start)


def set_learning(scene: Scene, **changes: Any) -> Scene:
    learning = msgspec.structs.replace(scene.learning, **checked(Learning, changes))
    return scene.replace(learning=learning)


def start_from(scene: Scene, theta: Array) -> Scene:
    """Set the learning run's first weights, and go to its step 0."""
    return set_learning(scene, start=tuple(theta.ravel().tolist())).looking(step=0)


def pin(scene: Scene) -> Scene:
    if scene.model in scene.pins or len(scene.pins) == MAX_PINS:
        return scene
    return scene.replace(pins=(*scene.pins, scene.model))


def unpin(scene: Scene, number: int) -> Scene:
    return scene.replace(pins=scene.pins[:number] + scene.pins[number + 1 :])
