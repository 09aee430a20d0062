"""The base class of marks."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np

from glmviz.numerics.arrays import Array

EMPTY = np.empty(0)


def as_columns(*values: Any) -> Sequence[Array]:
    """Numbers and arrays, broadcast to arrays of one length."""
    columns = np.empty((len(values), *(np.broadcast(*values).shape or (1,))))
    for column, value in zip(columns, values, strict=True):
        column[:] = value
    return list(columns)


def _all_close(one: Array, other: Array, tolerance: float) -> bool:
    if one.shape != other.shape:
        return False
    near = np.abs(one - other) <= tolerance
    return bool(near.all() or (near | np.isnan(one) & np.isnan(other)).all())


@dataclass(eq=False)
class Mark:
    _: KW_ONLY
    colour: str = "foreground"
    alpha: float = 1.0
    label: str = ""
    hint: str = ""  # the end of its label, if that is about the mouse; an export leaves it out
    is_under_grid: bool = False  # on the canvas

    def extent(self) -> tuple[Any, Any]:
        """The x and y values that a chart's automatic range includes."""
        return EMPTY, EMPTY

    def tolerances(self, dx: float, dy: float) -> dict[str, float]:
        """The change that is invisible in each array field, if `dx` and `dy` are along the axes."""
        return {}

    def looks_like(self, other: "Mark", dx: float, dy: float) -> bool:
        """Whether the two differ only within the tolerances. Without any, it must be `other`."""
        if self is other:
            return True
        if type(self) is not type(other) or not (tolerances := self.tolerances(dx, dy)):
            return False
        fields = ((name, mine, getattr(other, name)) for name, mine in vars(self).items())
        return all(
            _all_close(mine, theirs, tolerances[name]) if name in tolerances else mine == theirs
            for name, mine, theirs in fields
        )
