"""Brings a lesson that was written in an earlier format up to date."""

import re

from glmviz.lessons.editable import EditableLesson, EditableStep
from glmviz.lessons.lesson import VIEW_OPTIONS, Setup
from glmviz.lessons.prose import escaped

_FORMULA_OR_WORDS = re.compile(r"\$\$[^$]*\$\$|\$[^$]*\$|(?P<words>(?:\\\$|[^$])++)")


def from_format_1(lesson: EditableLesson) -> EditableLesson:
    """The lesson in format 2.

    It acts on the finished setups, since a step inherits its controls and its views separately.
    """
    return lesson._replace(steps=tuple(map(_step, lesson.steps)))


def _step(step: EditableStep) -> EditableStep:
    """A passage had no markup but its formulae, and a title had none at all."""
    texts = {key: _passage(text) for key, text in step.texts.items()}
    texts["title"] = escaped(" ".join(step.texts["title"].split()))
    revealed = _setup(step.revealed) if step.revealed else None
    return step._replace(texts=texts, setup=_setup(step.setup), revealed=revealed)


def _passage(text: str) -> str:
    def rewritten(match: re.Match[str]) -> str:
        return escaped(match[0].replace(r"\$", "$")) if match["words"] else match[0]

    return _FORMULA_OR_WORDS.sub(rewritten, text.strip().replace("\n", " "))


def _setup(setup: Setup) -> Setup:
    """The control `figures` becomes `statistics`, and `weights` the `coefficients` view."""
    scene, views = setup.scene, setup.scene.look.views
    if "weights" in setup.controls and "coefficients" not in views:
        scene = scene.looking(views=(*views, "coefficients"))
    names = ["statistics" if name == "figures" else name for name in setup.controls]
    if views:  # whose options were always shown
        names.append(VIEW_OPTIONS)
    return setup._replace(scene=scene, controls=tuple(name for name in names if name != "weights"))
