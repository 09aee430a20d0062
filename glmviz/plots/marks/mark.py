"""What every mark can do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from PySide6.QtCore import QRectF

from glmviz.numerics.arrays import Array
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.transform import Transform

EMPTY = np.empty(0)
UNSEEN = 0.05  # pixels; nobody can see a mark move by less


def as_columns(*values: Any) -> Sequence[Array]:
    """One number can stand for a whole column."""
    columns = np.empty((len(values), *(np.broadcast(*values).shape or (1,))))
    for column, value in zip(columns, values, strict=True):
        column[:] = value
    return list(columns)


def _is_within(reach: float, one: Array, other: Array) -> bool:
    if one.shape != other.shape:
        return False
    near = np.abs(one - other) <= reach
    return bool(near.all() or (near | np.isnan(one) & np.isnan(other)).all())


@dataclass(eq=False)
class Mark(ABC):
    _: KW_ONLY
    colour: str = "foreground"
    alpha: float = 1.0
    label: str = ""
    hint: str = ""  # the end of its label, if that is about the mouse; an export leaves it out
    is_under_grid: bool = False  # on the canvas, it lies under the grid

    @abstractmethod
    def paint(self, easel: Painter, transform: Transform) -> None: ...

    def paint_key(self, easel: Painter, box: QRectF) -> None:
        """Its sample in the legend."""
        easel.painter.fillRect(box, qcolor(easel.theme, self.colour, min(1.5 * self.alpha, 1.0)))

    def extent(self) -> tuple[Any, Any]:
        """The x and the y that a chart should make room for."""
        return EMPTY, EMPTY

    def leeway(self, transform: Transform) -> dict[str, float] | None:
        """By how much each of its arrays can change unseen. None, if it does not say."""
        return None

    def looks_like(self, other: "Mark", transform: Transform) -> bool:
        if self is other:
            return True
        if type(self) is not type(other) or (leeway := self.leeway(transform)) is None:
            return False
        pairs = ((name, mine, getattr(other, name)) for name, mine in vars(self).items())
        return all(
            _is_within(leeway[name], mine, theirs) if name in leeway else mine == theirs
            for name, mine, theirs in pairs
        )
