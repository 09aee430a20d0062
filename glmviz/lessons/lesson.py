"""A lesson, its steps, and the pages that show them."""

from collections.abc import Mapping
from typing import NamedTuple

from glmviz.lessons.location import Location
from glmviz.lessons.prose import Prose, plain
from glmviz.lessons.scene_words import carried
from glmviz.lessons.tasks import Goal, Response
from glmviz.scene import Scene

VIEW_OPTIONS = "view-options"  # among the controls, it stands for those on the views' cards


def slice_controls(scene: Scene, number: int) -> tuple[str, str]:
    """The names that show an input's slice control: that of them all, and its own."""
    return "inputs", f"input {scene.input_names[number]}"


class Setup(NamedTuple):
    """A scene and the controls shown with it. Its views and options are in `scene.look`."""

    scene: Scene
    controls: tuple[str, ...]
    options: Mapping[str, object]  # only those set by its own table, to be checked
    location: Location


class Step(NamedTuple):
    """One [[step]] table of a lesson."""

    heading: Prose
    text: Prose
    question: Prose  # it asks for a prediction; most steps have none
    answer: Prose
    to_try: Prose
    challenge: Prose  # its goals in words. It starts from the step's last page.
    notes: Prose  # for the speaker
    response: Response
    choices: tuple[Prose, ...]  # where the response is a choice
    goals: tuple[Goal, ...]  # all must hold at once
    may_change: tuple[str, ...]  # what a student may change to meet them
    setup: Setup
    revealed: Setup  # what is shown with the answer
    location: Location
    original: "Step | None" = None  # of a translation

    @property
    def as_written(self) -> "Step":
        """In the language of its file, which is that of any work on it."""
        return self.original or self

    def scene_as_written(self, scene: Scene) -> Scene:
        """A scene that was made on this step, with the names that the step's file gives."""
        return carried(scene, self.revealed.scene, self.as_written.revealed.scene)

    def scene_as_shown(self, scene: Scene) -> Scene:
        return carried(scene, self.as_written.revealed.scene, self.revealed.scene)

    @property
    def title(self) -> str:
        return plain(self.heading)

    @property
    def passages(self) -> list[tuple[str, Prose]]:
        """All its prose, each with its key in the file."""
        return [
            ("title", self.heading),
            ("text", self.text),
            ("question", self.question),
            *(("choices", choice) for choice in self.choices),
            ("answer", self.answer),
            ("try", self.to_try),
            ("challenge", self.challenge),
            ("notes", self.notes),
        ]

    @property
    def scene(self) -> Scene:
        return self.setup.scene

    @property
    def has_run(self) -> bool:
        """Whether it shows a learning run, before or after its answer."""
        return any(setup.scene.look.step is not None for setup in (self.setup, self.revealed))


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

    @property
    def step_pages(self) -> list["Page"]:
        """The pages of its step: itself, or the question and the answer."""
        answers = (False, True) if self.step.question else (False,)
        return [self._replace(is_answer=is_answer) for is_answer in answers]


class Lesson(NamedTuple):
    title: str
    steps: tuple[Step, ...]
    cover: int  # the step whose scene is its picture in the chooser, from 0
    location: Location
    original: "Lesson | None" = None  # of a translation

    @property
    def as_written(self) -> "Lesson":
        return self.original or self

    @property
    def pages(self) -> list[Page]:
        steps = enumerate(self.steps)
        return [page for number, step in steps for page in Page(number, step, False).step_pages]
