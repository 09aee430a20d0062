"""The canvas's legend, in a strip above the axes where it hides no point."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from glmviz.ui.drawing.easel import Easel
from glmviz.ui.drawing.legend import keys_of, legend_of
from glmviz.ui.drawing.marks import Mark
from glmviz.ui.theme import Theme

SIZE, SMALLEST, PAD = 13, 11, 4


def strip_height(theme: Theme, width: float) -> int:
    """It goes by the width alone, so that a new entry never moves the axes under the mouse."""
    rows = 1 if width > 760 * theme.scale else 2
    return round(rows * 1.5 * SIZE * theme.scale) + 2 * PAD + 2


class LegendStrip(QGraphicsItem):
    """Its type shrinks to fit the strip, and rows that still do not fit spill over the picture."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme, self.legend, self.box = theme, legend_of((), theme, 1.0, SIZE), QRectF()

    def name(self, marks: list[Mark], theme: Theme, area: QRectF) -> None:
        keys = keys_of(marks)
        for size in range(SIZE, SMALLEST - 1, -1):
            legend = legend_of(keys, theme, area.right() - 3 * PAD, size)
            if legend.height <= area.top() - 2 * PAD:
                break
        left = min(area.left() + PAD, area.right() - legend.width)
        top = max(area.top() - PAD - 2 - legend.height, PAD)
        box = QRectF(left, top, legend.width, legend.height)
        if legend is not self.legend or box != self.box:
            self.prepareGeometryChange()
            self.theme, self.legend, self.box = theme, legend, box
            self.update()

    def boundingRect(self) -> QRectF:
        return self.box.adjusted(-PAD, 0, PAD, 1)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.fillRect(self.boundingRect().toRect(), self.theme.colour("paper", 0.92))
        corner = self.box.topLeft()
        Easel(painter, self.theme).still(
            self.legend, self.boundingRect(), lambda easel: self.legend.paint(easel, corner)
        )
