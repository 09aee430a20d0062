"""Paints a design matrix."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage

from glmviz.numerics.arrays import Array
from glmviz.plots.blocks import Matrix
from glmviz.plots.theme import NEGATIVE, POSITIVE, SMALL
from glmviz.text import number, tr_plural
from glmviz.ui.painting.blocks import paint_block
from glmviz.ui.painting.painter import Painter
from glmviz.ui.painting.style import qcolor
from glmviz.ui.painting.text_layout import elided

LINE_HEIGHT = 17
MAX_GROWTH = 1.6  # of the text and the rows, when a small matrix has room to spare
ROOMY_WIDTH, ROOMY_HEIGHT = 70, 22  # unscaled pixels that a cell needs before its text grows


def _formatted(value: float) -> str:
    if abs(value) < 9.995:
        return f"{round(value, 2) + 0.0:.2f}".replace("-", "−")
    return number(value) if abs(value) < 1e5 else f"{value:.0e}".replace("+", "").replace("-", "−")


def _growth(matrix: Matrix, rect: QRectF, scale: float) -> float:
    across = rect.width() / ((len(matrix.names) + matrix.targets.shape[1]) * ROOMY_WIDTH)
    down = rect.height() / ((matrix.rows + 2) * ROOMY_HEIGHT)
    return float(np.clip(min(across, down) / scale, 1, MAX_GROWTH))


@paint_block.register
def _paint_matrix(matrix: Matrix, painter: Painter, rect: QRectF) -> None:
    names, targets, growth = matrix.names, matrix.targets, _growth(matrix, rect, painter.scale)
    line, small = LINE_HEIGHT * growth * painter.scale, round(SMALL * growth)
    targets_width = (46 if targets.shape[1] == 1 else 76) * growth * painter.scale
    body = rect.adjusted(0, 2 * line, -targets_width - line / 2, 0)
    cell_width = body.width() / len(names)
    has_numbers = cell_width >= 38 * painter.scale
    min_row_height, shown = line if has_numbers else line / 5, len(matrix.values)
    if shown < matrix.rows or shown * min_row_height > body.height():
        shown = min(shown, max(int((body.height() - line) / min_row_height), 1))
        more = tr_plural("and {count:,} more row", "and {count:,} more rows", matrix.rows - shown)
        painter.draw_text(QPointF(body.center().x(), rect.bottom()), more, (0.5, 1), "muted", SMALL)
        body.adjust(0, 0, 0, -line)
    body.setHeight(min(body.height(), shown * 2 * line))
    column = QRectF(rect.right() - targets_width, body.top(), targets_width, body.height())
    for title, part in zip(matrix.titles, (body, column), strict=True):
        at = QPointF(part.center().x(), rect.top())
        painter.draw_text(at, title, (0.5, 0), bold=True, size=round(12 * growth))
    stride = 1 if has_numbers else int(np.ceil(30 * painter.scale / cell_width))
    for j in range(0, len(names) - stride // 2, stride):
        name = elided(painter.theme, names[j], stride * cell_width, small)
        at = QPointF(body.left() + (j + 0.5) * cell_width, body.top())
        painter.draw_text(at, name, (0.5, 1), "muted", small)
    is_tall = body.height() >= shown * line - 1
    _paint_cells(painter, body, matrix.values[:shown], has_numbers and is_tall, growth)
    _paint_cells(painter, column, targets[:shown], is_tall and targets.shape[1] == 1, growth)


def _paint_cells(
    painter: Painter, rect: QRectF, values: Array, has_numbers: bool, growth: float
) -> None:
    rows, columns = values.shape
    scaled = np.nan_to_num(values / max(np.abs(values).max(), 1.0))[..., None]
    base, positive, negative = np.array(
        [qcolor(painter.theme, role).getRgb() for role in ("background", POSITIVE, NEGATIVE)]
    )
    strength = np.abs(scaled) * (0.26 if has_numbers else 0.85)
    pixels = base + (np.where(scaled > 0, positive, negative) - base) * strength
    pixels = np.ascontiguousarray(pixels, np.uint8)
    image = QImage(pixels.data, columns, rows, QImage.Format.Format_RGBX8888)
    with painter.antialiasing(False):
        painter.qt.drawImage(rect, image)
    if has_numbers:
        # Text is slow, so it is cached in groups of rows, and a drag paints only one of them again.
        height, group = rect.height() / rows, max(-(-rows // 4), 30 // columns, 1)
        for first in range(0, rows, group):
            some = values[first : first + group]
            top = rect.top() + first * height
            part = QRectF(rect.left(), top, rect.width(), len(some) * height)
            key = some.tobytes(), some.shape, part.width(), part.height(), growth
            painter.draw_cached(key, part, partial(_paint_numbers, part, some, growth))


def _paint_numbers(rect: QRectF, values: Array, growth: float, painter: Painter) -> None:
    width, height = rect.width() / values.shape[1], rect.height() / len(values)
    size = round(growth * (13 if min(width / 3, height) > 18 * painter.scale else SMALL))
    for (i, j), value in np.ndenumerate(values):
        at = QPointF(rect.left() + (j + 0.5) * width, rect.top() + (i + 0.5) * height)
        painter.draw_text(at, _formatted(float(value)), (0.5, 0.5), size=size)
