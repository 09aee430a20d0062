"""Names the marks that have labels, in rows that wrap."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF

from glmviz.ui.drawing.easel import Easel, elided, text_size
from glmviz.ui.drawing.marks import Mark
from glmviz.ui.theme import Theme


class Legend:
    def __init__(self, marks: Iterable[Mark], theme: Theme, width: float, size: float) -> None:
        self.size = size
        self._key, self._row = 1.6 * size * theme.scale, 1.5 * size * theme.scale
        self._entries: list[tuple[Mark, str, QPointF]] = []
        self.width = x = y = 0.0
        gap = 0.9 * size * theme.scale
        for mark in marks:
            if not mark.label:
                continue
            label = elided(theme, mark.label, width - self._key - gap, size)
            needs = self._key + gap / 2 + text_size(theme, label, size).width()
            if x and x + needs > width:
                x, y = 0.0, y + self._row
            self._entries.append((mark, label, QPointF(x, y + self._row / 2)))
            self.width, x = max(self.width, x + needs), x + needs + gap
        self.height = y + self._row if self._entries else 0.0

    def paint(self, easel: Easel, corner: QPointF) -> None:
        for mark, label, offset in self._entries:
            at, high = corner + offset, 0.55 * self._row
            mark.paint_key(easel, QRectF(at.x(), at.y() - high / 2, self._key, high))
            easel.text(at + QPointF(1.28 * self._key, 0), label, (0, 0.5), size=self.size)
