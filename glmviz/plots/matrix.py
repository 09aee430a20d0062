"""A matrix beside a vector, each entry shaded by its value and, where there is room, written."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from glmviz.numerics.arrays import Array
from glmviz.plots.axes import SMALL
from glmviz.plots.blocks import Block
from glmviz.plots.theme import Theme
from glmviz.text.numbers import number
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.text_layout import elided

ROW = 16  # pixels that a row of numbers needs
POSITIVE, NEGATIVE = "train", "test"


def _written(value: float) -> str:
    if abs(value) < 9.995:
        return f"{round(value, 2) + 0.0:.2f}".replace("-", "−")
    return number(value) if abs(value) < 1e5 else f"{value:.0e}".replace("+", "").replace("-", "−")


@dataclass(eq=False)
class Matrix(Block):
    values: Array  # a row a point
    names: Sequence[str]  # of its columns
    targets: Array  # one column, or one a class
    titles: tuple[str, str]  # of the matrix and the vector
    rows: int  # how many there are in all; `values` may be only the first of them

    def height(self, theme: Theme, width: float) -> None:
        return None

    def paint(self, easel: Painter, rect: QRectF) -> None:
        line, beside = ROW * easel.scale, (46 if self.targets.shape[1] == 1 else 76) * easel.scale
        body = rect.adjusted(0, 2 * line, -beside - line / 2, 0)
        has_numbers = body.width() / len(self.names) >= 32 * easel.scale
        thinnest = line if has_numbers else line / 5
        shown = len(self.values)
        if shown < self.rows or shown * thinnest > body.height():
            shown = min(shown, max(int((body.height() - line) / thinnest), 1))
            more = f"⋮  and {self.rows - shown:,} more rows"
            easel.text(QPointF(body.center().x(), rect.bottom()), more, (0.5, 1), "muted", SMALL)
            body.adjust(0, 0, 0, -line)
        body.setHeight(min(body.height(), shown * 2 * line))
        column = QRectF(rect.right() - beside, body.top(), beside, body.height())
        for title, box in zip(self.titles, (body, column), strict=True):
            easel.text(QPointF(box.center().x(), rect.top()), title, (0.5, 0), bold=True, size=12)
        wide = body.width() / len(self.names)
        stride = 1 if has_numbers else int(np.ceil(30 * easel.scale / wide))
        for j in range(0, len(self.names) - stride // 2, stride):
            name = elided(easel.theme, self.names[j], stride * wide, SMALL)
            at = QPointF(body.left() + (j + 0.5) * wide, body.top())
            easel.text(at, name, (0.5, 1), "muted", SMALL)
        is_tall = body.height() >= shown * line - 1
        _paint_cells(easel, body, self.values[:shown], has_numbers and is_tall)
        _paint_cells(easel, column, self.targets[:shown], is_tall and self.targets.shape[1] < 3)


def _paint_cells(easel: Painter, box: QRectF, values: Array, has_numbers: bool) -> None:
    rows, columns = values.shape
    shares = np.nan_to_num(values / max(np.abs(values).max(), 1.0))[..., None]
    paper, positive, negative = (
        np.array(qcolor(easel.theme, role).getRgb()) for role in ("background", POSITIVE, NEGATIVE)
    )
    strength = np.abs(shares) * (0.42 if has_numbers else 0.9)
    pixels = paper + (np.where(shares > 0, positive, negative) - paper) * strength
    pixels = np.ascontiguousarray(pixels, np.uint8)
    easel.smooth(False)
    easel.painter.drawImage(box, QImage(pixels.data, columns, rows, QImage.Format.Format_RGBX8888))
    easel.pen("border", 1 / easel.scale)
    easel.painter.drawRect(box)
    easel.smooth(True)
    if has_numbers:
        # Text is slow, so it is kept in bands, and a dragged point rewrites only its own.
        high, band = box.height() / rows, max(-(-rows // 4), 30 // columns, 1)
        for first in range(0, rows, band):
            some = values[first : first + band]
            place = QRectF(box.left(), box.top() + first * high, box.width(), len(some) * high)
            key = some.tobytes(), some.shape, place.width(), place.height()
            easel.still(key, place, partial(_write, place, some))


def _write(box: QRectF, values: Array, easel: Painter) -> None:
    wide, high = box.width() / values.shape[1], box.height() / len(values)
    size = 13 if min(wide / 3, high) > 18 * easel.scale else SMALL
    for (i, j), value in np.ndenumerate(values):
        at = QPointF(box.left() + (j + 0.5) * wide, box.top() + (i + 0.5) * high)
        easel.text(at, _written(float(value)), (0.5, 0.5), size=size)
