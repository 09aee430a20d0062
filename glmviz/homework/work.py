"""A student's answers and scenes, and the lesson's steps that they belong to."""

import hashlib
from collections.abc import Callable
from difflib import SequenceMatcher
from itertools import product
from typing import Annotated

from msgspec import Meta

from glmviz.checkpoints import checkpoint
from glmviz.errors import InputError
from glmviz.lessons.lesson import Lesson, Step
from glmviz.lessons.point_changes import rows_of
from glmviz.lessons.prose import plain
from glmviz.lessons.tasks import MAX_CHOICES, Number
from glmviz.scene import Scene
from glmviz.scene.annotations import Position
from glmviz.scene.value import Value
from glmviz.text import quoted, tr

MAX_NAME, MAX_WORDS = 100, 2_000  # characters
MAX_STROKES, MAX_POSITIONS = 50, 2_000  # of a sketch, and of each of its strokes
MAX_WORDING = 400  # characters of a question and a challenge that are kept, to recognise them
ALIKE = 0.8  # the similarity of a text to itself with some typos mended

Stroke = Annotated[tuple[Position, ...], Meta(min_length=1, max_length=MAX_POSITIONS)]


class Answer(Value, frozen=True, omit_defaults=True):
    """A response to a question. Only the fields of the question's kind are set."""

    words: Annotated[str, Meta(max_length=MAX_WORDS)] = ""  # a choice's are as written
    choice: Annotated[int, Meta(ge=1, le=MAX_CHOICES)] | None = None  # its place, from 1
    number: Number | None = None
    sketch: Annotated[tuple[Stroke, ...], Meta(max_length=MAX_STROKES)] = ()  # in the data's units
    is_late: bool = False  # it was given after the reveal

    @classmethod
    def chosen(cls, step: Step, choice: int, is_late: bool = False) -> "Answer":
        return cls(plain(step.as_written.choices[choice - 1])[:MAX_WORDS], choice, is_late=is_late)


class Task(Value, frozen=True):
    """What a step asks, by which it is recognised after the lesson has been edited."""

    data: Annotated[str, Meta(max_length=64)] = ""  # a digest of its points
    wording: Annotated[str, Meta(max_length=2 * MAX_WORDING + 1)] = ""  # empty if it asks nothing


class StepWork(Value, frozen=True):
    task: Task = Task()
    answer: Answer | None = None
    is_revealed: bool = False  # the student has seen the step's answer
    scene: Scene | None = None  # the student's attempt at the challenge


class Work(Value, frozen=True):
    title: str  # of the lesson
    steps: tuple[StepWork, ...]  # one for each of its steps
    name: str = ""  # of the student
    page: int = 0  # the lesson's page that the student had reached, from 0

    def with_step(self, number: int, **changes: object) -> "Work":
        steps = list(self.steps)
        steps[number] = steps[number].replace(**changes)
        return self.replace(steps=tuple(steps))


def task_of(step: Step) -> Task:
    step = step.as_written
    parts = [plain(each)[:MAX_WORDING] for each in (step.question, step.challenge) if each]
    if not parts:
        return Task()
    digest = hashlib.sha256()
    for array in (*rows_of(step.scene, False), *rows_of(step.scene, True)):
        digest.update(array.astype("<f8").tobytes())
    return Task(digest.hexdigest()[:16], " ".join(parts))


def blank(lesson: Lesson) -> Work:
    return Work(lesson.as_written.title, tuple(StepWork(task_of(step)) for step in lesson.steps))


def similarity(first: str, second: str) -> float:
    """From 0, for texts with nothing in common, to 1 for equal ones."""
    checkpoint()
    return 1.0 if first == second else SequenceMatcher(None, first, second, False).ratio()


def matching_steps(work: Work, empty: Work) -> dict[int, int]:
    """For the number of each step of `empty` that asks something, that of the same in `work`.

    A step is the same if it has the same points and nearly the same words, wherever it stands.
    """
    pairs = []
    for (new, step), (old, done) in product(enumerate(empty.steps), enumerate(work.steps)):
        is_candidate = step.task.wording and step.task.data == done.task.data
        if is_candidate and (step.task == done.task or not _has_twin(step, done, work, empty)):
            pairs.append((-similarity(step.task.wording, done.task.wording), new, old))
    matches: dict[int, int] = {}
    for distance, new, old in sorted(pairs):
        if -distance >= ALIKE and new not in matches and old not in matches.values():
            matches[new] = old
    return matches


def _has_twin(step: StepWork, done: StepWork, work: Work, empty: Work) -> bool:
    """Whether either has an exact match, which spares the slow comparison."""
    return any(each.task == step.task for each in work.steps) or any(
        each.task == done.task for each in empty.steps
    )


def aligned(work: Work, lesson: Lesson) -> Work:
    """The work, with a step for each of the lesson's as it now is. Another lesson's is refused."""
    empty = blank(lesson)
    matches = matching_steps(work, empty)
    asked = max(sum(bool(step.task.wording) for step in each.steps) for each in (work, empty))
    has_title = similarity(work.title, empty.title) >= ALIKE
    if not (len(matches) == asked > 0 or (has_title and 2 * len(matches) >= asked)):
        if work.title == empty.title:
            raise InputError(tr("it is work on another lesson that has the same title"))
        raise InputError(tr("it is work on another lesson, {title}", title=quoted(work.title)))
    for new, old in matches.items():
        done, step = work.steps[old], lesson.steps[new]
        answer = done.answer and _for_step(done.answer, step.as_written)
        empty = empty.with_step(new, answer=answer, is_revealed=done.is_revealed, scene=done.scene)
    page = min(work.page, len(lesson.pages) - 1)
    return as_shown(empty.replace(name=work.name, page=page), lesson)


def as_written(work: Work, lesson: Lesson) -> Work:
    """Aligned work as a file holds it, which is the same in whatever language it was done."""
    return _with_scenes(work, lesson, Step.scene_as_written)


def as_shown(work: Work, lesson: Lesson) -> Work:
    return _with_scenes(work, lesson, Step.scene_as_shown)


def _with_scenes(work: Work, lesson: Lesson, reword: Callable[[Step, Scene], Scene]) -> Work:
    for number, (done, step) in enumerate(zip(work.steps, lesson.steps, strict=True)):
        work = work.with_step(number, scene=done.scene and reword(step, done.scene))
    return work


def _for_step(answer: Answer, step: Step) -> Answer | None:
    """The answer as one of the step's kind, or else its words. A choice is found by its text."""
    kind, is_late = step.response.kind, answer.is_late
    if not step.question:
        return None
    if kind == "number" and answer.number is not None:
        return Answer(number=answer.number, is_late=is_late)
    if kind == "sketch":
        return Answer(sketch=answer.sketch, is_late=is_late) if answer.sketch else None
    if kind == "choice" and answer.choice:
        likeness, _, choice = max(
            (similarity(answer.words, plain(text)), place == answer.choice, place)
            for place, text in enumerate(step.choices, start=1)
        )
        if likeness >= ALIKE or (choice == answer.choice and likeness >= 0.5):
            return Answer.chosen(step, choice, is_late)
    return Answer(answer.words, is_late=is_late) if answer.words else None
