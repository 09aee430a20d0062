"""Places on the canvas, and the place of its slice, in words."""

import math
from functools import lru_cache

from glmviz.analysis.notation.wording import coordinate
from glmviz.scene import Axis, Column, Scene
from glmviz.text import number, shortened, tr

MAX_NAME = 28  # letters of an input's or a level's name
VALUE_DIGITS = 6  # of an input's value, in a caption and in a box alike


def value_on(axis: Axis, value: float, span: float) -> str:
    """A coordinate on an axis that shows `span`; for a category, the nearest level's name."""
    if not axis.levels:
        return coordinate(value, axis, span)
    return shortened(axis.levels[min(max(round(value), 0), len(axis.levels) - 1)], MAX_NAME)


@lru_cache(maxsize=256)
def held_value(name: str, column: Column, value: float) -> str:
    """Such as "age = 40": the input in its own units, even if it is logged."""
    if column.axis.levels or column.axis.is_date:
        text = value_on(column.axis, value, column.high - column.low)
    else:
        text = number(math.exp(min(value, 700)) if column.axis.is_log else value, VALUE_DIGITS)
    unit = f" {column.axis.unit}" if column.axis.unit and not column.axis.levels else ""
    return f"{shortened(name, MAX_NAME)} = {text}{unit}"


def slice_captions(scene: Scene) -> tuple[str, ...]:
    """Where the slice lies, in full and then more briefly. There are none if no input is held."""
    if not scene.others:
        return ()
    names, values = scene.input_names, scene.slice.values
    held = [
        (names[n], column, values[n]) for n, column in zip(scene.hidden, scene.others, strict=True)
    ]
    texts = [held_value(*each) for each in held]
    moved = [held_value(name, column, at) for name, column, at in held if at != column.typical]
    whole = tr("Slice at {values}", values=", ".join(texts))
    if len(moved) == len(texts):
        return (whole,)
    if moved:
        return whole, tr(
            "Slice at {values}, and typical values of the rest", values=", ".join(moved)
        )
    return whole, tr("Slice at typical values of the other inputs")
