"""A label that stands clear of the points."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from glmviz.numerics.arrays import Array
from glmviz.plots.marks.mark import Mark
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.text_layout import text_size
from glmviz.ui.painting.transform import Transform

SIZE, CLEARANCE, MAX_AVOIDED = 14, 13, 300
# Where it may stand, best first: how far out, and turned how far from its chosen side.
_GAPS, _TURNS = np.meshgrid([4, 25, 50, 80, 120], np.radians([0, 40, -40, 80, -80]), indexing="ij")


@dataclass(eq=False)
class Annotation(Mark):
    """As near to `place` as it can be, on the side that `angle` points to."""

    place: tuple[float, float]
    text: str
    angle: float
    avoids: tuple[Array, Array]

    def box(self, easel: Painter, transform: Transform) -> QRectF:
        box = QRectF(QPointF(), text_size(easel.theme, self.text, SIZE))
        at, area = transform.point(*self.place), transform.area
        wide, high, gaps = box.width() / 2 + 4, box.height() / 2, easel.scale * _GAPS.ravel()
        angles = self.angle + _TURNS.ravel()
        x = at.x() + np.cos(angles) * (gaps + wide)
        y = at.y() - np.sin(angles) * (gaps + high)
        x = x.clip(area.left() + wide, area.right() - wide)
        y = y.clip(area.top() + high, area.bottom() - high)
        horizontal, vertical = (axis[:MAX_AVOIDED, None] for axis in self.avoids)
        clear = CLEARANCE * easel.scale
        covers = np.abs(at.x() + (horizontal - self.place[0]) * transform.per_x - x) < wide + clear
        covers &= np.abs(at.y() - (vertical - self.place[1]) * transform.per_y - y) < high + clear
        best = covers.sum(axis=0).argmin()
        box.moveCenter(QPointF(x[best], y[best]))
        return box

    def paint(self, easel: Painter, transform: Transform) -> None:
        if transform.area.contains(transform.point(*self.place)):
            box = self.box(easel, transform)
            easel.painter.fillRect(
                box.adjusted(-3, 0, 3, 0), qcolor(easel.theme, "background", 0.8)
            )
            easel.text(box.topLeft(), self.text, size=SIZE)
