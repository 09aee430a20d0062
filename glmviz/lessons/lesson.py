"""A lesson, its steps, and the pages that show them."""

from collections.abc import Mapping
from typing import NamedTuple

from glmviz.lessons.location import Location
from glmviz.lessons.prose import Prose
from glmviz.scene import Scene


class Setup(NamedTuple):
    """A scene and the controls shown with it. Its views and options are in `scene.look`."""

    scene: Scene
    controls: tuple[str, ...]
    options: Mapping[str, object]  # only those set by its own table, to be checked
    location: Location


class Step(NamedTuple):
    """One [[step]] table of a lesson."""

    title: str
    text: Prose
    question: Prose  # it asks for a prediction; most steps have none
    answer: Prose
    to_try: Prose
    setup: Setup
    revealed: Setup  # what is shown with the answer
    location: Location

    @property
    def scene(self) -> Scene:
        return self.setup.scene


class Page(NamedTuple):
    """A step or its answer, as one press of Page Down shows it."""

    number: int  # of the step, from 0
    step: Step
    is_answer: bool

    @property
    def is_pending(self) -> bool:
        return bool(self.step.question) and not self.is_answer

    @property
    def setup(self) -> Setup:
        return self.step.revealed if self.is_answer else self.step.setup


class Lesson(NamedTuple):
    title: str
    steps: tuple[Step, ...]
    location: Location

    @property
    def pages(self) -> list[Page]:
        return [
            Page(number, step, is_answer)
            for number, step in enumerate(self.steps)
            for is_answer in ((False, True) if step.question else (False,))
        ]
