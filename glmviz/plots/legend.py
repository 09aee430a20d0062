"""Names the marks that have labels, in rows that wrap."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from glmviz.plots.marks import Mark
from glmviz.plots.marks.lines import Stroke
from glmviz.plots.theme import Theme
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.text_layout import elided, text_size

_LOOKS = ("label", "colour", "alpha", "dash", "radius", "ring")


class Key:
    """A mark as the legend shows it. Two are equal if they look alike, wherever their marks are."""

    def __init__(self, mark: Mark) -> None:
        self.mark, found = mark, vars(mark)
        style = tuple(np.ravel(found["style"])[:1].tolist()) if "style" in found else None
        width = mark.width if isinstance(mark, Stroke) else None
        self._looks = type(mark), style, width, *map(found.get, _LOOKS)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Key) and self._looks == other._looks

    def __hash__(self) -> int:
        return hash(self._looks)


def keys_of(marks: Iterable[Mark]) -> tuple[Key, ...]:
    return tuple(Key(mark) for mark in marks if mark.label)


class Legend:
    def __init__(self, keys: tuple[Key, ...], theme: Theme, width: float, size: float) -> None:
        self.size = size
        self._key, self._row = 1.6 * size * theme.scale, 1.5 * size * theme.scale
        self._entries: list[tuple[Mark, str, QPointF]] = []
        self.width = x = y = 0.0
        gap = 0.9 * size * theme.scale
        for key in keys:
            label = elided(theme, key.mark.label, width - self._key - gap, size)
            needs = self._key + gap / 2 + text_size(theme, label, size).width()
            if x and x + needs > width:
                x, y = 0.0, y + self._row
            self._entries.append((key.mark, label, QPointF(x, y + self._row / 2)))
            self.width, x = max(self.width, x + needs), x + needs + gap
        self.height = y + self._row if self._entries else 0.0

    def paint(self, easel: Painter, corner: QPointF) -> None:
        for mark, label, offset in self._entries:
            at, high = corner + offset, 0.55 * self._row
            mark.paint_key(easel, QRectF(at.x(), at.y() - high / 2, self._key, high))
            easel.text(at + QPointF(1.28 * self._key, 0), label, (0, 0.5), size=self.size)


legend_of = lru_cache(maxsize=64)(Legend)
