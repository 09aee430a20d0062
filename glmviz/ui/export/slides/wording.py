"""What a hand-out prints in place of the controls with which a question is answered."""

from string import ascii_uppercase

from glmviz.lessons.challenge import Reading
from glmviz.lessons.lesson import Step
from glmviz.lessons.prose import Prose, Span
from glmviz.ui.lessons.caption_layout import is_answer_bare


def choices(step: Step) -> list[tuple[str, Prose]]:
    """Each choice with its letter."""
    return [(f"{ascii_uppercase[n]}.", choice) for n, choice in enumerate(step.choices)]


def goals(step: Step) -> list[Prose]:
    """A line for each goal of its challenge."""
    readings = (Reading(goal, None) for goal in step.goals)
    return [(Span("words", f"{each.label}: {each.target}"),) for each in readings]


def explanation(step: Step) -> Prose:
    """The answer; empty if it only repeats the right choice or number."""
    return () if is_answer_bare(step) else step.answer


def correct_response(step: Step) -> Prose:
    """The right choice or number; empty if the question is not marked."""
    response = step.response
    if response.correct is None or response.kind not in ("choice", "number"):
        return ()
    if response.kind == "number":
        return (Span("words", f"{response.correct:.10g}".replace("-", "−")),)
    letter, choice = choices(step)[int(response.correct) - 1]
    return Span("words", f"{letter} "), *choice
