"""Turns a lesson as it is written into one that can be shown, or raises at its first mistake."""

from glmviz.lessons import challenge, prose
from glmviz.lessons.editable import TEXTS, EditableLesson, EditableStep
from glmviz.lessons.lesson import Lesson, Setup, Step
from glmviz.lessons.location import Location
from glmviz.lessons.prose import Prose
from glmviz.lessons.tasks import MAX_CHOICES, Response
from glmviz.text import tr

MAX_TITLE = 80  # characters, of a title or a choice
MAX_STEPS = 30


def compile_lesson(lesson: EditableLesson) -> Lesson:
    top = lesson.location
    title = _one_line(lesson.title, top / "title")
    if not 1 <= len(lesson.steps) <= MAX_STEPS:
        raise (top / "step").error(tr("a lesson has from 1 to {limit} steps", limit=MAX_STEPS))
    steps = [compile_step(step, top / "step" / n) for n, step in enumerate(lesson.steps)]
    return Lesson(title, tuple(steps), lesson.cover, top)


def compile_step(step: EditableStep, at: Location) -> Step:
    texts = {key: _prose(step.texts[key], at / key) for key in TEXTS if key != "title"}
    if bool(texts["question"]) != bool(texts["answer"]):
        raise at.error(tr("a question and its answer go together"))
    if step.revealed and not texts["question"]:
        raise (at / "reveal").error(tr("it is shown with an answer, and this step has none"))
    if step.response != Response() and not texts["question"]:
        raise (at / "response").error(tr("it answers a question, and this step has none"))
    if bool(texts["challenge"]) != bool(step.goals):
        raise at.error(tr("a challenge and its goals go together"))
    challenge.check(step.goals, step.may_change, at)
    setup, revealed = step.setup, step.revealed or step.setup
    if step.response.kind == "sketch":
        setup, revealed = _with_drawings_given(setup), _with_drawings_given(revealed)
    return Step(
        heading=short_prose(step.texts["title"], at / "title"),
        text=texts["text"],
        question=texts["question"],
        answer=texts["answer"],
        to_try=texts["try"],
        challenge=texts["challenge"],
        notes=texts["notes"],
        response=step.response,
        choices=_choices(step.response, at),
        goals=step.goals,
        may_change=step.may_change,
        setup=setup,
        revealed=revealed,
        location=at,
    )


def _with_drawings_given(setup: Setup) -> Setup:
    given = tuple(each.replace(is_given=True) for each in setup.scene.annotations)
    return setup._replace(scene=setup.scene.replace(annotations=given))


def _one_line(text: str, at: Location) -> str:
    if not 0 < prose.length(line := " ".join(text.split())) <= MAX_TITLE:
        raise at.error(tr("it must be given, as text of up to {limit} characters", limit=MAX_TITLE))
    return line


def _prose(text: str, at: Location) -> Prose:
    with at.errors_here():
        return prose.parse(text)


def short_prose(text: str, at: Location) -> Prose:
    """A title or a choice. It is never a list, though it may start with a number."""
    spans = _prose(_one_line(text, at), at)
    if spans and spans[0].kind == "item":
        return (prose.Span("words", f"{text.split()[0]} "), *spans[1:])
    return spans


def _choices(response: Response, at: Location) -> tuple[Prose, ...]:
    if response.kind != "choice":
        return ()
    if not 2 <= (count := len(response.choices)) <= MAX_CHOICES:
        raise (at / "choices").error(tr("give from 2 to {limit} choices", limit=MAX_CHOICES))
    if response.correct not in (None, *range(1, count + 1)):
        raise (at / "correct").error(
            tr("it must be the number of a choice, from 1 to {count}", count=count)
        )
    return tuple(short_prose(choice, at / "choices") for choice in response.choices)
