"""The canvas's legend, in a strip above the axes where it hides no point."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from glmviz.plots.legend import keys_of, legend_of
from glmviz.plots.marks import Mark
from glmviz.plots.theme import Theme
from glmviz.scene.scene import Scene
from glmviz.ui.guard import guarded
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor

SIZE, SMALLEST, PAD, MAX_ROWS = 13, 11, 4, 6


def strip_height(theme: Theme, width: float, scene: Scene) -> int:
    """It goes by what the scene could need, so that an entry that comes and goes during a drag
    or a run never moves the axes.
    """
    model = scene.model
    pins = sum(pin.inputs == model.inputs for pin in scene.pins)
    has_arrows = scene.look.step is not None and not model.has_likelihood
    needs = (760 + 150 * has_arrows + 260 * pins) * theme.scale
    rows = min(math.ceil(needs / max(width, 1)), MAX_ROWS)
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

    @guarded
    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.fillRect(self.boundingRect().toRect(), qcolor(self.theme, "background", 0.92))
        corner = self.box.topLeft()
        Painter(painter, self.theme).still(
            self.legend, self.boundingRect(), lambda easel: self.legend.paint(easel, corner)
        )
