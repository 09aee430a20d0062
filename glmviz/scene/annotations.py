"""What a lecturer draws over the canvas. Positions are in the data's units."""

from collections.abc import Iterable
from typing import Annotated

import msgspec

from glmviz.errors import InputError
from glmviz.scene.points import LARGEST
from glmviz.scene.value import Value
from glmviz.text import tr

MAX_ANNOTATIONS = 1000
MAX_BYTES = 1_000_000  # of them all as JSON, which is the most that a field of a scene file holds
MAX_CHARACTERS = 200  # of a label

Coordinate = Annotated[float, msgspec.Meta(ge=-LARGEST, le=LARGEST)]
Position = tuple[Coordinate, Coordinate]


class PenStroke(Value, frozen=True, omit_defaults=True, tag="stroke"):
    path: Annotated[tuple[Position, ...], msgspec.Meta(min_length=1)]  # one position is a dot
    is_given: bool = False  # by a lesson, where a student is to sketch


class PenArrow(Value, frozen=True, omit_defaults=True, tag="arrow"):
    tail: Position
    tip: Position
    is_given: bool = False

    @property
    def path(self) -> tuple[Position, Position]:
        return self.tail, self.tip


class TextLabel(Value, frozen=True, omit_defaults=True, tag="text"):
    position: Position  # of the middle of its left edge
    text: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_CHARACTERS)]
    is_given: bool = False


Annotation = PenStroke | PenArrow | TextLabel
Annotations = Annotated[tuple[Annotation, ...], msgspec.Meta(max_length=MAX_ANNOTATIONS)]


def position_at(x: float, y: float) -> Position:
    """The nearest position that a scene file can hold."""
    return min(max(float(x), -LARGEST), LARGEST), min(max(float(y), -LARGEST), LARGEST)


def within_limits(annotations: Iterable[Annotation]) -> Annotations:
    """These annotations, or an InputError if a scene file could not hold them."""
    annotations = tuple(annotations)
    if len(annotations) > MAX_ANNOTATIONS:
        raise InputError(
            tr("A scene holds at most {limit:,} drawings. Erase some first.", limit=MAX_ANNOTATIONS)
        )
    if len(msgspec.json.encode(annotations)) > MAX_BYTES:
        raise InputError(tr("The drawings fill all the room that a scene has. Erase some first."))
    return annotations
