"""The bundled lessons and figures in the user's language. A teacher's own is never translated.

A translation holds only words. It is the gettext domain `lessons`, with a lesson's name as context.
"""

import re
from pathlib import Path

from glmviz.lessons import prose, scene_words
from glmviz.lessons.editable import EditableLesson, EditableStep
from glmviz.lessons.lesson import Lesson, Setup, slice_controls
from glmviz.lessons.scene_words import Reword
from glmviz.resources import ASSETS
from glmviz.text.translation import ENGLISH, catalogue, language

LESSONS, FIGURES = ASSETS / "lessons", ASSETS / "figures"
DOMAIN = "lessons"
LECTURE = "lecture"  # the context of a lecture's name, which several lessons share


def bundled_name(path: Path) -> str | None:
    """The name of the bundled lesson or figure that is in this file."""
    names = {LESSONS.resolve(): path.stem.partition("-")[2], FIGURES.resolve(): path.stem}
    return names.get(path.parent.resolve())


def message_of(text: str) -> str | None:
    """What stands for the text in the catalogue, however it is wrapped; None if it has no words."""
    has_words = re.search(r"[A-Za-z]{2}", re.sub(r"\$[^$]+\$", "", text)) or r"\text{" in text
    if not has_words:
        return None
    return prose.unwrapped(text.strip()) if "\n" in text else text


def translate(context: str, text: str) -> str:
    if language() == ENGLISH or (message := message_of(text)) is None:
        return text
    return catalogue(language(), DOMAIN).pgettext(context, message)


def title_of(path: Path | None, written: str) -> str:
    """The title to show for the lesson in this file."""
    return translate(name, written) if (name := path and bundled_name(path)) else written


def reworded(lesson: EditableLesson, reword: Reword) -> EditableLesson:
    """The lesson with `reword(text)` for each text that a student sees."""

    def setup(old: Setup) -> Setup:
        scene, inputs = scene_words.reworded(old.scene, reword), range(len(old.scene.inputs))
        sliders = {slice_controls(old.scene, n)[1]: slice_controls(scene, n)[1] for n in inputs}
        return old._replace(scene=scene, controls=tuple(sliders.get(c, c) for c in old.controls))

    def step(old: EditableStep) -> EditableStep:
        return old._replace(
            texts={key: reword(text) for key, text in old.texts.items()},
            response=old.response.replace(choices=tuple(map(reword, old.response.choices))),
            setup=setup(old.setup),
            revealed=old.revealed and setup(old.revealed),
        )

    return lesson._replace(title=reword(lesson.title), steps=tuple(map(step, lesson.steps)))


def translated(lesson: EditableLesson) -> EditableLesson:
    """The lesson in the user's language; or the very same, if it is not to be translated."""
    if language() == ENGLISH or (name := bundled_name(lesson.location.path)) is None:
        return lesson
    return reworded(lesson, lambda text: translate(name, text))


def with_original(lesson: Lesson, original: Lesson) -> Lesson:
    """A translated lesson that knows its original, by which work on it is recognised."""
    pairs = zip(lesson.steps, original.steps, strict=True)
    steps = tuple(step._replace(original=written) for step, written in pairs)
    return lesson._replace(steps=steps, original=original)
