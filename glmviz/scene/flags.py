"""Model flags, as the command line, Python and lessons give them, applied to a scene."""

from collections.abc import Mapping
from typing import Any

from glmviz.errors import InputError
from glmviz.fitting import Model, limits
from glmviz.fitting.learning.rules import STEPS, Learning, why_not
from glmviz.fitting.registry import KINDS, classifier_for, in_sentence
from glmviz.fitting.setting import Setting, settings_of
from glmviz.scene import Scene, band_level, choices, edits, hand_weights
from glmviz.scene.responses import with_kind
from glmviz.scene.teaching import default_centres
from glmviz.text import tr

_MODEL_FIELDS = {"model" if name == "kind" else name: name for name in settings_of(Model)}
_LEARNING_FIELDS = {"learn": "rule", "rate": "rate", "shuffle": "shuffle"}

# By Python keyword.
FLAGS: dict[str, Setting] = {
    **{flag: settings_of(Model)[name] for flag, name in _MODEL_FIELDS.items()},
    "level": band_level.LEVEL,
    "steps": STEPS,
    **{flag: settings_of(Learning)[name] for flag, name in _LEARNING_FIELDS.items()},
}


def spelling(flag: str) -> str:
    """A Python keyword as the command line spells it."""
    return FLAGS[flag].flag or flag.replace("_", "-")


def plain_model(kind: str, inputs: int) -> Model:
    """A model with the command line's default settings."""
    return Model(centres=default_centres(inputs)).replace(kind=kind, inputs=inputs)


def apply_flags(scene: Scene, flags: Mapping[str, Any]) -> Scene:
    """The scene with `flags` applied, or an InputError that says why one cannot apply."""
    if unknown := flags.keys() - FLAGS.keys():
        raise InputError(
            tr(
                "{name} is not a setting; they are {flags}",
                name=min(unknown),
                flags=", ".join(FLAGS),
            )
        )
    before, model = scene, scene.model
    kind = FLAGS["model"].checked("model", flags.get("model", model.kind))
    is_other_task = KINDS[kind].is_classifier != model.is_classifier
    is_free = scene.is_plain and not scene.is_heat_map  # to give the vertical axis a new meaning
    if is_free and is_other_task and (model.has_two_inputs or not KINDS[kind].family):
        scene = scene.replace(other_model=model)
        model = plain_model(kind, 2 if model.inputs == 1 else 1)
    else:
        scene = with_kind(scene, kind)
        model = scene.model
    model = model.replace(**{_MODEL_FIELDS[f]: v for f, v in flags.items() if f in _MODEL_FIELDS})
    if not model.has_likelihood and flags.get("method", "ml") != "ml":
        raise InputError(
            tr(
                "the {kind} has no likelihood, so method {method} cannot apply",
                kind=kind,
                method=model.method,
            )
        )
    if model.has_likelihood and flags.get("through_origin"):
        raise InputError(tr("only the perceptron can be held through the origin"))
    scene = scene.replace(model=model)
    classes = edits.class_count(scene)
    if (other := classifier_for(classes, kind)) != kind:
        raise InputError(
            tr(
                "{model} takes two classes, not {classes}: try {other}",
                model=in_sentence(model.label),
                classes=classes,
                other=other,
            )
        )
    limits.check(model, scene.frame_for(), classes, len(scene.points))
    if learning := {_LEARNING_FIELDS[f]: v for f, v in flags.items() if f in _LEARNING_FIELDS}:
        scene = choices.set_learning(scene, **learning)
    if "learn" in flags and (reason := why_not(flags["learn"], model)):
        raise InputError(tr("cannot learn by {rule}: {reason}", rule=flags["learn"], reason=reason))
    if "steps" in flags:
        scene = scene.looking(step=STEPS.checked("steps", flags["steps"]))
    if "level" in flags:
        scene = band_level.with_level(scene, flags["level"])
    return hand_weights.without_stale(before, scene)


def unused_flags(scene: Scene, flags: Mapping[str, Any]) -> list[str]:
    """The flags that make no difference to this scene's fit."""
    used = {
        *scene.model.settings_in_use(),
        "steps",
        "method",
        *["level"] * scene.model.has_likelihood,
    }
    if scene.look.step is not None:
        used.update(scene.learning.settings_in_use(scene.model))
    fields = _MODEL_FIELDS | _LEARNING_FIELDS
    return [flag for flag in flags if fields.get(flag, flag) not in used]
