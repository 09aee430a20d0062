"""What a step asks of a student: a response to its question, and the goals of its challenge."""

from typing import Annotated, Literal

from msgspec import Meta

from glmviz.scene.points import LARGEST
from glmviz.scene.value import Value

MAX_CHOICES, MAX_GOALS = 6, 6

Number = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
ResponseKind = Literal["words", "choice", "number", "sketch"]


class Response(Value, frozen=True):
    """How a question is answered before the reveal, and which answer is right."""

    kind: ResponseKind = "words"
    choices: tuple[str, ...] = ()  # as they are written, with their markup
    correct: float | None = None  # a choice's place, from 1, or the number; None is not marked
    tolerance: float = 0.0  # how far a number may be from the correct one


class Goal(Value, frozen=True, array_like=True):
    """A comparison of a named statistic with a number, such as ["test-rmse", "<", 0.35]."""

    statistic: str
    comparison: Literal["<", "<=", "=", ">=", ">"]
    value: Number
