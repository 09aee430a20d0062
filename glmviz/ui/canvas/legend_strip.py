"""Positions the canvas's legend in a strip above the plot area, where it hides no point."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem

from glmviz.plots.marks import Mark
from glmviz.plots.theme import Theme
from glmviz.scene import Scene
from glmviz.ui.guard import guarded
from glmviz.ui.painting.legend import cached_legend, legend_entries
from glmviz.ui.painting.painter import Painter

SIZE, MIN_SIZE, PADDING, MAX_ROWS = 13, 11, 4, 6


def strip_height(theme: Theme, width: float, scene: Scene) -> int:
    """The height for the longest legend that the scene could have, so that the axes never move."""
    model = scene.model
    pins = sum(pin.inputs == model.inputs for pin in scene.pins)
    has_arrows = scene.look.step is not None and not model.has_likelihood
    length = (760 + 150 * has_arrows + 260 * pins) * theme.scale
    rows = min(math.ceil(length / max(width, 1)), MAX_ROWS)
    return round(rows * 1.5 * SIZE * theme.scale) + 2 * PADDING + 2


class LegendStrip(QGraphicsItem):
    """A `Legend` whose font shrinks to fit. Rows that still do not fit overlap the plot area."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme, self.legend, self.rect = theme, cached_legend((), theme, 1.0, SIZE), QRectF()

    def set_marks(self, marks: list[Mark], theme: Theme, area: QRectF) -> None:
        entries = legend_entries(marks)
        for size in range(SIZE, MIN_SIZE - 1, -1):
            legend = cached_legend(entries, theme, area.right() - 3 * PADDING, size)
            if legend.height <= area.top() - 2 * PADDING:
                break
        rect = legend.rect_above(area.topLeft() + QPointF(PADDING, -PADDING), area.right())
        rect.moveTop(max(rect.top(), PADDING))
        if legend is not self.legend or rect != self.rect:
            self.prepareGeometryChange()
            self.theme, self.legend, self.rect = theme, legend, rect
            self.update()

    def boundingRect(self) -> QRectF:
        return self.rect.adjusted(-PADDING, 0, PADDING, 1)

    @guarded
    def paint(self, qt: QPainter, option: object, widget: object = None) -> None:
        painter, bounds = Painter(qt, self.theme), self.boundingRect()
        painter.fill_rect(bounds.toRect().toRectF(), "background", 0.92)
        corner = self.rect.topLeft()
        painter.draw_cached(self.legend, bounds, lambda on: self.legend.paint(on, corner))
