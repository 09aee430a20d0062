"""Marks a response to a question."""

import math

from glmviz.homework.work import Answer
from glmviz.lessons.tasks import Response


def is_right(response: Response, answer: Answer | None) -> bool | None:
    """Whether the answer is right. None for words, a sketch, or a question with no key."""
    if not is_marked(response):
        return None
    answer = answer or Answer()
    given = answer.choice if response.kind == "choice" else answer.number
    if given is None or response.correct is None:
        return False
    tolerance = response.tolerance * (response.kind == "number")
    # 0.4 − 0.3 is a little over 0.1 in binary.
    rounding = 4 * math.ulp(max(abs(given), abs(response.correct)))
    return abs(given - response.correct) <= tolerance + rounding


def is_marked(response: Response) -> bool:
    return response.kind in ("choice", "number") and response.correct is not None
