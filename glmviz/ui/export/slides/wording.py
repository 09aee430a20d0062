"""What a hand-out prints in place of the controls with which a question is answered."""

from string import ascii_uppercase

from glmviz.lessons.lesson import Step
from glmviz.lessons.prose import Prose, Span


def choices(step: Step) -> list[tuple[str, Prose]]:
    """Each choice with its letter."""
    return [(f"{ascii_uppercase[n]}.", choice) for n, choice in enumerate(step.choices)]


def correct_response(step: Step) -> Prose:
    """The right choice or number; empty if the question is not marked."""
    response = step.response
    if response.correct is None or response.kind not in ("choice", "number"):
        return ()
    if response.kind == "number":
        return (Span("words", f"{response.correct:.10g}".replace("-", "−")),)
    letter, choice = choices(step)[int(response.correct) - 1]
    return Span("words", f"{letter} "), *choice
