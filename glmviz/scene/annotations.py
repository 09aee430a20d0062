"""What a lecturer draws over the canvas. Positions are in the data's units."""

from glmviz.scene.value import Value

Position = tuple[float, float]


class PenStroke(Value, frozen=True, tag="stroke"):
    path: tuple[Position, ...]


class PenArrow(Value, frozen=True, tag="arrow"):
    tail: Position
    tip: Position


class TextLabel(Value, frozen=True, tag="text"):
    position: Position
    text: str


Annotation = PenStroke | PenArrow | TextLabel
